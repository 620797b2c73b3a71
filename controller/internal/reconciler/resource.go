package reconciler

import (
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/workload"
)

// aggregationLabel folds a ClusterRole into optjob-workloads, which is bound to the controller.
const aggregationLabel = "trainer.kubeflow.org/aggregate-to-optjob-workloads"

// checkResource makes sure that children would be created through the resource for
// which admission authorized the user. A client goes by the kind, which admission cannot map.
func checkResource(mapper meta.RESTMapper, kind workload.Kind) error {
	gvk, resource := kind.GroupVersionKind(), kind.Resource()
	switch mapping, err := mapper.RESTMapping(gvk.GroupKind(), gvk.Version); {
	case err != nil:
		return err
	case mapping.Scope.Name() != meta.RESTScopeNameNamespace:
		return fmt.Errorf("%s is not namespaced, so it cannot run a trial; recreate the job with another kind", gvk.Kind)
	case mapping.Resource.GroupResource() != resource || mapping.GroupVersionKind != gvk:
		return fmt.Errorf("workloadTemplate.resource is %s, but %s is served as %s; recreate the job with that resource",
			resource.Resource, gvk.Kind, mapping.Resource.Resource)
	default:
		return nil
	}
}

// notServed recognizes a kind that was never installed, and one that was removed after its mapping was cached.
func notServed(err error) bool { return meta.IsNoMatchError(err) || apierrors.IsNotFound(err) }

func adviseInstalling(kind workload.Kind, err error) error {
	if !notServed(err) {
		return err
	}
	gvk := kind.GroupVersionKind()
	return fmt.Errorf("the cluster does not serve %s in %s; install its CRD and operator, or correct apiVersion and kind: %w", gvk.Kind, gvk.GroupVersion(), err)
}

// adviseGranting turns the lack of any right to a kind into trouble that names the fix.
func adviseGranting(kind workload.Kind, err error) error {
	resource := kind.Resource()
	// Quotas and webhooks answer Forbidden too. Only the wording tells the authorizer's refusal from theirs.
	if err == nil || !strings.Contains(err.Error(), fmt.Sprintf("resource %q in API group %q", resource.Resource, resource.Group)) {
		return err
	}
	return &trouble{api.ReasonTrialCreationFailed, fmt.Errorf(
		"the controller lacks rights to %s; an administrator must add a ClusterRole with the label %s=true that allows get, list, watch, create and delete on them: %w",
		resource, aggregationLabel, err)}
}
