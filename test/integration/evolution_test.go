package integration_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/optjob/optjob/api/v1alpha1"
)

var _ = Describe("Population-based training", func() {
	// A checkpoint lists the trials that have trained it. Trial 1 saves one and then fails.
	const train = `set -eu; cd "$SCRATCH"
if [ -n "$OPTJOB_PARENT_TRIAL_NAME" ]; then cp "$OPTJOB_PARENT_TRIAL_NAME" "$OPTJOB_TRIAL_NAME"; fi
echo "$OPTJOB_TRIAL_NAME" >>"$OPTJOB_TRIAL_NAME"
echo "loss=$KUBEFLOW_TRAINER_OPT_x"
[ "$OPTJOB_TRIAL_INDEX" != 1 ]`
	population := func(name string, parallel int32) *job {
		j := newJob().named(name).trials(9, parallel).running(train).with(searchWith(
			v1alpha1.SearchAlgorithm{PBT: &v1alpha1.PBTAlgorithm{Seed: new(int64(1)), PopulationSize: 3}}, ints("x", 1, 3)))
		j.Spec.JobTemplate.Spec.BackoffLimit = new(int32(0))
		return j
	}
	// parents returns the index of each trial's parent, or -1.
	parents := func(j *job) (indexes []int) {
		for _, trial := range j.Status.Trials {
			indexes = append(indexes, slices.IndexFunc(j.Status.Trials, func(t v1alpha1.Trial) bool { return t.TrainJobName == trial.ParentTrial }))
		}
		return indexes
	}

	DescribeTable("has each trial load the checkpoint of its recorded parent, beyond the size of the space", func(kind trialKind) {
		j := population("search", 5).as(kind).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.Status.Trials[1].State).To(Equal(v1alpha1.TrialFailed))
		Expect(parents(j)[:6]).To(HaveExactElements(-1, -1, -1, 0, BeElementOf(0, 2), 2))
		Expect(parents(j)[6:]).To(HaveExactElements(BeElementOf(3, 4, 5), BeElementOf(3, 4, 5), BeElementOf(3, 4, 5)))
		lineage := map[string][]string{}
		for _, trial := range j.Status.Trials {
			lineage[trial.TrainJobName] = append(slices.Clone(lineage[trial.ParentTrial]), trial.TrainJobName)
			Expect(j.lines(trial.TrainJobName)).To(Equal(lineage[trial.TrainJobName]))
		}
	}, eachKind)

	It("has the same lineage whatever parallelTrials is", func() {
		serial, parallel := population("serial", 1).create(), population("parallel", 9).create()
		Expect([]string{serial.ending(), parallel.ending()}).To(HaveEach("Complete/MaxTrialsReached"))
		Expect(parallel.points()).To(Equal(serial.points()))
		Expect(parents(parallel)).To(Equal(parents(serial)))
	})
})

var _ = Describe("Search by policy gradient", func() {
	It("comes to prefer the better choices, and repeats no point", func() {
		var layers []v1alpha1.Parameter
		sum := "0"
		for i := range 12 {
			layers, sum = append(layers, choices("op"+strconv.Itoa(i), "0", "1")), fmt.Sprintf("%s + KUBEFLOW_TRAINER_OPT_op%d", sum, i)
		}
		j := newJob().trials(40, 1).running(`echo "loss=$(( ` + sum + ` ))"`).
			with(searchWith(v1alpha1.SearchAlgorithm{Reinforce: &v1alpha1.ReinforceAlgorithm{Seed: new(int64(1))}}, layers...)).create()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(slices.Compact(slices.Sorted(slices.Values(j.points())))).To(HaveLen(40))
		// Random search makes 60 of these 120 choices badly, give or take 5.5.
		Expect(strings.Count(strings.Join(j.points()[30:], " "), "=1")).To(BeNumerically("<", 40))
	})
})
