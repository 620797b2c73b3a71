package e2e_test

import (
	"os/exec"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// pythonSpecs need Trainer and its torch runtime.
func pythonSpecs() {
	It("runs a Python function on two nodes of a TrainJob, in an image that has only Python", func() {
		tune := exec.Command(*python, "-B", filepath.Join(testdata, "tune_on_nodes.py"))
		tune.Env = []string{"PYTHONPATH=api/python", "PYTHONUTF8=1"}
		manifest, err := output(tune)
		Expect(err).NotTo(HaveOccurred())
		Expect(tryApply(manifest, "--warnings-as-errors")).To(Succeed())
		DeferCleanup(func() { kubectl("delete", "optjob", "function", "--cascade=foreground") })

		status := search("function").complete()
		expectOutcomes(status, "x=2 loss=1.0", "x=1 loss=4.0")
		Expect(status.Result.Outputs).To(ConsistOf(HaveField("Value", "$(HOME) $$ 'é' on 2 nodes")))
	})
}
