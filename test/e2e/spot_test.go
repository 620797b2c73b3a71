package e2e_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// The points at which testdata/spot/gates.py holds a trial.
const (
	// training is the middle of an epoch.
	training = "training"
	// reported is after an epoch's value is printed and before its checkpoint is saved.
	reported = "reported"
	// saved is after the last checkpoint, so that a trial which resumes from there prints no value.
	saved = "saved"
)

// gate is a place at which a trial waits for the suite.
type gate struct {
	trial int
	point string
	epoch int
}

// lightningSearch is the search of docs/spot.md with that page's Lightning program.
type lightningSearch struct {
	search
	// dir is the reader's directory, and gates is where the trials say that they wait.
	dir, gates string
}

// searchOutcome is how a search went. Interruptions may change only its last two fields.
type searchOutcome struct {
	records       []string
	winner, model string

	interruptions []int32
	// firstEpochs lists for each trial the epoch with which each of its pods began to train.
	firstEpochs map[int][]int
}

// startLightningSearch runs the page's job in an image that has only a C library to offer. Lightning comes from the machine.
func startLightningSearch() lightningSearch {
	GinkgoHelper()
	s := lightningSearch{search: "spot", dir: GinkgoT().TempDir(), gates: GinkgoT().TempDir()}
	plugin, err := filepath.Abs(filepath.Join(testdata, "spot"))
	Expect(err).NotTo(HaveOccurred())
	programs := filepath.Dir(*python)

	var job api.OptimizationJob
	Expect(yaml.UnmarshalStrict([]byte(manualBlock("spot-job")), &job)).To(Succeed())
	// The worst point goes third, before the pruner has seen enough trials to pass over the first rung as noise.
	job.Spec.Parameters[0].SearchSpace = api.SearchSpace{Categorical: &api.CategoricalSpace{Choices: []string{"0.01", "0.03", "1", "0.1"}}}
	pod := &job.Spec.JobTemplate.Spec.Template.Spec
	container := &pod.Containers[0]
	for name, source := range map[string]string{"conda": filepath.Dir(programs), "plugin": plugin, "gates": s.gates} {
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: source}}})
		container.VolumeMounts = append(container.VolumeMounts, corev1.VolumeMount{Name: name, MountPath: "/" + name, ReadOnly: name != "gates"})
	}
	container.Env = []corev1.EnvVar{
		{Name: "PATH", Value: "/conda/bin"},
		{Name: "PYTHONPATH", Value: "/plugin"},
		{Name: "OMP_NUM_THREADS", Value: "1"},
		// PyTorch asks for the user's name, and the image has no /etc/passwd.
		{Name: "USER", Value: "root"},
	}
	manifest, err := json.Marshal(job)
	Expect(err).NotTo(HaveOccurred())

	for file, text := range map[string]string{"train.py": manualBlock("spot-lightning"), "claim.yaml": manualBlock("spot-claim"), "job.yaml": string(manifest)} {
		Expect(os.WriteFile(filepath.Join(s.dir, file), []byte(text), 0o600)).To(Succeed())
	}
	s.follow("spot-run")
	DeferCleanup(func() { kubectl("delete", "optjob/spot", "configmap/program", "--cascade=foreground") })
	return s
}

// follow runs a block of the page.
func (s lightningSearch) follow(block string) {
	GinkgoHelper()
	script := exec.Command("bash", "-e", "-o", "pipefail", "-c", strings.ReplaceAll(manualBlock(block), "busybox:1.37", "busybox:realnode"))
	script.Dir = s.dir
	Expect(output(script)).Error().NotTo(HaveOccurred())
}

// next waits until a pod stands at a gate that is not in passed, and returns the gate's file, or nothing once the search has ended.
func (s lightningSearch) next(passed map[string]bool) (file string) {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		entries, err := os.ReadDir(s.gates)
		g.Expect(err).NotTo(HaveOccurred())
		if i := slices.IndexFunc(entries, func(entry os.DirEntry) bool { return !passed[entry.Name()] }); i >= 0 {
			file = entries[i].Name()
			return
		}
		status := s.status()
		g.Expect(status.State).To(BeElementOf(api.JobComplete, api.JobFailed), "no trial is at a gate: %+v", status)
	}).WithPolling(200 * time.Millisecond).Should(Succeed())
	passed[file] = true
	return file
}

