package integration_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/api/v1alpha1"
)

// ledger holds the invariants of one job, which must minimize one objective. It shares no code with the controller.
type ledger struct {
	job *v1alpha1.OptimizationJob
	// active has an entry for each child that exists, which says whether the child is still at work.
	active map[string]bool
	// suspensions counts, by index, those that found the trial unfinished. Each allows one more run.
	suspensions map[int]int
	// earned lists the indexes of the trials that succeeded under this job, and were not restored.
	earned     []int
	violations []string
}

func newLedger(job *v1alpha1.OptimizationJob) *ledger {
	return &ledger{job: job, active: map[string]bool{}, suspensions: map[int]int{}}
}

func (l *ledger) require(holds bool, format string, args ...any) {
	if !holds {
		l.violations = append(l.violations, fmt.Sprintf(format, args...))
	}
}

func (l *ledger) enterJob(job *v1alpha1.OptimizationJob) {
	old, trials := l.job.Status.Trials, job.Status.Trials
	suspended, wasSuspended := ptr.Deref(job.Spec.Suspend, false), ptr.Deref(l.job.Spec.Suspend, false)
	l.job = job
	l.require(len(trials) >= len(old), "a record is removed")
	l.require(len(trials) <= max(len(old), int(job.Spec.NumTrials)), "a record is added beyond the budget")
	for i, trial := range trials {
		l.require(int(trial.Index) == i, "record %d has index %d", i, trial.Index)
		switch {
		case i >= len(old):
		case old[i].State.Finished():
			l.require(reflect.DeepEqual(old[i], trial), "finished record %d changes", i)
		case trial.State == v1alpha1.TrialSucceeded:
			l.earned = append(l.earned, i)
		case suspended && !wasSuspended:
			l.suspensions[i]++
		case !suspended && trial.Interruptions == 0:
			l.require(old[i].State == v1alpha1.TrialPending || trial.State != v1alpha1.TrialPending, "running trial %d is to run again", i)
		}
	}
	l.require(reflect.DeepEqual(job.Status.Result, bestOf(trials)), "the result is not the best record")
}

func bestOf(trials []v1alpha1.Trial) (best *v1alpha1.Result) {
	lowest := math.Inf(1)
	for _, trial := range trials {
		if trial.State != v1alpha1.TrialSucceeded {
			continue
		}
		if loss, err := strconv.ParseFloat(trial.Metrics[0].Value, 64); err == nil && loss < lowest {
			lowest, best = loss, &v1alpha1.Result{TrainJobName: trial.TrainJobName, Parameters: trial.Parameters, Metrics: trial.Metrics, Outputs: trial.Outputs}
		}
	}
	return best
}

func (l *ledger) enterChild(child client.Object, gone bool) {
	name := child.GetName()
	if gone {
		delete(l.active, name)
		return
	}
	if _, exists := l.active[name]; !exists {
		l.checkStart(name)
	}
	l.active[name] = atWork(child)
}

// checkStart also gives an index one child at a time, since its record has one name, and a name has one object.
func (l *ledger) checkStart(name string) {
	spec, trials := l.job.Spec, l.job.Status.Trials
	i := slices.IndexFunc(trials, func(t v1alpha1.Trial) bool { return t.TrainJobName == name })
	if l.require(i >= 0, "child %s has no record", name); i < 0 {
		return
	}
	l.require(trials[i].State == v1alpha1.TrialPending, "trial %d gets a child while its record is %s", i, trials[i].State)
	l.require(i < int(spec.NumTrials), "trial %d starts beyond the budget", i)
	l.require(!ptr.Deref(spec.Suspend, false), "trial %d starts while the job is suspended", i)
	var others int32
	for _, active := range l.active {
		if active {
			others++
		}
	}
	l.require(others < *spec.ParallelTrials, "trial %d starts beyond the parallelism", i)
}

func atWork(child client.Object) bool {
	if job, ok := child.(*batchv1.Job); ok {
		return !slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
			return c.Type == batchv1.JobComplete || c.Type == batchv1.JobFailed
		})
	}
	conditions := child.(*trainer.TrainJob).Status.Conditions
	return !meta.IsStatusConditionTrue(conditions, trainer.TrainJobComplete) && !meta.IsStatusConditionTrue(conditions, trainer.TrainJobFailed)
}

// compareRuns holds the records against the scripts that had started before and after the last entry.
func (l *ledger) compareRuns(before, after []int) (violations []string) {
	counts := map[int]int{}
	for _, i := range before {
		counts[i]++
	}
	for i, count := range counts {
		if i >= len(l.job.Status.Trials) {
			violations = append(violations, fmt.Sprintf("trial %d ran without a record", i))
		} else if count > 1+l.suspensions[i] {
			violations = append(violations, fmt.Sprintf("trial %d ran %d times", i, count))
		}
	}
	for _, i := range l.earned {
		if !slices.Contains(after, i) {
			violations = append(violations, fmt.Sprintf("trial %d succeeded without running", i))
		}
	}
	return violations
}

// outstanding returns what has yet to happen.
func (l *ledger) outstanding() (list []string) {
	if !l.job.Status.State.Finished() || l.job.Status.ObservedGeneration != l.job.Generation {
		list = append(list, "the job has not ended")
	}
	for i, trial := range l.job.Status.Trials {
		if active, exists := l.active[trial.TrainJobName]; !trial.State.Finished() {
			list = append(list, fmt.Sprintf("trial %d has not ended", i))
		} else if active || exists && trial.State == v1alpha1.TrialEarlyStopped {
			list = append(list, fmt.Sprintf("the child of trial %d outlives its record", i))
		}
	}
	return list
}
