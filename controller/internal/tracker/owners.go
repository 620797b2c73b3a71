package tracker

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// This file holds the one way from a pod to its trial. Anyone can copy labels, so it goes by owners.

const (
	// maxOwners reaches from a pod through a Job and a JobSet to a TrainJob.
	maxOwners = 3
	// rememberedOwners bounds a cache that only spares requests.
	rememberedOwners = 4096
)

// childRef identifies a child and its OptimizationJob.
type childRef struct {
	name, job   string
	uid, jobUID types.UID
}

// refToChild reports whether an OptimizationJob controls the object.
func refToChild(object metav1.Object) (childRef, bool) {
	owner := metav1.GetControllerOfNoCopy(object)
	if owner == nil || owner.Kind != api.OptimizationJobKind {
		return childRef{}, false
	}
	return childRef{name: object.GetName(), uid: object.GetUID(), job: owner.Name, jobUID: owner.UID}, true
}

// trialOf returns a pod's entry and the UID of its child. The entry is nil unless the pod is an unfinished trial's.
func (t *Tracker) trialOf(ctx context.Context, pod *corev1.Pod) (*entry, types.UID, error) {
	if !t.mayBeOurs(pod) {
		return nil, "", nil
	}
	child, err := t.childAbove(ctx, pod, maxOwners)
	if err != nil {
		return nil, "", err
	}
	// A record may name a pod whose owners are gone.
	if recalled, known := t.children.Get(pod.UID); known && child.uid == "" {
		child = recalled.(childRef)
	}
	e := t.entryOf(pod.Namespace, child)
	if e == nil {
		return nil, "", nil
	}
	return e, child.uid, e.findReporter(ctx)
}

// mayBeOurs spares the requests for the owners of a namespace's other pods.
func (t *Tracker) mayBeOurs(pod *corev1.Pod) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	ns := t.namespaces[pod.Namespace]
	if ns == nil {
		return false
	} else if name, labelled := pod.Labels[api.LabelOptimizationJob]; labelled {
		return ns.jobs[name] != nil
	}
	// The job's label reaches neither a TrainJob's pods nor those that an operator adds to a template's.
	for _, j := range ns.jobs {
		if j.entries[pod.Labels[jobset.JobSetNameKey]] != nil {
			return true
		}
		for _, e := range j.entries {
			if selector := e.reporter.Load().Selector; selector != nil && !selector.Empty() && selector.Matches(labels.Set(pod.Labels)) {
				return true
			}
		}
	}
	return false
}

// childAbove returns the child that is the object or controls it through at most so many owners, or else the zero value.
func (t *Tracker) childAbove(ctx context.Context, object metav1.Object, owners int) (childRef, error) {
	ref := metav1.GetControllerOfNoCopy(object)
	if child, isChild := refToChild(object); isChild || ref == nil || owners == 0 {
		return child, nil
	} else if child, known := t.children.Get(ref.UID); known {
		return child.(childRef), nil
	}
	owner := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: ref.APIVersion, Kind: ref.Kind}}
	err := t.client.Get(ctx, client.ObjectKey{Namespace: object.GetNamespace(), Name: ref.Name}, owner)
	if isAbsent(err) || err == nil && owner.UID != ref.UID {
		return childRef{}, nil
	} else if err != nil {
		return childRef{}, fmt.Errorf("reading %s %s: %w", ref.Kind, ref.Name, err)
	}
	child, err := t.childAbove(ctx, owner, owners-1)
	if child.uid != "" {
		t.children.Add(ref.UID, child)
	}
	return child, err
}

func isAbsent(err error) bool { return apierrors.IsNotFound(err) || meta.IsNoMatchError(err) }

// findReporter completes the reporter of a TrainJob, once that has its JobSet.
func (e *entry) findReporter(ctx context.Context) error {
	within := e.reporter.Load().Within
	if within == nil {
		return nil
	}
	var set jobset.JobSet
	if err := e.tracker.client.Get(ctx, client.ObjectKey{Namespace: e.job.key.Namespace, Name: e.name}, &set); isAbsent(err) {
		return nil
	} else if err != nil {
		return fmt.Errorf("reading JobSet %s: %w", e.name, err)
	}
	e.reporter.Store(new(within(&set)))
	return nil
}
