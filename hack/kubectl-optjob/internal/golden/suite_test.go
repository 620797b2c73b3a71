// Package golden_test runs optjob's own cases, and check --cluster, both offline and against a real API server.
package golden_test

import (
	"context"
	"fmt"
	"testing"
	"testing/fstest"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/conformance"
	"github.com/optjob/optjob/hack/localcluster/controlplane"
)

const (
	root = "../../../.."
	// install is kustomize/default with the quota component.
	install = "testdata/install"
)

var (
	ctx = context.Background()
	// cases is loaded before the specs are built.
	cases []*conformance.Case

	// controlPlane has install applied, and no controller.
	controlPlane *controlplane.ControlPlane
	// chain has the embedded CRDs and policies, quota included.
	chain *admit.Chain

	offline *conformance.Offline
	cluster *conformance.Cluster
	// probe passes only while the server admits jobs and keeps their history.
	probe *conformance.Case
)

func TestGolden(t *testing.T) {
	var err error
	if cases, err = conformance.Load(conformance.BuiltIn()); err != nil {
		t.Fatal(err)
	}
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	SetDefaultEventuallyPollingInterval(50 * time.Millisecond)
	RunSpecs(t, "Golden")
}

var _ = BeforeSuite(func() {
	ctrl.SetLogger(GinkgoLogr)
	objects, err := admit.EmbeddedWithQuota()
	Expect(err).NotTo(HaveOccurred())
	offline, err = conformance.NewOffline(objects...)
	Expect(err).NotTo(HaveOccurred())
	chain = offline.Chain()
	// Reading the overlay in this process also makes go test drop its cached result when the overlay changes.
	Expect(admit.Render(install)).NotTo(BeEmpty())

	controlPlane, err = controlplane.Start(ctx, controlplane.Options{})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(controlPlane.Stop)

	// The old objects are stored while there are no policies to refuse them.
	Expect(controlPlane.Install(ctx, "testdata/crds")).To(Succeed())
	cluster, err = conformance.NewCluster(controlPlane.Config, conformance.ClusterOptions{ThrowawayNamespaces: true, ReplaceCRD: replaceCRD})
	Expect(err).NotTo(HaveOccurred())
	probe = parseCase(`{name: probe, base: running, subresource: status, patch: {}, expect: {verdict: admit, object: {status: {trials: [{}, {}]}}}}`)
	Expect(cluster.Store(ctx, append([]*conformance.Case{probe}, cases...))).To(Succeed())

	Expect(controlPlane.Install(ctx, install)).To(Succeed())
	awaitPassing(parseCase(`{name: the policies have their parameters, base: job, expect: {verdict: admit}}`))
	cluster.Settle(ctx)
})

func parseCase(text string, bases ...conformance.Folder) *conformance.Case {
	GinkgoHelper()
	parsed, err := conformance.Load(conformance.Folder{FS: fstest.MapFS{"inline.yaml": {Data: []byte("---\n" + text)}}}, append(bases, conformance.BuiltIn())...)
	Expect(err).NotTo(HaveOccurred())
	return parsed[0]
}

func awaitPassing(c *conformance.Case) {
	GinkgoHelper()
	Eventually(func() string { return problem(cluster.Run(ctx, c)) }).Should(BeEmpty())
}

// problem says why a case did not pass. Here nothing may be skipped.
func problem(outcome conformance.Outcome) string {
	if outcome.Skipped != "" {
		return "skipped: " + outcome.Skipped
	}
	return outcome.Failure
}

// replaceCRD gets past crd-guard in the way that its message recommends, and then takes the annotation off again.
func replaceCRD(ctx context.Context, crd *unstructured.Unstructured) error {
	client, err := dynamic.NewForConfig(controlPlane.Config)
	if err != nil {
		return err
	}
	crds := client.Resource(schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"})
	unguarded := crd.DeepCopy()
	unguarded.SetAnnotations(labels.Merge(crd.GetAnnotations(), labels.Set{"trainer.kubeflow.org/allow-history-loss": "true"}))
	for _, next := range []*unstructured.Unstructured{unguarded, crd.DeepCopy()} {
		current, err := crds.Get(ctx, crd.GetName(), metav1.GetOptions{})
		if err != nil {
			return err
		}
		next.SetResourceVersion(current.GetResourceVersion())
		if _, err := crds.Update(ctx, next, metav1.UpdateOptions{}); err != nil {
			return fmt.Errorf("replacing the CRD: %w", err)
		}
	}
	// The server goes on serving the previous schema for a moment.
	DeferCleanup(awaitPassing, probe)
	return nil
}
