package preflight

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	kjson "sigs.k8s.io/json"
)

// checkSyntax gives the verdicts that Kubernetes' libraries can give without a server: on the types of a pod's
// fields, and on labels and names. The rest of a pod's validation is in no library.
func (t *Trial) checkSyntax() []Finding {
	findings := t.child.refusedFor(checkMetadata(t.child.Object, nil))
	for _, pod := range t.allPods() {
		findings = append(findings, pod.checkPod()...)
	}
	return findings
}

// checkMetadata judges the labels and annotations of an object, and of every template inside it.
func checkMetadata(value any, path *field.Path) (errs field.ErrorList) {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			errs = append(errs, checkMetadata(item, path.Index(i))...)
		}
	case map[string]any:
		var metadata metav1.ObjectMeta
		if fields, ok := value["metadata"].(map[string]any); ok && runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &metadata) == nil {
			errs = slices.Concat(
				metavalidation.ValidateLabels(metadata.Labels, path.Child("metadata", "labels")),
				apivalidation.ValidateAnnotations(metadata.Annotations, path.Child("metadata", "annotations")))
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			errs = append(errs, checkMetadata(value[key], path.Child(key))...)
		}
	}
	return errs
}

func (s subject) checkPod() []Finding {
	var pod corev1.Pod
	data, err := s.MarshalJSON()
	if err == nil {
		err = kjson.UnmarshalCaseSensitivePreserveInts(data, &pod)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return []Finding{s.finding("", "Kubernetes refuses %s: %s cannot be a value of type %s", s.about, wrong.Field, wrong.Value)}
	} else if err != nil {
		return []Finding{s.finding("spec", "Kubernetes refuses %s: %v", s.about, err)}
	}

	spec := field.NewPath("spec")
	errs := metavalidation.ValidateLabels(pod.Spec.NodeSelector, spec.Child("nodeSelector"))
	checkName := func(list string, index int, name string) {
		for _, problem := range validation.IsDNS1123Label(name) {
			errs = append(errs, field.Invalid(spec.Child(list).Index(index).Child("name"), name, problem))
		}
	}
	for i, container := range pod.Spec.InitContainers {
		checkName("initContainers", i, container.Name)
	}
	for i, container := range pod.Spec.Containers {
		checkName("containers", i, container.Name)
	}
	for i, volume := range pod.Spec.Volumes {
		checkName("volumes", i, volume.Name)
	}
	return s.refusedFor(errs)
}

func (s subject) refusedFor(errs field.ErrorList) (findings []Finding) {
	for _, err := range errs {
		findings = append(findings, s.finding(err.Field, "Kubernetes refuses %s: %s", s.about, err.ErrorBody()))
	}
	return findings
}
