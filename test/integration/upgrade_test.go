package integration_test

import (
	"math"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/optjob/optjob/api/v1alpha1"
)

const policyCRDFile = "quota/trainer.kubeflow.org_optimizationpolicies.yaml"

var _ = Describe("After an upgrade", Ordered, ContinueOnFailure, func() {
	var own *cluster
	BeforeAll(func() { own = startUpgradeCluster() })
	BeforeEach(func() { enter(own) })

	for _, f := range readFixtures(Default) {
		if f.object.GetKind() != "OptimizationJob" {
			It("the stored "+f.name+" opens whole", func() { f.store() })
			continue
		}
		It("the stored job "+f.name+" opens whole and goes on", func() {
			j := f.storeWhileAway()
			before := j.DeepCopy()
			ending := "Complete/MaxTrialsReached"

			if f.name == "blocked-history-missing" {
				By("starting afresh once its mark is removed")
				k8s.kubectl("annotate", "optjob", j.Name, "--namespace", j.Namespace, v1alpha1.AnnotationHistory+"-")
			}
			if state := before.Status.State; state.Finished() || state == v1alpha1.JobSuspended || *before.Spec.ParallelTrials == 0 {
				By("staying as it is")
				j.revisit()
				Expect(lostFrom(statusAtRest(f.object), statusAtRest(readRaw(&j.OptimizationJob)))).To(BeEmpty())
				Expect(childrenCreated()).To(BeZero())
				Expect(meta.IsStatusConditionTrue(j.Status.Conditions, v1alpha1.ConditionStalled)).To(Equal(state == v1alpha1.JobFailed))
				Expect(meta.IsStatusConditionTrue(j.Status.Conditions, v1alpha1.ConditionReconciling)).To(Equal(state == v1alpha1.JobRunning))
				if state.Finished() && slices.Contains([]string{"Complete/GoalReached", "Complete/SearchSpaceExhausted"}, j.ending()) {
					ending = j.ending()
				}
				By("having its limits raised")
				j.update(raiseLimits(len(before.Status.Trials)))
			}

			if f.name == "complete-metric-ambiguous" {
				By("ranking no more trials by a name that its stored result has fixed")
				Expect(j.ending()).To(Equal("Failed/TooManyFailedTrials"))
				Expect(j.history()).To(HaveExactElements(ContainSubstring("Succeeded"), HaveSuffix("Failed/MetricAmbiguous"), HaveSuffix("Failed/MetricAmbiguous")))
				Expect(j.Status.Trials[0]).To(Equal(before.Status.Trials[0]))
				Expect(j.Status.Result).To(Equal(before.Status.Result))
				return
			}

			budget := int(j.Spec.NumTrials)
			if repeats := j.Spec.Repeats; repeats != nil {
				// These trials are kept for a new point that overtakes the top, which none does.
				budget -= int(repeats.Count) - 1
			}
			// These are the indexes of the trials that have yet to finish.
			var open []int
			for _, i := range upTo(budget) {
				if ending == "Complete/MaxTrialsReached" && (i >= len(before.Status.Trials) || !before.Status.Trials[i].State.Finished()) {
					open = append(open, i)
				}
			}
			if j.Spec.WorkloadTemplate != nil {
				for _, i := range open {
					j.completeJobSet(i)
				}
			}
			Expect(j.ending()).To(Equal(ending))
			Expect(childrenCreated()).To(Equal(len(open)-len(f.children)), "only trials that never ran get a child")
			expectContinued(j, before, open)
		})
	}
})

// expectContinued checks a job that has ended against what was stored.
func expectContinued(j *job, before *v1alpha1.OptimizationJob, open []int) {
	GinkgoHelper()
	finished := 0
	for i, old := range before.Status.Trials {
		if old.State.Finished() {
			finished++
			Expect(j.Status.Trials[i]).To(Equal(old))
		} else {
			Expect(j.Status.Trials[i]).To(And(
				HaveField("TrainJobName", old.TrainJobName), HaveField("Parameters", old.Parameters),
				HaveField("ParentTrial", old.ParentTrial), HaveField("GPUSeconds", BeNumerically(">=", old.GPUSeconds))))
		}
	}
	Expect(j.Status.Trials).To(HaveLen(finished + len(open)))
	for _, i := range open {
		Expect(j.Status.Trials[i]).To(And(
			HaveField("State", v1alpha1.TrialSucceeded), HaveField("CompletionIndex", HaveValue(BeNumerically(">=", finished)))))
	}
	Expect(j.best()).NotTo(BeEmpty())
	if before.Status.Seed != nil {
		Expect(j.Status.Seed).To(Equal(before.Status.Seed))
	}
	if before.Status.StartTime != nil {
		Expect(j.Status.StartTime).To(Equal(before.Status.StartTime))
	}

	if algorithm := j.Spec.SearchAlgorithm; algorithm != nil && algorithm.PBT != nil {
		size := int(algorithm.PBT.PopulationSize)
		for i := size; i < len(j.Status.Trials); i++ {
			generationBefore := j.Status.Trials[(i/size-1)*size:][:size]
			Expect(generationBefore).To(ContainElement(HaveField("TrainJobName", j.Status.Trials[i].ParentTrial)))
		}
	} else if j.Spec.Repeats == nil {
		Expect(slices.Compact(slices.Sorted(slices.Values(j.points())))).To(HaveLen(len(j.Status.Trials)), "no point is tried twice")
	}
}

// startUpgradeCluster returns a cluster that takes every fixture. That needs changes which the shared one must not have.
func startUpgradeCluster() *cluster {
	GinkgoHelper()
	c := startCluster()
	Expect(c.InstallTrainer(ctx)).To(Succeed())
	c.kubectl("apply", "--server-side", "--filename", root+"/crds/"+policyCRDFile)
	c.install()
	c.allowWorkloads(workloadRoles)
	return c
}

