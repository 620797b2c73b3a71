package integration_test

import (
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/api/v1alpha1"
)

// portableJob describes a job that needs nothing of this machine. Its script has the trial's index in $i, and may
// call hold, which keeps the trial running during the recording and returns at once in any later test.
func portableJob(spec, script string) *job {
	GinkgoHelper()
	j := newJob()
	j.Spec = jobSpec{Objectives: j.Spec.Objectives, JobTemplate: j.Spec.JobTemplate}
	Expect(yaml.UnmarshalStrict([]byte(spec), &j.Spec)).To(Succeed())
	j.Spec.JobTemplate.Labels = map[string]string{"team": "vision"}
	j.pod().Containers = []corev1.Container{{
		Name: "main", Image: "example.com/train:1",
		Env: []corev1.EnvVar{{Name: "NAMESPACE", ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.namespace"}}}},
		Command: shell("hold() { case $NAMESPACE in " + recordingPrefix + "*) sleep 600;; esac; }\n" +
			"i=$OPTJOB_TRIAL_INDEX x=$KUBEFLOW_TRAINER_OPT_x\n" + strings.TrimSpace(script)),
	}}
	return j
}

// reaches waits until the records are in these states, as in "Succeeded Failed/MetricInvalid Running".
func (j *job) reaches(states string) *job {
	GinkgoHelper()
	Eventually(func() (list []string) {
		for _, trial := range j.refresh().Status.Trials {
			list = append(list, strings.TrimSuffix(string(trial.State)+"/"+trial.Reason, "/"))
		}
		return list
	}).Should(Equal(strings.Fields(states)))
	return j
}

func (j *job) endsAs(ending string) *job {
	GinkgoHelper()
	Expect(j.ending()).To(Equal(ending))
	return j
}

func (j *job) hasHealth(health string) *job {
	GinkgoHelper()
	Eventually(j.conditions).Should(ContainElement(v1alpha1.ConditionTrialsHealthy + "=" + health))
	return j
}

// runningPod waits for a trial to have a pod that runs.
func (j *job) runningPod(index int) *corev1.Pod {
	GinkgoHelper()
	var pods corev1.PodList
	Eventually(func() ([]corev1.Pod, error) {
		err := k8s.List(ctx, &pods, client.InNamespace(namespace), client.MatchingLabels{batchv1.JobNameLabel: j.child(index).GetName()})
		pods.Items = slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool {
			return pod.Status.Phase != corev1.PodRunning || pod.DeletionTimestamp != nil
		})
		return pods.Items, err
	}).ShouldNot(BeEmpty())
	return &pods.Items[0]
}

// evict interrupts a trial so many times.
func (j *job) evict(index int, times int32) {
	GinkgoHelper()
	for count := range times {
		Expect(k8s.SubResource("eviction").Create(ctx, j.runningPod(index), &policyv1.Eviction{})).To(Succeed())
		Eventually(func() int32 { return j.refresh().Status.Trials[index].Interruptions }).Should(Equal(count + 1))
	}
}

// recordings makes each fixture. One that has been recorded never runs again, and stays to say how it came about.
var recordings = map[string]func() client.Object{
	"new": func() client.Object {
		k8s.controller.kill()
		DeferCleanup(k8s.controller.start)
		return portableJob(`
parameters: [{name: x, searchSpace: {logUniform: {min: "1e-5", max: "0.1"}}}]
numTrials: 2`, `echo "loss=$x"`).as(trainJobs).create()
	},

	"complete-arguments": func() client.Object {
		j := portableJob(`
searchAlgorithm: {grid: {}}
parameters:
  - {name: x, argument: --size, searchSpace: {categorical: {type: JSON, choices: ["[1, 2]", "null"]}}}
  - {name: kind, searchSpace: {categorical: {type: String, choices: [a, b]}}}
numTrials: 2`, `set -- "$@"; echo "loss=$#"`)
		j.pod().Containers[0].Args = []string{"sh", "$(OPTJOB_ARGUMENTS)"}
		return j.create().endsAs("Complete/MaxTrialsReached")
	},

	"running-jobs-tpe-pareto": func() client.Object {
		j := portableJob(`
objectives: [{metric: loss}, {metric: speed, direction: Maximize}]
searchAlgorithm: {tpe: {seed: 1, startupTrials: 2}}
parameters:
  - {name: x, searchSpace: {uniform: {min: "1", max: "9", type: Int}}}
  - {name: optimizer, searchSpace: {categorical: {choices: [adam, sgd]}}}
  - name: momentum
    searchSpace: {uniform: {min: "0.5", max: "0.9", step: "0.1"}}
    when: {parameter: optimizer, values: [sgd], otherwise: "0"}
startingPoints:
  - parameters: [{name: x, value: "2"}, {name: optimizer, value: adam}]
  - parameters: [{name: x, value: "7"}, {name: optimizer, value: sgd}, {name: momentum, value: "0.6"}]
metrics: {additional: [epochs], container: main, outputs: [{name: model}]}
numTrials: 6
parallelTrials: 2
activeDeadlineSeconds: 2147483647
managedBy: trainer.kubeflow.org/optimizationjob-controller`, `
case $i in 0) sleep 2;; 3|4) hold;; esac
echo "loss=$x speed=$x epochs=3 model=s3://models/$OPTJOB_TRIAL_NAME"`)
		j.pod().Containers[0].Resources.Limits = corev1.ResourceList{"nvidia.com/gpu": resource.MustParse("2")}
		j.create().reaches("Succeeded Succeeded Succeeded Running Running").update(suspend(true))
		Eventually(j.children).Should(ConsistOf(0, 1, 2))
		suspended := meta.FindStatusCondition(j.Status.Conditions, v1alpha1.ConditionSuspended).LastTransitionTime
		Eventually(time.Since).WithArguments(suspended.Time).Should(BeNumerically(">", time.Second), "a pause that inactiveSeconds shows")
		j.update(func(s *jobSpec) { s.Suspend, s.ParallelTrials = new(false), new(int32(1)) })
		Eventually(func() *metav1.Time { return j.refresh().Status.Trials[3].StartTime }).ShouldNot(BeNil())
		return j.reaches("Succeeded Succeeded Succeeded Running Pending")
	},

	"running-trainjobs-bayesian-asha": func() client.Object {
		j := portableJob(`
searchAlgorithm: {bayesian: {seed: 1, startupTrials: 2}}
pruneAlgorithm: {stepMetric: epoch, asha: {reductionFactor: 2}}
parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1"}}}]
numTrials: 5`, `
case $i in 1) loss=9;; *) loss=0.$((9 - i));; esac
echo "epoch=1 loss=$loss"; echo "epoch=2 loss=$loss"
case $i in 1|3) hold;; esac`).as(trainJobs).create().reaches("Succeeded EarlyStopped/Pruned Succeeded Running")
		Eventually(func() []string { return j.refresh().Status.Trials[3].Rungs }).Should(HaveLen(2))
		return j
	},

	"running-jobsets-sobol": func() client.Object {
		j := portableJob(`
searchAlgorithm: {sobol: {seed: 1}}
parameters: [{name: x, searchSpace: {logUniform: {min: "1", max: "1024", type: Int}}}]
numTrials: 3`, `echo "loss=$x"`).asWorkload(`
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
resource: jobsets
metadata: {labels: {team: vision}}
success: {condition: Completed}
failure: {field: status.terminalState, values: [Failed]}
reporter: {matchLabels: {jobset.sigs.k8s.io/replicatedjob-name: lead}}
spec: {replicatedJobs: [{name: lead, template: {spec: {template: %s}}}]}`).create()
		j.completeJobSet(0)
		return j.reaches("Succeeded Running")
	},

	"blocked-jobsets-grid": func() client.Object {
		none := corev1.ResourceList{"count/jobsets.jobset.x-k8s.io": resource.MustParse("0")}
		quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "no-jobsets"}, Spec: corev1.ResourceQuotaSpec{Hard: none}}
		j := portableJob(`
searchAlgorithm: {grid: {}}
parameters: [{name: x, searchSpace: {discrete: {values: ["0.10", "1e1", "3", "4"]}}}]`, `echo "loss=$x"`).asWorkload(`
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
resource: jobsets
success: {field: status.terminalState, values: [Completed]}
failure: {condition: Failed}
spec: {replicatedJobs: [{name: lead, template: {spec: {template: %s}}}]}`).create()
		j.completeJobSet(0)
		j.endsAs("Complete/MaxTrialsReached")
		Expect(k8s.Create(ctx, quota)).To(Succeed())
		quota.Status = corev1.ResourceQuotaStatus{Hard: none, Used: none}
		Expect(k8s.Status().Update(ctx, quota)).To(Succeed())
		probe := j.workload(0)
		probe.SetName("probe")
		probe.SetResourceVersion("")
		Eventually(func() error { return k8s.Create(ctx, probe.DeepCopy(), client.DryRunAll) }).Should(MatchError(ContainSubstring("exceeded quota")))
		j.update(func(s *jobSpec) { s.NumTrials = 3 })
		Eventually(j.state).Should(Equal("Blocked"))
		return j.reaches("Succeeded Pending")
	},

	"suspended-pbt": func() client.Object {
		j := portableJob(`
searchAlgorithm: {pbt: {seed: 1, populationSize: 2, truncationPercent: 50}}
parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1"}}}]
numTrials: 6`, `[ $i != 3 ] || hold; echo "loss=$x"`).create()
		j.reaches("Succeeded Succeeded Succeeded Running").update(suspend(true))
		return j.reaches("Succeeded Succeeded Succeeded Pending")
	},

	"suspended-from-the-start": func() client.Object {
		j := portableJob(`
parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1"}}}]
suspend: true`, `echo "loss=$x"`).create()
		j.awaitObserved()
		return j
	},

	"drained-cmaes-failures": func() client.Object {
		j := portableJob(`
searchAlgorithm: {cmaes: {seed: 1, populationSize: 2}}
parameters:
  - {name: x, searchSpace: {normal: {mean: "0", stdDev: "1", min: "-3", max: "3"}}}
  - {name: lr, searchSpace: {logNormal: {mean: "-6.9", stdDev: "2.3", min: "1e-6", max: "1"}}}
numTrials: 9
retainTrials: None`, `case $i in 2) exit 1;; 3) echo done;; 4) echo loss=nan;; 6) hold;; *) echo "loss=$x";; esac`).create()
		const finished = "Succeeded Succeeded Failed/TrainJobFailed Failed/MetricsUnavailable Failed/MetricInvalid Succeeded "
		j.reaches(finished + "Running").update(parallel(0))
		j.deleteChild(6)
		return j.reaches(finished + "Failed/TrainJobDeleted")
	},

	"complete-budget-hyperband": func() client.Object {
		j := portableJob(`
searchAlgorithm: {hyperband: {seed: 1, resourceParameter: epochs, reductionFactor: 2}}
parameters:
  - {name: x, searchSpace: {uniform: {min: "0", max: "1"}}}
  - {name: epochs, searchSpace: {uniform: {min: "1", max: "4", type: Int}}}
numTrials: 14
retainTrials: Best`, `[ $i != 3 ] || hold; echo "loss=$x"`).create()
		j.reaches("Succeeded Succeeded Succeeded Running").update(suspend(true))
		j.update(func(s *jobSpec) { s.Suspend, s.NumTrials = new(false), 3 })
		return j.endsAs("Complete/MaxTrialsReached").reaches("Succeeded Succeeded Succeeded EarlyStopped/MaxTrialsReached")
	},

	"complete-deadline-reinforce-median": func() client.Object {
		j := portableJob(`
searchAlgorithm: {reinforce: {seed: 1}}
pruneAlgorithm: {median: {minTrials: 1}}
parameters:
  - {name: x, searchSpace: {categorical: {choices: ["1", "2", "3"]}}}
  - {name: op, searchSpace: {categorical: {choices: [conv, pool, skip]}}}
numTrials: 5`, `[ $i != 2 ] || hold; echo "loss=0.$((9 - i))"`).create()
		j.reaches("Succeeded Succeeded Running").update(deadline(time.Second))
		return j.endsAs("Complete/DeadlineExceeded").reaches("Succeeded Succeeded EarlyStopped/DeadlineExceeded")
	},

	"complete-goal": func() client.Object {
		return portableJob(`
objectives: [{metric: accuracy, direction: Maximize, goal: "0.9", strategy: Best}]
parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1"}}}]
metrics: {patterns: ['(\w+) is (\S+)']}
numTrials: 4
parallelTrials: 2`, `[ $i = 0 ] || hold; echo "accuracy is 0.95"; echo "accuracy is 0.8"`).create().
			endsAs("Complete/GoalReached").reaches("Succeeded EarlyStopped/GoalReached")
	},

	"complete-exhausted": func() client.Object {
		return portableJob(`
parameters: [{name: x, searchSpace: {categorical: {choices: ["1", "2"]}}}]
numTrials: 3`, `echo "loss=$x"`).create().endsAs("Complete/SearchSpaceExhausted")
	},

	"failed-too-many-random": func() client.Object {
		return portableJob(`
searchAlgorithm: {random: {seed: 1}}
parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1"}}}]
numTrials: 4
parallelTrials: 2
maxFailedTrials: 0`, `case $i in 0) exit 1;; 1) hold;; esac; echo "loss=$x"`).create().
			endsAs("Failed/TooManyFailedTrials").reaches("Failed/TrainJobFailed EarlyStopped/TooManyFailedTrials")
	},

	"failed-no-success": func() client.Object {
		return portableJob(`parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1"}}}]`,
			`[ $i != 0 ] && echo "loss=$x"`).create().endsAs("Failed/NoSuccessfulTrial")
	},

	"suspended-interrupted": func() client.Object {
		j := portableJob(`
objectives: [{metric: loss, strategy: Best}]
searchAlgorithm: {grid: {}}
pruneAlgorithm: {stepMetric: epoch, median: {minTrials: 9}}
parameters: [{name: x, searchSpace: {uniform: {min: "1", max: "9", type: Int}}}]
numTrials: 3`, `
[ $i != 0 ] || hold
for epoch in 1 2 3; do echo "epoch=$epoch loss=$x"; done
hold`).create()
		j.evict(0, 10)
		j.reaches("Failed/Disrupted Running")
		j.evict(1, 4)
		j.hasHealth("False/Interrupted").runningPod(1)
		j.update(suspend(true))
		Eventually(func() *v1alpha1.TrialProgress { return j.refresh().Status.Trials[1].Progress }).
			Should(And(HaveField("Interrupted", true), HaveField("LastReport", true)))
		return j
	},

	"running-mended": func() client.Object {
		j := portableJob(`
objectives: [{metric: loss}]
parameters: [{name: x, searchSpace: {uniform: {min: "1", max: "9", type: Int}}}]
numTrials: 3`, `[ $i != 0 ] || exit 1; hold; echo "loss=$x"`).create().reaches("Failed/TrainJobFailed Running")
		j.update(func(s *jobSpec) { s.JobTemplate.Labels["version"] = "2" })
		Eventually(func() int32 { return j.refresh().Status.OutdatedTrials }).Should(BeEquivalentTo(1))
		return j.reaches("Failed/TrainJobFailed Running")
	},

	"running-last-rank-max-steps": func() client.Object {
		return portableJob(`
objectives: [{metric: Val Loss}]
searchAlgorithm: {grid: {}}
pruneAlgorithm: {stepMetric: epoch, maxSteps: 2, median: {}}
parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1", step: "0.5"}}}]
metrics: {rank: -1}
numTrials: 3`, `[ $i != 1 ] || hold; [ $JOB_COMPLETION_INDEX = 0 ] || echo "epoch: 2, Val Loss: $x"`).withRanks(2, jobs).create().
			reaches("Succeeded Running").hasHealth("True/Healthy")
	},

	"running-step-missing": func() client.Object {
		return portableJob(`
pruneAlgorithm: {stepMetric: epoch, asha: {}}
parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1"}}}]
numTrials: 3`, `[ $i != 1 ] || hold; for round in 1 2 3 4; do echo "round=$round loss=$x"; done`).create().
			reaches("Succeeded Running").hasHealth("False/StepMissing")
	},

	"complete-metric-ambiguous": func() client.Object {
		return portableJob(`
metrics: {additional: [l2]}
parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1"}}}]`, `printf "[1]\ttraining's l2: 0.1\tvalid_1's l2: $x\tloss: $x\n"`).create().
			endsAs("Complete/MaxTrialsReached").hasHealth("False/MetricAmbiguous")
	},

	"complete-repeats": func() client.Object {
		return portableJob(`
parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1"}}}]
metrics: {additional: [latency]}
priorTrials: [{parameters: [{name: x, value: "0.5"}], metrics: [{name: loss, value: "9"}], pruned: true}]
repeats: {count: 2, top: 1}
numTrials: 3`, `echo loss=9; echo "loss=$x latency=$((OPTJOB_REPEAT + 1))ms"`).create().endsAs("Complete/MaxTrialsReached")
	},

	"failed-log-unreadable": func() client.Object {
		return portableJob(`parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1"}}}]`,
			`[ $i = 0 ] || echo "loss=$x"`).create().endsAs("Failed/NoSuccessfulTrial").hasHealth("False/LogUnreadable")
	},

	"complete-no-improvement-steered": func() client.Object {
		j := portableJob(`
searchAlgorithm: {grid: {}}
parameters:
  - {name: x, searchSpace: {uniform: {min: "1", max: "20", type: Int}}}
  - {name: width, searchSpace: {discrete: {values: ["8"]}}, when: {parameter: x, values: ["3"]}}
metrics: {additional: [latency]}
constraints: [{rule: "x % 2 == 1"}, {rule: "metrics['latency'] < 20"}]
priorTrials: [{parameters: [{name: x, value: "5"}], metrics: [{name: loss, value: "0.5"}, {name: latency, value: "8"}]}]
numTrials: 9
maxTrialsWithoutImprovement: 3`, `[ $i != 2 ] || hold; echo "loss=$x latency=$((x == 1 ? 30 : 10))"`).create().
			reaches("Succeeded/ConstraintViolated Succeeded Running")
		j.update(func(s *jobSpec) {
			s.StartingPoints = []v1alpha1.StartingPoint{{Parameters: []v1alpha1.ParameterAssignment{{Name: "x", Value: "19"}}}}
		})
		Expect(k8s.Patch(ctx, j.child(2), client.RawPatch("application/merge-patch+json",
			[]byte(`{"metadata": {"annotations": {"`+v1alpha1.AnnotationStop+`": "true"}}}`)))).To(Succeed())
		return j.endsAs("Complete/NoImprovement").reaches("Succeeded/ConstraintViolated Succeeded EarlyStopped/StoppedByUser Succeeded Succeeded")
	},

	"blocked-history-missing": func() client.Object {
		j := portableJob(`
parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1"}}}]`, `echo "loss=$x"`)
		j.Annotations = map[string]string{v1alpha1.AnnotationHistory: j.Name}
		Eventually(j.create().conditions).Should(ContainElement("Created=False/HistoryMissing"))
		return j
	},
	"complete-gpu-hours": func() client.Object {
		j := portableJob(`
parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1"}}}]
numTrials: 3
maxGPUHours: "0.01"`, `[ $i != 1 ] || hold; echo "loss=$x"`)
		j.pod().Containers[0].Resources.Limits = corev1.ResourceList{"nvidia.com/gpu": resource.MustParse("8")}
		return j.create().endsAs("Complete/GPUHoursExceeded").reaches("Succeeded EarlyStopped/GPUHoursExceeded")
	},

	"running-unschedulable":          troubled("Unschedulable", func(j *job) { j.addPod(1, unschedulable) }),
	"running-container-not-starting": troubled("ContainerNotStarting", func(j *job) { j.addPod(1, noImage) }),
	"running-queued":                 troubled("Queued", func(j *job) { j.addPod(1, gated) }),
	"running-pods-refused":           troubled("PodsRefused", func(j *job) { j.refusePods(1) }),
	"running-child-not-ending": troubled("ChildNotEnding", func(j *job) {
		j.setFinalizers(1, `["example.com/hold"]`)
		j.deleteChild(1)
	}),

	"policy": policyWith(`
maxTrials: 100
maxParallelTrials: 8
maxResources: {cpu: 500m, memory: 64Gi, nvidia.com/gpu: 8}
allowedRuntimes: [{name: torch-distributed}, {kind: TrainingRuntime, name: own}]
allowedImagePrefixes: [example.com/ml]`),
	"policy-gpu-hours": policyWith(`maxGPUHours: "100"`),
}

func policyWith(spec string) func() client.Object {
	return func() client.Object {
		policy := &v1alpha1.OptimizationPolicy{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "limits"}}
		Expect(yaml.UnmarshalStrict([]byte(spec), &policy.Spec)).To(Succeed())
		Expect(k8s.Create(ctx, policy)).To(Succeed())
		return policy
	}
}

// troubled records a job whose first trial has crashed, and whose second meets trouble.
func troubled(reason string, cause func(*job)) func() client.Object {
	return func() client.Object {
		j := portableJob(`
parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1"}}}]
numTrials: 3`, `[ $i != 0 ] || { echo "no data" >&2; exit 3; }; [ $i != 1 ] || hold; echo "loss=$x"`).create().reaches("Failed/TrainJobFailed Running")
		cause(j)
		return j.hasHealth("False/" + reason)
	}
}
