package main

import (
	_ "embed"
	"encoding/csv"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/optjob/optjob/controller/search"
)

var (
	//go:embed tasks/evaluate.py
	tasksScript string
	//go:embed tasks/tasks.csv
	tasksTable string
)

// task is a tuning task from real training runs; see tasks/README.md.
type task struct {
	name, half string
	// best and median set the scale of each objective's regret.
	best, median []float64
	epochs       int
	parameters   []parameter
	space        search.Space
	server       *taskServer
}

type taskServer struct {
	sync.Mutex
	*pythonProcess
}

// listTasks returns the rows of tasks.csv.
func listTasks() (tasks []*task, _ error) {
	rows, err := csv.NewReader(strings.NewReader(tasksTable)).ReadAll()
	if err != nil {
		return nil, err
	}
	for _, row := range rows[1:] {
		t := &task{name: row[0], half: row[1]}
		for scale := row[2:]; len(scale) > 0 && scale[0] != ""; scale = scale[2:] {
			best, errBest := strconv.ParseFloat(scale[0], 64)
			median, errMedian := strconv.ParseFloat(scale[1], 64)
			if err := errors.Join(errBest, errMedian); err != nil {
				return nil, err
			}
			t.best, t.median = append(t.best, best), append(t.median, median)
		}
		tasks = append(tasks, t)
	}
	return tasks, nil
}

// taskSource says where the surrogates are, and which half of the tasks to take.
type taskSource struct{ python, folder, half string }

func taskFlags(flags *flag.FlagSet) *taskSource {
	s := &taskSource{}
	flags.StringVar(&s.python, "tasks-python", "", "a Python interpreter that has NumPy and ONNX Runtime")
	flags.StringVar(&s.folder, "folder", "", "the folder that holds tasks.py")
	flags.StringVar(&s.half, "half", "tuning", "which tasks to search: tuning, or unseen to report a figure")
	return s
}

func (s *taskSource) load() (tasks []*task, stop func() error, err error) {
	all, err := listTasks()
	if err != nil {
		return nil, nil, err
	}
	args := []string{s.folder}
	for _, t := range all {
		if t.half == s.half {
			tasks, args = append(tasks, t), append(args, t.name)
		}
	}
	if len(tasks) == 0 {
		return nil, nil, fmt.Errorf("there is no half %q: choose tuning or unseen", s.half)
	}
	process, err := startPython(s.python, tasksScript, args...)
	if err != nil {
		return nil, nil, err
	}
	var described []description
	if err := process.output.Decode(&described); err != nil {
		return nil, nil, errors.Join(fmt.Errorf("reading the tasks of %s: %w", s.folder, err), process.close())
	}
	server := &taskServer{pythonProcess: process}
	for i, t := range tasks {
		t.epochs, t.parameters, t.server = described[i].Epochs, described[i].parameters(), server
		if t.space, err = newSpace(t.parameters); err != nil {
			return nil, nil, errors.Join(err, process.close())
		}
	}
	return tasks, process.close, nil
}

// description is what evaluate.py says of a task.
type description struct {
	Space []struct {
		Name, Kind   string
		Values, When []any
	}
	Epochs int
}

func (d description) parameters() (parameters []parameter) {
	for _, given := range d.Space {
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
	return parameters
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
	var values []float64
	err := json.NewEncoder(t.server.input).Encode(map[string]any{"task": t.name, "point": point, "epoch": epoch})
	if err = errors.Join(err, t.server.output.Decode(&values)); err != nil {
		panic(fmt.Sprintf("%s at %v: %v", t.name, point, err))
	}
	return values
}

func (t *task) regret(value float64, objective int) float64 {
	return (value - t.best[objective]) / (t.median[objective] - t.best[objective])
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
		return nil, fmt.Errorf("%s: %w", t.name, err)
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
	for left := trainings * t.epochs; left >= t.epochs && len(study.History) < study.Budget; {
		point, err := sampler.Suggest(study)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t.name, err)
		}
		index, spent := len(study.History), t.epochs
		study.History = append(study.History, search.Trial{Point: point, CompletionIndex: index})
		trial, scout := &study.History[index], 0 < index && index < search.Scouts(sampler, pruner, study.Budget)
		for _, rung := range rungs {
			if int(rung) >= t.epochs {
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
