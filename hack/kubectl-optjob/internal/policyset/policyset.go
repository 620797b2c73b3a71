// Package policyset reads what --policies names, and knows where each CRD, policy and rule stands.
package policyset

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/manifest"
)

// Usage describes the flag.
const Usage = "use the CRDs and policies at `PATH`, not the built-in ones: a kustomization, a directory, a file, or - for standard input; repeatable"

const (
	crdKind    = "CustomResourceDefinition"
	policyKind = "ValidatingAdmissionPolicy"
)

var remote = regexp.MustCompile(`^(\w+://|git@|git::|github\.com/)`)

// Set is what a cluster would have installed.
type Set struct {
	Objects   []*unstructured.Unstructured
	documents []*manifest.Document
}

// Read reads kustomizations, other directories, files, and "-" for stdin. Of two objects with one name, that of the
// later path counts. What a directory holds below one of the ignored ones is left out.
func Read(stdin io.Reader, paths []string, ignored ...string) (*Set, error) {
	set := &Set{}
	rendered := false
	for _, path := range paths {
		if remote.MatchString(path) {
			objects, err := admit.Render(path)
			if err != nil {
				return nil, err
			}
			set.Objects, rendered = append(set.Objects, objects...), true
			continue
		}
		documents, err := read(stdin, path, ignored)
		if err != nil {
			return nil, err
		}
		for _, document := range documents {
			set.Objects = append(set.Objects, document.Object())
		}
		set.documents, rendered = append(set.documents, documents...), rendered || manifest.IsKustomization(path)
	}
	// A program that fails leaves its pipe empty.
	if !rendered && !slices.ContainsFunc(set.Objects, func(o *unstructured.Unstructured) bool { return o.GetKind() == crdKind || o.GetKind() == policyKind }) {
		return nil, fmt.Errorf("--policies %s: found no kustomization, no CRD and no %s", strings.Join(paths, ", "), policyKind)
	}
	return set, nil
}

func read(stdin io.Reader, path string, ignored []string) ([]*manifest.Document, error) {
	if manifest.IsKustomization(path) {
		documents, errs := manifest.Kustomize(path)
		return documents, errs.Err()
	}
	if _, err := os.Stat(filepath.Join(path, "Chart.yaml")); err == nil {
		return nil, fmt.Errorf("%s is a Helm chart; pipe the output of helm template --include-crds to --policies -", path)
	}
	all, errs := manifest.Read(stdin, path)
	var documents []*manifest.Document
	first := map[[4]string]*manifest.Document{}
	for _, document := range all {
		object := document.Object()
		if document.InDirectory && slices.ContainsFunc(ignored, func(dir string) bool { return manifest.IsBelow(document.File, dir) }) {
			continue
		}
		if object == nil || object.GetKind() == "" || object.GetAPIVersion() == "" {
			if !document.InDirectory || object != nil && object.Object["metadata"] != nil {
				errs = append(errs, &manifest.Error{Position: document.Position, Cause: errors.New("not a Kubernetes object, which is a mapping with apiVersion and kind")})
			}
			continue
		}
		documents = append(documents, document)
		id := [4]string{object.GroupVersionKind().Group, object.GetKind(), object.GetNamespace(), object.GetName()}
		if other := first[id]; other == nil {
			first[id] = document
		} else if document.InDirectory && object.GetName() != "" && !reflect.DeepEqual(other.Value, document.Value) {
			// The order of a directory's files means nothing, and one of the two may be a patch.
			cause := fmt.Errorf("%s %s is also in %s; keep one, or name the kustomization that combines them", object.GetKind(), object.GetName(), other.Position)
			errs = append(errs, &manifest.Error{Position: document.Position, Cause: cause})
		}
	}
	return documents, errs.Err()
}

// WithCRDsFor returns the objects, and optjob's own CRDs for those of the kinds that they do not define. So a
// team's policies can be tried by themselves.
func (s *Set) WithCRDsFor(kinds []schema.GroupVersionKind) ([]*unstructured.Unstructured, error) {
	objects := slices.Clone(s.Objects)
	ours, err := admit.EmbeddedWithQuota()
	for _, crd := range ours {
		group, _, _ := unstructured.NestedString(crd.Object, "spec", "group")
		kind, _, _ := unstructured.NestedString(crd.Object, "spec", "names", "kind")
		used := slices.ContainsFunc(kinds, func(k schema.GroupVersionKind) bool { return k.Group == group && k.Kind == kind })
		defined := slices.ContainsFunc(s.Objects, func(o *unstructured.Unstructured) bool { return o.GetKind() == crdKind && o.GetName() == crd.GetName() })
		if crd.GetKind() == crdKind && used && !defined {
			objects = append(objects, crd)
		}
	}
	return objects, err
}

// Place is where something stands. It is empty for what is built in.
type Place struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Source is the template that Helm rendered it from.
	Source string `json:"source,omitempty"`
}

func (p Place) String() string {
	at := manifest.Position{File: p.File, Line: p.Line}.String()
	if p.Source != "" {
		return fmt.Sprintf("%s (%s)", p.Source, at)
	}
	return at
}

// Find returns the place of a field of an object.
func (s *Set) Find(kind, name, field string) Place {
	for _, document := range slices.Backward(s.documents) {
		if object := document.Object(); object.GetKind() == kind && object.GetName() == name {
			at := document.Find(field)
			return Place{at.File, at.Line, document.Source}
		}
	}
	return Place{}
}

// FindRule returns the place of a rule.
func (s *Set) FindRule(rule admit.Rule) Place {
	index := fmt.Sprintf("[%d]", rule.Index)
	if rule.OfPolicy() {
		return s.Find(policyKind, rule.Source, "spec."+rule.List+index)
	}
	field := "spec.versions[" + rule.Version + "].schema.openAPIV3Schema"
	for _, step := range schemaStep.FindAllStringSubmatch(rule.Path, -1) {
		if name := step[1] + step[2]; name != "" {
			field += ".properties[" + name + "]"
		} else if s.has(rule.Source, field+".items") {
			field += ".items"
		} else {
			field += ".additionalProperties"
		}
	}
	return s.Find(crdKind, rule.Source, field+".x-kubernetes-validations"+index)
}

var schemaStep = regexp.MustCompile(`\[\*\]|\["([^"]*)"\]|([^.\[]+)`)

func (s *Set) has(crd, field string) bool {
	return slices.ContainsFunc(s.documents, func(d *manifest.Document) bool {
		return d.Object().GetKind() == crdKind && d.Object().GetName() == crd && d.Find(field).Found
	})
}

// Explain puts its place before each fault in an error of admit.New.
func (s *Set) Explain(err error) error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var explained []error
		for _, part := range joined.Unwrap() {
			explained = append(explained, s.Explain(part))
		}
		return errors.Join(explained...)
	}
	if fault, ok := errors.AsType[*admit.InstallError](err); ok {
		if place := s.Find(fault.Kind, fault.Name, ""); place.File != "" {
			return fmt.Errorf("%s: %w", place, err)
		}
	}
	return err
}
