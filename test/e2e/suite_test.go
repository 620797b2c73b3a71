// Package e2e_test installs optjob, Trainer and JobSet on a real cluster and uses them through kubectl.
// hack/e2e.sh builds the images and runs it from the root of the checkout.
package e2e_test

import (
	"flag"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var (
	image      = flag.String("image", "", "The controller's image. The others add -trial, -trainer and -jobset to its tag.")
	trainerDir = flag.String("trainer", "", "The directory of Trainer's Go module.")
	jobSetDir  = flag.String("jobset", "", "The directory of JobSet's Go module.")
	python     = flag.String("python", "", "A Python that has what the package in api/python needs or, for the suite spot, Lightning.")
	// modules holds the directories of the other operators' Go modules, by name.
	modules = map[string]*string{}
)

func init() {
	for _, name := range []string{"kueue", "training", "mpi", "ray", "argocd"} {
		modules[name] = flag.String(name, "", "The directory of this operator's Go module.")
	}
}

const (
	namespace        = "optjob-e2e"
	optjobNamespace  = "optjob-system"
	trainerNamespace = "kubeflow-system"
	testdata         = "test/e2e/testdata"
	patience         = 3 * time.Minute
)

func TestE2E(t *testing.T) {
	if *image == "" {
		t.Skip("this suite installs and uninstalls software on a cluster; run it with make e2e")
	}
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(patience)
	SetDefaultEventuallyPollingInterval(500 * time.Millisecond)
	RunSpecs(t, "End to end")
}

// The throwaway node ends with the suite, so this is the only look at it that a failure gets.
var _ = JustAfterEach(func() {
	if !CurrentSpecReport().Failed() {
		return
	}
	for _, args := range [][]string{
		{"get", "pods", "--all-namespaces"},
		{"get", "optjob", "--output", "wide"},
		{"events"},
		{"logs", "--namespace", optjobNamespace, "deployment/optjob-controller", "--tail", "20"},
		{"logs", "--namespace", trainerNamespace, "--selector", "app.kubernetes.io/name in (trainer, jobset)", "--tail", "10"},
	} {
		output, err := tryKubectl("", args...)
		GinkgoWriter.Println("kubectl", args, "\n"+output, err)
	}
})
