// Package convert turns Katib Experiments into OptimizationJobs that mean the same, and says where they cannot.
package convert

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/display"
	"github.com/optjob/optjob/policies/admit"
	"github.com/optjob/optjob/policies/admit/manifest"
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

// Run converts the Experiments among the documents, whose ConfigMaps may hold their templates.
func Run(ctx context.Context, documents []*manifest.Document) (*Result, error) {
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
		if !isExperiment(document.Object()) {
			continue
		}
		c := &conversion{document: document, input: documents, bindings: map[string]binding{}}
		job := c.convert()
		if !c.refused() {
			c.admit(ctx, chain, job)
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
			result.Notes = append(result.Notes, Note{Position: document.Position, Message: "this is no Kubernetes object, and is left out"})
		}
	}
	return result, nil
}

// conversion is the work on one Experiment. It goes on after a refusal, to report all of them at once.
type conversion struct {
	document, configMap *manifest.Document
	input               []*manifest.Document
	from                experiment
	// spec has everything but the template, which stays untyped so that none of it is respelled.
	spec v1alpha1.OptimizationJobSpec
	// bindings hold what a trial parameter's reference stands for.
	bindings map[string]binding
	// metricsFile and checkpoints are paths in the primary container, if Katib provided them.
	metricsFile, checkpoints string
	notes                    []Note
}

func (c *conversion) warn(field, format string, args ...any) {
	c.note(false, field, fmt.Sprintf(format, args...))
}

func (c *conversion) refuse(field, format string, args ...any) {
	c.note(true, field, fmt.Sprintf(format, args...))
}

func (c *conversion) note(refusal bool, field, message string) {
	if inside, ok := strings.CutPrefix(field, trialField); ok && c.configMap != nil {
		field, message = configMapField, "template"+inside+": "+message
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

const (
	maxTrials = 1000
	// failureStreak is how many trials may fail at the start of a job without maxFailedTrials.
	failureStreak = 10
)

func (c *conversion) budget() {
	from := c.from.Spec
	trials, parallel := *cmp.Or(from.MaxTrialCount, new(int32(maxTrials))), *cmp.Or(from.ParallelTrialCount, new(int32(3)))
	if trials < 1 {
		c.refuse("spec.maxTrialCount", "must be 1 or more")
	}
	if from.Algorithm.AlgorithmName == "darts" {
		if trials > 1 {
			c.warn("spec.maxTrialCount", "every darts trial gets the same settings, so only one is run")
		}
		trials = 1
	}
	if trials > 1 {
		c.spec.NumTrials = trials
	}
	if parallel = min(parallel, trials); parallel != 1 {
		c.spec.ParallelTrials = &parallel
	}
	if from.MaxFailedTrialCount != nil {
		// Katib fails at that count, and a job only beyond it.
		c.spec.MaxFailedTrials = new(max(*from.MaxFailedTrialCount-1, 0))
	} else if trials > failureStreak {
		c.warn("spec.maxFailedTrialCount", "unset, yet the job fails if its first %d trials all do; set maxFailedTrials to change that", failureStreak)
	}
	if !from.TrialTemplate.Retain {
		c.spec.RetainTrials = v1alpha1.RetainNone
	}
	switch from.ResumePolicy {
	case "", "Never":
	case "LongRunning", "FromVolume":
		c.warn("spec.resumePolicy", "not needed; raising numTrials resumes any job that has used up its budget")
	default:
		c.refuse("spec.resumePolicy", "%q is unknown; remove it", from.ResumePolicy)
	}
}

var roomForTrials = regexp.MustCompile(`lower numTrials to (\d+)`)

// admit asks admission about the job. An unlimited budget becomes the largest that it allows.
func (c *conversion) admit(ctx context.Context, chain *admit.Chain, job *unstructured.Unstructured) {
	ask := func() admit.Result {
		placed := job.DeepCopy()
		placed.SetNamespace(cmp.Or(job.GetNamespace(), metav1.NamespaceDefault))
		return chain.Admit(ctx, admit.Request{Object: placed})
	}
	answer := ask()
	if c.from.Spec.MaxTrialCount == nil && c.spec.NumTrials == maxTrials {
		spec := mapping(job.Object, "spec")
		for _, denial := range answer.Denials {
			if room := roomForTrials.FindStringSubmatch(denial.Message); room != nil {
				spec["numTrials"], _ = strconv.ParseInt(room[1], 10, 64)
				answer = ask()
			}
		}
		c.warn("spec.maxTrialCount", "unset, and a job needs a budget; numTrials is %d, the most that it can have", spec["numTrials"])
	}
	for _, message := range describe(answer.Faults()) {
		c.refuse("", "admission would refuse the job, so change the Experiment to suit: %s", message)
	}
	for _, message := range describe(answer.Warnings) {
		c.warn("", "in the job, %s", message)
	}
}

// describe sorts the findings, which the server makes in the order of its maps.
func describe(findings []admit.Finding) []string {
	var messages []string
	for _, finding := range findings {
		if finding.Field != "" && !strings.Contains(finding.Message, finding.Field) {
			finding.Message = finding.Field + ": " + finding.Message
		}
		messages = append(messages, finding.Message)
	}
	slices.Sort(messages)
	return messages
}
