package bench_test

import (
	"context"
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client/config"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/workload"
)

var realNode = flag.Bool("realnode", false, "The current kubeconfig is that of a throwaway real node. hack/bench.sh sets this.")

const twoSecondTrials = `apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: %s}
spec:
  objectives: [{metric: loss}]
  parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1"}}}]
  numTrials: %d
  parallelTrials: 3
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - {name: train, image: "busybox:realnode", command: [sh, -c, "sleep 2; echo loss=$KUBEFLOW_TRAINER_OPT_x"]}
`

// BenchmarkRealNode runs 30 two-second Jobs, 3 at a time, by the deployed controller and by a plain script.
func BenchmarkRealNode(b *testing.B) {
	if !*realNode {
		b.Skip("this one needs the real node that hack/bench.sh starts")
	}
	ctx, cancel := context.WithTimeout(b.Context(), patience)
	defer cancel()
	measure(b, exec.CommandContext(ctx, "../../hack/release/deploy.sh"), "", 0)
	kubeconfig, err := config.GetConfig()
	must(b, err)
	admin := connect(b, kubeconfig)
	clientset, err := kubernetes.NewForConfig(kubeconfig)
	must(b, err)

	var runs int
	timed := func(trials int, run func(*api.OptimizationJob) error) time.Duration {
		runs++
		job := parseJob(b, fmt.Sprintf(twoSecondTrials, fmt.Sprint("run-", runs), trials))
		began := time.Now()
		must(b, run(job))
		return time.Since(began)
	}
	script := func(job *api.OptimizationJob) error { return runScript(ctx, clientset, job) }
	controller := func(job *api.OptimizationJob) error {
		if err := admin.Create(ctx, job); err != nil {
			return err
		}
		// Polling all along would load the machine for this contender only.
		changes, err := admin.Watch(ctx, &api.OptimizationJobList{})
		if err != nil {
			return err
		}
		if _, err := watchtools.UntilWithoutRetry(ctx, changes, func(event watch.Event) (bool, error) {
			seen, ok := event.Object.(*api.OptimizationJob)
			return ok && seen.UID == job.UID && seen.Status.State.Finished(), nil
		}); err != nil {
			return err
		}
		return awaitSuccess(ctx, admin, job)
	}

	timed(3, controller)
	// Finished pods pile up on the node, and this order shares their cost equally.
	trials := max(3, 30 / *shrink)
	script1, ours1, ours2, script2 := timed(trials, script), timed(trials, controller), timed(trials, controller), timed(trials, script)
	b.Logf("controller %.1f s and %.1f s; script %.1f s and %.1f s", ours1.Seconds(), ours2.Seconds(), script1.Seconds(), script2.Seconds())
	atMost(b, "controller / script", ratio(ours1+ours2, script1+script2), 1.05)
}

// runScript records nothing. In each slot it creates a Job, watches it until it is complete, and reads its log.
func runScript(ctx context.Context, clientset kubernetes.Interface, job *api.OptimizationJob) error {
	kind, err := workload.For(job)
	if err != nil {
		return err
	}
	jobs, pods := clientset.BatchV1().Jobs(namespace), clientset.CoreV1().Pods(namespace)
	slots, ctx := errgroup.WithContext(ctx)
	slots.SetLimit(int(*job.Spec.ParallelTrials))
	for i := range int(job.Spec.NumTrials) {
		slots.Go(func() error {
			child := kind.Build(randomTrial(job, i)).(*batchv1.Job)
			child.Labels, child.OwnerReferences = nil, nil
			child, err := jobs.Create(ctx, child, metav1.CreateOptions{})
			if err != nil {
				return err
			}
			changes, err := jobs.Watch(ctx, metav1.SingleObject(child.ObjectMeta))
			if err != nil {
				return err
			}
			if _, err := watchtools.UntilWithoutRetry(ctx, changes, func(event watch.Event) (bool, error) {
				seen, ok := event.Object.(*batchv1.Job)
				return ok && kind.Observe(seen).Phase != observed.Active, nil
			}); err != nil {
				return err
			}
			list, err := pods.List(ctx, metav1.ListOptions{LabelSelector: kind.Reporter(child.Name).Selector.String()})
			if err != nil {
				return err
			}
			for _, pod := range list.Items {
				log, err := pods.GetLogs(pod.Name, &corev1.PodLogOptions{}).DoRaw(ctx)
				if err != nil || strings.HasPrefix(string(log), "loss=0.") {
					return err
				}
			}
			return fmt.Errorf("%s printed no loss", child.Name)
		})
	}
	return slots.Wait()
}
