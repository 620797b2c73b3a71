package builtin

import (
	"math"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
)

const revisionHistoryLimit int32 = 10

// defaultKind sets the defaults that belong to a kind as a whole, and reports whether it knows them.
func defaultKind(object runtime.Object) bool {
	switch o := object.(type) {
	case *corev1.Pod:
		defaultPod(&o.Spec)
		return o.Spec.Resources == nil
	case *appsv1.Deployment:
		defaultDeployment(&o.Spec)
	case *appsv1.ReplicaSet:
		fill(&o.Spec.Replicas, new(int32(1)))
	case *appsv1.StatefulSet:
		defaultStatefulSet(&o.Spec)
	case *appsv1.DaemonSet:
		defaultDaemonSet(&o.Spec)
	case *batchv1.Job:
		defaultJob(o)
	case *batchv1.CronJob:
		fill(&o.Spec.ConcurrencyPolicy, batchv1.AllowConcurrent)
		fill(&o.Spec.Suspend, new(false))
		fill(&o.Spec.SuccessfulJobsHistoryLimit, new(int32(3)))
		fill(&o.Spec.FailedJobsHistoryLimit, new(int32(1)))
	case *corev1.Service:
		defaultService(&o.Spec)
	case *corev1.Secret:
		defaultSecret(o)
	case *corev1.Namespace:
		if o.Name != "" {
			metav1.SetMetaDataLabel(&o.ObjectMeta, corev1.LabelMetadataName, o.Name)
		}
		if len(o.Spec.Finalizers) == 0 {
			o.Spec.Finalizers = []corev1.FinalizerName{corev1.FinalizerKubernetes}
		}
	case *networkingv1.NetworkPolicy:
		if len(o.Spec.PolicyTypes) == 0 {
			o.Spec.PolicyTypes = []networkingv1.PolicyType{networkingv1.PolicyTypeIngress}
			if len(o.Spec.Egress) > 0 {
				o.Spec.PolicyTypes = append(o.Spec.PolicyTypes, networkingv1.PolicyTypeEgress)
			}
		}
	case *apiextensionsv1.CustomResourceDefinition:
		apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(o)
	case *corev1.ConfigMap, *corev1.ServiceAccount, *corev1.PersistentVolumeClaim, *corev1.ResourceQuota, *networkingv1.Ingress,
		*policyv1.PodDisruptionBudget, *rbacv1.Role, *rbacv1.ClusterRole, *rbacv1.RoleBinding, *rbacv1.ClusterRoleBinding:
	default:
		return false
	}
	return true
}

func defaultDeployment(spec *appsv1.DeploymentSpec) {
	fill(&spec.Replicas, new(int32(1)))
	fill(&spec.RevisionHistoryLimit, new(revisionHistoryLimit))
	fill(&spec.ProgressDeadlineSeconds, new(int32(600)))
	fill(&spec.Strategy.Type, appsv1.RollingUpdateDeploymentStrategyType)
	if spec.Strategy.Type == appsv1.RollingUpdateDeploymentStrategyType {
		fill(&spec.Strategy.RollingUpdate, &appsv1.RollingUpdateDeployment{})
		fill(&spec.Strategy.RollingUpdate.MaxSurge, new(intstr.FromString("25%")))
		fill(&spec.Strategy.RollingUpdate.MaxUnavailable, new(intstr.FromString("25%")))
	}
}

