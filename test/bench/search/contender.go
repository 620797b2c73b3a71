package main

import (
	"fmt"

	"github.com/optjob/optjob/controller/search"
)

// optunaTPE is the one sampler of Optuna's that was measured on every problem.
const optunaTPE = "tpe-4.8"

// contender is one of our samplers, with its default settings.
type contender struct {
	name    string
	sampler search.Sampler
	// peers are the samplers of Optuna's to compare with, the most alike first.
	peers []string
}

var contenders = []contender{
	{"random", search.Random{}, []string{"random", optunaTPE}},
	{"sobol", search.Sobol{}, []string{"random", optunaTPE}},
	{"tpe", search.TPE{}, []string{"tpe-5.0.dev", optunaTPE}},
	{"bayesian", search.Bayesian{}, []string{"gp-4.8", optunaTPE}},
	{"cmaes", search.CMAES{}, []string{"cmaes-4.8", optunaTPE}},
}

func contenderNamed(name string) (contender, error) {
	var known []string
	for _, c := range contenders {
		if c.name == name {
			return c, nil
		}
		known = append(known, c.name)
	}
	return contender{}, fmt.Errorf("no sampler %q: choose from %v", name, known)
}
