package reconciler

import (
	"errors"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// Telemetry holds the controller's Prometheus metrics. Only a job in trouble has a series of its own, so their number stays small.
type Telemetry struct {
	jobs        *prometheus.GaugeVec
	unhealthy   *prometheus.GaugeVec
	trials      *prometheus.CounterVec
	gpuSeconds  *prometheus.CounterVec
	suggestions *prometheus.HistogramVec

	mutex   sync.Mutex
	counted map[client.ObjectKey]countedJob
}

// countedJob is what the metrics now say of one job.
type countedJob struct {
	state   api.JobState
	trouble string
	// gpuSeconds is by the name of each unfinished trial.
	gpuSeconds map[string]int64
}

// NewTelemetry registers the metrics.
func NewTelemetry(registry prometheus.Registerer) (*Telemetry, error) {
	t := &Telemetry{
		jobs: prometheus.NewGaugeVec(prometheus.GaugeOpts{
			Name: "optjob_jobs", Help: "OptimizationJobs that this controller manages, by state.",
		}, []string{"state"}),
		unhealthy: prometheus.NewGaugeVec(prometheus.GaugeOpts{
			Name: "optjob_job_unhealthy", Help: "1 while an unfinished job is Blocked or its TrialsHealthy is False, and otherwise absent.",
		}, []string{"namespace", "name", "reason"}),
		trials: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "optjob_trials_finished_total", Help: "Trials whose records this controller has made final, by state and reason.",
		}, []string{"state", "reason"}),
		gpuSeconds: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "optjob_gpu_seconds_total", Help: "Accelerator time that this controller has seen trials use, by namespace.",
		}, []string{"namespace"}),
		suggestions: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "optjob_suggestion_duration_seconds", Help: "Time to choose the parameters of one trial, by algorithm.",
			Buckets: prometheus.ExponentialBuckets(1e-4, 4, 10),
		}, []string{"algorithm"}),
		counted: map[client.ObjectKey]countedJob{},
	}
	for _, state := range []api.JobState{api.JobRunning, api.JobBlocked, api.JobSuspended, api.JobComplete, api.JobFailed} {
		t.jobs.WithLabelValues(string(state))
	}
	return t, errors.Join(registry.Register(t.jobs), registry.Register(t.unhealthy), registry.Register(t.trials),
		registry.Register(t.gpuSeconds), registry.Register(t.suggestions))
}

// jobIs notes a job's state and its trouble. Without either, the job is no longer counted.
func (t *Telemetry) jobIs(key client.ObjectKey, state api.JobState, trouble string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	old := t.counted[key]
	if old.state != "" {
		t.jobs.WithLabelValues(string(old.state)).Dec()
	}
	if old.trouble != trouble {
		t.unhealthy.DeleteLabelValues(key.Namespace, key.Name, old.trouble)
	}
	if trouble != "" {
		t.unhealthy.WithLabelValues(key.Namespace, key.Name, trouble).Set(1)
	}
	if state != "" {
		t.jobs.WithLabelValues(string(state)).Inc()
	}
	if t.counted[key] = (countedJob{state, trouble, old.gpuSeconds}); state == "" && trouble == "" {
		delete(t.counted, key)
	}
}

// used counts the GPU time that trials have added since the last pass. What a trial has at first sight is not
// counted, since an earlier controller, or that of the cluster which the job was restored from, has counted it.
func (t *Telemetry) used(key client.ObjectKey, trials []api.Trial) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	job, unfinished := t.counted[key], map[string]int64{}
	var added int64
	for _, trial := range trials {
		before, seen := job.gpuSeconds[trial.TrainJobName]
		seconds := max(trial.GPUSeconds, before)
		if seen {
			added += seconds - before
		}
		if !trial.State.Finished() {
			unfinished[trial.TrainJobName] = seconds
		}
	}
	t.gpuSeconds.WithLabelValues(key.Namespace).Add(float64(added))
	job.gpuSeconds = unfinished
	t.counted[key] = job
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
