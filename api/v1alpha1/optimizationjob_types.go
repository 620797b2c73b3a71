package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// == ignores the order of map and set lists, at any depth; their printed form does not.
// Here and for optional fields, the two sides stand in lists because the server cannot estimate the cost of comparing values of unknown size.
// +optjob:cel:variable:name=sameOrder,expression=`(self != oldSelf || ['%s'.format([dyn(self)])] == ['%s'.format([dyn(oldSelf)])])`

// +optjob:cel:variable:name=hasAdditional,expression=`(has(self.metrics) && has(self.metrics.additional))`
// +optjob:cel:variable:name=hasOutputs,expression=`(has(self.metrics) && has(self.metrics.outputs))`
// +optjob:cel:variable:name=isMetric,expression=`(self.objectives.exists(m, m.metric == o.name) || $hasAdditional && o.name in self.metrics.additional || has(self.pruneAlgorithm) && has(self.pruneAlgorithm.stepMetric) && self.pruneAlgorithm.stepMetric == o.name)`
// +optjob:cel:variable:name=isFinite,expression=`(has(p.searchSpace.categorical) || has(p.searchSpace.discrete) || p.searchSpace.?uniform.step.hasValue() || p.searchSpace.?uniform.type.orValue('') == 'Int' || p.searchSpace.?logUniform.type.orValue('') == 'Int')`
// +optjob:cel:variable:name=hasStartingPoints,expression=`(has(self.startingPoints) && size(self.startingPoints) > 0)`
// +optjob:cel:variable:name=priorsHaveIt,expression=`self.priorTrials.all(t, t.metrics.exists(m, m.name == o.metric))`
// +optjob:cel:variable:name=rank,expression=`self.?metrics.rank.orValue(0)`
// +optjob:cel:variable:name=completions,expression=`self.jobTemplate.spec.?completions.orValue(1)`
// +optjob:cel:variable:name=records,expression=`(has(self.status) && has(self.status.trials) ? size(self.status.trials) : 0)`
// +optjob:cel:variable:name=oldRecords,expression=`(has(oldSelf.status) && has(oldSelf.status.trials) ? size(oldSelf.status.trials) : 0)`

// Each rule on hyperband's resource leaves to the others what they refuse. The quotient is allowed
// its rounding error, so that 0.1 to 0.3 spans a factor of 3.
// +optjob:cel:variable:name=hyperband,expression=`self.searchAlgorithm.hyperband`
// +optjob:cel:variable:name=isHyperband,expression=`self.?searchAlgorithm.hyperband.hasValue()`
// +optjob:cel:variable:name=resource,expression=`$hyperband.resourceParameter`
// +optjob:cel:variable:name=least,expression=`double(has(p.searchSpace.uniform) ? p.searchSpace.uniform.min : p.searchSpace.logUniform.min)`
// +optjob:cel:variable:name=most,expression=`double(has(p.searchSpace.uniform) ? p.searchSpace.uniform.max : p.searchSpace.logUniform.max)`
// +optjob:cel:variable:name=isRange,expression=`(has(p.searchSpace.uniform) ? p.searchSpace.uniform.min.matches($number) && p.searchSpace.uniform.max.matches($number) : has(p.searchSpace.logUniform) && p.searchSpace.logUniform.min.matches($number) && p.searchSpace.logUniform.max.matches($number))`

