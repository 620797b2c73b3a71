package v1alpha1

// Parameter is one hyperparameter and the values that it may take.
//
// +cel:rule=self.name.matches('^[A-Za-z_][A-Za-z0-9_]*$')
// +cel:fieldPath=.name
// +cel:messageExpression='parameter %s: the name becomes part of an environment variable; use only
// +    letters, digits and underscores, and do not start with a digit'.format([self.name])
//
// +cel:rule=[self.?when] == [oldSelf.?when]
// +cel:fieldPath=.when
// +cel:message=when is immutable; create a new job to change it
type Parameter struct {
	// name holds letters, digits and underscores, and does not start with a digit.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	// +required
	Name string `json:"name,omitempty"`

	// argument is the program's name for the parameter in $(OPTJOB_ARGUMENTS), such as --batch-size.
	// Unset means --<name>. One that ends in =, such as model.lr=, is always followed by the
	// value as it is. It may change until a trial has succeeded or been pruned.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=128
	// +cel:rule=!self.matches(r'[\s\pC]')
	// +cel:message=an argument is one word; remove its spaces and invisible characters
	// +optional
	Argument string `json:"argument,omitempty"`

	// searchSpace is the set of values, and how likely each is.
	// +required
	SearchSpace SearchSpace `json:"searchSpace,omitzero"`

	// when makes the parameter exist only in some trials.
	// +optional
	When *ParameterCondition `json:"when,omitempty"`
}

// ParameterCondition ties a parameter to some values of another.
type ParameterCondition struct {
	// parameter names an earlier parameter that is categorical, discrete, stepped or of type Int.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	// +required
	Parameter string `json:"parameter,omitempty"`

	// values are those of that parameter with which this one exists. Numbers compare as numbers.
	// +listType=set
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=1024
	// +required
	Values []string `json:"values,omitempty"`

	// otherwise is what the parameter's variable holds in all other trials; it may
	// be empty. Without it the variable is unset there, and $(...) may not name it.
	// +kubebuilder:validation:MaxLength=64
	// +cel:rule=!self.contains('\x00')
	// +cel:message=an environment variable cannot hold a NUL; remove it from otherwise
	// +optional
	Otherwise *string `json:"otherwise,omitempty"`
}

// SearchSpace holds exactly one kind of space. All bounds are inclusive. At any
// time a range may widen, and choices and values may be appended.
//
// +cel:rule=[has(self.uniform), has(self.logUniform), has(self.categorical), has(self.discrete),
// +    has(self.normal), has(self.logNormal)].exists_one(set, set)
// +cel:message=set exactly one of uniform, logUniform, categorical, discrete, normal and logNormal
//
// +cel:rule=has(self.uniform) == has(oldSelf.uniform) &&
// +    has(self.logUniform) == has(oldSelf.logUniform) &&
// +    has(self.categorical) == has(oldSelf.categorical) &&
// +    has(self.discrete) == has(oldSelf.discrete) && has(self.normal) == has(oldSelf.normal)
// +cel:message=the kind of a search space is immutable; create a new job to change it
type SearchSpace struct {
	// uniform makes all values of a range equally likely.
	// +optional
	Uniform *UniformSpace `json:"uniform,omitempty"`

	// logUniform makes each decade of a range equally likely, as suits a learning rate.
	// +optional
	LogUniform *LogUniformSpace `json:"logUniform,omitempty"`

	// categorical is a set of strings with no order.
	// +optional
	Categorical *CategoricalSpace `json:"categorical,omitempty"`

	// discrete is a set of numbers, ordered by size.
	// +optional
	Discrete *DiscreteSpace `json:"discrete,omitempty"`

	// normal favours values near a mean.
	// +optional
	Normal *NormalSpace `json:"normal,omitempty"`

	// logNormal favours values whose natural logarithm is near a mean.
	// +optional
	LogNormal *LogNormalSpace `json:"logNormal,omitempty"`
}

