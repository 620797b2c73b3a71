package bench_test

import (
	"fmt"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// BenchmarkCrowdedCluster runs the same jobs before and after 50,000 unrelated pods and Jobs join their namespace.
func BenchmarkCrowdedCluster(b *testing.B) {
	// Peaks differ by a few percent from run to run. A cache of even the crowd's metadata would double them.
	const noise = 1.1
	plain, c := buildController(b), startCluster(b)
	controller := func(b *testing.B, c *cluster) contender {
		started := plain(b, c)
		c.runJobTrial(b)
		return started
	}
	jobs := searches(b, 50 / *shrink, 3, 20, 4)
	alone := c.race(b, controller, jobs, 0)
	c.crowd(b, 50_000 / *shrink)
	crowded := c.race(b, controller, jobs, 0)
	b.Logf("alone %v; in the crowd %v", alone, crowded)
	atMost(b, "memory in the crowd / alone", crowded.peakMiB/alone.peakMiB, noise)
}

const jobResult = `{"status": {"startTime": %[1]q, "completionTime": %[1]q, "succeeded": 1,
	"conditions": [{"type": "SuccessCriteriaMet", "status": "True"}, {"type": "Complete", "status": "True"}]}}`

// runJobTrial has the controller watch Jobs and look for a pod, without which the crowd could cost it nothing.
func (c *cluster) runJobTrial(b *testing.B) {
	b.Helper()
	ctx, job := b.Context(), parseJob(b, fmt.Sprintf(jobHead, 0, 1)+jobTemplate)
	job.Name, job.Spec.ParallelTrials = "with-jobs", nil
	must(b, c.admin.Create(ctx, job))
	status, err := awaitStatus(ctx, c.admin, job, func(status api.OptimizationJobStatus) bool { return status.Active == 1 })
	must(b, err)
	child := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: status.Trials[0].TrainJobName}}
	patch := fmt.Appendf(nil, jobResult, time.Now().UTC().Format(time.RFC3339))
	must(b, c.admin.Status().Patch(ctx, child, client.RawPatch(types.MergePatchType, patch)))
	_, err = awaitStatus(ctx, c.admin, job, func(status api.OptimizationJobStatus) bool {
		return status.Trials[0].Reason == api.ReasonMetricsUnavailable
	})
	must(b, err)
}

// crowd creates pods and Jobs, half of each.
func (c *cluster) crowd(b *testing.B, count int) {
	b.Helper()
	group, ctx := errgroup.WithContext(b.Context())
	group.SetLimit(16)
	for i := range count {
		meta := metav1.ObjectMeta{Namespace: namespace, Name: fmt.Sprint("unrelated-", i), Labels: map[string]string{"app": "unrelated"}}
		pod := corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{Name: "main", Image: "unrelated:1"}}}
		var object client.Object = &corev1.Pod{ObjectMeta: meta, Spec: pod}
		if i%2 == 0 {
			object = &batchv1.Job{ObjectMeta: meta, Spec: batchv1.JobSpec{Template: corev1.PodTemplateSpec{Spec: pod}}}
		}
		group.Go(func() error { return c.admin.Create(ctx, object) })
	}
	must(b, group.Wait())
}
