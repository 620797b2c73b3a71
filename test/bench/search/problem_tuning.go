package main

import (
	"math"

	"github.com/optjob/optjob/controller/search"
)

// tuningProblems imitate the validation loss of three kinds of model. Each is a sum of terms that are never negative
// and are all 0 at one point, away from the middle. A few terms carry nearly all of the loss.
var tuningProblems = []problem{
	{name: "boosting", value: boosting, parameters: []parameter{
		logarithmic("lr", 1e-3, 1),
		logarithmic("trees", 20, 2000).whole(),
		linear("depth", 2, 12).whole(),
		linear("subsample", 0.3, 1),
		linear("columns", 0.3, 1),
		logarithmic("leafWeight", 0.1, 100),
		logarithmic("l1", 1e-6, 10),
		logarithmic("l2", 1e-3, 100),
		choice("growth", "depthwise", "leafwise"),
	}},
	{name: "finetuning", value: finetuning, parameters: []parameter{
		logarithmic("lr", 1e-6, 1e-2),
		logarithmic("batch", 4, 256).whole(),
		linear("epochs", 1, 10).whole(),
		logarithmic("rank", 2, 128).whole(),
		linear("warmup", 0, 0.3),
		logarithmic("decay", 1e-5, 0.3),
		linear("dropout", 0, 0.5),
		linear("beta2", 0.9, 0.999),
		logarithmic("epsilon", 1e-9, 1e-5),
		logarithmic("clip", 0.1, 10),
		choice("schedule", "constant", "linear", "cosine"),
		choice("precision", "bf16", "fp32"),
	}},
	{name: "convnet", value: convnet, parameters: []parameter{
		choice("optimizer", "sgd", "adamw", "rmsprop"),
		logarithmic("lr", 1e-5, 1),
		linear("momentum", 0, 0.99).when("optimizer", "sgd"),
		logarithmic("decay", 1e-6, 1e-1),
		logarithmic("width", 16, 512).whole(),
		linear("blocks", 1, 8).whole(),
		choice("augment", "none", "flip", "mixup"),
		linear("alpha", 0.05, 1).when("augment", "mixup"),
		choice("norm", "batch", "group", "none"),
		linear("smoothing", 0, 0.3),
	}},
}

// boosting trades the rate against the number of trees, and deep trees need heavy leaves.
func boosting(p search.Point) float64 {
	fit := decades(p, "lr") + decades(p, "trees") - math.Log10(0.02*900)
	depth := number(p, "depth") - 5
	return 0.3*well(min(0, fit)/0.9) + 0.06*square(max(0, fit)) +
		0.015*square(decades(p, "lr")-math.Log10(0.02)) +
		0.08*well(min(0, depth)/2) + 0.05*well(max(0, depth)/4) +
		0.01*square(decades(p, "leafWeight")-1-depth/10) +
		0.06*square(number(p, "subsample")-0.85) + 0.02*square(number(p, "columns")-0.45) +
		0.01*square(max(0, decades(p, "l1"))) + 0.001*well(decades(p, "l2")-1) +
		map[string]float64{"depthwise": 0.002}[p["growth"]]
}

// finetuning diverges above a rate that rises with the batch and the warm-up.
func finetuning(p search.Point) float64 {
	batch := octaves(p, "batch") - 4
	rate := decades(p, "lr") - math.Log10(4e-4) - 0.15*batch
	diverged := max(0, rate-0.4-2*number(p, "warmup"))
	return 0.35*well(rate/0.9) + 1.5*well(diverged/0.3) + 0.003*square(batch) +
		0.06*square(decades(p, "epochs")-math.Log10(3)+rate/4) +
		0.04*well((octaves(p, "rank")-6)/3) +
		0.1*square(number(p, "dropout")-0.08) + 0.05*square(number(p, "warmup")-0.06) +
		0.002*well(decades(p, "decay")+1.5) + 0.1*square(number(p, "beta2")-0.98) +
		0.0005*well(decades(p, "epsilon")+8) + 0.001*well(decades(p, "clip")+0.3) +
		map[string]float64{"constant": 0.02, "linear": 0.003}[p["schedule"]]
}

// convnet wants a different rate for each optimizer, and the best augmentation has a setting of its own.
func convnet(p search.Point) float64 {
	rate := decades(p, "lr") - map[string]float64{"sgd": -0.2, "adamw": -3, "rmsprop": -3.6}[p["optimizer"]]
	loss := map[string]float64{"adamw": 0.008, "rmsprop": 0.03}[p["optimizer"]] +
		map[string]float64{"none": 0.06, "flip": 0.015}[p["augment"]] +
		map[string]float64{"group": 0.01, "none": 0.012 * number(p, "blocks")}[p["norm"]]
	if p["optimizer"] == "sgd" {
		rate -= math.Log10(1 - number(p, "momentum"))
		loss += 0.03 * square(number(p, "momentum")-0.9)
	}
	if p["augment"] == "mixup" {
		loss += 0.05 * square(number(p, "alpha")-0.25)
	}
	decay := decades(p, "decay") + 3 + rate/2
	return loss + 0.4*well(min(0, rate)/1.5) + 0.7*well(max(0, rate)/1.1) +
		0.02*well(min(0, decay)) + 0.03*square(max(0, decay)) +
		0.1*well((octaves(p, "width")-8)/3) + 0.002*square(number(p, "blocks")-6) +
		0.05*square(number(p, "smoothing")-0.1)
}

// hardProblems have what the standard ones lack: noise, and many parameters that all matter.
var hardProblems = []problem{
	{name: "noisy5", parameters: box(5, 0, 1), value: tiltedBowl, noise: 0.05},
	{name: "levy15", parameters: box(15, -10, 10), value: levy},
}

var bowlCentre = []float64{0.72, 0.18, 0.35, 0.86, 0.27}

// tiltedBowl couples each coordinate to the next.
func tiltedBowl(point search.Point) float64 {
	x, sum := vector(point), 0.0
	for i := range x {
		next := (i + 1) % len(x)
		sum += square(x[i]-bowlCentre[i]+0.6*(x[next]-bowlCentre[next])) * 6 / float64(i+1)
	}
	return math.Log1p(sum)
}

// levyCentre scatters the optimum over [-6, 6].
func levyCentre(i int) float64 { return 6 * math.Sin(float64(2*i+1)) }

func levy(point search.Point) (value float64) {
	for i, x := range vector(point) {
		w := 1 + (x-levyCentre(i))/4
		if i == 0 {
			value += square(math.Sin(math.Pi * w))
		}
		if i < len(point)-1 {
			value += square(w-1) * (1 + 10*square(math.Sin(math.Pi*w+1)))
		} else {
			value += square(w-1) * (1 + square(math.Sin(2*math.Pi*w)))
		}
	}
	return value
}
