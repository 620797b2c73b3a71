package v1alpha1

// Objective is a metric to minimize or maximize.
type Objective struct {
	// metric is the name under which trials report the value, typed as it is
	// printed, spaces and quotes included: Val Loss, or valid's auc.
	// +kubebuilder:default=loss
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	// +cel:rule=self.matches(r'^[^\s\pC]([^\pC]*[^\s\pC])?$')
	// +cel:message=no trial would report this metric; remove the spaces around its name and any invisible
	// +    characters
	// +optional
	Metric string `json:"metric,omitempty"`

	// direction is Minimize or Maximize.
	// +kubebuilder:default=Minimize
	// +optional
	Direction ObjectiveDirection `json:"direction,omitempty"`

	// goal ends the search as soon as a trial succeeds with this value or a better
	// one, and meets the goals of the other objectives too.
	// +optional
	Goal Double `json:"goal,omitempty"`

	// strategy says which of a trial's reported values counts: the Last or the Best.
	// If the first objective has Best, additional metrics and outputs come from the same step, unless they are printed only once.
	// +kubebuilder:default=Last
	// +optional
	Strategy MetricStrategy `json:"strategy,omitempty"`
}

// ObjectiveDirection says which values of a metric are better.
// +kubebuilder:validation:Enum=Maximize;Minimize
type ObjectiveDirection string

const (
	// ObjectiveDirectionMaximize prefers higher values.
	ObjectiveDirectionMaximize ObjectiveDirection = "Maximize"
	// ObjectiveDirectionMinimize prefers lower values.
	ObjectiveDirectionMinimize ObjectiveDirection = "Minimize"
)

// MetricStrategy reduces the values that a trial reports to one.
// +kubebuilder:validation:Enum=Last;Best
type MetricStrategy string

const (
	// MetricStrategyLast takes the value reported last.
	MetricStrategyLast MetricStrategy = "Last"
	// MetricStrategyBest takes the best finite value.
	MetricStrategyBest MetricStrategy = "Best"
)

// MetricsSpec says what to record and where to read it.
type MetricsSpec struct {
	// additional names metrics whose value is recorded beside the objectives, up to 8 in all.
	// Each is typed as it is printed, spaces and quotes included.
	// +listType=set
	// +kubebuilder:validation:MaxItems=7
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=64
	// +cel:itemRule=self.matches(r'^[^\s\pC]([^\pC]*[^\s\pC])?$')
	// +cel:message=no trial would report this metric; remove the spaces around its name and any invisible
	// +    characters
	// +optional
	Additional []string `json:"additional,omitempty"`

	// container is the container, or native sidecar, that reports the metrics in its
	// log or its termination message. A value in the message outranks the log's last.
	// Unset means the template's first container, or a TrainJob's "node".
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +cel:rule=self.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?$')
	// +cel:message=no container can have this name; use lowercase letters, digits and '-'
	// +optional
	Container string `json:"container,omitempty"`

	// patterns replace the built-in log grammar. Each is an RE2 expression that is
	// matched against every line; group 1 is a name and group 2 its value.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=256
	// +optional
	Patterns []string `json:"patterns,omitempty"`

	// outputs are texts to record, such as the URI of a trial's model.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=4
	// +optional
	Outputs []OutputSpec `json:"outputs,omitempty"`

	// rank says which pod of an Indexed Job or a TrainJob reports: its completion
	// index, which is the node's rank. Unset means 0, and -1 is the last. Under an
	// MPI runtime the launcher prints for every rank, and is read whatever this says.
	// +kubebuilder:validation:Minimum=-1
	// +optional
	Rank *int32 `json:"rank,omitempty"`
}

// OutputSpec names a text that trials report.
type OutputSpec struct {
	// name is the name under which trials report the text.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	// +cel:rule=self.matches(r'^[^\s\pC]([^\pC]*[^\s\pC])?$')
	// +cel:message=no trial would report this output; remove the spaces around its name and any invisible
	// +    characters
	// +required
	Name string `json:"name,omitempty"`

	// maxLength is the room for the text in each record, in bytes of JSON. A longer
	// text is cut, and then ends in "...".
	// +kubebuilder:default=256
	// +kubebuilder:validation:Minimum=16
	// +kubebuilder:validation:Maximum=2048
	// +optional
	MaxLength int32 `json:"maxLength,omitempty"`
}
