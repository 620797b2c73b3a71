package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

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
// +kubebuilder:selectablefield:JSONPath=`.status.state`
// +kubebuilder:printcolumn:name="State",type=string,JSONPath=`.status.state`
// +kubebuilder:printcolumn:name="Progress",type=string,JSONPath=`.status.progress`
// +kubebuilder:printcolumn:name="Active",type=integer,JSONPath=`.status.active`
// +kubebuilder:printcolumn:name="Best",type=string,JSONPath=`.status.result.metrics[0].value`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Health",type=string,JSONPath=`.status.conditions[?(@.type=="TrialsHealthy")].reason`
// +kubebuilder:printcolumn:name="Best Trial",type=string,JSONPath=`.status.result.trainJobName`,priority=1
// +kubebuilder:printcolumn:name="Failed",type=integer,JSONPath=`.status.failed`,priority=1
// +kubebuilder:printcolumn:name="GPU Hours",type=string,JSONPath=`.status.gpuHours`,priority=1
//
// +cel:rule=size(self.metadata.name) <= 63
// +cel:message=metadata.name becomes a label value on each trial; shorten it to 63 characters
//
// +cel:rule=self.metadata.name.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')
// +cel:message=metadata.name starts the name of each trial; begin it with a letter and use only lowercase
// +    letters, digits and '-'
//
// +cel:rule=self.?status.trials.hasValue() || size(oldSelf.?status.trials.orValue([])) == 0
// +cel:fieldPath=.status.trials
// +cel:message=the history cannot be dropped; create a new job to start over
//
// +cel:rule=size(self.?status.trials.orValue([])) <= self.spec.numTrials ||
// +    size(self.?status.trials.orValue([])) <= size(oldSelf.?status.trials.orValue([]))
// +cel:fieldPath=.status.trials
// +cel:message=no record can be added beyond spec.numTrials; raise it first
//
// +cel:rule=[self.spec.?jobTemplate] == [oldSelf.spec.?jobTemplate] &&
// +    [self.spec.?trainJobTemplate] == [oldSelf.spec.?trainJobTemplate] &&
// +    [self.spec.?workloadTemplate] == [oldSelf.spec.?workloadTemplate] ||
// +    !oldSelf.?status.trials.hasValue() ||
// +    !oldSelf.status.trials.exists(t, t.state == 'Succeeded' || t.?reason.orValue("") == 'Pruned')
// +cel:fieldPath=.spec
// +cel:message=the template cannot change once a trial has succeeded or been pruned; restore it, or create
// +    a new job
//
// +cel:rule=self.spec.objectives.map(o, o.metric) == oldSelf.spec.objectives.map(o, o.metric) &&
// +    [self.spec.?pruneAlgorithm.stepMetric] == [oldSelf.spec.?pruneAlgorithm.stepMetric] ||
// +    !oldSelf.?status.trials.hasValue() ||
// +    !oldSelf.status.trials.exists(t, t.state == 'Succeeded' || t.?reason.orValue("") == 'Pruned')
// +cel:fieldPath=.spec
// +cel:message=the names of metrics cannot change once a trial has succeeded or been pruned; restore them,
// +    or create a new job
//
// +cel:rule=self.spec.parameters.map(p, p.?argument.orValue("")) ==
// +    oldSelf.spec.parameters.map(p, p.?argument.orValue("")) ||
// +    !oldSelf.?status.trials.hasValue() ||
// +    !oldSelf.status.trials.exists(t, t.state == 'Succeeded' || t.?reason.orValue("") == 'Pruned')
// +cel:fieldPath=.spec.parameters
// +cel:message=an argument cannot change once a trial has succeeded or been pruned; restore it, or create a
// +    new job
//
// +cel:rule=[self.spec.?metrics] == [oldSelf.spec.?metrics] ||
// +    !oldSelf.?status.trials.hasValue() ||
// +    !oldSelf.status.trials.exists(t, t.state == 'Succeeded' || t.?reason.orValue("") == 'Pruned')
// +cel:fieldPath=.spec.metrics
// +cel:message=metrics cannot change once a trial has succeeded or been pruned; restore it, or create a new
// +    job
//
// +cel:rule=[self.spec.?constraints.orValue([])] == [oldSelf.spec.?constraints.orValue([])] ||
// +    !oldSelf.?status.trials.hasValue() ||
// +    !oldSelf.status.trials.exists(t, t.state == 'Succeeded' || t.?reason.orValue("") == 'Pruned')
// +cel:fieldPath=.spec.constraints
// +cel:message=constraints cannot change once a trial has succeeded or been pruned; restore them, or create
// +    a new job
//
// +cel:why=The controller finds the children that it has to replace by the template's version.
// +cel:rule=[self.spec.?workloadTemplate.apiVersion] == [oldSelf.spec.?workloadTemplate.apiVersion] ||
// +    !oldSelf.?status.trials.hasValue() || oldSelf.status.trials.all(t, t.state != 'Running')
// +cel:fieldPath=.spec.workloadTemplate.apiVersion
// +cel:message=the version cannot change while a trial runs; suspend the job first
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
// describe them. But the template, the names of metrics, metrics and constraints
// may change until a trial has succeeded or been pruned.
//
// +cel:rule=[has(self.trainJobTemplate), has(self.jobTemplate), has(self.workloadTemplate)]
// +    .exists_one(set, set)
// +cel:message=set exactly one of trainJobTemplate, jobTemplate and workloadTemplate
//
// +cel:rule=self.parallelTrials <= self.numTrials
// +cel:fieldPath=.parallelTrials
// +cel:messageExpression='parallelTrials (%d) cannot exceed numTrials (%d); lower the first or raise the
// +    second'.format([self.parallelTrials, self.numTrials])
//
// +cel:rule=!self.?searchAlgorithm.grid.hasValue() || self.parameters.all(p,
// +      has(p.searchSpace.categorical) || has(p.searchSpace.discrete) ||
// +      p.searchSpace.?uniform.step.hasValue() ||
// +      p.searchSpace.?uniform.type.or(p.searchSpace.?logUniform.type).orValue("") == 'Int')
// +cel:fieldPath=.parameters
// +cel:messageExpression='parameter %s: grid needs a finite set of values; use categorical, discrete,
// +    type Int, or uniform with a step'.format([self.parameters.filter(p,
// +      !has(p.searchSpace.categorical) && !has(p.searchSpace.discrete) &&
// +      !p.searchSpace.?uniform.step.hasValue() &&
// +      p.searchSpace.?uniform.type.or(p.searchSpace.?logUniform.type).orValue("") != 'Int')[0].name])
//
// +cel:rule=!self.?metrics.additional.hasValue() ||
// +    self.objectives.all(o, !(o.metric in self.metrics.additional))
// +cel:fieldPath=.metrics.additional
// +cel:messageExpression='metric %s is an objective and is recorded already; remove it from
// +    metrics.additional'
// +    .format([self.objectives.filter(o, o.metric in self.metrics.additional)[0].metric])
//
// +cel:rule=!self.?metrics.outputs.hasValue() || self.metrics.outputs.all(output,
// +      !self.objectives.exists(o, o.metric == output.name) &&
// +      !(has(self.metrics.additional) && output.name in self.metrics.additional) &&
// +      output.name != self.?pruneAlgorithm.stepMetric.orValue(""))
// +cel:fieldPath=.metrics.outputs
// +cel:message=an output has the name of a metric, and an output is a text; remove it from one of the two
//
// +cel:rule=size(self.objectives) + size(self.?metrics.additional.orValue([])) <= 8
// +cel:fieldPath=.metrics.additional
// +cel:messageExpression='a record holds 8 metrics, and %d are objectives; shorten metrics.additional to
// +    %d'.format([size(self.objectives), 8 - size(self.objectives)])
//
// +cel:rule=size(self.objectives) == 1 || !has(self.searchAlgorithm) ||
// +    !has(self.searchAlgorithm.cmaes) && !has(self.searchAlgorithm.pbt) &&
// +    !has(self.searchAlgorithm.reinforce) && !has(self.searchAlgorithm.hyperband)
// +cel:fieldPath=.searchAlgorithm
// +cel:message=this algorithm follows one objective; use tpe, bayesian, sobol, random or grid, or move the
// +    other objectives to metrics.additional
//
// +cel:rule=size(self.objectives) == 1 || !has(self.pruneAlgorithm)
// +cel:fieldPath=.pruneAlgorithm
// +cel:message=a pruner compares trials by one objective; remove pruneAlgorithm, or move the other
// +    objectives to metrics.additional
//
// +cel:rule=self.?pruneAlgorithm.stepMetric.orValue("") != self.objectives[0].metric
// +cel:fieldPath=.pruneAlgorithm.stepMetric
// +cel:messageExpression='%s is the objective; name a metric that counts progress, such as epoch, or
// +    leave stepMetric out'.format([self.pruneAlgorithm.stepMetric])
//
// +cel:rule=!self.?searchAlgorithm.hyperband.hasValue() || !has(self.pruneAlgorithm)
// +cel:fieldPath=.pruneAlgorithm
// +cel:message=hyperband decides itself how far each trial runs; remove pruneAlgorithm, or use another
// +    searchAlgorithm
//
// +cel:rule=!self.?searchAlgorithm.hyperband.hasValue() || size(self.?startingPoints.orValue([])) == 0
// +cel:fieldPath=.startingPoints
// +cel:message=hyperband fills its brackets with points of its own; remove startingPoints, or use another
// +    searchAlgorithm
//
// +cel:rule=!self.?searchAlgorithm.hyperband.hasValue() || self.parameters.exists(p,
// +      p.name == self.searchAlgorithm.hyperband.resourceParameter && !has(p.when) &&
// +      (has(p.searchSpace.uniform) || has(p.searchSpace.logUniform)))
// +cel:fieldPath=.searchAlgorithm.hyperband.resourceParameter
// +cel:messageExpression='parameter %s: the resource must be a parameter with a range and no when; correct
// +    the name, or give it a uniform range from the least to the most that a trial gets'
// +    .format([self.searchAlgorithm.hyperband.resourceParameter])
//
// +cel:rule=!self.?searchAlgorithm.hyperband.hasValue() || size(self.parameters) > 1 &&
// +    self.parameters.all(p,
// +      p.?when.parameter.orValue("") != self.searchAlgorithm.hyperband.resourceParameter)
// +cel:fieldPath=.searchAlgorithm.hyperband.resourceParameter
// +cel:messageExpression='hyperband sets %s itself, to rerun a point with more of it; give it other
// +    parameters to search, none of which depends on that one'
// +    .format([self.searchAlgorithm.hyperband.resourceParameter])
//
// +cel:rule=!self.?searchAlgorithm.pbt.hasValue() || !has(self.pruneAlgorithm)
// +cel:fieldPath=.pruneAlgorithm
// +cel:message=pbt replaces weak trials itself, and a pruned one would leave no checkpoint; remove
// +    pruneAlgorithm
//
// +cel:rule=!self.?searchAlgorithm.pbt.hasValue() || size(self.?priorTrials.orValue([])) == 0
// +cel:fieldPath=.priorTrials
// +cel:message=pbt goes on from the checkpoints of its own trials; remove priorTrials, or give their points
// +    as startingPoints
//
// +cel:rule=!has(self.repeats) ||
// +    !self.?searchAlgorithm.hyperband.hasValue() && !self.?searchAlgorithm.pbt.hasValue()
// +cel:fieldPath=.repeats
// +cel:message=hyperband and pbt decide themselves which points run again; remove repeats, or use another
// +    searchAlgorithm
//
// +cel:rule=!self.?searchAlgorithm.reinforce.hasValue() ||
// +    self.parameters.all(p, has(p.searchSpace.categorical))
// +cel:fieldPath=.parameters
// +cel:messageExpression='parameter %s: reinforce learns odds for choices; make it categorical, or use
// +    tpe'.format([self.parameters.filter(p, !has(p.searchSpace.categorical))[0].name])
//
// +cel:rule=!has(self.priorTrials) || self.objectives.all(o,
// +      self.priorTrials.all(t, t.metrics.exists(m, m.name == o.metric)))
// +cel:fieldPath=.priorTrials
// +cel:messageExpression='a prior trial has no value for the objective %s; add it to its metrics, or
// +    leave that trial out'
// +    .format([self.objectives.filter(o,
// +      !self.priorTrials.all(t, t.metrics.exists(m, m.name == o.metric)))[0].metric])
//
// +cel:rule=!self.?jobTemplate.spec.template.spec.hasValue() || !self.?metrics.container.hasValue() ||
// +    self.jobTemplate.spec.template.spec.containers.exists(c, c.name == self.metrics.container) ||
// +    has(self.jobTemplate.spec.template.spec.initContainers) &&
// +    self.jobTemplate.spec.template.spec.initContainers.exists(c, c.name == self.metrics.container)
// +cel:fieldPath=.metrics.container
// +cel:messageExpression='jobTemplate has no container %s; name one of its containers, or leave
// +    metrics.container out to read the first'.format([self.metrics.container])
//
// +cel:rule=size(self.?trainJobTemplate.spec.trainer.env.orValue([])) + size(self.parameters) +
// +    (self.?searchAlgorithm.pbt.hasValue() || has(self.repeats) ? 3 : 2) <= 128
// +cel:fieldPath=.trainJobTemplate.spec.trainer.env
// +cel:message=a TrainJob holds 128 variables, of which the trial takes two and one for each parameter, and
// +    one more with pbt or repeats; remove some, or set them in the runtime
//
// +cel:rule=self.?metrics.rank.orValue(0) == 0 || !has(self.workloadTemplate)
// +cel:fieldPath=.metrics.rank
// +cel:message=rank is for a Job or a TrainJob; remove it, and pick the pod with workloadTemplate.reporter
//
// +cel:rule=self.?metrics.rank.orValue(0) == 0 || !has(self.jobTemplate) ||
// +    self.jobTemplate.spec.?completionMode.orValue("") == 'Indexed'
// +cel:fieldPath=.metrics.rank
// +cel:message=only the pods of an Indexed Job have ranks; set jobTemplate.spec.completionMode to Indexed,
// +    or remove rank
//
// +cel:rule=!self.?metrics.rank.hasValue() || !has(self.jobTemplate) ||
// +    self.metrics.rank < self.jobTemplate.spec.?completions.orValue(1)
// +cel:fieldPath=.metrics.rank
// +cel:messageExpression='ranks count from 0 and completions is %d, so no pod has rank %d; lower rank,
// +    or use -1 for the last'
// +    .format([self.jobTemplate.spec.?completions.orValue(1), self.metrics.rank])
//
// +cel:rule=!self.?metrics.rank.hasValue() || !self.?trainJobTemplate.spec.trainer.numNodes.hasValue() ||
// +    self.metrics.rank < self.trainJobTemplate.spec.trainer.numNodes
// +cel:fieldPath=.metrics.rank
// +cel:messageExpression='ranks count nodes from 0 and numNodes is %d, so no pod has rank %d; lower
// +    rank, or use -1 for the last'
// +    .format([self.trainJobTemplate.spec.trainer.numNodes, self.metrics.rank])
//
// +cel:rule=has(self.jobTemplate) == has(oldSelf.jobTemplate) &&
// +    has(self.trainJobTemplate) == has(oldSelf.trainJobTemplate)
// +cel:message=the kind of a template is immutable; create a new job to change it
//
// +cel:rule=[self.?searchAlgorithm] == [oldSelf.?searchAlgorithm]
// +cel:fieldPath=.searchAlgorithm
// +cel:message=searchAlgorithm is immutable; create a new job to change it
//
// +cel:rule=[self.?pruneAlgorithm.median] == [oldSelf.?pruneAlgorithm.median] &&
// +    [self.?pruneAlgorithm.asha] == [oldSelf.?pruneAlgorithm.asha] &&
// +    [self.?pruneAlgorithm.maxSteps] == [oldSelf.?pruneAlgorithm.maxSteps]
// +cel:fieldPath=.pruneAlgorithm
// +cel:message=pruneAlgorithm is immutable but for its stepMetric; create a new job to change it
//
// +cel:rule=!self.?searchAlgorithm.hyperband.hasValue() || self.parameters == oldSelf.parameters
// +cel:fieldPath=.parameters
// +cel:message=hyperband could not finish its brackets in another search space; create a new job to change
// +    it
//
// +cel:why=CEL has no range(), so tens + ones counts from 0 to 99.
// +cel:rule=!has(oldSelf.startingPoints) ||
// +    [0, 10, 20, 30, 40, 50, 60, 70, 80, 90].all(tens, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].all(ones,
// +      tens + ones >= size(oldSelf.startingPoints) ||
// +      [self.?startingPoints[?(tens + ones)]] == [oldSelf.?startingPoints[?(tens + ones)]]))
// +cel:fieldPath=.startingPoints
// +cel:message=startingPoints is immutable but for appending; keep the stored points, in their order, and
// +    add new ones at the end
//
// +cel:rule=[self.?priorTrials.orValue([])] == [oldSelf.?priorTrials.orValue([])] ||
// +    self.objectives.map(o, o.metric) != oldSelf.objectives.map(o, o.metric)
// +cel:fieldPath=.priorTrials
// +cel:message=priorTrials is immutable, except together with the name of an objective; create a new job to
// +    change it
//
// +cel:rule=[self.?managedBy] == [oldSelf.?managedBy]
// +cel:fieldPath=.managedBy
// +cel:message=managedBy is immutable; create a new job to change it
type OptimizationJobSpec struct {
	// objectives name the metrics that rank the trials. The first picks
	// status.result; with several, status.paretoFront lists the trade-offs.
	// Several need random, grid, sobol, tpe or bayesian, and no pruneAlgorithm.
	// +listType=map
	// +listMapKey=metric
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=4
	// +required
	//
	// +cel:rule=self.map(o, [o.direction, o.strategy, o.?goal.orValue("")]) ==
	// +    oldSelf.map(o, [o.direction, o.strategy, o.?goal.orValue("")])
	// +cel:message=objectives is immutable but for the names of its metrics; create a new job to change it
	Objectives []Objective `json:"objectives,omitempty"`

	// searchAlgorithm chooses the point that each trial tries. Unset means random.
	// +optional
	SearchAlgorithm *SearchAlgorithm `json:"searchAlgorithm,omitempty"`

	// pruneAlgorithm stops running trials that do worse than others. Unset, none is stopped.
	// It needs a single objective, and a searchAlgorithm other than hyperband.
	// +optional
	PruneAlgorithm *PruneAlgorithm `json:"pruneAlgorithm,omitempty"`

	// parameters are the hyperparameters to search over. A trial finds each in
	// the variable KUBEFLOW_TRAINER_OPT_<name>. Their search spaces may grow, except under hyperband.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=100
	// +required
	//
	// +cel:why=Of a parameter and its parent, the first in the list must be the parent.
	// +cel:rule=self.all(child, !has(child.when) ||
	// +      self.filter(p, p.name in [child.name, child.when.parameter])[0].name != child.name)
	// +cel:messageExpression=self.filter(child, has(child.when) &&
	// +      self.filter(p, p.name in [child.name, child.when.parameter])[0].name == child.name)
	// +    .map(child, 'parameter %s: when.parameter is %s, which is not an earlier parameter; correct
	// +    the name, or move that parameter up'.format([child.name, child.when.parameter]))[0]
	//
	// +cel:rule=self.all(p, has(p.searchSpace.categorical) || has(p.searchSpace.discrete) ||
	// +      p.searchSpace.?uniform.step.hasValue() ||
	// +      p.searchSpace.?uniform.type.or(p.searchSpace.?logUniform.type).orValue("") == 'Int' ||
	// +      !self.exists(child, has(child.when) && child.when.parameter == p.name))
	// +cel:message=a when names a continuous parameter, which would never have its values; name a
	// +    categorical, discrete, stepped or Int one
	//
	// +cel:why=Two parameters that both have a when may never exist together.
	// +cel:rule=self.all(p, !has(p.argument) || self.all(other, other.name == p.name ||
	// +      has(p.when) && has(other.when) || other.?argument.orValue('--' + other.name) != p.argument))
	// +cel:message=two parameters have the same argument, so the program would see only one; change one
	//
	// +cel:rule=self.map(p, p.name) == oldSelf.map(p, p.name)
	// +cel:message=the names and the order of parameters are immutable; create a new job to change them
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

	// repeats runs points several times, and ranks them by their means. It does not go with hyperband or pbt.
	// Mutable; adding it with top and more trials reopens a job that has ended.
	// +optional
	Repeats *Repeats `json:"repeats,omitempty"`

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
	// +cel:rule=!self.matches($number) || double(self) > 0.0
	// +cel:message=maxGPUHours must be above 0; leave it out for no limit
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
	// +cel:rule=self.matches('^[a-z0-9]([-a-z0-9.]*[a-z0-9])?/[-A-Za-z0-9/._~%!$&()*+,;=:]+$')
	// +cel:message=managedBy must be a path under a domain, such as example.com/controller; leave it out to
	// +    use the built-in controller
	// +optional
	ManagedBy *string `json:"managedBy,omitempty"`

	// metrics says what to record besides the objectives, and where to read it.
	// +optional
	Metrics *MetricsSpec `json:"metrics,omitempty"`

	// trainJobTemplate runs each trial as a Kubeflow TrainJob.
	// +optional
	TrainJobTemplate *TrainJobTemplateSpec `json:"trainJobTemplate,omitempty"`

	// jobTemplate runs each trial as a batch/v1 Job, which needs no Trainer.
	// +optional
	JobTemplate *JobTemplateSpec `json:"jobTemplate,omitempty"`

	// workloadTemplate runs each trial as another kind that embeds pod templates, or as a pipeline.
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
