package e2e_test

import (
	"encoding/json"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// application is as much of an Application's status as the specs look at.
type application struct {
	Sync, Health   struct{ Status string }
	OperationState struct{ Phase, Message string }
	Resources      []struct {
		Kind, Name string
		Health     struct{ Status, Message string }
	}
}

func app(name string) application {
	GinkgoHelper()
	return get[struct{ Status application }]("application", name, "--namespace", "argocd").Status
}

// standing returns text such as "Synced Healthy".
func standing(name string) string {
	GinkgoHelper()
	status := app(name)
	return status.Sync.Status + " " + status.Health.Status
}

var _ = Describe("optjob under the real Argo CD", Label("argocd"), Ordered, func() {
	const (
		applications = "kustomize/examples/argocd/applications.yaml"
		example      = "kustomize/examples/argocd/kustomization.yaml"
		quickstart   = "kustomize/examples/quickstart/quickstart.yaml"
	)
	var g *gitOps
	job := func(name string) api.OptimizationJob {
		GinkgoHelper()
		return get[api.OptimizationJob]("optjob", name, "--namespace", "searches")
	}
	jobs := func() []string { return names("optjob", "--all-namespaces") }
	health := func(name string) string {
		for _, resource := range app("searches").Resources {
			if resource.Kind == api.OptimizationJobKind && resource.Name == name {
				return resource.Health.Status + " | " + resource.Health.Message
			}
		}
		return ""
	}
	act := func(action string) {
		GinkgoHelper()
		g.run(strings.Replace(manualBlock("argocd-suspend"), "suspend", action, 1))
	}
	// offered lists the actions that are not greyed out.
	offered := func() (enabled []string) {
		var actions []struct {
			Action   string
			Disabled bool
		}
		Expect(json.Unmarshal([]byte(g.run("argocd app actions list searches --kind OptimizationJob --out json")), &actions)).To(Succeed())
		for _, action := range actions {
			if !action.Disabled {
				enabled = append(enabled, action.Action)
			}
		}
		return enabled
	}

	BeforeAll(func() { g = startGitOps() })
	JustAfterEach(func() {
		if CurrentSpecReport().Failed() && g != nil {
			GinkgoWriter.Println(g.try("for app in $(argocd app list --output name); do argocd app get $app --show-operation | grep -v '^ '; done"))
		}
	})

	It("refuses a bad job in the Application that installs it, and takes the fix without waiting out the retries", func() {
		// Only a policy sees this mistake.
		bad := strings.Replace(g.read(quickstart), "              command:", "              args: [$(KUBEFLOW_TRAINER_OPT_rate)]\n              command:", 1)
		g.write("together/job.yaml", strings.Replace(bad, "numTrials: 25", "numTrials: 3", 1))
		g.write("together/kustomization.yaml", "resources: [../kustomize/default, job.yaml]")
		g.commit()
		own, _, _ := strings.Cut(g.read(applications), "\n---\n")
		g.write("../together.yaml", own)
		// Without refresh, these retries would hold the fix back for a day.
		g.replace("../together.yaml", "name: optjob\n", "name: together\n", "kustomize/default", "together", "namespace: optjob-system", "namespace: default",
			"limit: 5,", "limit: 10000, backoff: {duration: 10s, maxDuration: 10s},")
		g.run("kubectl apply --filename ../together.yaml")
		Eventually(func() string {
			_, err := tryKubectl(bad, "create", "--dry-run=server", "--validate=false", "--namespace", "default", "--filename", "-")
			Expect(err).To(HaveOccurred(), "there was a moment with the CRD and without the policies")
			return app("together").OperationState.Message
		}).Should(ContainSubstring("KUBEFLOW_TRAINER_OPT_rate"))
		Expect(jobs()).To(BeEmpty())
		Expect(app("together").OperationState.Phase).To(Equal("Running"))

		g.replace("together/job.yaml", "OPT_rate", "OPT_lr")
		g.commit()
		Eventually(standing).WithArguments("together").Should(Equal("Synced Healthy"))
		Expect(get[api.OptimizationJob]("optjob", "quickstart", "--namespace", "default").Status.Succeeded).To(BeEquivalentTo(3))

		By("leaving the cluster as it was found")
		g.run("argocd app delete together --yes --wait")
		// The server goes on enforcing the CRD's guard for a moment after that has been deleted.
		Eventually(g.try).WithArguments("kubectl delete crd optimizationjobs.trainer.kubeflow.org").Should(ContainSubstring("deleted"))
	})

	It("installs optjob and a search from Git, and says why its trials wait", func() {
		Expect(g.run(manualBlock("argocd-patch"))).To(ContainSubstring("no change"))
		// This keeps the search where it is until the actions have been tried.
		kubectl("create", "namespace", "searches")
		kubectl("create", "quota", "full", "--hard", "pods=0", "--namespace", "searches")
		g.run(manualBlock("argocd-applications"))
		Eventually(standing).WithArguments("optjob").Should(Equal("Synced Healthy"))
		Eventually(health).WithArguments("quickstart-v1").Should(And(
			HavePrefix("Progressing | Running; 0/24 trials; PodsRefused: "), ContainSubstring("exceeded quota")))
		Expect(standing("searches")).To(Equal("Synced Progressing"))
	})

	It("suspends the search, which a sync leaves alone unless it replaces the job", func() {
		Expect(offered()).To(ConsistOf("suspend"))
		act("suspend")
		Eventually(standing).WithArguments("searches").Should(Equal("Synced Suspended"))
		Expect(offered()).To(ConsistOf("resume"))
		g.run("argocd app sync searches")
		Expect(job("quickstart-v1").Spec.Suspend).To(HaveValue(BeTrue()))
		g.run("argocd app sync searches --replace")
		Eventually(standing).WithArguments("searches").Should(Equal("Synced Progressing"))
		act("suspend")
		Eventually(standing).WithArguments("searches").Should(Equal("Synced Suspended"))
	})

	It("takes a mended template from Git, and replaces the children", func() {
		act("resume")
		children := func(selector ...string) []string {
			return names(append([]string{"jobs", "--namespace", "searches"}, selector...)...)
		}
		Eventually(children).ShouldNot(BeEmpty())
		g.replace(example, "value: 24}", "value: 24}\n      - {op: add, path: /spec/jobTemplate/metadata, value: {labels: {mended: \"yes\"}}}")
		g.commit()
		Eventually(children).WithArguments("--selector", "mended=yes").ShouldNot(BeEmpty())
		Expect(children("--selector", "!mended")).To(BeEmpty())
		Expect(job("quickstart-v1").Status.Failed).To(BeZero())
		act("suspend")
		Eventually(standing).WithArguments("searches").Should(Equal("Synced Suspended"))
	})

	It("resumes it, runs it to its end, and extends it from Git with a wider range", func() {
		kubectl("delete", "quota", "full", "--namespace", "searches")
		act("resume")
		Eventually(health, 3*patience).WithArguments("quickstart-v1").Should(HavePrefix("Healthy | MaxTrialsReached; 24/24 trials; best val_loss="))
		Expect(offered()).To(BeEmpty())
		history := job("quickstart-v1").Status.Trials
		Expect(history).To(HaveEach(HaveField("State", api.TrialSucceeded)))

		g.replace(example, "value: 24", "value: 26")
		g.replace(quickstart, `max: "0.05"`, `max: "0.1"`)
		g.commit()
		Eventually(health).WithArguments("quickstart-v1").Should(HavePrefix("Healthy | MaxTrialsReached; 26/26 trials"))
		Expect(job("quickstart-v1").Status.Trials[:24]).To(Equal(history))
		Expect(job("quickstart-v1").Spec.Parameters).To(ContainElement(HaveField("SearchSpace.LogUniform", HaveValue(HaveField("Max", api.Double("0.1"))))))
		Expect(standing("searches")).To(Equal("Synced Healthy"))
	})

	It("fails the pull request that edits an immutable field, which would stop the sync", func() {
		g.write("../workflow.yaml", manualBlock("workflow"))
		g.run("actionlint ../workflow.yaml")
		var workflow struct {
			Jobs map[string]struct{ Steps []struct{ Run string } }
		}
		Expect(yaml.Unmarshal([]byte(manualBlock("workflow")), &workflow)).To(Succeed())
		steps := workflow.Jobs["admission"].Steps
		pullRequest := func(edit string) (string, error) {
			return g.try(`export RUNNER_TEMP=$(mktemp -d) GITHUB_BASE_REF=main; git clone --quiet --depth 1 ` + gitURL + ` $RUNNER_TEMP/pr; cd $RUNNER_TEMP/pr; ` +
				edit + "\n" + steps[len(steps)-1].Run)
		}
		g.write("overlays/prod/kustomization.yaml", "resources: [../../kustomize/default]")
		g.write("searches/kustomization.yaml", "resources: [../kustomize/examples/argocd]")
		g.commit()
		narrow := `sed -i 's/max: "0.1"/max: "0.05"/' ` + quickstart
		printed, err := pullRequest(narrow)
		Expect(err).To(MatchError(ContainSubstring("exit status 1")))
		Expect(printed).To(And(ContainSubstring("::error"), ContainSubstring("a range can only widen"), ContainSubstring("kubectl optjob continue")))
		Expect(pullRequest(narrow + "; sed -i s/-v1$/-v2/ " + example)).NotTo(ContainSubstring("::error"))

		By("merging it anyway")
		g.run(narrow)
		g.commit()
		Eventually(g.try).WithArguments(manualBlock("argocd-refresh")).Should(ContainSubstring("a range can only widen"))
	})

	It("starts a new search from the old one, and prunes that only when asked", func() {
		g.replace(example, "nameSuffix: -v1", "nameSuffix: -v2", "value: 26", "value: 3")
		g.write(quickstart, g.run("kubectl optjob continue "+quickstart+" --from quickstart-v1 --namespace searches"))
		g.commit()
		Eventually(health).WithArguments("quickstart-v2").Should(HavePrefix("Healthy | MaxTrialsReached; 3/3 trials"))
		// The last two trials may lie beyond the narrower range.
		Expect(len(job("quickstart-v2").Spec.PriorTrials)).To(BeNumerically("~", 25, 1))
		Expect(jobs()).To(HaveLen(2))

		g.run(manualBlock("argocd-prune"))
		Expect(g.run("kubectl optjob trials --filename quickstart-v1.yaml --output csv | wc -l")).To(Equal("27\n"))
		Eventually(jobs).Should(ConsistOf(HaveSuffix("/quickstart-v2")))
		Eventually(names).WithArguments("jobs", "--namespace", "searches").Should(HaveEach(ContainSubstring("/quickstart-v2")))
		Eventually(standing).WithArguments("searches").Should(Equal("Synced Healthy"))
	})

	It("runs a deleted job again, and keeps it when optjob's Application goes", func() {
		deleted := job("quickstart-v2").UID
		kubectl("delete", "optjob", "quickstart-v2", "--namespace", "searches")
		Eventually(jobs).Should(HaveLen(1))
		Eventually(job).WithArguments("quickstart-v2").Should(HaveField("Status.State", api.JobComplete))
		again := job("quickstart-v2")
		Expect(again.UID).NotTo(Equal(deleted))

		g.run("argocd app delete optjob --yes --wait")
		Expect(names("validatingadmissionpolicies,deployments", "--all-namespaces")).To(BeEmpty())
		Expect(job("quickstart-v2").Status).To(Equal(again.Status))
	})
})
