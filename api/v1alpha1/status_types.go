package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// The rule on the order of trials mentions oldSelf because a reordered map list counts as unchanged,
// and on an unchanged value the server only warns about a rule that does not.

// OptimizationJobStatus is the history of a search, and what follows from it.
//
// +cel:rule=!has(oldSelf.seed) || [self.?seed] == [oldSelf.?seed]
// +cel:fieldPath=.seed
// +cel:message=the seed of a search that has started cannot change; create a new job for another seed
type OptimizationJobStatus struct {
	// conditions are Created, Suspended, Complete, Failed and TrialsHealthy, and for kstatus
	// Reconciling and Stalled. While TrialsHealthy is False, its message names a trial that is in trouble and says what to do.
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=100
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// observedGeneration is the generation of the spec that this status answers.
	// +kubebuilder:validation:Minimum=0
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// state sums up the conditions: Running, Blocked (Created is false),
	// Suspended, Complete or Failed.
	// +optional
	State JobState `json:"state,omitempty"`

	// progress is the number of finished trials over the budget, as in "12/60".
	// +kubebuilder:validation:MaxLength=16
	// +optional
	Progress string `json:"progress,omitempty"`

	// result is the best succeeded trial so far that keeps the constraints, by the first objective.
	// Ties go to the one that is better in the next objective, and then to the earlier trial.
	// Under hyperband it is among those that had the most of the resource. With repeats it is the first run of the best point.
	// +optional
	Result *Result `json:"result,omitempty"`

	// paretoFront names, when there are several objectives, the succeeded trials
	// that no other matches in all of them and beats in one.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=1000
	// +kubebuilder:validation:items:MaxLength=63
	// +optional
	ParetoFront []string `json:"paretoFront,omitempty"`

	// trials is the history, in the order of index. A record is saved before its
	// child is created, is never removed, and never changes once it is finished.
	// +listType=map
	// +listMapKey=trainJobName
	// +kubebuilder:validation:MaxItems=1000
	// +cel:rule=size(self + oldSelf) == size(self)
	// +cel:message=no record can be removed from the history; create a new job to start over
	// +cel:rule=size(oldSelf) == 0 || self.map(t, t.index).isSorted()
	// +cel:message=records must stay in the order of their index; append new ones at the end
	// +optional
	Trials []Trial `json:"trials,omitempty"`

	// startingPointsTaken is how many of spec.startingPoints have had their turn.
	// +kubebuilder:validation:Minimum=0
	// +optional
	StartingPointsTaken *int32 `json:"startingPointsTaken,omitempty"`

	// templateHash identifies the template that unfinished trials were started from. It is set while that can change.
	// +kubebuilder:validation:MaxLength=16
	// +optional
	TemplateHash string `json:"templateHash,omitempty"`

	// metricsHash identifies the way in which their objectives have been read. It is set while that can change.
	// +kubebuilder:validation:MaxLength=16
	// +optional
	MetricsHash string `json:"metricsHash,omitempty"`

	// outdatedTrials is how many trials had finished when one of those two last changed.
	// They stay on record, but samplers and pruners learn nothing from them.
	// +kubebuilder:validation:Minimum=0
	// +optional
	OutdatedTrials int32 `json:"outdatedTrials,omitempty"`

	// units holds the unit of each metric that is printed with one. All records have their values in that unit.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	// +optional
	Units []MetricUnit `json:"units,omitempty"`

	// seed is the seed in use, so that a restored or repeated search draws the same points.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	Seed *int64 `json:"seed,omitempty"`

	// active is the number of running trials.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Active int32 `json:"active"`

	// succeeded is the number of succeeded trials.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Succeeded int32 `json:"succeeded"`

	// failed is the number of failed trials.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Failed int32 `json:"failed"`

	// earlyStopped is the number of trials that the controller stopped.
	// +kubebuilder:validation:Minimum=0
	// +optional
	EarlyStopped int32 `json:"earlyStopped"`

	// selector is the label selector of the job's children.
	// +kubebuilder:validation:MaxLength=128
	// +optional
	Selector string `json:"selector,omitempty"`

	// gpuHours is the sum of the trials' gpuSeconds, in hours.
	// +kubebuilder:validation:MaxLength=32
	// +optional
	GPUHours string `json:"gpuHours,omitempty"`

	// startTime is when the job first ran.
	// +optional
	StartTime *metav1.Time `json:"startTime,omitempty"`

	// completionTime is when the job ended. It is cleared when the job reopens.
	// +optional
	CompletionTime *metav1.Time `json:"completionTime,omitempty"`

	// inactiveSeconds is how long the job has been suspended or finished since
	// startTime, a current pause aside. It does not count towards the deadline.
	// +kubebuilder:validation:Minimum=0
	// +optional
	InactiveSeconds int64 `json:"inactiveSeconds,omitempty"`
}

