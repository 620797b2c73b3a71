package reconciler

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	clocktesting "k8s.io/utils/clock/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/workload"
)

type failingLogs struct {
	LogSource
	err error
}

func (f failingLogs) Read(context.Context, client.Object, workload.Reporter, observed.Wanted) (observed.Progress, error) {
	return observed.Progress{}, f.err
}

func TestHowLongALogIsWaitedFor(t *testing.T) {
	for _, c := range []struct {
		about            string
		err              error
		optional, giveUp bool
	}{
		{"a server's error", errFault, false, false},
		{"a server's error, where only an output is missing", errFault, true, true},
		{"a log that the kubelet has lost", fmt.Errorf("pod a: %w", errNoLog), false, true},
	} {
		clock := clocktesting.NewFakeClock(time.Unix(1_800_000_000, 0))
		reads := &LogReads{Source: failingLogs{err: c.err}, Clock: clock}
		for minute := range 120 {
			result := reads.await(t.Context(), reads.start(t.Context(), &batchv1.Job{}, workload.Reporter{}, observed.Wanted{}, c.optional))
			if late := minute >= 10; result.final != (c.giveUp && late) || result.failure+result.progress.Lost != c.err.Error() {
				t.Fatalf("%s, after %d minutes: %+v", c.about, minute, result)
			}
			clock.Step(time.Minute)
		}
	}
}

func TestACutTerminationMessage(t *testing.T) {
	long := "oss=1\n" + strings.Repeat("x", maxMessageBytes-len("oss=1\n\nloss=2")) + "\nloss=2"
	if got := wholeLines(long, 1); strings.HasPrefix(got, "oss") || !strings.HasSuffix(got, "loss=2\n") {
		t.Errorf("the kubelet kept the end, and %.10q...%q was read", got, got[len(got)-10:])
	}
	if got := wholeLines(long[:maxPodMessageBytes/4], 4); got != "" {
		t.Errorf("the kubelet kept the start, and %.10q was read", got)
	}
}