// Double is a finite decimal number in a string, such as "0.1" or "1e-5".
// +kubebuilder:validation:MinLength=1
// +kubebuilder:validation:MaxLength=64
//
// +cel:rule=self.matches($number)
// +cel:messageExpression='"%s" is not a finite number; write it like "0.001" or "1e-3", with an exponent
// +    between -307 and 307'.format([self])
type Double string

// ParameterType says whether a range holds whole numbers only.
// +kubebuilder:validation:Enum=Int;Float
type ParameterType string

const (
	// ParameterTypeInt takes whole numbers.
	ParameterTypeInt ParameterType = "Int"
	// ParameterTypeFloat takes any number.
	ParameterTypeFloat ParameterType = "Float"
)

// UniformSpace is a range of equally likely values.
//
// +cel:rule=double(self.min) < double(self.max)
// +cel:message=uniform needs min < max; swap them, or use discrete for a single value
//
// +cel:why=As a double, 2^53 + 1 is 2^53. So the limits are told from their neighbours by their text.
// +cel:rule=self.type != 'Int' ||
// +    [self.min, self.max, self.?step.orValue('1')].all(n,
// +      n in ['9007199254740992', '-9007199254740992'] ||
// +      [double(n), -double(n)].max() < 9007199254740992.0 && double(n) == double(int(double(n))))
// +cel:message=with type Int, min, max and step must be whole numbers within 2^53; round them, or use type
// +    Float
//
// +cel:rule=!has(self.step) || double(self.step) > 0.0
// +cel:fieldPath=.step
// +cel:message=step must be above 0; leave it out for a continuous range
//
// +cel:why=The allowance is a double's rounding error, so that 0.1 to 0.3 takes a step of 0.2.
// +cel:rule=!has(self.step) || double(self.step) <= double(self.max) - double(self.min) +
// +      (self.type == 'Int' ? 0.0 : 5e-16 * [double(self.max), -double(self.min)].max())
// +cel:fieldPath=.step
// +cel:messageExpression='step %s is wider than the range and leaves only one value; make it at most max
// +    - min'.format([self.step])
//
// +cel:rule=!has(self.step) || self.type == 'Int' ||
// +    double(self.step) >= 1e-15 * [double(self.max), -double(self.min)].max()
// +cel:fieldPath=.step
// +cel:messageExpression='step %s is too fine to tell values of this size apart; widen it, or leave it
// +    out'.format([self.step])
//
// +cel:why=A value is printed exactly. If min is 1e-31 times max, that takes more than 30 digits.
// +cel:rule=!has(self.step) || size(self.min) <= 24 && size(self.step) <= 24 &&
// +    (double(self.min) == 0.0 ||
// +      [double(self.min), -double(self.min)].max() >= 1e-30 * double(self.max))
// +cel:message=its values, min + k * step, would need too many digits; round min and step
//
// +cel:rule=double(self.min) <= double(oldSelf.min) && double(self.max) >= double(oldSelf.max)
// +cel:message=a range can only widen; restore min and max, or create a new job
//
// +cel:rule=self.type == oldSelf.type && [self.?step] == [oldSelf.?step]
// +cel:message=type and step are immutable; create a new job to change them
//
// +cel:why=int() gives two results only if a whole number lies within 1e-6 of steps.
// +cel:rule=!has(oldSelf.step) || double(self.min) >= double(oldSelf.min) ||
// +    [(double(oldSelf.min) - double(self.min)) / double(oldSelf.step)].all(steps,
// +      steps < 1e15 && int(steps + 1e-6) != int(steps - 1e-6))
// +cel:fieldPath=.min
// +cel:messageExpression='earlier values would fall between the steps; lower min by a multiple of the
// +    step %s'.format([oldSelf.step])
type UniformSpace struct {
	// min is the lowest value.
	// +required
	Min Double `json:"min,omitempty"`

	// max is the highest value.
	// +required
	Max Double `json:"max,omitempty"`

	// type is Float or Int.
	// +kubebuilder:default=Float
	// +optional
	Type ParameterType `json:"type,omitempty"`

	// step limits the values to min, min + step, and so on up to max.
	// +optional
	Step Double `json:"step,omitempty"`
}

