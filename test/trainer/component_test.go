package trainer_test

import (
	"flag"
	"fmt"
	"strings"

	"github.com/kubeflow/trainer/v2/pkg/features"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/yaml"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
)

// gates returns which of Trainer's gates are on, combining the config file and the flag as Trainer's main does.
func gates(deployment *appsv1.Deployment, configMap *corev1.ConfigMap) (on []string) {
	GinkgoHelper()
	var config struct{ FeatureGates map[string]bool }
	Expect(yaml.Unmarshal([]byte(configMap.Data["controller_manager_config.yaml"]), &config)).To(Succeed())
	flags := flag.NewFlagSet("manager", flag.ContinueOnError)
	flags.String("config", "", "")
	flags.String("zap-log-level", "", "")
	override := flags.String("feature-gates", "", "")
	for _, container := range deployment.Spec.Template.Spec.Containers {
		if container.Name == "manager" {
			Expect(flags.Parse(container.Args)).To(Succeed())
		}
	}
	gate := utilfeature.DefaultMutableFeatureGate.DeepCopy()
	Expect(gate.SetFromMap(config.FeatureGates)).To(Succeed())
	Expect(gate.Set(*override)).To(Succeed())
	for name := range gate.GetAll() {
		if (name == features.OptimizationJob || strings.HasPrefix(string(name), "TrainJob")) && gate.Enabled(name) {
			on = append(on, string(name))
		}
	}
	return on
}

// documents returns the rendered objects of one kind and name.
func documents(rendered, kind, name string) (found []string) {
	for document := range strings.SplitSeq(rendered, "\n---\n") {
		if document += "\n"; strings.Contains(document, "\nkind: "+kind+"\n") && strings.Contains(document, "\n  name: "+name+"\n") {
			found = append(found, document)
		}
	}
	return found
}

func decode[T any](documents ...string) *T {
	GinkgoHelper()
	Expect(documents).To(HaveLen(1))
	object := new(T)
	Expect(yaml.Unmarshal([]byte(documents[0]), object)).To(Succeed())
	return object
}

var _ = Describe("The component", func() {
	const component = "components: [../kustomize/components/trainer]\n"
	var w *workspace
	BeforeEach(func() {
		w = newWorkspace()
		w.addManifests()
	})

	DescribeTable("turns off only the OptimizationJob gate", func(patch string, want ...string) {
		w.write("base/kustomization.yaml", fmt.Sprintf(
			"resources: [../upstream/base/manager, ../upstream/base/webhook]\npatches: [{target: {kind: Deployment}, patch: '%s'}]", patch))
		w.write("top/kustomization.yaml", "resources: [../base]\n"+component)
		rendered := w.run("kubectl kustomize top")
		Expect(gates(
			decode[appsv1.Deployment](documents(rendered, "Deployment", trainerName)...),
			decode[corev1.ConfigMap](documents(rendered, "ConfigMap", configName)...),
		)).To(ConsistOf(want))
	},
		Entry("when an argument sets gates too",
			`[{"op": "add", "path": "/spec/template/spec/containers/0/args/-",
			   "value": "--feature-gates=OptimizationJob=true,TrainJobDynamicResourceAllocation=true"}]`,
			"TrainJobStatus", "TrainJobDynamicResourceAllocation"),
		Entry("when a sidecar comes first",
			`[{"op": "add", "path": "/spec/template/spec/containers/0", "value": {"name": "proxy", "args": ["run"]}}]`,
			"TrainJobStatus"),
	)

	DescribeTable("leaves our CRD in an overlay of both projects", func(kustomization func() string) {
		w.write("platform/kustomization.yaml", kustomization())
		crds := documents(w.run("kubectl kustomize platform"), "CustomResourceDefinition", crdName)
		Expect(crds).To(HaveExactElements(ContainSubstring("maxFailedTrials")))
	},
		Entry("as the page lays it out", func() string { return block("platform") }),
		Entry("when it runs over our CRD", func() string {
			return "resources: [../upstream/base/manager, ../upstream/base/webhook, ../kustomize/default]\n" + component
		}),
	)

	It("cannot help an overlay that lists both CRDs itself", func() {
		w.write("flat/kustomization.yaml", "resources: [../upstream/overlays/manager, ../kustomize/default]\n"+component)
		Expect(w.try("kubectl kustomize flat")).Error().To(MatchError(ContainSubstring("already registered id")))
	})
})
