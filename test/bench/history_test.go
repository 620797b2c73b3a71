package bench_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	"golang.org/x/sync/errgroup"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
)

// withHistory stores a job with so many succeeded records, whose children are gone.
func withHistory(b *testing.B, c client.Client, job *api.OptimizationJob, records int) {
	b.Helper()
	must(b, c.Create(b.Context(), job))
	now := new(metav1.Now())
	for i := range records {
		trial := api.Trial{
			TrainJobName: plan.TrialName(job, i), Index: int32(i), CompletionIndex: new(int32(i)), State: api.TrialSucceeded,
			Metrics:      []api.Metric{{Name: job.Spec.Objectives[0].Metric, Value: fmt.Sprint(1 / float64(i+3))}},
			CreationTime: now, StartTime: now, CompletionTime: now,
		}
		for k, parameter := range job.Spec.Parameters {
			value := fmt.Sprint(0.1 / float64(i+k+3))
			if choices := parameter.SearchSpace.Categorical; choices != nil {
				value = choices.Choices[0]
			}
			trial.Parameters = append(trial.Parameters, api.ParameterAssignment{Name: parameter.Name, Value: value})
		}
		job.Status.Trials = append(job.Status.Trials, trial)
	}
	must(b, c.Status().Update(b.Context(), job))
}

// BenchmarkStatusWrite changes one counter of a job with 1,000 records, on two API servers in turn.
// One has the CRD and the policies, and the other the same CRD without its rules.
func BenchmarkStatusWrite(b *testing.B) {
	const warmUp, writes = 2, 15
	ctx, bare, ours := b.Context(), startServer(b), startServer(b)
	text, err := os.ReadFile("../../crds/trainer.kubeflow.org_optimizationjobs.yaml")
	must(b, err)
	var crd apiextensionsv1.CustomResourceDefinition
	must(b, yaml.Unmarshal(text, &crd))
	dropRules(crd.Spec.Versions[0].Schema.OpenAPIV3Schema)
	text, err = yaml.Marshal(crd)
	must(b, err)
	dir := b.TempDir()
	must(b, os.WriteFile(filepath.Join(dir, "crd.yaml"), text, 0o600))
	must(b, os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte("resources: [crd.yaml]"), 0o600))
	must(b, bare.Install(ctx, dir))
	must(b, ours.Install(ctx, "../../crds"))
	must(b, ours.Install(ctx, "../../policies"))

	clients, job := []client.Client{connect(b, bare.Config), connect(b, ours.Config)}, searches(b, 1, 10, 1000, 4)[0]
	patch := func(c client.Client, operation string) error {
		return c.Status().Patch(ctx, &metav1.PartialObjectMetadata{
			TypeMeta: metav1.TypeMeta{APIVersion: api.GroupVersion.String(), Kind: api.OptimizationJobKind}, ObjectMeta: job.ObjectMeta,
		}, client.RawPatch(types.JSONPatchType, []byte("["+operation+"]")))
	}
	var times [2][]time.Duration
	for _, c := range clients {
		withHistory(b, c, job.DeepCopy(), 1000)
	}
	for i := range 2 * (warmUp + writes) {
		began := time.Now()
		must(b, patch(clients[i%2], `{"op": "add", "path": "/status/active", "value": `+strconv.Itoa(1+i)+`}`))
		times[i%2] = append(times[i%2], time.Since(began))
	}
	limit, took := median(times[0][warmUp:]), median(times[1][warmUp:])
	b.Logf("median of %d writes: %v, and %v without rules", writes, took, limit)
	atMost(b, "with rules / without", ratio(took, limit), 1.2)
	const forgery = `{"op": "replace", "path": "/status/trials/500/metrics/0/value", "value": "0"}`
	judge(b, patch(clients[0], forgery) == nil && patch(clients[1], forgery) != nil, "a finished record can be changed only without the rules")
}

func dropRules(schema *apiextensionsv1.JSONSchemaProps) {
	schema.XValidations = nil
	for name, property := range schema.Properties {
		dropRules(&property)
		schema.Properties[name] = property
	}
	if schema.Items != nil {
		dropRules(schema.Items.Schema)
	}
}

