package bench_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/localcluster/controlplane"
)

// cluster is an API server with optjob's manifests and the TrainJob CRD. Contenders take turns on it.
type cluster struct {
	*controlplane.ControlPlane
	admin client.Client
	// account is the kubeconfig of the controller's ServiceAccount, which the bare client uses too.
	account string
	// used says that an earlier run has left its objects.
	used bool
}

func startCluster(b *testing.B) *cluster {
	b.Helper()
	server := startServer(b)
	must(b, server.InstallTrainer(b.Context()))
	must(b, server.Install(b.Context(), "../../kustomize/default"))
	account, err := server.ServiceAccountKubeconfig(b.Context(), "optjob-system", "optjob-controller")
	must(b, err)
	return &cluster{ControlPlane: server, admin: connect(b, server.Config), account: account}
}

// contender runs searches. It is started for one run.
type contender interface {
	// run is told of each job once it exists, and may return before the job has ended.
	run(ctx context.Context, job *api.OptimizationJob) error
	// stop returns the peak resident memory in MiB, if the contender is a process of its own.
	stop(b *testing.B) float64
}

// outcome is what a run cost.
type outcome struct {
	usage
	trials  int
	wall    time.Duration
	peakMiB float64
	// gaps holds the time from the latest end of a trial to each child that came after it.
	gaps []time.Duration
}

func (o outcome) perTrial(n int) float64 { return float64(n) / float64(o.trials) }

func (o outcome) String() string {
	text := fmt.Sprintf("%.1f s (%.1f s of the server's CPU), %.2f writes a trial, %.2f of them to the status",
		o.wall.Seconds(), o.cpu.Seconds(), o.perTrial(o.writes), o.perTrial(o.statusWrites))
	if o.peakMiB > 0 {
		text += fmt.Sprintf(", %.1f MiB", o.peakMiB)
	}
	return text
}

// race times a contender from the creation of the first job until every job is seen to be complete.
func (c *cluster) race(b *testing.B, start func(*testing.B, *cluster) contender, jobs []*api.OptimizationJob, trialTakes time.Duration) (o outcome) {
	b.Helper()
	if c.used {
		for _, kind := range []client.Object{&api.OptimizationJob{}, &trainer.TrainJob{}} {
			must(b, await(b.Context(), func(ctx context.Context) (bool, error) {
				// The server gives one request a minute, which is too little for ten thousand objects.
				err := c.admin.DeleteAllOf(ctx, kind, client.InNamespace(namespace))
				if apierrors.IsTimeout(err) {
					return false, nil
				}
				return true, err
			}))
		}
	}
	c.used = true
	runner := start(b, c)
	// One small job first starts the watches and has the server compile its rules.
	warmUp := searches(b, 1, 3, 8, 4)
	warmUp[0].Name = "warm-up"
	c.complete(b, runner, warmUp, 0)

	before := scrape(b, c.ControlPlane)
	o = c.complete(b, runner, jobs, trialTakes)
	o.usage, o.peakMiB = scrape(b, c.ControlPlane).since(before), runner.stop(b)
	return o
}

func (c *cluster) complete(b *testing.B, runner contender, jobs []*api.OptimizationJob, trialTakes time.Duration) (o outcome) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.Context(), patience)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	for _, job := range jobs {
		o.trials += int(job.Spec.NumTrials)
	}
	trials := c.finishTrials(ctx, b, group, o.trials, trialTakes)

	began := time.Now()
	group.Go(func() error {
		for _, job := range jobs {
			job = job.DeepCopy()
			if err := c.admin.Create(ctx, job); err != nil {
				return err
			}
			group.Go(func() error { return runner.run(ctx, job) })
		}
		// Polling any earlier would add to the load.
		select {
		case o.gaps = <-trials:
		case <-ctx.Done():
			return ctx.Err()
		}
		for _, job := range jobs {
			if err := awaitSuccess(ctx, c.admin, job); err != nil {
				return err
			}
		}
		return nil
	})
	must(b, group.Wait())
	o.wall = time.Since(began)
	return o
}

// awaitSuccess waits until a job has ended, which it must do with a result for each trial of its budget.
func awaitSuccess(ctx context.Context, reader client.Reader, job *api.OptimizationJob) error {
	stored, err := awaitStatus(ctx, reader, job, func(status api.OptimizationJobStatus) bool { return status.State.Finished() })
	if err != nil {
		return err
	}
	var results int32
	for _, trial := range stored.Trials {
		if trial.State == api.TrialSucceeded && len(trial.Metrics) == 1 && len(trial.Parameters) == len(job.Spec.Parameters) {
			results++
		}
	}
	if results != job.Spec.NumTrials {
		return fmt.Errorf("job %s ended with %d results of %d: %v", job.Name, results, job.Spec.NumTrials, stored.Conditions)
	}
	return nil
}

func awaitStatus(ctx context.Context, reader client.Reader, job *api.OptimizationJob, wanted func(api.OptimizationJobStatus) bool) (api.OptimizationJobStatus, error) {
	var stored api.OptimizationJob
	err := await(ctx, func(ctx context.Context) (bool, error) {
		err := reader.Get(ctx, client.ObjectKeyFromObject(job), &stored)
		return wanted(stored.Status), err
	})
	return stored.Status, err
}

// inform calls a handler with the changes to a kind until ctx ends.
func (c *cluster) inform(ctx context.Context, b *testing.B, config *rest.Config, kind client.Object, handler toolscache.ResourceEventHandler) {
	b.Helper()
	informers, err := cache.New(config, cache.Options{Scheme: c.admin.Scheme(), Mapper: c.admin.RESTMapper()})
	must(b, err)
	informer, err := informers.GetInformer(ctx, kind)
	must(b, err)
	_, err = informer.AddEventHandler(handler)
	must(b, err)
	go func() { _ = informers.Start(ctx) }() // It fails only if it is started twice.
	if !informers.WaitForCacheSync(ctx) {
		b.Fatal("the watch did not start")
	}
}
