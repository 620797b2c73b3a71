package main

import (
	"errors"
	"fmt"
	"runtime"
	"syscall"
	"time"

	"github.com/optjob/optjob/controller/search"
)

const timedSuggestions = 9

func (r *report) speed() (err error) {
	if r.python == "" {
		r.verdicts = append(r.verdicts, []string{"time per suggestion", "needs -python", "", "NOT MEASURED"})
		return nil
	}
	process, err := startPython(r.python, serveScript)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, process.close()) }()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	printHeader("Processor time per suggestion: 10 floats, one thread", "Sampler", "Trials", "Ours", "Optuna", "Optuna's sampler")
	for _, race := range []struct {
		ours, theirs string
		trials       int
		limit        float64
	}{
		{"tpe", "tpe-4.8-multivariate", 1000, 1.0 / 3},
		{"bayesian", "gp-4.8", 300, 1},
	} {
		c, err := contenderNamed(race.ours)
		if err != nil {
			return err
		}
		ours, theirs, err := timeSuggestions(c.sampler, &optunaSampler{process: process, name: race.theirs, parameters: box(10, -10, 10)}, race.trials)
		if err != nil {
			return err
		}
		printRow("`"+race.ours+"`", fmt.Sprint(race.trials), figure(1000*ours)+" ms", figure(1000*theirs)+" ms", race.theirs)
		r.atMost(fmt.Sprintf("%s, time at %d trials / Optuna's", race.ours, race.trials), ours/theirs, race.limit)
	}
	return nil
}

// timeSuggestions has the samplers take turns on one history, which grows by a trial each time, and returns their
// median seconds. The median leaves out Optuna's first call, which imports modules and has no fit to start from.
func timeSuggestions(sampler search.Sampler, peer *optunaSampler, trials int) (ours, theirs float64, err error) {
	space, err := newSpace(peer.parameters)
	if err != nil {
		return 0, 0, err
	}
	evaluate := func(point search.Point) []float64 { return []float64{levy(point)} }
	study := search.Study{Space: space, Budget: trials}
	if study.History, err = runStudy(search.Random{}, study, 1, evaluate); err != nil {
		return 0, 0, err
	}
	study.Budget += timedSuggestions
	var ourTimes, theirTimes []float64
	for len(study.History) < study.Budget {
		before, errBefore := processorTime()
		_, errOurs := sampler.Suggest(study)
		now, errNow := processorTime()
		point, errTheirs := peer.Suggest(study)
		if err := errors.Join(errBefore, errOurs, errNow, errTheirs); err != nil {
			return 0, 0, err
		}
		ourTimes, theirTimes = append(ourTimes, (now-before).Seconds()), append(theirTimes, peer.spent.Seconds())
		study.History = append(study.History, search.Trial{
			Point: point, State: search.Succeeded, Values: evaluate(point), CompletionIndex: len(study.History) + 1,
		})
	}
	return median(ourTimes), median(theirTimes), nil
}

// processorTime, unlike the clock, does not count what else the machine is doing.
func processorTime() (time.Duration, error) {
	var usage syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), err
}
