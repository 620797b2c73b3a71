package e2e_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
)

const (
	jobs          search = "jobs"
	jobText       search = "job-text"
	evicted       search = "evicted"
	extended      search = "extended"
	heldJobs      search = "held-jobs"
	pushed        search = "pushed"
	logged        search = "logged"
	trainJobText  search = "trainjob-text"
	noRuntime     search = "no-runtime"
	heldTrainJobs search = "held-trainjobs"
	jobSets       search = "jobsets"
	message       search = "message"
	relayed       search = "relayed"
	bar           search = "bar"
	longBar       search = "long-bar"
	rotated       search = "rotated"

	awkwardText = `it's "$5"  $$ $(OPTJOB_TRIAL_NAME) $(x) \n $`
)

// One cluster's life, in order. A search starts as early as it can, and a later spec looks at it.
var _ = Describe("optjob on a real cluster", Label("trainer"), Ordered, func() {
	var (
		before     []string
		firstPod   corev1.Pod
		peers      string
		stock      string
		withOptjob string
	)

	BeforeAll(func() {
		before = inventory()
		peers = stagePeers()
		stock, withOptjob = filepath.Join(peers, "stock"), filepath.Join(peers, "beside-optjob")
		Expect(tryMake("deploy")).To(Succeed())
		kubectl("create", "namespace", namespace)
		firstPod = controllerPod()
	})

	It("runs under the restricted Pod Security level, and holds the lease", func() {
		Expect(firstPod.Spec.Containers).To(ConsistOf(HaveField("Image", *image)))
		_, err := tryKubectl("", "run", "unrestricted", "--namespace", optjobNamespace, "--image", *image, "--dry-run=server")
		Expect(err).To(MatchError(ContainSubstring(`violates PodSecurity "restricted`)))
		Eventually(func() []coordinationv1.Lease {
			return get[coordinationv1.LeaseList]("leases", "--namespace", optjobNamespace).Items
		}).Should(ConsistOf(HaveField("Spec.HolderIdentity", HaveValue(HavePrefix(firstPod.Name+"_")))))
	})

	It("runs a Job search before Trainer is installed", func() {
		start(jobs, jobText, evicted, extended, logged)
		expectOutcomes(jobs.complete(), "x=3 loss=0", "x=1 loss=4", "x=6 loss=9")
		Expect(kubectl("get", "optjob", string(jobs), "--no-headers")).To(MatchRegexp(`^jobs +Complete +3/3 +0 +0 `))
	})

	It("holds a TrainJob search until Trainer is installed", func() {
		logged.blocked("TrainJob")
		Expect(tryOverlay(withOptjob, "apply", "--server-side")).To(Succeed())
	})

	It("gives a Job a value with dollars, quotes and spaces intact", func() {
		jobText.complete()
		Expect(jobText.received()).To(ConsistOf([]string{awkwardText, awkwardText}, []string{"plain", "plain"}))
	})

	It("loses no trial to an eviction", func() {
		victim := evicted.holding(1)[0]
		byEviction(victim.Name)
		kubectl("wait", "--for", "delete", "pod/"+victim.Name, "--timeout", patience.String())

		successor := evicted.holding(1)[0]
		Expect(successor.OwnerReferences).To(Equal(victim.OwnerReferences))
		kubectl("exec", successor.Name, "--", "/trial", "-release")
		status := evicted.complete()
		Expect(status.Trials).To(ConsistOf(HaveField("Metrics", ConsistOf(api.Metric{Name: "loss", Value: "4"}))))
		Expect(get[batchv1.Job]("job", status.Trials[0].TrainJobName).Status.Failed).To(BeZero())
	})

	It("serves metrics only to those who may read them", func() {
		extended.complete()
		scrape := forwardMetrics()
		kubectl("create", "serviceaccount", "scraper")
		token := strings.TrimSpace(kubectl("create", "token", "scraper"))
		kubectl("create", "clusterrolebinding", namespace, "--clusterrole", "optjob-metrics-reader", "--serviceaccount", namespace+":scraper")
		DeferCleanup(func() { kubectl("delete", "clusterrolebinding", namespace) })

		status, body := scrape("")
		Expect(status).To(Equal(http.StatusUnauthorized), body)
		status, body = scrape(strings.TrimSpace(kubectl("create", "token", "default")))
		Expect(status).To(Equal(http.StatusForbidden), body)
		status, body = scrape(token)
		Expect(status).To(Equal(http.StatusOK), body)
		Expect(strings.Split(body, "\n")).To(ContainElements(
			`optjob_jobs{state="Complete"} 4`,
			`optjob_jobs{state="Blocked"} 1`,
			`optjob_trials_finished_total{reason="",state="Succeeded"} 7`,
			MatchRegexp(`^optjob_suggestion_duration_seconds_count\{algorithm="grid"\} [1-9]`),
		))
	})

	// Each of these trials also prints a loss of -1.5.
	expectTrueLosses := func(s search) {
		GinkgoHelper()
		expectOutcomes(s.complete(), "x=2.5 loss=0.25", "x=1 loss=4")
	}

	It("takes the termination message over the log's last value", func() {
		start(message, relayed, bar, longBar, rotated)
		expectTrueLosses(message)
		Expect(kubectl("logs", message.pods()[0].Name)).To(HaveSuffix("\nloss=-1.5\n"))
	})

	It("reads a file through the relay, down to the row that only SIGTERM brings out", func() {
		expectTrueLosses(relayed)
		for _, pod := range relayed.pods() {
			Expect(pod.Status.InitContainerStatuses).To(ConsistOf(And(
				HaveField("RestartCount", BeZero()), HaveField("State.Terminated.Reason", "Completed"))))
			Expect(kubectl("logs", pod.Name, "--container", "relay")).To(MatchRegexp(`^{"epoch":0,"loss":-1.5}\n{"epoch":1,"loss":(4|0.25)}\n$`))
		}
	})

	DescribeTable("keeps stdout's last value when an unfinished progress bar lands after it", func(s search, size int) {
		Eventually(s.pods).Should(HaveLen(2))
		for _, pod := range s.pods() {
			Eventually(tryKubectl).WithArguments("", "logs", pod.Name).Should(MatchRegexp(`loss=(4|0.25)\n`))
			kubectl("exec", pod.Name, "--", "/trial", "-release")
		}
		expectTrueLosses(s)
		for _, pod := range s.pods() {
			log := kubectl("logs", pod.Name)
			Expect(len(log)).To(BeNumerically(">", size))
			Expect(strings.TrimSpace(log)).To(HaveSuffix("it/s, loss=-1.5]"))
		}
	}, Entry("a short one", bar, 0), Entry("one that the runtime cuts", longBar, 16<<10))

	It("records a result whose log was rotated just after its last line", func() {
		pods := rotated.holding(2)
		for _, pod := range pods {
			kubectl("exec", pod.Name, "--", "/trial", "-release")
		}
		for _, pod := range pods {
			Eventually(tryKubectl).WithArguments("", "logs", pod.Name, "--limit-bytes", "10").Should(BeEmpty())
			kubectl("exec", pod.Name, "--", "/trial", "-release")
		}
		expectTrueLosses(rotated)
	})

	It("refuses a user who may not create Jobs, and admits one who may edit the namespace", func() {
		as := []string{"--as", "searcher", "--dry-run=server"}
		kubectl("create", "rolebinding", "searches", "--clusterrole", "optjob-edit", "--user", "searcher")
		Eventually(func() error { return tryApply(heldJobs.manifest(), as...) }).
			Should(MatchError(ContainSubstring("ask for create on jobs.batch in namespace " + namespace)))
		kubectl("create", "rolebinding", "editors", "--clusterrole", "edit", "--user", "editor")
		as[1] = "editor"
		Eventually(func() error { return tryApply(heldJobs.manifest(), as...) }).Should(Succeed())
	})

	It("runs a TrainJob search whose metrics are pushed through Trainer's status server", func() {
		kubectl("wait", "--namespace", trainerNamespace, "deployments", "--all", "--for", "condition=Available", "--timeout", patience.String())
		// A webhook's Service answers a little after its pod is ready.
		Eventually(func() error {
			_, err := tryKubectl("", "apply", "--filename", filepath.Join(peers, "trainer/base/runtimes/torch_distributed.yaml"))
			return err
		}).Should(Succeed())
		start(pushed, trainJobText, noRuntime)

		// These trials print a loss of -1.
		status := pushed.complete()
		expectOutcomes(status, "x=3 loss=0", "x=1 loss=4", "x=6 loss=9")
		Expect(get[trainer.TrainJob]("trainjob", status.Result.TrainJobName).Status.TrainerStatus.Metrics).
			To(ConsistOf(trainer.Metric{Name: "loss", Value: "0"}))
	})

	It("runs a TrainJob again whose pod takes an interruption for a success", func() {
		const template = `trainJobTemplate: {spec: {runtimeRef: {name: torch-distributed}, trainer: {image: IMAGE-trial, numNodes: %d,
			command: [/trial, "-x=$(KUBEFLOW_TRAINER_OPT_x)", -interim, -hold%s]}}}`
		startOne("spot-pushes", fmt.Sprintf(template, 1, ", -push")).survives(1, byEviction)
		startOne("spot-nodes", fmt.Sprintf(template, 2, "")).survives(2, byDeletion)
	})

	It("shows a missing runtime on the job", func() {
		noRuntime.blocked("specified trainingRuntime must be created before the TrainJob is created")
		Expect(tryApply(manifest("late-runtime.yaml"))).To(Succeed())
	})

	It("gives a TrainJob a value with dollars, quotes and spaces intact", func() {
		trainJobText.complete()
		Expect(trainJobText.received()).To(ConsistOf([]string{awkwardText, awkwardText}, []string{"plain", "plain"}))
	})

	It("deletes a job's trials with it, down to their running pods", func() {
		start(heldJobs, heldTrainJobs)
		heldJobs.holding(2)
		heldTrainJobs.holding(2)
		held := func() []string {
			return slices.DeleteFunc(names("trainjobs,jobsets,jobs,pods"), func(name string) bool { return !strings.Contains(name, "/held-") })
		}
		// A Job and a pod for each trial, and for a TrainJob also itself and a JobSet.
		Expect(held()).To(HaveLen(2*2 + 2*4))
		kubectl("delete", "optjob", string(heldJobs), string(heldTrainJobs))
		Eventually(held).Should(BeEmpty())
	})

	It("runs the TrainJob search that waited for Trainer, on two nodes, with metrics only in the log", func() {
		status := logged.complete()
		expectOutcomes(status, "x=2 loss=1", "x=7 loss=16")
		Expect(logged.pods()).To(HaveLen(4))
		Expect(get[trainer.TrainJob]("trainjob", status.Result.TrainJobName).Status.TrainerStatus).To(BeNil())
	})

	It("recovers, with its whole budget, once the runtime is there", func() {
		Expect(noRuntime.complete().Trials).To(ConsistOf(HaveField("Metrics", ConsistOf(api.Metric{Name: "loss", Value: "4"}))))
	})

	troubleSpecs()
	pythonSpecs()

	It("is the only one to make trials, although the overlay asked for Trainer's OptimizationJob", func() {
		var recorded []string
		for _, s := range []search{pushed, logged, trainJobText, noRuntime} {
			for _, trial := range s.status().Trials {
				recorded = append(recorded, "trainjob.trainer.kubeflow.org/"+trial.TrainJobName)
			}
		}
		Expect(names("trainjobs")).To(ConsistOf(recorded))

		By("arming Trainer's webhook, which refuses what the component lets in")
		create := func() error { return tryApply(heldTrainJobs.manifest(), "--dry-run=server") }
		kubectl("delete", "validatingadmissionpolicybinding", "trainer-webhook-guard")
		Eventually(func() (string, error) {
			return tryKubectl("", "patch", "validatingwebhookconfiguration", "validator.trainer.kubeflow.org", "--patch",
				`{"webhooks": [{"name": "validator.optimizationjob.trainer.kubeflow.org", "objectSelector": null}]}`)
		}).Should(HaveSuffix(" patched\n"))
		Eventually(create).Should(MatchError(ContainSubstring("OptimizationJob feature gate is disabled")))
		Expect(tryOverlay(withOptjob, "apply", "--server-side", "--force-conflicts")).To(Succeed())
		Eventually(create).Should(Succeed())
	})

	It("runs a JobSet search once an administrator has added the role for that kind", func() {
		const roles = "kustomize/components/workloads/roles.yaml"
		start(jobSets)
		jobSets.blocked("the controller lacks rights to jobsets.jobset.x-k8s.io")
		kubectl("apply", "--filename", roles)
		DeferCleanup(func() { kubectl("delete", "--filename", roles) })

		// Only the leader is given x. The workers print a loss of 9.
		expectOutcomes(jobSets.complete(), "x=2 loss=1", "x=7 loss=16")
		Expect(names("pods", "--selector", api.LabelOptimizationJob+"="+string(jobSets))).To(HaveLen(2 * 3))

		By("deleting the JobSets and their pods with the job")
		kubectl("delete", "optjob", string(jobSets))
		Eventually(names).WithArguments("jobsets,pods", "--selector", api.LabelOptimizationJob+"="+string(jobSets)).Should(BeEmpty())
	})

	It("loses no history when Trainer's own manifests are applied", func() {
		saved := histories()
		Expect(tryOverlay(stock, "apply", "--server-side", "--force-conflicts")).To(MatchError(ContainSubstring("this schema has no status.trials")))
		Expect(histories()).To(Equal(saved))

		By("writing a status again, which is when a wrong schema would prune it")
		first := extended.status().Trials
		kubectl("patch", "optjob", string(extended), "--type", "merge", "--patch", `{"spec": {"numTrials": 2}}`)
		Expect(extended.complete().Trials).To(HaveExactElements(first[0], HaveField("Index", int32(1))))
	})

	It("loses no history when Trainer's own manifests are deleted, and goes on", func() {
		saved := histories()
		Expect(tryOverlay(stock, "delete", "--wait=false")).To(MatchError(ContainSubstring("deleting this CRD deletes every OptimizationJob")))
		kubectl("wait", "--for", "delete", "crd/trainjobs.trainer.kubeflow.org", "--timeout", patience.String())
		Expect(histories()).To(Equal(saved))

		kubectl("patch", "optjob", string(extended), "--type", "merge", "--patch", `{"spec": {"numTrials": 3}}`)
		expectOutcomes(extended.complete(), "x=3 loss=0", "x=1 loss=4", "x=6 loss=9")
		for uid, status := range histories() {
			Expect(status.Trials).To(ContainElements(saved[uid].Trials))
		}
	})

	It("has done all this without a restart", func() {
		pod := controllerPod()
		Expect(pod.UID).To(Equal(firstPod.UID))
		Expect(pod.Status.ContainerStatuses).To(ConsistOf(HaveField("RestartCount", BeZero())))
	})

	It("refuses a bad job with the controller scaled to zero", func() {
		scaleController("0")
		Eventually(names).WithArguments("pods", "--namespace", optjobNamespace).Should(BeEmpty())
		spoil := func(from, to string) error { return tryApply(strings.Replace(heldJobs.manifest(), from, to, 1)) }
		Expect(spoil(`discrete: {values: ["1", "3"]}`, `uniform: {min: "3", max: "1", step: "1"}`)).
			To(MatchError(ContainSubstring("uniform needs min < max")))
		Expect(spoil("OPT_x", "OPT_y")).To(MatchError(And(ContainSubstring("optjob-trial-template"), ContainSubstring("KUBEFLOW_TRAINER_OPT_y"))))

		By("admitting a good one, which starts when the controller is back")
		start(heldJobs)
		Expect(heldJobs.status()).To(BeZero())
		scaleController("1")
		heldJobs.holding(2)
	})

	It("leaves nothing after make undeploy, which deletes jobs only when told to", func() {
		Expect(tryMake("undeploy")).To(MatchError(ContainSubstring(namespace + "/" + string(heldJobs))))
		heldJobs.holding(2)

		Expect(tryMake("undeploy", "DELETE_JOBS=true")).To(Succeed())
		Expect(names("jobs,pods", "--selector", api.LabelOptimizationJob)).To(BeEmpty())

		By("removing what the suite itself added")
		kubectl("delete", "namespace", namespace, "--wait=false")
		Expect(tryOverlay(withOptjob, "delete", "--ignore-not-found", "--wait=false")).To(Succeed())
		Eventually(func() []string {
			return slices.DeleteFunc(inventory(), func(name string) bool { return slices.Contains(before, name) })
		}).Should(BeEmpty())
	})
})
