package integration_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/crds"
)

const (
	fixtureDir       = "testdata/stored/v1alpha1"
	fixtureSeparator = "\n---\n"
)

// fixture is what a release left in a cluster: one of our objects, and the children of its running trials.
type fixture struct {
	name, text string
	object     *unstructured.Unstructured
	children   []*unstructured.Unstructured
}

func fixturePath(name string) string { return filepath.Join(fixtureDir, name+".yaml") }

func readFixtures(g Gomega) []fixture {
	paths, err := filepath.Glob(fixturePath("*"))
	g.Expect(err).NotTo(HaveOccurred())
	var fixtures []fixture
	for _, path := range paths {
		text, err := os.ReadFile(path)
		g.Expect(err).NotTo(HaveOccurred())
		var objects []*unstructured.Unstructured
		for document := range strings.SplitSeq(string(text), fixtureSeparator) {
			object := &unstructured.Unstructured{}
			g.Expect(yaml.Unmarshal([]byte(document+"\n"), object)).To(Succeed(), path)
			objects = append(objects, object)
		}
		fixtures = append(fixtures, fixture{strings.TrimSuffix(filepath.Base(path), ".yaml"), string(text), objects[0], objects[1:]})
	}
	return fixtures
}

// leaves returns each scalar and each empty object or list in value, by a path such as .spec.parameters[0].name.
func leaves(value any) map[string]any {
	found := map[string]any{}
	var visit func(path string, value any)
	visit = func(path string, value any) {
		before := len(found)
		switch value := value.(type) {
		case map[string]any:
			for key, member := range value {
				visit(path+"."+key, member)
			}
		case []any:
			for i, item := range value {
				visit(fmt.Sprintf("%s[%d]", path, i), item)
			}
		}
		if len(found) == before {
			found[path] = value
		}
	}
	visit("", value)
	return found
}

// lostFrom lists what after lacks or has changed of the spec and status in before, and any item that it adds to a
// list. It may have more fields, because a later version may add some.
func lostFrom(before, after map[string]any) []string {
	var lost []string
	var compare func(path string, before, after any)
	compare = func(path string, before, after any) {
		switch before := before.(type) {
		case map[string]any:
			if after, ok := after.(map[string]any); ok {
				for key := range before {
					compare(path+"."+key, before[key], after[key])
				}
				return
			}
		case []any:
			if after, ok := after.([]any); ok && len(after) == len(before) {
				for i := range before {
					compare(fmt.Sprintf("%s[%d]", path, i), before[i], after[i])
				}
				return
			}
		default:
			if before == nil || before == after {
				return
			}
		}
		lost = append(lost, fmt.Sprintf("%s was %v and is %v", path, before, after))
	}
	compare("spec", before["spec"], after["spec"])
	compare("status", before["status"], after["status"])
	return lost
}

func TestFixturesSurviveTheGoTypes(t *testing.T) {
	scheme := runtime.NewScheme()
	NewWithT(t).Expect(v1alpha1.AddToScheme(scheme)).To(Succeed())
	strict := serializer.NewCodecFactory(scheme, serializer.EnableStrict).UniversalDeserializer()
	for _, f := range readFixtures(NewWithT(t)) {
		t.Run(f.name, func(t *testing.T) {
			g := NewWithT(t)
			text, err := f.object.MarshalJSON()
			g.Expect(err).NotTo(HaveOccurred())
			typed, _, err := strict.Decode(text, nil, nil)
			g.Expect(err).NotTo(HaveOccurred())
			encoded, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(lostFrom(f.object.Object, encoded)).To(BeEmpty())
		})
	}
}

func TestFixturesNameNoPathOfAMachine(t *testing.T) {
	g := NewWithT(t)
	absolutePath := regexp.MustCompile(`[\s"'=](/[-\w.]+){2,}`)
	for _, f := range readFixtures(g) {
		// The API server gives every container this one.
		g.Expect(absolutePath.FindAllString(strings.ReplaceAll(f.text, "/dev/termination-log", ""), -1)).To(BeEmpty(), f.name)
	}
}

func TestFixturesAreAllThere(t *testing.T) {
	for name := range recordings {
		NewWithT(t).Expect(fixturePath(name)).To(BeARegularFile(), "see docs/contributing.md for how to record it")
	}
}

// The fixtures have to grow with the API: what none of them holds could break unnoticed.
func TestFixturesHoldEveryFieldAndValue(t *testing.T) {
	g := NewWithT(t)
	held := sets.New[string]()
	index := regexp.MustCompile(`\[\d+\]`)
	for _, f := range readFixtures(g) {
		for path, value := range leaves(f.object.Object) {
			path = f.object.GetKind() + index.ReplaceAllString(path, "[]")
			held.Insert(fmt.Sprintf("%s=%v", path, value))
			for end, char := range path + "." {
				if char == '.' || char == '[' {
					held.Insert(path[:end])
				}
			}
		}
	}

	wanted := sets.New[string]()
	borrowed := regexp.MustCompile(`Template\.(spec|metadata)$|\.conditions$`)
	var want func(path string, schema apiextensionsv1.JSONSchemaProps)
	want = func(path string, schema apiextensionsv1.JSONSchemaProps) {
		wanted.Insert(strings.TrimSuffix(path, "[]"))
		if borrowed.MatchString(path) {
			return
		}
		for _, value := range schema.Enum {
			wanted.Insert(path + "=" + strings.Trim(string(value.Raw), `"`))
		}
		for name, property := range schema.Properties {
			want(path+"."+name, property)
		}
		if schema.Items != nil {
			want(path+"[]", *schema.Items.Schema)
		}
	}
	for _, file := range []string{crdFile, policyCRDFile} {
		text, err := crds.Files.ReadFile(file)
		g.Expect(err).NotTo(HaveOccurred())
		var crd apiextensionsv1.CustomResourceDefinition
		g.Expect(yaml.Unmarshal(text, &crd)).To(Succeed())
		want(crd.Spec.Names.Kind, *crd.Spec.Versions[0].Schema.OpenAPIV3Schema)
	}
	g.Expect(sets.List(wanted.Difference(held))).To(BeEmpty(), "record a new fixture that holds these")
}

func TestFixturesHoldEveryReason(t *testing.T) {
	g := NewWithT(t)
	held := sets.New(
		// Only Events have these.
		v1alpha1.ReasonReopened, v1alpha1.ReasonAdopted, v1alpha1.ReasonEdited,
		// These need an object that this CRD does not store, and one of 1.5 MB.
		v1alpha1.ReasonIncompatibleCRD, v1alpha1.ReasonInvalidSpec, v1alpha1.ReasonTrialHistoryExhausted)
	for _, f := range readFixtures(g) {
		for path, value := range leaves(f.object.Object["status"]) {
			if strings.HasSuffix(path, ".reason") {
				held.Insert(value.(string))
			}
		}
	}
	source, err := os.ReadFile(root + "/api/v1alpha1/constants.go")
	g.Expect(err).NotTo(HaveOccurred())
	wanted := sets.New[string]()
	for _, match := range regexp.MustCompile(`Reason\w+ += "(\w+)"`).FindAllStringSubmatch(string(source), -1) {
		wanted.Insert(match[1])
	}
	g.Expect(sets.List(wanted)).To(Equal(sets.List(held)), "record a new fixture for a new reason, and keep the constant of an old one")
}
