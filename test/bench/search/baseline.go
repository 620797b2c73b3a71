package main

import (
	"embed"
	"encoding/csv"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
)

//go:embed optuna/*.csv
var baselineFiles embed.FS

// baselineKey names one of Optuna's samplers on one problem, after a number of trials.
type baselineKey struct {
	sampler, problem string
	inFlight, trials int
}

// baselines holds Optuna's regret for each seed. optuna/README.md describes the files.
type baselines map[baselineKey][]float64

var baselineColumns = []string{"inflight", "problem", "sampler", "seed"}

func loadBaselines() (baselines, error) {
	names, err := fs.Glob(baselineFiles, "optuna/*.csv")
	if err != nil {
		return nil, err
	}
	b := baselines{}
	for _, name := range names {
		if err := b.read(name); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return b, nil
}

func (b baselines) read(name string) error {
	file, err := baselineFiles.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		return err
	}
	for _, row := range rows[1:] {
		key := baselineKey{problem: row[1], sampler: row[2]}
		if key.inFlight, err = strconv.Atoi(row[0]); err != nil {
			return err
		}
		for column := len(baselineColumns); column < len(row); column++ {
			if key.trials, err = strconv.Atoi(strings.TrimPrefix(rows[0][column], "regret")); err != nil {
				return err
			}
			regret, err := strconv.ParseFloat(row[column], 64)
			if err != nil {
				return err
			}
			b[key] = append(b[key], regret)
		}
	}
	return nil
}

// first returns the median regret of the first of the samplers that was measured.
func (b baselines) first(samplers []string, problem string, inFlight, trials int) (sampler string, regret float64, ok bool) {
	for _, sampler := range samplers {
		if regrets := b[baselineKey{sampler, problem, inFlight, trials}]; regrets != nil {
			return sampler, medianRegret(regrets), true
		}
	}
	return "", 0, false
}