// OptimizationJob searches for the hyperparameters that give the best value of
// a metric, by running the same training many times. The object is the whole
// experiment: status.trials keeps every result, whatever becomes of the trials.
//
// +genclient
// +genclient:method=GetScale,verb=get,subresource=scale,result=k8s.io/api/autoscaling/v1.Scale
// +genclient:method=UpdateScale,verb=update,subresource=scale,input=k8s.io/api/autoscaling/v1.Scale,result=k8s.io/api/autoscaling/v1.Scale
// +kubebuilder:object:root=true
// +kubebuilder:metadata:annotations="argocd.argoproj.io/sync-wave=-2"
// +kubebuilder:metadata:annotations="argocd.argoproj.io/sync-options=Prune=false,Delete=false"
// +kubebuilder:metadata:annotations="helm.sh/resource-policy=keep"
// +kubebuilder:resource:shortName=optjob
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.parallelTrials,statuspath=.status.active,selectorpath=.status.selector
// +kubebuilder:printcolumn:name="State",type=string,JSONPath=`.status.state`
// +kubebuilder:printcolumn:name="Progress",type=string,JSONPath=`.status.progress`
// +kubebuilder:printcolumn:name="Active",type=integer,JSONPath=`.status.active`
// +kubebuilder:printcolumn:name="Best",type=string,JSONPath=`.status.result.metrics[0].value`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Health",type=string,JSONPath=`.status.conditions[?(@.type=="TrialsHealthy")].reason`
// +kubebuilder:printcolumn:name="Best Trial",type=string,JSONPath=`.status.result.trainJobName`,priority=1
// +kubebuilder:printcolumn:name="Failed",type=integer,JSONPath=`.status.failed`,priority=1
// +kubebuilder:printcolumn:name="GPU Hours",type=string,JSONPath=`.status.gpuHours`,priority=1
// +kubebuilder:validation:XValidation:rule=`size(self.metadata.name) <= 63`,message="metadata.name becomes a label value on each trial; shorten it to 63 characters"
// +kubebuilder:validation:XValidation:rule=`self.metadata.name.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')`,message="metadata.name starts the name of each trial; begin it with a letter and use only lowercase letters, digits and '-'"
// +kubebuilder:validation:XValidation:rule=`$oldRecords == 0 || has(self.status) && has(self.status.trials)`,fieldPath=".status.trials",message="the history cannot be dropped; create a new job to start over"
// +kubebuilder:validation:XValidation:rule=`$records <= self.spec.numTrials || $records <= $oldRecords`,fieldPath=".status.trials",message="no record can be added beyond spec.numTrials; raise it first"
type OptimizationJob struct {
	metav1.TypeMeta `json:",inline"`

	// metadata is the standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec says what to search for, where, and with what budget.
	// +required
	Spec OptimizationJobSpec `json:"spec,omitzero"`

	// status is the history of the search and its best result.
	// +optional
	Status OptimizationJobStatus `json:"status,omitzero"`
}

// OptimizationJobList is a list of OptimizationJobs.
//
// +kubebuilder:object:root=true
type OptimizationJobList struct {
	metav1.TypeMeta `json:",inline"`

	// metadata is the standard list metadata.
	// +optional
	metav1.ListMeta `json:"metadata,omitempty"`

	// items are the jobs.
	Items []OptimizationJob `json:"items"`
}

