package check

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/preflight"
)

var nameableKinds = []string{"Namespace", "ServiceAccount", "LocalQueue", "TrainingRuntime", "ClusterTrainingRuntime"}

// connect notes what a trial may name in the input, and reaches for the cluster if there is one.
func (c *checker) connect(config *preflight.Config, input []*manifest.Document) (err error) {
	for _, document := range input {
		c.noteNameable(document.Object())
	}
	if config == nil {
		return nil
	}
	c.cluster, err = preflight.Connect(config)
	c.cluster.Applied = func(kind schema.GroupKind, namespace, name string) *unstructured.Unstructured {
		return c.named[identity{kind.Group, kind.Kind, namespace, name}]
	}
	return err
}

func (c *checker) noteNameable(object *unstructured.Unstructured) {
	if object == nil || !slices.Contains(nameableKinds, object.GetKind()) {
		return
	}
	if object = c.place(object); strings.HasPrefix(object.GetKind(), "Cluster") {
		object.SetNamespace("")
	}
	c.named[identify(object)] = object
}

// preflight adds what the controller and Kubernetes would say of an object that admission has passed.
func (c *checker) preflight(ctx context.Context, result *Result, document *manifest.Document, written, stored *unstructured.Unstructured) {
	var trial *preflight.Trial
	var findings []preflight.Finding
	var err error
	if written.GroupVersionKind() == jobKind {
		trial, findings = preflight.FirstTrial(stored)
	}
	if namespace := c.named[identity{kind: namespaceKind.Kind, name: written.GetNamespace()}]; namespace != nil && trial != nil {
		var more []preflight.Finding
		more, err = trial.PodSecurity(namespace.GetLabels())
		findings = append(findings, more...)
	}
	if c.cluster != nil && err == nil && !slices.ContainsFunc(findings, func(f preflight.Finding) bool { return !f.Warning }) {
		var more []preflight.Finding
		more, err = c.cluster.Check(ctx, written, trial)
		findings = append(findings, more...)
	}

	for _, found := range findings {
		finding := findingAt(document.Find(found.Field), Warning, found.Field, found.Message)
		if !found.Warning {
			finding.Severity, result.Verdict = Error, Refused
		}
		// The server repeats the advice that was given offline.
		if !slices.ContainsFunc(result.Findings, func(f Finding) bool { return f.Field == finding.Field && f.Message == finding.Message }) {
			result.Findings = append(result.Findings, finding)
		}
	}
	if err != nil {
		result.Verdict, result.Findings = Errored, append(result.Findings, findingAt(document.Find(""), Error, "", "cannot ask the cluster: "+err.Error()))
	}
}
