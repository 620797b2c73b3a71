package reconciler

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// maxUnsaved bounds how much of a running trial's progress a restart can lose.
const maxUnsaved = 2 * time.Minute

// unsaved holds the running records of a job that have changed in a way which is not worth a write of its own.
type unsaved struct {
	since time.Time
	// Each of records was made from the one of stored with the same name.
	stored, records map[string]api.Trial
}

// recall returns what is unsaved of a job, and its records with that in place.
func (r *Reconciler) recall(job *api.OptimizationJob) (unsaved, []api.Trial) {
	value, _ := r.memory().unsaved.Load(client.ObjectKeyFromObject(job))
	kept, _ := value.(unsaved)
	if len(kept.records) == 0 {
		return unsaved{}, job.Status.Trials
	}
	valid, records := map[string]api.Trial{}, slices.Clone(job.Status.Trials)
	for i, trial := range records {
		if record, ok := kept.records[trial.TrainJobName]; ok && equality.Semantic.DeepEqual(trial, kept.stored[trial.TrainJobName]) {
			valid[trial.TrainJobName], records[i] = record, record
		}
	}
	return unsaved{since: kept.since, records: valid}, records
}

// memorize returns how soon a pass must come that saves the records, or zero if there are none.
func (r *Reconciler) memorize(job *api.OptimizationJob, before unsaved, records map[string]api.Trial) time.Duration {
	if len(records) == 0 {
		r.memory().unsaved.Delete(client.ObjectKeyFromObject(job))
		return 0
	}
	next := unsaved{since: before.since, stored: map[string]api.Trial{}, records: records}
	if len(before.records) == 0 {
		next.since = r.Clock.Now()
	}
	for _, trial := range job.Status.Trials {
		if _, ok := records[trial.TrainJobName]; ok {
			next.stored[trial.TrainJobName] = *trial.DeepCopy()
		}
	}
	r.memory().unsaved.Store(client.ObjectKeyFromObject(job), next)
	return max(retrySoon, maxUnsaved-r.Clock.Since(next.since))
}