// OptimizationJobSpec describes a search. Fields that are not called mutable
// cannot be changed, added or removed, because the history would no longer
// describe them.
//
// +kubebuilder:validation:XValidation:rule=`[has(self.trainJobTemplate), has(self.jobTemplate), has(self.workloadTemplate)].exists_one(set, set)`,message="set exactly one of trainJobTemplate, jobTemplate and workloadTemplate"
// +kubebuilder:validation:XValidation:rule=`self.parallelTrials <= self.numTrials`,fieldPath=".parallelTrials",messageExpression=`'parallelTrials (%d) cannot exceed numTrials (%d); lower the first or raise the second'.format([self.parallelTrials, self.numTrials])`
// +kubebuilder:validation:XValidation:rule=`!self.?searchAlgorithm.grid.hasValue() || self.parameters.all(p, $isFinite)`,fieldPath=".parameters",messageExpression=`'parameter %s: grid needs a finite set of values; use categorical, discrete, type Int, or uniform with a step'.format([self.parameters.filter(p, !$isFinite)[0].name])`
// +kubebuilder:validation:XValidation:rule=`!$hasAdditional || self.objectives.all(o, !(o.metric in self.metrics.additional))`,fieldPath=".metrics.additional",messageExpression=`'metric %s is an objective and is recorded already; remove it from metrics.additional'.format([self.objectives.filter(o, o.metric in self.metrics.additional)[0].metric])`
// +kubebuilder:validation:XValidation:rule=`!$hasOutputs || self.metrics.outputs.all(o, !$isMetric)`,fieldPath=".metrics.outputs",messageExpression=`'%s is a metric, and an output is a text; remove it from one of the two'.format([self.metrics.outputs.filter(o, $isMetric)[0].name])`
// +kubebuilder:validation:XValidation:rule=`!$hasAdditional || size(self.objectives) + size(self.metrics.additional) <= 8`,fieldPath=".metrics.additional",messageExpression=`'a record holds 8 metrics, and %d are objectives; shorten metrics.additional to %d'.format([size(self.objectives), 8 - size(self.objectives)])`
// +kubebuilder:validation:XValidation:rule=`size(self.objectives) == 1 || !has(self.searchAlgorithm) || !has(self.searchAlgorithm.cmaes) && !has(self.searchAlgorithm.pbt) && !has(self.searchAlgorithm.reinforce) && !$isHyperband`,fieldPath=".searchAlgorithm",messageExpression=`'%s follows one objective; use tpe, bayesian, sobol, random or grid, or move the other objectives to metrics.additional'.format([has(self.searchAlgorithm.cmaes) ? 'cmaes' : has(self.searchAlgorithm.pbt) ? 'pbt' : has(self.searchAlgorithm.reinforce) ? 'reinforce' : 'hyperband'])`
// +kubebuilder:validation:XValidation:rule=`size(self.objectives) == 1 || !has(self.pruneAlgorithm)`,fieldPath=".pruneAlgorithm",message="a pruner compares trials by one objective; remove pruneAlgorithm, or move the other objectives to metrics.additional"
// +kubebuilder:validation:XValidation:rule=`!self.?pruneAlgorithm.stepMetric.hasValue() || self.pruneAlgorithm.stepMetric != self.objectives[0].metric`,fieldPath=".pruneAlgorithm.stepMetric",messageExpression=`'%s is the objective; name a metric that counts progress, such as epoch, or leave stepMetric out'.format([self.pruneAlgorithm.stepMetric])`
// +kubebuilder:validation:XValidation:rule=`!$isHyperband || !has(self.pruneAlgorithm)`,fieldPath=".pruneAlgorithm",message="hyperband decides itself how far each trial runs; remove pruneAlgorithm, or use another searchAlgorithm"
// +kubebuilder:validation:XValidation:rule=`!$isHyperband || !$hasStartingPoints`,fieldPath=".startingPoints",message="hyperband fills its brackets with points of its own; remove startingPoints, or use another searchAlgorithm"
// +kubebuilder:validation:XValidation:rule=`!$isHyperband || self.parameters.exists(p, p.name == $resource)`,fieldPath=".searchAlgorithm.hyperband.resourceParameter",messageExpression=`'%s is not a parameter; correct the name, or add it with a range from the least to the most that a trial gets'.format([$resource])`
// +kubebuilder:validation:XValidation:rule=`!$isHyperband || self.parameters.exists(p, p.name != $resource)`,fieldPath=".searchAlgorithm.hyperband.resourceParameter",messageExpression=`'parameter %s: hyperband sets its resource and does not search it; add a parameter to search'.format([$resource])`
// +kubebuilder:validation:XValidation:rule=`!$isHyperband || self.parameters.all(p, p.name != $resource || !has(p.when))`,fieldPath=".searchAlgorithm.hyperband.resourceParameter",messageExpression=`'parameter %s: hyperband gives its resource to every trial; remove when'.format([$resource])`
// +kubebuilder:validation:XValidation:rule=`!$isHyperband || self.parameters.all(p, !has(p.when) || p.when.parameter != $resource)`,fieldPath=".searchAlgorithm.hyperband.resourceParameter",messageExpression=`'parameter %s: hyperband reruns a point with more of its resource, so no other parameter can depend on that; remove their when'.format([$resource])`
// +kubebuilder:validation:XValidation:rule=`!$isHyperband || self.parameters.all(p, p.name != $resource || has(p.searchSpace.uniform) || has(p.searchSpace.logUniform))`,fieldPath=".searchAlgorithm.hyperband.resourceParameter",messageExpression=`'parameter %s: hyperband needs a range for its resource; use uniform, from the least to the most that a trial gets'.format([$resource])`
// +kubebuilder:validation:XValidation:rule=`!$isHyperband || self.parameters.all(p, p.name != $resource || !has(p.searchSpace.uniform) || !p.searchSpace.uniform.min.matches($number) || double(p.searchSpace.uniform.min) > 0.0)`,fieldPath=".searchAlgorithm.hyperband.resourceParameter",messageExpression=`'parameter %s: hyperband needs min > 0 for its resource; set min to the least that a trial gets, such as 1'.format([$resource])`
// +kubebuilder:validation:XValidation:rule=`!$isHyperband || self.parameters.all(p, p.name != $resource || !$isRange || $least <= 0.0 || $most <= $least || $most / $least * (1.0 + 1e-12) >= double($hyperband.reductionFactor))`,fieldPath=".searchAlgorithm.hyperband.resourceParameter",messageExpression=`'parameter %s: hyperband reruns a trial with %d times the resource, so max must be at least that many times min; widen the range, or lower reductionFactor'.format([$resource, $hyperband.reductionFactor])`
// +kubebuilder:validation:XValidation:rule=`!self.?searchAlgorithm.pbt.hasValue() || !has(self.pruneAlgorithm)`,fieldPath=".pruneAlgorithm",message="pbt replaces weak trials itself, and a pruned one would leave no checkpoint; remove pruneAlgorithm"
// +kubebuilder:validation:XValidation:rule=`!self.?searchAlgorithm.reinforce.hasValue() || self.parameters.all(p, has(p.searchSpace.categorical))`,fieldPath=".parameters",messageExpression=`'parameter %s: reinforce learns odds for choices; make it categorical, or use tpe'.format([self.parameters.filter(p, !has(p.searchSpace.categorical))[0].name])`
// +kubebuilder:validation:XValidation:rule=`!has(self.priorTrials) || size(self.priorTrials) == 0 || !self.?searchAlgorithm.pbt.hasValue()`,fieldPath=".priorTrials",message="pbt goes on from the checkpoints of its own trials; remove priorTrials, or give their points as startingPoints"
// +kubebuilder:validation:XValidation:rule=`!has(self.priorTrials) || self.objectives.all(o, $priorsHaveIt)`,fieldPath=".priorTrials",messageExpression=`'a prior trial has no value for the objective %s; add it to its metrics, or leave that trial out'.format([self.objectives.filter(o, !$priorsHaveIt)[0].metric])`
// +kubebuilder:validation:XValidation:rule=`!has(self.jobTemplate) || !self.?metrics.container.hasValue() || !has(self.jobTemplate.spec.template.spec) || self.jobTemplate.spec.template.spec.containers.exists(c, c.name == self.metrics.container) || has(self.jobTemplate.spec.template.spec.initContainers) && self.jobTemplate.spec.template.spec.initContainers.exists(c, c.name == self.metrics.container)`,fieldPath=".metrics.container",messageExpression=`'jobTemplate has no container %s; name one of its containers, or leave metrics.container out to read the first'.format([self.metrics.container])`
// +kubebuilder:validation:XValidation:rule=`!self.?trainJobTemplate.spec.trainer.env.hasValue() || size(self.trainJobTemplate.spec.trainer.env) + size(self.parameters) + (self.?searchAlgorithm.pbt.hasValue() ? 3 : 2) <= 128`,fieldPath=".trainJobTemplate.spec.trainer.env",message="a TrainJob holds 128 variables, of which the trial takes two and one for each parameter, and one more under pbt; remove some, or set them in the runtime"
// +kubebuilder:validation:XValidation:rule=`$rank == 0 || !has(self.workloadTemplate)`,fieldPath=".metrics.rank",message="rank is for a Job or a TrainJob; remove it, and pick the pod with workloadTemplate.reporter"
// +kubebuilder:validation:XValidation:rule=`$rank == 0 || !has(self.jobTemplate) || self.jobTemplate.spec.?completionMode.orValue("") == 'Indexed'`,fieldPath=".metrics.rank",message="only the pods of an Indexed Job have ranks; set jobTemplate.spec.completionMode to Indexed, or remove rank"
// +kubebuilder:validation:XValidation:rule=`$rank <= 0 || !has(self.jobTemplate) || $rank < $completions`,fieldPath=".metrics.rank",messageExpression=`'ranks count from 0 and completions is %d, so no pod has rank %d; lower rank, or use -1 for the last'.format([$completions, $rank])`
// +kubebuilder:validation:XValidation:rule=`$rank <= 0 || !self.?trainJobTemplate.spec.trainer.numNodes.hasValue() || $rank < self.trainJobTemplate.spec.trainer.numNodes`,fieldPath=".metrics.rank",messageExpression=`'ranks count nodes from 0 and numNodes is %d, so no pod has rank %d; lower rank, or use -1 for the last'.format([self.trainJobTemplate.spec.trainer.numNodes, $rank])`
// +kubebuilder:validation:XValidation:rule=`self.objectives == oldSelf.objectives`,fieldPath=".objectives",message="objectives is immutable; create a new job to change it"
// +kubebuilder:validation:XValidation:rule=`[self.?searchAlgorithm] == [oldSelf.?searchAlgorithm]`,fieldPath=".searchAlgorithm",message="searchAlgorithm is immutable; create a new job to change it"
// +kubebuilder:validation:XValidation:rule=`[self.?pruneAlgorithm] == [oldSelf.?pruneAlgorithm]`,fieldPath=".pruneAlgorithm",message="pruneAlgorithm is immutable; create a new job to change it"
// +kubebuilder:validation:XValidation:rule=`!has(oldSelf.startingPoints) || [0, 10, 20, 30, 40, 50, 60, 70, 80, 90].all(tens, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].all(ones, tens + ones >= size(oldSelf.startingPoints) || [self.?startingPoints[?(tens + ones)]] == [oldSelf.?startingPoints[?(tens + ones)]]))`,fieldPath=".startingPoints",message="startingPoints is immutable but for appending; keep the stored points, in their order, and add new ones at the end"
// +kubebuilder:validation:XValidation:rule=`[self.?constraints.orValue([])] == [oldSelf.?constraints.orValue([])]`,fieldPath=".constraints",message="constraints is immutable; create a new job to change it"
// +kubebuilder:validation:XValidation:rule=`[self.?priorTrials.orValue([])] == [oldSelf.?priorTrials.orValue([])]`,fieldPath=".priorTrials",message="priorTrials is immutable; create a new job to change it"
// +kubebuilder:validation:XValidation:rule=`self.parameters == oldSelf.parameters`,fieldPath=".parameters",message="parameters is immutable; create a new job to change it"
// +kubebuilder:validation:XValidation:rule=`[self.?managedBy] == [oldSelf.?managedBy]`,fieldPath=".managedBy",message="managedBy is immutable; create a new job to change it"
// +kubebuilder:validation:XValidation:rule=`[self.?metrics] == [oldSelf.?metrics]`,fieldPath=".metrics",message="metrics is immutable; create a new job to change it"
// +kubebuilder:validation:XValidation:rule=`[self.?trainJobTemplate] == [oldSelf.?trainJobTemplate]`,fieldPath=".trainJobTemplate",message="trainJobTemplate is immutable; create a new job to change it"
// +kubebuilder:validation:XValidation:rule=`[self.?jobTemplate] == [oldSelf.?jobTemplate]`,fieldPath=".jobTemplate",message="jobTemplate is immutable; create a new job to change it"
// +kubebuilder:validation:XValidation:rule=`[self.?workloadTemplate] == [oldSelf.?workloadTemplate]`,fieldPath=".workloadTemplate",message="workloadTemplate is immutable; create a new job to change it"
type OptimizationJobSpec struct {
	// objectives name the metrics that rank the trials. The first picks
	// status.result; with several, status.paretoFront lists the trade-offs.
	// Several need random, grid, sobol, tpe or bayesian, and no pruneAlgorithm.
	// +listType=map
	// +listMapKey=metric
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=4
	// +kubebuilder:validation:XValidation:rule=`$sameOrder`,message="the order of objectives is immutable; restore it"
	// +required
	Objectives []Objective `json:"objectives,omitempty"`

	// searchAlgorithm chooses the point that each trial tries. Unset means random.
	// +optional
	SearchAlgorithm *SearchAlgorithm `json:"searchAlgorithm,omitempty"`

	// pruneAlgorithm stops running trials that do worse than others. Unset, none is stopped.
	// It needs a single objective, and a searchAlgorithm other than hyperband.
	// +optional
	PruneAlgorithm *PruneAlgorithm `json:"pruneAlgorithm,omitempty"`

	// parameters are the hyperparameters to search over. A trial finds each in
	// the variable KUBEFLOW_TRAINER_OPT_<name>.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=100
	// +kubebuilder:validation:XValidation:rule=`self.all(p, $followsItsParent)`,messageExpression=`self.filter(p, !$followsItsParent).map(p, 'parameter %s: when.parameter is %s, which is not an earlier categorical parameter, nor an earlier Int, stepped or discrete one; correct the name, or move that parameter up'.format([p.name, p.when.parameter]))[0]`
	// +kubebuilder:validation:XValidation:rule=`$sameOrder`,message="the order of parameters and of their values is immutable; restore it"
	// +required
	Parameters []Parameter `json:"parameters,omitempty"`

	// constraints exclude points, or results. No trial starts at a point that breaks a rule
	// over the parameters, and one that breaks a rule over its metrics is never the result.
	// Admission cannot compile a rule. kubectl optjob check does, and the controller says InvalidSpec.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	// +optional
	Constraints []Constraint `json:"constraints,omitempty"`

	// startingPoints are tried first, in order, and count towards numTrials. Each must lie in
	// the search space. Points may be appended, and are then tried next. An appended point may
	// repeat one whose trials all failed or were stopped. hyperband takes none.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=100
	// +optional
	StartingPoints []StartingPoint `json:"startingPoints,omitempty"`

	// priorTrials are results from elsewhere. Samplers learn from them and do not repeat them.
	// They are not run, not counted and never the result. One outside the search space is ignored.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=200
	// +optional
	PriorTrials []PriorTrial `json:"priorTrials,omitempty"`

	// numTrials is the budget: every record in status.trials counts, failed ones
	// too. Mutable. Raising it reopens a job that has used it up; at or below the
	// number of records, no further trial is added.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	NumTrials int32 `json:"numTrials,omitempty"`

	// parallelTrials is how many trials may run at once, at most numTrials.
	// Mutable, also with kubectl scale. Lowering it stops nothing that runs, so 0
	// drains the job.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000
	// +optional
	ParallelTrials *int32 `json:"parallelTrials,omitempty"`

	// maxFailedTrials is how many failed trials are tolerated; one more fails the
	// job. Unset means no limit, except that the job fails once its first 10
	// trials have all failed. Mutable; raising it reopens a job that it ended.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000
	// +optional
	MaxFailedTrials *int32 `json:"maxFailedTrials,omitempty"`

	// maxTrialsWithoutImprovement ends the search once this many trials in a row have finished
	// without a new best or a gain for the Pareto front. Mutable; raising it reopens a job that it ended.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	MaxTrialsWithoutImprovement *int32 `json:"maxTrialsWithoutImprovement,omitempty"`

	// maxGPUHours ends the search once status.gpuHours and the running trials together have
	// reached it. Mutable; raising it reopens a job that it ended.
	// +kubebuilder:validation:XValidation:rule=`$isPositive`,message="maxGPUHours must be above 0; leave it out for no limit"
	// +optional
	MaxGPUHours Double `json:"maxGPUHours,omitempty"`

	// suspend frees the job's resources now. Running children are deleted, and
	// their trials start again on resume at no cost to the budget. Mutable.
	// +kubebuilder:default=false
	// +optional
	Suspend *bool `json:"suspend,omitempty"`

	// activeDeadlineSeconds ends the search after this long, not counting time
	// spent suspended or finished. Mutable; raising it reopens a job that it ended.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=2147483647
	// +optional
	ActiveDeadlineSeconds *int64 `json:"activeDeadlineSeconds,omitempty"`

	// retainTrials says which finished children to keep, with their pods and
	// logs: All, Best or None. Their records are always kept. Mutable.
	// +kubebuilder:default=All
	// +optional
	RetainTrials RetentionPolicy `json:"retainTrials,omitempty"`

	// managedBy names the controller that runs this job. The built-in one leaves
	// the job alone unless this is unset or
	// trainer.kubeflow.org/optimizationjob-controller.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:XValidation:rule=`self.matches('^[a-z0-9]([-a-z0-9.]*[a-z0-9])?/[-A-Za-z0-9/._~%!$&()*+,;=:]+$')`,message="managedBy must be a path under a domain, such as example.com/controller; leave it out to use the built-in controller"
	// +optional
	ManagedBy *string `json:"managedBy,omitempty"`

	// metrics says what to record besides the objectives, and where to read it.
	// +kubebuilder:validation:XValidation:rule=`$sameOrder`,message="the order of the lists in metrics is immutable; restore it"
	// +optional
	Metrics *MetricsSpec `json:"metrics,omitempty"`

	// trainJobTemplate runs each trial as a Kubeflow TrainJob.
	// +optional
	TrainJobTemplate *TrainJobTemplateSpec `json:"trainJobTemplate,omitempty"`

	// jobTemplate runs each trial as a batch/v1 Job, which needs no Trainer.
	// +optional
	JobTemplate *JobTemplateSpec `json:"jobTemplate,omitempty"`

	// workloadTemplate runs each trial as another kind that embeds pod templates.
	// An administrator has to give the controller rights to that kind.
	// +optional
	WorkloadTemplate *WorkloadTemplateSpec `json:"workloadTemplate,omitempty"`
}

// RetentionPolicy says which finished children to keep.
// +kubebuilder:validation:Enum=All;Best;None
type RetentionPolicy string

const (
	// RetainAll keeps every child that succeeded or failed.
	RetainAll RetentionPolicy = "All"
	// RetainBest keeps the children that status.result and status.paretoFront name.
	RetainBest RetentionPolicy = "Best"
	// RetainNone deletes each child once its result is recorded.
	RetainNone RetentionPolicy = "None"
)
