package integration_test

import (
	"encoding/pem"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// proxy stands between a client and the API server, and notes each attempt to write, whatever its outcome.
type proxy struct {
	mu sync.Mutex
	// writes holds, by namespace, entries such as "POST jobs" and "PATCH optimizationjobs/status".
	writes map[string][]string
	fault  *fault
}

// interpose points a kubeconfig at a new proxy. The proxy has no credentials: the client's token passes through it.
func interpose(kubeconfig string) *proxy {
	GinkgoHelper()
	config, err := clientcmd.LoadFromFile(kubeconfig)
	Expect(err).NotTo(HaveOccurred())
	target := config.Clusters[config.Contexts[config.CurrentContext].Cluster]
	address, err := url.Parse(target.Server)
	Expect(err).NotTo(HaveOccurred())
	forward := httputil.NewSingleHostReverseProxy(address)
	forward.ErrorLog = log.New(GinkgoWriter, "proxy: ", 0)
	forward.Transport, err = rest.TransportFor(&rest.Config{TLSClientConfig: rest.TLSClientConfig{CAData: target.CertificateAuthorityData}})
	Expect(err).NotTo(HaveOccurred())

	p := &proxy{writes: map[string][]string{}}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if f := p.note(req); f != nil {
			f.answer(f, w, req, forward)
		} else {
			forward.ServeHTTP(w, req)
		}
	}))
	server.EnableHTTP2 = true
	server.Config.ErrorLog = forward.ErrorLog
	server.StartTLS()
	DeferCleanup(server.Close)

	target.Server = server.URL
	target.CertificateAuthorityData = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	Expect(clientcmd.WriteToFile(*config, kubeconfig)).To(Succeed())
	return p
}

// note returns the fault that a request meets, if any.
func (p *proxy) note(req *http.Request) *fault {
	namespace, resource := "", req.URL.Path
	if _, path, ok := strings.Cut(req.URL.Path, "/namespaces/"); ok {
		namespace, path, _ = strings.Cut(path, "/")
		resource, path, _ = strings.Cut(path, "/")
		if _, subresource, ok := strings.Cut(path, "/"); ok {
			resource += "/" + subresource
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	request := req.Method + " " + resource
	if req.Method != http.MethodGet {
		p.writes[namespace] = append(p.writes[namespace], request)
	}
	if p.fault != nil && p.fault.strikes(namespace, request) {
		return p.fault
	}
	return nil
}

func (p *proxy) writesIn(namespace string) []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.writes[namespace])
}