func defaultStatefulSet(spec *appsv1.StatefulSetSpec) {
	fill(&spec.Replicas, new(int32(1)))
	fill(&spec.RevisionHistoryLimit, new(revisionHistoryLimit))
	fill(&spec.PodManagementPolicy, appsv1.OrderedReadyPodManagement)
	if spec.UpdateStrategy.Type == "" {
		spec.UpdateStrategy.Type = appsv1.RollingUpdateStatefulSetStrategyType
		fill(&spec.UpdateStrategy.RollingUpdate, &appsv1.RollingUpdateStatefulSetStrategy{})
	}
	if rolling := spec.UpdateStrategy.RollingUpdate; rolling != nil {
		fill(&rolling.Partition, new(int32(0)))
	}
	fill(&spec.PersistentVolumeClaimRetentionPolicy, &appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{})
	fill(&spec.PersistentVolumeClaimRetentionPolicy.WhenDeleted, appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
	fill(&spec.PersistentVolumeClaimRetentionPolicy.WhenScaled, appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
	for i := range spec.VolumeClaimTemplates {
		spec.VolumeClaimTemplates[i].SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim"))
	}
}

func defaultDaemonSet(spec *appsv1.DaemonSetSpec) {
	fill(&spec.RevisionHistoryLimit, new(revisionHistoryLimit))
	fill(&spec.UpdateStrategy.Type, appsv1.RollingUpdateDaemonSetStrategyType)
	if spec.UpdateStrategy.Type == appsv1.RollingUpdateDaemonSetStrategyType {
		fill(&spec.UpdateStrategy.RollingUpdate, &appsv1.RollingUpdateDaemonSet{})
		fill(&spec.UpdateStrategy.RollingUpdate.MaxSurge, new(intstr.FromInt32(0)))
		fill(&spec.UpdateStrategy.RollingUpdate.MaxUnavailable, new(intstr.FromInt32(1)))
	}
}

func defaultJob(job *batchv1.Job) {
	spec := &job.Spec
	if spec.Parallelism == nil {
		spec.Parallelism = new(int32(1))
		fill(&spec.Completions, new(int32(1)))
	}
	if spec.BackoffLimitPerIndex != nil {
		fill(&spec.BackoffLimit, new(int32(math.MaxInt32)))
	}
	fill(&spec.BackoffLimit, new(int32(6)))
	if spec.PodFailurePolicy != nil {
		fill(&spec.PodReplacementPolicy, new(batchv1.Failed))
	}
	fill(&spec.PodReplacementPolicy, new(batchv1.TerminatingOrFailed))
	fill(&spec.CompletionMode, new(batchv1.NonIndexedCompletion))
	fill(&spec.Suspend, new(false))
	fill(&spec.ManualSelector, new(false))
	if len(job.Labels) == 0 {
		job.Labels = spec.Template.Labels
	}
}

func defaultService(spec *corev1.ServiceSpec) {
	fill(&spec.Type, corev1.ServiceTypeClusterIP)
	fill(&spec.SessionAffinity, corev1.ServiceAffinityNone)
	if spec.SessionAffinity == corev1.ServiceAffinityClientIP {
		fill(&spec.SessionAffinityConfig, &corev1.SessionAffinityConfig{})
		fill(&spec.SessionAffinityConfig.ClientIP, &corev1.ClientIPConfig{})
		fill(&spec.SessionAffinityConfig.ClientIP.TimeoutSeconds, new(corev1.DefaultClientIPServiceAffinitySeconds))
	} else {
		spec.SessionAffinityConfig = nil
	}
	if hasNodePorts(spec) || spec.Type == corev1.ServiceTypeClusterIP && len(spec.ExternalIPs) > 0 {
		fill(&spec.ExternalTrafficPolicy, corev1.ServiceExternalTrafficPolicyCluster)
	}
	if spec.Type != corev1.ServiceTypeExternalName {
		fill(&spec.InternalTrafficPolicy, new(corev1.ServiceInternalTrafficPolicyCluster))
	}
	if spec.Type == corev1.ServiceTypeLoadBalancer {
		fill(&spec.AllocateLoadBalancerNodePorts, new(true))
	}
}

func hasNodePorts(spec *corev1.ServiceSpec) bool {
	return spec.Type == corev1.ServiceTypeNodePort || spec.Type == corev1.ServiceTypeLoadBalancer
}

func defaultSecret(secret *corev1.Secret) {
	fill(&secret.Type, corev1.SecretTypeOpaque)
	if secret.Data == nil {
		secret.Data = map[string][]byte{}
	}
	for key, value := range secret.StringData {
		secret.Data[key] = []byte(value)
	}
	secret.StringData = nil
}
