package e2e_test

import (
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
)

// interim is train, for a program that waits after a wrong loss and takes SIGTERM for a success.
const interim = `image: IMAGE-trial, args: ["-x=$(KUBEFLOW_TRAINER_OPT_x)", -interim, -hold]`

func evictPod(name, deleteOptions string) {
	GinkgoHelper()
	eviction := fmt.Sprintf(`{"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": %q}, "deleteOptions": %s}`, name, deleteOptions)
	Expect(tryKubectl(eviction, "create", "--filename", "-", "--raw", "/api/v1/namespaces/"+namespace+"/pods/"+name+"/eviction")).To(ContainSubstring(`"Success"`))
}

func byEviction(pod string) { evictPod(pod, "{}") }

func byDeletion(pod string) { kubectl("delete", "pod", pod, "--wait=false") }

// holdingBut waits until the search has so many pods that wait to be released, beside the given ones. They are in the order of their names.
func (s search) holdingBut(count int, earlier []corev1.Pod) (pods []corev1.Pod) {
	GinkgoHelper()
	Eventually(func() []corev1.Pod {
		pods = slices.DeleteFunc(get[corev1.PodList]("pods").Items, func(pod corev1.Pod) bool {
			if !strings.HasPrefix(pod.Name, string(s)+"-") || slices.ContainsFunc(earlier, func(old corev1.Pod) bool { return old.UID == pod.UID }) {
				return true
			}
			log, _ := tryKubectl("", "logs", pod.Name)
			return !strings.HasSuffix(log, "holding\n")
		})
		return pods
	}).Should(HaveLen(count), func() string { return fmt.Sprintf("%+v", s.status()) })
	return pods
}

// survives disrupts the last of so many pods, and expects the trial to run again to its true result.
func (s search) survives(pods int, disrupt func(pod string)) {
	GinkgoHelper()
	By(string(s))
	first := s.holdingBut(pods, nil)
	disrupt(first[pods-1].Name)
	for _, pod := range slices.Backward(s.holdingBut(pods, first)) {
		kubectl("exec", pod.Name, "--", "/trial", "-release")
	}
	status := s.complete()
	expectOutcomes(status, "x=1 loss=4")
	Expect(status.Trials[0].Interruptions).To(BeEquivalentTo(1))
}
