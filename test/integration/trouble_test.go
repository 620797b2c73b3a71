package integration_test

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/api/v1alpha1"
)

// Statuses of a pod. make e2e has a kubelet and a scheduler write them.
const (
	unschedulable = `{"conditions": [{"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": "0/3 nodes are available"}]}`
	gated         = `{"conditions": [{"type": "PodScheduled", "status": "False", "reason": "SchedulingGated"}]}`
	noImage       = `{"containerStatuses": [{"name": "train", "image": "absent:1", "state": {"waiting": {"reason": "ImagePullBackOff"}}}]}`
	running       = `{"phase": "Running", "conditions": null, "containerStatuses": null}`
)

// addPod gives a trial's Job a pod that nothing runs.
func (j *job) addPod(index int, status string) *corev1.Pod {
	GinkgoHelper()
	child := j.child(index).(*batchv1.Job)
	pod := &corev1.Pod{ObjectMeta: *child.Spec.Template.ObjectMeta.DeepCopy(), Spec: *child.Spec.Template.Spec.DeepCopy()}
	pod.Namespace, pod.GenerateName = namespace, child.Name+"-"
	pod.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(child, batchv1.SchemeGroupVersion.WithKind("Job"))}
	Expect(k8s.Create(ctx, pod)).To(Succeed())
	setPodStatus(pod, status)
	return pod
}

func setPodStatus(pod *corev1.Pod, status string) {
	GinkgoHelper()
	Expect(k8s.Status().Patch(ctx, pod, client.RawPatch(types.MergePatchType, []byte(`{"status": `+status+`}`)))).To(Succeed())
}

// refusePods says what the Job controller does of pods that the server refuses.
func (j *job) refusePods(index int) {
	GinkgoHelper()
	child := j.child(index)
	Expect(k8s.Create(ctx, &corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{Namespace: namespace, GenerateName: "refusal-"},
		InvolvedObject: corev1.ObjectReference{Kind: "Job", Namespace: namespace, Name: child.GetName()},
		Type:           corev1.EventTypeWarning, Reason: "FailedCreate", LastTimestamp: metav1.NewTime(time.Now().Add(2 * time.Second)),
		Message: `Error creating: pods "a-1" is forbidden: exceeded quota: gpus`,
	})).To(Succeed())
}

func (j *job) setFinalizers(index int, list string) {
	GinkgoHelper()
	Expect(k8s.Patch(ctx, j.child(index), client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"finalizers": `+list+`}}`)))).To(Succeed())
}

var _ = Describe("A trial in trouble", func() {
	It("shows each reason in the condition, in kubectl get and in an Event, until its cause is gone", func() {
		driveByHand()
		jobs := map[string]*job{}
		for i, reason := range []string{"Unschedulable", "ContainerNotStarting", "PodsRefused", "Queued", "ChildNotEnding"} {
			jobs[reason] = newJob().named(fmt.Sprint("job-", i)).trials(2, 1).with(func(s *jobSpec) { s.JobTemplate.Spec.Suspend = new(reason == "Queued") }).create()
		}
		pods := []*corev1.Pod{jobs["Unschedulable"].addPod(0, unschedulable), jobs["ContainerNotStarting"].addPod(0, noImage)}
		jobs["PodsRefused"].refusePods(0)
		stopped := jobs["ChildNotEnding"]
		stopped.setFinalizers(0, `["example.com/hold"]`)
		Eventually(stopped.history).Should(ConsistOf("x=1 Running"))
		stopped.deleteChild(0)

		for reason, text := range map[string]string{
			"Unschedulable": "0/3 nodes", "ContainerNotStarting": "absent:1", "PodsRefused": "exceeded quota", "Queued": "no queue", "ChildNotEnding": "example.com/hold",
		} {
			j := jobs[reason]
			Eventually(j.health).Should(And(HavePrefix("False/"+reason+": Trial "+j.Name), ContainSubstring(text)))
			Eventually(j.events).Should(ContainElement(And(ContainSubstring(reason), ContainSubstring(text))))
			Expect(k8s.kubectl("get", "optjob", j.Name, "--namespace", namespace)).To(ContainSubstring(reason))
		}
		Expect(stopped.children()).To(ConsistOf(0), "the stopped child keeps its slot")

		for _, pod := range pods {
			setPodStatus(pod, running)
		}
		jobs["PodsRefused"].addPod(0, running)
		Expect(k8s.Patch(ctx, jobs["Queued"].child(0), client.RawPatch(types.MergePatchType, []byte(`{"spec": {"suspend": false}}`)))).To(Succeed())
		stopped.setFinalizers(0, "null")
		for _, j := range jobs {
			Eventually(j.health).Should(HavePrefix("True/Healthy"))
		}
		Eventually(stopped.children).Should(ConsistOf(1))
	})

	It("records the cause and the exit code of a crash", func() {
		j := newJob().trials(2, 2).running(`printf 'Traceback (most recent call last):\n  File "a"\nValueError: \033[2Jno\nbye\n' >&2; exit 3`).create()
		Expect(j.ending()).To(Equal("Failed/NoSuccessfulTrial"))
		Expect(j.Status.Trials).To(HaveEach(And(
			HaveField("Reason", v1alpha1.ReasonTrainJobFailed), HaveField("Message", "ValueError: no"), HaveField("ExitCode", HaveValue(BeEquivalentTo(3))))))
	})
})
