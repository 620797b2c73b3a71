package plan

import (
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// with merges YAML into a spec.
func with(text string) func(*api.OptimizationJobSpec) {
	return func(s *api.OptimizationJobSpec) {
		if strings.Contains(text, "searchSpace") {
			s.Parameters = nil
		}
		if err := yaml.UnmarshalStrict([]byte("{"+text+"}"), s); err != nil {
			panic(err)
		}
	}
}

var gridOfFour = with(`searchAlgorithm: {grid: {}}, parameters: [{name: x, searchSpace: {uniform: {min: "1", max: "4", type: Int}}}]`)

func startAt(x string) func(*api.OptimizationJobSpec) {
	return func(s *api.OptimizationJobSpec) {
		s.StartingPoints = append(s.StartingPoints, api.StartingPoint{Parameters: []api.ParameterAssignment{{Name: "x", Value: x}}})
	}
}

// tried lists the values of each record.
func (w *world) tried() string {
	var points []string
	for _, trial := range w.job.Status.Trials {
		var values []string
		for _, a := range trial.Parameters {
			values = append(values, a.Value)
		}
		points = append(points, strings.Join(values, ","))
	}
	return strings.Join(points, " ")
}

func TestAGridSkipsIllegalPointsAndPriorsAndEndsExhausted(t *testing.T) {
	w := newWorld(t, 9, 9, gridOfFour, with(`constraints: [{rule: "x * 0.5 != 1"}], priorTrials: [
		{parameters: [{name: x, value: "3.0"}], metrics: [{name: loss, value: "0"}]},
		{parameters: [{name: x, value: "4"}, {name: other, value: "1"}], metrics: [{name: loss, value: "0"}]}]`))
	w.settle()
	w.succeed(0, "loss=2")
	w.succeed(1, "loss=1")
	w.expect("Complete/SearchSpaceExhausted", "Succeeded", "Succeeded")
	same(t, []string{w.tried(), w.job.Status.Result.TrainJobName}, []string{"1 4", w.name(1)})
}

func TestWhatAdmissionCannotSeeStartsNoTrial(t *testing.T) {
	for spec, want := range map[string]string{
		`constraints: [{rule: "x > 2"}]`:   "Failed: No point was found that keeps spec.constraints",
		`constraints: [{rule: "x > 'a'"}]`: "Blocked: spec.constraints[0].rule: at character 3",
		`constraints: [{rule: "x > 0.5"}], startingPoints: [{parameters: [{name: x, value: "0.1"}]}]`: "Blocked: spec.startingPoints[0]: it breaks the constraint x > 0.5",
	} {
		w := newWorld(t, 3, 1, with(spec))
		w.settle()
		if got := string(w.job.Status.State) + ": " + w.job.Status.Explanation().Message; !strings.HasPrefix(got, want) || w.tried() != "" {
			t.Errorf("%s: %s", spec, got)
		}
	}
}

func TestATrialThatBreaksARuleOnMetricsIsNeverTheResult(t *testing.T) {
	w := newWorld(t, 2, 2, with(`objectives: [{metric: loss, goal: "0.2"}], metrics: {additional: [ms]}, constraints: [{rule: "metrics['ms'] <= 20"}]`))
	w.settle()
	w.succeed(0, "loss=0.1", "ms=21")
	w.succeed(1, "loss=0.1")
	w.expect("Failed/NoSuccessfulTrial", "Succeeded/ConstraintViolated", "Succeeded/ConstraintViolated")
	w.edit(budget(3, 1))
	w.succeed(2, "loss=0.5", "ms=20")
	w.expect("Complete/MaxTrialsReached", "Succeeded/ConstraintViolated", "Succeeded/ConstraintViolated", "Succeeded")
	same(t, w.job.Status.Result.TrainJobName, w.name(2))
}

func TestAppendedPointsAreTriedNextAndOnce(t *testing.T) {
	w := newWorld(t, 9, 1, gridOfFour, with(`constraints: [{rule: "x != 2"}]`))
	w.settle()
	w.edit(startAt("2"))
	w.edit(startAt("4.0"))
	w.fail(0)
	w.succeed(1, "loss=1")
	w.succeed(2, "loss=1")
	w.expect("Complete/SearchSpaceExhausted", "Failed/TrainJobFailed", "Succeeded", "Succeeded")
	w.edit(startAt("1"))
	w.succeed(3, "loss=1")
	w.expect("Complete/SearchSpaceExhausted", "Failed/TrainJobFailed", "Succeeded", "Succeeded", "Succeeded")
	same(t, w.tried(), "1 4 3 1")
	same(t, w.events[1].Message, "Starting point 0 is not tried: it breaks the constraint x != 2")
}

func TestAStoredHistoryKeepsItsStartingPoints(t *testing.T) {
	w := newWorld(t, 9, 1, gridOfFour, startAt("3"), startAt("2"))
	w.settle()
	w.job.Status.StartingPointsTaken = nil
	w.succeed(0, "loss=1")
	w.job.Status.StartingPointsTaken = nil
	w.succeed(1, "loss=1")
	same(t, w.tried(), "3 2 1")
}

func TestAStoppedTrialIsNoFailure(t *testing.T) {
	w := newWorld(t, 3, 2, tolerate(0))
	w.settle()
	for i := range 2 {
		w.update(i, func(c *child) { c.StopRequested = true })
	}
	w.succeed(1, "loss=1")
	w.expect("Running", "EarlyStopped/StoppedByUser", "Succeeded", "Running")
	same(t, w.alive(), []int{1, 2})
}

func TestTrialsWithoutImprovementEndTheJobUntilTheLimitIsRaised(t *testing.T) {
	w := newWorld(t, 9, 2, with(`maxTrialsWithoutImprovement: 2`))
	w.settle()
	w.succeed(1, "loss=2")
	w.succeed(0, "loss=1")
	w.fail(2)
	w.succeed(3, "loss=1")
	done := []string{"Succeeded", "Succeeded", "Failed/TrainJobFailed", "Succeeded", "EarlyStopped/NoImprovement"}
	w.expect("Complete/NoImprovement", done...)
	w.edit(with(`maxTrialsWithoutImprovement: 3`))
	w.expect("Running", append(done, "Running", "Running")...)
}

func TestAGainForTheFrontIsAnImprovement(t *testing.T) {
	w := newWorld(t, 9, 1, with(`maxTrialsWithoutImprovement: 1, objectives: [{metric: a}, {metric: b}]`))
	w.settle()
	w.succeed(0, "a=1", "b=2")
	w.succeed(1, "a=2", "b=1")
	w.succeed(2, "a=2", "b=2")
	w.expect("Complete/NoImprovement", "Succeeded", "Succeeded", "Succeeded")
}

func TestGPUHoursCountRunningTrials(t *testing.T) {
	w := newWorld(t, 3, 2, with(`maxGPUHours: "2"`))
	// Each running trial holds 4 GPUs.
	run := func(seconds int) time.Duration {
		w.settle()
		w.wait(seconds)
		for _, index := range w.alive() {
			if w.job.Status.Trials[index].State == api.TrialRunning {
				w.update(index, func(c *child) { c.GPUs, c.GPUSeconds = 4, c.GPUSeconds+4*int64(seconds) })
			}
		}
		return w.settle().WakeAfter
	}
	same(t, run(0), 15*time.Minute)
	run(600)
	w.succeed(0, "loss=1")
	same(t, run(299), time.Second)
	run(1)
	w.expect("Complete/GPUHoursExceeded", "Succeeded", "EarlyStopped/GPUHoursExceeded", "EarlyStopped/GPUHoursExceeded")
	same(t, w.job.Status.GPUHours, "2")
	w.edit(with(`maxGPUHours: "3", numTrials: 4`))
	same(t, w.alive(), []int{0, 3})
}

func TestAConditionComparesNumbersAsNumbers(t *testing.T) {
	w := newWorld(t, 9, 9, with(`searchAlgorithm: {grid: {}}, parameters: [{name: layers, searchSpace: {uniform: {min: "2", max: "3", type: Int}}},
		{name: units, searchSpace: {discrete: {values: ["8", "16"]}}, when: {parameter: layers, values: ["3.0"]}}], constraints: [{rule: "units % 16 == 0"}]`))
	w.settle()
	same(t, w.tried(), "2 3,16")
}