// LogUniformSpace is a range that is uniform on a logarithmic scale.
//
// +cel:rule=double(self.min) > 0.0
// +cel:fieldPath=.min
// +cel:message=logUniform needs min > 0; use uniform for a range that includes 0
//
// +cel:rule=double(self.min) < double(self.max)
// +cel:message=logUniform needs min < max; swap them, or use discrete for a single value
//
// +cel:rule=self.type != 'Int' ||
// +    [self.min, self.max].all(n,
// +      n in ['9007199254740992', '-9007199254740992'] ||
// +      [double(n), -double(n)].max() < 9007199254740992.0 && double(n) == double(int(double(n))))
// +cel:message=with type Int, min and max must be whole numbers within 2^53; round them, or use type Float
//
// +cel:rule=double(self.min) <= double(oldSelf.min) && double(self.max) >= double(oldSelf.max)
// +cel:message=a range can only widen; restore min and max, or create a new job
//
// +cel:rule=self.type == oldSelf.type
// +cel:fieldPath=.type
// +cel:message=type is immutable; create a new job to change it
type LogUniformSpace struct {
	// min is the lowest value, above 0.
	// +required
	Min Double `json:"min,omitempty"`

	// max is the highest value.
	// +required
	Max Double `json:"max,omitempty"`

	// type is Float or Int.
	// +kubebuilder:default=Float
	// +optional
	Type ParameterType `json:"type,omitempty"`
}

// ChoiceType says how a choice is read.
// +kubebuilder:validation:Enum=String;JSON
type ChoiceType string

const (
	// ChoiceTypeString takes each choice as text.
	ChoiceTypeString ChoiceType = "String"
	// ChoiceTypeJSON takes each choice as a JSON value.
	ChoiceTypeJSON ChoiceType = "JSON"
)

// CategoricalSpace is a set of strings.
//
// +cel:rule=(self.?type.orValue('String') == 'JSON') == (oldSelf.?type.orValue('String') == 'JSON')
// +cel:fieldPath=.type
// +cel:message=type is immutable; create a new job to change it
//
// +cel:why=A mistaken JSON choice must be able to go. Otherwise the new choices start with the old: on a set,
// +    + appends only what is new, and map makes a list of it, whose order counts.
// +cel:rule=self.?type.orValue('String') == 'JSON' ||
// +    (oldSelf.choices + self.choices).map(choice, choice) == self.choices.map(choice, choice)
// +cel:fieldPath=.choices
// +cel:message=choices can only be appended; keep the stored ones, in their order, or create a new job
type CategoricalSpace struct {
	// choices reach the trial exactly as written. Each has at most 1,024 bytes.
	// +listType=set
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=100
	// +kubebuilder:validation:items:MaxLength=1024
	// +required
	//
	// +cel:rule=self.all(choice, size(choice) > 0 && !choice.contains('\x00'))
	// +cel:message=choices cannot be empty or hold a NUL; use a word such as none, and test for it in the
	// +    trial
	//
	// +cel:rule=self.all(choice, size(bytes(choice)) <= 1024)
	// +cel:message=a choice has at most 1024 bytes; keep longer text in a file, and choose among its names
	Choices []string `json:"choices,omitempty"`

	// type is String or JSON, and unset means String. OPTJOB_PARAMETERS holds a JSON choice as its value.
	// In $(OPTJOB_ARGUMENTS), true is the flag alone, false and null are nothing, and a list is several items.
	// Admission cannot parse JSON. kubectl optjob check does, and the controller says InvalidSpec.
	// +optional
	Type ChoiceType `json:"type,omitempty"`
}