// run leads the trials through their gates, and evicts the first pod that comes to each of the gates given.
// A trial leaves a rung only once it has been judged there, so the speed of the machine decides nothing.
func (s lightningSearch) run(evictions ...gate) searchOutcome {
	GinkgoHelper()
	rungs := []int{1, 3, 9}
	result, passed, pods := searchOutcome{firstEpochs: map[int][]int{}}, map[string]bool{}, map[string]bool{}
	for file := s.next(passed); file != ""; file = s.next(passed) {
		var at gate
		var pod string
		Expect(fmt.Sscan(file, &at.trial, &at.point, &at.epoch, &pod)).Error().NotTo(HaveOccurred())
		if !pods[pod] && at.point == training {
			result.firstEpochs[at.trial] = append(result.firstEpochs[at.trial], at.epoch)
		}
		pods[pod] = true

		record := func() api.Trial { return s.status().Trials[at.trial] }
		if rung := slices.Index(rungs, at.epoch); rung >= 0 && at.point == reported {
			Eventually(func() int { return len(record().Rungs) }).Should(BeNumerically(">", rung), "the rungs at %s", file)
		}
		switch i := slices.Index(evictions, at); {
		case i >= 0:
			evictions = slices.Delete(evictions, i, i+1)
			evict(pod, at)
		case at.point == training && record().State == api.TrialEarlyStopped:
			// A pruned trial waits here for its SIGTERM.
		default:
			Expect(os.Remove(filepath.Join(s.gates, file))).To(Succeed())
		}
	}

	status := s.status()
	Expect(status.State).To(Equal(api.JobComplete), "%+v", status)
	for _, trial := range status.Trials {
		result.records = append(result.records, fmt.Sprintf("%s %s/%s rungs %v", outcome(trial.Parameters, trial.Metrics), trial.State, trial.Reason, trial.Rungs))
		result.interruptions = append(result.interruptions, trial.Interruptions)
	}
	result.winner = outcome(status.Result.Parameters, status.Result.Metrics)
	AddReportEntry("Outcome", fmt.Sprintf("%s\nwinner: %s\ninterruptions: %v", strings.Join(result.records, "\n"), result.winner, result.interruptions))
	result.model = s.winningModel()
	return result
}

func evict(pod string, at gate) {
	GinkgoHelper()
	By(fmt.Sprintf("evicting %s at %+v", pod, at))
	options := "{}"
	if at.point == reported {
		// This gate ignores SIGTERM, so the pod is killed when its grace period ends.
		options = `{"gracePeriodSeconds": 1}`
	}
	evictPod(pod, options)
}

// winningModel copies the winner's checkpoint as the page does, and returns its count of batches and its weights.
func (s lightningSearch) winningModel() string {
	GinkgoHelper()
	s.follow("spot-copy")
	const show = `import sys, torch; saved = torch.load(sys.argv[1]); print(saved["global_step"], [w.tolist() for w in saved["state_dict"].values()])`
	model, err := output(exec.Command(*python, "-c", show, filepath.Join(s.dir, "model.ckpt")))
	Expect(err).NotTo(HaveOccurred())
	return model
}

var _ = Describe("A search of a real Lightning program under asha", Label("spot"), Ordered, func() {
	var undisturbed searchOutcome

	BeforeAll(func() {
		Expect(tryMake("deploy")).To(Succeed())
		kubectl("create", "namespace", namespace)
		// The page's commands name no namespace. This kubeconfig ends with the node.
		kubectl("config", "set-context", "--current", "--namespace", namespace)
		Expect(tryApply(fmt.Sprintf(`{apiVersion: v1, kind: PersistentVolume, metadata: {name: checkpoints},
  spec: {accessModes: [ReadWriteMany], capacity: {storage: 1Gi}, hostPath: {path: %q}}}`, GinkgoT().TempDir()))).To(Succeed())
	})

	It("finds a winner, and prunes at two different rungs", func() {
		undisturbed = startLightningSearch().run()

		Expect(undisturbed.records).To(HaveExactElements(
			MatchRegexp(`^lr=0.01 val_loss=\S+ Succeeded/ rungs \[\S+ \S+ \S+\]$`),
			MatchRegexp(`^lr=0.03 val_loss=\S+ Succeeded/ rungs \[\S+ \S+ \S+\]$`),
			MatchRegexp(`^lr=1\S* val_loss=\S+ EarlyStopped/Pruned rungs \[\S+\]$`),
			MatchRegexp(`^lr=0.1 val_loss=\S+ EarlyStopped/Pruned rungs \[\S+ \S+\]$`),
		))
		Expect(undisturbed.winner).To(HavePrefix("lr=0.03 "))
		Expect(undisturbed.model).To(HavePrefix("96 "), "12 epochs of 8 batches")
		Expect(undisturbed.interruptions).To(HaveEach(BeZero()))
	})

	It("has the same records, winner and model when its trials are evicted", func() {
		s := startLightningSearch()
		disturbed := s.run(
			// If this trial's late values filled its early rungs, the winner would be pruned.
			gate{0, training, 10},
			gate{1, reported, 3}, gate{1, training, 5}, gate{1, saved, 12},
			// The first value after this eviction is the one for which the trial is pruned.
			gate{3, training, 3},
		)

		Expect(disturbed.records).To(Equal(undisturbed.records))
		Expect(disturbed.winner).To(Equal(undisturbed.winner))
		Expect(disturbed.model).To(Equal(undisturbed.model))
		Expect(disturbed.interruptions).To(Equal([]int32{1, 3, 0, 1}))
		Expect(disturbed.firstEpochs).To(Equal(map[int][]int{0: {1, 10}, 1: {1, 3, 5}, 2: {1}, 3: {1, 3}}), "each pod goes on from its trial's checkpoint")
		Expect(s.health()).To(HavePrefix("Healthy"))
	})
})
