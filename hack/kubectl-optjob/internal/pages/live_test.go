package pages

import (
	"errors"
	"html"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/report/chart"
)

func TestLivePagesTakeAwkwardJobs(t *testing.T) {
	points := []chart.Point{{X: 1, Y: math.MaxFloat64}, {X: 2, Y: math.NaN()}, {X: 3, Y: 0}, {X: 1e300, Y: -1}}
	for name, job := range map[string]*api.OptimizationJob{"markup": jobs["markup"](), "edited": handEdited(), "empty": {}} {
		var site Site
		var out strings.Builder
		both, trials := []*api.OptimizationJob{job, jobs["five"]()}, job.Status.Trials[:min(MaxCompared, len(job.Status.Trials))]
		var curves []Curve
		for _, trial := range trials {
			curves = append(curves, Curve{trial, map[string][]chart.Point{job.Spec.Objectives[0].Metric: points}, true, markup})
			must(t, site.Trial(&out, job, trial, time.Time{}))
		}
		must(t, errors.Join(
			site.Searches(&out, both), site.CompareSearches(&out, both), site.Search(&out, job, time.Time{}), site.CompareTrials(&out, job, trials),
			site.Problem(&out, markup), Curves(&out, job, curves, true), Curves(&out, job, curves, false), Log(&out, markup, markup),
		))
		for _, bad := range []string{markup, "<img", "ZgotmplZ", "MNaN", "LNaN", "Inf "} {
			if strings.Contains(out.String(), bad) {
				t.Errorf("%s: a page holds %q", name, bad)
			}
		}
	}
}

// shown returns the groups of each match in a page.
func shown(t *testing.T, pattern string, write func(io.Writer) error) (found []string) {
	t.Helper()
	var page strings.Builder
	must(t, write(&page))
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(page.String(), -1) {
		found = append(found, html.UnescapeString(strings.Join(match[1:], " ")))
	}
	return found
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("the page shows %q, want %q", got, want)
	}
}

func TestTheClockOfAnUnfinishedSearchMoves(t *testing.T) {
	for name, want := range map[string]string{"pending": "2m0s", "one": newStudy(jobs["one"]()).facts()[2].Value} {
		job := jobs[name]()
		expect(t, shown(t, `<dt>Time</dt><dd>(\w+)`, func(w io.Writer) error {
			return Site{}.Search(w, job, job.Status.StartTime.Add(2*time.Minute))
		}), want)
	}
}

func TestEachObjectiveOfComparedSearchesHasItsOwnBest(t *testing.T) {
	searchOf := func(name string, results ...[]float64) *api.OptimizationJob {
		job := newJob(2, 2, uniform("x"))
		job.Name, job.Spec.Objectives = name, []api.Objective{{Metric: "loss"}, {Metric: "size"}}
		return search(job, toTheEnd, func(t *api.Trial, _ *rand.Rand) []float64 { return results[t.Index] })
	}
	both := []*api.OptimizationJob{searchOf("a", []float64{1, 50}, []float64{3, 40}), searchOf("b", []float64{2, 60}, []float64{9, 10})}
	expect(t, shown(t, `<mark>(\w+)`, func(w io.Writer) error { return Site{}.CompareSearches(w, both) }), "1", "10")
}

func TestComparedTrialsShowTheBestAndWhereOthersWerePruned(t *testing.T) {
	job := newJob(2, 1, uniform("x"))
	job.Status.Trials = []api.Trial{
		{TrainJobName: "a", State: api.TrialSucceeded, Metrics: []api.Metric{{Name: "val_loss", Value: "0.123456789012"}}},
		{TrainJobName: "b", Index: 1, State: api.TrialEarlyStopped, Reason: api.ReasonPruned, Metrics: []api.Metric{{Name: "val_loss", Value: "0.1"}},
			Curve: &api.Curve{Steps: []string{"1", "3"}, Values: []string{"2", "0.1"}}},
	}
	expect(t, shown(t, `title="([\d.]+)"><mark>([\d.]+)`, func(w io.Writer) error { return Site{}.CompareTrials(w, job, job.Status.Trials) }), "0.123456789012 0.123457")
	expect(t, shown(t, `</svg>(Trial [^<]+)`, func(w io.Writer) error {
		return Curves(w, job, []Curve{StoredCurve(job, job.Status.Trials[1])}, true)
	}), "Trial 1, pruned at 3")
}

func TestEachTrialNamesTheRuleThatItBroke(t *testing.T) {
	job := jobs["all constrained"]()
	expect(t, shown(t, `<dt>Broke ([^<]+)</dt><dd>(\d+)`, func(w io.Writer) error { return Report(w, job) }),
		"metrics['val_loss'] < 3.0 5", "metrics['val_loss'] > 2.0 1")
	expect(t, shown(t, `It broke <bdi>([^<]+)`, func(w io.Writer) error { return Site{}.Trial(w, job, job.Status.Trials[0], time.Time{}) }),
		"metrics['val_loss'] > 2.0")
}

func TestADivergedCurveLeavesTheOthersTheirRoom(t *testing.T) {
	for name, c := range map[string]struct {
		lines    [][]float64
		offScale bool
	}{
		"one of three":     {[][]float64{{2, 0.5}, {2, 0.9}, {2, 1e14}}, true},
		"two of three":     {[][]float64{{2, 0.5}, {2, 1e9}, {2, 1e14}}, true},
		"from below 0":     {[][]float64{{-1, -5}, {-1, 1e14}}, true},
		"merely worse":     {[][]float64{{0.5, 0.5}, {30, 9}}, false},
		"down the decades": {[][]float64{{1, 1e-9}, {1, 0.1}}, false},
	} {
		var all []series
		for _, values := range c.lines {
			all = append(all, series{points: []chart.Point{{Y: values[0]}, {X: 1, Y: values[1]}}})
		}
		scale, last := objective{}.scaleOfLines(all), c.lines[len(c.lines)-1]
		if scale.Covers(last[1]) == c.offScale || !scale.Covers(c.lines[0][0]) || !scale.Covers(c.lines[0][1]) {
			t.Errorf("%s: the scale is %+v", name, scale)
		}
	}
}
