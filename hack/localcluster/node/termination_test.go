package node_test

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// gate is a file that a script waits for.
type gate string

func newGate() gate { return gate(filepath.Join(GinkgoT().TempDir(), "gate")) }

func (g gate) wait() string { return "until [ -e " + string(g) + " ]; do sleep 0.02; done" }

func (g gate) open() { Expect(os.WriteFile(string(g), nil, 0o600)).To(Succeed()) }

// patientJob prints "up", and runs onSignal when it gets SIGTERM. Its grace period outlasts every test.
func patientJob(onSignal string) *batchv1.Job {
	job := shellJob("trap '" + onSignal + "' TERM; sleep 600 & echo up; wait")
	job.Spec.Template.Spec.TerminationGracePeriodSeconds = new(int64(600))
	return job
}

func ignoringDisruptions(job *batchv1.Job) *batchv1.Job {
	job.Spec.PodFailurePolicy = &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{{
		Action:          batchv1.PodFailurePolicyActionIgnore,
		OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget}},
	}}}
	return job
}

func exitCode(pod *corev1.Pod) int {
	GinkgoHelper()
	end := pod.Status.ContainerStatuses[0].State.Terminated
	Expect(end).NotTo(BeNil())
	return int(end.ExitCode)
}

// awaitTerminating waits until the Job counts one terminating pod, and returns its conditions.
func awaitTerminating(job *batchv1.Job) (list []string) {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		var err error
		list, err = conditions(job)()
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(job.Status.Terminating).To(HaveValue(BeEquivalentTo(1)))
	}).Should(Succeed())
	return list
}

var _ = Describe("A running pod that is deleted", func() {
	DescribeTable("stays, with its log, until its program has ended", func(remove func(*batchv1.Job, *corev1.Pod) error) {
		gate := newGate()
		job := create(patientJob("echo saving; " + gate.wait() + "; echo saved; exit 0"))
		pod := awaitLog("up\n")
		last := lastSeen(pod)
		Expect(remove(job, pod)).To(Succeed())
		Eventually(logOf).WithArguments(pod, corev1.PodLogOptions{}).Should(Equal("up\nsaving\n"))
		Expect(onlyPod()).To(And(HaveField("DeletionTimestamp", Not(BeNil())), HaveField("Status.Phase", corev1.PodRunning)))

		stream, err := clientset.CoreV1().Pods(namespace).GetLogs(pod.Name, &corev1.PodLogOptions{Follow: true, TailLines: new(int64(1))}).Stream(ctx)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(stream.Close)
		reader := bufio.NewReader(stream)
		Expect(reader.ReadString('\n')).To(Equal("saving\n"))
		gate.open()
		Expect(io.ReadAll(reader)).To(BeEquivalentTo("saved\n"))
		Expect(last().Status).To(And(HaveField("Phase", corev1.PodSucceeded),
			HaveField("Conditions", Not(ContainElement(HaveField("Type", corev1.DisruptionTarget))))))
	},
		Entry("by itself", func(_ *batchv1.Job, pod *corev1.Pod) error { return k8s.Delete(ctx, pod) }),
		Entry("with its Job", func(job *batchv1.Job, _ *corev1.Pod) error {
			return k8s.Delete(ctx, job, client.PropagationPolicy(metav1.DeletePropagationBackground))
		}),
	)

	DescribeTable("is killed after the grace period", func(ofPod int64, deletes [][]client.DeleteOption, atLeast time.Duration) {
		job := shellJob("trap '' TERM; echo up; sleep 600")
		job.Spec.Template.Spec.TerminationGracePeriodSeconds = &ofPod
		create(job)
		pod := awaitLog("up\n")
		last, began := lastSeen(pod), time.Now()
		for _, options := range deletes {
			Expect(k8s.Delete(ctx, pod, options...)).To(Succeed())
			awaitTerminating(job)
		}
		pod = last()
		Expect(time.Since(began)).To(BeNumerically(">=", atLeast))
		Expect(pod.Status.Phase).To(Equal(corev1.PodFailed))
		Expect(exitCode(pod)).To(Equal(137))
	},
		Entry("of the pod", int64(3), [][]client.DeleteOption{nil}, 3*time.Second),
		Entry("of the request", int64(600), [][]client.DeleteOption{{client.GracePeriodSeconds(3)}}, 3*time.Second),
		Entry("of a second request, by force", int64(600), [][]client.DeleteOption{nil, {client.GracePeriodSeconds(0)}}, 2*time.Second),
	)

	It("has SIGTERM reach the program that its shell waits for", func() {
		create(patientJob("wait; exit 0"))
		pod := awaitLog("up\n")
		last := lastSeen(pod)
		Expect(k8s.Delete(ctx, pod)).To(Succeed())
		Expect(exitCode(last())).To(BeZero())
	})

	It("stops its sidecar only after its container", func() {
		gate := newGate()
		job := patientJob("echo saving; " + gate.wait() + "; echo saved >result; exit 0")
		relay := sidecar("relay", "trap 'cat result >/dev/termination-log; exit 0' TERM; sleep 600 & touch ready; wait")
		relay.StartupProbe = execProbe("test -e ready")
		job.Spec.Template.Spec.InitContainers = []corev1.Container{relay}
		create(job)
		pod := awaitLog("up\n")
		last := lastSeen(pod)
		Expect(k8s.Delete(ctx, pod)).To(Succeed())
		Eventually(logOf).WithArguments(pod, corev1.PodLogOptions{Container: "main"}).Should(Equal("up\nsaving\n"))
		gate.open()
		Expect(last().Status.InitContainerStatuses[0].State.Terminated.Message).To(Equal("saved\n"))
	})

	It("starts no further container", func() {
		job := shellJob("true")
		job.Spec.Template.Spec.InitContainers = []corev1.Container{shell("init", "trap 'exit 0' TERM; sleep 600 & echo up; wait")}
		create(job)
		pod := onlyPod()
		Eventually(logOf).WithArguments(pod, corev1.PodLogOptions{Container: "init"}).Should(Equal("up\n"))
		last := lastSeen(pod)
		Expect(k8s.Delete(ctx, pod)).To(Succeed())
		pod = last()
		Expect(pod.Status.Phase).To(Equal(corev1.PodFailed))
		Expect(pod.Status.ContainerStatuses[0].State.Terminated.Reason).To(Equal("ContainerStatusUnknown"))
	})
})

