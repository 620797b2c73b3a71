package golden_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/workload"
	"github.com/optjob/optjob/policies/admit"
)

var (
	propertySeed    = flag.Uint64("property.seed", 1, "the seed of the property test")
	propertyMutants = flag.Int("property.mutants", 200, "how many jobs the property test makes")
)

var _ = It("Property: whatever is admitted yields trials that the server accepts", func() {
	Expect(controlPlane.InstallTrainer(ctx)).To(Succeed())
	server := newPropertyClient()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "property-"}}
	Expect(server.Create(ctx, namespace)).To(Succeed())
	Expect(server.Create(ctx, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace.Name, Name: "default"}})).To(Succeed())

	random := rand.New(rand.NewPCG(*propertySeed, 0))
	admitted := 0
	var failures []string
	for i := range *propertyMutants {
		base := []string{"job", "job", "trainjob"}[i%3]
		var edits []edit
		for range 1 + random.IntN(3) {
			pool := templateEdits[base]
			if random.IntN(4) == 0 {
				pool = searchEdits
			}
			edits = append(edits, pool[random.IntN(len(pool))].draw(random))
		}
		job := edited(base, edits...)
		job.SetNamespace(namespace.Name)
		job.SetName(fmt.Sprintf("mutant-%d", i))

		var err error
		switch result := chain.Admit(ctx, admit.Request{Object: job}); result.Verdict {
		case admit.Admitted:
			admitted++
			err = startTrials(server, job)
		case admit.Errored:
			err = fmt.Errorf("no verdict: %v", result.Errors)
		case admit.Denied:
		}
		if err != nil {
			failures = append(failures, fmt.Sprintf("mutant %d, %s with %v\n  %v", i, base, edits, err))
		}
	}
	if len(failures) > 0 {
		Fail(fmt.Sprintf("with -property.seed=%d:\n%s", *propertySeed, strings.Join(failures, "\n")))
	}
	AddReportEntry("admitted", fmt.Sprintf("%d of %d", admitted, *propertyMutants), ReportEntryVisibilityFailureOrVerbose)
	Expect(float64(admitted)/float64(*propertyMutants)).To(BeNumerically("~", 0.5, 0.25), "the share admitted with -property.seed=%d", *propertySeed)
})

func newPropertyClient() client.Client {
	scheme := runtime.NewScheme()
	Expect(errors.Join(corev1.AddToScheme(scheme), api.AddToScheme(scheme), workload.AddToScheme(scheme))).To(Succeed())
	config := rest.CopyConfig(controlPlane.Config)
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	server, err := client.New(config, client.Options{Scheme: scheme})
	Expect(err).NotTo(HaveOccurred())
	return server
}

// startTrials does what the controller's first pass would. Only the job is stored, as its status needs that.
func startTrials(server client.Client, manifest *unstructured.Unstructured) error {
	if err := server.Create(ctx, manifest); err != nil {
		return fmt.Errorf("the job: %w", err)
	}
	job := &api.OptimizationJob{}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(manifest.Object, job); err != nil {
		return fmt.Errorf("decoding the job: %w", err)
	}
	kind, err := workload.For(job)
	if err != nil {
		return err
	}
	next := plan.Next(plan.Input{Job: job, GPUs: kind.GPUs(), Now: time.Now()})
	if len(next.Create) == 0 {
		return fmt.Errorf("no trial starts: %v", next.Status.Conditions)
	}
	job.Status = next.Status
	if err := server.Status().Update(ctx, job.DeepCopy(), client.DryRunAll); err != nil {
		return fmt.Errorf("the status: %w", err)
	}
	for _, trial := range next.Create {
		child := kind.Build(trial)
		if err := server.Create(ctx, child, client.DryRunAll); err != nil {
			return fmt.Errorf("the child: %w", err)
		}
		template := podTemplateOf(child)
		pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
		pod.Namespace, pod.Name = child.GetNamespace(), child.GetName()
		if err := server.Create(ctx, pod, client.DryRunAll); err != nil {
			return fmt.Errorf("the pod: %w", err)
		}
	}
	return nil
}

// podTemplateOf stands in for a TrainJob's runtime with one that has nothing but images, and one pod for everything.
func podTemplateOf(child client.Object) corev1.PodTemplateSpec {
	if job, ok := child.(*batchv1.Job); ok {
		return job.Spec.Template
	}
	spec := child.(*trainer.TrainJob).Spec
	var pod corev1.PodTemplateSpec
	for _, patch := range spec.RuntimePatches {
		for _, job := range patch.TrainingRuntimeSpec.Template.Spec.ReplicatedJobs {
			text, err := json.Marshal(job.Template.Spec.Template)
			Expect(err).NotTo(HaveOccurred())
			Expect(json.Unmarshal(text, &pod)).To(Succeed())
		}
	}
	pod.Spec.Containers = append(pod.Spec.Containers, corev1.Container{
		Name: "node", Image: "runtime", Command: spec.Trainer.Command, Args: spec.Trainer.Args, Env: spec.Trainer.Env,
		Resources: ptr.Deref(spec.Trainer.ResourcesPerNode, corev1.ResourceRequirements{}),
	})
	initializer := ptr.Deref(spec.Initializer, trainer.Initializer{})
	pod.Spec.InitContainers = append(pod.Spec.InitContainers,
		corev1.Container{Name: "dataset", Image: "runtime", Env: ptr.Deref(initializer.Dataset, trainer.DatasetInitializer{}).Env},
		corev1.Container{Name: "model", Image: "runtime", Env: ptr.Deref(initializer.Model, trainer.ModelInitializer{}).Env})
	return pod
}
