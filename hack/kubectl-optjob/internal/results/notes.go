package results

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

// MaxRuns is the API's limit on repeats.count.
const MaxRuns = 20

// Notes returns what a careful person would want to know before shipping a job's winner.
func Notes(job *api.OptimizationJob) []string {
	ranked := plan.RankedPoints(job)
	if len(ranked) == 0 {
		return nil
	}
	notes := slices.Concat([]string{gainOnStart(job, ranked), betterPrior(job, ranked[0]), tie(job, ranked)}, edges(job, ranked[0].Runs[0]))
	return slices.DeleteFunc(notes, func(note string) bool { return note == "" })
}

// Command returns the start of a command line about a job, such as "kubectl optjob confirm bert -n ml".
func Command(verb string, job *api.OptimizationJob) string {
	command := fmt.Sprintf("kubectl %s %s", verb, display.ShellWordIfNeeded(job.Name))
	if job.Namespace != "" {
		command += " -n " + display.ShellWordIfNeeded(job.Namespace)
	}
	return command
}

func firstValue(job *api.OptimizationJob, metrics []api.Metric) string {
	text, _ := (&api.Trial{Metrics: metrics}).Metric(job.Spec.Objectives[0].Metric)
	return rounded(observed.ParseValue(text).Number, 6)
}

func gainOnStart(job *api.OptimizationJob, ranked []plan.Point) string {
	winner, isStartingPoint := ranked[0], plan.StartingPointTest(job)
	switch at := slices.IndexFunc(ranked, func(p plan.Point) bool { return isStartingPoint(p.Runs[0]) }); {
	case at < 0:
		return ""
	case at == 0:
		return "The winner is a starting point: the search has found nothing better."
	default:
		start, metric := ranked[at], job.Spec.Objectives[0].Metric
		gain := start.Losses[0] - winner.Losses[0]
		if gain <= 0 {
			return fmt.Sprintf("The winner gains nothing on the best starting point, %s, whose %s is %s.", start.Runs[0].TrainJobName, metric, firstValue(job, start.Metrics))
		}
		share := ""
		if start.Losses[0] != 0 {
			share = fmt.Sprintf(" (%s%%)", rounded(100*gain/math.Abs(start.Losses[0]), 2))
		}
		return fmt.Sprintf("The winner gains %s%s on the best starting point, %s, whose %s is %s.",
			rounded(gain, 4), share, start.Runs[0].TrainJobName, metric, firstValue(job, start.Metrics))
	}
}

func betterPrior(job *api.OptimizationJob, winner plan.Point) string {
	best, lowest := -1, winner.Losses[0]
	for i, prior := range job.Spec.PriorTrials {
		trial := new(prior.Trial())
		if losses := plan.Losses(job.Spec.Objectives, trial); !prior.Pruned && losses != nil && losses[0] < lowest && len(plan.BrokenRules(job)(trial)) == 0 {
			best, lowest = i, losses[0]
		}
	}
	if best < 0 {
		return ""
	}
	var point []string
	for _, given := range job.Spec.PriorTrials[best].Parameters {
		point = append(point, display.ShellWordIfNeeded(given.Name+"="+given.Value))
	}
	return fmt.Sprintf("Prior trial %d was better than the winner, with %s %s at %s. It did not run in this job, so it cannot be the result.",
		best, job.Spec.Objectives[0].Metric, firstValue(job, job.Spec.PriorTrials[best].Metrics), strings.Join(point, " "))
}

// tie goes by the runs of the two best points if both have several, and otherwise by a model of all results.
func tie(job *api.OptimizationJob, ranked []plan.Point) string {
	points, metric := PointsOf(job), job.Spec.Objectives[0].Metric
	confirm := Command("optjob confirm", job)
	own, repeated := points.StandardError(ranked[0].Runs[0], metric)
	if !repeated {
		rerun := RerunOf(job)
		if rerun == nil {
			return ""
		} else if plan.AlgorithmOf(job).Name == "hyperband" {
			return rerun.String()
		}
		return fmt.Sprintf("%s To run the best again and rank them by their means: %s", rerun, confirm)
	}
	if len(ranked) < 2 || len(job.Spec.Objectives) > 1 {
		return ""
	}
	other, repeated := points.StandardError(ranked[1].Runs[0], metric)
	if spread := math.Hypot(observed.ParseValue(own).Number, observed.ParseValue(other).Number); !repeated || ranked[1].Losses[0]-ranked[0].Losses[0] >= 2*spread {
		return ""
	}
	note := fmt.Sprintf("The winner cannot be told apart from %s, since their means differ by less than two standard errors.", ranked[1].Runs[0].TrainJobName)
	if runs := len(ranked[0].Runs); runs < MaxRuns {
		note += fmt.Sprintf(" For more runs: %s --top %d --count %d", confirm, max(ptr.Deref(job.Spec.Repeats, api.Repeats{}).Top, 2), min(2*runs, MaxRuns))
	}
	return note
}
