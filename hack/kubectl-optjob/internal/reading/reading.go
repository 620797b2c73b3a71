// Package reading shows what the controller would read from a log, with the controller's own code.
package reading

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/optjob/optjob/controller/metriclog"
	"github.com/optjob/optjob/controller/observed"
)

// maxRefinements is how often a name that still fits several series is told apart further.
const maxRefinements = 3

// Reading is what a log holds. It keeps files until it is closed.
type Reading struct {
	Metrics []*Metric
	// Outputs holds the text that counts of each of a job's outputs.
	Outputs  map[string]string
	Problems []string
	// Partial says that the log has more names than were read.
	Partial bool

	folder string
	log    *os.File
}

// Metric is one series.
type Metric struct {
	Name string
	observed.Series
	count               int
	firstStep, lastStep float64
	spool               *spool
}

// Report is one value. A number is NaN where it is missing or not finite.
type Report struct{ Step, Value float64 }

func reportOf(point observed.Point) Report {
	if !point.Value.Finite {
		return Report{point.Step, math.NaN()}
	}
	return Report{point.Step, point.Value.Number}
}

// Reports yields the values in order.
func (m *Metric) Reports() iter.Seq[Report] { return m.spool.first(m.count) }

func (m *Metric) add(number int, point observed.Point) {
	if number == 1 && m.count > 0 {
		m.spool.clear()
	}
	if number == 1 || math.IsNaN(m.firstStep) {
		m.firstStep = point.Step
	}
	m.count, m.lastStep = number, point.Step
	m.spool.add(reportOf(point))
}

// Of reads a file, a folder of event files, or "-" for stdin. If no names are wanted, it takes all that it finds.
func Of(stdin io.Reader, path string, wanted observed.Wanted) (_ *Reading, err error) {
	r := &Reading{Outputs: map[string]string{}, Problems: []string{}}
	if r.folder, err = os.MkdirTemp("", "optjob-metrics"); err != nil {
		return nil, err
	}
	if r.log, err = os.CreateTemp(r.folder, "log"); err == nil {
		buffer := bufio.NewWriter(r.log)
		err = cmp.Or(copyLog(buffer, stdin, path), buffer.Flush())
	}
	if err == nil && len(wanted.Names) == 0 {
		err = r.readAll(wanted)
	} else if err == nil {
		err = r.readNamed(wanted)
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// Close removes the files.
func (r *Reading) Close() error {
	r.dropMetrics()
	r.log.Close()
	return os.RemoveAll(r.folder)
}

func (r *Reading) dropMetrics() {
	for _, metric := range r.Metrics {
		metric.spool.file.Close()
	}
	r.Metrics = nil
}

// read goes through the log once, for the wanted names.
func (r *Reading) read(wanted observed.Wanted) (observed.Progress, error) {
	r.dropMetrics()
	byName := map[string]*Metric{}
	for _, name := range wanted.Names {
		if byName[name] == nil {
			byName[name] = &Metric{Name: name, spool: newSpool(r.folder)}
			r.Metrics = append(r.Metrics, byName[name])
		}
	}
	progress, err := accumulate(io.NewSectionReader(r.log, 0, maxBytes), wanted, func(name string, number int, point observed.Point) {
		if metric := byName[name]; metric != nil && (number == 1 || number > metric.count) {
			metric.add(number, point)
		}
	})
	for _, metric := range r.Metrics {
		metric.Series, err = progress.Metrics[metric.Name], cmp.Or(err, metric.spool.err)
	}
	if progress.Lost != "" {
		r.dropMetrics()
		r.Problems = append(r.Problems, progress.Lost)
	}
	return progress, err
}

// readAll lists each series under a name that selects it alone.
func (r *Reading) readAll(wanted observed.Wanted) error {
	progress, err := r.read(wanted)
	names := progress.Metrics.Names()
	r.Partial = len(names) >= observed.MaxNames
	for round := 0; round <= maxRefinements && err == nil && progress.Lost == "" && !slices.Equal(names, wanted.Names); round++ {
		wanted.Names, names = names, nil
		progress, err = r.read(wanted)
		for _, name := range wanted.Names {
			if series := progress.Doubts[name]; series != nil {
				names = append(names, series...)
			} else {
				names = append(names, name)
			}
		}
		names = slices.Compact(slices.Sorted(slices.Values(names)))
		r.Partial = r.Partial || len(names) > observed.MaxNames
		names = names[:min(len(names), observed.MaxNames)]
	}
	return err
}

func (r *Reading) readNamed(wanted observed.Wanted) error {
	progress, err := r.read(wanted)
	if err != nil || progress.Lost != "" {
		return err
	}
	for _, metric := range r.Metrics {
		if problem := problemOf(metric.Name, progress); problem != "" {
			r.Problems = append(r.Problems, problem)
		}
	}
	for _, name := range wanted.Outputs {
		if text := progress.Metrics[name].Recorded().Reported; text != "" {
			r.Outputs[name] = text
		}
	}
	if progress.StepMissing {
		r.Problems = append(r.Problems, "the step "+missing(wanted.StepMetric, progress.Metrics))
	}
	return nil
}

// Series reads the wanted metrics from a log as it streams, and says whether the first has only a count for its steps.
// If the log breaks off, it returns the error together with what the whole lines before held.
func Series(log io.Reader, wanted observed.Wanted) (series map[string][]Report, counted bool, _ error) {
	series = map[string][]Report{}
	progress, err := accumulate(log, wanted, func(name string, number int, point observed.Point) {
		series[name] = append(series[name][:number-1], reportOf(point))
		if name == wanted.Names[0] {
			counted = point.Counted
		}
	})
	maps.DeleteFunc(series, func(name string, _ []Report) bool {
		return !slices.Contains(wanted.Names, name) || progress.Doubts[name] != nil
	})
	return series, counted, err
}

func accumulate(log io.Reader, wanted observed.Wanted, onPoint func(string, int, observed.Point)) (observed.Progress, error) {
	grammar, err := wanted.Grammar()
	if err != nil {
		return observed.Progress{}, fmt.Errorf("metrics.patterns: %w", err)
	}
	accumulator := observed.NewAccumulator(wanted, observed.Progress{})
	accumulator.OnPoint = onPoint
	err = grammar.Scan(log, func(line []metriclog.Report) { accumulator.Take(line, nil) })
	accumulator.Close()
	return accumulator.Progress(), err
}

func problemOf(name string, progress observed.Progress) string {
	switch last := progress.Metrics[name].Last; {
	case progress.Doubts[name] != nil:
		return observed.Ambiguity(name, progress.Doubts[name])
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
