// Package observed describes what the controller has seen of a trial, in terms that do not depend
// on its kind. Packages workload and tracker produce these values, and package plan decides on them.
package observed

import "time"

// Phase is how far a child has come.
type Phase int

const (
	// Active children are queued or running.
	Active Phase = iota
	// Succeeded children ran to their end.
	Succeeded
	// Failed children gave up.
	Failed
)

// Child is the state of the object that runs a trial.
type Child struct {
	Phase Phase
	// StartTime is zero while the child waits in a queue, and FinishTime until the child says when it finished.
	StartTime, FinishTime time.Time
	// Message is the child's own account of a failure, and PastDeadline says that the cause was its time limit.
	Message      string
	PastDeadline bool
	// StopRequested is true once a user has asked for the trial to end.
	StopRequested bool
	// Terminating is true once the child has been asked to go away, which it should have done by DeletionTime.
	Terminating  bool
	DeletionTime time.Time
	Finalizers   []string
}
