package pages

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/yaml"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/importance"
)

func written(t *testing.T, job *api.OptimizationJob) string {
	t.Helper()
	var page bytes.Buffer
	must(t, Report(&page, job))
	return page.String()
}

// broken matches what the template refused, markup from a text, and a position that is no number.
var broken = regexp.MustCompile(`ZgotmplZ|<img|="[^"]*(NaN|Inf)`)

func TestEveryJobHasAPage(t *testing.T) {
	says := map[string]string{
		"empty": "The job has no trials.", "no trials": "Not started", "no records": "Best trial</bdi>", "pending": "2 unfinished", "one": "1 of 1",
		"five": "this takes 20 that succeeded or were pruned, and the job has 4.", "running": "Best trial so far", "thousand": "Pruned trials rank last, by how far they got",
		"all failed": "<dt>TrainJobFailed</dt><dd>10</dd>", "maximize": "higher is better", "constant": "has the same value", "diverged": ">off scale<",
		"many choices": "No pattern stands out", "hundred parameters": "88 more", "two objectives": "Best trial by accuracy",
		"hand-edited": "as some trials have no time", "decades": "val_loss (log)", "quickstart": "lr (log)", "constrained": "Broke a constraint",
		"all constrained": "Every trial that succeeded broke a constraint.",
	}
	for _, name := range slices.Sorted(maps.Keys(jobs)) {
		t.Run(name, func(t *testing.T) {
			job := jobs[name]()
			before, page := job.DeepCopy(), written(t, job)
			if fault := broken.FindString(page); fault != "" {
				t.Errorf("the page has %s", fault)
			}
			if !strings.Contains(page, says[name]) {
				t.Errorf("the page does not say %q", says[name])
			}
			if !equality.Semantic.DeepEqual(before, job) {
				t.Error("Write changed the job")
			}
		})
	}
}

func TestAnyOneLineMayBeEdited(t *testing.T) {
	job := tuning(3, 2)
	job.Spec.Objectives = append(job.Spec.Objectives, api.Objective{Metric: "size"})
	text, err := yaml.Marshal(search(job, toTheEnd, func(t *api.Trial, rng *rand.Rand) []float64 { return []float64{rng.Float64(), float64(t.Index)} }))
	must(t, err)
	lines, readable := strings.Split(string(text), "\n"), 0
	for i, line := range lines {
		key, _, _ := strings.Cut(line, ":")
		for _, edit := range []string{"#", key + `: "-1e308"`, key + `: "x"`, key + `: "9999-01-01T00:00:00Z"`} {
			edited := &api.OptimizationJob{}
			if yaml.Unmarshal([]byte(strings.Join(slices.Concat(lines[:i], []string{edit}, lines[i+1:]), "\n")), edited) != nil {
				continue
			}
			readable++
			if fault := broken.FindString(written(t, edited)); fault != "" {
				t.Errorf("with %q for %q the page has %s", edit, line, fault)
			}
		}
	}
	if readable < len(lines) {
		t.Errorf("only %d edits of %d lines could be read", readable, len(lines))
	}
}

