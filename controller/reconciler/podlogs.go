package reconciler

import (
	"context"
	"fmt"
	"io"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/workload"
	"github.com/optjob/optjob/controller/workload/metriclog"
)

const (
	logTimeout  = time.Minute
	maxLogBytes = 32 << 20
)

// logWindows are the numbers of last lines to read. The kubelet applies a byte
// limit from the front, which would cut off the end, so a window that is too
// large is given up for the next.
var logWindows = []int64{100_000, 1000, 10, 1}

// podLogs reads a child's log from its reporting pod.
type podLogs struct {
	reader client.Reader
	pods   corev1client.PodsGetter
}

func (p podLogs) Read(ctx context.Context, child client.Object, reporter workload.Reporter, names []string) (observed.Metrics, error) {
	ctx, cancel := context.WithTimeout(ctx, logTimeout)
	defer cancel()
	pod, err := FindReporter(ctx, p.reader, child, reporter)
	if pod == nil {
		return nil, err
	}
	for _, lines := range logWindows {
		metrics, whole, err := p.readTail(ctx, pod, reporter.Container, lines, names)
		switch {
		// The pod is gone, or has no such container.
		case apierrors.IsNotFound(err), apierrors.IsBadRequest(err):
			return nil, nil
		case err != nil:
			return nil, fmt.Errorf("pod %s: %w", pod.Name, err)
		case whole:
			return metrics, nil
		}
	}
	return nil, nil
}

func (p podLogs) readTail(ctx context.Context, pod *corev1.Pod, container string, lines int64, names []string) (metrics observed.Metrics, whole bool, err error) {
	options := &corev1.PodLogOptions{Container: container, TailLines: &lines, LimitBytes: new(int64(maxLogBytes))}
	stream, err := p.pods.Pods(pod.Namespace).GetLogs(pod.Name, options).Stream(ctx)
	if err != nil {
		return nil, false, err
	}
	defer stream.Close()

	metrics = observed.NewMetrics(names...)
	limited := &io.LimitedReader{R: stream, N: maxLogBytes}
	err = metriclog.Scan(limited, func(line []metriclog.Report) {
		for _, report := range line {
			metrics.Report(report.Name, report.Value)
		}
	})
	return metrics, limited.N > 0, err
}
