package workload

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

const (
	pytorch = `apiVersion: kubeflow.org/v1, kind: PyTorchJob`
	jobSet  = `apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet`
	ray     = `apiVersion: ray.io/v1, kind: RayJob`
	drill   = `apiVersion: example.com/v1, kind: Drill`
)

func declare(t *testing.T, kind, rest string) Kind {
	t.Helper()
	return kindOf(t, "workloadTemplate: {"+kind+", "+rest+"}")
}

func untyped(t *testing.T, fields string) *unstructured.Unstructured {
	t.Helper()
	child := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte("{"+drill+", "+fields+"}"), child); err != nil {
		t.Fatal(err)
	}
	return child
}

func podNamed(container string) string {
	return `{spec: {containers: [{name: ` + container + `, resources: {limits: {nvidia.com/gpu: 2}}}]}}`
}

func TestGenericBuild(t *testing.T) {
	const (
		env   = `{name: OPTJOB_TRIAL_NAME, value: t}, {name: OPTJOB_TRIAL_INDEX, value: "7"}, {name: OPTJOB_PARAMETERS, value: "{}"}`
		label = api.LabelOptimizationJob + `: ""`
	)
	for spec, want := range map[string]string{
		`{a: [{template: {metadata: {labels: {k: v}}, spec: {initContainers: [{name: i}], containers: [{name: c, env: [{name: OWN}]}]}}}]}`: `{a: [{template: {metadata: {labels: {k: v, ` + label + `}},
			spec: {initContainers: [{name: i, env: [` + env + `]}], containers: [{name: c, env: [` + env + `, {name: OWN}]}]}}}]}`,
		`{t: {metadata: null, spec: {containers: [{name: c}]}}}`:          `{t: {metadata: {labels: {` + label + `}}, spec: {containers: [{name: c, env: [` + env + `]}]}}}`,
		`{pod: {containers: [{name: c}]}}`:                                `{pod: {containers: [{name: c, env: [` + env + `]}]}}`,
		`{t: {metadata: 1, spec: {containers: [{name: c, env: wrong}]}}}`: `{t: {metadata: 1, spec: {containers: [{name: c, env: wrong}]}}}`,
		`{containers: [{name: c, resources: {limits: {cpu: 0.5}}}]}`:      `{containers: [{name: c, resources: {limits: {cpu: "0.5"}}, env: [` + env + `]}]}`,
		`{containers: [a], big: 9007199254740993}`:                        `{containers: [a], big: 9007199254740993}`,
	} {
		kind := declare(t, drill, "spec: "+spec)
		kind.Build(api.Trial{TrainJobName: "earlier"})
		child := kind.Build(api.Trial{TrainJobName: "t", Index: 7}).(*unstructured.Unstructured)
		if diff := cmp.Diff(untyped(t, "spec: "+want).Object["spec"], child.Object["spec"]); diff != "" {
			t.Errorf("%s (-want +got):\n%s", spec, diff)
		}
	}
}

