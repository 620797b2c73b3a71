// Package check gives the API server's verdict on files, with the line of each mistake and a hint at its fix.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/optjob/optjob/policies/admit"
	"github.com/optjob/optjob/policies/admit/manifest"
)

// Options says what to check, and against what.
type Options struct {
	// Paths are files, directories, and "-" for Stdin.
	Paths []string
	// Overlays are kustomizations whose output is checked.
	Overlays []string
	// Policies is a kustomization whose CRDs and policies replace the built-in ones.
	Policies string
	// Old are paths of the objects as they are stored. An object that has a match there is checked as an update.
	Old []string
	// Namespace is for objects that name none. If it is set, no object may name another.
	Namespace string
	// Strict makes warnings fail the report.
	Strict bool
	// Keep puts the admitted objects in their results.
	Keep  bool
	Stdin io.Reader
}

func (o Options) validate() error {
	switch {
	case len(o.Paths)+len(o.Overlays) == 0:
		return errors.New("name a file or a directory, - for standard input, or -k DIR")
	case slices.Contains(o.Paths, "-") && slices.Contains(o.Old, "-"):
		return errors.New("standard input can hold the old objects or the new ones, not both")
	case o.Namespace != "" && len(validation.IsDNS1123Label(o.Namespace)) > 0:
		return fmt.Errorf("%q cannot be a namespace; use up to 63 lower-case letters, digits and inner hyphens", o.Namespace)
	}
	return nil
}

