package reconciler

import (
	"errors"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// Telemetry holds the controller's Prometheus metrics. No label names a job, so their number stays small.
type Telemetry struct {
	jobs        *prometheus.GaugeVec
	trials      *prometheus.CounterVec
	suggestions *prometheus.HistogramVec

	mutex  sync.Mutex
	states map[client.ObjectKey]api.JobState
}

// NewTelemetry registers the metrics.
func NewTelemetry(registry prometheus.Registerer) (*Telemetry, error) {
	t := &Telemetry{
		jobs: prometheus.NewGaugeVec(prometheus.GaugeOpts{
			Name: "optjob_jobs", Help: "OptimizationJobs that this controller manages, by state.",
		}, []string{"state"}),
		trials: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "optjob_trials_finished_total", Help: "Trials whose records this controller has made final, by state and reason.",
		}, []string{"state", "reason"}),
		suggestions: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "optjob_suggestion_duration_seconds", Help: "Time to choose the parameters of one trial, by algorithm.",
			Buckets: prometheus.ExponentialBuckets(1e-4, 4, 10),
		}, []string{"algorithm"}),
		states: map[client.ObjectKey]api.JobState{},
	}
	for _, state := range []api.JobState{api.JobRunning, api.JobBlocked, api.JobSuspended, api.JobComplete, api.JobFailed} {
		t.jobs.WithLabelValues(string(state))
	}
	return t, errors.Join(registry.Register(t.jobs), registry.Register(t.trials), registry.Register(t.suggestions))
}

// jobIs notes a job's state. The empty state stops counting the job.
func (t *Telemetry) jobIs(key client.ObjectKey, state api.JobState) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if old, counted := t.states[key]; counted {
		t.jobs.WithLabelValues(string(old)).Dec()
		delete(t.states, key)
	}
	if state != "" {
		t.jobs.WithLabelValues(string(state)).Inc()
		t.states[key] = state
	}
}

// saved counts the records that a write has made final.
func (t *Telemetry) saved(before, after []api.Trial) {
	for i, trial := range after {
		if trial.State.Finished() && (i >= len(before) || !before[i].State.Finished()) {
			t.trials.WithLabelValues(string(trial.State), trial.Reason).Inc()
		}
	}
}

// suggested shares the time of a decision among the points that it chose.
func (t *Telemetry) suggested(algorithm string, points int, took time.Duration) {
	for range points {
		t.suggestions.WithLabelValues(algorithm).Observe(took.Seconds() / float64(points))
	}
}
