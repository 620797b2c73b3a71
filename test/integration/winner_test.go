package integration_test

import (
	"encoding/json"
	"os/exec"
	"regexp"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/api/v1alpha1"
)

// luckyFirstRun makes x=1 look best, and x=2 the best on average. Before repeats is set, a run has no number.
const luckyFirstRun = `x=$KUBEFLOW_TRAINER_OPT_x; case "$x ${OPTJOB_REPEAT:-0}" in
  "1 0") echo loss=0.1 ;; 1*) echo loss=0.9 ;; "2 1") echo loss=0.2 ;; "2 2") echo loss=0.4 ;; 2*) echo loss=0.3 ;; *) echo "loss=$x" ;; esac`

var _ = Describe("The winner", Ordered, ContinueOnFailure, func() {
	var dir string
	BeforeAll(func() { dir = buildPlugin() })
	plugin := func(args ...string) (out, notes string) {
		GinkgoHelper()
		session := startKubectl(dir, append(append([]string{"optjob"}, args...), "-n", namespace)...)
		Eventually(session).Should(gexec.Exit(0))
		return string(session.Out.Contents()), string(session.Err.Contents())
	}

	DescribeTable("has the best mean of its repeats", func(kind trialKind) {
		j := newJob().trials(6, 2).running(luckyFirstRun).as(kind).with(func(s *jobSpec) { s.Repeats = &v1alpha1.Repeats{Count: 3} }).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=2 loss=0.3"))
		Expect(j.points()).To(ConsistOf("x=1", "x=1", "x=1", "x=2", "x=2", "x=2"))

		out, _ := plugin("add", j.Name, "x=7")
		Expect(out).To(HaveSuffix("numTrials is now 9.\n"))
		Expect(j.refresh().ending()).To(Equal("Complete/MaxTrialsReached"))
		Eventually(j.points).Should(HaveLen(9))
	}, eachKind)

	It("is confirmed after the job has ended, once a spent limit is raised", func() {
		j := newJob().trials(3, 2).running(luckyFirstRun).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=1 loss=0.1"))
		j.edit(func(s *jobSpec) { s.ActiveDeadlineSeconds = new(int64(1)) })
		Expect(k8s.Status().Patch(ctx, &j.OptimizationJob, client.RawPatch("application/merge-patch+json",
			[]byte(`{"status": {"inactiveSeconds": 0, "startTime": "2020-01-01T00:00:00Z"}}`)))).To(Succeed())

		out, _ := plugin("confirm", j.Name, "--top", "2", "--count", "3")
		Expect(out).To(And(HavePrefix("The top 2 of search will have 3 runs each. numTrials is now 7."), HaveSuffix("Raise spec.activeDeadlineSeconds.\n")))
		j.update(func(s *jobSpec) { s.ActiveDeadlineSeconds = nil })
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.best()).To(Equal("x=2 loss=0.3"))

		out, _ = plugin("best", j.Name)
		Expect(out).To(And(ContainSubstring("Runs:   3"), ContainSubstring("0.3 ± 0.058")))
		out, _ = plugin("confirm", j.Name, "--top", "2", "--count", "3")
		Expect(out).To(ContainSubstring("have had 3 runs already"))
	})

	It("is looked for beyond the edge of a range, with the edit that best gives", func() {
		j := newJob().grid(ints("x", 4, 6)).trials(3, 3).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		_, notes := plugin("best", j.Name)
		edit := regexp.MustCompile(`(?m)To widen it: kubectl (.*)$`).FindStringSubmatch(notes)
		Expect(edit).NotTo(BeNil(), notes)
		kubectl := k8s.Kubectl(ctx)
		shell := exec.CommandContext(ctx, "sh", append([]string{"-c", `"$0" "$@" ` + edit[1], kubectl.Path}, kubectl.Args[1:]...)...)
		shell.Env = kubectl.Env
		printed, err := shell.CombinedOutput()
		Expect(err).NotTo(HaveOccurred(), "%s", printed)
		Eventually(func() string { return j.refresh().best() }).Should(Equal("x=3 loss=3"))
	})

	It("keeps the curve of a pruned trial, whose log is gone", func() {
		j := newJob().trials(2, 1).with(pruneWith(v1alpha1.PruneAlgorithm{StepMetric: "epoch", ASHA: &v1alpha1.ASHAPruner{MinSteps: 3}})).
			running(`x=$KUBEFLOW_TRAINER_OPT_x; for e in 1 2 3 4; do echo "epoch=$e loss=$x.$((9 - e))"; done; [ $x = 1 ] || sleep 600`).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Eventually(j.children).Should(ConsistOf(0))
		out, _ := plugin("trials", j.Name, "-o", "json")
		var trials []struct{ Curve json.RawMessage }
		Expect(json.Unmarshal([]byte(out), &trials)).To(Succeed())
		Expect(trials[1].Curve).To(MatchJSON(`[{"step": 1, "value": 2.8}, {"step": 2, "value": 2.7}, {"step": 3, "value": 2.6}]`))
	})
})
