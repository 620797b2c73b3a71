package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/optjob/optjob/controller/search"
)

const (
	taskTrials, priorTrials = 50, 30
	taskTrainings           = 10
)

// taskPeers are Optuna's samplers, with as many seeds as their speed allows.
var taskPeers = []struct {
	title, sampler string
	seeds          int
}{{"Optuna's TPE", optunaTPE, 10}, {"Optuna's GP", "gp-4.8", 3}}

// taskReport follows the protocol of tasks/README.md.
type taskReport struct {
	report
	tasks []*task
}

func printTaskReport(flags *flag.FlagSet, args []string) (err error) {
	r := &taskReport{}
	sections := map[string]func() error{"lead": r.lead, "pruning": r.realPruning, "objectives": r.objectives, "priors": r.priors}
	names := flags.String("sections", "lead,pruning,objectives,priors", "what to measure")
	source, s := taskFlags(flags), seedFlags(flags)
	if err := flags.Parse(args); err != nil {
		return err
	}
	if r.optuna, err = loadBaselines(); err != nil {
		return err
	}
	tasks, stop, err := source.load()
	if err != nil {
		return err
	}
	r.tasks, r.seeds = tasks, *s
	return errors.Join(r.print(sections, *names), stop())
}

// outcome holds a figure for each task, which is the mean over the seeds.
type outcome []float64

// estimate is a figure, and its standard error over the tasks.
type estimate struct{ value, spread float64 }

func (e estimate) String() string { return fmt.Sprintf("%.3f ± %.3f", e.value, e.spread) }

func (o outcome) mean() estimate {
	mean, deviation := stat.MeanStdDev(o, nil)
	return estimate{mean, stat.StdErr(deviation, float64(len(o)))}
}

// over divides the means of two outcomes on the same tasks. The error is that of a ratio estimator.
func (o outcome) over(other outcome) estimate {
	ratio := floats.Sum(o) / floats.Sum(other)
	residuals := outcome(floats.AddScaledTo(make([]float64, len(o)), o, -ratio, other))
	return estimate{ratio, residuals.mean().spread / other.mean().value}
}

// measure runs a search on each of some tasks with each seed.
func (r *taskReport) measure(tasks []*task, run func(t *task, seed uint64) (float64, error)) (o outcome, _ error) {
	for _, t := range tasks {
		figures, err := forSeeds(r.seeds, func(seed uint64) (float64, error) { return run(t, seed) })
		if err != nil {
			return nil, err
		}
		o = append(o, stat.Mean(figures, nil))
	}
	return o, nil
}

func (r *taskReport) judge(measure string, e estimate, limit float64, orMore bool) {
	target, met := figure(limit)+" or less", e.value <= limit
	if orMore {
		target, met = figure(limit)+" or more", e.value >= limit
	}
	r.verdict(measure, e.value, target, met)
	r.verdicts[len(r.verdicts)-1][1] = e.String()
}

func (r *taskReport) tasksWith(test func(*task) bool) []*task {
	return slices.DeleteFunc(slices.Clone(r.tasks), func(t *task) bool { return !test(t) })
}

func regretOf(sampler search.Sampler, trials int) func(*task, uint64) (float64, error) {
	return func(t *task, seed uint64) (float64, error) {
		history, err := t.search(sampler, seed, nil, trials, 1)
		return t.leastRegret(history), err
	}
}

// lead compares with those of Optuna's samplers that were recorded on these tasks, and with random in any case.
func (r *taskReport) lead() error {
	random, err := r.measure(r.tasks, regretOf(search.Random{}, taskTrials))
	if err != nil {
		return err
	}
	titles, others := []string{"`random`"}, []outcome{random}
	for _, peer := range taskPeers {
		var theirs outcome
		for _, t := range r.tasks {
			if regrets := r.optuna[baselineKey{peer.sampler, t.name, usualInFlight, taskTrials}]; len(regrets) > 0 {
				theirs = append(theirs, stat.Mean(regrets, nil))
			}
		}
		if len(theirs) == len(r.tasks) {
			titles, others = append(titles, peer.title), append(others, theirs)
		}
	}
	printHeader(fmt.Sprintf("Regret after %d trials on %d tasks, and its ratio to the others'", taskTrials, len(r.tasks)),
		slices.Concat([]string{"Search", "Regret"}, titles)...)
	row := func(title string, o outcome) {
		cells := []string{title, o.mean().String()}
		for _, other := range others {
			cells = append(cells, o.over(other).String())
		}
		printRow(cells...)
	}
	for i, other := range others {
		row(titles[i], other)
	}
	for _, c := range []struct {
		name    string
		sampler search.Sampler
		limit   float64
	}{{"`tpe`", search.TPE{}, 0.75}, {"`bayesian`", search.Bayesian{}, 0.45}} {
		ours, err := r.measure(r.tasks, regretOf(c.sampler, taskTrials))
		if err != nil {
			return err
		}
		if row(c.name, ours); len(others) > 1 {
			r.judge(c.name+" / "+titles[1], ours.over(others[1]), c.limit, false)
		}
	}
	return nil
}

