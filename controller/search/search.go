// Package search chooses the points that a hyperparameter search tries.
//
// A sampler is a pure function of a Study, so a restart changes nothing. Every Domain numbers its values and maps the
// unit interval onto them. Samplers work on those numbers, and leave bounds, steps and printing to the domain.
package search

import "errors"

// ErrExhausted says that every point of the space has been tried. Under constraints, it says that no legal one could be found.
var ErrExhausted = errors.New("every point of the search space has been tried")

// ErrWait says that nothing can be suggested until a running trial finishes.
var ErrWait = errors.New("the next trial depends on one that is still running")

// State says what became of a trial.
type State int

const (
	// Running trials have no result yet.
	Running State = iota
	// Succeeded trials have a value for every objective.
	Succeeded
	// Failed trials ended without a usable result.
	Failed
	// Pruned trials were stopped for doing worse than others.
	Pruned
	// Abandoned trials were deleted or stopped from outside, which says nothing about their points.
	Abandoned
)

// Trial is one entry of the history.
type Trial struct {
	// Point need not belong to the space, nor spell its numbers as a sampler would.
	Point Point
	State State
	// Values holds the objectives, all to be minimised, or is nil if any lacks a value. A pruned trial has its last.
	Values []float64
	// Rungs holds the first objective, to be minimised, at each of a pruner's rungs that the trial reached.
	// It may hold NaN, and Skipped.
	Rungs []float64
	// CompletionIndex orders the finished trials.
	CompletionIndex int
	// Excess holds, for each rule on a succeeded trial's metrics, how far it is from keeping it. Above 0 it breaks the rule.
	Excess []float64
	// Prior marks a result from elsewhere. It may be on another scale than the study's own.
	Prior bool
}

// Study is all that a sampler may know. The index of the next trial is len(History).
type Study struct {
	Space   Space
	Seed    uint64
	Budget  int
	History []Trial
	// Constraints make some points of the space illegal. No sampler suggests those.
	Constraints []Constraint
}

// Sampler chooses points.
type Sampler interface {
	// Suggest returns a point that is not in the history, or ErrExhausted when there is none.
	// It may return ErrWait, but only while a trial is running.
	Suggest(Study) (Point, error)
}

// Breeder is a sampler whose trials go on from the checkpoints of earlier ones. A point means something else after each
// checkpoint, so unlike other samplers it repeats points and is never exhausted.
type Breeder interface {
	Sampler
	// Parent returns the index of the succeeded trial that goes with the point that Suggest returned for the same study,
	// or false if that point starts from nothing.
	Parent(Study) (int, bool)
}

// Exhausted reports whether every legal point of the space is known to be in the history, in whatever state.
// Its cost follows the size of the history, not that of the space.
func (s Study) Exhausted() bool {
	w := walk{Study: s, steps: briefWalk}
	return w.from(make(position, len(s.Space)), newTried(s.History)) == nil && w.steps > 0
}