// Run returns an error only if it can check nothing. A file that cannot be read is a result of the report.
func Run(ctx context.Context, options Options) (*Report, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	documents, unreadable := manifest.ReadWithOverlays(options.Stdin, options.Paths, options.Overlays)
	report := &Report{Results: []Result{}, Warnings: []string{}, strict: options.Strict}
	for _, err := range unreadable {
		report.add(Result{File: err.File, Line: err.Line, Verdict: Errored, Findings: []Finding{textFinding(Error, err)}})
	}

	c := &checker{namespace: options.Namespace, keep: options.Keep}
	if err := c.install(ctx, options.Policies, documents); err != nil {
		return nil, err
	}
	if err := c.readOld(options); err != nil {
		return nil, fmt.Errorf("reading the old objects: %w", err)
	}

	results := make([]*Result, len(documents))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, document := range documents {
		group.Go(func() error {
			results[i] = c.check(ctx, document)
			// The values of a large input need not all stay in memory.
			documents[i] = nil
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, result := range results {
		if result == nil {
			report.Summary.Skipped++
		} else {
			report.add(*result)
		}
	}
	if len(report.Results) == 0 {
		report.warn("nothing to check: the input holds no OptimizationJob, nor any other kind that the CRDs and policies cover")
	} else if len(options.Old) > 0 && !slices.ContainsFunc(report.Results, func(r Result) bool { return r.Update }) {
		report.warn("no update was checked: no object has the kind, namespace and name of an old one")
	}
	return report, nil
}

// checker stands for a cluster. Once it is set up, it is safe for concurrent use.
type checker struct {
	namespace string
	keep      bool
	chain     *admit.Chain
	kinds     kinds
	old       map[identity]*unstructured.Unstructured
}

type identity struct{ group, kind, namespace, name string }

func identify(object *unstructured.Unstructured) identity {
	return identity{object.GroupVersionKind().Group, object.GetKind(), object.GetNamespace(), object.GetName()}
}

func (c *checker) readOld(options Options) error {
	documents, errs := manifest.Read(options.Stdin, options.Old...)
	if len(errs) > 0 {
		return errs.Err()
	}
	c.old = map[identity]*unstructured.Unstructured{}
	seen := map[identity]manifest.Position{}
	for _, document := range documents {
		object := document.Object()
		if object == nil || object.GetName() == "" || !c.chain.Handles(object.GroupVersionKind()) {
			continue
		}
		object = c.place(object)
		id := identify(object)
		if first, ok := seen[id]; ok {
			return fmt.Errorf("%s %s is in both %s and %s; keep one", id.kind, id.name, first, document.Position)
		}
		c.old[id], seen[id] = object, document.Position
	}
	return nil
}

// place returns a copy of an object in the namespace that kubectl would send it to.
func (c *checker) place(object *unstructured.Unstructured) *unstructured.Unstructured {
	object = object.DeepCopy()
	// A namespace of the wrong type stays, to be refused.
	namespace, _, _ := unstructured.NestedFieldNoCopy(object.Object, "metadata", "namespace")
	if c.kinds.clusterScoped(object.GroupVersionKind().GroupKind()) {
		object.SetNamespace("")
	} else if namespace == nil || namespace == "" {
		object.SetNamespace(cmp.Or(c.namespace, metav1.NamespaceDefault))
	}
	return object
}

// check returns nil for a document that is skipped.
func (c *checker) check(ctx context.Context, document *manifest.Document) *Result {
	result := &Result{File: document.File, Line: document.Line, Findings: []Finding{}}
	stop := func(verdict Verdict, field, message, hint string) *Result {
		finding := findingAt(document.Find(field), Error, field, message)
		finding.Hint = hint
		result.Verdict, result.Findings = verdict, append(result.Findings, finding)
		return result
	}
	object := document.Object()
	if object != nil {
		result.Kind, result.Name = object.GetKind(), object.GetName()
		if field, message, hint := c.kinds.mistyped(object); field != "" {
			return stop(Refused, field, message, hint)
		}
	}
	if object == nil || object.GetKind() == "" || object.GetAPIVersion() == "" {
		if document.InDirectory || slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(document.File)) {
			return nil
		}
		return stop(Errored, "", "not a Kubernetes object, which is a mapping with apiVersion and kind", "")
	}
	kind := object.GroupVersionKind()
	if (kind == jobKind || kind == policyKind) && c.kinds[kind] == nil {
		return stop(Errored, "kind", "the overlay of --policies has no CRD for this kind", "add it to the overlay, or leave --policies out")
	}
	if !c.chain.Handles(kind) {
		return nil
	}

	object = c.place(object)
	result.Namespace = object.GetNamespace()
	if c.namespace != "" && result.Namespace != "" && result.Namespace != c.namespace {
		return stop(Refused, "metadata.namespace", fmt.Sprintf("is %q, but --namespace is %q; change one of them", result.Namespace, c.namespace), "")
	}
	old := c.old[identify(object)]
	result.Update = old != nil
	outcome := c.chain.Admit(ctx, admit.Request{Object: object, Old: old})
	c.record(result, document, outcome)
	if c.keep && result.Verdict == Admitted {
		result.Written, result.Stored = document.Object(), outcome.Object
	}
	return result
}

func (c *checker) record(result *Result, document *manifest.Document, outcome admit.Result) {
	result.Verdict = map[admit.Verdict]Verdict{admit.Admitted: Admitted, admit.Denied: Refused, admit.Errored: Errored}[outcome.Verdict]
	for _, finding := range outcome.Faults() {
		result.Findings = append(result.Findings, c.explain(document, Error, finding))
	}
	for _, finding := range outcome.Warnings {
		result.Findings = append(result.Findings, c.explain(document, Warning, finding))
	}
	for _, warning := range document.Warnings {
		result.Findings = append(result.Findings, textFinding(Warning, warning))
	}
	// The server finds mistakes in the order of its maps.
	slices.SortFunc(result.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Field, b.Field), cmp.Compare(a.Message, b.Message))
	})
}

// explain adds the line and the hint to a finding of the server.
func (c *checker) explain(document *manifest.Document, severity Severity, found admit.Finding) Finding {
	// A finding shows its field once.
	message := strings.Replace(strings.TrimPrefix(found.Message, found.Field+": "), ": "+found.Field+" in body ", ": ", 1)
	if message == fmt.Sprintf("unknown field %q", found.Field) {
		message = "unknown field"
	}
	path, hint := parameterAtFault(document.Object(), found.Field, message)
	if path == "metadata" {
		path = unquotedMetadata(document.Object())
	} else if path == "" && strings.HasPrefix(message, "metadata.name ") {
		// A rule cannot blame a field of metadata, except in its message.
		path = "metadata.name"
	}
	field := document.Find(path)
	if hint == "" && found.Rule == "" && severity == Error {
		hint = schemaHint(c.kinds[document.Object().GroupVersionKind()], field)
	}
	finding := findingAt(field, severity, found.Field, message)
	finding.Hint = hint
	return finding
}

func findingAt(at manifest.Field, severity Severity, field, message string) Finding {
	return Finding{Severity: severity, File: at.File, Line: at.Line, RenderedLine: at.RenderedLine, Field: field, Message: message}
}

func textFinding(severity Severity, err *manifest.Error) Finding {
	return Finding{Severity: severity, File: err.File, Line: err.Line, Message: err.Cause.Error()}
}
