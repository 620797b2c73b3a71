package v1alpha1

const (
	// ControllerName is the value of spec.managedBy that this controller answers to.
	ControllerName = "trainer.kubeflow.org/optimizationjob-controller"

	// LabelOptimizationJob holds the job's name on each of its children.
	LabelOptimizationJob = "trainer.kubeflow.org/optimization-job"

	// AnnotationStop, set to "true" on a child, stops its trial.
	AnnotationStop = "trainer.kubeflow.org/stop"

	// AnnotationHistory holds a job's own name once it has trials. The controller sets it, so that a copy
	// which is created under that name waits for its status, and does not run the search again.
	AnnotationHistory = "trainer.kubeflow.org/history"
)

// Environment variables of a trial.
const (
	// EnvParameterPrefix, followed by a parameter's name as written, holds its value.
	EnvParameterPrefix = "KUBEFLOW_TRAINER_OPT_"
	// EnvParameters holds the point as one JSON object, with numbers as numbers.
	EnvParameters = "OPTJOB_PARAMETERS"
	// EnvTrialName holds the name of the trial's child.
	EnvTrialName = "OPTJOB_TRIAL_NAME"
	// EnvTrialIndex holds the trial's position in the history, from 0.
	EnvTrialIndex = "OPTJOB_TRIAL_INDEX"
	// EnvRepeat holds, with spec.repeats, the number of this run of its point, from 0.
	EnvRepeat = "OPTJOB_REPEAT"
	// EnvParentTrialName holds, under pbt, the name of the trial whose checkpoint to load, or nothing.
	EnvParentTrialName = "OPTJOB_PARENT_TRIAL_NAME"
)

// ReferenceArguments, as a whole item of a command or of args, becomes the arguments of a trial's parameters.
const ReferenceArguments = "$(OPTJOB_ARGUMENTS)"

// Condition types of an OptimizationJob.
const (
	// ConditionCreated is true once trials are being created, and false while something prevents that.
	ConditionCreated = "Created"
	// ConditionSuspended is true while spec.suspend holds an unfinished job.
	ConditionSuspended = "Suspended"
	// ConditionComplete is true when the search has ended with a result.
	ConditionComplete = "Complete"
	// ConditionFailed is true when the search has given up.
	ConditionFailed = "Failed"
	// ConditionTrialsHealthy is false while something keeps trials from running, from ending or from giving a true result.
	ConditionTrialsHealthy = "TrialsHealthy"
	// ConditionReconciling is true while the search is under way, and absent otherwise. Flux and Helm wait for that, through kstatus.
	ConditionReconciling = "Reconciling"
	// ConditionStalled is true while the job has failed or is blocked until someone acts, and absent otherwise. Flux and Helm then stop waiting.
	ConditionStalled = "Stalled"
)

// Reasons of the TrialsHealthy condition.
const (
	// ReasonHealthy means that no trial is known to be in trouble.
	ReasonHealthy = "Healthy"
	// ReasonPodsRefused means that a child exists, and its pods are refused or are not made.
	ReasonPodsRefused = "PodsRefused"
	// ReasonUnschedulable means that no node fits a pod.
	ReasonUnschedulable = "Unschedulable"
	// ReasonContainerNotStarting means that an image, a secret or a volume is missing, or that a container keeps crashing.
	ReasonContainerNotStarting = "ContainerNotStarting"
	// ReasonQueued means that a child waits in a queue.
	ReasonQueued = "Queued"
	// ReasonChildNotEnding means that a stopped child or a deleted pod does not go away, or that a pod outlives the reporting container.
	ReasonChildNotEnding = "ChildNotEnding"
	// ReasonInterrupted means that a trial is interrupted again and again, and gets no further.
	ReasonInterrupted = "Interrupted"
	// ReasonMetricAmbiguous means that a metric's name fits two series of a log. If the metric would rank the trial, this is also
	// the reason of Created while the name can be corrected, and after that the reason of the failed trial.
	ReasonMetricAmbiguous = "MetricAmbiguous"
	// ReasonStepMissing means that trials report the objective but never the pruner's stepMetric.
	ReasonStepMissing = "StepMissing"
	// ReasonLogUnreadable means that a trial's log cannot be read, for now or for good.
	ReasonLogUnreadable = "LogUnreadable"
)

