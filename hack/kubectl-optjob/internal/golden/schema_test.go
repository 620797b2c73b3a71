package golden_test

import (
	"fmt"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/yannh/kubeconform/pkg/resource"
	"github.com/yannh/kubeconform/pkg/validator"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/conformance"
)

// schemaLocation is the value that docs/clients.md gives for -schema-location.
const schemaLocation = "crds/schema/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json"

var _ = Describe("The JSON Schema, in kubeconform,", Ordered, ContinueOnFailure, func() {
	var kubeconform validator.Validator
	BeforeAll(func() {
		var err error
		kubeconform, err = validator.New([]string{root + "/" + schemaLocation}, validator.Opts{Strict: true})
		Expect(err).NotTo(HaveOccurred())
	})

	validate := func(object *unstructured.Unstructured) validator.Result {
		GinkgoHelper()
		data, err := yaml.Marshal(object)
		Expect(err).NotTo(HaveOccurred())
		return kubeconform.ValidateResource(resource.Resource{Bytes: data})
	}
	expectValid := func(object *unstructured.Unstructured, source any) {
		GinkgoHelper()
		result := validate(object)
		Expect(result.Status).To(Equal(validator.Valid), "%s: %v", source, result.Err)
	}
	isOurs := func(object *unstructured.Unstructured) bool {
		return object != nil && strings.HasPrefix(object.GetKind(), "Optimization")
	}
	sent := func(c *conformance.Case) *unstructured.Unstructured {
		GinkgoHelper()
		request, err := offline.Request(ctx, c)
		Expect(err).NotTo(HaveOccurred())
		return request.Object
	}
	// with returns a base with one value put in, and the real server's answer to it.
	with := func(base, path, value string) (*unstructured.Unstructured, admit.Result) {
		GinkgoHelper()
		start := "base: " + base
		if base == "policy" {
			start = "object: {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 9}}"
		}
		c := parseCase(fmt.Sprintf("{name: edit, %s, patch: [{op: add, path: %q, value: %s}], expect: {verdict: admit}}", start, path, value))
		return sent(c), cluster.Run(ctx, c).Result
	}

	It("takes every example", func() {
		overlays, err := filepath.Glob(root + "/kustomize/examples/*")
		Expect(err).NotTo(HaveOccurred())
		Expect(overlays).NotTo(BeEmpty())
		for _, overlay := range overlays {
			var ours []*unstructured.Unstructured
			Expect(admit.Render(overlay)).To(ContainElement(Satisfy(isOurs), &ours), overlay)
			for _, object := range ours {
				expectValid(object, overlay)
			}
		}
	})

	It("takes every case that is admitted, as sent and as stored", func() {
		var checked []string
		for _, c := range cases {
			if c.Expect.Verdict == conformance.Deny {
				continue
			}
			for _, object := range []*unstructured.Unstructured{sent(c), runOffline(c).Result.Object} {
				if isOurs(object) {
					expectValid(object, c)
					checked = append(checked, object.GetKind())
				}
			}
		}
		Expect(checked).To(ContainElements("OptimizationJob", "OptimizationPolicy"))
	})

	const (
		pod       = "/spec/jobTemplate/spec/template"
		container = pod + "/spec/containers/0"
	)

	DescribeTable("takes, like the server,", func(base, path, value string) {
		object, answer := with(base, path, value)
		Expect(answer.Verdict).To(Equal(admit.Admitted), "%v %v", answer.Denials, answer.Errors)
		expectValid(object, path)
	},
		Entry("null for an optional field", "job", "/spec/searchAlgorithm", "null"),
		Entry("null for an enum", "job", "/spec/retainTrials", "null"),
		Entry("null in a map", "job", pod+"/metadata", "{labels: {team: null}}"),
		Entry("what kubectl create writes in a template", "job", pod+"/metadata", "{creationTimestamp: null}"),
		Entry("fields left to their defaults", "job", "/spec/objectives", "[{}]"),
		Entry("a list key left to its default", "job", container+"/ports", "[{containerPort: 80}]"),
		Entry("a quantity as an integer or a string", "job", container+"/resources", "{limits: {cpu: 2, memory: 1Gi}}"),
		Entry("a policy's quantities", "policy", "/spec/maxResources", "{cpu: 2, memory: 1Gi}"),
		Entry("anything in another kind's spec", "otherkind", "/spec/workloadTemplate/spec/extra", "{deep: [1, null, {a: b}]}"),
		Entry("a generated name", "job", "/metadata", "{generateName: tune-}"),
		Entry("a finalizer given twice", "job", "/metadata/finalizers", "[example.com/keep, example.com/keep]"),
		Entry("all sorts of metadata", "job", "/metadata", `{name: tune, creationTimestamp: null, labels: {a: b}, finalizers: [example.com/keep],
			ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: owner, uid: "1"}],
			managedFields: [{manager: m, operation: Update, apiVersion: trainer.kubeflow.org/v1alpha1, fieldsType: FieldsV1, fieldsV1: {"f:spec": {}}}]}`),
	)

	DescribeTable("refuses, like the server,", func(base, path, value, complaint string) {
		object, answer := with(base, path, value)
		Expect(answer.Verdict).To(Equal(admit.Denied), "%v", answer.Errors)
		result := validate(object)
		Expect(result.Status).To(Equal(validator.Invalid))
		Expect(result.Err).To(MatchError(ContainSubstring(complaint)))
	},
		Entry("an unknown field at the top", "job", "/numTrials", "4", "'numTrials' not allowed"),
		Entry("an unknown field in the spec", "job", "/spec/numTrails", "4", "'numTrails' not allowed"),
		Entry("an unknown field in metadata", "job", "/metadata/lables", "{}", "'lables' not allowed"),
		Entry("an unknown field in a container", "job", container+"/comand", "[ls]", "'comand' not allowed"),
		Entry("an unknown field in a TrainJob", "trainjob", "/spec/trainJobTemplate/spec/runtime", "torch", "'runtime' not allowed"),
		Entry("an unknown field beside another kind's spec", "otherkind", "/spec/workloadTemplate/succeeded", "{}", "'succeeded' not allowed"),
		Entry("a field where there are none", "job", "/spec/searchAlgorithm", "{grid: {seed: 1}}", "'seed' not allowed"),
		Entry("an unknown field in a policy", "policy", "/spec/maxTrails", "4", "'maxTrails' not allowed"),
		Entry("a bound without quotes", "job", "/spec/parameters/0/searchSpace/logUniform/min", "0.001", "min': got number, want string"),
		Entry("a count in quotes", "job", "/spec/numTrials", `"4"`, "numTrials': got string"),
		Entry("a label that is a number", "job", "/metadata/labels", "{version: 1}", "version': got number"),
		Entry("a quantity that is a list", "job", container+"/resources", "{limits: {cpu: [1]}}", "cpu': got array"),
		Entry("too many trials", "job", "/spec/numTrials", "1001", "numTrials': maximum"),
		Entry("no parameters", "job", "/spec/parameters", "[]", "parameters': minItems"),
		Entry("a misspelled enum", "job", "/spec/objectives/0/direction", "maximise", "direction': value must be one of"),
		Entry("a missing field", "job", "/spec/parameters/0", "{name: lr}", "missing property 'searchSpace'"),
		Entry("null for a required field", "job", "/spec/objectives", "null", "objectives': got null"),
		Entry("null in a list", "job", container+"/args", "[null]", "args/0': got null"),
		Entry("a choice given twice", "job", "/spec/parameters/0/searchSpace", "{categorical: {choices: [a, a]}}", "are equal"),
		Entry("no name", "job", "/metadata", "{labels: {a: b}}", "missing property 'name'"),
	)

	// kubeconform picks a schema by these two, but an editor is told which one to use.
	DescribeTable("holds a manifest to its own", func(field, value string) {
		pinned, err := validator.New([]string{root + "/crds/schema/trainer.kubeflow.org/optimizationjob_v1alpha1.json"}, validator.Opts{})
		Expect(err).NotTo(HaveOccurred())
		object := sent(parseCase("{name: plain, base: job, expect: {verdict: admit}}"))
		object.Object[field] = value
		data, err := object.MarshalJSON()
		Expect(err).NotTo(HaveOccurred())
		Expect(pinned.ValidateResource(resource.Resource{Bytes: data}).ValidationErrors).To(ConsistOf(HaveField("Path", "/"+field)))
	},
		Entry("apiVersion", "apiVersion", "kubeflow.org/v1alpha1"),
		Entry("kind", "kind", "OptimisationJob"),
	)
})
