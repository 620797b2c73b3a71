package reconciler

import (
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

func (s *simulation) require(holds bool, format string, args ...any) {
	if !holds && s.violation == nil {
		s.violation = fmt.Errorf("pass %d: "+format, append([]any{s.passes}, args...)...)
	}
}

func (s *simulation) record(name string) api.Trial {
	if i := slices.IndexFunc(s.job.Status.Trials, func(t api.Trial) bool { return t.TrainJobName == name }); i >= 0 {
		return s.job.Status.Trials[i]
	}
	return api.Trial{}
}

// checkCreate goes by the spec that the pass read: an edit can always fall between a save and a create.
func (s *simulation) checkCreate(name string) {
	trial, spec := s.record(name), s.read.Spec
	// A record that was Running is Pending again only through an interruption, which checkStatus makes sure of.
	s.require(trial.State == api.TrialPending, "%s gets a child while its record is %q", name, trial.State)
	s.require(trial.Index < spec.NumTrials && !ptr.Deref(spec.Suspend, false), "%s starts beyond the budget, or while suspended", name)
	var running int32
	for other, child := range s.children {
		// The child of a finished record counts once the cache has shown it.
		known := !s.record(other).State.Finished() || s.listed[other] != nil && child != nil && s.listed[other].GetUID() == child.GetUID()
		if child != nil && known && s.kind.Observe(child).Phase == observed.Active && other != name {
			running++
		}
	}
	s.require(running < *spec.ParallelTrials, "%s starts beside %d others, with parallelTrials %d", name, running, *spec.ParallelTrials)
}

func (s *simulation) checkDelete(child client.Object) {
	trial := s.record(child.GetName())
	s.require(trial.State != api.TrialRunning, "the child of running trial %s is deleted", trial.TrainJobName)
	s.require(trial.State.Finished() || s.kind.Observe(child).Phase == observed.Active || s.mayRunAgain(trial.TrainJobName),
		"%s is deleted with its result unrecorded", trial.TrainJobName)
}

// mayRunAgain reports whether anything has happened to a trial's pods.
func (s *simulation) mayRunAgain(name string) bool {
	return s.trial(name).interruptions > 0 || s.trial(name).suspended || s.trial(name).userDeleted
}

func (s *simulation) checkStatus(status api.OptimizationJobStatus) {
	old := s.job.Status.Trials
	s.require(len(status.Trials) >= len(old), "a record is removed")
	s.require(len(status.Trials) <= max(len(old), int(s.job.Spec.NumTrials)), "a record is added beyond the budget")
	if health := meta.FindStatusCondition(status.Conditions, api.ConditionTrialsHealthy); health != nil {
		s.reasons[health.Reason] = true
	}
	var best api.Trial
	constrained, tries := len(s.job.Spec.Constraints) > 0, map[string]int{}
	for i, trial := range status.Trials {
		name := trial.TrainJobName
		s.require(int(trial.Index) == i, "record %d has index %d", i, trial.Index)
		if i < len(old) {
			s.require(reflect.DeepEqual(old[i].Parameters, trial.Parameters), "the parameters of %s change", name)
			s.require(!old[i].State.Finished() || reflect.DeepEqual(old[i], trial), "the finished record %s changes", name)
			s.require(old[i].State != api.TrialRunning || trial.State != api.TrialPending || ptr.Deref(s.job.Spec.Suspend, false) || s.mayRunAgain(name),
				"%s is to run again", name)
		}
		s.require(trial.Reason != api.ReasonTrainJobDeleted || s.trial(name).userDeleted, "%s is called deleted, but no user deleted it", name)
		s.require(trial.Reason != api.ReasonMetricsUnavailable || s.mayLoseAny && s.trial(name).userDeleted, "the result of %s is lost", name)
		s.require(trial.GPUSeconds == 0 || s.wasPlaced(name), "%s is charged, and never had a pod", name)
		s.require(trial.State != api.TrialFailed || trial.Message != "", "%s has failed without a cause", name)
		s.require(trial.Reason != api.ReasonStoppedByUser || s.trial(name).userStopped, "%s is called stopped, but no user stopped it", name)
		x := trial.Parameters[0].Value
		loss := s.program.loss(name, s.program.epochs)
		s.require(!constrained || x != "b" && x != "c", "%s tries a point that is illegal or known", name)
		s.reasons[trial.Reason], tries[x] = true, tries[x]+1
		if constrained && trial.State == api.TrialSucceeded && loss == "2" {
			s.require(trial.Reason == api.ReasonConstraintViolated, "%s breaks a constraint unnoticed", name)
		} else if trial.State == api.TrialSucceeded {
			s.require(trial.Metrics[0].Value == loss || s.job.Spec.Objectives[0].Strategy == api.MetricStrategyBest, "%s has a loss that it did not end with", name)
			if best.TrainJobName == "" || trial.Metrics[0].Value < best.Metrics[0].Value {
				best = trial
			}
		}
	}
	s.require(len(status.Trials) == len(tries)+int(ptr.Deref(status.StartingPointsTaken, 0)), "a point is repeated, or a retry is lost")
	s.require(ptr.Deref(status.Result, api.Result{}).TrainJobName == best.TrainJobName, "the result is not the best record")
}

func (s *simulation) wasPlaced(name string) bool {
	return s.trial(name).pods > 0 || slices.ContainsFunc(s.pods, func(pod *simulatedPod) bool { return pod.trial == name && pod.Spec.NodeName != "" })
}

func (s *simulation) checkEnd() {
	s.require(s.job.Status.State.Finished() && s.job.Status.ObservedGeneration == s.job.Generation, "the job stays %q", s.job.Status.State)
	health := meta.FindStatusCondition(s.job.Status.Conditions, api.ConditionTrialsHealthy)
	s.require(health == nil || health.Reason == api.ReasonHealthy || health.Reason == api.ReasonLogUnreadable, "trouble outlasts its cause: %v", health)
	for name, child := range s.children {
		state := s.record(name).State
		s.require(child == nil || state == api.TrialSucceeded || state == api.TrialFailed, "the child of %s outlives its record, which is %q", name, state)
	}
}
