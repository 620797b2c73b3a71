package pages

import (
	"errors"
	"math"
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
			site.Searches(&out, both), site.CompareSearches(&out, both), site.Search(&out, job), site.CompareTrials(&out, job, trials),
			site.Problem(&out, markup), Curves(&out, job, curves, true), Curves(&out, job, curves, false), Log(&out, markup, markup),
		))
		for _, bad := range []string{markup, "<img", "ZgotmplZ", "MNaN", "LNaN", "Inf "} {
			if strings.Contains(out.String(), bad) {
				t.Errorf("%s: a page holds %q", name, bad)
			}
		}
	}
}
