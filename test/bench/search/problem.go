package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/optjob/optjob/controller/search"
)

// parameter describes one dimension in terms that both our samplers and Optuna's can be given.
type parameter struct {
	Name    string            `json:"name"`
	Low     float64           `json:"low"`
	High    float64           `json:"high"`
	Log     bool              `json:"log"`
	Integer bool              `json:"integer"`
	Choices []string          `json:"choices"`
	When    *search.Condition `json:"when"`
}

func linear(name string, low, high float64) parameter {
	return parameter{Name: name, Low: low, High: high}
}

func logarithmic(name string, low, high float64) parameter {
	return parameter{Name: name, Low: low, High: high, Log: true}
}

func choice(name string, choices ...string) parameter {
	return parameter{Name: name, Choices: choices}
}

func (p parameter) whole() parameter {
	p.Integer = true
	return p
}

func (p parameter) when(parent string, values ...string) parameter {
	p.When = &search.Condition{Parameter: parent, Values: values}
	return p
}

func (p parameter) domain() (search.Domain, error) {
	switch {
	case p.Choices != nil:
		return search.Categorical(p.Choices), nil
	case p.Log:
		return search.LogUniform(spell(p.Low), spell(p.High), p.Integer)
	default:
		return search.Uniform(spell(p.Low), spell(p.High), "", p.Integer)
	}
}

func newSpace(parameters []parameter) (search.Space, error) {
	space := make(search.Space, len(parameters))
	for i, p := range parameters {
		domain, err := p.domain()
		if err != nil {
			return nil, fmt.Errorf("parameter %s: %w", p.Name, err)
		}
		space[i] = search.Parameter{Name: p.Name, Domain: domain, When: p.When}
	}
	return space, nil
}

// problem is a function to minimise whose least value is known.
type problem struct {
	name       string
	parameters []parameter
	value      func(search.Point) float64
	optimum    float64
	// noise is the standard deviation of what is added to the value before a sampler sees it.
	noise float64
}

// problemsNamed accepts the names of problems and of groups of them.
func problemsNamed(names []string) ([]problem, error) {
	groups := map[string][]problem{"standard": standardProblems, "tuning": tuningProblems, "hard": hardProblems}
	known := []string{"standard", "tuning", "hard"}
	for _, p := range slices.Concat(standardProblems, tuningProblems, hardProblems) {
		groups[p.name], known = []problem{p}, append(known, p.name)
	}
	var found []problem
	for _, name := range names {
		if groups[name] == nil {
			return nil, fmt.Errorf("no problem %q: choose from %v", name, known)
		}
		found = append(found, groups[name]...)
	}
	return found, nil
}

func axisName(i int) string { return "x" + strconv.Itoa(i) }

// box has n floats with the same bounds.
func box(n int, low, high float64) []parameter {
	parameters := make([]parameter, n)
	for i := range parameters {
		parameters[i] = linear(axisName(i), low, high)
	}
	return parameters
}

// vector reads a point of a box.
func vector(point search.Point) []float64 {
	x := make([]float64, len(point))
	for i := range x {
		x[i] = number(point, axisName(i))
	}
	return x
}

// number panics on a point that is not of the problem's space, since no figure could be trusted after that.
func number(point search.Point, name string) float64 {
	x, err := strconv.ParseFloat(point[name], 64)
	if err != nil {
		panic(fmt.Sprintf("parameter %s of %v: %v", name, point, err))
	}
	return x
}

func decades(point search.Point, name string) float64 { return math.Log10(number(point, name)) }
func octaves(point search.Point, name string) float64 { return math.Log2(number(point, name)) }
func spell(x float64) string                          { return strconv.FormatFloat(x, 'g', -1, 64) }
func square(x float64) float64                        { return x * x }

// well is 0 at 0 and levels off at 1, as a loss does where a model learns nothing.
func well(z float64) float64 { return 1 - math.Exp(-z*z/2) }
