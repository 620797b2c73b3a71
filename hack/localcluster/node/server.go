package node

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"math"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// serve starts the endpoint from which the API server reads logs, and registers the Node that points to it.
func (k *kubelet) serve(ctx context.Context, config *tls.Config) (*http.Server, error) {
	listener, err := tls.Listen("tcp", net.JoinHostPort(loopback, "0"), config)
	if err != nil {
		return nil, err
	}
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: nodeName}}
	node.Status.Addresses = []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: loopback}}
	node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
	node.Status.DaemonEndpoints.KubeletEndpoint.Port = int32(netip.MustParseAddrPort(listener.Addr().String()).Port())
	// An earlier stand-in leaves its Node behind, with another port.
	if err := errors.Join(client.IgnoreNotFound(k.client.Delete(ctx, node)), k.client.Create(ctx, node)); err != nil {
		return nil, errors.Join(err, listener.Close())
	}

	mux := http.NewServeMux()
	mux.HandleFunc("GET /containerLogs/{namespace}/{pod}/{container}", k.serveLog)
	server := &http.Server{Handler: mux, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // It ends with Close.
	return server, nil
}

func (k *kubelet) serveLog(w http.ResponseWriter, req *http.Request) {
	key, name := client.ObjectKey{Namespace: req.PathValue("namespace"), Name: req.PathValue("pod")}, req.PathValue("container")
	p, i := k.pods.get(key), -1
	if p != nil {
		i = slices.IndexFunc(p.containers, func(c *containerRun) bool { return c.spec.Name == name })
	}
	if i < 0 {
		http.Error(w, fmt.Sprintf("container %q in pod %q is not on this node", name, key.Name), http.StatusNotFound)
		return
	}
	reader, err := newLogReader(w, req.URL.Query())
	if waiting := p.stateOf(p.containers[i]).Waiting; err == nil && waiting != nil {
		err = fmt.Errorf("container %q in pod %q is waiting to start: %s", name, key.Name, waiting.Reason)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "text/plain")
	if err := reader.read(req.Context(), p.containers[i].log); err != nil {
		// Breaking the connection keeps the client from taking a part of the log for the whole.
		panic(http.ErrAbortHandler)
	}
}

func newLogReader(w http.ResponseWriter, query url.Values) (*logReader, error) {
	if query.Get("previous") == "true" {
		return nil, errors.New("the local node restarts no container, so there is no previous one")
	}
	var errs []error
	number := func(name string, otherwise int64) int64 {
		if !query.Has(name) {
			return otherwise
		}
		n, err := strconv.ParseInt(query.Get(name), 10, 64)
		errs = append(errs, err)
		return n
	}
	reader := &logReader{
		out:        w,
		flush:      http.NewResponseController(w).Flush,
		tail:       number("tailLines", -1),
		limit:      number("limitBytes", math.MaxInt64),
		timestamps: query.Get("timestamps") == "true",
		follow:     query.Get("follow") == "true",
	}
	if seconds := number("sinceSeconds", 0); seconds > 0 {
		reader.since = time.Now().Add(-time.Duration(seconds) * time.Second)
	}
	if query.Has("sinceTime") {
		errs = append(errs, reader.since.UnmarshalText([]byte(query.Get("sinceTime"))))
	}
	return reader, errors.Join(errs...)
}
