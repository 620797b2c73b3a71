package workload

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/controller-runtime/pkg/client"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// generic runs trials as objects of the kind that a workloadTemplate names.
type generic struct {
	job      *api.OptimizationJob
	template *api.WorkloadTemplateSpec
	spec     map[string]any
	// Convention has the template's own success and failure, where it sets them.
	Convention
}

func newGeneric(job *api.OptimizationJob) (Kind, error) {
	k := generic{job: job, template: job.Spec.WorkloadTemplate}
	if err := json.Unmarshal(k.template.Spec.Raw, &k.spec); err != nil {
		return nil, fmt.Errorf("%w: workloadTemplate.spec: %w", ErrNoTemplate, err)
	}
	k.Convention = ConventionOf(k.GroupVersionKind().GroupKind())
	if own := k.template.Success; own != nil {
		k.Success = []Outcome{{WorkloadOutcome: *own}}
	}
	if own := k.template.Failure; own != nil {
		k.Failure = []Outcome{{WorkloadOutcome: *own}}
	}
	return k, nil
}

// Pods selects all, because an operator may make pods that the template does not describe, such as a RayJob's submitter.
func (generic) Pods([]string) labels.Selector { return labels.Everything() }

func (k generic) Resource() schema.GroupResource {
	return schema.GroupResource{Group: k.GroupVersionKind().Group, Resource: k.template.Resource}
}

func (k generic) GroupVersionKind() schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(k.template.APIVersion, k.template.Kind)
}

func (k generic) New() client.Object {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": k.template.APIVersion, "kind": k.template.Kind}}
}

func (k generic) NewList() client.ObjectList {
	return &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": k.template.APIVersion, "kind": k.template.Kind + "List"}}
}

