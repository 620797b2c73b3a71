package recipes_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/api/v1alpha1"
)

// recorded returns the values that a trial's program has saved under a name.
type recorded func(trial, name string) []float64

// runExperiment converts a file of experiments, runs it, and checks that each trial has the best accuracy of its program.
func runExperiment(t *testing.T, k8s client.Client, name string) (*v1alpha1.OptimizationJob, recorded) {
	g := NewWithT(t)
	manifest, err := exec.Command("../../bin/kubectl-optjob", "convert", "experiments/"+name+".yaml").Output()
	g.Expect(err).NotTo(HaveOccurred())
	path, records := filepath.Join(t.TempDir(), "job.yaml"), t.TempDir()
	g.Expect(os.WriteFile(path, manifest, 0o600)).To(Succeed())
	saved := func(trial, name string) []float64 {
		_, values := series(g, filepath.Join(records, trial), name, "%.4f")
		return values
	}

	job := run(t, k8s, path, records)
	g.Expect(job.Status.Succeeded).To(Equal(job.Spec.NumTrials), "%+v", job.Status.Trials)
	for _, trial := range job.Status.Trials {
		t.Logf("%s %v, parent %q: %v %v", trial.TrainJobName, trial.Parameters, trial.ParentTrial, trial.Metrics, trial.Outputs)
		g.Expect(strconv.ParseFloat(trial.Metrics[0].Value, 64)).To(Equal(slices.Max(saved(trial.TrainJobName, "accuracy"))))
	}
	return job, saved
}

func testPBT(t *testing.T, k8s client.Client) {
	g := NewWithT(t)
	g.Expect(k8s.Create(t.Context(), &corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "pbt-checkpoints"},
		Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteMany},
			Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}},
		},
	})).To(Succeed())
	job, saved := runExperiment(t, k8s, "pbt")
	parents := map[string]bool{}
	for _, trial := range job.Status.Trials[5:] {
		parents[trial.ParentTrial] = true
		g.Expect(saved(trial.TrainJobName, "start")).To(Equal(saved(trial.ParentTrial, "accuracy")), "it goes on from its parent's weights")
	}
	g.Expect(parents).To(HaveLen(4), "the worst of five is replaced")
}

func testENAS(t *testing.T, k8s client.Client) {
	g := NewWithT(t)
	job, saved := runExperiment(t, k8s, "enas")
	for _, trial := range job.Status.Trials {
		operation, _ := trial.Parameter("layer1_op")
		skip, _ := trial.Parameter("layer1_skip0")
		g.Expect(strconv.ParseFloat(operation, 64)).To(Equal(saved(trial.TrainJobName, "operation")[0]))
		g.Expect(strconv.ParseFloat(skip, 64)).To(Equal(saved(trial.TrainJobName, "inputs")[0] - 1))
	}
}

func testDARTS(t *testing.T, k8s client.Client) {
	const operation = `(separable_convolution_3x3|max_pooling_3x3|skip_connection)`
	job, _ := runExperiment(t, k8s, "darts")
	NewWithT(t).Expect(job.Status.Result.Outputs).To(ConsistOf(HaveField("Value", MatchRegexp(`^Genotype\(normal=\[%[1]s,%[1]s\]\)$`, operation))))
}