var _ = Describe("A Job with a terminating pod", func() {
	disrupted := ContainElement(And(podCondition(corev1.DisruptionTarget, corev1.ConditionTrue), HaveField("Reason", "EvictionByEvictionAPI")))

	It("completes if an evicted program exits with 0", func() {
		job := create(ignoringDisruptions(patientJob("exit 0")))
		pod := awaitLog("up\n")
		last := lastSeen(pod)
		evict(pod)
		Expect(last().Status).To(And(HaveField("Phase", corev1.PodSucceeded), HaveField("Conditions", disrupted)))
		Eventually(conditions(job)).Should(ContainElement(jobComplete))
	})

	It("replaces an evicted pod only once it has failed, if it has a podFailurePolicy", func() {
		gate := newGate()
		job := create(ignoringDisruptions(patientJob(gate.wait() + "; exit 3")))
		pod := awaitLog("up\n")
		last := lastSeen(pod)
		evict(pod)
		Expect(awaitTerminating(job)).To(BeEmpty())
		Expect(job.Status.Active).To(BeZero())
		Expect(pods()).To(ConsistOf(HaveField("Status.Conditions", disrupted)))

		gate.open()
		Expect(last().Status).To(And(HaveField("Phase", corev1.PodFailed), HaveField("Conditions", disrupted)))
		Expect(awaitLog("up\n").UID).NotTo(Equal(pod.UID))
		Expect(conditions(job)()).To(BeEmpty())
		Expect(job.Status.Failed).To(BeZero())
	})

	It("otherwise counts a failure and replaces the pod at once", func() {
		gate := newGate()
		job := patientJob(gate.wait() + "; exit 0")
		job.Spec.BackoffLimit = new(int32(1))
		create(job)
		pod := awaitLog("up\n")
		last := lastSeen(pod)
		Expect(k8s.Delete(ctx, pod)).To(Succeed())
		Expect(awaitTerminating(job)).To(BeEmpty())
		Expect(job.Status).To(And(HaveField("Active", BeEquivalentTo(1)), HaveField("Failed", BeEquivalentTo(1))))

		gate.open()
		Expect(last().Status.Phase).To(Equal(corev1.PodSucceeded))
		Eventually(func() *int32 { _, _ = conditions(job)(); return job.Status.Terminating }).Should(HaveValue(BeZero()))
		Expect(job.Status.Succeeded).To(BeZero())
	})

	It("takes no success from a pod that it has suspended, and resumes once that has ended", func() {
		gate := newGate()
		job := create(ignoringDisruptions(patientJob(gate.wait() + "; exit 0")))
		pod := awaitLog("up\n")
		setSuspend(job, true)
		Expect(awaitTerminating(job)).To(ConsistOf("Suspended/JobSuspended"))
		setSuspend(job, false)
		Eventually(conditions(job)).Should(BeEmpty())
		Expect(pods()).To(HaveLen(1))

		gate.open()
		Expect(awaitLog("up\n").UID).NotTo(Equal(pod.UID))
		Expect(conditions(job)()).To(BeEmpty())
	})

	It("has failed at its deadline only when the pod has ended, whatever the exit code", func() {
		gate := newGate()
		job := create(ignoringDisruptions(patientJob(gate.wait() + "; exit 0")))
		awaitLog("up\n")
		Expect(k8s.Patch(ctx, job, client.RawPatch("application/merge-patch+json", []byte(`{"spec": {"activeDeadlineSeconds": 1}}`)))).To(Succeed())
		Expect(awaitTerminating(job)).To(ConsistOf("FailureTarget/DeadlineExceeded"))
		gate.open()
		Eventually(conditions(job)).Should(ConsistOf("FailureTarget/DeadlineExceeded", "Failed/DeadlineExceeded"))
		Expect(job.Status).To(And(HaveField("Succeeded", BeZero()), HaveField("Failed", BeEquivalentTo(1))))
	})
})
