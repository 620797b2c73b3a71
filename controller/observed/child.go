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
	// StopRequested is true once a user has asked for the trial to end.
	StopRequested bool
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
	// Trouble keeps the child from running or from ending.
	Trouble Trouble
	// Failure is what its pods show of the cause, if it has failed.
	Failure Failure
	// Restarted says that the pods which have run since StartTime replace earlier ones.
	Restarted bool
	// Lingering says that Phase is that of the reporting container, and that the child itself will not end.
	Lingering bool
}

// Trouble is a reason of TrialsHealthy, and what to do about it. The zero value is none.
type Trouble struct {
	Reason, Advice string
	// Cause is a part of Advice that stays the same while the cause does.
	Cause string
}

// Failure is why a container or a pod ended badly.
type Failure struct {
	// ExitCode is 0 if there is none.
	ExitCode int32
	Message  string
}
