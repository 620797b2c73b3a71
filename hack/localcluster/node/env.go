package node

import (
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// expand replaces each $(NAME) that vars defines, and each $$ with $, as the kubelet does.
// All else stays as it is, and a replacement is not scanned again.
func expand(text string, vars map[string]string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "$")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		reference, rest, closed := strings.Cut(after, ")")
		name, opened := strings.CutPrefix(reference, "(")
		if !opened || !closed {
			out.WriteByte('$')
			text = strings.TrimPrefix(after, "$")
			continue
		}
		value, defined := vars[name]
		if !defined {
			value = "$(" + name + ")"
		}
		out.WriteString(value)
		text = rest
	}
}

// environment returns a container's variables. Each value can refer to the ones before it.
func environment(pod *corev1.Pod, container *corev1.Container) (map[string]string, error) {
	if len(container.EnvFrom) > 0 {
		return nil, errors.New("the local node does not support envFrom; use env")
	}
	vars := map[string]string{}
	for _, env := range container.Env {
		switch {
		case env.ValueFrom == nil:
			vars[env.Name] = expand(env.Value, vars)
		case env.ValueFrom.FieldRef != nil:
			vars[env.Name] = podField(pod, env.ValueFrom.FieldRef.FieldPath)
		default:
			return nil, fmt.Errorf("env %s: the local node supports only value and valueFrom.fieldRef", env.Name)
		}
	}
	return vars, nil
}

// podField reads a fieldRef. The API server admits no other paths than these.
func podField(pod *corev1.Pod, path string) string {
	field, key, _ := strings.Cut(strings.TrimSuffix(path, "']"), "['")
	return map[string]string{
		"metadata.name":           pod.Name,
		"metadata.namespace":      pod.Namespace,
		"metadata.uid":            string(pod.UID),
		"metadata.labels":         pod.Labels[key],
		"metadata.annotations":    pod.Annotations[key],
		"spec.nodeName":           pod.Spec.NodeName,
		"spec.serviceAccountName": pod.Spec.ServiceAccountName,
		"status.hostIP":           loopback,
		"status.hostIPs":          loopback,
		"status.podIP":            loopback,
		"status.podIPs":           loopback,
	}[field]
}
