package admit

import (
	"encoding/json"
	"errors"
	"strings"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"
)

// scalePaths returns where the kind keeps what its Scale shows.
func (k kind) scalePaths() (spec, status, selector []string) {
	if k.version == nil {
		return []string{"spec", "replicas"}, []string{"status", "replicas"}, nil
	}
	split := func(path string) []string { return strings.Split(path, ".")[1:] }
	scale := k.version.subresources.Scale
	return split(scale.SpecReplicasPath), split(scale.StatusReplicasPath), split(ptr.Deref(scale.LabelSelectorPath, ""))
}

// scaled returns the parent with the replicas that a Scale asks for.
func (k kind) scaled(parent, sent *unstructured.Unstructured, result *Result) *unstructured.Unstructured {
	data, err := json.Marshal(sent.Object)
	if err != nil {
		result.fail(err)
		return nil
	}
	var scale autoscalingv1.Scale
	if err := decodeStrictly(data, &scale); err != nil {
		result.deny("", err.Error())
		return nil
	}
	object := parent.DeepCopy()
	spec, _, _ := k.scalePaths()
	if err := unstructured.SetNestedField(object.Object, int64(scale.Spec.Replicas), spec...); err != nil {
		result.fail(err)
	}
	return object
}

// scaleOf returns the Scale that policies see. It goes through the Go type because that, as on the server,
// leaves out spec.replicas when it is 0.
func (k kind) scaleOf(parent *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	spec, status, selector := k.scalePaths()
	wanted, _, specErr := unstructured.NestedInt64(parent.Object, spec...)
	present, _, statusErr := unstructured.NestedInt64(parent.Object, status...)
	scale := &autoscalingv1.Scale{
		ObjectMeta: metav1.ObjectMeta{
			Name: parent.GetName(), Namespace: parent.GetNamespace(), UID: parent.GetUID(),
			ResourceVersion: parent.GetResourceVersion(), CreationTimestamp: parent.GetCreationTimestamp(),
		},
		Spec:   autoscalingv1.ScaleSpec{Replicas: int32(wanted)},
		Status: autoscalingv1.ScaleStatus{Replicas: int32(present)},
	}
	scale.SetGroupVersionKind(scaleKind)
	var selectorErr error
	if len(selector) > 0 {
		scale.Status.Selector, _, selectorErr = unstructured.NestedString(parent.Object, selector...)
	}
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(scale)
	return &unstructured.Unstructured{Object: fields}, errors.Join(specErr, statusErr, selectorErr, err)
}
