package integration_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
)

// Lines for a trial's script.
const (
	noteRun   = `echo "$OPTJOB_TRIAL_INDEX" >>"$SCRATCH/runs"` + "\n"
	awaitGate = `read -r _ <"$SCRATCH/gate-$OPTJOB_TRIAL_INDEX"` + "\n"
)

// gateCount is how many trials a gated job can have.
const gateCount = 32

// scratch is a directory that a spec shares with one job's trials, which know it as $SCRATCH. It shows what really
// ran, apart from what the controller says.
type scratch struct {
	dir string
	// gates are FIFOs. The spec holds both ends, so a release waits there for a trial that has not started yet.
	gates []*os.File
}

func newScratch() *scratch {
	GinkgoHelper()
	s := &scratch{dir: GinkgoT().TempDir()}
	Expect(os.WriteFile(filepath.Join(s.dir, "runs"), nil, 0o600)).To(Succeed())
	return s
}

func (s *scratch) variable() corev1.EnvVar { return corev1.EnvVar{Name: "SCRATCH", Value: s.dir} }

func (s *scratch) addGates() {
	GinkgoHelper()
	for i := range gateCount {
		path := filepath.Join(s.dir, "gate-"+strconv.Itoa(i))
		Expect(syscall.Mkfifo(path, 0o600)).To(Succeed())
		gate, err := os.OpenFile(path, os.O_RDWR, 0)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(gate.Close)
		s.gates = append(s.gates, gate)
	}
}

// release lets one run of each of these trials through its gate.
func (s *scratch) release(indexes ...int) {
	GinkgoHelper()
	for _, i := range indexes {
		Expect(s.gates[i].WriteString("\n")).Error().NotTo(HaveOccurred())
	}
}

// runs returns a trial's index for each time that its script started.
func (s *scratch) runs() []int {
	GinkgoHelper()
	var indexes []int
	for _, line := range s.lines("runs") {
		i, err := strconv.Atoi(line)
		Expect(err).NotTo(HaveOccurred())
		indexes = append(indexes, i)
	}
	return indexes
}

// lines reads a file that trials wrote.
func (s *scratch) lines(name string) []string {
	GinkgoHelper()
	text, err := os.ReadFile(filepath.Join(s.dir, name))
	Expect(err).NotTo(HaveOccurred())
	var lines []string
	for line := range strings.Lines(string(text)) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	return lines
}

// upTo returns the indexes of the first n trials.
func upTo(n int) []int {
	indexes := make([]int, n)
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}
