package integration_test

import (
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = It("A controller that starts before its CRD is served waits for it", func() {
	early := startCluster()
	early.kubectl("create", "namespace", "optjob-system")
	early.kubectl("create", "serviceaccount", "optjob-controller", "--namespace", "optjob-system")
	early.kubectl("create", "clusterrolebinding", "early", "--clusterrole", "cluster-admin", "--serviceaccount", "optjob-system:optjob-controller")

	process := startController(early.ControlPlane)
	asked := process.inject("GET /apis", func(f *fault, w http.ResponseWriter, req *http.Request, server http.Handler) {
		server.ServeHTTP(w, req)
		f.hits.Add(1)
	})
	process.mu.Lock()
	asked.namespace = ""
	process.mu.Unlock()
	// One attempt asks at most twice.
	asked.awaitHits(3)

	early.kubectl("apply", "--server-side", "--kustomize", root+"/crds")
	Eventually(process.logAbout).WithArguments("Starting workers").ShouldNot(BeEmpty())
})
