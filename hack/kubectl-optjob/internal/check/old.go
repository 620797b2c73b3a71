package check

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/manifest"
)

// oldObject is an object of --old. A repository can hold several of one name, such as one for each cluster.
type oldObject struct {
	*unstructured.Unstructured
	at      manifest.Position
	overlay string
}

// readOld reads a directory as the new objects are read, since a kustomization changes names and namespaces.
func (c *checker) readOld(options Options, report *Report) error {
	var plain, overlays []string
	for _, path := range options.Old {
		rendered := len(options.Overlays) > 0 && manifest.IsKustomization(path)
		if rendered {
			overlays = append(overlays, path)
		}
		if !rendered || len(options.Paths) > 0 {
			plain = append(plain, path)
		}
	}
	documents, errs := manifest.Reader{Stdin: options.Stdin, MaxNodes: maxNodes}.Read(plain, overlays)
	for _, err := range errs {
		// A broken file on the base branch must not stop the change that mends it.
		if !slices.ContainsFunc(plain, func(dir string) bool { return manifest.IsBelow(err.File, dir) }) {
			return errs.Err()
		}
		report.warn(fmt.Sprintf("an old file was passed over: %v", err))
	}
	c.old = map[identity][]oldObject{}
	for _, document := range documents {
		if object := document.Object(); object != nil && object.GetName() != "" && c.chain.Handles(object.GroupVersionKind()) {
			object = c.place(object)
			c.old[identify(object)] = append(c.old[identify(object)], oldObject{object, document.Position, document.Overlay})
		}
	}
	return nil
}

// isOld says whether a file is in the input only because an old directory lies inside a new one.
func (o Options) isOld(file string) bool {
	return slices.ContainsFunc(o.Old, func(old string) bool {
		return manifest.IsBelow(file, old) && !slices.ContainsFunc(o.Paths, func(path string) bool {
			return !manifest.IsBelow(old, path) && (path == file || manifest.IsBelow(file, path))
		})
	})
}

// oldOf returns the object that a document replaces, or nil. Of several, it takes the one whose path ends most alike.
func (c *checker) oldOf(document *manifest.Document, id identity) (*oldObject, error) {
	var best, rival *oldObject
	var most []int
	for _, old := range c.old[id] {
		likeness := []int{sharedEnd(document.Overlay, old.overlay), sharedEnd(document.File, old.at.File)}
		if order := slices.Compare(likeness, most); order > 0 {
			best, rival, most = &old, nil, likeness
		} else if order == 0 && !reflect.DeepEqual(old.Object, best.Object) {
			rival = &old
		}
	}
	if rival != nil {
		return nil, fmt.Errorf("the old object is in both %s and %s; keep one", best.at, rival.at)
	}
	return best, nil
}

// sharedEnd counts the last elements that two paths have in common. It is -1 if only one of them is empty.
func sharedEnd(a, b string) (count int) {
	if (a == "") != (b == "") {
		return -1
	}
	for a, b = filepath.Clean(a), filepath.Clean(b); a != filepath.Dir(a) && filepath.Base(a) == filepath.Base(b); count++ {
		a, b = filepath.Dir(a), filepath.Dir(b)
	}
	return count
}

// admit checks an update, or else a create. An old manifest that the server would have refused is not stored, so
// the edit that mends it is a create.
func (c *checker) admit(ctx context.Context, object *unstructured.Unstructured, old *oldObject) (outcome admit.Result, update bool) {
	if old == nil {
		return c.chain.Admit(ctx, admit.Request{Object: object}), false
	}
	outcome = c.chain.Admit(ctx, admit.Request{Object: object, Old: old.Unstructured})
	if old.GetResourceVersion() != "" {
		return outcome, true
	}
	refusals := outcome.Denials
	if outcome.Verdict == admit.Admitted && object.GroupVersionKind() == jobKind {
		refusals = c.refusalsAfterAResult(ctx, object, old.Unstructured)
		outcome.Warnings = append(outcome.Warnings, refusals...)
	}
	if len(refusals) == 0 {
		return outcome, true
	}
	before := c.chain.Admit(ctx, admit.Request{Object: old.Unstructured})
	if before.Verdict != admit.Denied {
		return outcome, true
	}
	created := c.chain.Admit(ctx, admit.Request{Object: object})
	if created.Verdict != admit.Admitted {
		return outcome, true
	}
	// A policy, unlike the schema, may well be younger than the old object.
	if before.Object != nil {
		created.Warnings = append(created.Warnings, admit.Finding{Message: fmt.Sprintf(
			"checked as a new object, because a policy refuses the old one at %s; if that was stored all the same, this edit may be refused: %s",
			old.at, refusals[0].Message)})
	}
	return created, false
}

// refusalsAfterAResult returns what would be refused if a trial of the old job had succeeded, which a manifest does not show.
func (c *checker) refusalsAfterAResult(ctx context.Context, job, old *unstructured.Unstructured) []admit.Finding {
	old = old.DeepCopy()
	old.Object["status"] = map[string]any{"trials": []any{map[string]any{"trainJobName": "any", "index": int64(0), "state": "Succeeded"}}}
	return c.chain.Admit(ctx, admit.Request{Object: job, Old: old}).Denials
}

// missedUpdate says whether it is suspect that nothing was an update. A change to a directory may only add or rename.
func (c *checker) missedUpdate(paths []string, results []Result) bool {
	if len(paths) == 0 || slices.ContainsFunc(results, func(r Result) bool { return r.matched }) {
		return false
	}
	for id := range c.old {
		if slices.ContainsFunc(results, func(r Result) bool { return r.Kind == id.kind && r.Name == id.name }) {
			return true
		}
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.IsDir()
	})
}

var immutable = regexp.MustCompile(`is immutable|create a new job`)

// suggestContinuing says once, at the first immutable field of a job, how to keep what the old search has learned.
func suggestContinuing(result *Result, document *manifest.Document) {
	i := slices.IndexFunc(result.Findings, func(f Finding) bool { return f.Severity == Error && immutable.MatchString(f.Message) })
	if i < 0 {
		return
	}
	command := []string{"kubectl optjob continue NEW.yaml --from", result.Name}
	if namespace := document.Object().GetNamespace(); namespace != "" {
		command = append(command, "-n", namespace)
	}
	result.Findings[i].Hint = "to start a new search from the old one, give the job a new name and run: " + strings.Join(command, " ")
}
