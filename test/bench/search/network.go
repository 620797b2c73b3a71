package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/optjob/optjob/controller/search"
)

const (
	inputs  = 2
	classes = 3
	epochs  = 27
)

var networkParameters = []parameter{
	logarithmic("lr", 1e-4, 1),
	linear("momentum", 0, 0.99),
	logarithmic("batch", 4, 128).whole(),
	logarithmic("width", 4, 64).whole(),
	logarithmic("decay", 1e-6, 1e-1),
	logarithmic("scale", 0.1, 10),
}

type example struct {
	x     [inputs]float64
	class int
}

var trainingSet, validationSet = spirals(900, 1), spirals(600, 2)

// spirals draws points from three interleaved arms, blurred enough to overlap.
func spirals(n int, seed uint64) []example {
	random := rand.New(rand.NewPCG(seed, 0))
	examples := make([]example, n)
	for i := range examples {
		class, radius := i%classes, 2*math.Sqrt(random.Float64())
		sin, cos := math.Sincos(3*radius + 2*math.Pi*float64(class)/classes + 0.45*random.NormFloat64())
		examples[i] = example{[inputs]float64{radius * cos, radius * sin}, class}
	}
	return examples
}

// unitSize counts a hidden unit's weights: one from each input, its bias, and one to each class.
const unitSize = inputs + 1 + classes

// network has one hidden layer of rectified units, and learns by stochastic gradient descent with momentum.
type network struct {
	weights, gradient, velocity []float64
	rate, momentum, decay       float64
	batch                       int
	random                      *rand.Rand
}

func newNetwork(point search.Point, random *rand.Rand) *network {
	width, scale := number(point, "width"), number(point, "scale")
	size := int(width) * unitSize
	n := &network{
		weights: make([]float64, size), gradient: make([]float64, size), velocity: make([]float64, size),
		rate: number(point, "lr"), momentum: number(point, "momentum"), decay: number(point, "decay"),
		batch: int(number(point, "batch")), random: random,
	}
	for i := range n.weights {
		if n.weights[i] = random.NormFloat64(); i%unitSize <= inputs {
			n.weights[i] *= scale
		} else {
			n.weights[i] /= width
		}
	}
	return n
}

func activation(unit []float64, e example) float64 {
	return max(0, unit[0]*e.x[0]+unit[1]*e.x[1]+unit[inputs])
}

// predict returns the logarithm of each class's probability.
func (n *network) predict(e example) (scores [classes]float64) {
	for unit := range slices.Chunk(n.weights, unitSize) {
		a := activation(unit, e)
		for class := range scores {
			scores[class] += a * unit[inputs+1+class]
		}
	}
	floats.AddConst(-floats.LogSumExp(scores[:]), scores[:])
	return scores
}

// backpropagate adds the gradient of one example's cross-entropy.
func (n *network) backpropagate(e example) {
	slopes := n.predict(e)
	for class := range slopes {
		slopes[class] = math.Exp(slopes[class])
	}
	slopes[e.class]--
	for at := 0; at < len(n.weights); at += unitSize {
		unit, gradient := n.weights[at:at+unitSize], n.gradient[at:at+unitSize]
		a, back := activation(unit, e), 0.0
		if a == 0 {
			continue
		}
		for class, slope := range slopes {
			gradient[inputs+1+class] += slope * a
			back += slope * unit[inputs+1+class]
		}
		for i, x := range e.x {
			gradient[i] += back * x
		}
		gradient[inputs] += back
	}
}

// epoch trains on every example once, and returns the cross-entropy of the validation set.
func (n *network) epoch() (loss float64) {
	for batch := range slices.Chunk(n.random.Perm(len(trainingSet)), n.batch) {
		clear(n.gradient)
		for _, i := range batch {
			n.backpropagate(trainingSet[i])
		}
		for i, slope := range n.gradient {
			n.velocity[i] = n.momentum*n.velocity[i] + slope/float64(len(batch)) + n.decay*n.weights[i]
			n.weights[i] -= n.rate * n.velocity[i]
		}
	}
	for _, e := range validationSet {
		loss -= n.predict(e)[e.class]
	}
	return loss / float64(len(validationSet))
}
