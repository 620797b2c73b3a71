package main

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/optjob/optjob/controller/search"
)

// standardLimits bounds a sampler's ratio to its peer at 100 trials, by the number in flight. Earlier the bound is 1.
var standardLimits = map[string]map[int]float64{
	"tpe":      {1: 0.8, 8: 0.8},
	"bayesian": {1: 1, 8: 0.05},
	"cmaes":    {1: 1, 8: 0.8},
}

// medians returns the median regret on each problem after each number of trials, the last of which is the budget.
func (r *report) medians(c contender, problems []problem, inFlight int, trials ...int) (map[int][]float64, error) {
	medians := map[int][]float64{}
	for _, p := range problems {
		curves, err := r.curves(c, p, slices.Max(trials), inFlight)
		if err != nil {
			return nil, err
		}
		for _, n := range trials {
			medians[n] = append(medians[n], medianRegret(after(n, curves)))
		}
	}
	return medians, nil
}

// medians returns the median regret of one of Optuna's samplers on each problem.
func (b baselines) medians(sampler string, problems []problem, inFlight, trials int) ([]float64, error) {
	var medians []float64
	for _, p := range problems {
		_, regret, ok := b.first([]string{sampler}, p.name, inFlight, trials)
		if !ok {
			return nil, fmt.Errorf("no record of %s on %s at %d trials with %d in flight", sampler, p.name, trials, inFlight)
		}
		medians = append(medians, regret)
	}
	return medians, nil
}

// meanRatio is the geometric mean of ours[i]/theirs[i].
func meanRatio(ours, theirs []float64) float64 {
	return stat.GeometricMean(ours, nil) / stat.GeometricMean(theirs, nil)
}

func names(problems []problem) (names []string) {
	for _, p := range problems {
		names = append(names, p.name)
	}
	return names
}

func figures(values []float64) (figures []string) {
	for _, value := range values {
		figures = append(figures, figure(value))
	}
	return figures
}

// standard compares each model-based sampler with its counterpart in Optuna.
func (r *report) standard() error {
	trials := []int{25, 50, 100}
	printHeader("Standard problems: median regret at 100 trials, ours / Optuna's",
		append([]string{"Sampler", "In flight"}, names(standardProblems)...)...)
	for _, c := range r.contenders {
		if standardLimits[c.name] == nil {
			continue
		}
		for _, inFlight := range []int{1, 8} {
			ours, err := r.medians(c, standardProblems, inFlight, trials...)
			if err != nil {
				return err
			}
			row := []string{"`" + c.name + "`", fmt.Sprint(inFlight)}
			for _, n := range trials {
				theirs, err := r.optuna.medians(c.peers[0], standardProblems, inFlight, n)
				if err != nil {
					return err
				}
				limit := 1.0
				if n == slices.Max(trials) {
					limit = standardLimits[c.name][inFlight]
					for i := range theirs {
						row = append(row, figure(ours[n][i])+" / "+figure(theirs[i]))
					}
				}
				r.atMost(fmt.Sprintf("%s / %s, %d in flight, %d trials", c.name, c.peers[0], inFlight, n), meanRatio(ours[n], theirs), limit)
			}
			printRow(row...)
		}
	}
	return nil
}

// usual compares every sampler with Optuna's TPE in the setting of a usual job.
func (r *report) usual() error {
	problems, tuning := slices.Concat(tuningProblems, hardProblems), len(tuningProblems)
	printHeader(fmt.Sprintf("Tuning and hard problems: median regret at %d trials, %d in flight", usualTrials, usualInFlight),
		slices.Concat([]string{"Sampler"}, names(problems), []string{"Tuning problems / " + optunaTPE})...)
	var reference []float64
	show := func(name string, medians []float64) float64 {
		ratio := meanRatio(medians[:tuning], reference)
		printRow(slices.Concat([]string{name}, figures(medians), []string{figure(ratio)})...)
		return ratio
	}
	for _, peer := range []string{optunaTPE, optunaJointTPE} {
		theirs, err := r.optuna.medians(peer, problems, usualInFlight, usualTrials)
		if err != nil {
			return err
		}
		if peer == optunaTPE {
			reference = theirs[:tuning]
		}
		show("Optuna "+peer, theirs)
	}
	panels := newPanels(r.optuna, tuningProblems)
	for _, c := range r.contenders {
		var medians []float64
		for i, p := range problems {
			curves, err := r.curves(c, p, usualTrials, usualInFlight)
			if err != nil {
				return err
			}
			medians = append(medians, medianRegret(after(usualTrials, curves)))
			if i < tuning {
				panels[i].add(c.name, func(trials int) []float64 { return after(trials, curves) })
			}
		}
		if ratio := show("`"+c.name+"`", medians); c.name == "bayesian" {
			r.atMost(fmt.Sprintf("bayesian / %s, tuning problems, %d in flight, %d trials", optunaTPE, usualInFlight, usualTrials), ratio, 0.3)
		}
	}
	if r.plot == "" {
		return nil
	}
	return writePlot(r.plot, panels)
}

// small gives the samplers a small budget, and not the start of a large one, since their start-up follows the budget.
func (r *report) small() error {
	printHeader(fmt.Sprintf("Small budgets, %d in flight: median regret / that of random", usualInFlight),
		"Sampler", "Tuning, 16 trials", "Tuning, 25", "Standard, 16", "Standard, 25", "Hard, 16", "Hard, 25")
	random, err := contenderNamed("random")
	if err != nil {
		return err
	}
	for _, c := range r.contenders {
		if c.name == random.name {
			continue
		}
		row := []string{"`" + c.name + "`"}
		for _, problems := range [][]problem{tuningProblems, standardProblems, hardProblems} {
			for _, trials := range []int{16, 25} {
				ours, err := r.medians(c, problems, usualInFlight, trials)
				if err != nil {
					return err
				}
				chance, err := r.medians(random, problems, usualInFlight, trials)
				if err != nil {
					return err
				}
				row = append(row, fmt.Sprintf("%.2f", meanRatio(ours[trials], chance[trials])))
			}
		}
		printRow(row...)
	}
	return nil
}

// optunaHypervolume is the median that Optuna's TPE reaches in zdt1's setting. See optuna/README.md.
const optunaHypervolume = 0.491

func (r *report) zdt1() error {
	space, err := newSpace(zdt1Parameters)
	if err != nil {
		return err
	}
	printHeader("ZDT1: median hypervolume at 200 trials, 1 in flight", "Sampler", "Hypervolume")
	for _, c := range r.contenders {
		if !slices.Contains([]string{"random", "sobol", "tpe"}, c.name) {
			continue
		}
		volumes, err := forSeeds(r.seeds, func(seed uint64) (float64, error) {
			history, err := runStudy(c.sampler, search.Study{Space: space, Seed: seed, Budget: 200}, 1, zdt1)
			var points [][]float64
			for _, trial := range history {
				points = append(points, trial.Values)
			}
			return hypervolume(points, 1.1), err
		})
		if err != nil {
			return err
		}
		volume := median(volumes)
		printRow("`"+c.name+"`", figure(volume))
		if c.name == "tpe" {
			r.verdict("tpe, ZDT1 hypervolume", volume, "above "+figure(optunaHypervolume), volume > optunaHypervolume)
		}
	}
	return nil
}
