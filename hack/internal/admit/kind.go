package admit

import (
	"fmt"
	"slices"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/crdserverscheme"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured/unstructuredscheme"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/client-go/kubernetes/scheme"
)

var scaleKind = autoscalingv1.SchemeGroupVersion.WithKind("Scale")

// Without discovery, the scope of a built-in kind has to be written down.
var clusterScoped = map[string][]string{
	"":                             {"ComponentStatus", "Namespace", "Node", "PersistentVolume"},
	"admissionregistration.k8s.io": {"*"},
	"apiextensions.k8s.io":         {"*"},
	"apiregistration.k8s.io":       {"*"},
	"certificates.k8s.io":          {"CertificateSigningRequest", "ClusterTrustBundle"},
	"flowcontrol.apiserver.k8s.io": {"*"},
	"networking.k8s.io":            {"IPAddress", "IngressClass", "ServiceCIDR"},
	"node.k8s.io":                  {"*"},
	"rbac.authorization.k8s.io":    {"ClusterRole", "ClusterRoleBinding"},
	"resource.k8s.io":              {"DeviceClass", "DeviceTaintRule", "ResourceSlice"},
	"scheduling.k8s.io":            {"PriorityClass"},
	"storage.k8s.io":               {"CSIDriver", "CSINode", "StorageClass", "VolumeAttachment", "VolumeAttributesClass"},
}

// kind is what discovery would say of a kind.
type kind struct {
	schema.GroupVersionKind
	resource   schema.GroupVersionResource
	namespaced bool
	// crd is nil unless one of the chain's CRDs defines the kind, and version unless it serves this version.
	crd     *crd
	version *version
}

func (c *Chain) kind(gvk schema.GroupVersionKind) kind {
	for _, d := range c.crds {
		if d.Spec.Group == gvk.Group && d.Spec.Names.Kind == gvk.Kind {
			k := kind{
				GroupVersionKind: gvk,
				resource:         gvk.GroupVersion().WithResource(d.Spec.Names.Plural),
				namespaced:       d.Spec.Scope == apiextensionsv1.NamespaceScoped,
				crd:              d,
			}
			if i := slices.IndexFunc(d.served, func(v *version) bool { return v.Name == gvk.Version }); i >= 0 {
				k.version = d.served[i]
			}
			return k
		}
	}
	resource, _ := meta.UnsafeGuessKindToResource(gvk)
	global := clusterScoped[gvk.Group]
	return kind{GroupVersionKind: gvk, resource: resource, namespaced: !slices.Contains(global, "*") && !slices.Contains(global, gvk.Kind)}
}

// exists reports whether the cluster would serve the kind.
func (k kind) exists() bool {
	return k.version != nil || k.GroupKind() == crdKind || scheme.Scheme.Recognizes(k.GroupVersionKind)
}

// place puts an object that names no namespace into the given one.
func (k kind) place(object *unstructured.Unstructured, namespace string) {
	if !k.namespaced {
		object.SetNamespace("")
	} else if object.GetNamespace() == "" {
		object.SetNamespace(namespace)
	}
}

// interfaces lets a policy on one version of a custom resource match a request in another.
func (k kind) interfaces(subresource string) admission.ObjectInterfaces {
	equivalents := runtime.NewEquivalentResourceRegistry()
	if k.crd != nil {
		for _, v := range k.crd.served {
			gvk := k.GroupKind().WithVersion(v.Name)
			if subresource == scaleSubresource {
				gvk = scaleKind
			}
			equivalents.RegisterKindFor(k.resource.GroupResource().WithVersion(v.Name), subresource, gvk)
		}
	}
	return &admission.RuntimeObjectInterfaces{
		ObjectCreater:            unstructuredscheme.NewUnstructuredCreator(),
		ObjectTyper:              crdserverscheme.NewUnstructuredObjectTyper(),
		ObjectConvertor:          convertor{kind: k},
		EquivalentResourceMapper: equivalents,
	}
}

// convertible fails if getting from one version to the other takes code that only a cluster has.
func (k kind) convertible(from, to string) error {
	if from != to && (k.crd == nil || k.crd.Spec.Conversion.Strategy != apiextensionsv1.NoneConverter) {
		return fmt.Errorf("converting a %s from %s to %s needs a cluster", k.Kind, from, to)
	}
	return nil
}

// convertor has the one method that admission calls.
type convertor struct {
	runtime.ObjectConvertor
	kind kind
}

func (c convertor) Convert(in, out, _ any) error {
	from, to := in.(*unstructured.Unstructured), out.(*unstructured.Unstructured)
	err := c.kind.convertible(from.GroupVersionKind().Version, to.GroupVersionKind().Version)
	from.DeepCopyInto(to)
	return err
}

// IsBuiltIn reports whether Kubernetes serves a kind without a CRD.
func IsBuiltIn(kind schema.GroupVersionKind) bool { return scheme.Scheme.Recognizes(kind) }