// Reasons of the Created condition.
const (
	// ReasonNoTrialYet means that no child has been seen or refused so far.
	ReasonNoTrialYet = "NoTrialYet"
	// ReasonTrialsCreated means that the API server accepts the job's children.
	ReasonTrialsCreated = "TrialsCreated"
	// ReasonTrialCreationFailed means that a child was refused, or that its kind is not available.
	ReasonTrialCreationFailed = "TrialCreationFailed"
	// ReasonIncompatibleCRD means that the installed CRD would drop status.trials.
	ReasonIncompatibleCRD = "IncompatibleCRD"
	// ReasonInvalidSpec means that the job has a mistake which admission did not see, such as a rule that does not compile.
	ReasonInvalidSpec = "InvalidSpec"
	// ReasonHistoryMissing means that the job is a saved copy of one that had trials, and its status has not been put back.
	ReasonHistoryMissing = "HistoryMissing"
)

// ReasonRunning is the reason of the Reconciling condition.
const ReasonRunning = "Running"

// Reasons of the Suspended condition.
const (
	// ReasonSuspended means that spec.suspend is true.
	ReasonSuspended = "Suspended"
	// ReasonResumed means that the job is no longer held.
	ReasonResumed = "Resumed"
)

// Reasons of the Complete condition. A trial that is stopped because the job
// ends carries the job's reason.
const (
	// ReasonMaxTrialsReached means that numTrials trials have finished.
	ReasonMaxTrialsReached = "MaxTrialsReached"
	// ReasonGoalReached means that a trial met the goal.
	ReasonGoalReached = "GoalReached"
	// ReasonSearchSpaceExhausted means that every point has been tried.
	ReasonSearchSpaceExhausted = "SearchSpaceExhausted"
	// ReasonDeadlineExceeded means that activeDeadlineSeconds have passed.
	ReasonDeadlineExceeded = "DeadlineExceeded"
	// ReasonNoImprovement means that maxTrialsWithoutImprovement trials in a row have brought nothing better.
	ReasonNoImprovement = "NoImprovement"
	// ReasonGPUHoursExceeded means that maxGPUHours have been spent.
	ReasonGPUHoursExceeded = "GPUHoursExceeded"
)

// Reasons of the Failed condition.
const (
	// ReasonTooManyFailedTrials means that more trials failed than the job tolerates.
	ReasonTooManyFailedTrials = "TooManyFailedTrials"
	// ReasonNoSuccessfulTrial means that the search ended without a result.
	ReasonNoSuccessfulTrial = "NoSuccessfulTrial"
	// ReasonTrialHistoryExhausted means that the object has no room for another record.
	ReasonTrialHistoryExhausted = "TrialHistoryExhausted"
)

// Reasons of a failed trial, whatever the kind of its child.
const (
	// ReasonTrainJobFailed means that the child failed.
	ReasonTrainJobFailed = "TrainJobFailed"
	// ReasonTrainJobDeleted means that the child was deleted before its result was recorded.
	ReasonTrainJobDeleted = "TrainJobDeleted"
	// ReasonMetricsUnavailable means that the child succeeded without reporting an objective.
	ReasonMetricsUnavailable = "MetricsUnavailable"
	// ReasonMetricInvalid means that an objective was reported, but not as a finite number.
	ReasonMetricInvalid = "MetricInvalid"
	// ReasonDisrupted means that the trial was interrupted ten times in a row, and got no further. It says nothing about the parameters.
	ReasonDisrupted = "Disrupted"
)

// MessageDisrupted starts the message of a stored TrainJobFailed record whose pod was evicted or preempted, or lost its node.
// The controller runs such a trial again, so it writes no such record.
const MessageDisrupted = "Disrupted: "

// ReasonPruned is the reason of a trial that spec.pruneAlgorithm stopped.
const ReasonPruned = "Pruned"

// ReasonStoppedByUser is the reason of a trial whose child was given AnnotationStop.
const ReasonStoppedByUser = "StoppedByUser"

// ReasonConstraintViolated is the reason of a succeeded trial whose metrics break a rule of spec.constraints,
// and of one that was stopped because an edit of those excludes its point.
const ReasonConstraintViolated = "ConstraintViolated"

// Reasons that only Events have. Events also use the reasons above.
const (
	// ReasonReopened means that the limit that had ended the job was raised.
	ReasonReopened = "Reopened"
	// ReasonEdited means that the template or the metrics have changed, and unfinished trials follow.
	ReasonEdited = "Edited"
	// ReasonAdopted means that TrainJobs made by Trainer's own controller became the first trials.
	ReasonAdopted = "Adopted"
)
