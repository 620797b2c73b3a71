package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"time"

	"github.com/optjob/optjob/controller/search"
)

//go:embed optuna/serve.py
var serveScript string

// optunaSampler is one of Optuna's samplers. Unlike ours it has state, so each study needs a new one.
type optunaSampler struct {
	process    *pythonProcess
	name       string
	parameters []parameter
	// told counts the trials whose results Optuna has. They finish in order.
	told    int
	started bool
	// spent is the processor time of the last suggestion, as Python measured it around Optuna's calls alone.
	spent time.Duration
}

func (o *optunaSampler) Suggest(study search.Study) (search.Point, error) {
	type object = map[string]any
	results := []object{}
	for ; o.told < len(study.History) && study.History[o.told].State == search.Succeeded; o.told++ {
		trial := study.History[o.told]
		results = append(results, object{"index": o.told, "point": trial.Point, "value": trial.Values[0]})
	}
	request := object{"results": results}
	if !o.started {
		request["start"], o.started = object{"sampler": o.name, "seed": study.Seed, "parameters": o.parameters}, true
	}
	if err := json.NewEncoder(o.process.input).Encode(request); err != nil {
		return nil, fmt.Errorf("asking Optuna: %w", err)
	}
	var answer struct {
		Point   search.Point
		Seconds float64
	}
	if err := o.process.output.Decode(&answer); err != nil {
		return nil, fmt.Errorf("reading Optuna's answer: %w", err)
	}
	o.spent = time.Duration(answer.Seconds * float64(time.Second))
	return answer.Point, nil
}
