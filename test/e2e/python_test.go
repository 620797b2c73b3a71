package e2e_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// pythonSpecs need Trainer and its torch runtime.
func pythonSpecs() {
	It("runs a Python function with its folder and a claim on two nodes of a TrainJob, in an image that has only Python", func() {
		project, runs := GinkgoT().TempDir(), GinkgoT().TempDir()
		Expect(os.WriteFile(filepath.Join(project, "goal.txt"), []byte("3"), 0o600)).To(Succeed())
		Expect(tryApply(fmt.Sprintf(`{apiVersion: v1, kind: PersistentVolume, metadata: {name: runs},
  spec: {accessModes: [ReadWriteMany], capacity: {storage: 1Gi}, hostPath: {path: %q, type: DirectoryOrCreate}}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: runs},
  spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}, storageClassName: "", volumeName: runs}}`, runs))).To(Succeed())
		DeferCleanup(func() { kubectl("delete", "pvc/runs", "pv/runs", "--wait=false") })
		tune := exec.Command(*python, "-B", filepath.Join(testdata, "tune_on_nodes.py"), project)
		tune.Env = []string{"PATH=" + os.Getenv("PATH"), "PYTHONPATH=api/python", "PYTHONUTF8=1"}
		manifest, err := output(tune)
		Expect(err).NotTo(HaveOccurred())
		Expect(tryApply(manifest, "--warnings-as-errors")).To(Succeed())
		DeferCleanup(func() { kubectl("delete", "optjob", "function", "--cascade=foreground") })

		status := search("function").complete()
		expectOutcomes(status, "x=2 loss=1.0", "x=1 loss=4.0")
		Expect(status.Result.Outputs).To(ConsistOf(HaveField("Value", "$(HOME) $$ 'é' on 2 nodes")))
	})
}
