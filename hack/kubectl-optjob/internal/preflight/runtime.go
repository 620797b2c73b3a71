package preflight

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/utils/ptr"

	"github.com/optjob/optjob/controller/workload"
)

const trainJobSpec = "spec.trainJobTemplate.spec"

// steps says, for each of Trainer's steps, which part of a TrainJob sets the fields of which container.
var steps = map[string]struct{ part, container string }{
	"trainer":             {"trainer", "node"},
	"dataset-initializer": {"initializer.dataset", "dataset-initializer"},
	"model-initializer":   {"initializer.model", "model-initializer"},
}

// runtimePods makes a TrainJob's pods as Trainer does: the runtime's, with the patches and then the trainer's fields merged in.
// It leaves out what Trainer adds for a framework.
func (q *inquiry) runtimePods(ctx context.Context, t *Trial) (pods []subject, exists bool) {
	ref, namespace := t.job.Spec.TrainJobTemplate.Spec.RuntimeRef, t.job.Namespace
	kind := ptr.Deref(ref.Kind, trainer.ClusterTrainingRuntimeKind)
	if kind == trainer.ClusterTrainingRuntimeKind {
		namespace = ""
	}
	found, missing := q.lookUp(ctx, schema.GroupKind{Group: trainer.GroupVersion.Group, Kind: kind}, namespace, ref.Name, trainJobSpec+".runtimeRef.name")
	if found == nil {
		return nil, !missing
	}
	jobSet, _ := valueAt(runtime.DeepCopyJSON(found.Object), "spec", "template", "spec").(map[string]any)
	for _, job := range listAt(jobSet, "replicatedJobs") {
		if pod, err := t.runtimePod(job, jobSet); err != nil {
			q.findings = append(q.findings, Finding{Field: trainJobSpec + ".runtimePatches", Message: "cannot be merged into the runtime: " + err.Error()})
		} else {
			pods = append(pods, pod)
		}
	}
	return pods, true
}

func (t *Trial) runtimePod(job any, jobSet map[string]any) (subject, error) {
	name, spec := valueAt(job, "name"), t.child.Object["spec"]
	template, _ := valueAt(job, "template", "spec", "template").(map[string]any)
	// patched holds, for each field of the pod's spec or metadata, the template of the last patch that sets it.
	patched := map[string]string{}
	for _, patch := range listAt(spec, "runtimePatches") {
		for _, each := range listAt(patch, "trainingRuntimeSpec", "template", "spec", "replicatedJobs") {
			change, _ := valueAt(each, "template", "spec", "template").(map[string]any)
			if valueAt(each, "name") != name || change == nil {
				continue
			}
			for _, section := range []string{"metadata", "spec"} {
				fields, _ := change[section].(map[string]any)
				for field := range fields {
					patched[section+"."+field] = fmt.Sprintf("%s.runtimePatches[%s].trainingRuntimeSpec.template.spec.replicatedJobs[%s].template.spec.template",
						trainJobSpec, valueAt(patch, "manager"), name)
				}
			}
			var err error
			if template, err = strategicpatch.StrategicMergeMapPatch(template, runtime.DeepCopyJSON(change), corev1.PodTemplateSpec{}); err != nil {
				return subject{}, err
			}
		}
	}

	label, _ := valueAt(job, "template", "metadata", "labels", workload.LabelAncestorStep).(string)
	step := steps[label]
	own, _ := valueAt(spec, strings.Split(step.part, ".")...).(map[string]any)
	own = maps.Clone(own)
	if resources, set := own["resourcesPerNode"]; set {
		own["resources"] = resources
	}
	for _, item := range listAt(template, "spec", "containers") {
		if container, _ := item.(map[string]any); container["name"] == step.container {
			for _, field := range []string{"image", "command", "args", "resources"} {
				if own[field] != nil {
					container[field] = own[field]
				}
			}
			container["env"] = slices.Concat(listAt(container, "env"), listAt(own, "env"))
		}
	}

	podSpec, _ := template["spec"].(map[string]any)
	pod := t.pod(template, podSpec, jobSet)
	pod.about = fmt.Sprintf("a pod of the runtime's job %s", name)
	pod.locate = func(path string) string {
		rest, inContainer := strings.CutPrefix(path, "spec.containers["+step.container+"].")
		if field := firstField.FindString(rest); inContainer && own[field] != nil {
			return trainJobSpec + "." + step.part + "." + cmp.Or(map[string]string{"resources": "resourcesPerNode"}[field], field) + rest[len(field):]
		} else if patch := patched[sectionField.FindString(path)]; patch != "" {
			return patch + "." + path
		}
		return trainJobSpec + ".runtimeRef"
	}
	return pod, nil
}

var firstField, sectionField = regexp.MustCompile(`^\w+`), regexp.MustCompile(`^\w+\.\w+`)
