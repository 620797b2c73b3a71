package main

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/optjob/optjob/controller/search"
)

func pointAt(x ...float64) search.Point {
	point := search.Point{}
	for i := range x {
		point[axisName(i)] = spell(x[i])
	}
	return point
}

func TestOptima(t *testing.T) {
	var levyBest []float64
	for i := range 15 {
		levyBest = append(levyBest, levyCentre(i))
	}
	best := map[string]search.Point{
		"branin":      pointAt(math.Pi, 2.275),
		"hartmann6":   pointAt(0.20169, 0.150011, 0.476874, 0.275332, 0.311652, 0.6573),
		"rosenbrock4": pointAt(1, 1, 1, 1),
		"ackley5":     pointAt(ackleyCentre...),
		"styblinski5": pointAt(slices.Repeat([]float64{-2.903534}, 5)...),
		"mixed":       {"lr": spell(math.Pow(10, -1.2)), "layers": "6", "dropout": "0.3", "optimizer": "sgd", "activation": "gelu"},
		"boosting": {"lr": "0.02", "trees": "900", "depth": "5", "subsample": "0.85", "columns": "0.45",
			"leafWeight": "10", "l1": "0.1", "l2": "10", "growth": "leafwise"},
		"finetuning": {"lr": "4e-4", "batch": "16", "epochs": "3", "rank": "64", "warmup": "0.06", "decay": "0.0316", "dropout": "0.08",
			"beta2": "0.98", "epsilon": "1e-8", "clip": "0.501", "schedule": "cosine", "precision": "bf16"},
		"convnet": {"optimizer": "sgd", "lr": "0.063096", "momentum": "0.9", "decay": "1e-3", "width": "256", "blocks": "6",
			"augment": "mixup", "alpha": "0.25", "norm": "batch", "smoothing": "0.1"},
		"noisy5": pointAt(bowlCentre...),
		"levy15": pointAt(levyBest...),
	}
	for _, p := range slices.Concat(standardProblems, tuningProblems, hardProblems) {
		if got := p.value(best[p.name]); math.Abs(got-p.optimum) > 1e-8 {
			t.Errorf("%s is %v at its best point, want %v", p.name, got, p.optimum)
		}
		regrets, err := p.regrets(search.Random{}, 0, 200, 1)
		if err != nil || slices.Min(regrets) <= 0 {
			t.Errorf("%s: random points gave regrets %v and error %v, want all above 0", p.name, regrets, err)
		}
	}
}

func TestZDT1(t *testing.T) {
	var front [][]float64
	for i := range 10001 {
		front = append(front, zdt1(pointAt(float64(i)/10000, 0, 0, 0, 0)))
	}
	if got, want := hypervolume(front, 1.1), 1.21-1.0/3; math.Abs(got-want) > 1e-3 {
		t.Errorf("the front's hypervolume is %v, want %v", got, want)
	}
	if got := zdt1(pointAt(0.1, 1, 1, 1, 1)); !slices.Equal(got, []float64{0.1, 9}) {
		t.Errorf("far from the front: got %v, want [0.1 9]", got)
	}
}

func TestArithmetic(t *testing.T) {
	for name, c := range map[string]struct{ got, want float64 }{
		"odd median":     {median([]float64{9, 1, 2}), 2},
		"even median":    {median([]float64{9, 1, 4, 2}), 3},
		"floored regret": {medianRegret([]float64{0, 3e-4}), 2e-4},
		"mean ratio":     {meanRatio([]float64{1, 32}, []float64{2, 4}), 2},
		"mean of tasks":  {outcome{1, 2, 6}.mean().value, 3},
		"its error":      {outcome{1, 3}.mean().spread, 1},
		"ratio of means": {outcome{1, 3}.over(outcome{4, 4}).value, 0.5},
		"its error too":  {outcome{1, 3}.over(outcome{4, 4}).spread, 0.25},
		"a steady ratio": {outcome{1, 3}.over(outcome{2, 6}).spread, 0},
		"hypervolume":    {hypervolume([][]float64{{2, 1}, {1, 2}, {2, 2}, {4, 0}, {0, 4}}, 3), 3},
	} {
		if math.Abs(c.got-c.want) > 1e-12 {
			t.Errorf("%s is %v, want %v", name, c.got, c.want)
		}
	}
}

