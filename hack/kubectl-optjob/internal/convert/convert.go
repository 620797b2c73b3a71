// Package convert turns Katib Experiments and W&B sweeps into OptimizationJobs that mean the same, and says where they cannot.
package convert

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/sweep"
)

// Result is the outcome of a run.
type Result struct {
	// Jobs are in the order of the input, and admission accepts each.
	Jobs []*unstructured.Unstructured
	// Notes are the warnings about those jobs, and the reasons why other Experiments have none.
	Notes []Note
	// Refused counts those others.
	Refused int
}

// Note is a difference in behaviour, or the reason for a refusal.
type Note struct {
	manifest.Position
	Refusal bool
	// Field is a path in the Experiment, or empty.
	Field   string
	Message string
}

func (n Note) String() string {
	severity, field := "warning", ""
	if n.Refusal {
		severity = "error"
	}
	if n.Field != "" {
		field = n.Field + ": "
	}
	return fmt.Sprintf("%s: %s: %s%s", n.Position, severity, field, n.Message)
}

// DefaultRelayImage is the controller's image in kustomize/default. make dist links in that of its install.yaml.
var DefaultRelayImage = "optjob-controller:dev"

// Options are what the input does not say.
type Options struct {
	// RelayImage is the image that holds optjob-relay. If it is empty, no job gets a relay.
	RelayImage string
	// Image is the one in which the trials of a sweep run.
	Image string
}

// Run converts the Experiments and sweeps among the documents, whose ConfigMaps may hold templates.
func (o Options) Run(ctx context.Context, documents []*manifest.Document) (*Result, error) {
	definitions, err := admit.Embedded()
	if err != nil {
		return nil, fmt.Errorf("loading the CRDs and policies: %w", err)
	}
	chain, err := admit.New(definitions...)
	if err != nil {
		return nil, fmt.Errorf("installing the CRDs and policies: %w", err)
	}
	result, used := &Result{}, map[*manifest.Document]bool{}
	for _, document := range documents {
		c := &conversion{options: o, document: document, input: documents, bindings: map[string]binding{}}
		var job *unstructured.Unstructured
		switch {
		case sweep.Is(document):
			job = c.convertSweep(ctx, chain)
		case !isExperiment(document.Object()):
			continue
		default:
			if job = c.convert(); !c.refused() {
				c.admit(ctx, chain, job)
			}
		}
		if c.refused() {
			result.Refused++
			c.notes = slices.DeleteFunc(c.notes, func(n Note) bool { return !n.Refusal })
		} else {
			result.Jobs = append(result.Jobs, job)
		}
		result.Notes = append(result.Notes, c.notes...)
		used[document], used[c.configMap] = true, true
	}
	for _, document := range documents {
		object := document.Object()
		if object != nil && object.GetKind() != "" && !used[document] {
			result.Notes = append(result.Notes, Note{Position: document.Position,
				Message: fmt.Sprintf("%s %s is no Katib Experiment, and is left out", object.GetKind(), object.GetName())})
		} else if !used[document] && !document.InDirectory {
			result.Notes = append(result.Notes, Note{Position: document.Position, Message: "this is no Kubernetes object and no sweep, and is left out"})
		}
	}
	return result, nil
}

// conversion is the work on one Experiment. It goes on after a refusal, to report all of them at once.
type conversion struct {
	options             Options
	document, configMap *manifest.Document
	input               []*manifest.Document
	from                experiment
	// goTemplate is set for a v1alpha3 Experiment.
	goTemplate *goTemplate
	// textField is the field that gives the template as text, if one does.
	textField string
	// spec has everything but the template, which stays untyped so that none of it is respelled.
	spec v1alpha1.OptimizationJobSpec
	// bindings hold what a trial parameter's reference stands for.
	bindings map[string]binding
	// metricsFile, eventFolder and checkpoints are paths in the primary container, if Katib provided them.
	metricsFile, eventFolder, checkpoints string
	notes                                 []Note
}

func (c *conversion) warn(field, format string, args ...any) {
	c.note(false, field, fmt.Sprintf(format, args...))
}

func (c *conversion) refuse(field, format string, args ...any) {
	c.note(true, field, fmt.Sprintf(format, args...))
}

func (c *conversion) note(refusal bool, field, message string) {
	if inside, ok := strings.CutPrefix(field, trialField); ok && c.textField != "" {
		field, message = c.textField, "template"+inside+": "+message
	}
	if note := (Note{c.document.Find(field).Position, refusal, field, message}); !slices.Contains(c.notes, note) {
		c.notes = append(c.notes, note)
	}
}

func (c *conversion) refused() bool {
	return slices.ContainsFunc(c.notes, func(n Note) bool { return n.Refusal })
}

func (c *conversion) convert() *unstructured.Unstructured {
	for _, warning := range c.document.Warnings {
		c.notes = append(c.notes, Note{Position: warning.Position, Message: warning.Cause.Error()})
	}
	if c.decode(); c.refused() {
		return nil
	}
	c.objective()
	c.collector()
	c.budget()
	c.parameters()
	c.algorithm()
	c.earlyStopping()
	field, template := c.template()
	spec, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&c.spec)
	if err != nil {
		c.refuse("spec", "%v", err)
		return nil
	}
	spec[field] = template
	job := &unstructured.Unstructured{Object: map[string]any{"metadata": c.metadata(), "spec": spec}}
	job.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.OptimizationJobKind))
	display.Tidy(job.Object)
	return job
}

func (c *conversion) metadata() any {
	from, to := c.from.Metadata, unstructured.Unstructured{}
	delete(from.Annotations, corev1.LastAppliedConfigAnnotation)
	to.SetName(from.Name)
	to.SetGenerateName(from.GenerateName)
	to.SetNamespace(from.Namespace)
	to.SetLabels(from.Labels)
	to.SetAnnotations(from.Annotations)
	if len(from.OwnerReferences) > 0 {
		c.warn("metadata.ownerReferences", "left out; the job has no owner")
	}
	if slices.ContainsFunc(from.Finalizers, func(name string) bool { return name != "update-prometheus-metrics" }) {
		c.warn("metadata.finalizers", "left out; add those that you still need")
	}
	if len(c.from.Status) > 0 {
		c.warn("status", "left out, so the search starts afresh; list points worth repeating in startingPoints")
	}
	return to.Object["metadata"]
}
