package integration_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/optjob/optjob/api/v1alpha1"
)

var _ = Describe("A workloadTemplate", Ordered, ContinueOnFailure, func() {
	const (
		ownCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[2]s.example.com}
spec:
  group: example.com
  names: {kind: %[1]s, plural: %[2]s}
  scope: %[3]s
  versions:
    - {name: v1, served: true, storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}`
		drillRole = `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: drills, labels: {trainer.kubeflow.org/aggregate-to-optjob-workloads: "true"}}
rules: [{apiGroups: [example.com], resources: [drills], verbs: [get, list, watch, create, delete]}]`
		drill = `
apiVersion: example.com/v1
kind: Drill
resource: drills
success: {field: status.phase, values: [Done]}
failure: {field: status.phase, values: [Broken, Lost]}
reporter: {matchLabels: {role: lead}}
spec: {template: %[1]s}`
		jobSet = `
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
resource: jobsets
spec:
  suspend: true
  replicatedJobs: [{name: lead, template: {spec: {template: %[1]s}}}]`
	)
	var own *cluster

	file := func(text string) string {
		path := filepath.Join(GinkgoT().TempDir(), "manifest.yaml")
		Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
		return path
	}
	installKind := func(kind, plural, scope string) {
		own.kubectl("apply", "--filename", file(fmt.Sprintf(ownCRD, kind, plural, scope)))
		own.kubectl("wait", "--for=condition=Established", "crd/"+plural+".example.com")
	}
	installPipeline := func(group, kind, plural string) {
		own.kubectl("apply", "--filename", file(strings.ReplaceAll(fmt.Sprintf(ownCRD, kind, plural, "Namespaced"), "example.com", group)))
		own.kubectl("wait", "--for=condition=Established", "crd/"+plural+"."+group)
		own.allowWorkloads(workloadRoles)
		DeferCleanup(func() {
			own.kubectl("delete", "--filename", workloadRoles)
			own.aggregate()
		})
	}
	merge := func(text string) client.Patch { return client.RawPatch(types.MergePatchType, []byte(text)) }
	setStatus := func(child client.Object, status string) {
		GinkgoHelper()
		Expect(k8s.Status().Patch(ctx, child, merge(`{"status": `+status+`}`))).To(Succeed())
	}
	specOf := func(child *unstructured.Unstructured) map[string]any { return child.Object["spec"].(map[string]any) }

	BeforeAll(func() {
		own = startCluster()
		Expect(own.InstallTrainer(ctx)).To(Succeed())
		own.install()
	})
	BeforeEach(func() { enter(own) })

	It("says what is missing, first the kind and then the rights, and goes on when they come", func() {
		j := newJob().asWorkload(drill).create()
		Eventually(j.refusal).Should(ContainSubstring("does not serve Drill in example.com/v1; install its CRD"))
		installKind("Drill", "drills", "Namespaced")
		Eventually(j.refusal).Should(ContainSubstring("lacks rights to drills.example.com; an administrator must add a ClusterRole"))
		own.allowWorkloads(file(drillRole))
		Eventually(j.history).Should(ConsistOf("x=1 Running"))
		Eventually(j.refusal).Should(BeEmpty())

		By("losing the rights, and no trial")
		own.kubectl("delete", "clusterrole", "drills")
		own.aggregate()
		Eventually(func() string {
			j.settle()
			return j.refusal()
		}).Should(ContainSubstring("lacks rights to drills.example.com"))
		own.allowWorkloads(file(drillRole))
		Eventually(j.refusal).Should(BeEmpty())
		Expect(j.history()).To(ConsistOf("x=1 Running"))
	})

	It("runs a bare Pod, which is its own reporter", func() {
		own.allowWorkloads(workloadRoles)
		DeferCleanup(func() {
			own.kubectl("delete", "--filename", workloadRoles)
			own.aggregate()
		})
		j := newJob().with(func(s *jobSpec) {
			s.JobTemplate, s.WorkloadTemplate = nil, &v1alpha1.WorkloadTemplateSpec{APIVersion: "v1", Kind: "Pod", Resource: "pods"}
			s.WorkloadTemplate.Spec.Raw = []byte(`{"containers": [{"name": "train", "image": "a", "resources": {"requests": {"cpu": 0.5}}}]}`)
		}).create()
		pod := j.workload(0)
		Expect(specOf(pod)).To(HaveKeyWithValue("restartPolicy", "Never"))
		setStatus(pod, `{"phase": "Succeeded", "containerStatuses": [{"name": "train", "state": {"terminated": {"exitCode": 0, "message": "loss=0.25"}}}]}`)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.history()).To(ConsistOf("x=1 Succeeded loss=0.25"))
	})

	It("reads an Argo Workflow's reporting step, and waits for what runs after it", func() {
		installPipeline("argoproj.io", "Workflow", "workflows")
		j := newJob().with(func(s *jobSpec) {
			s.JobTemplate, s.WorkloadTemplate = nil, &v1alpha1.WorkloadTemplateSpec{APIVersion: "argoproj.io/v1", Kind: "Workflow", Resource: "workflows"}
			s.WorkloadTemplate.Reporter = &v1alpha1.WorkloadReporter{MatchLabels: map[string]string{"step": "train"}}
			s.WorkloadTemplate.Spec.Raw = []byte(`{"templates": [{"name": "train", "metadata": {"labels": {"step": "train"}},
				"container": {"image": "a", "command": ["echo", "loss=$(KUBEFLOW_TRAINER_OPT_x)"]}}]}`)
		}).create()
		child := j.workload(0)
		step := specOf(child)["templates"].([]any)[0].(map[string]any)
		step["container"].(map[string]any)["name"] = "main"
		// Argo's own container uploads the step's artifacts, for longer than a proxy would be waited for.
		upload := map[string]any{"name": "wait", "image": "a", "command": []any{"sleep", "13"}}
		operate(child, map[string]any{"metadata": step["metadata"], "spec": map[string]any{"restartPolicy": "Never", "containers": []any{upload, step["container"]}}},
			labels.Set{"workflows.argoproj.io/workflow": child.GetName()})
		Expect(j.history()).To(ConsistOf(HavePrefix("x=1 Running")))
		setStatus(child, `{"phase": "Succeeded"}`)
		Eventually(j.history).Should(ConsistOf("x=1 Succeeded loss=1"))
	})

	It("fails a trial whose pod Tekton has deleted for its timeout", func() {
		installPipeline("tekton.dev", "PipelineRun", "pipelineruns")
		j := newJob().with(func(s *jobSpec) {
			s.JobTemplate, s.WorkloadTemplate = nil, &v1alpha1.WorkloadTemplateSpec{APIVersion: "tekton.dev/v1", Kind: "PipelineRun", Resource: "pipelineruns"}
			s.WorkloadTemplate.Reporter = &v1alpha1.WorkloadReporter{MatchLabels: map[string]string{"tekton.dev/pipelineTask": "train"}}
			s.WorkloadTemplate.Spec.Raw = []byte(`{"pipelineSpec": {"tasks": [{"name": "train", "taskSpec": {"steps": [{"name": "fit", "image": "a"}]}}]}}`)
		}).create()
		child := j.workload(0)
		pod := &corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "step-fit", Image: "a"}}}}
		pod.Namespace, pod.Name = namespace, "train"
		pod.Labels = map[string]string{"tekton.dev/pipelineTask": "train", "tekton.dev/pipelineRun": child.GetName()}
		pod.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(child, child.GroupVersionKind())}
		Expect(k8s.Create(ctx, pod)).To(Succeed())
		Expect(k8s.Delete(ctx, pod)).To(Succeed())
		Eventually(func() *v1alpha1.TrialProgress { return j.refresh().Status.Trials[0].Progress }).Should(HaveValue(HaveField("Interrupted", true)))
		setStatus(child, `{"conditions": [{"type": "Succeeded", "status": "False", "reason": "PipelineRunTimeout"}]}`)
		Eventually(j.history).Should(ConsistOf("x=1 Failed/TrainJobFailed"))
		Expect(j.Status.Trials[0]).To(And(HaveField("Message", "PipelineRunTimeout"), HaveField("Interruptions", int32(0))))
	})

	It("ends trials by each job's own outcomes, with metrics from each trial's own reporter", func() {
		j := newJob().trials(3, 3).asWorkload(drill).create()
		other := newJob().named("other").asWorkload(drill).with(func(s *jobSpec) {
			s.WorkloadTemplate.Failure = &v1alpha1.WorkloadOutcome{Condition: "Jammed"}
		}).create()
		for i := range 2 {
			operate(j.workload(i), specOf(j.workload(i))["template"], labels.Set{"role": "lead"})
			operate(j.workload(i), specOf(j.workload(i))["template"], labels.Set{"role": "aide"}, "echo loss=-1")
		}
		setStatus(other.workload(0), `{"conditions": [{"type": "Jammed", "status": "True", "reason": "Sand"}]}`)
		// Sooner than the controller would look again without an event.
		Eventually(other.events).WithTimeout(20 * time.Second).Should(ContainElement(ContainSubstring("failed: Sand")))

		for i, phase := range []string{"Done", "Done", "Lost"} {
			setStatus(j.workload(i), `{"phase": "`+phase+`"}`)
		}
		Eventually(j.history).Should(HaveExactElements("x=1 Succeeded loss=1", "x=2 Succeeded loss=2", "x=3 Failed/TrainJobFailed"))
	})

	It("creates nothing through a resource other than the one that was authorized", func() {
		installKind("Rig", "rigs", "Cluster")
		plural := newJob().asWorkload(drill).with(func(s *jobSpec) { s.WorkloadTemplate.Resource = "bits" }).create()
		scope := newJob().named("scope").asWorkload(drill).with(func(s *jobSpec) { s.WorkloadTemplate.Kind, s.WorkloadTemplate.Resource = "Rig", "rigs" }).create()
		Eventually(plural.refusal).Should(ContainSubstring("workloadTemplate.resource is bits, but Drill is served as drills"))
		Eventually(scope.refusal).Should(ContainSubstring("Rig is not namespaced"))
		Expect(own.kubectl("get", "drills,rigs", "--namespace", namespace, "--output=name")).To(BeEmpty())
	})

	It("says so when the rights cover only the job's namespace, and holds up no other job", func() {
		installKind("Auger", "augers", "Namespaced")
		own.kubectl("create", "role", "augers", "--namespace", namespace, "--verb=get,list,watch,create,delete", "--resource=augers.example.com")
		own.kubectl("create", "rolebinding", "augers", "--namespace", namespace, "--role=augers", "--serviceaccount=optjob-system:optjob-controller")
		j := newJob().asWorkload(drill).with(func(s *jobSpec) { s.WorkloadTemplate.Kind, s.WorkloadTemplate.Resource = "Auger", "augers" }).create()
		Expect(newJob().named("plain").create().ending()).To(Equal("Complete/MaxTrialsReached"))
		Eventually(j.refusal).Should(ContainSubstring("list and watch them in every namespace"))
	})

	It("runs a JobSet by its defaults, through a queue and a suspension of the job", func() {
		j := newJob().asWorkload(jobSet).create()
		Eventually(j.refusal).Should(ContainSubstring("lacks rights to jobsets.jobset.x-k8s.io"))
		own.allowWorkloads(workloadRoles)
		Eventually(j.history).Should(ConsistOf("x=1 Running"))
		first := j.workload(0)

		j.update(func(s *jobSpec) { s.Suspend = new(true) })
		Eventually(own.kubectl).WithArguments("get", "jobsets", "--namespace", namespace, "--output=name").Should(BeEmpty())
		j.update(func(s *jobSpec) { s.Suspend = new(false) })
		Eventually(j.history).Should(ConsistOf("x=1 Running"))
		child := j.workload(0)
		Expect(child.GetUID()).NotTo(Equal(first.GetUID()))

		started := func() *metav1.Time { return j.refresh().Status.Trials[0].StartTime }
		Expect(started()).To(BeNil())
		Expect(k8s.Patch(ctx, child, merge(`{"spec": {"suspend": false}}`))).To(Succeed())
		Eventually(started).ShouldNot(BeNil())

		template, _, err := unstructured.NestedMap(specOf(child)["replicatedJobs"].([]any)[0].(map[string]any), "template", "spec", "template")
		Expect(err).NotTo(HaveOccurred())
		operate(child, template, labels.Set{jobset.JobSetNameKey: child.GetName(), jobset.ReplicatedJobNameKey: "lead", jobset.JobIndexKey: "0"})
		setStatus(child, `{"conditions": [{"type": "Completed", "status": "True", "reason": "ByHand", "message": "", "lastTransitionTime": "2100-01-01T00:00:00Z"}]}`)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=1 loss=1"))
	})
})
