package golden_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"time"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/workload"
	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/check"
)

var (
	propertySeed    = flag.Uint64("property.seed", 1, "the seed of the property test")
	propertyMutants = flag.Int("property.mutants", 400, "how many jobs the property test makes")
)

// deliberate matches the refusals of what Kubernetes would take, but what would spoil a search.
var deliberate = regexp.MustCompile(`\$\(|\$\{|controller owns|sets the label|is not expanded|only the trainer gets|less than a megabyte|` +
	`before its log is read|reports nothing|would fail at once`)

var _ = It("Property: on mutated templates, admission and check --cluster agree with the API server", func() {
	server, namespace := newPropertyClient(), trialNamespace(nil)
	random := rand.New(rand.NewPCG(*propertySeed, 0))
	var jobs []*unstructured.Unstructured
	var histories []string
	for i := range *propertyMutants {
		base := []string{"job", "trainjob", "job", "pod", "jobset"}[i%5]
		var edits []edit
		for range 1 + random.IntN(2) {
			pool := templateEdits[base]
			if random.IntN(6) == 0 {
				pool = searchEdits
			}
			edits = append(edits, pool[random.IntN(len(pool))].draw(random))
		}
		jobs, histories = append(jobs, edited(base, edits...)), append(histories, fmt.Sprintf("mutant %d, %s with %v", i, base, edits))
	}

	counts := map[string]int{}
	var failures []string
	for i, checked := range checkOnCluster(controlPlane.Config, namespace, jobs...) {
		job := jobs[i]
		job.SetNamespace(namespace)
		job.SetName(fmt.Sprintf("mutant-%d", i))
		admission := chain.Admit(ctx, admit.Request{Object: job})
		aboutTemplate := !slices.ContainsFunc(admission.Faults(), func(f admit.Finding) bool {
			return !strings.Contains(f.Field, "Template") || deliberate.MatchString(f.Message)
		})
		var problem any
		switch {
		case admission.Verdict == admit.Errored || checked.Verdict == check.Errored:
			problem = fmt.Sprint("no verdict: ", admission.Errors, checked.Findings)
		case admission.Verdict == admit.Admitted:
			err := startTrials(server, job, true)
			if counts[fmt.Sprint("admitted, and the server takes it: ", err == nil)]++; (err == nil) != (checked.Verdict == check.Admitted) {
				problem = fmt.Sprintf("the server says %v, and check --cluster says %v", err, checked.Findings)
			}
		case aboutTemplate:
			if counts["refused for the server's sake"]++; startTrials(server, job, false) == nil {
				problem = fmt.Sprint("the server takes it, and admission says ", admission.Faults())
			}
		}
		if problem != nil {
			failures = append(failures, fmt.Sprintf("%s\n  %v", histories[i], problem))
		}
	}
	if len(failures) > 0 {
		Fail(fmt.Sprintf("with -property.seed=%d:\n%s", *propertySeed, strings.Join(failures, "\n")))
	}
	AddReportEntry("mutants", counts, ReportEntryVisibilityFailureOrVerbose)
	Expect(counts).To(And(HaveLen(3), HaveEach(BeNumerically(">", *propertyMutants/20))), "each outcome must be common")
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

// startTrials does what the controller's first pass would. Only an admitted job is stored, as its status needs that.
func startTrials(server client.Client, manifest *unstructured.Unstructured, admitted bool) error {
	if !admitted {
		manifest.SetUID("refused")
	} else if err := server.Create(ctx, manifest); err != nil {
		return fmt.Errorf("the job: %w", err)
	}
	// Go's types drop a zero that Trainer's CRD refuses.
	if spec, found, _ := unstructured.NestedMap(manifest.Object, "spec", "trainJobTemplate", "spec"); found && !admitted {
		written := object(`{apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, metadata: {name: as-written, namespace: default}}`)
		written.Object["spec"] = spec
		if err := server.Create(ctx, written, client.DryRunAll); err != nil && !strings.Contains(err.Error(), "resourcesPerNode") {
			return err
		}
	}
	job := &api.OptimizationJob{}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(manifest.Object, job); err != nil {
		return fmt.Errorf("decoding the job: %w", err)
	}
	kind, err := workload.For(job)
	if err != nil {
		return err
	}
	next := plan.Next(plan.Input{Job: job, Now: time.Now()})
	if len(next.Create) == 0 {
		return fmt.Errorf("no trial starts: %v", next.Status.Conditions)
	}
	job.Status = next.Status
	if err := server.Status().Update(ctx, job.DeepCopy(), client.DryRunAll); admitted && err != nil {
		return fmt.Errorf("the status: %w", err)
	}
	for _, trial := range next.Create[:1] {
		child := kind.Build(trial)
		if err := server.Create(ctx, child, client.DryRunAll); err != nil {
			return fmt.Errorf("the child: %w", err)
		}
		template, err := podTemplateOf(child)
		if err != nil {
			return fmt.Errorf("the pod: %w", err)
		}
		pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
		pod.Namespace, pod.Name = child.GetNamespace(), child.GetName()
		if err := server.Create(ctx, pod, client.DryRunAll); err != nil {
			return fmt.Errorf("the pod: %w", err)
		}
		// This server runs without the admission plugin that looks for the account.
		account := client.ObjectKey{Namespace: pod.Namespace, Name: cmp.Or(pod.Spec.ServiceAccountName, "default")}
		if err := server.Get(ctx, account, &corev1.ServiceAccount{}); err != nil {
			return err
		}
	}
	return nil
}

// podTemplateOf stands in for a TrainJob's runtime with one that has nothing but images, and one pod for everything.
func podTemplateOf(child client.Object) (pod corev1.PodTemplateSpec, err error) {
	switch child := child.(type) {
	case *batchv1.Job:
		return child.Spec.Template, nil
	case *unstructured.Unstructured:
		template := child.Object
		if jobs, found, _ := unstructured.NestedSlice(template, "spec", "replicatedJobs"); found {
			template, _, _ = unstructured.NestedMap(jobs[0].(map[string]any), "template", "spec", "template")
		}
		return pod, runtime.DefaultUnstructuredConverter.FromUnstructured(map[string]any{"spec": template["spec"]}, &pod)
	}
	spec := child.(*trainer.TrainJob).Spec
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
	if spec.RuntimeRef.Name != "torch-distributed" || *cmp.Or(spec.RuntimeRef.Kind, new("ClusterTrainingRuntime")) != "ClusterTrainingRuntime" {
		err = errors.New("there is no such runtime")
	}
	return pod, err
}