// store puts a fixture into the spec's namespace, and checks that the server keeps all of it.
func (f fixture) store() {
	GinkgoHelper()
	strict := client.FieldValidation(metav1.FieldValidationStrict)
	object := f.object.DeepCopy()
	object.SetNamespace(namespace)
	object.SetUID("")
	// No record can be added beyond the budget, so one that was lowered has to be lowered again.
	records, _, _ := unstructured.NestedSlice(object.Object, "status", "trials")
	if budget, found, _ := unstructured.NestedInt64(object.Object, "spec", "numTrials"); found {
		Expect(unstructured.SetNestedField(object.Object, max(budget, int64(len(records))), "spec", "numTrials")).To(Succeed())
	}
	Expect(k8s.Create(ctx, object, strict)).To(Succeed())
	stored := f.object.DeepCopy().Object
	if stored["status"] != nil {
		object.Object["status"] = stored["status"]
		Expect(k8s.Status().Update(ctx, object, strict)).To(Succeed())
	}
	object.Object["spec"] = stored["spec"]
	Expect(k8s.Update(ctx, object, strict)).To(Succeed())
	Expect(lostFrom(f.object.Object, readRaw(object).Object)).To(BeEmpty())

	for _, child := range f.children {
		child = child.DeepCopy()
		child.SetNamespace(namespace)
		child.SetUID("")
		owners := child.GetOwnerReferences()
		owners[0].UID = object.GetUID()
		child.SetOwnerReferences(owners)
		Expect(k8s.Create(ctx, child)).To(Succeed())
	}
}

// storeWhileAway stores a job while no controller runs, so that the next one finds it as after an upgrade.
func (f fixture) storeWhileAway() *job {
	GinkgoHelper()
	k8s.controller.kill()
	defer k8s.controller.start()
	f.store()
	return existingJob(f.object.GetName())
}

// readRaw reads an object without the Go types, which would hide what they lack.
func readRaw(object client.Object) *unstructured.Unstructured {
	GinkgoHelper()
	kind, err := k8s.GroupVersionKindFor(object)
	Expect(err).NotTo(HaveOccurred())
	raw := &unstructured.Unstructured{}
	raw.SetGroupVersionKind(kind)
	Expect(k8s.Get(ctx, client.ObjectKeyFromObject(object), raw)).To(Succeed())
	return raw
}

// statusAtRest returns an object with only the part of a job's status that no pass may change while the job rests.
func statusAtRest(object *unstructured.Unstructured) map[string]any {
	status := object.DeepCopy().Object["status"].(map[string]any)
	delete(status, "observedGeneration")
	// A job that was stored without the conditions for kstatus gains them.
	status["conditions"] = slices.DeleteFunc(status["conditions"].([]any), func(condition any) bool {
		name := condition.(map[string]any)["type"]
		return name == v1alpha1.ConditionReconciling || name == v1alpha1.ConditionStalled
	})
	for _, condition := range status["conditions"].([]any) {
		delete(condition.(map[string]any), "observedGeneration")
		delete(condition.(map[string]any), "message")
	}
	return map[string]any{"status": status}
}

// revisit is settle for a job whose deadline must stay, and whose stored observedGeneration may be ahead of its generation.
func (j *job) revisit() {
	GinkgoHelper()
	retained := j.Spec.RetainTrials
	other := v1alpha1.RetainAll
	if retained == other {
		other = v1alpha1.RetainBest
	}
	for stored := j.Status.ObservedGeneration; ; {
		j.update(retain(other))
		j.update(retain(retained))
		// Then neither answer was the stored one.
		if j.Generation-1 > stored {
			return
		}
	}
}

// raiseLimits lets a job that has so many records run at least two more trials.
func raiseLimits(records int) func(*jobSpec) {
	return func(s *jobSpec) {
		s.Suspend, s.NumTrials, s.ParallelTrials = new(false), max(s.NumTrials, int32(records)+2), new(int32(1))
		s.MaxFailedTrials, s.ActiveDeadlineSeconds = new(int32(records)), new(int64(math.MaxInt32))
		s.MaxTrialsWithoutImprovement, s.MaxGPUHours = nil, ""
	}
}

// childrenCreated counts the controller's attempts to create a child in the spec's namespace.
func childrenCreated() (count int) {
	for _, write := range k8s.controller.writesIn(namespace) {
		if strings.HasPrefix(write, "POST ") && write != "POST events" {
			count++
		}
	}
	return count
}

// completeJobSet does for a trial what JobSet's controller would.
func (j *job) completeJobSet(index int) {
	GinkgoHelper()
	child := j.workload(index)
	replicated := child.Object["spec"].(map[string]any)["replicatedJobs"].([]any)[0].(map[string]any)
	template, _, err := unstructured.NestedMap(replicated, "template", "spec", "template")
	Expect(err).NotTo(HaveOccurred())
	operate(child, template, labels.Set{
		jobset.JobSetNameKey: child.GetName(), jobset.ReplicatedJobNameKey: replicated["name"].(string), jobset.JobIndexKey: "0",
	})
	now, err := metav1.Now().MarshalJSON()
	Expect(err).NotTo(HaveOccurred())
	Expect(k8s.Status().Patch(ctx, child, client.RawPatch(types.MergePatchType, []byte(`{"status": {"terminalState": "Completed", "conditions": [
		{"type": "Completed", "status": "True", "reason": "ByHand", "message": "", "lastTransitionTime": `+string(now)+`}]}}`)))).To(Succeed())
}
