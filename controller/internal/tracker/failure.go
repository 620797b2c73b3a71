package tracker

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/controller/observed"
)

// lastLines holds a traceback and the summary that a launcher prints after it.
const lastLines = 200

const oomKilled = "OOMKilled"

// signals are those that end a program without a word, by the exit codes that they give.
var signals = map[int32]string{exitKilled: "SIGKILL", exitTerminated: "SIGTERM", 128 + 7: "SIGBUS", 128 + 11: "SIGSEGV"}

// failure is the first thing that went wrong in an attempt's pods. The zero value is none.
type failure struct {
	observed.Failure
	pod          string
	began, ended time.Time
	// container, if set, has a log that may say more. previous says that it has been restarted since.
	container string
	previous  bool
	// prefix goes before any words of the container's own.
	prefix string
	// reading is true until that log has been read.
	reading bool
}

// noteFailure takes a failure that an earlier version of the pod did not show.
func (e *entry) noteFailure(p *pod, before *corev1.Pod) {
	found, known := failureOf(p.Pod), e.failure
	if old := failureOf(before); found.Message == "" || old.Message != "" && old.ended.Equal(found.ended) {
		return
	} else if p.disruption != nil && !p.disruption.isDeletion() && !p.failed.before(p.disruption.seen) {
		return
	}
	// When one rank fails, the others follow. Only a failure of something that began after it replaces the first.
	if known.Message != "" && !found.ended.Before(known.ended) && (found.began.Before(known.ended) || !found.ended.After(known.ended)) {
		return
	}
	found.reading = found.container != ""
	if e.failure = found; found.reading {
		go func() {
			words := e.tracker.lastWords(e.life, client.ObjectKey{Namespace: e.job.key.Namespace, Name: found.pod}, found.container, found.previous)
			e.update(func() {
				if e.failure != found {
					return
				}
				if e.failure.reading = false; words != "" {
					e.failure.Message = found.prefix + words
				}
			})
		}()
	}
}

// failureOf returns the first thing that went wrong in a pod.
func failureOf(pod *corev1.Pod) (first failure) {
	// Only the time of its creation is sure to be set.
	created := pod.CreationTimestamp.Time
	if status := pod.Status; status.Phase == corev1.PodFailed && status.Reason != "" {
		return failure{Failure: observed.Failure{Message: reasonWith(status.Reason, status.Message)}, pod: pod.Name, began: created, ended: created.Add(time.Second)}
	}
	for _, container := range statuses(pod) {
		exit := cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated)
		if exit != nil && wasStopped(pod, exit) {
			exit = container.LastTerminationState.Terminated
		}
		// A sidecar does not fail its pod, and is stopped when another container has.
		if exit == nil || exit.ExitCode == 0 || wasStopped(pod, exit) || isSidecar(pod, container.Name) && len(pod.Status.ContainerStatuses) > 0 && pod.Status.Phase != corev1.PodPending {
			continue
		} else if first.Message != "" && !exit.FinishedAt.Time.Before(first.ended) {
			continue
		}
		first = failure{Failure: observed.Failure{ExitCode: exit.ExitCode}, pod: pod.Name, began: exit.StartedAt.Time, ended: cmp.Or(exit.FinishedAt.Time, created)}
		who := "container " + container.Name
		if slices.ContainsFunc(pod.Status.InitContainerStatuses, func(c corev1.ContainerStatus) bool { return c.Name == container.Name }) {
			who = "init " + who
			first.prefix = who + ": "
		}
		words := lastWords(strings.NewReader(exit.Message))
		switch mayBeMetrics := strings.Contains(words, "=") || json.Valid([]byte(exit.Message)); {
		case exit.Reason == oomKilled:
			first.Message = "OOMKilled: " + who + " ran out of memory"
		case words != "" && !mayBeMetrics:
			first.Message = first.prefix + words
		// What it printed last has nothing to do with that.
		case signals[exit.ExitCode] != "":
			first.Message = who + " was killed by " + signals[exit.ExitCode]
		default:
			first.Message, first.container = fmt.Sprintf("%s exited with code %d", who, exit.ExitCode), container.Name
			if strings.Contains(words, "=") {
				first.Message = first.prefix + words
			}
			first.previous = exit != container.State.Terminated
		}
	}
	return first
}

// wasStopped reports whether a container ended by the signals with which its pod is deleted.
func wasStopped(pod *corev1.Pod, exit *corev1.ContainerStateTerminated) bool {
	return pod.DeletionTimestamp != nil &&
		(exit.FinishedAt.After(deletionTime(pod)) || (exit.ExitCode == exitKilled || exit.ExitCode == exitTerminated) && exit.Reason != oomKilled)
}

// lastWords tries the other of the two logs that the kubelet keeps, since the container may have been restarted meanwhile.
func (t *Tracker) lastWords(ctx context.Context, pod client.ObjectKey, container string, previous bool) string {
	ctx, cancel := context.WithTimeout(ctx, requestPatience)
	defer cancel()
	for _, previous := range []bool{previous, !previous} {
		log, err := t.logs(ctx, pod, &corev1.PodLogOptions{Container: container, Previous: previous, TailLines: new(int64(lastLines))})
		if err != nil {
			continue
		}
		words := lastWords(log)
		_ = log.Close()
		if at := kubeletFailure.FindStringIndex(words); words != "" && (at == nil || at[0] > 0) {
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
