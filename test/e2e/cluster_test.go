package e2e_test

import (
	"context"
	"crypto/tls"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	corev1 "k8s.io/api/core/v1"
)

// stagePeers puts the overlays of testdata/peers in a directory together with all that they refer to.
func stagePeers() string {
	GinkgoHelper()
	dir := GinkgoT().TempDir()
	copyTo := func(target string, source ...string) {
		Expect(os.RemoveAll(filepath.Join(dir, target))).To(Succeed())
		Expect(os.CopyFS(filepath.Join(dir, target), os.DirFS(filepath.Join(source...)))).To(Succeed())
	}
	copyTo("trainer", *trainerDir, "manifests")
	copyTo("jobset", *jobSetDir, "config")
	copyTo("trainer/third-party/jobset", testdata, "peers/local-jobset")
	copyTo("component", "kustomize/components/trainer")
	for _, overlay := range []string{"stock", "gate-on", "beside-optjob"} {
		file := filepath.Join(overlay, "kustomization.yaml")
		Expect(os.Mkdir(filepath.Join(dir, overlay), 0o700)).To(Succeed())
		Expect(os.WriteFile(filepath.Join(dir, file), []byte(manifest("peers/"+file)), 0o600)).To(Succeed())
	}
	return dir
}

// tryOverlay runs a kubectl verb on a kustomization, whose objects name their own namespaces.
func tryOverlay(dir string, verb ...string) error {
	_, err := tryKubectl("", append(verb, "--namespace=", "--kustomize", dir)...)
	return err
}

// inventory lists all that stands outside namespaces, and the roles and leases that could be put in others'.
func inventory() []string {
	GinkgoHelper()
	kinds := strings.Fields(kubectl("api-resources", "--namespaced=false", "--verbs=list,delete", "--output", "name"))
	// A cluster makes these by itself.
	kinds = slices.DeleteFunc(kinds, regexp.MustCompile(`^(nodes|csinodes|certificatesigningrequests)\b`).MatchString)
	return append(names(strings.Join(kinds, ",")),
		names("roles,rolebindings,leases", "--all-namespaces", "--field-selector", "metadata.namespace!=kube-node-lease")...)
}

func controllerPod() corev1.Pod {
	GinkgoHelper()
	pods := get[corev1.PodList]("pods", "--namespace", optjobNamespace).Items
	Expect(pods).To(HaveLen(1))
	return pods[0]
}

func scaleController(replicas string) {
	GinkgoHelper()
	kubectl("scale", "--namespace", optjobNamespace, "deployment/optjob-controller", "--replicas", replicas)
}

// forwardMetrics opens a way to the metrics Service until the spec ends. It returns a function that scrapes
// with a token, or with none.
func forwardMetrics() func(token string) (status int, body string) {
	GinkgoHelper()
	ctx, stop := context.WithCancel(context.Background())
	forward, printed := kubectlCommand(ctx, "port-forward", "--namespace", optjobNamespace, "service/optjob-metrics", ":https"), gbytes.NewBuffer()
	forward.Stdout, forward.Stderr = printed, GinkgoWriter
	Expect(forward.Start()).To(Succeed())
	DeferCleanup(func() {
		stop()
		_ = forward.Wait() // It was killed.
	})
	Eventually(printed).Should(gbytes.Say(`127\.0\.0\.1:\d+ ->`))
	url := "https://" + string(regexp.MustCompile(`127\.0\.0\.1:\d+`).Find(printed.Contents())) + "/metrics"

	// The controller signs its own certificate.
	client := http.Client{Timeout: patience, Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
	return func(token string) (int, string) {
		GinkgoHelper()
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		Expect(err).NotTo(HaveOccurred())
		if token != "" {
			request.Header.Set("Authorization", "Bearer "+token)
		}
		response, err := client.Do(request)
		Expect(err).NotTo(HaveOccurred())
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		Expect(err).NotTo(HaveOccurred())
		return response.StatusCode, string(body)
	}
}
