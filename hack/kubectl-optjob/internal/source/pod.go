package source

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"sigs.k8s.io/controller-runtime/pkg/client"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/optjob/optjob/controller/workload"
)

// maxOwnerDepth reaches from a pod through a Job and a JobSet to a TrainJob.
const maxOwnerDepth = 3

// findPod returns the pod whose log holds a child's metrics, or nil. Anyone
// can copy labels, so a pod counts only if its owners lead to the child's UID.
func findPod(ctx context.Context, reader client.Reader, child client.Object, reporter workload.Reporter) (*corev1.Pod, error) {
	if reporter.Within != nil {
		var set jobset.JobSet
		if err := reader.Get(ctx, client.ObjectKeyFromObject(child), &set); apierrors.IsNotFound(err) || meta.IsNoMatchError(err) {
			return nil, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading JobSet %s: %w", child.GetName(), err)
		}
		reporter = reporter.Within(&set)
	}
	var pods corev1.PodList
	options := &client.ListOptions{Namespace: child.GetNamespace(), LabelSelector: reporter.Selector}
	if reporter.IsChild {
		options.FieldSelector = fields.OneTermEqualSelector(metav1.ObjectNameField, child.GetName())
	}
	if err := reader.List(ctx, &pods, options); err != nil {
		return nil, fmt.Errorf("listing pods: %w", err)
	}
	// Of several attempts, the one that succeeded is the one to read, or else the latest.
	slices.SortFunc(pods.Items, func(a, b corev1.Pod) int {
		return cmp.Or(
			trueFirst(a.Status.Phase == corev1.PodSucceeded, b.Status.Phase == corev1.PodSucceeded),
			b.CreationTimestamp.Compare(a.CreationTimestamp.Time),
			cmp.Compare(a.Name, b.Name),
		)
	})
	var doubt error
	for i := range pods.Items {
		owned, err := descendsFrom(ctx, reader, &pods.Items[i], child)
		if owned {
			return &pods.Items[i], nil
		}
		// A stranger's pod can name an owner that may not be read. That must not hide the real one.
		if apierrors.IsForbidden(err) {
			doubt = err
		} else if err != nil {
			return nil, err
		}
	}
	return nil, doubt
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	default:
		return 1
	}
}

func descendsFrom(ctx context.Context, reader client.Reader, object, ancestor client.Object) (bool, error) {
	for range maxOwnerDepth {
		ref := metav1.GetControllerOf(object)
		if object.GetUID() == ancestor.GetUID() || ref != nil && ref.UID == ancestor.GetUID() {
			return true, nil
		} else if ref == nil {
			return false, nil
		}
		owner := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: ref.APIVersion, Kind: ref.Kind}}
		err := reader.Get(ctx, client.ObjectKey{Namespace: ancestor.GetNamespace(), Name: ref.Name}, owner)
		if apierrors.IsNotFound(err) || meta.IsNoMatchError(err) || err == nil && owner.UID != ref.UID {
			return false, nil
		} else if err != nil {
			return false, fmt.Errorf("reading %s %s: %w", ref.Kind, ref.Name, err)
		}
		object = owner
	}
	return false, nil
}
