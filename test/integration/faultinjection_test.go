package integration_test

import (
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// fault is something that goes wrong with one kind of request in one namespace.
type fault struct {
	namespace, request string
	answer             answer
	// hits counts the requests that have been left to wait or been answered.
	hits atomic.Int32
	// heal ends the fault, and lets waiting requests go on.
	heal   func()
	healed chan struct{}
}

// answer takes the API server's place.
type answer func(f *fault, w http.ResponseWriter, req *http.Request, server http.Handler)

// hang keeps a request from the server.
func hang(f *fault, w http.ResponseWriter, req *http.Request, server http.Handler) {
	if f.wait(req) {
		server.ServeHTTP(w, req)
	}
}

// withhold lets a request take effect, and never tells the client.
func withhold(f *fault, _ http.ResponseWriter, req *http.Request, server http.Handler) {
	server.ServeHTTP(httptest.NewRecorder(), req)
	f.wait(req)
	panic(http.ErrAbortHandler)
}

func refuse(f *fault, w http.ResponseWriter, _ *http.Request, _ http.Handler) {
	f.hits.Add(1)
	http.Error(w, "out of order", http.StatusInternalServerError)
}

// wait reports whether the fault ended before the client went away.
func (f *fault) wait(req *http.Request) bool {
	f.hits.Add(1)
	select {
	case <-f.healed:
		return true
	case <-req.Context().Done():
		return false
	}
}

func (f *fault) awaitHits(n int) {
	GinkgoHelper()
	Eventually(f.hits.Load).Should(BeNumerically(">=", n), "requests %q", f.request)
}

// inject answers requests such as "GET pods/log" in the spec's namespace, in place of any earlier fault.
func (p *proxy) inject(request string, answer answer) *fault {
	f := &fault{namespace: namespace, request: request, answer: answer, healed: make(chan struct{})}
	f.heal = sync.OnceFunc(func() { close(f.healed) })
	DeferCleanup(f.heal)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.fault = f
	return f
}

// lift spares new requests the fault. Those that are waiting go no further.
func (p *proxy) lift() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.fault = nil
}

func (f *fault) strikes(namespace, request string) bool {
	select {
	case <-f.healed:
		return false
	default:
		return f.namespace == namespace && f.request == request
	}
}
