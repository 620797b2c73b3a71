package results

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	api "github.com/optjob/optjob/api/v1alpha1"
)

func TestEqualCrashesReadAsOneLine(t *testing.T) {
	trials := []api.Trial{{TrainJobName: "ok", State: api.TrialSucceeded}, {TrainJobName: "old", State: api.TrialFailed, Reason: "TrainJobFailed"}}
	for i := range 40 {
		name := fmt.Sprint("t-", i)
		trials = append(trials, api.Trial{TrainJobName: name, State: api.TrialFailed, ExitCode: new(int32(1)),
			Message: fmt.Sprintf("MemoryError: %d.5 GiB in /runs/%s/out", i, name)})
	}
	var lines []string
	for _, failure := range Failures(trials) {
		lines = append(lines, failure.String())
	}
	want := []string{"40 trials failed, such as t-0: MemoryError: 0.5 GiB in /runs/t-0/out (exit code 1)", "Trial old failed: TrainJobFailed"}
	if diff := cmp.Diff(want, lines); diff != "" {
		t.Error(diff)
	}
}
