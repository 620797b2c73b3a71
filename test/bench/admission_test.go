package bench_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/hack/localcluster/controlplane"
)

// BenchmarkAdmission sends one job as a dry run to two API servers in turn. One has Trainer's
// CRD without its webhook, and the other has our CRD, first alone and then with the policies.
func BenchmarkAdmission(b *testing.B) {
	const warmUp, requests = 100, 500
	ctx := b.Context()
	theirs, ours := startServer(b), startServer(b)
	trainerDir, err := controlplane.TrainerDir(ctx)
	must(b, err)
	crd := filepath.Join(trainerDir, "manifests/base/crds/trainer.kubeflow.org_optimizationjobs.yaml")
	measure(b, theirs.Kubectl(ctx, "apply", "--server-side", "--filename", crd), "", 0)
	measure(b, theirs.Kubectl(ctx, "wait", "--for=condition=Established", "--filename", crd), "", 0)
	must(b, ours.Install(ctx, "../../crds"))

	// Trainer has no step, and requires an algorithm.
	manifest := strings.Replace(fmt.Sprintf(jobHead, 0, 20), `, step: "0.1"`, "", 1) + "  searchAlgorithm: {random: {}}\n" + trainJobTemplate
	job := &unstructured.Unstructured{}
	must(b, yaml.Unmarshal([]byte(manifest), job))
	job.SetNamespace(namespace)
	clients := []client.Client{connect(b, theirs.Config), connect(b, ours.Config)}
	compare := func(what string) float64 {
		var times [2][]time.Duration
		for i := range 2 * (warmUp + requests) {
			began := time.Now()
			must(b, clients[i%2].Create(ctx, job.DeepCopy(), client.DryRunAll, client.FieldValidation("Strict")))
			times[i%2] = append(times[i%2], time.Since(began))
		}
		limit, took := median(times[0][warmUp:]), median(times[1][warmUp:])
		b.Logf("median of %d requests: %s %v, Trainer's CRD %v, ratio %.2f", requests, what, took, limit, ratio(took, limit))
		return ratio(took, limit)
	}
	compare("our CRD alone")
	must(b, ours.Install(ctx, "../../policies"))
	atMost(b, "CRD and policies / Trainer's CRD", compare("with the policies"), 2)
}
