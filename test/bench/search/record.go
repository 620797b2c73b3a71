package main

import (
	"bytes"
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
)

// The setting of the tuning and hard problems, which is that of a usual job.
const (
	usualTrials   = 60
	usualInFlight = 4
)

// optunaJointTPE has the options on that Optuna recommends for parallel searches of conditional spaces.
const optunaJointTPE = "tpe-4.8-joint"

var recordedTrials = []int{5, 10, 16, 20, 25, 30, 40, 50, usualTrials}

// record runs Optuna's TPE on the tuning and hard problems, and rewrites the file of its regrets.
func record(flags *flag.FlagSet, args []string) (err error) {
	python := pythonFlag(flags)
	out := flags.String("out", "test/bench/search/optuna/tuning.csv", "the file to write")
	s := seedFlags(flags)
	if err := flags.Parse(args); err != nil {
		return err
	}
	process, err := startPython(*python, serveScript)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, process.close()) }()
	header := slices.Clone(baselineColumns)
	for _, n := range recordedTrials {
		header = append(header, fmt.Sprint("regret", n))
	}
	rows := [][]string{header}
	for _, p := range slices.Concat(tuningProblems, hardProblems) {
		for _, name := range []string{optunaTPE, optunaJointTPE} {
			for seed := s.first; seed < s.first+s.count; seed++ {
				sampler := &optunaSampler{process: process, name: name, parameters: p.parameters}
				regrets, err := p.regrets(sampler, uint64(seed), usualTrials, usualInFlight)
				if err != nil {
					return err
				}
				row := []string{strconv.Itoa(usualInFlight), p.name, name, strconv.Itoa(seed)}
				for _, n := range recordedTrials {
					row = append(row, fmt.Sprintf("%.6g", regrets[n-1]))
				}
				rows = append(rows, row)
			}
		}
	}
	return writeRows(*out, rows)
}

// recordTasks runs Optuna's TPE and GP on real tasks, and rewrites the file of their regrets.
func recordTasks(flags *flag.FlagSet, args []string) (err error) {
	python, source := pythonFlag(flags), taskFlags(flags)
	out := flags.String("out", "test/bench/search/optuna/tasks.csv", "the file to write")
	if err := flags.Parse(args); err != nil {
		return err
	}
	tasks, stop, err := source.load()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stop()) }()
	process, err := startPython(*python, serveScript)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, process.close()) }()
	rows := [][]string{append(slices.Clone(baselineColumns), fmt.Sprint("regret", taskTrials))}
	for _, peer := range taskPeers {
		for _, t := range tasks {
			for seed := range peer.seeds {
				regret, err := regretOf(&optunaSampler{process: process, name: peer.sampler, parameters: t.parameters}, taskTrials)(t, uint64(seed))
				if err != nil {
					return err
				}
				rows = append(rows, []string{strconv.Itoa(usualInFlight), t.name, peer.sampler, strconv.Itoa(seed), fmt.Sprintf("%.6g", regret)})
			}
		}
	}
	return writeRows(*out, rows)
}

func writeRows(path string, rows [][]string) error {
	var file bytes.Buffer
	if err := csv.NewWriter(&file).WriteAll(rows); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}

func pythonFlag(flags *flag.FlagSet) *string {
	return flags.String("python", "", "a Python interpreter that has Optuna 4.8 and PyTorch")
}