func TestThePageDependsOnTheJobAlone(t *testing.T) {
	if first := written(t, jobs["running"]()); first != written(t, jobs["running"]()) {
		t.Error("two pages of one job differ")
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	r, w := io.Pipe()
	r.Close()
	if err := Report(w, jobs["one"]()); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestTheWinnerIsTheControllers(t *testing.T) {
	for _, name := range []string{"quickstart", "no records", "one", "running", "thousand", "maximize", "constant", "negative", "huge", "two objectives", "four objectives"} {
		job := jobs[name]()
		w := newStudy(job).summary().Winner
		if w.Name != job.Status.Result.TrainJobName || cmp.Or(w.Objectives[0].Exact, w.Objectives[0].Value) != job.Status.Result.Metrics[0].Value {
			t.Errorf("%s: the winner is %+v, want %+v", name, w, job.Status.Result)
		}
	}
}

func TestWeightsFindWhatTheLossDependsOn(t *testing.T) {
	for name, want := range map[string][]string{
		"running": {"lr", "optimizer"}, "thousand": {"lr", "optimizer"}, "hundred parameters": {"p70"}, "maximize": {"x"}, "huge": {"x"},
	} {
		s := newStudy(jobs[name]())
		w := s.weigh(s.objectives[0])
		for rank, parameter := range want {
			if got := s.parameters[w.order[rank]].Name; got != parameter || w.Shares == nil {
				t.Errorf("%s: place %d goes to %s, want %s; shares: %.2f", name, rank+1, got, parameter, w.Shares)
			}
		}
	}
}

func TestTheAxisOfAnObjective(t *testing.T) {
	const minimize, maximize = api.ObjectiveDirectionMinimize, api.ObjectiveDirectionMaximize
	for _, c := range []struct {
		name      string
		direction api.ObjectiveDirection
		values    []float64
		log       bool
		offScale  int
	}{
		{"a narrow loss", minimize, []float64{0.2, 0.3, 0.5, 0.9, 1.4}, false, 0},
		{"a loss over decades", minimize, []float64{1e-4, 1e-3, 0.02, 0.5, 9}, true, 0},
		{"down to 0", minimize, []float64{0, 1e-4, 1e-3, 0.02, 0.5, 9}, true, 0},
		{"a negated loss", maximize, []float64{-1e-4, -1e-3, -0.02, -0.5, -9}, true, 0},
		{"an accuracy", maximize, []float64{0.001, 0.5, 0.93, 0.94, 0.95, 0.96}, false, 0},
		{"a score over decades", maximize, []float64{1, 10, 100, 1e3, 1e4, 1e5}, true, 0},
		{"both signs", minimize, []float64{-2, -1, 1e-9, 1, 2}, false, 0},
		{"one diverged", minimize, []float64{0.2, 0.3, 0.4, 0.5, 1e30}, false, 1},
		{"one diverged from below 0", minimize, []float64{-5, -4, -3, -2, 1e300}, false, 1},
		{"one far ahead", minimize, []float64{-1e9, 1, 2, 3, 4}, false, 0},
	} {
		var trials []trial
		for _, v := range c.values {
			trials = append(trials, trial{Trial: api.Trial{Metrics: []api.Metric{{Name: "m", Value: fmt.Sprint(v)}}}})
		}
		scale := newObjective(api.Objective{Metric: "m", Direction: c.direction}, trials).scale
		if off := len(slices.DeleteFunc(c.values, scale.Covers)); scale.IsLog() != c.log || off != c.offScale {
			t.Errorf("%s: log is %t, with %d off scale", c.name, scale.IsLog(), off)
		}
	}
}

// pointsOf returns the pixels of the first path that has a class and a key. Their y grows downwards.
func pointsOf(t *testing.T, d *chart.Drawing, class, key string) (points []chart.Point) {
	t.Helper()
	i := slices.IndexFunc(d.Shapes, func(s chart.Shape) bool { return strings.HasPrefix(s.Class, class) && s.Key == key })
	if i < 0 {
		t.Fatalf("no %s has the key %q", class, key)
	}
	for _, match := range regexp.MustCompile(`[ML]([\d.]+) ([\d.]+)`).FindAllStringSubmatch(d.Shapes[i].Path, -1) {
		points = append(points, chart.Point{X: number(match[1]), Y: number(match[2])})
	}
	return points
}

func TestMarksStandWhereTheirValuesAre(t *testing.T) {
	s := newStudy(jobs["running"]())
	d := s.scatter(s.parameters[3], "lr", s.objectives[0]).Drawing
	var logs, losses, xs, ys []float64
	for _, trial := range s.finished {
		if trial.look == &succeeded {
			at := pointsOf(t, d, "mark", trial.key)[0]
			xs, logs = append(xs, at.X), append(logs, math.Log(valueOf(&trial.Trial, "lr")))
			ys, losses = append(ys, at.Y), append(losses, number(trial.Metrics[0].Value))
		}
	}
	if x, y := stat.Correlation(xs, logs, nil), stat.Correlation(ys, losses, nil); !(x > 0.9999 && y < -0.9999) {
		t.Errorf("x follows the logarithm of lr with a correlation of %f, and y the loss with %f", x, y)
	}
}

func TestTheRecordOnlyImprovesAndEndsAtTheWinner(t *testing.T) {
	for name, down := range map[string]float64{"thousand": 1, "maximize": -1, "constrained": 1} {
		s := newStudy(jobs[name]())
		d := s.history(s.objectives[0]).Drawing
		line := pointsOf(t, d, "record", "")
		for i := range line[1:] {
			if line[i+1].X < line[i].X || down*(line[i+1].Y-line[i].Y) < 0 {
				t.Errorf("%s: the line goes from %v to %v", name, line[i], line[i+1])
			}
		}
		if end, winner := line[len(line)-1], pointsOf(t, d, "mark best", "0")[0]; end.Y != winner.Y || end.Y == line[0].Y {
			t.Errorf("%s: the line goes from %v to %v, and the winner is at %v", name, line[0], end, winner)
		}
	}
}

func TestTheFrontIsTheControllers(t *testing.T) {
	job := jobs["two objectives"]()
	d := newStudy(job).pareto()[0].Drawing
	marks := slices.DeleteFunc(slices.Clone(d.Shapes), func(s chart.Shape) bool { return s.Class != "mark best" })
	if len(marks) != len(job.Status.ParetoFront) || len(marks) < 3 {
		t.Errorf("%d marks for the front %v", len(marks), job.Status.ParetoFront)
	}
	// It starts at the highest accuracy, and holds that latency until a less accurate trial is faster.
	if line := pointsOf(t, d, "record", ""); !(line[1].X < line[0].X && line[1].Y == line[0].Y && line[2].Y > line[1].Y) {
		t.Errorf("the line is %v", line)
	}
}

func TestAFrontThatWasEditedAwayLeavesThePoints(t *testing.T) {
	job := jobs["two objectives"]().DeepCopy()
	job.Status.ParetoFront = nil
	if d := newStudy(job).pareto()[0].Drawing; len(pointsOf(t, d, "mark", "1")) != 1 {
		t.Errorf("the chart is %+v", d)
	}
}

func TestTheTimelineHasARowForEachParallelTrial(t *testing.T) {
	for _, name := range []string{"one", "pending", "five", "running", "thousand"} {
		job := jobs[name]()
		if _, slots := newStudy(job).stays(); slots != int(*job.Spec.ParallelTrials) {
			t.Errorf("%s: %d rows for %d in parallel", name, slots, *job.Spec.ParallelTrials)
		}
	}
}

func TestPrunedTrialsHaveCurvesAndCountTowardsImportances(t *testing.T) {
	job := newJob(30, 1, uniform("idle"), uniform("lr"))
	job.Spec.PruneAlgorithm = &api.PruneAlgorithm{ASHA: &api.ASHAPruner{MinSteps: 1, ReductionFactor: 3}}
	for i := range 30 {
		loss := fmt.Sprint(i)
		trial := api.Trial{
			TrainJobName: "t-" + loss, Index: int32(i), State: api.TrialEarlyStopped, Reason: api.ReasonPruned, Rungs: []string{loss},
			Parameters: []api.ParameterAssignment{{Name: "idle", Value: fmt.Sprint(float64(i*7%30) / 30)}, {Name: "lr", Value: fmt.Sprint(float64(i) / 30)}},
			Metrics:    []api.Metric{{Name: "val_loss", Value: loss}}, Curve: &api.Curve{Steps: []string{"0", "1"}, Values: []string{"40", loss}},
		}
		if i < 3 {
			trial.State, trial.Reason = api.TrialSucceeded, ""
		}
		job.Status.Trials = append(job.Status.Trials, trial)
	}
	s := newStudy(job)
	if w := s.weigh(s.objectives[0]); w.Verdict != importance.Estimated || w.Shares[1] < 0.9 {
		t.Errorf("got %+v, want nearly all of the weight on lr", w)
	}
	if curves := strings.Count(written(t, job), `class="curve pruned"`); curves != 2*27 {
		t.Errorf("the wide and the narrow chart have %d curves of pruned trials", curves)
	}
}
