package e2e_test

import (
	"encoding/json"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// search names an OptimizationJob of testdata/searches.
type search string

func (s search) manifest() string { return manifest("searches/" + string(s) + ".yaml") }

func start(searches ...search) {
	GinkgoHelper()
	var manifests []string
	for _, s := range searches {
		manifests = append(manifests, s.manifest())
	}
	Expect(tryApply(strings.Join(manifests, "---\n"))).To(Succeed())
}

func (s search) status() api.OptimizationJobStatus {
	GinkgoHelper()
	return get[api.OptimizationJob]("optjob", string(s)).Status
}

// complete waits until the search has ended, which it must do with every trial a success.
func (s search) complete() api.OptimizationJobStatus {
	GinkgoHelper()
	var job api.OptimizationJob
	Eventually(func(g Gomega) {
		job = get[api.OptimizationJob]("optjob", string(s))
		g.Expect(job.Status.ObservedGeneration).To(Equal(job.Generation))
		g.Expect(job.Status.State).To(BeElementOf(api.JobComplete, api.JobFailed), "%+v", job.Status)
	}).Should(Succeed())
	Expect(job.Status.Trials).To(HaveEach(HaveField("State", api.TrialSucceeded)))
	Expect(job.Status.State).To(Equal(api.JobComplete))
	return job.Status
}

// blocked waits until the search says that it cannot create a trial, for the given cause.
func (s search) blocked(cause string) {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		status := s.status()
		g.Expect(status.State).To(Equal(api.JobBlocked))
		g.Expect(status.Failed).To(BeZero())
		g.Expect(meta.FindStatusCondition(status.Conditions, api.ConditionCreated)).To(And(
			HaveField("Status", metav1.ConditionFalse),
			HaveField("Reason", api.ReasonTrialCreationFailed),
			HaveField("Message", ContainSubstring(cause)),
		))
		g.Expect(kubectl("events", "--for", "optjob/"+string(s), "--types", "Warning")).To(ContainSubstring(cause))
	}).Should(Succeed())
}

// pods returns the pods of the search's trials, whose names start with their trial's.
func (s search) pods() []corev1.Pod {
	GinkgoHelper()
	var pods []corev1.Pod
	trials := s.status().Trials
	for _, pod := range get[corev1.PodList]("pods").Items {
		for _, trial := range trials {
			if strings.HasPrefix(pod.Name, trial.TrainJobName+"-") {
				pods = append(pods, pod)
			}
		}
	}
	return pods
}

// holding waits until the search has just so many pods, each waiting to be released.
func (s search) holding(count int) (pods []corev1.Pod) {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		pods = s.pods()
		g.Expect(pods).To(HaveLen(count))
		for _, pod := range pods {
			g.Expect(tryKubectl("", "logs", pod.Name)).To(HaveSuffix("holding\n"))
		}
	}).Should(Succeed())
	return pods
}

// received returns, for each pod, the variable of the parameter text and then the arguments, as the program saw them.
func (s search) received() (all [][]string) {
	GinkgoHelper()
	for _, pod := range s.pods() {
		var seen struct{ Args, Env []string }
		Expect(json.NewDecoder(strings.NewReader(kubectl("logs", pod.Name))).Decode(&seen)).To(Succeed())
		for _, variable := range seen.Env {
			if value, ok := strings.CutPrefix(variable, api.EnvParameterPrefix+"text="); ok {
				all = append(all, append([]string{value}, seen.Args...))
			}
		}
	}
	return all
}

// outcome describes a trial as in "x=1 loss=4".
func outcome(parameters []api.ParameterAssignment, metrics []api.Metric) string {
	var words []string
	for _, parameter := range parameters {
		words = append(words, fmt.Sprintf("%s=%s", parameter.Name, parameter.Value))
	}
	for _, metric := range metrics {
		words = append(words, fmt.Sprintf("%s=%s", metric.Name, metric.Value))
	}
	return strings.Join(words, " ")
}

// expectOutcomes checks the whole history, and that the first outcome given is the result.
func expectOutcomes(status api.OptimizationJobStatus, want ...string) {
	GinkgoHelper()
	var got []string
	for _, trial := range status.Trials {
		got = append(got, outcome(trial.Parameters, trial.Metrics))
	}
	Expect(got).To(ConsistOf(want))
	Expect(outcome(status.Result.Parameters, status.Result.Metrics)).To(Equal(want[0]))
}

// histories returns the status of every search, by UID.
func histories() map[string]api.OptimizationJobStatus {
	GinkgoHelper()
	all := map[string]api.OptimizationJobStatus{}
	for _, job := range get[api.OptimizationJobList]("optjob").Items {
		all[string(job.UID)] = job.Status
	}
	return all
}