func TestGenericObserve(t *testing.T) {
	at := func(hour int) time.Time { return time.Date(2030, 1, 1, hour, 0, 0, 0, time.UTC) }
	condition := func(name, status string) string {
		return fmt.Sprintf(`{type: %s, status: %q, reason: Why, lastTransitionTime: "2030-01-01T02:00:00Z"}`, name, status)
	}
	const byField = ray + `, success: {field: status.jobStatus, values: [SUCCEEDED]}, failure: {field: status.jobStatus, values: [FAILED, STOPPED]}`
	running, succeeded := observed.Child{StartTime: at(1)}, observed.Child{Phase: observed.Succeeded, StartTime: at(1), FinishTime: at(2)}
	for _, c := range []struct {
		kind, child string
		want        observed.Child
	}{
		{pytorch, `status: {conditions: [` + condition("Succeeded", "False") + `]}`, running},
		{pytorch, `status: {conditions: [` + condition("Succeeded", "True") + `]}`, succeeded},
		{pytorch, `status: {conditions: [` + condition("Succeeded", "True") + `, ` + condition("Failed", "True") + `]}`,
			observed.Child{Phase: observed.Failed, StartTime: at(1), FinishTime: at(2), Message: "Why"}},
		{pytorch + `, success: {condition: Done}`, `status: {conditions: [` + condition("Succeeded", "True") + `]}`, running},
		{pytorch, `spec: {runPolicy: {suspend: true}}`, observed.Child{}},
		{pytorch, `status: {conditions: [1, {type: [a]}], startTime: soon}`, running},
		{jobSet, `spec: {suspend: true}`, observed.Child{}},
		{jobSet, `status: {conditions: [` + condition("Suspended", "False") + `]}`, observed.Child{StartTime: at(2)}},
		{jobSet, `status: {conditions: [` + condition("Completed", "True") + `]}`, succeeded},
		{drill, `status: {conditions: [` + condition("Succeeded", "True") + `]}`, running},
		{byField, `status: {jobStatus: RUNNING}`, running},
		{ray, `status: {jobStatus: SUCCEEDED, jobDeploymentStatus: Running}`, running},
		{ray, `status: {jobStatus: SUCCEEDED, jobDeploymentStatus: Complete, endTime: "2030-01-01T02:00:00Z"}`, succeeded},
		{ray, `status: {jobDeploymentStatus: ValidationFailed}`, observed.Child{Phase: observed.Failed, StartTime: at(1), Message: "status.jobDeploymentStatus is ValidationFailed"}},
		{byField, `status: {jobStatus: SUCCEEDED, endTime: "2030-01-01T02:00:00Z"}`, succeeded},
		{byField, `status: {jobStatus: STOPPED, message: why}`, observed.Child{Phase: observed.Failed, StartTime: at(1), Message: "status.jobStatus is STOPPED: why"}},
	} {
		child := untyped(t, `metadata: {creationTimestamp: "2030-01-01T01:00:00Z"}, `+c.child)
		for _, form := range []string{"whole", "trimmed"} {
			if diff := cmp.Diff(c.want, declare(t, c.kind, "spec: {}").Observe(child)); diff != "" {
				t.Errorf("%s, %s %s (-want +got):\n%s", c.kind, form, c.child, diff)
			}
			if _, err := Trim(child); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestGenericChangesMatterWhateverTheJob(t *testing.T) {
	for child, want := range map[string]bool{
		`metadata: {labels: {a: b}}`:                            false,
		`spec: {replicas: 2}`:                                   false,
		`status: {anything: 1}`:                                 true,
		`spec: {runPolicy: {suspend: true}}`:                    true,
		`metadata: {deletionTimestamp: "2030-01-01T01:00:00Z"}`: true,
	} {
		if got := Changed(declare(t, pytorch, "spec: {}"), untyped(t, "spec: {}"), untyped(t, child)); got != want {
			t.Errorf("%s: %t, want %t", child, got, want)
		}
	}
}

func TestGenericReporter(t *testing.T) {
	const kubeflow, set = "training.kubeflow.org/", "jobset.sigs.k8s.io/"
	mpi := `spec: {mpiReplicaSpecs: {Launcher: {template: ` + podNamed("l") + `}, Worker: {template: ` + podNamed("w") + `}}}`
	twoJobs := `spec: {replicatedJobs: [{name: a, template: {spec: {template: ` + podNamed("ca") + `}}}, {name: b, template: {spec: {template: ` + podNamed("cb") + `}}}]}`
	cluster := `rayClusterSpec: {headGroupSpec: {template: ` + podNamed("head") + `}}`
	for _, c := range []struct{ kind, rest, selector, container string }{
		{pytorch, `spec: {}`, kubeflow + "job-name=t," + kubeflow + "replica-index=0", "pytorch"},
		{`apiVersion: kubeflow.org/v1, kind: TFJob`, `spec: {}`, kubeflow + "job-name=t," + kubeflow + "job-role=master", "tensorflow"},
		{`apiVersion: kubeflow.org/v1, kind: JAXJob`, `spec: {}`, kubeflow + "job-name=t," + kubeflow + "replica-index=0", "jax"},
		{`apiVersion: kubeflow.org/v1, kind: PaddleJob`, `spec: {}`, kubeflow + "job-name=t," + kubeflow + "replica-index=0", "paddle"},
		{`apiVersion: kubeflow.org/v1, kind: XGBoostJob`, `spec: {}`, kubeflow + "job-name=t," + kubeflow + "job-role=master", "xgboost"},
		{`apiVersion: kubeflow.org/v1, kind: MPIJob`, mpi, kubeflow + "job-name=t," + kubeflow + "job-role in (launcher,master)", "l"},
		{`apiVersion: kubeflow.org/v2beta1, kind: MPIJob`, mpi, kubeflow + "job-name=t," + kubeflow + "job-role in (launcher,master)", "l"},
		{`apiVersion: kubeflow.org/v2beta1, kind: MPIJob`, mpi + `, reporter: {matchLabels: {role: worker}}`, "role=worker," + kubeflow + "job-name=t", "w"},
		{jobSet, twoJobs, "batch.kubernetes.io/job-completion-index=0," + set + "job-index=0," + set + "jobset-name=t," + set + "replicatedjob-name=a", "ca"},
		{jobSet, twoJobs + `, reporter: {matchLabels: {` + set + `replicatedjob-name: b}}`, set + "jobset-name=t," + set + "replicatedjob-name=b", "cb"},
		{ray, `spec: {` + cluster + `}`, "batch.kubernetes.io/job-name=t", "ray-job-submitter"},
		{ray, `spec: {` + cluster + `, submitterPodTemplate: ` + podNamed("mine") + `}`, "batch.kubernetes.io/job-name=t", "mine"},
		{ray, `spec: {` + cluster + `}, reporter: {matchLabels: {ray.io/node-type: head}}`, "ray.io/node-type=head", "head"},
		{drill, `reporter: {matchLabels: {k: v}}, spec: {a: ` + podNamed("ca") + `, b: {metadata: {labels: {k: v}}, spec: {containers: [{name: cb}]}}}`, "k=v", "cb"},
	} {
		if got := declare(t, c.kind, c.rest).Reporter("t"); got.Selector.String() != c.selector || got.Container != c.container {
			t.Errorf("%s, %s: container %q of %s, want %q of %s", c.kind, c.rest, got.Container, got.Selector, c.container, c.selector)
		}
	}
}

func TestGenericGPUs(t *testing.T) {
	pod := podNamed("c")
	for spec, want := range map[string]int64{
		`{}`: 0,
		`{pytorchReplicaSpecs: {Master: {template: ` + pod + `}, Worker: {replicas: 3, template: ` + pod + `}}}`:                          8,
		`{replicatedJobs: [{replicas: 2, template: {spec: {parallelism: 5, completions: 3, template: ` + pod + `}}}]}`:                    12,
		`{workerGroupSpecs: [{replicas: 2, numOfHosts: 4, template: ` + pod + `}, {replicas: 0, minReplicas: 0, template: ` + pod + `}]}`: 16,
	} {
		if got := declare(t, drill, "spec: "+spec).GPUs(); got != want {
			t.Errorf("%s: %d GPUs, want %d", spec, got, want)
		}
	}
}

func TestEveryKnownKindIsWhole(t *testing.T) {
	for _, c := range conventions {
		if _, err := labels.Parse(c.Reporter); err != nil || (c.Pods != "") == c.IsPipeline() || len(c.Success) == 0 || len(c.Failure) == 0 {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestAFinishedTrialFreesItsWorkers(t *testing.T) {
	for _, c := range []struct{ kind, rest, want string }{
		{pytorch, `spec: {}`, `{runPolicy: {cleanPodPolicy: Running}}`},
		{pytorch, `spec: {elasticPolicy: {}}`, `{elasticPolicy: {}}`},
		{pytorch, `spec: {runPolicy: {cleanPodPolicy: None}}`, `{runPolicy: {cleanPodPolicy: None}}`},
		{`apiVersion: kubeflow.org/v1, kind: MPIJob`, `spec: {cleanPodPolicy: None}`, `{cleanPodPolicy: None}`},
		{ray, `spec: {}`, `{shutdownAfterJobFinishes: true}`},
		{ray, `spec: {shutdownAfterJobFinishes: false}`, `{shutdownAfterJobFinishes: false}`},
		{ray, `spec: {deletionStrategy: {}}`, `{deletionStrategy: {}}`},
		{ray, `spec: {}, reporter: {matchLabels: {a: b}}`, `{shutdownAfterJobFinishes: true, ttlSecondsAfterFinished: 60}`},
		{ray, `spec: {entrypoint: "a $(OPTJOB_TRIAL_NAME) ${OPTJOB_TRIAL_INDEX}/$OPTJOB_TRIAL_INDEX $$(OPTJOB_TRIAL_NAME) $(date) $HOME"}`,
			`{entrypoint: "a t 7/7 $$(OPTJOB_TRIAL_NAME) $(date) $HOME", shutdownAfterJobFinishes: true}`},
	} {
		child := declare(t, c.kind, c.rest).Build(api.Trial{TrainJobName: "t", Index: 7}).(*unstructured.Unstructured)
		if diff := cmp.Diff(untyped(t, "spec: "+c.want).Object["spec"], child.Object["spec"]); diff != "" {
			t.Errorf("%s, %s (-want +got):\n%s", c.kind, c.rest, diff)
		}
	}
}

func TestAcceleratorsCountAsGPUs(t *testing.T) {
	const limits = `{amd.com/gpu: 1, nvidia.com/gpu.shared: 2, nvidia.com/mig-1g.10gb: 4, google.com/tpu: 8, habana.ai/gaudi: 16, aws.amazon.com/neuron: 32, rdma/ib: 64}`
	if got := declare(t, drill, `spec: {containers: [{name: c, resources: {limits: `+limits+`}}]}`).GPUs(); got != 63 {
		t.Errorf("%d GPUs, want 63", got)
	}
}
