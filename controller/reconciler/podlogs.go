package reconciler

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/controller/metriclog"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/reconciler/trialpod"
	"github.com/optjob/optjob/controller/workload"
)

const (
	// logStall is how long a read may get no data, and optionalLogStall the same where the objectives are known already.
	logStall         = time.Minute
	optionalLogStall = 10 * time.Second
	// maxReads bounds the memory of many trials that end together. A read that is silent for idleRead makes room for another.
	maxReads, idleRead = 8, time.Second
	// rotatableBytes is the least text that fills the kubelet's 10 MiB, which also hold a header for each line.
	rotatableBytes = 256 << 10
	// The kubelet keeps the end of a container's termination message, and then shares out what a pod may have.
	maxMessageBytes, maxPodMessageBytes = 4 << 10, 12 << 10
)

// errLongLog is how Follow tells of the end of a log that is long enough to have been rotated.
var errLongLog = errors.New("the end of a long log")

// LogSource reads what a child's reporting container has written. An error means that trying again may help.
type LogSource interface {
	// Read sums up the termination message and the log.
	Read(ctx context.Context, child client.Object, reporter workload.Reporter, wanted observed.Wanted) (observed.Progress, error)
	// Follow passes on each line's reports from the start of the log, until its container exits. It does nothing unless that runs.
	Follow(ctx context.Context, child client.Object, reporter workload.Reporter, wanted observed.Wanted, line func([]metriclog.Report)) error
}

// podLogs reads from a child's reporting pod.
type podLogs struct {
	reader client.Reader
	pods   corev1client.PodsGetter
	// slots holds a token for each finished log that is being read.
	slots chan struct{}
}

func (p podLogs) find(ctx context.Context, child client.Object, reporter workload.Reporter) (*corev1.Pod, corev1.ContainerState, error) {
	ctx, cancel := context.WithTimeout(ctx, logStall)
	defer cancel()
	pod, err := trialpod.Find(ctx, p.reader, child, reporter)
	if pod != nil {
		for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			if status.Name == reporter.Container {
				return pod, status.State, nil
			}
		}
	}
	return pod, corev1.ContainerState{}, err
}

func (p podLogs) Read(ctx context.Context, child client.Object, reporter workload.Reporter, wanted observed.Wanted) (observed.Progress, error) {
	pod, state, err := p.find(ctx, child, reporter)
	if pod == nil {
		return observed.Progress{Lost: "its pod is gone"}, err
	}
	containers := slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers)
	if !slices.ContainsFunc(containers, func(c corev1.Container) bool { return c.Name == reporter.Container }) {
		return observed.Progress{Lost: fmt.Sprintf("pod %s has no container %s; set metrics.container", pod.Name, reporter.Container)}, nil
	}
	grammar, err := wanted.Grammar()
	if err != nil {
		return observed.Progress{Lost: "metrics.patterns: " + err.Error()}, nil
	}

	var final observed.Progress
	var ended time.Time
	if exit := state.Terminated; exit != nil {
		final, ended = wanted.Final(grammar, wholeLines(exit.Message, len(containers))), exit.FinishedAt.Time
	}
	// Only the log has the rungs of a trial that ended before it was followed.
	if wanted.Complete(final.Metrics) && len(wanted.Rungs) == 0 {
		return final, nil
	}
	stall := logStall
	if wanted.Scored(final.Metrics) {
		stall = optionalLogStall
	}
	logged, err := p.readLog(ctx, pod, reporter.Container, grammar, wanted, stall)
	if err != nil && !wanted.Scored(final.Metrics) {
		return observed.Progress{}, err
	}
	logged.Ended = ended
	return logged.Then(final), nil
}

// wholeLines leaves out the ends of a termination message that the kubelet may have cut.
func wholeLines(message string, containers int) string {
	if len(message) < min(maxMessageBytes, maxPodMessageBytes/containers) {
		return message + "\n"
	} else if maxPodMessageBytes/containers < maxMessageBytes {
		// The last values may be gone, and an earlier one must not stand for them.
		return ""
	}
	_, rest, _ := strings.Cut(message, "\n")
	return rest + "\n"
}

// readLog reads the whole log, and its last lines once more: a connection that breaks looks like the end of the log.
func (p podLogs) readLog(ctx context.Context, pod *corev1.Pod, container string, grammar metriclog.Grammar, wanted observed.Wanted, stall time.Duration) (observed.Progress, error) {
	p.slots <- struct{}{}
	release := sync.OnceFunc(func() { <-p.slots })
	defer release()
	accumulator := observed.NewAccumulator(wanted)
	whole, last := &logStream{stall: stall, idle: time.AfterFunc(idleRead, release)}, &logStream{stall: stall}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		return whole.scan(ctx, p.pods, pod, &corev1.PodLogOptions{Container: container}, grammar, func(line []metriclog.Report) { accumulator.Take(line, nil) })
	})
	group.Go(func() error {
		return last.scan(ctx, p.pods, pod, &corev1.PodLogOptions{Container: container, TailLines: new(int64(20))}, grammar, func([]metriclog.Report) {})
	})
	switch err := group.Wait(); {
	case err != nil:
		return observed.Progress{}, err
	case !bytes.HasSuffix(whole.end, last.end) || last.length == 0 && whole.length > 0:
		return observed.Progress{}, fmt.Errorf("pod %s: two reads of the log ended differently, so one broke off", pod.Name)
	case whole.length == 0:
		return observed.Progress{Lost: "its log is empty, as it also is just after a rotation; a result in /dev/termination-log needs no log"}, nil
	}
	accumulator.Close()
	return accumulator.Progress(), nil
}

func (p podLogs) Follow(ctx context.Context, child client.Object, reporter workload.Reporter, wanted observed.Wanted, line func([]metriclog.Report)) error {
	pod, state, err := p.find(ctx, child, reporter)
	if state.Running == nil {
		return err
	}
	grammar, err := wanted.Grammar()
	if err != nil {
		return fmt.Errorf("metrics.patterns: %w", err)
	}
	log := &logStream{}
	err = log.scan(ctx, p.pods, pod, &corev1.PodLogOptions{Container: reporter.Container, Follow: true}, grammar, line)
	if err == nil && log.length >= rotatableBytes {
		return errLongLog
	}
	return err
}
