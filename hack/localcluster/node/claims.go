package node

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// claimProtection is the finalizer that the API server gives every claim.
const claimProtection = "kubernetes.io/pvc-protection"

// claimDir goes by the UID, so that a new claim with an old name starts empty.
func (k *kubelet) claimDir(claim *corev1.PersistentVolumeClaim) string {
	return filepath.Join(k.dir, "claims", string(claim.UID))
}

// findClaims notes the directories of the pod's claims. Its errors are worded as the scheduler's.
func (p *podRun) findClaims() error {
	for _, volume := range p.pod.Spec.Volumes {
		if volume.PersistentVolumeClaim == nil {
			continue
		}
		name, claim := volume.PersistentVolumeClaim.ClaimName, &corev1.PersistentVolumeClaim{}
		err := p.kubelet.server.Get(p.wanted, client.ObjectKey{Namespace: p.pod.Namespace, Name: name}, claim)
		switch {
		case apierrors.IsNotFound(err):
			return fmt.Errorf("persistentvolumeclaim %q not found", name)
		case err != nil:
			return err
		case claim.DeletionTimestamp != nil:
			return fmt.Errorf("persistentvolumeclaim %q is being deleted", name)
		}
		p.volumes[volume.Name] = p.kubelet.claimDir(claim)
	}
	return nil
}

// reconcileClaim marks a claim as bound, and lets a deleted one go with its files once no pod on a node names it.
func (k *kubelet) reconcileClaim(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	claim := &corev1.PersistentVolumeClaim{}
	if err := k.client.Get(ctx, req.NamespacedName, claim); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if claim.DeletionTimestamp == nil {
		if claim.Status.Phase == corev1.ClaimBound {
			return ctrl.Result{}, nil
		}
		claim.Status = corev1.PersistentVolumeClaimStatus{Phase: corev1.ClaimBound, AccessModes: claim.Spec.AccessModes, Capacity: claim.Spec.Resources.Requests}
		return ctrl.Result{}, ignoreStale(k.client.Status().Update(ctx, claim))
	}

	var pods corev1.PodList
	if err := k.server.List(ctx, &pods, client.InNamespace(claim.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	if slices.ContainsFunc(pods.Items, func(pod corev1.Pod) bool { return holdsClaim(&pod, claim.Name) }) {
		return ctrl.Result{RequeueAfter: retryPeriod}, nil
	}
	if err := os.RemoveAll(k.claimDir(claim)); err != nil || !controllerutil.RemoveFinalizer(claim, claimProtection) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, ignoreStale(k.client.Update(ctx, claim))
}

// holdsClaim is true of a finished pod too, as it is in Kubernetes.
func holdsClaim(pod *corev1.Pod, name string) bool {
	return pod.Spec.NodeName != "" && slices.ContainsFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool {
		return volume.PersistentVolumeClaim != nil && volume.PersistentVolumeClaim.ClaimName == name
	})
}