// DiscreteSpace is a set of numbers.
type DiscreteSpace struct {
	// values may stand in any order, and reach the trial exactly as written.
	// +listType=set
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=100
	// +kubebuilder:validation:items:MaxLength=24
	// +cel:itemRule=self.matches($number)
	// +cel:messageExpression='"%s" is not a finite number; write it like "0.001" or "1e-3", or use
	// +    categorical for text'.format([self])
	// +required
	//
	// +cel:rule=!self.all(text, text.matches($number)) ||
	// +    self.map(text, double(text)).all(x, self.exists_one(text, double(text) == x))
	// +cel:message=two of the values spell the same number; remove one
	//
	// +cel:why=On a set, + appends only what is new. map makes a list of it, whose order counts.
	// +cel:rule=(oldSelf + self).map(text, text) == self.map(text, text)
	// +cel:message=values can only be appended; keep the stored ones, in their order, or create a new job
	Values []string `json:"values,omitempty"`
}

// NormalSpace is a normal distribution, cut off at its bounds.
//
// +cel:rule=double(self.stdDev) > 0.0
// +cel:fieldPath=.stdDev
// +cel:message=normal needs stdDev > 0; use discrete for a single value
//
// +cel:rule=!has(self.min) || !has(self.max) || double(self.min) < double(self.max)
// +cel:message=normal needs min < max; swap them, or leave one out
//
// +cel:rule=self.mean == oldSelf.mean && self.stdDev == oldSelf.stdDev
// +cel:message=mean and stdDev are immutable; create a new job to change them
//
// +cel:rule=double(self.?min.orValue('-Infinity')) <= double(oldSelf.?min.orValue('-Infinity')) &&
// +    double(self.?max.orValue('Infinity')) >= double(oldSelf.?max.orValue('Infinity'))
// +cel:message=a range can only widen; restore min and max, or create a new job
type NormalSpace struct {
	// mean is the most likely value.
	// +required
	Mean Double `json:"mean,omitempty"`

	// stdDev is the standard deviation, above 0.
	// +required
	StdDev Double `json:"stdDev,omitempty"`

	// min is the lowest value.
	// +optional
	Min Double `json:"min,omitempty"`

	// max is the highest value.
	// +optional
	Max Double `json:"max,omitempty"`
}

// LogNormalSpace is a distribution whose natural logarithm is normal, cut off at its bounds.
//
// +cel:rule=double(self.stdDev) > 0.0
// +cel:fieldPath=.stdDev
// +cel:message=logNormal needs stdDev > 0; use discrete for a single value
//
// +cel:rule=double(self.?min.orValue('1')) > 0.0 && double(self.?max.orValue('1')) > 0.0
// +cel:message=logNormal needs min and max above 0; they bound the value, not its logarithm
//
// +cel:rule=!has(self.min) || !has(self.max) || double(self.min) < double(self.max)
// +cel:message=logNormal needs min < max; swap them, or leave one out
//
// +cel:rule=[double(self.mean), -double(self.mean)].max() + 6.0 * double(self.stdDev) <= 700.0
// +cel:message=logNormal values would overflow; mean and stdDev describe the natural logarithm, so use mean
// +    -6.9 for values around 0.001
//
// +cel:rule=self.mean == oldSelf.mean && self.stdDev == oldSelf.stdDev
// +cel:message=mean and stdDev are immutable; create a new job to change them
//
// +cel:rule=double(self.?min.orValue('-Infinity')) <= double(oldSelf.?min.orValue('-Infinity')) &&
// +    double(self.?max.orValue('Infinity')) >= double(oldSelf.?max.orValue('Infinity'))
// +cel:message=a range can only widen; restore min and max, or create a new job
type LogNormalSpace struct {
	// mean is the mean of the natural logarithm: -6.9 for values around 0.001.
	// +required
	Mean Double `json:"mean,omitempty"`

	// stdDev is the standard deviation of the natural logarithm: 2.3 is one decade.
	// +required
	StdDev Double `json:"stdDev,omitempty"`

	// min is the lowest value (not its logarithm), above 0.
	// +optional
	Min Double `json:"min,omitempty"`

	// max is the highest value (not its logarithm).
	// +optional
	Max Double `json:"max,omitempty"`
}
