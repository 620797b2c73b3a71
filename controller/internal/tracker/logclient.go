package tracker

import (
	"context"
	"io"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
)

// streamWindow is how far the server may send ahead of a reader. HTTP/2's default is 4 MiB for each stream.
const streamWindow = 16 << 10

// NewLogs reads from the API server over a connection of its own, on which hundreds of logs at once take little memory.
func NewLogs(config *rest.Config) (Logs, error) {
	config = rest.CopyConfig(config)
	if config.Proxy == nil {
		// client-go shares a transport between configurations, unless they have a proxy function.
		config.Proxy = http.ProxyFromEnvironment
	}
	config.Wrap(func(outer http.RoundTripper) http.RoundTripper {
		narrow(outer)
		return outer
	})
	core, err := corev1client.NewForConfig(config)
	return func(ctx context.Context, pod types.NamespacedName, options *corev1.PodLogOptions) (io.ReadCloser, error) {
		return core.Pods(pod.Namespace).GetLogs(pod.Name, options).Stream(ctx)
	}, err
}

func narrow(transport http.RoundTripper) {
	switch transport := transport.(type) {
	case *http.Transport:
		transport.HTTP2 = &http.HTTP2Config{MaxReceiveBufferPerStream: streamWindow}
	case utilnet.RoundTripperWrapper:
		narrow(transport.WrappedRoundTripper())
	}
}
