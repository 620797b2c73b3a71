package node

import (
	"fmt"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// newPod relies on the API server having put the Job's name and UID among the template's labels.
func newPod(job *batchv1.Job, index int) *corev1.Pod {
	template := job.Spec.Template.DeepCopy()
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:       job.Namespace,
			GenerateName:    job.Name + "-",
			Labels:          template.Labels,
			Annotations:     template.Annotations,
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(job, jobKind)},
		},
		Spec: template.Spec,
	}
	if !indexed(job) {
		return pod
	}
	const key = batchv1.JobCompletionIndexAnnotation
	pod.GenerateName = fmt.Sprintf("%s-%d-", job.Name, index)
	metav1.SetMetaDataLabel(&pod.ObjectMeta, key, strconv.Itoa(index))
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, key, strconv.Itoa(index))
	env := corev1.EnvVar{Name: "JOB_COMPLETION_INDEX", ValueFrom: &corev1.EnvVarSource{
		FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.labels['" + key + "']"},
	}}
	for _, containers := range [][]corev1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for i := range containers {
			containers[i].Env = append(containers[i].Env, env)
		}
	}
	return pod
}

func indexed(job *batchv1.Job) bool { return *job.Spec.CompletionMode == batchv1.IndexedCompletion }
