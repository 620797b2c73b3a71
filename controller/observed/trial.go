package observed

import "time"

// Grace is how long a wait is taken for the usual one, of which nobody needs to hear.
const Grace = 10 * time.Second

// Trial is what is known of an unfinished trial, over all of its attempts. An attempt is one run of its reporting container.
type Trial struct {
	Progress
	// JudgedRungs is how many of the rungs the pruner has judged.
	JudgedRungs int
	// Fleeting says that a restarted controller might not find the reports again, since they are pushed or the log is long.
	Fleeting bool

	// Attempt identifies the latest attempt. PlacedTime is when its pod got a node, and Ended says that it is over.
	Attempt    string
	PlacedTime time.Time
	Ended      bool
	// Interrupted says that it was cut short from outside. Cause is that of the trial's latest interruption.
	Interrupted bool
	Cause       string
	// Broken says that no operator will make up for that, because a pod answered by exiting with 0.
	Broken bool
	// Evicted says that the child is itself a pod, and that it may have been the cluster that removed it.
	Evicted bool
	// PhaseBeforeRemoval is what such a child had come to, by its reporting container, before it was removed.
	PhaseBeforeRemoval Phase
	// Interruptions leaves out suspensions. Stalls is how many of them in a row have brought no new step.
	Interruptions, Stalls int32

	// GPUSeconds is the time of all its pods so far, and GPUs what they hold now.
	GPUSeconds, GPUs int64

	// Unread is true while something that decides the outcome is still to be read.
	Unread bool
	// LogError is why that could not be read so far, and Overdue says that this has lasted too long to delay the job's end.
	LogError string
	Overdue  bool
	// CatchingUp is true while a log that has just been opened may hold more than has been read.
	CatchingUp bool
	// Draining is true while pods of a deleted child are still shutting down.
	Draining bool

	// Trouble keeps the pods from running or from ending.
	Trouble Trouble
	// Failure is the first thing that went wrong in the pods of the latest attempt.
	Failure Failure
	// Outlived is set while a pod goes on although its reporting container has ended for good.
	Outlived *Outlived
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

// Outlived describes a reporting container that has ended, and what still runs.
type Outlived struct {
	Pod, Container string
	ExitCode       int32
	ExitTime       time.Time
	// Sidecars are the template's containers that still run in its pod, and Proxies those that were injected.
	Sidecars, Proxies []string
	// Busy says that a container of the template still runs in any pod of the trial.
	Busy bool
}
