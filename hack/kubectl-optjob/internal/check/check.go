// Package check gives the API server's verdict on files, with the line of each mistake and a hint at its fix.
package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/policyset"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/preflight"
)

// Options says what to check, and against what.
type Options struct {
	// Paths are files, directories, and "-" for Stdin.
	Paths []string
	// Overlays are kustomizations whose output is checked.
	Overlays []string
	// Policies hold CRDs and policies that replace the built-in ones. Each is a kustomization, a directory, a file, or "-".
	Policies []string
	// Old are paths of the objects as they are stored. An object that has a match there is checked as an update.
	// With Overlays, a path that is a kustomization is rendered.
	Old []string
	// Namespace is for objects that name none. If it is set, no object may name another.
	Namespace string
	// Strict makes warnings fail the report.
	Strict bool
	// Keep puts the admitted objects in their results.
	Keep  bool
	Stdin io.Reader
	// Cluster, if set, is asked by dry run about all that passes offline.
	Cluster *preflight.Config
	// DefaultNamespace is for objects that name none, unless Namespace is set.
	DefaultNamespace string
}

func (o Options) validate() error {
	switch {
	case len(o.Paths)+len(o.Overlays) == 0:
		return errors.New("name a file or a directory, - for standard input, or -k DIR")
	case slices.Contains(o.Paths, "-") && slices.Contains(o.Old, "-"):
		return errors.New("standard input can hold the old objects or the new ones, not both")
	case slices.Contains(o.Policies, "-") && slices.Contains(slices.Concat(o.Paths, o.Old), "-"):
		return errors.New("standard input can hold the policies or the objects, not both")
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
	var set *policyset.Set
	// A script may pass an empty variable to --policies, which means the built-in ones.
	paths := slices.DeleteFunc(slices.Clone(options.Policies), func(path string) bool { return path == "" })
	if len(paths) > 0 {
		var err error
		if set, err = policyset.Read(options.Stdin, paths); err != nil {
			return nil, fmt.Errorf("loading the CRDs and policies: %w", err)
		}
	}
	documents, unreadable := manifest.Reader{Stdin: options.Stdin, Unrelated: unrelated(set), MaxNodes: maxNodes}.Read(options.Paths, options.Overlays)
	documents = slices.DeleteFunc(documents, func(d *manifest.Document) bool { return d.InDirectory && options.isOld(d.File) })
	unreadable = slices.DeleteFunc(unreadable, func(err *manifest.Error) bool { return options.isOld(err.File) })
	if len(documents) > manyDocuments {
		defer collectGarbageLess()()
	}
	report := &Report{Results: []Result{}, Warnings: []string{}, strict: options.Strict}
	for _, err := range unreadable {
		report.add(Result{File: err.File, Line: err.Line, Verdict: Errored, Findings: []Finding{textFinding(Error, err)}})
	}

	c := &checker{namespace: options.Namespace, defaultNamespace: options.DefaultNamespace, keep: options.Keep}
	if err := c.install(ctx, set, documents); err != nil {
		return nil, err
	}
	if set != nil {
		for _, inert := range c.chain.Inert() {
			report.warn(join(": ", set.Find(inert.Kind, inert.Name, "").String(), inert.Kind+" "+inert.Name+" "+inert.Reason))
		}
	}
	if err := c.readOld(options, report); err != nil {
		return nil, fmt.Errorf("reading the old objects: %w", err)
	}

	if err := c.connect(options.Cluster, documents); err != nil {
		return nil, err
	}

	results := make([]*Result, len(documents))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, document := range documents {
		group.Go(func() error {
			if results[i] = c.check(ctx, document); results[i] != nil {
				for j := range results[i].Findings {
					results[i].Findings[j].Source = document.Source
				}
			}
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
	} else if c.missedUpdate(options.Old, report.Results) {
		report.warn("no update was checked: no object has the kind, namespace and name of an old one")
	}
	return report, nil
}

// maxNodes keeps the memory for one document below 256 MiB. A job with a full history has about half as many.
const maxNodes = 180_000

// manyDocuments is where the time of collecting garbage starts to matter more than memory.
const manyDocuments = 100

// collectGarbageLess trades memory for time until it is undone, unless the user has chosen otherwise. The server's
// CEL code makes megabytes of garbage for each object, and collecting it at Go's usual pace takes a third of a run.
func collectGarbageLess() (undo func()) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	percent := debug.SetGCPercent(400)
	return func() { debug.SetGCPercent(percent) }
}