func (r *taskReport) realPruning() error {
	tasks := r.tasksWith(func(t *task) bool { return t.epochs > 0 })
	printHeader(fmt.Sprintf("Regret of `bayesian` on the epochs of so many whole trainings, on %d tasks", len(tasks)),
		"Pruner", "Trainings", "Regret", "Over no pruner")
	asha := search.ASHA{MinSteps: 1, ReductionFactor: 3}
	var outcomes []outcome
	for _, c := range []struct {
		name      string
		pruner    search.Pruner
		trainings int
		noisy     bool
	}{
		{"none", nil, taskTrainings, false},
		{"`asha`", asha, taskTrainings / 2, false},
		{"`asha`, with a noisy first rung", asha, taskTrainings, true},
		{"`asha`", asha, taskTrainings, false},
		{"`median`", search.Median{MinSteps: 1, MinTrials: 3}, taskTrainings, false},
	} {
		o, err := r.measure(tasks, func(t *task, seed uint64) (float64, error) {
			history, err := t.train(search.Bayesian{}, c.pruner, seed, c.trainings, c.noisy)
			return t.leastRegret(history), err
		})
		if err != nil {
			return err
		}
		outcomes = append(outcomes, o)
		printRow(c.name, fmt.Sprint(c.trainings), o.mean().String(), o.over(outcomes[0]).String())
	}
	r.judge("`asha` on half the epochs / no pruner", outcomes[1].over(outcomes[0]), 1, false)
	r.judge("`asha` with a noisy first rung / no pruner", outcomes[2].over(outcomes[0]), 1, false)
	return nil
}

func (r *taskReport) objectives() error {
	tasks := r.tasksWith(func(t *task) bool { return len(t.best) > 1 })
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
	tpe, errTPE := r.measure(tasks, volume(search.TPE{}))
	bayesian, err := r.measure(tasks, volume(search.Bayesian{}))
	if err = errors.Join(errTPE, err); err != nil {
		return err
	}
	printHeader(fmt.Sprintf("Hypervolume after %d trials on %d tasks", taskTrials, len(tasks)), "`tpe`", "`bayesian`")
	printRow(tpe.mean().String(), bayesian.mean().String())
	r.judge("Hypervolume of `bayesian` / `tpe`", bayesian.over(tpe), 1.1, true)
	return nil
}

// sibling returns the next task of the same family.
func (r *taskReport) sibling(t *task) *task {
	family, _, _ := strings.Cut(t.name, "-")
	all := r.tasksWith(func(other *task) bool { return strings.HasPrefix(other.name, family) })
	return all[(slices.Index(all, t)+1)%len(all)]
}

func (r *taskReport) priors() error {
	const more = taskTrials - priorTrials
	without, errWithout := r.measure(r.tasks, regretOf(search.Bayesian{}, more))
	with, err := r.measure(r.tasks, func(t *task, seed uint64) (float64, error) {
		priors, err := r.sibling(t).search(search.Bayesian{}, seed+1<<20, nil, priorTrials, 1)
		history, errAfter := t.search(search.Bayesian{}, seed, priors, more, 1)
		return t.leastRegret(history), errors.Join(err, errAfter)
	})
	if err = errors.Join(errWithout, err); err != nil {
		return err
	}
	printHeader(fmt.Sprintf("Regret of %d trials of `bayesian`", more), "Without priors", fmt.Sprintf("After %d from another data set", priorTrials))
	printRow(without.mean().String(), with.mean().String())
	r.judge("With priors from another data set / without", with.over(without), 1.1, false)
	return nil
}
