package node_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	jobComplete = "Complete/CompletionsReached"
	jobFailed   = "Failed/BackoffLimitExceeded"
)

var _ = Describe("A Job", func() {
	It("runs its command with Kubernetes' variables, in a pod that it owns", func() {
		job := shellJob(`printf '%s|' "$0" "$B" "$POD" "$KUBEBUILDER_ASSETS"`)
		main := &job.Spec.Template.Spec.Containers[0]
		main.Args = []string{"$(A) $(LATER) $$(A)"}
		main.Env = []corev1.EnvVar{
			{Name: "A", Value: "a; $$x"},
			{Name: "B", Value: "$(A) $(LATER)"},
			{Name: "LATER", Value: "later"},
			{Name: "POD", ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.name"}}},
		}
		Eventually(conditions(create(job))).Should(ContainElement(jobComplete))
		Expect(job.Status.StartTime).NotTo(BeNil())
		Expect(job.Status.Succeeded).To(BeEquivalentTo(1))

		pod := onlyPod()
		Expect(pod.Status.Phase).To(Equal(corev1.PodSucceeded))
		Expect(metav1.IsControlledBy(pod, job)).To(BeTrue())
		Expect(pod.Labels).To(HaveKeyWithValue(batchv1.JobNameLabel, job.Name))
		Expect(pod.Labels).To(HaveKeyWithValue(batchv1.ControllerUidLabel, string(job.UID)))
		Expect(logOf(pod, corev1.PodLogOptions{})).To(Equal("a; $x later $(A)|a; $x $(LATER)|" + pod.Name + "||"))
	})

	It("runs init containers first, and ends sidecars and background processes with the rest", func() {
		job := shellJob("cat file; sleep 600 &")
		spec := &job.Spec.Template.Spec
		spec.InitContainers = []corev1.Container{sidecar("sidecar", "sleep 600"), shell("init", "echo prepared >file")}
		spec.Containers = append(spec.Containers, shell("second", "echo second >&2"))
		Eventually(conditions(create(job))).Should(ContainElement(jobComplete))
		Expect(logOf(onlyPod(), corev1.PodLogOptions{Container: "main"})).To(Equal("prepared\n"))
		Expect(logOf(onlyPod(), corev1.PodLogOptions{Container: "second"})).To(Equal("second\n"))
	})

	It("starts nothing after an init container that fails", func() {
		job := shellJob("true")
		job.Spec.Template.Spec.InitContainers = []corev1.Container{shell("init", "false")}
		Eventually(conditions(create(job))).Should(ContainElement(jobFailed))
		_, err := logOf(onlyPod(), corev1.PodLogOptions{Container: "main"})
		Expect(err).To(MatchError(ContainSubstring("rejected our request")))
		Expect(onlyPod().Status.ContainerStatuses[0].State.Waiting).NotTo(BeNil())
	})

	DescribeTable("reports how its container failed", func(command []string, code int, message string) {
		job := shellJob("")
		job.Spec.Template.Spec.Containers[0].Command = command
		Eventually(conditions(create(job))).Should(ContainElement(jobFailed))
		end := onlyPod().Status.ContainerStatuses[0].State.Terminated
		Expect(end.ExitCode).To(BeEquivalentTo(code))
		Expect(end.Reason + ": " + end.Message).To(MatchRegexp(message))
	},
		Entry("an exit code", []string{"sh", "-c", "exit 3"}, 3, "^Error"),
		Entry("a kill", []string{"sh", "-c", "kill -9 $$$$"}, 137, "^Error"),
		Entry("a missing program", []string{"no-such-program"}, 128, "^StartError.*no-such-program"),
		Entry("no command", nil, 128, "^StartError.*needs a command"),
	)

	It("retries up to backoffLimit", func() {
		job := shellJob("false")
		job.Spec.BackoffLimit = new(int32(2))
		Eventually(conditions(create(job))).Should(ContainElement(jobFailed))
		Expect(job.Status.Failed).To(BeEquivalentTo(3))
		Expect(pods()).To(HaveLen(3))
	})

	It("runs each index once", func() {
		job := shellJob("echo $JOB_COMPLETION_INDEX")
		job.Spec.CompletionMode, job.Spec.Completions, job.Spec.Parallelism = new(batchv1.IndexedCompletion), new(int32(3)), new(int32(2))
		Eventually(conditions(create(job))).Should(ContainElement(jobComplete))
		var indexes []string
		for _, pod := range pods() {
			index := pod.Labels[batchv1.JobCompletionIndexAnnotation]
			Expect(logOf(&pod, corev1.PodLogOptions{})).To(Equal(index + "\n"))
			indexes = append(indexes, index)
		}
		Expect(indexes).To(ConsistOf("0", "1", "2"))
	})

	It("fails at its deadline", func() {
		job := shellJob(hang)
		job.Spec.ActiveDeadlineSeconds = new(int64(1))
		Eventually(conditions(create(job))).Should(ContainElement("Failed/DeadlineExceeded"))
		Eventually(pods).Should(BeEmpty())
	})

	It("stops while suspended, and counts no failure", func() {
		job := create(shellJob(hang))
		for range 2 {
			alive := hangingProcess()
			setSuspend(job, true)
			Eventually(conditions(job)).Should(ConsistOf("Suspended/JobSuspended"))
			Eventually(alive).Should(BeFalse())
			Eventually(pods).Should(BeEmpty())
			setSuspend(job, false)
			Eventually(conditions(job)).Should(BeEmpty())
			Expect(job.Status).To(And(HaveField("Active", BeEquivalentTo(1)), HaveField("Failed", BeZero())))
		}
	})

	It("fails when its pod is deleted", func() {
		job := create(shellJob(hang))
		alive := hangingProcess()
		Expect(k8s.Delete(ctx, onlyPod())).To(Succeed())
		Eventually(conditions(job)).Should(ContainElement(jobFailed))
		Eventually(alive).Should(BeFalse())
		Eventually(pods).Should(BeEmpty())
	})

	It("says in an Event that its pod is refused, and tries again", func() {
		limit := func(pods string) corev1.ResourceList {
			return corev1.ResourceList{corev1.ResourcePods: resource.MustParse(pods)}
		}
		quota := create(&corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "none"}, Spec: corev1.ResourceQuotaSpec{Hard: limit("0")}})
		quota.Status = corev1.ResourceQuotaStatus{Hard: limit("0"), Used: limit("0")}
		Expect(k8s.Status().Update(ctx, quota)).To(Succeed())
		job := shellJob("true")
		probe := &corev1.Pod{ObjectMeta: job.ObjectMeta, Spec: job.Spec.Template.Spec}
		Eventually(func() error { return k8s.Create(ctx, probe.DeepCopy(), client.DryRunAll) }).Should(MatchError(ContainSubstring("exceeded quota")))

		create(job)
		// Only a timer can bring a third try: the first two follow the Job's creation and its first status.
		Eventually(func() int { return len(warnings()) }).Should(BeNumerically(">=", 3))
		Expect(warnings()).To(HaveEach(MatchRegexp(`^Job FailedCreate: Error creating: pods "job-\w+" is forbidden: exceeded quota: none`)))
		Expect(conditions(job)()).To(BeEmpty())
		Expect(job.Status.Active).To(BeZero())
		Expect(k8s.Delete(ctx, quota)).To(Succeed())
		Eventually(conditions(job)).Should(ContainElement(jobComplete))
	})

	It("is left alone in an ignored namespace", func() {
		idle := shellJob("true")
		idle.Namespace = create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: ignored}}).Name
		create(idle)
		Eventually(conditions(create(shellJob("true")))).Should(ContainElement(jobComplete))
		Expect(conditions(idle)()).To(BeEmpty())
		Expect(idle.Status).To(BeZero())
	})

	It("is killed when the node stops", func() {
		job := create(shellJob("trap '' TERM; " + hang))
		alive := hangingProcess()
		Expect(standIn.Stop()).To(Succeed())
		Expect(k8s.Delete(ctx, job, client.PropagationPolicy(metav1.DeletePropagationBackground))).To(Succeed())
		startNode()
		Eventually(alive).Should(BeFalse())
		Eventually(pods).Should(BeEmpty(), "the next node releases the pod")
	})
})
