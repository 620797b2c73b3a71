package builtin

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
)

// sample stands for a name that only the cluster knows.
const sample = "set-by-the-cluster"

// Assigned returns a decoded object with samples of the values that a cluster assigns or takes from its other
// objects, and says in words what those are. It returns nil and no words for a kind that has none.
func Assigned(object *unstructured.Unstructured) (*unstructured.Unstructured, string, error) {
	if object == nil {
		return nil, "", nil
	}
	typed := zero(object.GroupVersionKind())
	if typed == nil {
		return nil, "", nil
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, typed); err != nil {
		return nil, "", err
	}
	what := assign(typed)
	if what == "" {
		return nil, "", nil
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	return &unstructured.Unstructured{Object: content}, what, err
}

func assign(object runtime.Object) (what string) {
	switch o := object.(type) {
	case *corev1.Pod:
		assignPod(&o.Spec)
		return "its service account, token volume, priority or tolerations"
	case *corev1.Service:
		assignService(&o.Spec)
		return "its addresses or node ports"
	case *batchv1.Job:
		if !*o.Spec.ManualSelector {
			selected := labels.Set{batchv1.ControllerUidLabel: sample}
			fill(&o.Spec.Selector, &metav1.LabelSelector{MatchLabels: selected})
			generated := labels.Merge(selected, labels.Set{"controller-uid": sample, "job-name": o.Name, batchv1.JobNameLabel: o.Name})
			if len(o.Labels) == 0 || labels.Equals(o.Labels, o.Spec.Template.Labels) {
				o.Labels = labels.Merge(generated, o.Labels)
			}
			o.Spec.Template.Labels = labels.Merge(generated, o.Spec.Template.Labels)
		}
		return "its selector and labels"
	case *appsv1.DaemonSet:
		metav1.SetMetaDataAnnotation(&o.ObjectMeta, appsv1.DeprecatedTemplateGeneration, "1")
		return "an annotation"
	case *appsv1.StatefulSet:
		if rolling := o.Spec.UpdateStrategy.RollingUpdate; rolling != nil {
			fill(&rolling.MaxUnavailable, new(intstr.FromInt32(1)))
		}
		return "maxUnavailable, in some versions"
	case *corev1.PersistentVolumeClaim:
		fill(&o.Spec.StorageClassName, new(sample))
		o.Finalizers = append(o.Finalizers, "kubernetes.io/pvc-protection")
		return "its storage class or a finalizer"
	case *networkingv1.Ingress:
		fill(&o.Spec.IngressClassName, new(sample))
		return "its class"
	}
	return ""
}

func assignPod(spec *corev1.PodSpec) {
	setServiceAccount(spec, "default")
	if spec.PriorityClassName != "" {
		// The highest that a user's class can have.
		fill(&spec.Priority, new(int32(1e9)))
	}
	fill(&spec.Priority, new(int32(0)))
	fill(&spec.PreemptionPolicy, new(corev1.PreemptLowerPriority))
	for _, taint := range []string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable} {
		if !slices.ContainsFunc(spec.Tolerations, func(t corev1.Toleration) bool {
			return (t.Key == taint || t.Key == "") && (t.Effect == corev1.TaintEffectNoExecute || t.Effect == "")
		}) {
			spec.Tolerations = append(spec.Tolerations, corev1.Toleration{
				Key: taint, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute, TolerationSeconds: new(int64(300)),
			})
		}
	}
	if !ptr.Deref(spec.AutomountServiceAccountToken, true) {
		return
	}
	const volume = "kube-api-access-" + sample
	spec.Volumes = append(spec.Volumes, corev1.Volume{Name: volume, VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
		Sources: []corev1.VolumeProjection{{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Path: "token", ExpirationSeconds: new(int64(3607))}}},
	}}})
	for _, c := range containers(spec) {
		c.VolumeMounts = append(c.VolumeMounts, corev1.VolumeMount{Name: volume, ReadOnly: true, MountPath: "/var/run/secrets/kubernetes.io/serviceaccount"})
	}
}

func assignService(spec *corev1.ServiceSpec) {
	if spec.Type == corev1.ServiceTypeExternalName {
		return
	}
	fill(&spec.ClusterIP, "10.0.0.2")
	fill(&spec.IPFamilyPolicy, new(corev1.IPFamilyPolicySingleStack))
	if len(spec.ClusterIPs) == 0 {
		spec.ClusterIPs = []string{spec.ClusterIP}
	}
	if len(spec.IPFamilies) == 0 {
		spec.IPFamilies = []corev1.IPFamily{corev1.IPv4Protocol}
	}
	for i := range spec.Ports {
		if hasNodePorts(spec) && ptr.Deref(spec.AllocateLoadBalancerNodePorts, true) {
			fill(&spec.Ports[i].NodePort, int32(30000+i))
		}
	}
}
