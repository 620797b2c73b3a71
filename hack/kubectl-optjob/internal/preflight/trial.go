// Package preflight asks Kubernetes what it would make of a job's first trial: of its child, its pods and what they name.
package preflight

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/controller/workload"
)

// Finding is something that would go wrong, at a field of the job.
type Finding struct {
	Field, Message string
	Warning        bool
}

// Trial is the first trial of a job, as the controller would create it.
type Trial struct {
	job   *api.OptimizationJob
	child subject
	pods  []subject
}

// subject is an object that is made from the job.
type subject struct {
	*unstructured.Unstructured
	// about names it in a message.
	about string
	// locate turns the path of one of its fields into that of the job's field which it comes from.
	locate func(path string) string
	// partial marks a pod that its operator may complete in ways that are not known here.
	partial bool
}

// FirstTrial takes a job that admission has passed. It returns findings instead if the controller would start no trial.
func FirstTrial(admitted *unstructured.Unstructured) (*Trial, []Finding) {
	job := &api.OptimizationJob{}
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(map[string]any{"metadata": admitted.Object["metadata"], "spec": admitted.Object["spec"]}, job)
	if err != nil {
		return nil, []Finding{{Field: "spec", Message: "the controller could not read it: " + err.Error()}}
	}
	job.Spec.Suspend, job.Spec.ParallelTrials = nil, new(int32(1))
	kind, err := workload.For(job)
	if err != nil {
		return nil, []Finding{{Field: "spec", Message: err.Error()}}
	}
	next := plan.Next(plan.Input{Job: job, Now: time.Now()})
	if len(next.Create) == 0 {
		why := cmp.Or(next.Status.Explanation(), meta.FindStatusCondition(next.Status.Conditions, api.ConditionCreated)).Message
		if field, message, _ := strings.Cut(why, ": "); strings.HasPrefix(field, "spec") {
			return nil, []Finding{{Field: field, Message: message}}
		}
		return nil, []Finding{{Field: "spec", Message: "no trial would start: " + why}}
	}

	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(kind.Build(next.Create[0]))
	if err != nil {
		return nil, []Finding{{Field: "spec", Message: err.Error()}}
	}
	child := &unstructured.Unstructured{Object: content}
	child.SetGroupVersionKind(kind.GroupVersionKind())
	// The owner does not exist, and only the controller may block its deletion.
	child.SetOwnerReferences(nil)
	warnings := advice(job)
	// The pods of other kinds may get their GPUs from a runtime or an autoscaler.
	if job.Spec.MaxGPUHours != "" && job.Spec.JobTemplate != nil && kind.GPUs() == 0 {
		warnings = append(warnings, warn("spec.maxGPUHours", "the template asks for no GPU, so no hours are counted; set a limit on GPUs there")...)
	}
	t := &Trial{job: job}
	t.child = subject{Unstructured: child, about: "the " + child.GetKind() + " of a trial", locate: below(t.templateField())}
	spec, _ := content["spec"].(map[string]any)
	for _, template := range workload.PodTemplates(spec) {
		if job.Spec.TrainJobTemplate == nil && template.Field != "" {
			pod := t.pod(template.Holder, template.Spec, spec)
			pod.locate = below(t.templateField() + "." + byName(content, "spec"+strings.TrimSuffix(template.Field, ".spec")))
			pod.partial = job.Spec.JobTemplate == nil && workload.ConventionOf(child.GroupVersionKind().GroupKind()).Pods == ""
			t.pods = append(t.pods, pod)
		}
	}
	return t, append(warnings, t.checkSyntax()...)
}

func (t *Trial) templateField() string {
	switch {
	case t.job.Spec.JobTemplate != nil:
		return "spec.jobTemplate"
	case t.job.Spec.TrainJobTemplate != nil:
		return "spec.trainJobTemplate"
	default:
		return "spec.workloadTemplate"
	}
}

// allPods includes a child that is a pod itself.
func (t *Trial) allPods() []subject {
	if t.child.GetKind() == "Pod" && t.child.GetAPIVersion() == "v1" {
		return []subject{t.child}
	}
	return t.pods
}

// pod makes a pod from a template in the spec of its owner. A JobSet adds a volume for each of its claim templates.
func (t *Trial) pod(template, spec, owner map[string]any) subject {
	pod := &unstructured.Unstructured{Object: runtime.DeepCopyJSON(map[string]any{"apiVersion": "v1", "kind": "Pod", "spec": spec})}
	if metadata, ok := template["metadata"].(map[string]any); ok {
		pod.Object["metadata"] = runtime.DeepCopyJSON(metadata)
	}
	pod.SetNamespace(t.job.Namespace)
	pod.SetName(t.child.GetName())
	volumes := listAt(pod.Object, "spec", "volumes")
	for _, policy := range listAt(owner, "volumeClaimPolicies") {
		for _, claim := range listAt(policy, "templates") {
			volumes = append(volumes, map[string]any{"name": valueAt(claim, "metadata", "name"), "emptyDir": map[string]any{}})
			pod.Object["spec"].(map[string]any)["volumes"] = volumes
		}
	}
	return subject{Unstructured: pod, about: "a pod of a trial"}
}

func below(field string) func(string) string {
	return func(path string) string { return strings.TrimSuffix(field+"."+path, ".") }
}

var pathStep = regexp.MustCompile(`\[[^\]]*\]|\.?[^.[]+`)

// byName names the list items of a path that have a name, since the controller and a runtime add items of their own.
func byName(object map[string]any, path string) string {
	var value any = object
	return pathStep.ReplaceAllStringFunc(path, func(step string) string {
		key := strings.Trim(step, ".[]")
		items, _ := value.([]any)
		if index, err := strconv.Atoi(key); err == nil && 0 <= index && index < len(items) {
			value = items[index]
			if name, _ := valueAt(value, "name").(string); name != "" && !strings.ContainsAny(name, "[]") {
				return "[" + name + "]"
			}
			return step
		}
		value = valueAt(value, key)
		return step
	})
}

func valueAt(value any, keys ...string) any {
	object, _ := value.(map[string]any)
	found, _, _ := unstructured.NestedFieldNoCopy(object, keys...)
	return found
}

func listAt(value any, keys ...string) []any {
	list, _ := valueAt(value, keys...).([]any)
	return list
}

func (s subject) finding(path, format string, args ...any) Finding {
	return Finding{Field: s.locate(byName(s.Object, path)), Message: fmt.Sprintf(format, args...), Warning: s.partial}
}
