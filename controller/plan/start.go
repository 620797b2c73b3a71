package plan

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/search"
)

// MaxTrialName is the length that JobSet leaves for the name of a TrainJob with initializers.
const MaxTrialName = 33

// TrialName names the child of a trial.
func TrialName(job *api.OptimizationJob, index int) string {
	const maxPrefix = MaxTrialName - len("-12345678-999")
	sum := sha256.Sum256([]byte(job.Name + "/" + string(job.UID)))
	prefix := strings.TrimRight(job.Name[:min(len(job.Name), maxPrefix)], "-")
	return fmt.Sprintf("%s-%x-%d", prefix, sum[:4], index)
}

// startTrials fills the free slots: first with Pending records, then with new ones.
func (p *pass) startTrials() {
	free := int(ptr.Deref(p.spec.ParallelTrials, 1))
	for _, trial := range p.Status.Trials {
		// A child that was stopped holds its GPUs until it is gone.
		if child, exists := p.Children[trial.TrainJobName]; exists && trial.State.Finished() && child.Phase == observed.Active {
			free--
		}
	}
	var waiting []*api.Trial
	for _, trial := range p.unfinished() {
		_, exists := p.Children[trial.TrainJobName]
		switch {
		case exists, trial.State == api.TrialRunning:
			// A child that is on its way out holds the slot, and the name, until it is gone.
			free--
		case trial.Index >= p.spec.NumTrials:
			p.end(trial, api.TrialEarlyStopped, api.ReasonMaxTrialsReached)
		case p.tracked[trial.TrainJobName].Draining:
			// Its earlier pods may still be writing the checkpoint that the next ones read.
			p.wakeAfter(observed.Grace)
			free--
		default:
			waiting = append(waiting, trial)
		}
	}
	for _, trial := range waiting[:max(0, min(free, len(waiting)))] {
		p.Create = append(p.Create, *trial)
	}

	limit := min(len(p.Status.Trials)+free-len(waiting), p.recordLimit())
	p.addRuns(limit)
	if err := p.addPoints(limit); err != nil {
		p.invalid = true
		p.block(api.ReasonInvalidSpec, err.Error())
	} else if p.exhausted {
		// Only now is it known that the top points are final.
		p.addRuns(limit)
	}
}

// noteCreation makes Created true once a child has been seen, and again once a refused one has got through.
func (p *pass) noteCreation() {
	refused := meta.IsStatusConditionFalse(p.Status.Conditions, api.ConditionCreated)
	if len(p.Children) > 0 && !p.invalid && (!refused || len(p.Create) == 0) {
		p.setCondition(api.ConditionCreated, metav1.ConditionTrue, api.ReasonTrialsCreated, "Trials are being created")
	}
}

// recordLimit is the budget, or less while the template looks broken: while all
// trials so far have failed, none starts beyond those that will settle it.
func (p *pass) recordLimit() int {
	outdated := p.Status.OutdatedTrials
	onProbation := p.spec.MaxFailedTrials == nil && ptr.Deref(p.spec.ParallelTrials, 1) <= probationTrials && p.finished > outdated &&
		!slices.ContainsFunc(p.current(), func(t api.Trial) bool { return t.State.Finished() && t.State != api.TrialFailed })
	if onProbation {
		return int(min(outdated+probationTrials, p.spec.NumTrials))
	}
	return int(p.spec.NumTrials)
}

// Invalid returns what admission could not see and keeps every trial from starting, with the field first.
func Invalid(job *api.OptimizationJob) error {
	const upgrade = "names nothing that this controller knows; upgrade the controller, or create the job anew with another"
	switch _, err := Wants(&job.Spec).Grammar(); {
	case AlgorithmOf(job).sampler == nil:
		return errors.New("spec.searchAlgorithm: it " + upgrade)
	case job.Spec.PruneAlgorithm != nil && prunerOf(&job.Spec) == nil:
		return errors.New("spec.pruneAlgorithm: it " + upgrade)
	case err != nil:
		return fmt.Errorf("spec.metrics.patterns: %w", err)
	}
	return nil
}

// addRuns adds the further runs that are due, until there are limit records.
func (p *pass) addRuns(limit int) {
	due := p.dueRuns()
	if due = due[:max(0, min(len(due), limit-len(p.Status.Trials)))]; len(due) == 0 {
		return
	}
	room := p.measureRoom()
	for _, run := range due {
		if !p.addRecord(&room, run) {
			return
		}
	}
}

// addRecord completes a record and appends it, and reports whether there was room for it.
func (p *pass) addRecord(room *room, trial api.Trial) bool {
	index := len(p.Status.Trials)
	trial.TrainJobName, trial.Index, trial.State, trial.CreationTime = TrialName(p.Job, index), int32(index), api.TrialPending, p.now
	if p.full = !room.take(trial); !p.full {
		p.Status.Trials, p.Create = append(p.Status.Trials, trial), append(p.Create, trial)
	}
	return !p.full
}

// addPoints adds the first runs of new points, until there are limit records.
func (p *pass) addPoints(limit int) error {
	count := min(limit-len(p.Status.Trials), p.pointsLeft())
	if count <= 0 || p.isConfirming() && p.satisfied() != nil {
		return nil
	}
	algorithm := AlgorithmOf(p.Job)
	study, err := p.study()
	if err = cmp.Or(err, Invalid(p.Job), p.checkGivenValues()); err != nil {
		return err
	}
	study.Seed = uint64(ptr.Deref(algorithm.Seed, 0))
	room := p.measureRoom()
	if len(study.Constraints) > 0 {
		algorithm.batch = modelBatch
	}

	for range min(count, algorithm.batch) {
		point, parent, given := p.nextStartingPoint(study.Space), "", true
		if point == nil {
			point, parent, err = p.suggest(algorithm.sampler, study)
			given = false
		}
		if p.exhausted = errors.Is(err, search.ErrExhausted); p.exhausted || errors.Is(err, search.ErrWait) {
			return nil
		} else if err != nil {
			return err
		}
		if !p.addRecord(&room, api.Trial{Parameters: assignments(p.spec, point), ParentTrial: parent}) {
			return nil
		}
		if p.Status.Seed = algorithm.Seed; given {
			*p.Status.StartingPointsTaken++
		}
		study.History = append(study.History, search.Trial{Point: point, State: search.Running})
	}
	return nil
}

// suggest returns the sampler's next point, and the name of its parent if it has one.
func (p *pass) suggest(sampler search.Sampler, study search.Study) (point search.Point, parent string, err error) {
	if point, err = sampler.Suggest(study); err != nil {
		return nil, "", err
	}
	if breeder, ok := sampler.(search.Breeder); ok {
		if index, ok := breeder.Parent(study); ok {
			parent = p.Status.Trials[index].TrainJobName
		}
	}
	return point, parent, nil
}

func assignments(spec *api.OptimizationJobSpec, point search.Point) []api.ParameterAssignment {
	var values []api.ParameterAssignment
	for _, parameter := range spec.Parameters {
		if value, active := point[parameter.Name]; active {
			values = append(values, api.ParameterAssignment{Name: parameter.Name, Value: value})
		}
	}
	return values
}
