package reconciler

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"time"

	corev1 "k8s.io/api/core/v1"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"github.com/optjob/optjob/controller/metriclog"
)

const (
	// keptEnd is how much of a log's end is remembered.
	keptEnd = 1 << 10
	// streamWindow is how far the server may send ahead of a reader. HTTP/2's default is 4 MiB for each stream.
	streamWindow = 16 << 10
)

var (
	// kubeletFailure matches what the kubelet writes in place of a log, or after a part of it, once it has answered 200.
	kubeletFailure = regexp.MustCompile(`(?:(?:unable to retrieve container logs|failed to try resolving symlinks|` +
		`failed to [a-z0-9 ]+ log file "/|failed to (?:create fsnotify watcher|watch directory "/|get parse function)).*\n?|rpc error: code = .*)$`)
	errNoLog = errors.New("the kubelet cannot serve the log")
)

// newLogClient has a connection of its own, on which hundreds of logs at once take little memory.
func newLogClient(config *rest.Config) (corev1client.CoreV1Interface, error) {
	config = rest.CopyConfig(config)
	if config.Proxy == nil {
		// client-go shares a transport between configurations, unless they have a proxy function.
		config.Proxy = http.ProxyFromEnvironment
	}
	config.Wrap(func(outer http.RoundTripper) http.RoundTripper {
		narrow(outer)
		return outer
	})
	return corev1client.NewForConfig(config)
}

func narrow(transport http.RoundTripper) {
	switch transport := transport.(type) {
	case *http.Transport:
		transport.HTTP2 = &http.HTTP2Config{MaxReceiveBufferPerStream: streamWindow}
	case utilnet.RoundTripperWrapper:
		narrow(transport.WrappedRoundTripper())
	}
}

// logStream is one response with a log.
type logStream struct {
	// stall, unless zero, is how long it may be silent.
	stall    time.Duration
	watchdog *time.Timer
	// idle, unless nil, is put off whenever data comes.
	idle *time.Timer
	body io.Reader

	length int
	end    []byte
}

func (s *logStream) scan(ctx context.Context, pods corev1client.PodsGetter, pod *corev1.Pod, options *corev1.PodLogOptions, grammar metriclog.Grammar, line func([]metriclog.Report)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if s.stall > 0 {
		s.watchdog = time.AfterFunc(s.stall, func() { cancel(fmt.Errorf("no data came for %s", s.stall)) })
		defer s.watchdog.Stop()
	}
	body, err := pods.Pods(pod.Namespace).GetLogs(pod.Name, options).Stream(ctx)
	if err == nil {
		defer body.Close()
		s.body = body
		err = grammar.Scan(s, line)
	}
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if err != nil {
		return fmt.Errorf("pod %s: %w", pod.Name, err)
	}
	return nil
}

func (s *logStream) Read(buffer []byte) (int, error) {
	n, err := s.body.Read(buffer)
	if s.watchdog != nil {
		s.watchdog.Reset(s.stall)
	}
	if s.idle != nil {
		s.idle.Reset(idleRead)
	}
	s.length += n
	s.end = append(s.end, buffer[max(0, n-keptEnd):n]...)
	s.end = append(s.end[:0], s.end[max(0, len(s.end)-keptEnd):]...)
	if errors.Is(err, io.EOF) {
		if failure := kubeletFailure.Find(s.end); failure != nil {
			err = fmt.Errorf("%w: %q", errNoLog, failure)
		}
	}
	return n, err
}