// JobState sums up an OptimizationJob in one word.
// +kubebuilder:validation:Enum=Running;Blocked;Suspended;Complete;Failed
type JobState string

const (
	// JobRunning means that the search is under way.
	JobRunning JobState = "Running"
	// JobBlocked means that a trial cannot be created; the Created condition says why.
	JobBlocked JobState = "Blocked"
	// JobSuspended means that spec.suspend holds the search.
	JobSuspended JobState = "Suspended"
	// JobComplete means that the search has ended with a result.
	JobComplete JobState = "Complete"
	// JobFailed means that the search has given up.
	JobFailed JobState = "Failed"
)

// Finished reports whether the search has ended. Raising a limit may reopen it.
func (s JobState) Finished() bool {
	return s == JobComplete || s == JobFailed
}

// Result is the best trial of a search.
// +structType=atomic
type Result struct {
	// trainJobName is the name of the trial's child, whatever its kind.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +required
	TrainJobName string `json:"trainJobName,omitempty"`

	// parameters are the values that the trial ran with.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=100
	// +optional
	Parameters []ParameterAssignment `json:"parameters,omitempty"`

	// metrics are the trial's objectives, then its additional metrics. With repeats they are the means over the point's succeeded runs.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	// +optional
	Metrics []Metric `json:"metrics,omitempty"`

	// outputs are the texts of spec.metrics.outputs that the trial reported.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=4
	// +optional
	Outputs []Output `json:"outputs,omitempty"`
}

// Trial is the record of one run of the template.
//
// +structType=atomic
type Trial struct {
	// trainJobName is the name of the trial's child, whatever its kind.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +required
	TrainJobName string `json:"trainJobName,omitempty"`

	// index is the trial's position in the history, from 0.
	// +kubebuilder:validation:Minimum=0
	// +required
	Index int32 `json:"index"`

	// parentTrial names, under pbt, the trial whose checkpoint this one goes on from.
	// +kubebuilder:validation:MaxLength=63
	// +optional
	ParentTrial string `json:"parentTrial,omitempty"`

	// repeat is the number of this run of its point, from 0.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Repeat int32 `json:"repeat,omitempty"`

	// parameters are the values to try. A parameter whose condition does not hold is left out.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=100
	// +optional
	Parameters []ParameterAssignment `json:"parameters,omitempty"`

	// metrics are the objectives, then the additional metrics, as far as they
	// were reported as finite numbers.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	// +optional
	Metrics []Metric `json:"metrics,omitempty"`

	// outputs are the texts of spec.metrics.outputs that the trial reported.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=4
	// +optional
	Outputs []Output `json:"outputs,omitempty"`

	// rungs holds the objective at each of the pruner's rungs that the trial has
	// reached. It is NaN where that was not a finite number, and empty for a rung that
	// the trial skipped by resuming from a checkpoint.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	// +kubebuilder:validation:items:MaxLength=24
	// +optional
	Rungs []string `json:"rungs,omitempty"`

	// curve is the way to the first objective's value. It is written when the trial ends, unless the history has no room to spare.
	// +optional
	Curve *Curve `json:"curve,omitempty"`

	// state is Pending (no child seen yet), Running, Succeeded, Failed or EarlyStopped.
	// +required
	State TrialState `json:"state,omitempty"`

	// reason says in one word why the trial failed or was stopped. A succeeded trial has
	// none, or ConstraintViolated.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	Reason string `json:"reason,omitempty"`

	// message is the cause of a failure, such as the last line of a traceback, in at most
	// 200 bytes. It, exitCode, interruptions and progress are left out if the history
	// has no room to spare.
	// +kubebuilder:validation:MaxLength=200
	// +optional
	Message string `json:"message,omitempty"`

	// exitCode is that of the container whose failure ended the trial.
	// +optional
	ExitCode *int32 `json:"exitCode,omitempty"`

	// creationTime is when the record was added.
	// +optional
	CreationTime *metav1.Time `json:"creationTime,omitempty"`

	// startTime is when the child last started or, once it has one, when its reporting pod
	// got a node. It is unset while the child waits in a queue.
	// +optional
	StartTime *metav1.Time `json:"startTime,omitempty"`

	// completionTime is when the trial finished.
	// +optional
	CompletionTime *metav1.Time `json:"completionTime,omitempty"`

	// completionIndex is the trial's position in the order of finishing, from 0.
	// +kubebuilder:validation:Minimum=0
	// +optional
	CompletionIndex *int32 `json:"completionIndex,omitempty"`

	// gpuSeconds is the GPUs and other accelerators of each of the trial's pods, times the
	// seconds that the pod held a node. While the trial runs, it is as of progress.time.
	// +kubebuilder:validation:Minimum=0
	// +optional
	GPUSeconds int64 `json:"gpuSeconds,omitempty"`

	// interruptions is how often a pod of the trial was evicted, preempted, deleted or lost
	// with its node, so that the trial had to run again. Suspensions do not count.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Interruptions int32 `json:"interruptions,omitempty"`

	// progress lets a restarted controller go on with an unfinished trial.
	// +optional
	Progress *TrialProgress `json:"progress,omitempty"`
}

