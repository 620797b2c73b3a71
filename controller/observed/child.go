// Package observed describes what the controller has seen of a trial, in terms
// that do not depend on its kind. Package workload produces these values and
// package plan decides on them.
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
	// Terminating is true once the child has been asked to go away.
	Terminating bool
	// Message is the child's own account of a failure.
	Message string
	// StartTime is zero while the child waits in a queue.
	StartTime time.Time
	// FinishTime is zero until the child says when it finished.
	FinishTime time.Time
	Progress
	// Unread is true while a log that may hold the result is still to be read.
	Unread bool
	// LogError is why that log could not be read so far, and Overdue says that this has lasted too long to delay the job's end.
	LogError string
	Overdue  bool
	// Pushed is true if the child has any metrics in its status.
	Pushed bool
}
