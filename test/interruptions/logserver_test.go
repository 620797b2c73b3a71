package interruptions_test

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const nodeName = "node"

// logServer is the kubelet's endpoint from which the API server reads logs.
type logServer struct {
	// logs maps a logKey to a *containerLog.
	logs sync.Map
}

type logKey struct {
	namespace, pod, container string
	// previous picks the run before the container's last restart.
	previous bool
}

// start listens on loopback, and registers the Node that points there.
func (s *logServer) start(ctx context.Context, c client.Client, config *tls.Config) (stop func() error, err error) {
	listener, err := tls.Listen("tcp", "127.0.0.1:0", config)
	if err != nil {
		return nil, err
	}
	address := netip.MustParseAddrPort(listener.Addr().String())
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: nodeName}}
	node.Status.Addresses = []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: address.Addr().String()}}
	node.Status.DaemonEndpoints.KubeletEndpoint.Port = int32(address.Port())
	if err := c.Create(ctx, node); err != nil {
		return nil, errors.Join(err, listener.Close())
	}

	mux := http.NewServeMux()
	mux.HandleFunc("GET /containerLogs/{namespace}/{pod}/{container}", s.serve)
	server := &http.Server{Handler: mux, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // It ends with Close.
	return server.Close, nil
}

func (s *logServer) serve(w http.ResponseWriter, req *http.Request) {
	key := logKey{req.PathValue("namespace"), req.PathValue("pod"), req.PathValue("container"), req.URL.Query().Get("previous") == "true"}
	options, err := parseLogOptions(req.URL.Query())
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	found, exists := s.logs.Load(key)
	if !exists {
		http.Error(w, fmt.Sprintf("container %q in pod %q is not available", key.container, key.pod), http.StatusBadRequest)
		return
	}

	log := found.(*containerLog)
	log.mutex.Lock()
	log.reads++
	refusing, removed := log.refusing, log.removed
	stream := &logStream{logOptions: options, log: log, breaks: log.breaks, next: log.fileStart}
	if options.tailLines >= 0 {
		stream.next = max(log.fileStart, len(log.lines)-options.tailLines)
	}
	log.mutex.Unlock()

	switch {
	case refusing:
		http.Error(w, "Authorization error (user=kube-apiserver, verb=get, resource=nodes, subresource=proxy)", http.StatusInternalServerError)
	case removed:
		// The kubelet has answered 200 by the time it finds that out.
		fmt.Fprintf(w, "unable to retrieve container logs for containerd://%s", key.container)
	default:
		stream.send(req.Context(), w)
	}
}

type logOptions struct {
	follow, timestamps bool
	// tailLines is negative for all lines.
	tailLines  int
	limitBytes int
	since      time.Time
}

func parseLogOptions(query url.Values) (logOptions, error) {
	var errs []error
	number := func(name string, otherwise int) int {
		if !query.Has(name) {
			return otherwise
		}
		n, err := strconv.Atoi(query.Get(name))
		errs = append(errs, err)
		return n
	}
	options := logOptions{
		follow:     query.Get("follow") == "true",
		timestamps: query.Get("timestamps") == "true",
		tailLines:  number("tailLines", -1),
		limitBytes: number("limitBytes", math.MaxInt),
	}
	if seconds := number("sinceSeconds", 0); seconds > 0 {
		options.since = time.Now().Add(-time.Duration(seconds) * time.Second)
	}
	if query.Has("sinceTime") {
		errs = append(errs, options.since.UnmarshalText([]byte(query.Get("sinceTime"))))
	}
	return options, errors.Join(errs...)
}

// logStream is one response with a log.
type logStream struct {
	logOptions
	log *containerLog
	// breaks is the log's count when the stream was opened.
	breaks int
	next   int
}

func (s *logStream) send(ctx context.Context, w http.ResponseWriter) {
	for {
		s.log.mutex.Lock()
		lines, ended, broken, changed := s.log.lines[s.next:], s.log.ended, s.log.breaks != s.breaks, s.log.changed
		s.log.mutex.Unlock()
		if broken {
			panic(http.ErrAbortHandler)
		}

		for _, line := range lines {
			if s.write(w, line) != nil || s.limitBytes == 0 {
				return
			}
		}
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		s.next += len(lines)
		s.log.mutex.Lock()
		s.log.delivered = max(s.log.delivered, s.next)
		s.log.mutex.Unlock()

		if ended || !s.follow {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

func (s *logStream) write(w io.Writer, line logLine) error {
	if line.time.Before(s.since) {
		return nil
	}
	text := line.text + "\n"
	if s.timestamps {
		text = line.time.UTC().Format("2006-01-02T15:04:05.000000000Z07:00 ") + text
	}
	n, err := io.WriteString(w, text[:min(len(text), s.limitBytes)])
	s.limitBytes -= n
	return err
}
