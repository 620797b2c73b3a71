package results

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

const (
	// edgeShare is the part of a range, at each end, that counts as its edge.
	edgeShare = 0.02
	// A job that has ended gets a quarter more trials for a wider range, and at least minMoreTrials.
	minMoreTrials = 5
)

// operation is one of a JSON patch.
type operation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value any    `json:"value"`
}

// edges has a note for each parameter whose winning value lies at an end of its range that could be moved.
func edges(job *api.OptimizationJob, winner *api.Trial) (notes []string) {
	for i, parameter := range job.Spec.Parameters {
		text, set := winner.Parameter(parameter.Name)
		path, bound := widen(parameter.SearchSpace, observed.ParseValue(text).Number)
		hyperband := plan.AlgorithmOf(job).Name == "hyperband"
		if !set || path == "" || hyperband && parameter.Name == job.Spec.SearchAlgorithm.Hyperband.ResourceParameter {
			continue
		}
		note := fmt.Sprintf("The winner's %s, %s, lies at the edge of its range, so a better value may lie beyond.", parameter.Name, text)
		if hyperband {
			notes = append(notes, fmt.Sprintf("%s Under hyperband, a range that reaches %s takes a new job.", note, rounded(bound, 12)))
			continue
		}
		patch := []operation{{"add", fmt.Sprintf("/spec/parameters/%d/searchSpace/%s", i, path), rounded(bound, 12)}}
		if trials := job.Spec.NumTrials; job.Status.State.Finished() {
			patch = append(patch, operation{"add", "/spec/numTrials", min(trials+max(trials/4, minMoreTrials), plan.MaxTrials)})
		}
		// Strings and numbers always encode.
		encoded, _ := json.Marshal(patch)
		notes = append(notes, fmt.Sprintf("%s To widen it: %s --type json --patch %s", note, Command("patch optjob", job), display.ShellWord(string(encoded))))
	}
	return notes
}

// widen returns the path within a search space to set, and the value for it, or "" if x is not at an edge.
func widen(space api.SearchSpace, x float64) (path string, bound float64) {
	switch {
	case space.Uniform != nil:
		return widenUniform(space.Uniform, x)
	case space.LogUniform != nil:
		low, high := number(space.LogUniform.Min), number(space.LogUniform.Max)
		whole := space.LogUniform.Type == api.ParameterTypeInt
		switch share := math.Log(x/low) / math.Log(high/low); {
		case share >= 1-edgeShare && whole:
			return "logUniform/max", 2 * high
		case share >= 1-edgeShare:
			return "logUniform/max", 10 * high
		case share <= edgeShare && !whole:
			return "logUniform/min", low / 10
		case share <= edgeShare && low > 1:
			return "logUniform/min", math.Floor(low / 2)
		}
	case space.Discrete != nil && len(space.Discrete.Values) > 2:
		return widenDiscrete(space.Discrete.Values, x)
	}
	return "", 0
}

// widenUniform adds half the range. It leaves alone what looks like a natural end: 0, 1 for a share, and 1 for a count.
func widenUniform(space *api.UniformSpace, x float64) (path string, bound float64) {
	low, high, step := number(space.Min), number(space.Max), number(space.Step)
	if step == 0 && space.Type == api.ParameterTypeInt {
		step = 1
	}
	// atMost returns a distance in whole steps.
	atMost := func(distance float64) float64 {
		if step == 0 {
			return distance
		}
		return step * math.Floor(distance/step+1e-9)
	}
	isShare, more := space.Type != api.ParameterTypeInt && low >= 0 && high <= 1, max(atMost((high-low)/2), step)
	margin := edgeShare * (high - low)
	switch top := low + atMost(high-low); {
	case x >= top-margin-step/1e6:
		if isShare {
			more = min(more, atMost(1-top))
		}
		path, bound = "uniform/max", top+more
	case x <= low+margin:
		if low >= 0 {
			more = min(more, atMost(low/2))
		}
		path, bound = "uniform/min", low-more
	}
	if more <= 0 || path == "uniform/max" && high == 0 {
		return "", 0
	}
	return path, bound
}

// widenDiscrete goes on from the last two values by their ratio.
func widenDiscrete(texts []string, x float64) (path string, next float64) {
	var values []float64
	for _, text := range texts {
		values = append(values, observed.ParseValue(text).Number)
	}
	if slices.Sort(values); x == values[len(values)-1] {
		slices.Reverse(values)
	}
	if x != values[0] || x <= 0 || values[1] <= 0 {
		return "", 0
	}
	next = x * x / values[1]
	if !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) }) {
		next = math.Round(next)
	}
	if isShare := slices.Max(values) <= 1; next == x || next == 0 || isShare && next > 1 {
		return "", 0
	}
	return "discrete/values/-", next
}

func number(text api.Double) float64 { return observed.ParseValue(string(text)).Number }
