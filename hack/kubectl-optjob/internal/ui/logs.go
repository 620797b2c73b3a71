package ui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/cache"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/source"
)

const (
	// maxReads is how many logs are read at once, for all pages together.
	maxReads = 4
	// maxLogBytes is what the kubelet keeps of a log by default.
	maxLogBytes = 10 << 20
	readTimeout = time.Minute
	// A log is read again after a rest, which is longer for a finished trial, and a second longer for each restBytes.
	runningRest, finishedRest, restBytes = time.Second, 20 * time.Second, 256 << 10

	tailLines, tailBytes = 1000, 256 << 10
)

var errTooLong = fmt.Errorf("the log is over %d MiB, and only that much is read", maxLogBytes>>20)

// logs reads trials' logs, within bounds, and remembers for a while what it made of them.
type logs struct {
	open   func(context.Context, *api.OptimizationJob, api.Trial, corev1.PodLogOptions) (io.ReadCloser, error)
	slots  *semaphore.Weighted
	recent *cache.LRUExpireCache
}

func newLogs(cluster *source.Cluster) *logs {
	return &logs{cluster.Log, semaphore.NewWeighted(maxReads), cache.NewLRUExpireCache(128)}
}

// digest returns what use makes of a log, and the reason if that is not the whole. What use is given ends in an error
// at the limit, so that half a line is not taken for a whole one.
func digest[T any](ctx context.Context, l *logs, job *api.OptimizationJob, trial api.Trial, options corev1.PodLogOptions, use func(io.Reader) (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	key := fmt.Sprintf("%T %s %s %s %s", outcome{}, job.UID, trial.TrainJobName, trial.State, options.Container)
	if known, found := l.recent.Get(key); found {
		return known.(outcome).value, known.(outcome).err
	}
	var result outcome
	if err := l.slots.Acquire(ctx, 1); err != nil {
		return result.value, err
	}
	defer l.slots.Release(1)
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()

	var size byteCount
	options.LimitBytes = new(int64(maxLogBytes + 1))
	log, err := l.open(ctx, job, trial, options)
	if result.err = err; err == nil {
		defer log.Close()
		result.value, result.err = use(io.TeeReader(http.MaxBytesReader(nil, log, maxLogBytes), &size))
	}
	if size == maxLogBytes && result.err != nil {
		result.err = errTooLong
	}
	rest := runningRest
	if _, noPod := errors.AsType[*source.NoPodError](err); trial.State.Finished() && (noPod || result.err == nil || size == maxLogBytes) {
		rest = finishedRest
	}
	if ctx.Err() == nil {
		l.recent.Add(key, result, rest+time.Duration(size/restBytes)*time.Second)
	}
	return result.value, result.err
}

type byteCount int

func (c *byteCount) Write(data []byte) (int, error) {
	*c += byteCount(len(data))
	return len(data), nil
}

// caveat says why a log is missing or cut short, in words that fit any trial.
func caveat(err error) string {
	_, initFailed := errors.AsType[*source.InitFailedError](err)
	switch noPod, missing := errors.AsType[*source.NoPodError](err); {
	case missing && noPod.Deleted:
		return "The log is gone, because the pod has been deleted."
	case missing:
		return "There is no pod yet."
	case apierrors.IsForbidden(err):
		return "You have no right to read the log. That takes list on pods, and get on pods/log and on what owns the pods."
	case initFailed, errors.Is(err, errTooLong):
		return sentence(err)
	default:
		return "The log cannot be read: " + err.Error()
	}
}

// tail is the end of a log, and a note on what is left out.
type tail struct{ text, note string }

func (l *logs) tail(ctx context.Context, job *api.OptimizationJob, trial api.Trial) tail {
	read := func(log io.Reader) (tail, error) {
		data, err := io.ReadAll(log)
		end := tail{text: string(data[max(0, len(data)-tailBytes):])}
		if len(data) > tailBytes || strings.Count(end.text, "\n") >= tailLines {
			end.note = fmt.Sprintf("This is the end of the log. For all of it, run: kubectl optjob logs -n %s %s %d", job.Namespace, job.Name, trial.Index)
		} else if len(data) == 0 {
			end.note = "The log is empty."
		}
		return end, err
	}
	options := corev1.PodLogOptions{TailLines: new(int64(tailLines))}
	end, err := digest(ctx, l, job, trial, options, read)
	if failed, ok := errors.AsType[*source.InitFailedError](err); ok {
		options.Container = failed.Container
		end, err = digest(ctx, l, job, trial, options, read)
		end.note = sentence(failed) + " This is its log. " + end.note
	}
	if err != nil {
		end.note = caveat(err)
	}
	return end
}