func TestVerdicts(t *testing.T) {
	var r report
	for _, value := range []float64{0.8, 0.8001, math.NaN()} {
		r.atMost("ratio", value, 0.8)
	}
	for i, want := range []string{"met", "MISSED", "MISSED"} {
		if got := r.verdicts[i]; got[len(got)-1] != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

// spy notes how many trials are running at each suggestion.
type spy struct{ running []int }

func (s *spy) Suggest(study search.Study) (search.Point, error) {
	s.running = append(s.running, len(slices.DeleteFunc(slices.Clone(study.History), func(t search.Trial) bool { return t.State != search.Running })))
	return pointAt(float64(len(study.History))), nil
}

func TestTrialsInFlight(t *testing.T) {
	s := &spy{}
	history, err := runStudy(s, search.Study{Budget: 6}, 3, vector)
	if want := []int{0, 1, 2, 2, 2, 2}; err != nil || !slices.Equal(s.running, want) {
		t.Fatalf("running trials: got %v and error %v, want %v", s.running, err, want)
	}
	for i, trial := range history {
		if trial.State != search.Succeeded || trial.Values[0] != float64(i) || trial.CompletionIndex != i+1 {
			t.Errorf("trial %d ended as %+v", i, trial)
		}
	}
}

func TestNoiseMisleadsTheChoiceButNotTheRegret(t *testing.T) {
	rising := problem{value: func(point search.Point) float64 { return vector(point)[0] }, noise: 1000}
	regrets, err := rising.regrets(&spy{}, 0, 100, 1)
	if err != nil {
		t.Fatal(err)
	}
	if last := regrets[99]; last <= 0 || last != math.Round(last) {
		t.Errorf("regret is %v, want the whole value of a trial other than the best", last)
	}
}

func TestBaselines(t *testing.T) {
	optuna, err := loadBaselines()
	if err != nil {
		t.Fatal(err)
	}
	if peer, regret, _ := optuna.first([]string{"absent", "gp-4.8"}, "hartmann6", 8, 100); peer != "gp-4.8" || figure(regret) != "1.28" {
		t.Errorf("got %v from %s, want 1.28 from gp-4.8", regret, peer)
	}
	tasks, err := listTasks()
	if err != nil {
		t.Fatal(err)
	}
	for key := range optuna {
		isTask := slices.ContainsFunc(tasks, func(t *task) bool { return t.name == key.problem && t.half == "unseen" })
		if _, err := problemsNamed([]string{key.problem}); err != nil && !isTask {
			t.Error(err)
		}
	}
}

func TestBackpropagation(t *testing.T) {
	n := newNetwork(search.Point{"lr": "0", "momentum": "0", "decay": "0", "batch": "1", "width": "8", "scale": "1"}, rand.New(rand.NewPCG(1, 1)))
	e := trainingSet[0]
	n.backpropagate(e)
	for i, got := range n.gradient {
		const step = 1e-7
		before := n.predict(e)[e.class]
		n.weights[i] += step
		if want := (before - n.predict(e)[e.class]) / step; math.Abs(got-want) > 1e-4 {
			t.Errorf("weight %d has slope %v, want %v", i, got, want)
		}
	}
}

func TestArchitectureKnowsItsOptimum(t *testing.T) {
	p := architecture()
	space, err := newSpace(p.parameters)
	if err != nil {
		t.Fatal(err)
	}
	// Changing two neighbouring layers at a time, from many starts, finds the optimum without the problem's own recurrence.
	settings := [][2]string{{"conv", "3"}, {"conv", "5"}, {"conv", "7"}, {"maxpool"}, {"avgpool"}, {"attention"}, {"identity"}}
	least := math.Inf(1)
	for seed := range uint64(20) {
		point, err := search.Random{}.Suggest(search.Study{Space: space, Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		for step := range 21 {
			for pair := range len(settings) * len(settings) {
				other := maps.Clone(point)
				for offset, s := range []int{pair / len(settings), pair % len(settings)} {
					layer := strconv.Itoa(step%7 + offset)
					other["op"+layer], other["kernel"+layer] = settings[s][0], settings[s][1]
				}
				if p.value(other) < p.value(point) {
					point = other
				}
			}
		}
		least = min(least, p.value(point))
	}
	if math.Abs(least-p.optimum) > 1e-12 {
		t.Errorf("the least value found is %v, and the optimum %v", least, p.optimum)
	}
}
