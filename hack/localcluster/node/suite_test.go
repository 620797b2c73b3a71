package node_test

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/optjob/optjob/hack/localcluster/controlplane"
	"github.com/optjob/optjob/hack/localcluster/node"
)

const (
	ignored = "ignored"
	// hang prints the ID of a child of the main process, which only a kill of the whole group reaches.
	hang = "sleep 600 & echo $!; wait"
)

var (
	ctx       = context.Background()
	cp        *controlplane.ControlPlane
	standIn   *node.Node
	k8s       client.Client
	clientset *kubernetes.Clientset
	namespace string
)

func TestNode(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	SetDefaultEventuallyPollingInterval(20 * time.Millisecond)
	RunSpecs(t, "Node")
}

func startNode() {
	var err error
	standIn, err = node.Start(ctx, cp, node.Options{Ignore: func(namespace string) bool { return namespace == ignored }})
	Expect(err).NotTo(HaveOccurred())
}

var _ = BeforeSuite(func() {
	ctrl.SetLogger(GinkgoLogr)
	var err error
	cp, err = controlplane.Start(ctx, controlplane.Options{})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(cp.Stop)
	scheme := runtime.NewScheme()
	Expect(errors.Join(corev1.AddToScheme(scheme), batchv1.AddToScheme(scheme), jobset.AddToScheme(scheme), trainer.AddToScheme(scheme))).To(Succeed())
	k8s, err = client.New(cp.Config, client.Options{Scheme: scheme})
	Expect(err).NotTo(HaveOccurred())
	clientset = kubernetes.NewForConfigOrDie(cp.Config)
	startNode()
	DeferCleanup(func() error { return standIn.Stop() })

	By("running a Job while Trainer's CRDs are absent")
	namespace = metav1.NamespaceDefault
	Eventually(conditions(create(shellJob("true")))).Should(ContainElement("Complete/CompletionsReached"))
	Expect(cp.InstallTrainer(ctx)).To(Succeed())
})

var _ = BeforeEach(func() {
	namespace = create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"}}).Name
})

func create[T client.Object](object T) T {
	GinkgoHelper()
	Expect(k8s.Create(ctx, object)).To(Succeed())
	return object
}

func shell(name, script string) corev1.Container {
	return corev1.Container{Name: name, Image: "unused", Command: []string{"sh", "-c", script}}
}

func shellJob(script string) *batchv1.Job {
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "job"}}
	job.Spec.BackoffLimit = new(int32(0))
	job.Spec.Template.Spec = corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{shell("main", script)}}
	return job
}

// conditions refreshes a Job or TrainJob, and lists its true conditions as type/reason.
func conditions(object client.Object) func() ([]string, error) {
	return func() (list []string, err error) {
		err = k8s.Get(ctx, client.ObjectKeyFromObject(object), object)
		switch object := object.(type) {
		case *batchv1.Job:
			for _, c := range object.Status.Conditions {
				if c.Status == corev1.ConditionTrue {
					list = append(list, string(c.Type)+"/"+c.Reason)
				}
			}
		case *trainer.TrainJob:
			for _, c := range object.Status.Conditions {
				if c.Status == metav1.ConditionTrue {
					list = append(list, c.Type+"/"+c.Reason)
				}
			}
		}
		return list, err
	}
}

func pods() []corev1.Pod {
	GinkgoHelper()
	var list corev1.PodList
	Expect(k8s.List(ctx, &list, client.InNamespace(namespace))).To(Succeed())
	return list.Items
}

func onlyPod() *corev1.Pod {
	GinkgoHelper()
	Eventually(pods).Should(HaveLen(1))
	return &pods()[0]
}

func logOf(pod *corev1.Pod, opts corev1.PodLogOptions) (string, error) {
	out, err := clientset.CoreV1().Pods(pod.Namespace).GetLogs(pod.Name, &opts).DoRaw(ctx)
	return string(out), err
}

// hangingProcess waits for the only pod to run hang, and returns a check of whether that process is alive.
func hangingProcess() func() bool {
	GinkgoHelper()
	pod := onlyPod()
	var pid string
	Eventually(func() (err error) {
		pid, _ = logOf(pod, corev1.PodLogOptions{})
		pid = strings.TrimSpace(pid)
		_, err = strconv.Atoi(pid)
		return err
	}).Should(Succeed())
	alive := func() bool {
		// A zombie is dead: not every container's init process reaps.
		state, err := exec.CommandContext(ctx, "ps", "-o", "stat=", "-p", pid).Output()
		return err == nil && !strings.Contains(string(state), "Z")
	}
	Expect(alive()).To(BeTrue())
	return alive
}

// awaitLog waits for the log of the only pod that is not terminating, and returns that pod.
func awaitLog(want string) *corev1.Pod {
	GinkgoHelper()
	var pod *corev1.Pod
	Eventually(func(g Gomega) {
		active := slices.DeleteFunc(pods(), func(pod corev1.Pod) bool { return pod.DeletionTimestamp != nil })
		g.Expect(active).To(HaveLen(1))
		pod = &active[0]
		g.Expect(pod.Status.Phase).NotTo(Equal(corev1.PodPending))
		g.Expect(logOf(pod, corev1.PodLogOptions{Container: "main"})).To(Equal(want))
	}).Should(Succeed())
	return pod
}

// lastSeen starts to watch a pod. Its result waits until the pod is gone, and returns what a watcher saw last.
func lastSeen(pod *corev1.Pod) func() *corev1.Pod {
	GinkgoHelper()
	watcher, err := clientset.CoreV1().Pods(namespace).Watch(ctx, metav1.SingleObject(pod.ObjectMeta))
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(watcher.Stop)
	return func() *corev1.Pod {
		GinkgoHelper()
		var event watch.Event
		Eventually(watcher.ResultChan()).Should(Receive(&event, HaveField("Type", watch.Deleted)))
		return event.Object.(*corev1.Pod)
	}
}

// warnings lists the namespace's Warning Events as "Kind reason: message".
func warnings() (list []string) {
	GinkgoHelper()
	var events corev1.EventList
	Expect(k8s.List(ctx, &events, client.InNamespace(namespace), client.MatchingFields{"type": corev1.EventTypeWarning})).To(Succeed())
	for _, event := range events.Items {
		list = append(list, event.InvolvedObject.Kind+" "+event.Reason+": "+event.Message)
	}
	return list
}

func podCondition(kind corev1.PodConditionType, status corev1.ConditionStatus) OmegaMatcher {
	return And(HaveField("Type", kind), HaveField("Status", status))
}

func evict(pod *corev1.Pod) {
	GinkgoHelper()
	eviction := &policyv1.Eviction{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name}}
	Expect(clientset.CoreV1().Pods(pod.Namespace).EvictV1(ctx, eviction)).To(Succeed())
}

func gone(object client.Object) func() bool {
	return func() bool { return apierrors.IsNotFound(k8s.Get(ctx, client.ObjectKeyFromObject(object), object)) }
}

func setSuspend(object client.Object, suspend bool) {
	GinkgoHelper()
	patch := `{"spec":{"suspend":` + strconv.FormatBool(suspend) + `}}`
	Expect(k8s.Patch(ctx, object, client.RawPatch("application/merge-patch+json", []byte(patch)))).To(Succeed())
}
