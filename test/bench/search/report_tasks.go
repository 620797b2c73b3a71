package main

import (
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/optjob/optjob/controller/search"
)

const (
	taskTrials, priorTrials = 50, 30
	taskTrainings           = 10
	resamples               = 500
)

// taskReport follows the protocol of tasks/README.md.
type taskReport struct {
	report
	folder string
	tasks  []*task
}

func printTaskReport(flags *flag.FlagSet, args []string) error {
	r := &taskReport{}
	sections := map[string]func() error{"lead": r.lead, "pruning": r.realPruning, "objectives": r.objectives, "priors": r.priors}
	names := flags.String("sections", "lead,pruning,objectives,priors", "what to measure")
	flags.StringVar(&r.folder, "folder", "", "the folder that holds tasks.py and peers.csv")
	python, s := pythonFlag(flags), seedFlags(flags)
	if err := flags.Parse(args); err != nil {
		return err
	}
	tasks, stop, err := loadTasks(*python, r.folder)
	if err != nil {
		return err
	}
	r.tasks, r.seeds = tasks, *s
	return errors.Join(r.print(sections, *names), stop())
}

// outcome holds a figure for each task and seed.
type outcome [][]float64

// measure runs a search on each of some tasks with each seed, and prints a row.
func (r *taskReport) measure(name string, tasks []*task, run func(t *task, seed uint64) (float64, error)) (o outcome, _ error) {
	row := []string{name}
	for _, t := range tasks {
		figures, err := forSeeds(r.seeds, func(seed uint64) (float64, error) { return run(t, seed) })
		if err != nil {
			return nil, err
		}
		o, row = append(o, figures), append(row, fmt.Sprintf("%.3f", median(figures)))
	}
	printRow(append(row, o.over(outcome{{1}}).String())...)
	return o, nil
}

// estimate is a figure, and its spread over seeds.
type estimate struct{ value, spread float64 }

func (e estimate) String() string { return fmt.Sprintf("%.3f ± %.3f", e.value, e.spread) }

// over divides the mean of the tasks' medians by that of another outcome.
func (o outcome) over(other outcome) estimate {
	random := rand.New(rand.NewPCG(0, 0))
	mean := func(o outcome, resample bool) (sum float64) {
		for _, figures := range o {
			drawn := slices.Clone(figures)
			for i := 0; resample && i < len(drawn); i++ {
				drawn[i] = figures[random.IntN(len(figures))]
			}
			sum += median(drawn) / float64(len(o))
		}
		return sum
	}
	ratios := make([]float64, resamples)
	for i := range ratios {
		ratios[i] = mean(o, true) / mean(other, true)
	}
	return estimate{mean(o, false) / mean(other, false), stat.StdDev(ratios, nil)}
}

func (r *taskReport) judge(measure string, e estimate, limit float64, orMore bool) {
	target, met := figure(limit)+" or less", e.value <= limit
	if orMore {
		target, met = figure(limit)+" or more", e.value >= limit
	}
	r.verdict(measure, e.value, target, met)
	r.verdicts[len(r.verdicts)-1][1] = e.String()
}

// table starts a table over the tasks that pass a test.
func (r *taskReport) table(title string, test func(*task) bool) (tasks []*task) {
	columns := []string{"Search"}
	for _, t := range r.tasks {
		if test(t) {
			tasks, columns = append(tasks, t), append(columns, t.Name)
		}
	}
	if len(tasks) > 0 {
		printHeader(title, append(columns, "Mean")...)
	}
	return tasks
}

func regretOf(sampler search.Sampler, trials int) func(*task, uint64) (float64, error) {
	return func(t *task, seed uint64) (float64, error) {
		history, err := t.search(sampler, seed, nil, trials, 1)
		return t.leastRegret(history), err
	}
}

func (r *taskReport) lead() error {
	tasks := r.table(fmt.Sprintf("Regret after %d trials", taskTrials), func(*task) bool { return true })
	theirs, err := r.peer()
	if err != nil {
		return err
	}
	for _, c := range []struct {
		name    string
		sampler search.Sampler
		limit   float64
	}{{"`random`", search.Random{}, 0}, {"`tpe`", search.TPE{}, 0.75}, {"`bayesian`", search.Bayesian{}, 0.4}} {
		ours, err := r.measure(c.name, tasks, regretOf(c.sampler, taskTrials))
		if err != nil {
			return err
		} else if c.limit > 0 {
			r.judge(c.name+" / Optuna's TPE", ours.over(theirs), c.limit, false)
		}
	}
	return nil
}

