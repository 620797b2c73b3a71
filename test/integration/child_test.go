package integration_test

import (
	"slices"
	"strings"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/api/v1alpha1"
)

func (j *job) emptyChild() client.Object {
	if j.Spec.TrainJobTemplate != nil {
		return &trainer.TrainJob{}
	}
	return &batchv1.Job{}
}

// child waits for a trial's child.
func (j *job) child(index int) client.Object {
	GinkgoHelper()
	Eventually(func() int { return len(j.refresh().Status.Trials) }).Should(BeNumerically(">", index), "records")
	child, key := j.emptyChild(), client.ObjectKey{Namespace: j.Namespace, Name: j.Status.Trials[index].TrainJobName}
	Eventually(func() error { return k8s.Get(ctx, key, child) }).Should(Succeed())
	return child
}

// children returns the indexes of the trials whose child exists. It fails if a child has no record.
func (j *job) children() []int {
	GinkgoHelper()
	kind, err := k8s.GroupVersionKindFor(j.emptyChild())
	Expect(err).NotTo(HaveOccurred())
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(kind)
	Expect(k8s.List(ctx, list, client.InNamespace(j.Namespace))).To(Succeed())
	j.refresh()
	var indexes []int
	for _, child := range list.Items {
		if metav1.IsControlledBy(&child, j) {
			i := slices.IndexFunc(j.Status.Trials, func(t v1alpha1.Trial) bool { return t.TrainJobName == child.Name })
			Expect(i).NotTo(Equal(-1), "%s has no record", child.Name)
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (j *job) deleteChild(index int) {
	GinkgoHelper()
	Expect(k8s.Delete(ctx, j.child(index), client.PropagationPolicy(metav1.DeletePropagationBackground))).To(Succeed())
}

// push replaces a TrainJob's metrics, given as "name=value", as Trainer's status server does.
func (j *job) push(index int, metrics ...string) {
	GinkgoHelper()
	pushed := &trainer.TrainerStatus{LastUpdatedTime: metav1.Now()}
	for _, metric := range metrics {
		name, value, _ := strings.Cut(metric, "=")
		pushed.Metrics = append(pushed.Metrics, trainer.Metric{Name: name, Value: value})
	}
	j.editTrainJob(index, func(status *trainer.TrainJobStatus) { status.TrainerStatus = pushed })
}

// finish gives a hand-driven TrainJob the condition Complete or Failed.
func (j *job) finish(index int, condition string) {
	GinkgoHelper()
	j.editTrainJob(index, setCondition(condition))
}

func setCondition(condition string) func(*trainer.TrainJobStatus) {
	return func(status *trainer.TrainJobStatus) {
		meta.SetStatusCondition(&status.Conditions, metav1.Condition{Type: condition, Status: metav1.ConditionTrue, Reason: "ByHand"})
	}
}

func (j *job) editTrainJob(index int, edit func(*trainer.TrainJobStatus)) {
	GinkgoHelper()
	editStatus(j.child(index).(*trainer.TrainJob), edit)
}

func editStatus(child *trainer.TrainJob, edit func(*trainer.TrainJobStatus)) {
	GinkgoHelper()
	patch := client.MergeFrom(child.DeepCopy())
	edit(&child.Status)
	Expect(k8s.Status().Patch(ctx, child, patch)).To(Succeed())
}
