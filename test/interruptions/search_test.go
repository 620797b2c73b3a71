package interruptions_test

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	api "github.com/optjob/optjob/api/v1alpha1"
)

const jobName = "search"

// search is one OptimizationJob. It has a namespace and a controller to itself, so that a test can kill that.
type search struct {
	t          *testing.T
	namespace  string
	controller *process
	logPath    string
	// taken holds the pods that nextPod has returned.
	taken map[types.UID]bool
}

func startSearch(t *testing.T, options ...option) *search {
	t.Helper()
	s := prepareSearch(t)
	s.create(options...)
	return s
}

// prepareSearch makes all but the job.
func prepareSearch(t *testing.T) *search {
	t.Helper()
	needCluster(t)
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"}}
	must(t, cluster.Create(t.Context(), namespace))
	s := &search{t: t, namespace: namespace.Name, logPath: filepath.Join(t.TempDir(), "controller.log"), taken: map[types.UID]bool{}}
	s.startController()
	t.Cleanup(func() {
		if err := s.controller.kill(); err != nil {
			t.Error(err)
		}
		if t.Failed() {
			s.describe()
		}
	})
	return s
}

func (s *search) create(options ...option) {
	s.t.Helper()
	job := &api.OptimizationJob{ObjectMeta: s.named(jobName), Spec: newSpec(options...)}
	must(s.t, cluster.Create(s.t.Context(), job))
}

func (s *search) startController() {
	s.t.Helper()
	controller, err := startProcess(s.logPath, cluster.controllerBinary, "--kubeconfig", cluster.controllerKubeconfig,
		"--namespaces", s.namespace, "--metrics-bind-address=0", "--health-probe-bind-address=0")
	must(s.t, err)
	s.controller = controller
}

func (s *search) killController() {
	s.t.Helper()
	must(s.t, s.controller.kill())
}

// describe logs what helps to explain a failure.
func (s *search) describe() {
	status := s.status()
	status.Trials = status.Trials[:min(len(status.Trials), 6)]
	text, err := yaml.Marshal(status)
	must(s.t, err)
	s.t.Logf("The status in %s:\n%s\nThe controller's log ends:\n%s", s.namespace, text, s.controller.endOfLog())
}

func (s *search) named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: s.namespace, Name: name}
}

// get reads from the watches, so it may lag a little. It reports whether the object exists.
func (s *search) get(name string, object client.Object) bool {
	s.t.Helper()
	// The test's own context has ended by the time of its cleanup.
	err := cluster.watched.Get(context.Background(), client.ObjectKey{Namespace: s.namespace, Name: name}, object)
	must(s.t, client.IgnoreNotFound(err))
	return err == nil
}

func (s *search) status() api.OptimizationJobStatus {
	s.t.Helper()
	var job api.OptimizationJob
	s.get(jobName, &job)
	return job.Status
}

// trial returns the first record, which is empty until there is one.
func (s *search) trial() api.Trial {
	s.t.Helper()
	if trials := s.status().Trials; len(trials) > 0 {
		return trials[0]
	}
	return api.Trial{}
}

// storedTrial returns the first record as the API server has it now.
func (s *search) storedTrial() api.Trial {
	s.t.Helper()
	var job api.OptimizationJob
	must(s.t, cluster.Get(s.t.Context(), client.ObjectKey{Namespace: s.namespace, Name: jobName}, &job))
	return job.Status.Trials[0]
}

// patch merges JSON into the job.
func (s *search) patch(merge string) {
	s.t.Helper()
	job := &api.OptimizationJob{ObjectMeta: s.named(jobName)}
	must(s.t, cluster.Patch(s.t.Context(), job, client.RawPatch(types.MergePatchType, []byte(merge))))
}

// patchJob merges JSON into the Job that owns the pod.
func (p *pod) patchJob(merge string) {
	p.t.Helper()
	must(p.t, cluster.Patch(p.t.Context(), p.job(), client.RawPatch(types.MergePatchType, []byte(merge))))
}

// job returns the name and UID of the Job that owns the pod.
func (p *pod) job() *batchv1.Job {
	owner := metav1.GetControllerOf(p.object)
	return &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: p.object.Namespace, Name: owner.Name, UID: owner.UID}}
}

// awaitJob waits until the pod's Job has a condition, or is gone. It does nothing for a bare Pod.
func (p *pod) awaitJob(condition batchv1.JobConditionType) {
	p.t.Helper()
	if metav1.GetControllerOf(p.object).Kind != "Job" {
		return
	}
	owner := p.job()
	p.search.await("the Job to be "+string(condition), func() bool {
		var job batchv1.Job
		if !p.search.get(owner.Name, &job) || job.UID != owner.UID {
			return true
		}
		for _, found := range job.Status.Conditions {
			if found.Type == condition {
				return found.Status == corev1.ConditionTrue
			}
		}
		return false
	})
}

// within reports whether a condition comes to hold in time.
func (s *search) within(timeout time.Duration, holds func() bool) bool {
	s.t.Helper()
	return wait.PollUntilContextTimeout(s.t.Context(), 25*time.Millisecond, timeout, true, func(context.Context) (bool, error) {
		return holds(), nil
	}) == nil
}

func (s *search) await(what string, holds func() bool) {
	s.t.Helper()
	if !s.within(*patience, holds) {
		s.t.Fatalf("Waited %s in vain for %s.", *patience, what)
	}
}

// awaitUnlessEnded fails as soon as the job has ended without what was awaited.
func (s *search) awaitUnlessEnded(what string, holds func() bool) {
	s.t.Helper()
	var held bool
	s.await(what, func() bool {
		ended := s.status().State.Finished()
		held = holds()
		return held || ended
	})
	if !held {
		trial := s.trial()
		s.t.Fatalf("Waited for %s, but the job has ended. Its first trial is %+v: %s", what, outcomeOf(trial), trial.Message)
	}
}

// awaitRunning waits until the controller has seen the trial start.
func (s *search) awaitRunning() {
	s.t.Helper()
	s.awaitUnlessEnded("the trial to run", func() bool {
		trial := s.trial()
		return trial.State == api.TrialRunning && trial.StartTime != nil
	})
}

func (s *search) awaitInterruptions(count int32) {
	s.t.Helper()
	s.awaitUnlessEnded("the interruption to be counted", func() bool { return s.trial().Interruptions >= count })
}

func (s *search) awaitEnd() api.OptimizationJobStatus {
	s.t.Helper()
	s.await("the job to end", func() bool { return s.status().State.Finished() })
	return s.status()
}
