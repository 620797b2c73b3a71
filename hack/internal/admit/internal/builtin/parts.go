package builtin

import (
	"cmp"
	"path"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// defaultPart sets the defaults that a type has wherever it stands. It reports false for one whose defaults it lacks.
func defaultPart(part any) bool {
	switch p := part.(type) {
	case *corev1.PodSpec:
		fill(&p.DNSPolicy, corev1.DNSClusterFirst)
		fill(&p.RestartPolicy, corev1.RestartPolicyAlways)
		fill(&p.SchedulerName, corev1.DefaultSchedulerName)
		fill(&p.SecurityContext, &corev1.PodSecurityContext{})
		fill(&p.TerminationGracePeriodSeconds, new(int64(corev1.DefaultTerminationGracePeriodSeconds)))
		setServiceAccount(p, "")
	case *corev1.EphemeralContainerCommon:
		return defaultPart((*corev1.Container)(p))
	case *corev1.Container:
		fill(&p.ImagePullPolicy, pullPolicy(p.Image))
		fill(&p.TerminationMessagePath, corev1.TerminationMessagePathDefault)
		fill(&p.TerminationMessagePolicy, corev1.TerminationMessageReadFile)
	case *corev1.ContainerPort:
		fill(&p.Protocol, corev1.ProtocolTCP)
	case *corev1.Probe:
		fill(&p.TimeoutSeconds, 1)
		fill(&p.PeriodSeconds, 10)
		fill(&p.SuccessThreshold, 1)
		fill(&p.FailureThreshold, 3)
	case *corev1.HTTPGetAction:
		fill(&p.Path, "/")
		fill(&p.Scheme, corev1.URISchemeHTTP)
	case *corev1.GRPCAction:
		fill(&p.Service, new(""))
	case *corev1.ObjectFieldSelector:
		fill(&p.APIVersion, "v1")
	case *corev1.FileKeySelector:
		fill(&p.Optional, new(false))
	case *corev1.VolumeSource:
		fill(p, corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}})
		return p.ISCSI == nil && p.RBD == nil && p.AzureDisk == nil && p.ScaleIO == nil && p.Image == nil
	case *corev1.HostPathVolumeSource:
		fill(&p.Type, new(corev1.HostPathUnset))
	case *corev1.SecretVolumeSource:
		fill(&p.DefaultMode, new(corev1.SecretVolumeSourceDefaultMode))
	case *corev1.ConfigMapVolumeSource:
		fill(&p.DefaultMode, new(corev1.ConfigMapVolumeSourceDefaultMode))
	case *corev1.DownwardAPIVolumeSource:
		fill(&p.DefaultMode, new(corev1.DownwardAPIVolumeSourceDefaultMode))
	case *corev1.ProjectedVolumeSource:
		fill(&p.DefaultMode, new(corev1.ProjectedVolumeSourceDefaultMode))
	case *corev1.ServiceAccountTokenProjection:
		fill(&p.ExpirationSeconds, new(int64(3600)))
	case *corev1.PersistentVolumeClaim:
		fill(&p.Status.Phase, corev1.ClaimPending)
	case *corev1.PersistentVolumeClaimSpec:
		fill(&p.VolumeMode, new(corev1.PersistentVolumeFilesystem))
		// The server copies each of these into the other, under conditions.
		return p.DataSource == nil && p.DataSourceRef == nil
	case *corev1.ServicePort:
		fill(&p.Protocol, corev1.ProtocolTCP)
		fill(&p.TargetPort, intstr.FromInt32(p.Port))
	case *batchv1.PodFailurePolicyOnPodConditionsPattern:
		fill(&p.Status, corev1.ConditionTrue)
	case *networkingv1.NetworkPolicyPort:
		fill(&p.Protocol, new(corev1.ProtocolTCP))
	case *rbacv1.RoleRef:
		fill(&p.APIGroup, rbacv1.GroupName)
	case *rbacv1.Subject:
		if p.Kind != rbacv1.ServiceAccountKind {
			fill(&p.APIGroup, rbacv1.GroupName)
		}
	}
	return true
}

// defaultPod sets what a Pod gets and a pod template does not.
func defaultPod(spec *corev1.PodSpec) {
	fill(&spec.EnableServiceLinks, new(corev1.DefaultEnableServiceLinks))
	for _, c := range containers(spec) {
		for name, limit := range c.Resources.Limits {
			if c.Resources.Requests == nil {
				c.Resources.Requests = corev1.ResourceList{}
			}
			if _, requested := c.Resources.Requests[name]; !requested {
				c.Resources.Requests[name] = limit
			}
		}
		for i := range c.Ports {
			if spec.HostNetwork {
				fill(&c.Ports[i].HostPort, c.Ports[i].ContainerPort)
			}
		}
	}
}

func containers(spec *corev1.PodSpec) (all []*corev1.Container) {
	for _, list := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range list {
			all = append(all, &list[i])
		}
	}
	return all
}

// setServiceAccount gives both spellings of the field the value of either, or else the fallback.
func setServiceAccount(spec *corev1.PodSpec, fallback string) {
	spec.ServiceAccountName = cmp.Or(spec.ServiceAccountName, spec.DeprecatedServiceAccount, fallback)
	spec.DeprecatedServiceAccount = spec.ServiceAccountName
}

func pullPolicy(image string) corev1.PullPolicy {
	name, _, pinned := strings.Cut(image, "@")
	if _, tag, tagged := strings.Cut(path.Base(name), ":"); tag == "latest" || !tagged && !pinned {
		return corev1.PullAlways
	}
	return corev1.PullIfNotPresent
}