// peer prints and returns the median regrets of Optuna's TPE.
func (r *taskReport) peer() (o outcome, _ error) {
	file, err := os.Open(filepath.Join(r.folder, "peers.csv"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil || len(rows) == 0 {
		return nil, errors.Join(errors.New("peers.csv is not a table"), err)
	}
	cell := func(row []string, column string) string { return row[max(0, slices.Index(rows[0], column))] }
	printed := []string{"Optuna's TPE"}
	for _, t := range r.tasks {
		at := slices.IndexFunc(rows, func(row []string) bool {
			return cell(row, "task") == t.Name && strings.HasSuffix(cell(row, "peer"), "-tpe") && cell(row, "setting") == "4 in flight"
		})
		regret, err := strconv.ParseFloat(cell(rows[max(0, at)], "regret50"), 64)
		if err != nil {
			return nil, fmt.Errorf("peers.csv has no regret50 of Optuna's TPE on %s with 4 in flight", t.Name)
		}
		o, printed = append(o, []float64{regret}), append(printed, fmt.Sprintf("%.3f", regret))
	}
	printRow(append(printed, fmt.Sprintf("%.3f", o.over(outcome{{1}}).value))...)
	return o, nil
}

func (r *taskReport) realPruning() error {
	tasks := r.table("Regret on the epochs of so many whole trainings", func(t *task) bool { return t.Epochs > 0 })
	if len(tasks) == 0 {
		return nil
	}
	asha := search.ASHA{MinSteps: 1, ReductionFactor: 3}
	var outcomes []outcome
	for _, c := range []struct {
		name      string
		pruner    search.Pruner
		trainings int
		noisy     bool
	}{
		{"`bayesian`", nil, taskTrainings, false},
		{"with `asha`", asha, taskTrainings / 2, false},
		{"with `asha` and a noisy first rung", asha, taskTrainings, true},
		{"with `asha`", asha, taskTrainings, false},
		{"with `median`", search.Median{MinSteps: 1, MinTrials: 3}, taskTrainings, false},
	} {
		o, err := r.measure(fmt.Sprintf("%s, %d", c.name, c.trainings), tasks, func(t *task, seed uint64) (float64, error) {
			history, err := t.train(search.Bayesian{}, c.pruner, seed, c.trainings, c.noisy)
			return t.leastRegret(history), err
		})
		if err != nil {
			return err
		}
		outcomes = append(outcomes, o)
	}
	r.judge("`asha` on half the epochs / no pruner", outcomes[1].over(outcomes[0]), 1, false)
	r.judge("`asha` with a noisy first rung / no pruner", outcomes[2].over(outcomes[0]), 1, false)
	return nil
}

func (r *taskReport) objectives() error {
	tasks := r.table(fmt.Sprintf("Hypervolume after %d trials", taskTrials), func(t *task) bool { return len(t.Best) > 1 })
	if len(tasks) == 0 {
		return nil
	}
	volume := func(sampler search.Sampler) func(*task, uint64) (float64, error) {
		return func(t *task, seed uint64) (float64, error) {
			history, err := t.search(sampler, seed, nil, taskTrials, 2)
			var regrets [][]float64
			for _, trial := range history {
				regrets = append(regrets, []float64{t.regret(trial.Values[0], 0), t.regret(trial.Values[1], 1)})
			}
			return hypervolume(regrets, 1), err
		}
	}
	tpe, err := r.measure("`tpe`", tasks, volume(search.TPE{}))
	if err != nil {
		return err
	}
	bayesian, err := r.measure("`bayesian`", tasks, volume(search.Bayesian{}))
	if err == nil {
		r.judge("Hypervolume of `bayesian` / `tpe`", bayesian.over(tpe), 1.1, true)
	}
	return err
}

// sibling returns the next task that has the same model, or nil.
func (r *taskReport) sibling(t *task) *task {
	model := func(t *task) string { return fmt.Sprint(t.Name[:max(0, strings.LastIndex(t.Name, "-"))], t.Space) }
	at := slices.Index(r.tasks, t)
	for _, other := range slices.Concat(r.tasks[at+1:], r.tasks[:at]) {
		if model(other) == model(t) {
			return other
		}
	}
	return nil
}

func (r *taskReport) priors() error {
	const more = taskTrials - priorTrials
	for _, c := range []struct {
		title   string
		source  func(*task) *task
		without int
	}{{"the same task", func(t *task) *task { return t }, taskTrials}, {"another data set", r.sibling, more}} {
		tasks := r.table("Regret of `bayesian` with priors from "+c.title, func(t *task) bool { return c.source(t) != nil })
		if len(tasks) == 0 {
			continue
		}
		without, err := r.measure(fmt.Sprintf("%d trials", c.without), tasks, regretOf(search.Bayesian{}, c.without))
		if err != nil {
			return err
		}
		with, err := r.measure(fmt.Sprintf("%d priors and %d trials", priorTrials, more), tasks, func(t *task, seed uint64) (float64, error) {
			priors, err := c.source(t).search(search.Bayesian{}, seed+1<<20, nil, priorTrials, 1)
			history, errAfter := t.search(search.Bayesian{}, seed, priors, more, 1)
			return t.leastRegret(history), errors.Join(err, errAfter)
		})
		if err != nil {
			return err
		}
		r.judge(fmt.Sprintf("%d trials after priors from %s / %d without", more, c.title, c.without), with.over(without), 1.1, false)
	}
	return nil
}
