package integration_test

import (
	"encoding/json"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/api/v1alpha1"
)

const workloadRoles = root + "/kustomize/components/workloads/roles.yaml"

// allowWorkloads applies a file of roles, and aggregates.
func (c *cluster) allowWorkloads(file string) {
	GinkgoHelper()
	c.kubectl("apply", "--filename", file)
	c.aggregate()
}

// aggregate does for optjob-workloads what the controller manager would.
func (c *cluster) aggregate() {
	GinkgoHelper()
	var role rbacv1.ClusterRole
	var parts rbacv1.ClusterRoleList
	Expect(c.Get(ctx, client.ObjectKey{Name: "optjob-workloads"}, &role)).To(Succeed())
	Expect(c.List(ctx, &parts, client.MatchingLabels(role.AggregationRule.ClusterRoleSelectors[0].MatchLabels))).To(Succeed())
	role.Rules = nil
	for _, part := range parts.Items {
		role.Rules = append(role.Rules, part.Rules...)
	}
	Expect(c.Update(ctx, &role)).To(Succeed())
}

// asWorkload moves the pod, as described so far, to where %[1]s stands in a workloadTemplate.
func (j *job) asWorkload(template string) *job {
	GinkgoHelper()
	j.pod().RestartPolicy = corev1.RestartPolicyNever
	pod, err := json.Marshal(map[string]any{"spec": j.pod()})
	Expect(err).NotTo(HaveOccurred())
	Expect(yaml.UnmarshalStrict(fmt.Appendf(nil, template, pod), &j.Spec.WorkloadTemplate)).To(Succeed())
	j.Spec.JobTemplate = nil
	return j
}

// workload waits for the child of a trial of a workloadTemplate.
func (j *job) workload(index int) *unstructured.Unstructured {
	GinkgoHelper()
	Eventually(func() int { return len(j.refresh().Status.Trials) }).Should(BeNumerically(">", index), "records")
	child := &unstructured.Unstructured{}
	child.SetAPIVersion(j.Spec.WorkloadTemplate.APIVersion)
	child.SetKind(j.Spec.WorkloadTemplate.Kind)
	Eventually(k8s.Get).WithArguments(ctx, client.ObjectKey{Namespace: j.Namespace, Name: j.Status.Trials[index].TrainJobName}, child).Should(Succeed())
	return child
}

// refusal returns the message of a Created condition that is False.
func (j *job) refusal() string {
	GinkgoHelper()
	if created := meta.FindStatusCondition(j.refresh().Status.Conditions, v1alpha1.ConditionCreated); created != nil && created.Status == metav1.ConditionFalse {
		return created.Message
	}
	return ""
}

// operate runs a pod template of a child to its end in a Job, as an operator would. A script replaces the template's.
func operate(child *unstructured.Unstructured, template any, podLabels labels.Set, script ...string) {
	GinkgoHelper()
	run := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{
		Namespace: namespace, GenerateName: child.GetName() + "-",
		OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(child, child.GroupVersionKind())},
	}}
	run.Spec.CompletionMode, run.Spec.Completions = new(batchv1.IndexedCompletion), new(int32(1))
	Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(template.(map[string]any), &run.Spec.Template)).To(Succeed())
	Expect(run.Spec.Template.Labels).To(HaveKey(v1alpha1.LabelOptimizationJob))
	run.Spec.Template.Labels = labels.Merge(run.Spec.Template.Labels, podLabels)
	for _, text := range script {
		run.Spec.Template.Spec.Containers[0].Command = shell(text)
	}
	Expect(k8s.Create(ctx, run)).To(Succeed())
	Eventually(func() (int32, error) {
		err := k8s.Get(ctx, client.ObjectKeyFromObject(run), run)
		return run.Status.Succeeded, err
	}).Should(BeEquivalentTo(1))
}
