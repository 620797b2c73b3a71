package integration_test

import (
	"encoding/json"
	"path/filepath"
	"strconv"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/optjob/optjob/hack/localcluster/controlplane"
)

var _ = Describe("Trainer's", func() {
	It("random-search example runs unchanged", func() {
		// Its command would install packages on this machine.
		driveByHand()
		dir, err := controlplane.TrainerDir(ctx)
		Expect(err).NotTo(HaveOccurred())
		k8s.kubectl("apply", "--namespace", namespace, "--filename", filepath.Join(dir, "examples/optimizationjob/random-search.yaml"))
		j := existingJob("linear-regression-search")
		Eventually(j.children).Should(ConsistOf(0, 1))

		for i, loss := range []string{"0.4", "0.3", "1.5e-05", "0.2"} {
			spec := j.child(i).(*trainer.TrainJob).Spec
			point := j.Status.Trials[i].Parameters
			Expect(strconv.ParseFloat(point[0].Value, 64)).To(And(BeNumerically(">=", 0.01), BeNumerically("<=", 0.2)))
			Expect(point[1].Value).To(BeElementOf("10", "20", "40"))
			Expect(spec.Trainer.Env).To(ContainElements(
				corev1.EnvVar{Name: "KUBEFLOW_TRAINER_OPT_learning_rate", Value: point[0].Value},
				corev1.EnvVar{Name: "KUBEFLOW_TRAINER_OPT_epochs", Value: point[1].Value}))
			spec.Trainer.Env = nil
			Expect(spec.Trainer).To(Equal(j.Spec.TrainJobTemplate.Spec.Trainer))
			Expect(spec.RuntimeRef.Name).To(Equal("torch-distributed"))
			j.push(i, "validation_loss="+loss)
			j.finish(i, trainer.TrainJobComplete)
		}
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.Status.Succeeded).To(BeEquivalentTo(4))
		Expect(j.best()).To(Equal(j.points()[2] + " validation_loss=1.5e-05"))
	})

	It("Go types decode a finished job", func() {
		j := newJob().grid(choices("x", "2", "1")).trials(2, 2).with(additional("acc")).as(trainJobs).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))

		var theirs trainer.OptimizationJob
		Expect(json.Unmarshal([]byte(k8s.kubectl("get", "optjob/search", "--namespace", namespace, "-o", "json")), &theirs)).To(Succeed())
		Expect(theirs.Spec.Objectives).To(Equal([]trainer.Objective{{Metric: "loss", Direction: trainer.ObjectiveDirectionMinimize}}))
		Expect(theirs.Spec.Parameters).To(HaveExactElements(HaveField("SearchSpace.Categorical.Choices", []string{"2", "1"})))
		Expect(theirs.Spec.TrainJobTemplate.Spec).To(Equal(j.Spec.TrainJobTemplate.Spec))
		Expect(meta.IsStatusConditionTrue(theirs.Status.Conditions, "Complete")).To(BeTrue())
		Expect(theirs.Status.Result).To(Equal(trainer.Result{
			TrainJobName: j.Status.Trials[1].TrainJobName,
			Parameters:   []trainer.ParameterAssignment{{Name: "x", Value: "1"}},
		}))
	})
})
