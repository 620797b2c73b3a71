package workload

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// declared runs trials as objects of the kind that a workloadTemplate declares.
type declared struct {
	job      *api.OptimizationJob
	template *api.WorkloadTemplateSpec
	spec     map[string]any
}

func newDeclared(job *api.OptimizationJob) (Kind, error) {
	k := declared{job: job, template: job.Spec.WorkloadTemplate}
	if err := json.Unmarshal(k.template.Spec.Raw, &k.spec); err != nil {
		return nil, fmt.Errorf("%w: workloadTemplate.spec: %w", ErrNoTemplate, err)
	}
	return k, nil
}

// DeclaredResource returns the resource that a workloadTemplate names. It returns false for the other templates.
func DeclaredResource(kind Kind) (schema.GroupResource, bool) {
	k, ok := kind.(declared)
	if !ok {
		return schema.GroupResource{}, false
	}
	return schema.GroupResource{Group: k.GroupVersionKind().Group, Resource: k.template.Resource}, true
}

func (k declared) GroupVersionKind() schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(k.template.APIVersion, k.template.Kind)
}

func (k declared) New() client.Object {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": k.template.APIVersion, "kind": k.template.Kind}}
}

func (k declared) NewList() client.ObjectList {
	return &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": k.template.APIVersion, "kind": k.template.Kind + "List"}}
}

func (k declared) Build(trial api.Trial) client.Object {
	spec := runtime.DeepCopyJSON(k.spec)
	for _, pod := range podTemplates(spec) {
		if pod.holder != nil {
			mappingAt(mappingAt(pod.holder, "metadata"), "labels")[api.LabelOptimizationJob] = k.job.Name
		}
		for _, container := range slices.Concat(containersIn(pod.spec, "initContainers"), containersIn(pod.spec, "containers")) {
			own, isList := container["env"].([]any)
			if !isList && container["env"] != nil {
				// Left for the API server to refuse.
				continue
			}
			var env []any
			for _, variable := range withTrialEnv(k.job, trial, nil) {
				env = append(env, map[string]any{"name": variable.Name, "value": variable.Value})
			}
			container["env"] = append(env, own...)
		}
	}
	child, meta := k.New().(*unstructured.Unstructured), childMeta(k.job, k.template.Metadata, trial)
	child.Object["spec"] = spec
	child.SetName(meta.Name)
	child.SetNamespace(meta.Namespace)
	child.SetLabels(meta.Labels)
	child.SetAnnotations(meta.Annotations)
	child.SetOwnerReferences(meta.OwnerReferences)
	return child
}

func (k declared) Observe(object client.Object) observed.Child {
	content := object.(*unstructured.Unstructured).Object
	child := observed.Child{Terminating: object.GetDeletionTimestamp() != nil}
	if !suspended(content) {
		child.StartTime = slices.MaxFunc([]time.Time{
			object.GetCreationTimestamp().Time,
			timeAt(content, "status", "startTime"),
			timeAt(conditionIn(content, "Suspended", "False"), "lastTransitionTime"),
		}, time.Time.Compare)
	}
	usual := k.convention()
	if at, account, failed := reached(content, cmp.Or(k.template.Failure, usual.failure)); failed {
		child.Phase, child.FinishTime, child.Message = observed.Failed, at, account
	} else if at, _, succeeded := reached(content, cmp.Or(k.template.Success, usual.success)); succeeded {
		child.Phase, child.FinishTime = observed.Succeeded, at
	}
	return child
}

// reached reports whether a child has come to an outcome and, as far as it says, when and why.
func reached(child map[string]any, outcome *api.WorkloadOutcome) (at time.Time, account string, ok bool) {
	if outcome == nil {
		return time.Time{}, "", false
	}
	if outcome.Condition != "" {
		condition := conditionIn(child, outcome.Condition, "True")
		return timeAt(condition, "lastTransitionTime"), failureMessage(stringAt(condition, "reason"), stringAt(condition, "message")), condition != nil
	}
	value := stringAt(child, strings.Split(outcome.Field, ".")...)
	return cmp.Or(timeAt(child, "status", "completionTime"), timeAt(child, "status", "endTime")),
		failureMessage(outcome.Field+" is "+value, stringAt(child, "status", "message")), slices.Contains(outcome.Values, value)
}

func conditionIn(child map[string]any, conditionType, status string) map[string]any {
	value, _, _ := unstructured.NestedFieldNoCopy(child, "status", "conditions")
	conditions, _ := value.([]any)
	for _, item := range conditions {
		if condition, _ := item.(map[string]any); condition["type"] == conditionType && condition["status"] == status {
			return condition
		}
	}
	return nil
}

// timeAt returns zero for a field that is missing or no time.
func timeAt(object map[string]any, path ...string) time.Time {
	at, _ := time.Parse(time.RFC3339, stringAt(object, path...))
	return at
}

func suspended(child map[string]any) bool {
	direct, _, _ := unstructured.NestedBool(child, "spec", "suspend")
	byPolicy, _, _ := unstructured.NestedBool(child, "spec", "runPolicy", "suspend")
	return direct || byPolicy
}

func (k declared) Reporter(name string) Reporter {
	c := k.convention()
	if k.template.Reporter != nil {
		c.reporter, c.prefer, c.template = k.template.Reporter.MatchLabels, nil, ""
	}
	selector := labels.Merge(c.reporter, nil)
	if c.nameLabel != "" {
		selector[c.nameLabel] = name
	}
	return Reporter{Selector: selector.AsSelector(), Prefer: c.prefer, Container: metricsContainer(k.job, k.reportingContainer(c))}
}

// reportingContainer is the one that the operator requires, or else the first of the template that the reporter seems to
// come from: operators tend to label a pod with the name under which its template stands.
func (k declared) reportingContainer(c convention) string {
	pods := podTemplates(k.spec)
	find := func(matches func(podTemplate) bool) string {
		if i := slices.IndexFunc(pods, matches); i >= 0 {
			return pods[i].firstContainer()
		}
		return ""
	}
	return cmp.Or(
		find(func(pod podTemplate) bool { return c.template != "" && slices.Contains(pod.path, c.template) }),
		c.container,
		find(func(pod podTemplate) bool {
			own, _, _ := unstructured.NestedStringMap(pod.holder, "metadata", "labels")
			return c.reporter.AsSelector().Matches(labels.Set(own))
		}),
		find(func(pod podTemplate) bool {
			return slices.ContainsFunc(slices.Collect(maps.Values(c.reporter)), func(value string) bool {
				return slices.ContainsFunc(pod.path, func(name string) bool { return strings.EqualFold(name, value) })
			})
		}),
		find(func(podTemplate) bool { return true }),
	)
}

func (k declared) GPUs() int64 {
	var count int64
	for _, pod := range podTemplates(k.spec) {
		// A pod that does not decode will not run.
		var spec corev1.PodSpec
		if runtime.DefaultUnstructuredConverter.FromUnstructured(pod.spec, &spec) == nil {
			count += pod.replicas * podGPUs(spec)
		}
	}
	return max(0, count)
}