func (k generic) Build(trial api.Trial) client.Object {
	spec := runtime.DeepCopyJSON(k.spec)
	if !slices.ContainsFunc(k.Unless, func(field string) bool { return spec[field] != nil }) {
		addDefaults(spec, k.Defaults)
	}
	if k.Convention.Pods == "rayClusterSpec" {
		k.completeRayJob(spec, trial)
	}
	addArguments(k.job, trial, spec)
	for _, pod := range PodTemplates(spec) {
		if pod.Holder != nil {
			mappingAt(mappingAt(pod.Holder, "metadata"), "labels")[api.LabelOptimizationJob] = k.job.Name
		}
		quoteFractions(pod.Spec)
		for _, container := range slices.Concat(containersIn(pod.Spec, "initContainers"), containersIn(pod.Spec, "containers")) {
			k.complete(container, trial)
		}
	}
	for _, step := range k.StepsIn(spec) {
		mappingAt(mappingAt(step.Task, "metadata"), "labels")[api.LabelOptimizationJob] = k.job.Name
		k.complete(step.Container, trial)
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

// complete gives a container the trial's variables.
func (k generic) complete(container map[string]any, trial api.Trial) {
	quoteFractions(container)
	own, isList := container["env"].([]any)
	if !isList && container["env"] != nil {
		// Left for the API server to refuse.
		return
	}
	var env []any
	for _, variable := range withTrialEnv(k.job, trial, nil) {
		if !slices.ContainsFunc(own, func(item any) bool { entry, _ := item.(map[string]any); return entry["name"] == variable.Name }) {
			env = append(env, map[string]any{"name": variable.Name, "value": variable.Value})
		}
	}
	container["env"] = append(env, own...)
}

func (k generic) Observe(object client.Object) observed.Child {
	content := object.(*unstructured.Unstructured).Object
	child := observeMeta(object)
	if !suspended(content) {
		child.StartTime = slices.MaxFunc([]time.Time{
			object.GetCreationTimestamp().Time,
			timeAt(content, "status", "startTime"),
			timeAt(conditionIn(content, "Suspended", "False"), "lastTransitionTime"),
		}, time.Time.Compare)
	}
	for _, outcome := range k.Failure {
		if at, account, failed := reached(content, outcome); failed {
			child.Phase, child.FinishTime, child.Message = observed.Failed, at, account
			child.PastDeadline = k.pastDeadline(content, outcome, at.Sub(child.StartTime))
			return child
		}
	}
	var finished time.Time
	if len(k.Success) > 0 && !slices.ContainsFunc(k.Success, func(outcome Outcome) bool {
		at, _, succeeded := reached(content, outcome)
		finished = at
		return !succeeded
	}) {
		child.Phase, child.FinishTime = observed.Succeeded, finished
	}
	return child
}

// reached reports whether a child has come to an outcome and, as far as it says, when and why.
func reached(child map[string]any, outcome Outcome) (at time.Time, account string, ok bool) {
	if outcome.Condition != "" {
		condition := conditionIn(child, outcome.Condition, cmp.Or(outcome.Status, "True"))
		return timeAt(condition, "lastTransitionTime"), failureMessage(stringAt(condition, "reason"), stringAt(condition, "message")), condition != nil
	}
	value := stringAt(child, strings.Split(outcome.Field, ".")...)
	return cmp.Or(timeAt(child, "status", "completionTime"), timeAt(child, "status", "endTime"), timeAt(child, "status", "finishedAt")),
		failureMessage(outcome.Field+" is "+value, failureMessage(stringAt(child, "status", "reason"), stringAt(child, "status", "message"))),
		slices.Contains(outcome.Values, value)
}

// pastDeadline reports whether a child that failed after so long did so by its time limit.
func (k generic) pastDeadline(child map[string]any, failure Outcome, ran time.Duration) bool {
	// Kubeflow's training-operator gives one reason for every failure.
	seconds, limited, _ := unstructured.NestedInt64(k.spec, "runPolicy", "activeDeadlineSeconds")
	return limited && ran.Seconds() >= float64(seconds) ||
		isDeadline(stringAt(child, "status", "reason")) || isDeadline(stringAt(conditionIn(child, failure.Condition, "True"), "reason"))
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

func (k generic) Reporter(name string) Reporter {
	c, own := k.Convention, labels.Set{}
	switch {
	case c.Pods == "containers":
	case k.template.Reporter != nil && c.Pods == "rayClusterSpec":
		// Only the submitter has the RayJob's name.
		c, own = Convention{}, k.template.Reporter.MatchLabels
	case k.template.Reporter != nil:
		c.Reporter, c.Template, own = "", "", k.template.Reporter.MatchLabels
	case c.Pods == "replicatedJobs":
		own = firstOfJobSet(k.spec)
	case k.hasMaster():
		own = c.Master
	}
	// A test parses every selector of kinds.yaml.
	usual, _ := labels.ParseToRequirements(c.Reporter)
	all := labels.Merge(own, nil)
	if c.NameLabel != "" {
		all[c.NameLabel] = name
	}
	reporter := Reporter{Selector: all.AsSelector().Add(usual...), Container: metricsContainer(k.job, k.reportingContainer(c, own)), Ranks: 1, CleansUp: true}
	switch {
	case k.Convention.Pods == "containers":
		reporter.IsChild, reporter.CleansUp = true, false
	case k.Convention.Pods == "rayClusterSpec":
		reporter.Scaled = labels.Set{"ray.io/node-type": "worker"}.AsSelector()
	case k.IsPipeline():
		reporter.GoesOn, reporter.DeletesAtTimeout = true, k.DeletesAtTimeout
	case k.spec["elasticPolicy"] != nil:
		reporter.Scaled, reporter.EndsLate = labels.Everything(), true
	}
	return reporter
}

func (k generic) hasMaster() bool {
	roles, _ := k.spec[k.Convention.Pods].(map[string]any)
	return slices.ContainsFunc(slices.Collect(maps.Keys(roles)), func(role string) bool { return strings.EqualFold(role, "Master") })
}

// firstOfJobSet picks the first pod of the first Job of the first replicated job.
func firstOfJobSet(spec map[string]any) labels.Set {
	var first map[string]any
	if jobs, _ := spec["replicatedJobs"].([]any); len(jobs) > 0 {
		first, _ = jobs[0].(map[string]any)
	}
	set := labels.Set{jobset.ReplicatedJobNameKey: stringAt(first, "name"), jobset.JobIndexKey: "0"}
	// JobSet makes its Jobs indexed unless told otherwise.
	if stringAt(first, "template", "spec", "completionMode") != string(batchv1.NonIndexedCompletion) {
		set[batchv1.JobCompletionIndexAnnotation] = "0"
	}
	return set
}

// reportingContainer is the one that the operator requires, or else the first of the template that the reporter seems to
// come from: operators tend to label a pod with the name under which its template stands.
func (k generic) reportingContainer(c Convention, reporter labels.Set) string {
	if steps := k.StepsIn(k.spec); len(steps) > 0 {
		return steps[max(0, slices.IndexFunc(steps, func(step Step) bool { return step.HasLabel(reporter) }))].Name
	}
	pods := PodTemplates(k.spec)
	find := func(matches func(PodTemplate) bool) string {
		if i := slices.IndexFunc(pods, matches); i >= 0 {
			return containersIn(pods[i].Spec, "containers")[0]["name"].(string)
		}
		return ""
	}
	return cmp.Or(
		find(func(pod PodTemplate) bool { return c.Template != "" && slices.Contains(pod.names, c.Template) }),
		c.Container,
		find(func(pod PodTemplate) bool {
			own, _, _ := unstructured.NestedStringMap(pod.Holder, "metadata", "labels")
			return reporter.AsSelector().Matches(labels.Set(own))
		}),
		find(func(pod PodTemplate) bool {
			return slices.ContainsFunc(slices.Collect(maps.Values(reporter)), func(value string) bool {
				return slices.ContainsFunc(pod.names, func(name string) bool { return strings.EqualFold(name, value) })
			})
		}),
		find(func(PodTemplate) bool { return true }),
	)
}

func (k generic) GPUs() int64 {
	var count int64
	for _, pod := range PodTemplates(k.spec) {
		// A pod that does not decode will not run.
		var spec corev1.PodSpec
		if runtime.DefaultUnstructuredConverter.FromUnstructured(pod.Spec, &spec) == nil {
			count += pod.replicas * PodGPUs(spec)
		}
	}
	return max(0, count)
}
