package dist_test

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	. "github.com/onsi/gomega/gstruct"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
)

var components = []string{"monitoring", "quota", "workloads"}

// parse returns objects by KIND/NAME.
func parse(manifests string) map[string]*unstructured.Unstructured {
	GinkgoHelper()
	objects := map[string]*unstructured.Unstructured{}
	for decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(manifests)); ; {
		var object unstructured.Unstructured
		err := decoder.Decode(&object)
		if errors.Is(err, io.EOF) {
			return objects
		}
		Expect(err).NotTo(HaveOccurred())
		objects[object.GetKind()+"/"+object.GetName()] = &object
	}
}

func enable(components ...string) (flags []string) {
	for _, name := range components {
		flags = append(flags, "--set", "components."+name+"=true")
	}
	return flags
}

func render(flags ...string) (string, error) {
	return try("helm", append([]string{"template", "optjob", chart()}, flags...)...)
}

var _ = Describe("The chart's templates", func() {
	It("pass Helm's linter", func() {
		run("helm", append([]string{"lint", "--strict", chart()}, enable(components...)...)...)
	})

	DescribeTable("give what kustomize gives, but for the namespace and a guard that stays", func(components ...string) {
		// YAML would read this name as a number.
		const namespace = "2024"
		want := parse(run("kubectl", "kustomize", overlay("moved", components...)))
		delete(want, "Namespace/moved")
		manifests, err := render(append(enable(components...), "--namespace", namespace)...)
		Expect(err).NotTo(HaveOccurred())
		got := parse(manifests)
		Expect(got).To(HaveLen(len(want)))
		for name, object := range want {
			// Kustomize takes the policies for namespaced kinds.
			if strings.HasPrefix(name, "ValidatingAdmissionPolicy") {
				object.SetNamespace("")
			}
			if object.GetName() == "optjob-crd-guard" {
				Expect(unstructured.SetNestedField(object.Object, "keep", "metadata", "annotations", "helm.sh/resource-policy")).To(Succeed())
			}
			text, err := json.Marshal(object)
			Expect(err).NotTo(HaveOccurred())
			Expect(json.Marshal(got[name])).To(MatchJSON(strings.ReplaceAll(string(text), `"namespace":"moved"`, `"namespace":"`+namespace+`"`)), name)
		}
	},
		Entry("by default"),
		Entry("with one component", "quota"),
		Entry("with the others", "monitoring", "workloads"),
	)

	It("put each value in the controller's pod, and keep text as text", func() {
		manifests, err := render("--values", write("values.yaml", `
image: registry.example.com:5000/optjob@sha256:00
imagePullSecrets: [{name: pull}]
resources: {limits: {memory: 1Gi}, requests: null}
nodeSelector: {pool: "010"}
tolerations: [{operator: Exists}]
affinity: {podAntiAffinity: {}}
priorityClassName: "no"
podAnnotations: {note: "a: b\n---\n{{ c }}"}
extraArgs: ["--namespaces=a,b"]
`))
		Expect(err).NotTo(HaveOccurred())
		pod, _, err := unstructured.NestedMap(parse(manifests)["Deployment/optjob-controller"].Object, "spec", "template")
		Expect(err).NotTo(HaveOccurred())
		asJSON := func(text string) OmegaMatcher { return WithTransform(json.Marshal, MatchJSON(text)) }
		Expect(pod["metadata"]).To(HaveKeyWithValue("annotations", asJSON(`{"note": "a: b\n---\n{{ c }}"}`)))
		Expect(pod["spec"]).To(MatchKeys(IgnoreExtras, Keys{
			"imagePullSecrets":  asJSON(`[{"name": "pull"}]`),
			"nodeSelector":      asJSON(`{"kubernetes.io/os": "linux", "pool": "010"}`),
			"tolerations":       asJSON(`[{"operator": "Exists"}]`),
			"affinity":          asJSON(`{"podAntiAffinity": {}}`),
			"priorityClassName": Equal("no"),
			"containers": ConsistOf(MatchKeys(IgnoreExtras, Keys{
				"image":     Equal("registry.example.com:5000/optjob@sha256:00"),
				"resources": asJSON(`{"limits": {"memory": "1Gi"}}`),
				"args":      ContainElements("--leader-elect", "--namespaces=a,b"),
			})),
		}))
	})

	DescribeTable("refuse", func(flag, complaint string) {
		Expect(render(flag)).Error().To(MatchError(ContainSubstring(complaint)))
	},
		Entry("a misspelled value", "--set=imag=x", "'imag' not allowed"),
		Entry("a component of another overlay", "--set=components.argocd=true", "'argocd' not allowed"),
		Entry("a switch as text, which would count as true", "--set-string=components.quota=false", "want boolean"),
		Entry("an image in parts", "--set=image.tag=v1", "want string"),
		Entry("an empty image", "--set=image=", "minLength"),
		Entry("a Kubernetes that is too old", "--kube-version=v1.31.9", "requires kubeVersion"),
	)
})
