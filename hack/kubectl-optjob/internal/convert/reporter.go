package convert

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/optjob/optjob/controller/workload"
)

// operatorPrefixes start the keys that Kubernetes and a kind's operator add to its pods, apart from Kubeflow's training kinds.
var operatorPrefixes = map[string][]string{
	"JobSet.jobset.x-k8s.io": {"jobset.sigs.k8s.io/", "batch.kubernetes.io/"},
	"RayJob.ray.io":          {"ray.io/", "batch.kubernetes.io/", "app.kubernetes.io/"},
}

func isTraining(kind schema.GroupVersionKind) bool {
	return kind.Group == "kubeflow.org" && workload.ConventionOf(kind.GroupKind()).Pods != ""
}

func labelsOf(podTemplate map[string]any) labels.Set {
	own, _, _ := unstructured.NestedStringMap(podTemplate, "metadata", "labels")
	return own
}

// reporter picks the pod whose log is read.
func (c *conversion) reporter(kind schema.GroupVersionKind, template map[string]any, containers []container) {
	wanted, spec := labels.Set(c.from.Spec.TrialTemplate.PrimaryPodLabels), mapping(template, "spec")
	switch convention := workload.ConventionOf(kind.GroupKind()); {
	case isTraining(kind):
		wanted = c.trainingReporter(kind, spec, containers)
	case convention.IsPipeline():
		if !slices.ContainsFunc(convention.StepsIn(spec), func(step workload.Step) bool { return step.HasLabel(wanted) }) {
			c.refuse(podLabelsField, "these pick no step of the %s, so no trial would have a result; give labels of the step that prints the metrics", kind.Kind)
		}
	default:
		c.checkLabels(kind, template, wanted)
		keepPrimaryRole(containers, wanted)
	}
	if len(wanted) > 0 {
		matchLabels := map[string]any{}
		for key, value := range wanted {
			matchLabels[key] = value
		}
		template["reporter"] = map[string]any{"matchLabels": matchLabels}
		c.warn(podLabelsField, "only one pod's log is read, where Katib reads every pod with these labels")
	}
}

// checkLabels looks for the source of each label: a pod template, or the operator.
func (c *conversion) checkLabels(kind schema.GroupVersionKind, template map[string]any, wanted labels.Set) {
	spec, prefixes := mapping(template, "spec"), operatorPrefixes[kind.GroupKind().String()]
	if kind.GroupKind() == (schema.GroupKind{Kind: "Pod"}) {
		return
	}
	values := map[string][]string{"ray.io/node-type": {"head", "worker"}}
	for _, job := range list(spec, "replicatedJobs") {
		values[replicatedJobLabel] = append(values[replicatedJobLabel], text(job, "name"))
	}
	for _, key := range slices.Sorted(maps.Keys(wanted)) {
		value := wanted[key]
		switch {
		case slices.ContainsFunc(workload.PodTemplates(spec), func(pod workload.PodTemplate) bool { return labelsOf(pod.Holder)[key] == value }):
		case prefixes == nil:
			c.warn(podLabelsField, "no pod template has %s=%s, so no trial has a result unless the operator of %s sets it", key, value, kind.Kind)
		case !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) }):
			c.refuse(podLabelsField, "no pod of this %s gets %s=%s, so no trial would have a result; remove this field, or add the label to the pod's template",
				kind.Kind, key, value)
		case values[key] != nil && !slices.Contains(values[key], value):
			c.refuse(podLabelsField, "no pod of this %s gets %s=%s, so no trial would have a result; use %s", kind.Kind, key, value, strings.Join(values[key], " or "))
		}
	}
}

// keepPrimaryRole unmarks the containers of the pods that Katib left alone. Operators label a pod with its role,
// which is its template's key in the spec. If no label names one, every pod stays primary.
func keepPrimaryRole(containers []container, wanted labels.Set) {
	roles := slices.Collect(maps.Values(wanted))
	hasRole := func(each container) bool {
		return each.primary && slices.ContainsFunc(roles, func(role string) bool {
			return strings.Contains(strings.ToLower(each.field), "."+strings.ToLower(role)+".")
		})
	}
	if slices.ContainsFunc(containers, hasRole) {
		for i := range containers {
			containers[i].primary = hasRole(containers[i])
		}
	}
}