// Curve is a sample of the values that a trial has reported.
type Curve struct {
	// steps are the steps of the values, in rising order.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MaxLength=24
	// +required
	Steps []string `json:"steps,omitempty"`

	// values has a number for each step, or NaN.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MaxLength=24
	// +required
	Values []string `json:"values,omitempty"`

	// counted says that the trial printed no step, so that the steps count its reports.
	// +optional
	Counted bool `json:"counted,omitempty"`
}

// MetricUnit is the unit of a metric.
type MetricUnit struct {
	// metric is the metric's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	// +required
	Metric string `json:"metric,omitempty"`

	// unit is the first with which a trial printed it, such as ms.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=8
	// +required
	Unit string `json:"unit,omitempty"`
}

// TrialProgress is what the controller knows of an unfinished trial, beside the rest of its record.
// An attempt is one run of the trial's reporting container.
type TrialProgress struct {
	// time is when this was saved.
	// +required
	Time metav1.Time `json:"time,omitzero"`

	// attempt is the UID of the reporting pod, a slash, and the container's restart count.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	Attempt string `json:"attempt,omitempty"`

	// resumed says that there was an attempt before this one.
	// +optional
	Resumed bool `json:"resumed,omitempty"`

	// interrupted says that this attempt was interrupted.
	// +optional
	Interrupted bool `json:"interrupted,omitempty"`

	// cause is that of the trial's latest interruption.
	// +kubebuilder:validation:MaxLength=200
	// +optional
	Cause string `json:"cause,omitempty"`

	// stalls is how many interruptions in a row have brought no new step.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Stalls int32 `json:"stalls,omitempty"`

	// firstStep is the lowest step at which the objective was reported.
	// +kubebuilder:validation:MaxLength=24
	// +optional
	FirstStep string `json:"firstStep,omitempty"`

	// step is the highest.
	// +kubebuilder:validation:MaxLength=24
	// +optional
	Step string `json:"step,omitempty"`

	// stride is the number of steps from one report to the next.
	// +kubebuilder:validation:MaxLength=24
	// +optional
	Stride string `json:"stride,omitempty"`

	// objectiveSteps holds the step of each objective's value, or nothing where none was printed.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	// +kubebuilder:validation:items:MaxLength=24
	// +optional
	ObjectiveSteps []string `json:"objectiveSteps,omitempty"`

	// lastReport says that the attempt which gave those values reported nothing after them.
	// +optional
	LastReport bool `json:"lastReport,omitempty"`

	// judgedRungs is how many of the rungs the pruner has judged.
	// +kubebuilder:validation:Minimum=0
	// +optional
	JudgedRungs int32 `json:"judgedRungs,omitempty"`
}

// TrialState is where a trial stands.
// +kubebuilder:validation:Enum=Pending;Running;Succeeded;Failed;EarlyStopped
type TrialState string

const (
	// TrialPending means that the trial is recorded and its child has not been seen.
	TrialPending TrialState = "Pending"
	// TrialRunning means that the child has been seen and has no result yet.
	TrialRunning TrialState = "Running"
	// TrialSucceeded means that the child succeeded and reported every objective.
	TrialSucceeded TrialState = "Succeeded"
	// TrialFailed means that the trial has no result.
	TrialFailed TrialState = "Failed"
	// TrialEarlyStopped means that the controller stopped the trial.
	TrialEarlyStopped TrialState = "EarlyStopped"
)

// Finished reports whether a record in this state is final.
func (s TrialState) Finished() bool {
	return s != TrialPending && s != TrialRunning
}

// ParameterAssignment is the value of one parameter.
type ParameterAssignment struct {
	// name is the parameter's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	// +required
	Name string `json:"name,omitempty"`

	// value is the text that the parameter's variable holds.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	// +required
	Value string `json:"value,omitempty"`
}

// Metric is one reported value.
type Metric struct {
	// name is the metric's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	// +required
	Name string `json:"name,omitempty"`

	// value is a finite decimal number.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	// +required
	Value string `json:"value,omitempty"`
}

// Output is one reported text.
type Output struct {
	// name is the output's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	// +required
	Name string `json:"name,omitempty"`

	// value is the text that was reported last or, under the strategy Best, at the best step.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=2048
	// +required
	Value string `json:"value,omitempty"`
}
