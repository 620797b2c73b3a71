package main

import (
	"math"

	"github.com/optjob/optjob/controller/search"
)

// standardProblems are five textbook functions and one with mixed types. optuna/standard.csv holds only for these
// definitions.
var standardProblems = []problem{
	{name: "branin", parameters: []parameter{linear("x0", -5, 10), linear("x1", 0, 15)}, value: branin, optimum: 5 / (4 * math.Pi)},
	{name: "hartmann6", parameters: box(6, 0, 1), value: hartmann, optimum: -3.32236801141551},
	{name: "rosenbrock4", parameters: box(4, -2, 2), value: rosenbrock},
	{name: "ackley5", parameters: box(5, -32.768, 32.768), value: ackley},
	{name: "styblinski5", parameters: box(5, -5, 5), value: styblinski, optimum: 5 * -39.16616570377142},
	{name: "mixed", value: mixed, parameters: []parameter{
		logarithmic("lr", 1e-5, 1),
		linear("layers", 1, 8).whole(),
		linear("dropout", 0, 0.8),
		choice("optimizer", "sgd", "adam", "rmsprop"),
		choice("activation", "relu", "tanh", "gelu", "sigmoid"),
	}},
}

func branin(point search.Point) float64 {
	x := vector(point)
	valley := x[1] - 5.1*square(x[0]/(2*math.Pi)) + 5*x[0]/math.Pi - 6
	return square(valley) + (10-10/(8*math.Pi))*math.Cos(x[0]) + 10
}

var hartmannPits = []struct {
	depth             float64
	steepness, centre [6]float64
}{
	{1, [6]float64{10, 3, 17, 3.5, 1.7, 8}, [6]float64{.1312, .1696, .5569, .0124, .8283, .5886}},
	{1.2, [6]float64{.05, 10, 17, .1, 8, 14}, [6]float64{.2329, .4135, .8307, .3736, .1004, .9991}},
	{3, [6]float64{3, 3.5, 1.7, 10, 17, 8}, [6]float64{.2348, .1451, .3522, .2883, .3047, .6650}},
	{3.2, [6]float64{17, 8, .05, 10, .1, 14}, [6]float64{.4047, .8828, .8732, .5743, .1091, .0381}},
}

func hartmann(point search.Point) (value float64) {
	x := vector(point)
	for _, pit := range hartmannPits {
		distance := 0.0
		for i := range x {
			distance += pit.steepness[i] * square(x[i]-pit.centre[i])
		}
		value -= pit.depth * math.Exp(-distance)
	}
	return value
}

func rosenbrock(point search.Point) (value float64) {
	x := vector(point)
	for i, next := range x[1:] {
		value += 100*square(next-square(x[i])) + square(1-x[i])
	}
	return value
}

// ackleyCentre moves the optimum from the middle of the box, which many samplers try first.
var ackleyCentre = []float64{12.3, -7.9, 18.1, -15.4, 5.6}

func ackley(point search.Point) float64 {
	var spread, ripple float64
	n := float64(len(point))
	for i, x := range vector(point) {
		spread += square(x-ackleyCentre[i]) / n
		ripple += math.Cos(2*math.Pi*(x-ackleyCentre[i])) / n
	}
	return 20*(1-math.Exp(-math.Sqrt(spread)/5)) + math.E - math.Exp(ripple)
}

func styblinski(point search.Point) (value float64) {
	for _, x := range vector(point) {
		value += x * (x*x*x - 16*x + 5) / 2
	}
	return value
}

var (
	mixedDepths     = map[string]float64{"relu": 5, "tanh": 3, "gelu": 6, "sigmoid": 2}
	mixedOptimizers = map[string]struct {
		centre, width float64
		floor         map[string]float64
	}{
		"sgd":     {-1, 0.5, map[string]float64{"relu": .04, "tanh": .15, "gelu": 0, "sigmoid": .3}},
		"adam":    {-3, 1, map[string]float64{"relu": .06, "tanh": .1, "gelu": .05, "sigmoid": .2}},
		"rmsprop": {-3.5, 0.75, map[string]float64{"relu": .09, "tanh": .08, "gelu": .12, "sigmoid": .25}},
	}
)

// mixed has a trap: adam is easy to tune, but cannot go below 0.05.
func mixed(point search.Point) float64 {
	optimizer, activation, layers := mixedOptimizers[point["optimizer"]], point["activation"], number(point, "layers")
	rate := (decades(point, "lr") - optimizer.centre + (layers-4)/10) / optimizer.width
	return optimizer.floor[activation] + well(rate)/2 + max(0, rate-1)/4 +
		square(layers-mixedDepths[activation])/100 + square(number(point, "dropout")-layers/20)
}

var zdt1Parameters = box(5, 0, 1)

// zdt1 has two objectives, whose front is where all but the first coordinate are 0.
func zdt1(point search.Point) []float64 {
	x := vector(point)
	distance := 1.0
	for _, rest := range x[1:] {
		distance += 9 * rest / float64(len(x)-1)
	}
	return []float64{x[0], distance - math.Sqrt(x[0]*distance)}
}
