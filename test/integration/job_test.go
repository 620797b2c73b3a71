package integration_test

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	eventsv1 "k8s.io/api/events/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/api/v1alpha1"
)

// job is an OptimizationJob as it was last read. Its methods that return text read it afresh, so Eventually can poll them.
type job struct {
	v1alpha1.OptimizationJob
	*scratch
}

// existingJob finds a job that the spec made without the builder.
func existingJob(name string) *job {
	GinkgoHelper()
	j := &job{}
	j.Namespace, j.Name = namespace, name
	return j.refresh().deleteLater()
}

func (j *job) deleteLater() *job {
	c := k8s
	DeferCleanup(func() {
		if CurrentSpecReport().Failed() {
			status, err := yaml.Marshal(j.Status)
			Expect(err).NotTo(HaveOccurred())
			AddReportEntry("Last status of "+j.Name, string(status))
		}
		Expect(client.IgnoreNotFound(c.Delete(ctx, &j.OptimizationJob))).To(Succeed())
	})
	return j
}

func (j *job) refresh() *job {
	GinkgoHelper()
	var fresh v1alpha1.OptimizationJob
	Expect(k8s.Get(ctx, client.ObjectKeyFromObject(j), &fresh)).To(Succeed())
	j.OptimizationJob = fresh
	return j
}

func (j *job) edit(change func(*jobSpec)) {
	GinkgoHelper()
	patch := client.MergeFrom(j.refresh().DeepCopy())
	change(&j.Spec)
	Expect(k8s.Patch(ctx, &j.OptimizationJob, patch)).To(Succeed())
}

// update edits the spec, and waits for a status that answers it.
func (j *job) update(change func(*jobSpec)) {
	GinkgoHelper()
	j.edit(change)
	j.awaitObserved()
}

func (j *job) awaitObserved() {
	GinkgoHelper()
	generation := j.refresh().Generation
	Eventually(func() int64 { return j.refresh().Status.ObservedGeneration }).Should(Equal(generation), "observedGeneration")
}

// settle returns once the controller has made a whole pass over the job, so that what has not happened will not.
// It acts after writing the status, so only a second answer shows that the first pass is over. The edit is a distant
// deadline, which replaces any other.
func (j *job) settle() {
	GinkgoHelper()
	for range 2 {
		j.update(func(s *jobSpec) { s.ActiveDeadlineSeconds = new(1_000_000 + j.Generation) })
	}
}

// age makes it seem that the job has been in its present state for d longer, by moving its own times back.
// The controller sees that with the next edit of the spec.
func (j *job) age(d time.Duration) {
	GinkgoHelper()
	patch := client.MergeFrom(j.refresh().DeepCopy())
	times := []*metav1.Time{j.Status.StartTime, j.Status.CompletionTime}
	for i := range j.Status.Conditions {
		times = append(times, &j.Status.Conditions[i].LastTransitionTime)
	}
	for _, t := range times {
		if t != nil {
			t.Time = t.Add(-d)
		}
	}
	Expect(k8s.Status().Patch(ctx, &j.OptimizationJob, patch)).To(Succeed())
}

// ending waits for the job to finish, and returns its state and the reason, as in "Complete/GoalReached".
func (j *job) ending() string {
	GinkgoHelper()
	Eventually(j.state).Should(BeElementOf("Complete", "Failed"))
	state := string(j.Status.State)
	Expect(meta.IsStatusConditionTrue(j.Status.Conditions, state)).To(BeTrue(), "the condition %s", state)
	return state + "/" + meta.FindStatusCondition(j.Status.Conditions, state).Reason
}

func (j *job) state() string {
	GinkgoHelper()
	return string(j.refresh().Status.State)
}

// conditions returns entries such as "Created=True/TrialsCreated".
func (j *job) conditions() []string {
	GinkgoHelper()
	var list []string
	for _, c := range j.refresh().Status.Conditions {
		// These two only repeat the state, for kstatus.
		if c.Type != v1alpha1.ConditionReconciling && c.Type != v1alpha1.ConditionStalled {
			list = append(list, c.Type+"="+string(c.Status)+"/"+c.Reason)
		}
	}
	return list
}

// history returns entries such as "x=1 Succeeded loss=0.5" and "x=2 Failed/MetricInvalid".
func (j *job) history() []string {
	GinkgoHelper()
	var list []string
	for _, trial := range j.refresh().Status.Trials {
		state := strings.TrimSuffix(string(trial.State)+"/"+trial.Reason, "/")
		list = append(list, strings.TrimSpace(describePoint(trial.Parameters)+" "+state+" "+describeMetrics(trial.Metrics)))
	}
	return list
}

// points returns each trial's parameters, as in "x=1 y=a".
func (j *job) points() []string {
	GinkgoHelper()
	var list []string
	for _, trial := range j.refresh().Status.Trials {
		list = append(list, describePoint(trial.Parameters))
	}
	return list
}

// best returns the result, as in "x=1 loss=0.5", or nothing.
func (j *job) best() string {
	GinkgoHelper()
	result := j.refresh().Status.Result
	if result == nil {
		return ""
	}
	record := And(HaveField("TrainJobName", result.TrainJobName), HaveField("Parameters", result.Parameters))
	// With repeats, the result holds means.
	if j.Spec.Repeats == nil {
		record = And(record, HaveField("Metrics", result.Metrics))
	}
	Expect(j.Status.Trials).To(ContainElement(record))
	return describePoint(result.Parameters) + " " + describeMetrics(result.Metrics)
}

// events returns entries such as "Warning/MetricsUnavailable: the note".
func (j *job) events() []string {
	GinkgoHelper()
	var events eventsv1.EventList
	Expect(k8s.List(ctx, &events, client.InNamespace(j.Namespace), client.MatchingFields{"regarding.uid": string(j.UID)})).To(Succeed())
	var list []string
	for _, event := range events.Items {
		list = append(list, event.Type+"/"+event.Reason+": "+event.Note)
	}
	return list
}

// health returns TrialsHealthy as "False/Reason: message".
func (j *job) health() string {
	condition := meta.FindStatusCondition(j.refresh().Status.Conditions, v1alpha1.ConditionTrialsHealthy)
	if condition == nil {
		return ""
	}
	return string(condition.Status) + "/" + condition.Reason + ": " + condition.Message
}

func describePoint(parameters []v1alpha1.ParameterAssignment) string {
	var words []string
	for _, p := range parameters {
		words = append(words, p.Name+"="+p.Value)
	}
	return strings.Join(words, " ")
}

func describeMetrics(metrics []v1alpha1.Metric) string {
	var words []string
	for _, m := range metrics {
		words = append(words, m.Name+"="+m.Value)
	}
	return strings.Join(words, " ")
}
