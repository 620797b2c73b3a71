package integration_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/api/v1alpha1"
)

var recordFixtures = flag.Bool("record", false, "record the fixtures that are missing from "+fixtureDir)

const (
	recordingPrefix = "recording-"
	fixtureHeader   = "# Recorded from a running controller. Every later version must continue it: do not edit or remove."
)

var _ = Describe("Recording", Ordered, ContinueOnFailure, func() {
	if !*recordFixtures {
		return
	}
	var own *cluster
	BeforeAll(func() { own = startUpgradeCluster() })

	for _, name := range slices.Sorted(maps.Keys(recordings)) {
		if _, err := os.Stat(fixturePath(name)); err == nil {
			continue
		}
		It(name, func() {
			k8s = own
			enterNamespace(recordingPrefix)
			var documents []string
			for _, object := range withRunningChildren(recordings[name]()) {
				documents = append(documents, asRecorded(object))
			}
			file, err := os.OpenFile(fixturePath(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
			Expect(err).NotTo(HaveOccurred())
			Expect(fmt.Fprintf(file, "%s\n%s\n", fixtureHeader, strings.Join(documents, fixtureSeparator))).Error().NotTo(HaveOccurred())
			Expect(file.Close()).To(Succeed())
		})
	}
})

func withRunningChildren(object client.Object) []client.Object {
	GinkgoHelper()
	j, isJob := object.(*job)
	if !isJob {
		return []client.Object{object}
	}
	objects := []client.Object{&j.OptimizationJob}
	for i, trial := range j.refresh().Status.Trials {
		switch {
		case trial.State != v1alpha1.TrialRunning:
		case j.Spec.WorkloadTemplate != nil:
			objects = append(objects, j.workload(i))
		default:
			objects = append(objects, j.child(i))
		}
	}
	return objects
}

// asRecorded returns an object as the server has it, less what could not be created again.
func asRecorded(object client.Object) string {
	GinkgoHelper()
	stored := readRaw(object)
	stored.SetManagedFields(nil)
	stored.SetResourceVersion("")
	if metav1.GetControllerOf(stored) != nil {
		// A child's status is the node's, and the server derives a Job's selector from its UID.
		unstructured.RemoveNestedField(stored.Object, "status")
		unstructured.RemoveNestedField(stored.Object, "spec", "selector")
		for _, label := range []string{"controller-uid", batchv1.ControllerUidLabel} {
			unstructured.RemoveNestedField(stored.Object, "spec", "template", "metadata", "labels", label)
		}
	}
	text, err := yaml.Marshal(stored)
	Expect(err).NotTo(HaveOccurred())
	return strings.TrimSuffix(string(text), "\n")
}
