package node_test

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
)

func sidecar(name, script string) corev1.Container {
	container := shell(name, script)
	container.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
	return container
}

// ends gives the final state of each container of the only pod, init containers first.
func ends() (list []corev1.ContainerStateTerminated) {
	GinkgoHelper()
	pod := onlyPod()
	for _, status := range append(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses...) {
		Expect(status.State.Terminated).NotTo(BeNil(), status.Name)
		list = append(list, *status.State.Terminated)
	}
	return list
}

var _ = Describe("A pod", func() {
	const fallback = corev1.TerminationMessageFallbackToLogsOnError

	It("says when it got its node, and when its container started and finished", func() {
		gate, before := newGate(), time.Now().Truncate(time.Second)
		job := create(shellJob("echo up; " + gate.wait()))
		running := awaitLog("up\n")
		Expect(running.Spec.NodeName).To(Equal("localcluster"))
		Expect(running.Status.Conditions).To(ContainElement(podCondition(corev1.PodReady, corev1.ConditionTrue)))
		var scheduled corev1.PodCondition
		Expect(running.Status.Conditions).To(ContainElement(podCondition(corev1.PodScheduled, corev1.ConditionTrue), &scheduled))
		started := running.Status.ContainerStatuses[0].State.Running.StartedAt
		Expect(scheduled.LastTransitionTime.Time).To(And(BeTemporally(">=", before), BeTemporally("<=", started.Time)))

		// Times have whole seconds.
		Eventually(time.Now).Should(BeTemporally(">", started.Add(time.Second)))
		gate.open()
		Eventually(conditions(job)).Should(ContainElement(jobComplete))
		Expect(onlyPod().Status.Conditions).To(ContainElements(scheduled, podCondition(corev1.PodReady, corev1.ConditionFalse)))
		Expect(onlyPod().Status.StartTime).To(Equal(running.Status.StartTime))
		Expect(ends()[0].StartedAt).To(Equal(started))
		Expect(ends()[0].FinishedAt.Time).To(BeTemporally(">", started.Time))
	})

	It("shows at once that a sidecar has ended", func() {
		gate := newGate()
		job := shellJob("echo up; sleep 600")
		job.Spec.Template.Spec.InitContainers = []corev1.Container{sidecar("brief", gate.wait())}
		create(job)
		awaitLog("up\n")
		gate.open()
		Eventually(onlyPod).Should(HaveField("Status.InitContainerStatuses", ConsistOf(HaveField("State.Terminated", Not(BeNil())))))
	})

	DescribeTable("has a termination message", func(script string, policy corev1.TerminationMessagePolicy, want string) {
		job := shellJob(script)
		job.Spec.Template.Spec.Containers[0].TerminationMessagePolicy = policy
		Eventually(conditions(create(job))).Should(ContainElement(BeElementOf(jobComplete, jobFailed)))
		Expect(ends()[0].Message).To(Equal(want))
	},
		Entry("from its file", "echo log; echo loss=1 >/dev/termination-log; false", fallback, "loss=1\n"),
		Entry("from the end of a long file", "printf '%05000d' 7 >/dev/termination-log", nil, strings.Repeat("0", 4095)+"7"),
		Entry("that is empty by default", "echo log; false", nil, ""),
		Entry("that is empty after a success", "echo log", fallback, ""),
		Entry("that is empty without a log", "false", fallback, ""),
		Entry("from the last 80 lines of the log", "echo first; yes | head -n 80; false", fallback, strings.Repeat("y\n", 80)),
		Entry("from the last 2 KiB of the log", "printf '%05000d' 7; false", fallback, strings.Repeat("0", 2047)+"7"),
	)

	It("gives each kind of container its own message, and a share of 12 KiB", func() {
		job := shellJob("printf '7%03999d' 0 >/dev/termination-log")
		spec := &job.Spec.Template.Spec
		spec.InitContainers = []corev1.Container{
			shell("init", "printf init >/optjob-result/text"),
			sidecar("sidecar", "printf sidecar >/dev/termination-log; sleep 600"),
			shell("silent", "true"),
		}
		spec.InitContainers[0].TerminationMessagePath = "/optjob-result/text"
		spec.InitContainers[1].StartupProbe = execProbe("test -s /dev/termination-log")
		Eventually(conditions(create(job))).Should(ContainElement(jobComplete))
		Expect(ends()).To(HaveExactElements(HaveField("Message", "init"), HaveField("Message", "sidecar"),
			HaveField("Message", ""), HaveField("Message", "7"+strings.Repeat("0", 3071))))
		Expect("/optjob-result").NotTo(BeAnExistingFile())
	})

	It("shares an emptyDir among its containers, and not with another pod", func() {
		job := shellJob("cat /optjob-part/name /optjob-file")
		job.Spec.Completions, job.Spec.Parallelism = new(int32(3)), new(int32(3))
		spec := &job.Spec.Template.Spec
		spec.Volumes = []corev1.Volume{{Name: "out"}}
		spec.InitContainers = []corev1.Container{shell("init", "mkdir /optjob-out/sub; echo $HOSTNAME >>/optjob-out/sub/name")}
		spec.InitContainers[0].VolumeMounts = []corev1.VolumeMount{{Name: "out", MountPath: "/optjob-out/"}}
		spec.Containers[0].Env = []corev1.EnvVar{{Name: "PART", Value: "sub"}}
		spec.Containers[0].VolumeMounts = []corev1.VolumeMount{
			{Name: "out", MountPath: "/optjob-part", SubPathExpr: "$(PART)"},
			{Name: "out", MountPath: "/optjob-file", SubPath: "sub/name"},
		}
		Eventually(conditions(create(job))).Should(ContainElement(jobComplete))
		Expect(pods()).To(HaveLen(3))
		for _, pod := range pods() {
			Expect(logOf(&pod, corev1.PodLogOptions{})).To(Equal(strings.Repeat(pod.Name+"\n", 2)))
		}
		Expect("/optjob-out").NotTo(BeAnExistingFile())
	})

	It("stops its sidecars in reverse order after the last container, and finishes with them", func() {
		job := shellJob("echo main >>order")
		for _, name := range []string{"first", "second"} {
			container := sidecar(name, "trap 'echo $0 >>order; cat order; exit 3' TERM; touch $0; sleep 600 & wait")
			container.Args, container.StartupProbe = []string{name}, execProbe("test -e "+name)
			job.Spec.Template.Spec.InitContainers = append(job.Spec.Template.Spec.InitContainers, container)
		}
		Eventually(conditions(create(job))).Should(ContainElement(jobComplete))
		Expect(ends()[0].ExitCode).To(BeEquivalentTo(3))
		Expect(logOf(onlyPod(), corev1.PodLogOptions{Container: "first"})).To(Equal("main\nsecond\nfirst\n"))
	})

	It("kills a sidecar after the grace period", func() {
		job := shellJob("true")
		spec := &job.Spec.Template.Spec
		spec.TerminationGracePeriodSeconds = new(int64(2))
		spec.InitContainers = []corev1.Container{sidecar("deaf", "trap '' TERM; touch ready; sleep 600")}
		spec.InitContainers[0].StartupProbe = execProbe("test -e ready")
		Eventually(conditions(create(job))).Should(ContainElement(jobComplete))
		Expect(ends()[0].ExitCode).To(BeEquivalentTo(137))
	})

	It("starts nothing after a sidecar whose startupProbe fails", func() {
		job := shellJob("true")
		never := sidecar("never", "sleep 600")
		never.StartupProbe = execProbe("false")
		never.StartupProbe.FailureThreshold = 1
		job.Spec.Template.Spec.InitContainers = []corev1.Container{never}
		Eventually(conditions(create(job))).Should(ContainElement(jobFailed))
		Expect(onlyPod().Status.ContainerStatuses[0].State.Waiting).NotTo(BeNil())
	})
})

func execProbe(script string) *corev1.Probe {
	probe := &corev1.Probe{PeriodSeconds: 1, FailureThreshold: 30}
	probe.Exec = &corev1.ExecAction{Command: []string{"sh", "-c", script}}
	return probe
}