// BenchmarkLongHistories has 16 jobs of 990 records run their last ten trials together.
func BenchmarkLongHistories(b *testing.B) {
	controller, c := buildController(b), startCluster(b)
	jobs := searches(b, 16 / *shrink, 10, 1000, 10)
	for _, job := range jobs {
		withHistory(b, c.admin, job, 990)
	}
	group, ctx := errgroup.WithContext(b.Context())
	c.finishTrials(ctx, b, group, 10*len(jobs), 0)
	before, began, runner := scrape(b, c.ControlPlane), time.Now(), controller(b, c)
	for _, job := range jobs {
		// Only the small table row is read, so that waiting adds no load.
		must(b, await(ctx, func(ctx context.Context) (bool, error) {
			time.Sleep(time.Second)
			state, err := c.Kubectl(ctx, "get", "optjob", job.Name, "--namespace", namespace, "--no-headers").Output()
			return err == nil && finished.Match(state), err
		}))
	}
	used, peak := scrape(b, c.ControlPlane).since(before), runner.stop(b)
	b.Logf("%.0f s and %d status writes", time.Since(began).Seconds(), used.statusWrites)
	for _, job := range jobs {
		must(b, awaitSuccess(b.Context(), c.admin, job))
	}
	must(b, group.Wait())
	atMost(b, "requests that timed out", float64(used.timeouts), 0)
	atMost(b, "peak MiB", peak, 64)
}

// BenchmarkPrunedWrites counts the status writes for a trial that reaches all eight rungs, one at a time.
func BenchmarkPrunedWrites(b *testing.B) {
	// Once for each job, a dry run tests the CRD.
	const dryRuns = 1
	ctx, controller, c := b.Context(), buildController(b), startCluster(b)
	runner, job := controller(b, c), searches(b, 1, 3, 1, 1)[0]
	job.Spec.PruneAlgorithm = &api.PruneAlgorithm{StepMetric: "epoch", Median: &api.MedianPruner{}}
	before := scrape(b, c.ControlPlane)
	must(b, c.admin.Create(ctx, job))
	_, err := awaitStatus(ctx, c.admin, job, func(status api.OptimizationJobStatus) bool { return status.Active == 1 })
	must(b, err)
	child := &trainer.TrainJob{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: plan.TrialName(job, 0)}}
	for epoch := 1; epoch <= 128; epoch *= 2 {
		push := fmt.Sprintf(`{"status": {"trainerStatus": {"lastUpdatedTime": %q, "metrics": [{"name": "epoch", "value": "%d"}, {"name": %q, "value": "1"}]}}}`,
			time.Now().UTC().Format(time.RFC3339), epoch, job.Spec.Objectives[0].Metric)
		must(b, c.admin.Status().Patch(ctx, child, client.RawPatch(types.MergePatchType, []byte(push))))
		// An epoch takes long enough for the controller to answer each.
		time.Sleep(time.Second)
	}
	result := fmt.Appendf(nil, trainJobResult, time.Now().UTC().Format(time.RFC3339), 0.5)
	must(b, c.admin.Status().Patch(ctx, child, client.RawPatch(types.MergePatchType, result)))
	status, err := awaitStatus(ctx, c.admin, job, func(status api.OptimizationJobStatus) bool { return status.State.Finished() })
	must(b, err)
	atLeast(b, "rungs recorded", float64(len(status.Trials[0].Rungs)), 8)
	atMost(b, "status writes", float64(scrape(b, c.ControlPlane).since(before).statusWrites-dryRuns), 4)
	atMost(b, "peak MiB", runner.stop(b), 64)
}

// BenchmarkBlockedJob counts the requests in the first minute of a job with 100 slots, all of whose children are refused.
func BenchmarkBlockedJob(b *testing.B) {
	ctx, controller, c := b.Context(), buildController(b), startCluster(b)
	measure(b, c.Kubectl(ctx, "create", "quota", "none", "--namespace", namespace, "--hard", "count/trainjobs.trainer.kubeflow.org=0"), "", 0)
	measure(b, c.Kubectl(ctx, "patch", "quota", "none", "--namespace", namespace, "--subresource", "status", "--type", "merge", "--patch",
		`{"status": {"hard": {"count/trainjobs.trainer.kubeflow.org": "0"}, "used": {"count/trainjobs.trainer.kubeflow.org": "0"}}}`), "", 0)
	runner, job := controller(b, c), searches(b, 1, 3, 100, 100)[0]
	before := scrape(b, c.ControlPlane)
	must(b, c.admin.Create(ctx, job))
	time.Sleep(time.Minute)
	used := scrape(b, c.ControlPlane).since(before)
	must(b, c.admin.Get(ctx, client.ObjectKeyFromObject(job), job))
	judge(b, job.Status.State == api.JobBlocked, "the job is %s", job.Status.State)
	atMost(b, "requests", float64(used.requests), 120)
	atMost(b, "peak MiB", runner.stop(b), 64)
}
