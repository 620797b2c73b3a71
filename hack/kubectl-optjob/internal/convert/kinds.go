package convert

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/optjob/optjob/controller/workload"
)

const (
	successField   = templateField + ".successCondition"
	failureField   = templateField + ".failureCondition"
	podLabelsField = templateField + ".primaryPodLabels"
	primaryField   = templateField + ".primaryContainerName"

	replicatedJobLabel = "jobset.sigs.k8s.io/replicatedjob-name"
)

var (
	masterLabels   = labels.Set{jobRoleLabel: "master"}
	rankZeroLabels = map[string]string{replicatedJobLabel: "node", "batch.kubernetes.io/job-completion-index": "0"}

	// The two shapes of GJSON that Katib's manual teaches.
	byCondition = regexp.MustCompile(`^status\.conditions\.#\(type==?"([^"]+)"\)#\|#\(status==?"True"\)#?$`)
	byField     = regexp.MustCompile(`^(status(?:\.\w+)*)\.\[@this\]\.#\((\w+(?:\.\w+)*)==?"([^"]+)"\)#?$`)
)

// kind completes the template for the trial's kind, and returns its field and its containers, or none if it refuses the kind.
func (c *conversion) kind(trial *unstructured.Unstructured, template map[string]any) (string, []container) {
	from, spec := c.from.Spec.TrialTemplate, mapping(template, "spec")
	kind := trial.GroupVersionKind().GroupKind().String()
	if kind == "TrainJob.trainer.kubeflow.org" {
		c.builtIn("TrainJob", rankZeroLabels)
		if from.PrimaryContainerName != "node" {
			c.spec.Metrics.Container = from.PrimaryContainerName
		}
		if c.spec.Metrics.Container != "" {
			c.warn(primaryField, "a TrainJob's trainer is the container node; no trial has a result unless its runtime also has a container %s", from.PrimaryContainerName)
		}
		trainer := mapping(spec, "trainer")
		if trainer == nil {
			trainer = map[string]any{}
			spec["trainer"] = trainer
		}
		return "trainJobTemplate", []container{{field: trialField + ".spec.trainer", spec: trainer, primary: c.spec.Metrics.Container == ""}}
	}

	containers := c.containers(spec)
	if convention := workload.ConventionOf(trial.GroupVersionKind().GroupKind()); convention.IsPipeline() {
		containers = c.steps(convention, spec)
	}
	if len(containers) == 0 {
		c.refuse(trialField, "this %s embeds no pod template, so a trial's variables have nowhere to go; run the training step as a Job", trial.GetKind())
		return "", nil
	}
	if !hasPrimary(containers) {
		c.refuse(primaryField, "the template has no container %q; name the one that prints the metrics", from.PrimaryContainerName)
	}
	if kind != "Job.batch" {
		c.spec.Metrics.Container = from.PrimaryContainerName
		c.workload(trial, template, containers)
		return "workloadTemplate", containers
	}

	c.builtIn("Job", nil)
	if !containers[0].primary {
		c.spec.Metrics.Container = from.PrimaryContainerName
	}
	if containers[0].pod["restartPolicy"] == "Never" {
		delete(containers[0].pod, "restartPolicy")
	}
	// Katib's trials got the default of Kubernetes, where a jobTemplate's is 0.
	if spec["backoffLimit"] == nil && spec["backoffLimitPerIndex"] == nil {
		spec["backoffLimit"] = int64(6)
	}
	return "jobTemplate", containers
}

// builtIn checks the settings that a jobTemplate and a trainJobTemplate have no field for.
func (c *conversion) builtIn(kind string, podLabels map[string]string) {
	from := c.from.Spec.TrialTemplate
	for _, end := range []struct{ field, expression, condition string }{
		{successField, from.SuccessCondition, "Complete"}, {failureField, from.FailureCondition, "Failed"},
	} {
		if end.expression != "" && outcome(end.expression)["condition"] != end.condition {
			c.refuse(end.field, "a %s's trial always ends by its condition %s; remove this field", kind, end.condition)
		}
	}
	if len(from.PrimaryPodLabels) > 0 && !maps.Equal(from.PrimaryPodLabels, podLabels) {
		c.warn(podLabelsField, "left out; the metrics of a %s are read from its first pod, or its launcher", kind)
	}
}

// outcome translates a GJSON condition, and returns nil if it cannot.
func outcome(expression string) map[string]any {
	expression = strings.NewReplacer(" == ", "==", " | ", "|").Replace(strings.TrimSpace(expression))
	if match := byCondition.FindStringSubmatch(expression); match != nil {
		return map[string]any{"condition": match[1]}
	}
	if match := byField.FindStringSubmatch(expression); match != nil {
		return map[string]any{"field": match[1] + "." + match[2], "values": []any{match[3]}}
	}
	return nil
}

func (c *conversion) workload(trial *unstructured.Unstructured, template map[string]any, containers []container) {
	from, kind := c.from.Spec.TrialTemplate, trial.GroupVersionKind()
	resource, _ := meta.UnsafeGuessKindToResource(kind)
	template["apiVersion"], template["kind"], template["resource"] = trial.GetAPIVersion(), kind.Kind, resource.Resource
	c.warn(trialField+".kind", "an administrator must give the controller rights to %s", resource.GroupResource())

	// Kubeflow's training kinds have default conditions, here as in Katib.
	training, pipeline := isTraining(kind), workload.ConventionOf(kind.GroupKind()).IsPipeline()
	c.refuseForeignEnding(kind.GroupKind(), outcome(from.SuccessCondition))
	for _, end := range []struct{ key, field, expression, usual string }{
		{"success", successField, from.SuccessCondition, "Succeeded"}, {"failure", failureField, from.FailureCondition, "Failed"},
	} {
		switch translated := outcome(end.expression); {
		case end.expression == "" || training && reflect.DeepEqual(translated, map[string]any{"condition": end.usual}):
		case pipeline && isPipelineEnding(end.key, end.expression):
		case translated == nil:
			c.refuse(end.field, `cannot be translated; write status.conditions.#(type=="TYPE")#|#(status=="True")# or status.[@this].#(FIELD=="VALUE")#`)
		default:
			template[end.key] = translated
		}
	}

	c.reporter(kind, template, containers)
}

// endings are the words for success among operators. Each sets only its own.
var endings = []string{"Complete", "Completed", "Succeeded", "Success", "Successful"}

// refuseForeignEnding refuses another kind's condition for success, under which no trial would ever end.
func (c *conversion) refuseForeignEnding(kind schema.GroupKind, success map[string]any) {
	condition := text(success, "condition")
	if usual := workload.ConventionOf(kind).Success; usual != nil && slices.Contains(endings, condition) && usual[0].Condition != condition {
		c.refuse(successField, "a %s never has the condition %s, so no trial would end; remove this field", kind.Kind, condition)
	}
}
