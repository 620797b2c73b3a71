package podwatch

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

const (
	// lastLines holds a traceback and the summary that a launcher prints after it.
	lastLines   = 200
	logPatience = 10 * time.Second
)

// nodeReasons are the kubelet's reasons for ending or refusing a pod that has done nothing wrong.
var nodeReasons = regexp.MustCompile(`^(NodeLost|Shutdown|NodeShutdown|Terminated|Preempting|NodeAffinity|UnexpectedAdmissionError|OutOf.*)$`)

type failure struct {
	observed.Failure
	began, ended time.Time
	// container, if set, has a log that may say more. previous says that it has been restarted since.
	container string
	previous  bool
}

// failureOf returns the first thing that went wrong in a pod, or nil.
func failureOf(pod *corev1.Pod) *failure {
	ofPod := func(at time.Time, prefix, reason, message string) *failure {
		return &failure{Failure: observed.Failure{Message: prefix + strings.TrimSuffix(reason+": "+message, ": ")}, began: pod.CreationTimestamp.Time, ended: at}
	}
	// Only the time of its creation is sure to be set.
	created, status := pod.CreationTimestamp.Time, pod.Status
	if c := condition(pod, corev1.DisruptionTarget, corev1.ConditionTrue); c != nil {
		return ofPod(cmp.Or(c.LastTransitionTime.Time, created), api.MessageDisrupted, c.Reason, c.Message)
	} else if nodeReasons.MatchString(status.Reason) || status.Reason == "Evicted" && !strings.Contains(status.Message, "limit") {
		return ofPod(created.Add(time.Second), api.MessageDisrupted, status.Reason, status.Message)
	} else if status.Phase == corev1.PodFailed && status.Reason != "" {
		return ofPod(created.Add(time.Second), "", status.Reason, status.Message)
	}

	var first *failure
	for _, container := range slices.Concat(status.InitContainerStatuses, status.ContainerStatuses) {
		exit := cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated)
		if exit != nil && wasStopped(pod, exit) {
			exit = container.LastTerminationState.Terminated
		}
		if exit == nil || exit.ExitCode == 0 || wasStopped(pod, exit) || first != nil && !exit.FinishedAt.Time.Before(first.ended) {
			continue
		}
		first = &failure{Failure: observed.Failure{ExitCode: exit.ExitCode}, began: exit.StartedAt.Time, ended: cmp.Or(exit.FinishedAt.Time, created)}
		switch words := lastWords(strings.NewReader(exit.Message)); {
		case exit.Reason == "OOMKilled":
			first.Message = fmt.Sprintf("OOMKilled: container %s ran out of memory", container.Name)
		case words != "" && !strings.Contains(words, "="):
			first.Message = words
		default:
			// A termination message with an equals sign may hold only metrics.
			first.Message, first.container = cmp.Or(words, fmt.Sprintf("container %s exited with code %d", container.Name, exit.ExitCode)), container.Name
			first.previous = exit != container.State.Terminated
		}
	}
	return first
}

// wasStopped reports whether a container ended by the signals with which its pod is deleted.
func wasStopped(pod *corev1.Pod, exit *corev1.ContainerStateTerminated) bool {
	if pod.DeletionTimestamp == nil {
		return false
	}
	asked := pod.DeletionTimestamp.Add(-time.Duration(ptr.Deref(pod.DeletionGracePeriodSeconds, 0)) * time.Second)
	return exit.FinishedAt.After(asked) || (exit.ExitCode == 137 || exit.ExitCode == 143) && exit.Reason != "OOMKilled"
}

// LastWords tries the other of the two logs that the kubelet keeps, since the container may have been restarted meanwhile.
func (c Cluster) LastWords(ctx context.Context, pod *corev1.Pod, container string, previous bool) string {
	ctx, cancel := context.WithTimeout(ctx, logPatience)
	defer cancel()
	var words string
	for _, previous := range []bool{previous, !previous} {
		log, err := c.Core.Pods(pod.Namespace).GetLogs(pod.Name, &corev1.PodLogOptions{Container: container, Previous: previous, TailLines: new(int64(lastLines))}).Stream(ctx)
		if err == nil {
			words = lastWords(log)
			_ = log.Close()
		}
		if words != "" && !strings.HasPrefix(words, "unable to retrieve container logs") && !strings.HasPrefix(words, "failed to try resolving symlinks") {
			return words
		}
	}
	return ""
}

// decoration matches colours, and the rank that torchrun or mpirun puts before each line.
var decoration = regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]|^\[(rank\d+|\d+,\d+)\](<stderr>)?: ?`)

// lastWords returns the exception that ends the last Python traceback, or else the last line.
func lastWords(log io.Reader) string {
	var last, exception string
	lines, inTraceback, continued := bufio.NewReader(log), false, false
	for {
		piece, more, err := lines.ReadLine()
		if err != nil {
			return cmp.Or(exception, last)
		}
		line := decoration.ReplaceAllString(string(piece), "")
		switch text := strings.TrimSpace(line[strings.LastIndexByte(strings.TrimRight(line, "\r"), '\r')+1:]); {
		case strings.Contains(line, "Traceback (most recent call last)"):
			inTraceback = true
		case text == "" || continued:
		case inTraceback && line[0] != ' ':
			// torchrun ends with a traceback of its own, which says only that a rank has failed.
			if inTraceback = false; !strings.Contains(text, "ChildFailedError") {
				exception = text
			}
		default:
			last = text
		}
		continued = more
	}
}
