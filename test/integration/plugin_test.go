package integration_test

import (
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/api/v1alpha1"
)

// buildPlugin returns the directory that holds the plugin.
func buildPlugin() string {
	GinkgoHelper()
	dependOn("hack/kubectl-optjob")
	dir := GinkgoT().TempDir()
	out, err := exec.CommandContext(ctx, "go", "build", "-o", dir, root+"/hack/kubectl-optjob").CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "%s", out)
	return dir
}

// startKubectl runs the real kubectl, which finds the plugin in dir.
func startKubectl(dir string, args ...string) *gexec.Session {
	GinkgoHelper()
	cmd := k8s.Kubectl(ctx, args...)
	cmd.Env = append(cmd.Env, "PATH="+dir)
	session, err := gexec.Start(cmd, GinkgoWriter, GinkgoWriter)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(func() { session.Kill().Wait() })
	return session
}

var _ = Describe("kubectl optjob", Ordered, ContinueOnFailure, func() {
	var dir string
	BeforeAll(func() {
		dir = buildPlugin()
		Expect(os.Symlink("kubectl-optjob", filepath.Join(dir, "kubectl_complete-optjob"))).To(Succeed())
	})

	start := func(args ...string) *gexec.Session {
		GinkgoHelper()
		return startKubectl(dir, args...)
	}
	plugin := func(args ...string) *gexec.Session {
		GinkgoHelper()
		return start(append(append([]string{"optjob"}, args...), "-n", namespace)...)
	}
	output := func(session *gexec.Session) string {
		GinkgoHelper()
		Eventually(session).Should(gexec.Exit(0))
		return string(session.Out.Contents())
	}
	complaint := func(args ...string) string {
		GinkgoHelper()
		session := plugin(args...)
		Eventually(session).Should(gexec.Exit(2))
		return string(session.Err.Contents())
	}
	save := func(text string) string {
		GinkgoHelper()
		path := filepath.Join(GinkgoT().TempDir(), "saved.yaml")
		Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
		return path
	}

	DescribeTable("shows the results, and trains again with the best", func(kind trialKind) {
		j := newJob().grid(ints("x", 1, 3), choices("text", "$(HOME) $$")).trials(3, 3).objective(v1alpha1.Objective{Direction: "Maximize"}).
			running(`echo "$OPTJOB_TRIAL_NAME $KUBEFLOW_TRAINER_OPT_text" | tee -a "$SCRATCH/names"; ` + reportX).as(kind).create()
		Expect(output(plugin("watch", j.Name))).To(HaveSuffix("3/3 trials, best loss=3\nComplete: All 3 trials have finished\n"))
		trials := j.refresh().Status.Trials

		rows, err := csv.NewReader(strings.NewReader(output(plugin("trials", j.Name, "-o", "csv")))).ReadAll()
		Expect(err).NotTo(HaveOccurred())
		Expect(rows[1:]).To(HaveExactElements(
			ContainElement(trials[2].TrainJobName), ContainElement(trials[1].TrainJobName), ContainElement(trials[0].TrainJobName)))
		Expect(output(plugin("report", j.Name))).To(ContainSubstring(trials[2].TrainJobName))

		saved := save(k8s.kubectl("get", "optjob", "-n", namespace, "-o", "yaml"))
		Expect(output(plugin("logs", "-f", saved))).To(Equal(trials[2].TrainJobName + " $(HOME) $$\nloss=3\n"))
		Expect(output(plugin("logs", j.Name, "0", "--tail", "1"))).To(Equal("loss=1\n"))
		j.deleteChild(1)
		Expect(complaint("logs", j.Name, trials[1].TrainJobName)).To(HaveSuffix("has been deleted, and its log with it\n"))

		k8s.kubectl("apply", "--server-side", "-f", save(output(plugin("best", j.Name, "-o", "yaml"))))
		Eventually(func() []string { return j.lines("names") }).Should(ContainElement("search-best-2 $(HOME) $$"))
		Expect(j.children()).To(ConsistOf(0, 2))
	}, eachKind)

	DescribeTable("shows the log of the rank that reports", func(kind trialKind) {
		j := newJob().running(`echo "loss=1$JOB_COMPLETION_INDEX"`).with(rank(-1)).withRanks(3, kind).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(output(plugin("logs", j.Name))).To(Equal("loss=12\n"))
	}, eachKind)

	It("previews the points and the child that the controller then makes", func() {
		j := newJob().random(new(int64(7)), ints("x", 1, 1000), choices("y", "a", "b")).trials(4, 2)
		j.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.OptimizationJobKind))
		manifest, err := yaml.Marshal(j.OptimizationJob)
		Expect(err).NotTo(HaveOccurred())
		before := output(plugin("preview", save(string(manifest))))

		Expect(j.create().ending()).To(Equal("Complete/MaxTrialsReached"))
		for _, trial := range j.Status.Trials {
			Expect(before).To(MatchRegexp(`(?m)^# %d +%s +%s$`, trial.Index, trial.Parameters[0].Value, trial.Parameters[1].Value))
		}
		var previewed batchv1.Job
		Expect(yaml.UnmarshalStrict([]byte(output(plugin("preview", "-f", save(k8s.kubectl("get", "optjob", j.Name, "-n", namespace, "-o", "yaml"))))), &previewed)).To(Succeed())
		child := j.child(0).(*batchv1.Job)
		Expect(previewed).To(And(HaveField("Name", child.Name), HaveField("OwnerReferences", child.OwnerReferences)))
		Expect(previewed.Spec.Template.Spec.Containers[0].Env).To(Equal(child.Spec.Template.Spec.Containers[0].Env))
	})

	It("exits with 1 when the job fails, and with 2 when it is deleted or takes too long", func() {
		Eventually(plugin("watch", newJob().named("failing").running("exit 1").create().Name)).Should(gexec.Exit(1))

		j := newJob().gated(reportX).create()
		Expect(complaint("watch", j.Name, "--timeout", "1ms")).To(HaveSuffix("has not ended within 1ms\n"))
		Expect(complaint("best", j.Name)).To(ContainSubstring("has no result yet"))
		watching := plugin("watch", j.Name)
		Eventually(watching).Should(gbytes.Say("1 running"))
		Expect(k8s.Delete(ctx, &j.OptimizationJob)).To(Succeed())
		Eventually(watching).Should(gexec.Exit(2))
		Expect(watching.Err).To(gbytes.Say("deleted before it finished"))
		Expect(complaint("trials", j.Name)).To(Equal(`error: there is no OptimizationJob "search" in namespace "` + namespace + "\"\n"))
	})

	It("stops a trial, tries it again, and adds a point", func() {
		j := newJob().trials(2, 1).gated(reportX).with(func(s *jobSpec) {
			s.MaxFailedTrials, s.Constraints = new(int32(0)), []v1alpha1.Constraint{{Rule: "x != 13"}}
		}).create()
		first := j.child(0).GetName()
		Expect(complaint("retry", j.Name, "0")).To(ContainSubstring("only one that failed or was stopped"))
		Expect(output(plugin("stop", j.Name, "0"))).To(Equal("Trial " + first + " is being stopped.\n"))
		Eventually(j.history).Should(Equal([]string{"x=1 EarlyStopped/StoppedByUser", "x=2 Running"}))
		Eventually(j.children).Should(ConsistOf(1))
		Expect(complaint("stop", j.Name, first)).To(ContainSubstring("has ended already"))

		Expect(output(plugin("retry", j.Name, first))).To(Equal("Added starting point 0 to search. numTrials is now 3.\n"))
		Expect(complaint("add", j.Name, "x=2000")).To(ContainSubstring("a value of x lies outside"))
		Expect(complaint("add", j.Name, "x=2")).To(ContainSubstring("tried"))
		Expect(complaint("add", j.Name, "x=13")).To(ContainSubstring("x != 13"))
		Expect(complaint("add", j.Name, "y=1")).To(ContainSubstring("the parameters are x"))
		j.release(1, 2, 3)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))

		Expect(output(plugin("add", j.Name, "x=700"))).To(Equal("Added starting point 1 to search. numTrials is now 4.\n"))
		Eventually(j.history).Should(Equal([]string{
			"x=1 EarlyStopped/StoppedByUser", "x=2 Succeeded loss=2", "x=1 Succeeded loss=1", "x=700 Succeeded loss=700",
		}))
	})

	It("loses no point that several people add at once", func() {
		j := newJob().create()
		var sessions []*gexec.Session
		points := []string{"x=101", "x=102", "x=103", "x=104", "x=105", "x=106"}
		for _, point := range points {
			sessions = append(sessions, plugin("add", j.Name, point))
		}
		for _, session := range sessions {
			output(session)
		}
		Eventually(j.points).Should(ContainElements(points))
	})

	It("continues a search in a wider space, without repeating it", func() {
		old := newJob().named("narrow").grid(ints("x", 3, 4)).trials(2, 2).create()
		Expect(old.ending()).To(HavePrefix("Complete/"))
		next := newJob().grid(ints("x", 2, 5)).trials(4, 1).running(`echo "loss=9$KUBEFLOW_TRAINER_OPT_x point=$OPTJOB_PARAMETERS"`)
		next.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.OptimizationJobKind))
		manifest, err := yaml.Marshal(next.OptimizationJob)
		Expect(err).NotTo(HaveOccurred())
		k8s.kubectl("apply", "--server-side", "-f", save(output(plugin("continue", save(string(manifest)), "--from", old.Name))))

		j := existingJob(next.Name)
		Expect(j.ending()).To(Equal("Complete/SearchSpaceExhausted"))
		Expect(j.points()).To(Equal([]string{"x=2", "x=5"}))
		Expect(j.best()).To(Equal("x=2 loss=92"))
		Expect(output(plugin("logs", j.Name))).To(Equal(`loss=92 point={"x":2}` + "\n"))
	})

	It("completes the names of namespaces, jobs and trials", func() {
		j := newJob().create()
		trial := j.child(0).GetName()
		complete := func(args ...string) string {
			return output(start(append([]string{"__complete", "optjob"}, args...)...))
		}
		Expect(complete("trials", "-n", namespace)).To(HavePrefix(namespace + "\n"))
		Expect(complete("trials", "-n", namespace, "")).To(HavePrefix("search\n:4"))
		Expect(complete("logs", "-n", namespace, "search", "")).To(HavePrefix(trial + "\n:4"))
	})

	It("waits for an extended search through a restart of the API server", func() {
		enter(startCluster())
		Expect(complaint("trials", "search")).To(HaveSuffix("optjob is not installed there\n"))
		k8s.install()
		j := newJob().create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))

		By("raising the budget while no controller answers")
		k8s.controller.kill()
		Expect(k8s.Patch(ctx, &j.OptimizationJob, client.RawPatch("application/merge-patch+json", []byte(`{"spec": {"numTrials": 2}}`)))).To(Succeed())
		watching := plugin("watch", j.Name)
		Eventually(watching).Should(gbytes.Say("1/2 trials"))

		Expect(k8s.RestartAPIServer(func() { Eventually(watching.Err).Should(gbytes.Say("Will keep trying")) })).To(Succeed())
		k8s.controller.start()
		Expect(output(watching)).To(HaveSuffix("2/2 trials, best loss=1\nComplete: All 2 trials have finished\n"))
	})
})
