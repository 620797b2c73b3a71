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

	"github.com/optjob/optjob/controller/metriclog"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/reconciler/trialpod"
	"github.com/optjob/optjob/controller/workload"
)

const (
	logTimeout  = time.Minute
	maxLogBytes = 32 << 20
)

// logWindows are the numbers of last lines to read. The kubelet applies a byte
// limit from the front, which would cut off the end, so a window that is too
// large is given up for the next.
var logWindows = []int64{100_000, 1000, 10, 1}

// LogSource reads the reports in a child's log. A log that does not exist holds none; an error means that trying again may help.
type LogSource interface {
	// Read sums up the end of the log.
	Read(ctx context.Context, child client.Object, reporter workload.Reporter, wanted observed.Wanted) (observed.Progress, error)
	// Follow passes on each line's reports from the start of the log, until its container exits.
	Follow(ctx context.Context, child client.Object, reporter workload.Reporter, wanted observed.Wanted, line func([]metriclog.Report)) error
}

// podLogs reads a child's log from its reporting pod.
type podLogs struct {
	reader client.Reader
	pods   corev1client.PodsGetter
}

func (p podLogs) Read(ctx context.Context, child client.Object, reporter workload.Reporter, wanted observed.Wanted) (observed.Progress, error) {
	ctx, cancel := context.WithTimeout(ctx, logTimeout)
	defer cancel()
	pod, err := trialpod.Find(ctx, p.reader, child, reporter)
	if pod == nil {
		return observed.Progress{}, err
	}
	for _, lines := range logWindows {
		tally, limited := observed.NewTally(wanted), &io.LimitedReader{N: maxLogBytes}
		options := &corev1.PodLogOptions{Container: reporter.Container, TailLines: &lines, LimitBytes: new(int64(maxLogBytes))}
		err := p.open(ctx, pod, options, func(log io.Reader) error {
			limited.R = log
			return scan(limited, wanted, func(line []metriclog.Report) { tally.Take(line, nil) })
		})
		if err != nil {
			return observed.Progress{}, err
		} else if limited.N > 0 {
			return tally.Progress(), nil
		}
	}
	return observed.Progress{}, nil
}

func (p podLogs) Follow(ctx context.Context, child client.Object, reporter workload.Reporter, wanted observed.Wanted, line func([]metriclog.Report)) error {
	pod, err := trialpod.Find(ctx, p.reader, child, reporter)
	if pod == nil {
		return err
	}
	return p.open(ctx, pod, &corev1.PodLogOptions{Container: reporter.Container, Follow: true}, func(log io.Reader) error {
		return scan(log, wanted, line)
	})
}

func scan(log io.Reader, wanted observed.Wanted, line func([]metriclog.Report)) error {
	grammar, err := wanted.Grammar()
	if err != nil {
		return fmt.Errorf("metrics.patterns: %w", err)
	}
	return grammar.Scan(log, line)
}

func (p podLogs) open(ctx context.Context, pod *corev1.Pod, options *corev1.PodLogOptions, read func(io.Reader) error) error {
	log, err := p.pods.Pods(pod.Namespace).GetLogs(pod.Name, options).Stream(ctx)
	if err == nil {
		defer log.Close()
		err = read(log)
	}
	// The pod is gone, or has not started such a container.
	if err == nil || apierrors.IsNotFound(err) || apierrors.IsBadRequest(err) {
		return nil
	}
	return fmt.Errorf("pod %s: %w", pod.Name, err)
}
