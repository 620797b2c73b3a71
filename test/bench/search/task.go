package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/optjob/optjob/controller/search"
)

//go:embed tasks/evaluate.py
var tasksScript string

// task is a tuning task from real training runs; see tasks/README.md.
type task struct {
	Name  string
	Space []struct {
		Name, Kind string
		Values     []any
		When       []any
	}
	Best, Median []float64
	Epochs       int

	space  search.Space
	server *taskServer
}

type taskServer struct {
	sync.Mutex
	*pythonProcess
}

func loadTasks(python, folder string) (tasks []*task, stop func() error, err error) {
	process, err := startPython(python, tasksScript, folder)
	if err != nil {
		return nil, nil, err
	}
	if err := process.output.Decode(&tasks); err != nil {
		return nil, nil, errors.Join(fmt.Errorf("reading the tasks of %s: %w", folder, err), process.close())
	}
	server := &taskServer{pythonProcess: process}
	for _, t := range tasks {
		var parameters []parameter
		for _, given := range t.Space {
			p := choice(given.Name, texts(given.Values)...)
			if given.Kind != "categorical" {
				p = linear(given.Name, given.Values[0].(float64), given.Values[1].(float64))
				p.Log, p.Integer = strings.HasPrefix(given.Kind, "log"), strings.HasSuffix(strings.ToLower(given.Kind), "int")
			}
			if given.When != nil {
				p = p.when(given.When[0].(string), texts(given.When[1].([]any))...)
			}
			parameters = append(parameters, p)
		}
		if t.space, err = newSpace(parameters); err != nil {
			return nil, nil, errors.Join(err, process.close())
		}
		t.server = server
	}
	return tasks, process.close, nil
}

func texts(values []any) (all []string) {
	for _, value := range values {
		all = append(all, fmt.Sprint(value))
	}
	return all
}

// evaluate returns the objectives after an epoch, or for 0 after the whole training. No figure could be trusted after a failure, so it panics.
func (t *task) evaluate(point search.Point, epoch int) []float64 {
	t.server.Lock()
	defer t.server.Unlock()
	var values [][]float64
	err := json.NewEncoder(t.server.input).Encode(map[string]any{"task": t.Name, "point": point, "epochs": []int{epoch}})
	if err = errors.Join(err, t.server.output.Decode(&values)); err != nil {
		panic(fmt.Sprintf("%s at %v: %v", t.Name, point, err))
	}
	return values[0]
}

func (t *task) regret(value float64, objective int) float64 {
	return (value - t.Best[objective]) / (t.Median[objective] - t.Best[objective])
}

// search runs so many trials after the priors, on so many of the objectives, and returns those trials.
func (t *task) search(sampler search.Sampler, seed uint64, priors []search.Trial, trials, objectives int) ([]search.Trial, error) {
	study := search.Study{Space: t.space, Seed: seed, Budget: len(priors) + trials}
	for i, prior := range priors {
		prior.Prior, prior.CompletionIndex = true, i-len(priors)
		study.History = append(study.History, prior)
	}
	history, err := runStudy(sampler, study, usualInFlight, func(point search.Point) []float64 { return t.evaluate(point, 0)[:objectives] })
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.Name, err)
	}
	return history[len(priors):], nil
}

// leastRegret is that of the best succeeded trial.
func (t *task) leastRegret(trials []search.Trial) float64 {
	least := 1e9
	for _, trial := range trials {
		if trial.State == search.Succeeded {
			least = min(least, t.regret(trial.Values[0], 0))
		}
	}
	return least
}

// train spends the epochs of so many trainings, one trial at a time. With noisy, the first epoch says nothing about the point.
func (t *task) train(sampler search.Sampler, pruner search.Pruner, seed uint64, trainings int, noisy bool) ([]search.Trial, error) {
	study := search.Study{Space: t.space, Seed: seed, Budget: trainings}
	var rungs []float64
	if pruner != nil {
		study.Budget, rungs = 10*trainings, pruner.Rungs()
	}
	for left := trainings * t.Epochs; left >= t.Epochs && len(study.History) < study.Budget; {
		point, err := sampler.Suggest(study)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t.Name, err)
		}
		index, spent := len(study.History), t.Epochs
		study.History = append(study.History, search.Trial{Point: point, CompletionIndex: index})
		trial, scout := &study.History[index], index < search.Scouts(sampler, pruner, study.Budget)
		for _, rung := range rungs {
			if int(rung) >= t.Epochs {
				break
			}
			reported := point
			if noisy && rung == 1 {
				reported, _ = search.Random{}.Suggest(search.Study{Space: t.space, Seed: seed<<20 + uint64(index)})
			}
			value := t.evaluate(reported, int(rung))[0]
			if trial.Rungs = append(trial.Rungs, value); search.Stops(pruner, study.History, index, scout) {
				trial.State, trial.Values, spent = search.Pruned, []float64{value}, int(rung)
				break
			}
		}
		if left -= spent; trial.State != search.Pruned {
			trial.State, trial.Values = search.Succeeded, t.evaluate(point, 0)[:1]
		}
	}
	return study.History, nil
}
