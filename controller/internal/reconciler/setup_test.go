package reconciler

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/localcluster/controlplane"
)

func TestAChildIsCachedOnlyWithTheJobLabelAndWithoutItsSpec(t *testing.T) {
	g, ctx := NewWithT(t), t.Context()
	server, err := controlplane.Start(ctx, controlplane.Options{})
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { g.Expect(server.Stop()).To(Succeed()) })
	g.Expect(server.Install(ctx, "../../../crds")).To(Succeed())
	scheme, err := NewScheme()
	g.Expect(err).NotTo(HaveOccurred())
	live, err := client.New(server.Config, client.Options{Scheme: scheme})
	g.Expect(err).NotTo(HaveOccurred())
	for name, labels := range map[string]map[string]string{"child": {api.LabelOptimizationJob: "tune"}, "stranger": nil} {
		g.Expect(live.Create(ctx, &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: name, Labels: labels},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "train", Image: "train"}}},
		})).To(Succeed())
	}

	for _, namespaces := range [][]string{nil, {metav1.NamespaceDefault}} {
		options, err := CacheOptions(namespaces)
		g.Expect(err).NotTo(HaveOccurred())
		options.Scheme = scheme
		cached, err := cache.New(server.Config, options)
		g.Expect(err).NotTo(HaveOccurred())
		go func() { _ = cached.Start(ctx) }()
		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("PodList"))
		g.Eventually(cached.List, "1m").WithArguments(ctx, list, client.InNamespace(metav1.NamespaceDefault)).Should(Succeed())
		g.Expect(list.Items).To(HaveExactElements(HaveField("Object", HaveKeyWithValue("spec", Not(HaveKey("containers"))))))
	}
}
