// Package reading shows what the controller would read from a log, with the controller's own code.
package reading

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/optjob/optjob/controller/metriclog"
	"github.com/optjob/optjob/controller/observed"
)

// Reading is what a log holds.
type Reading struct {
	Metrics []Metric `json:"metrics"`
	// Outputs holds the last text of each of a job's outputs.
	Outputs  map[string]string `json:"outputs,omitempty"`
	Problems []string          `json:"problems"`
}

// Metric is one series. A number is nil where it is missing or not finite.
type Metric struct {
	Name    string   `json:"name"`
	Last    *float64 `json:"last"`
	Reports []Report `json:"reports"`
	// printed is the last value as the log has it.
	printed string
}

// Report is one value.
type Report struct {
	Step  *float64 `json:"step"`
	Value *float64 `json:"value"`
}

// Of reads a file, a folder of event files, or "-" for stdin. If no names are wanted, it takes all that it finds.
func Of(stdin io.Reader, path string, wanted observed.Wanted) (Reading, error) {
	log, err := logOf(stdin, path)
	if err != nil {
		return Reading{}, err
	}
	accumulator, err := accumulate(bytes.NewReader(log), wanted)
	if err != nil {
		return Reading{}, err
	}
	reading := Reading{Metrics: []Metric{}, Outputs: map[string]string{}, Problems: []string{}}
	progress, named := accumulator.Progress(), len(wanted.Names) > 0
	if progress.Lost != "" {
		reading.Problems = append(reading.Problems, progress.Lost)
		return reading, nil
	}
	if !named {
		wanted.Names = progress.Metrics.Names()
		if accumulator, err = accumulate(bytes.NewReader(log), wanted); err != nil {
			return Reading{}, err
		}
	}
	final := accumulator.Progress()
	for _, name := range wanted.Names {
		reading.Metrics = append(reading.Metrics, metricOf(name, accumulator.Points(name)))
		if problem := problemOf(name, final); named && problem != "" {
			reading.Problems = append(reading.Problems, problem)
		}
	}
	for _, name := range wanted.Outputs {
		if final.Metrics.Has(name) {
			reading.Outputs[name] = final.Metrics[name].Last.Reported
		}
	}
	if final.StepMissing {
		reading.Problems = append(reading.Problems, "the step "+missing(wanted.StepMetric, final.Metrics))
	}
	return reading, nil
}

// Series reads the wanted metrics from a log as it streams. If the log breaks off, it returns the error together with
// what the whole lines before held.
func Series(log io.Reader, wanted observed.Wanted) ([]Metric, error) {
	accumulator, err := accumulate(log, wanted)
	if accumulator == nil {
		return nil, err
	}
	var metrics []Metric
	for _, name := range wanted.Names {
		metrics = append(metrics, metricOf(name, accumulator.Points(name)))
	}
	return metrics, err
}

func accumulate(log io.Reader, wanted observed.Wanted) (*observed.Accumulator, error) {
	grammar, err := wanted.Grammar()
	if err != nil {
		return nil, fmt.Errorf("metrics.patterns: %w", err)
	}
	accumulator := observed.NewAccumulator(wanted, observed.Progress{})
	accumulator.KeepPoints = true
	defer accumulator.Close()
	return accumulator, grammar.Scan(log, func(line []metriclog.Report) { accumulator.Take(line, nil) })
}

func metricOf(name string, points []observed.Point) Metric {
	metric := Metric{Name: name, Reports: []Report{}}
	for _, point := range points {
		var report Report
		if !math.IsNaN(point.Step) {
			report.Step = &point.Step
		}
		if point.Value.Finite {
			report.Value = &point.Value.Number
		}
		metric.Reports, metric.Last, metric.printed = append(metric.Reports, report), report.Value, point.Value.Text
	}
	return metric
}

func problemOf(name string, progress observed.Progress) string {
	switch last := progress.Metrics[name].Last; {
	case progress.Doubts[name] != "":
		return progress.Doubts[name]
	case last.Text == "":
		return missing(name, progress.Metrics)
	case !last.Finite:
		return fmt.Sprintf("%s ends on %q, which is not a finite number", name, last.Text)
	default:
		return ""
	}
}

func missing(name string, seen observed.Metrics) string {
	const maxNames = 20
	names := seen.Near(name)
	if len(names) == 0 {
		names = seen.Names()
	}
	if len(names) == 0 {
		return name + " is missing: the log has no metrics"
	} else if len(names) > maxNames {
		names = append(slices.Clip(names[:maxNames]), "...")
	}
	return name + " is missing: the log has " + strings.Join(names, ", ")
}
