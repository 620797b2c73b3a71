package integration_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = It("The page on spot instances leads through an eviction to the winner's model", func() {
	const (
		epochs         = 12
		winner, pruned = 2, 3
		// The winner is then between two rungs, and worse than an earlier trial's result.
		evictedAfter = 2
		// The page's pause gives way to the trial's gate, at which a pod leaves its name.
		pause = "time.sleep(2)"
		gate  = `trial = os.environ["OPTJOB_TRIAL_INDEX"]
    Path(f"%[1]s/before-{trial}-{epoch}").write_text(os.environ["HOSTNAME"])
    open(f"%[1]s/gate-{trial}", "rb", buffering=0).read(1)`
	)
	dependOn("docs/spot.md")
	dir, gates := buildPlugin(), newScratch()
	gates.addGates()
	script := manualBlock("spot-script")
	Expect(script).To(ContainSubstring(pause))
	script = "import os\n" + strings.Replace(script, pause, fmt.Sprintf(gate, gates.dir), 1)
	for file, text := range map[string]string{"train.py": script, "claim.yaml": manualBlock("spot-claim"), "job.yaml": manualBlock("spot-job")} {
		Expect(os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600)).To(Succeed())
	}
	train := func(trial, count int) { gates.release(slices.Repeat([]int{trial}, count)...) }
	// awaitPod returns the winner's pod that waits at the gate after the eviction's epoch, once it is not the one given.
	awaitPod := func(earlier string) (name string) {
		GinkgoHelper()
		Eventually(func() (string, error) {
			text, err := os.ReadFile(fmt.Sprintf("%s/before-%d-%d", gates.dir, winner, evictedAfter+1))
			name = string(text)
			return name, err
		}).ShouldNot(BeElementOf("", earlier), "the winner's next pod")
		k8s.kubectl("wait", "--namespace", namespace, "pod/"+name, "--for", "jsonpath={.status.phase}=Running", "--timeout", "1m")
		return name
	}

	followManual("spot-run", dir)
	j := existingJob("spot")
	for trial := range winner {
		train(trial, epochs)
	}
	train(winner, evictedAfter)
	train(pruned, 1)
	evicted := awaitPod("")
	Eventually(func() []string { return j.refresh().Status.Trials[winner].Rungs }).Should(HaveLen(1))

	followManual("spot-evict", dir)
	resumed := awaitPod(evicted)
	train(winner, 1)
	Eventually(k8s.kubectl).WithArguments("logs", "--namespace", namespace, resumed).Should(Equal("epoch=3 val_loss=2.4593\n"))
	train(winner, epochs-evictedAfter-1)

	Expect(j.ending()).To(HavePrefix("Complete"))
	Expect(j.Status.Trials[winner].Rungs).To(Equal([]string{"5.8600", "2.4593", "0.2621"}))
	Expect(strings.ReplaceAll(followManual("spot-trials", dir), " \n", "\n")).To(HaveSuffix(manualBlock("spot-outcome")))

	followManual("spot-fetch", dir)
	Expect(os.ReadFile(filepath.Join(dir, "model.json"))).To(MatchRegexp(`^{"epoch": 12, "weight": 2\.7938\d+}\n?$`))
})
