package v1alpha1

// double() is an error on text that is no number or overflows, and CEL cannot catch an error. So each
// rule first asks whether its operands are numbers, and leaves those that are not to the rule on Double.

// 2^53 + 1 rounds to 2^53, so the two limits are told from their neighbours by their text.
// +optjob:cel:variable:name=isWhole,expression=`([double(n), -double(n)].max() < 9007199254740992.0 ? double(n) == double(int(double(n))) : n in ['9007199254740992', '-9007199254740992'])`

// +optjob:cel:variable:name=isPositive,expression=`(!self.matches($number) || double(self) > 0.0)`

// +optjob:cel:variable:name=uniform,expression=`self.searchSpace.uniform`
// +optjob:cel:variable:name=isUniform,expression=`(has($uniform) && $uniform.min.matches($number) && $uniform.max.matches($number))`
// +optjob:cel:variable:name=isStepped,expression=`($isUniform && has($uniform.step) && $uniform.step.matches($number))`
// +optjob:cel:variable:name=magnitude,expression=`[double($uniform.max), -double($uniform.min)].max()`
// +optjob:cel:variable:name=logUniform,expression=`self.searchSpace.logUniform`
// +optjob:cel:variable:name=isLogUniform,expression=`(has($logUniform) && $logUniform.min.matches($number) && $logUniform.max.matches($number))`
// +optjob:cel:variable:name=normal,expression=`self.searchSpace.normal`
// +optjob:cel:variable:name=isNormal,expression=`(has($normal) && $normal.mean.matches($number) && $normal.stdDev.matches($number) && (!has($normal.min) || $normal.min.matches($number)) && (!has($normal.max) || $normal.max.matches($number)))`
// +optjob:cel:variable:name=logNormal,expression=`self.searchSpace.logNormal`
// +optjob:cel:variable:name=isLogNormal,expression=`(has($logNormal) && $logNormal.mean.matches($number) && $logNormal.stdDev.matches($number) && (!has($logNormal.min) || $logNormal.min.matches($number)) && (!has($logNormal.max) || $logNormal.max.matches($number)))`
// +optjob:cel:variable:name=discrete,expression=`self.searchSpace.discrete.values`
// +optjob:cel:variable:name=followsItsParent,expression=`(!has(p.when) || [self.filter(q, q.name == p.name || q.name == p.when.parameter)[0]].all(first, first.name != p.name && [first].all(p, $isFinite)))`

// Parameter is one hyperparameter and the values that it may take.
//
// +kubebuilder:validation:XValidation:rule=`self.name.matches('^[A-Za-z_][A-Za-z0-9_]*$')`,fieldPath=".name",messageExpression=`'parameter %s: the name becomes part of an environment variable; use only letters, digits and underscores, and do not start with a digit'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`[has($uniform), has($logUniform), has(self.searchSpace.categorical), has(self.searchSpace.discrete), has($normal), has($logNormal)].exists_one(set, set)`,fieldPath=".searchSpace",messageExpression=`'parameter %s: set exactly one of uniform, logUniform, categorical, discrete, normal and logNormal'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`!$isUniform || double($uniform.min) < double($uniform.max)`,fieldPath=".searchSpace.uniform",messageExpression=`'parameter %s: uniform needs min < max; swap them, or use discrete for a single value'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`!$isUniform || $uniform.type != 'Int' || ($isStepped ? [$uniform.min, $uniform.max, $uniform.step] : [$uniform.min, $uniform.max]).all(n, $isWhole)`,fieldPath=".searchSpace.uniform",messageExpression=`'parameter %s: with type Int, min, max and step must be whole numbers within 2^53; round them, or use type Float'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`!$isStepped || double($uniform.step) > 0.0`,fieldPath=".searchSpace.uniform.step",messageExpression=`'parameter %s: step must be above 0; leave it out for a continuous range'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`!$isStepped || double($uniform.min) >= double($uniform.max) || double($uniform.step) <= double($uniform.max) - double($uniform.min) + ($uniform.type == 'Int' ? 0.0 : 5e-16 * $magnitude)`,fieldPath=".searchSpace.uniform.step",messageExpression=`'parameter %s: step %s is wider than the range and leaves only one value; make it at most max - min'.format([self.name, $uniform.step])`
// +kubebuilder:validation:XValidation:rule=`!$isStepped || $uniform.type == 'Int' || double($uniform.step) <= 0.0 || double($uniform.step) >= 1e-15 * $magnitude`,fieldPath=".searchSpace.uniform.step",messageExpression=`'parameter %s: step %s is too fine to tell values of this size apart; widen it, or leave it out'.format([self.name, $uniform.step])`
// +kubebuilder:validation:XValidation:rule=`!$isStepped || size($uniform.min) <= 24 && size($uniform.step) <= 24 && (double($uniform.min) == 0.0 || [double($uniform.min), -double($uniform.min)].max() >= 1e-30 * $magnitude)`,fieldPath=".searchSpace.uniform",messageExpression=`'parameter %s: its values, min + k * step, would need too many digits; round min and step'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`!$isLogUniform || double($logUniform.min) > 0.0`,fieldPath=".searchSpace.logUniform.min",messageExpression=`'parameter %s: logUniform needs min > 0; use uniform for a range that includes 0'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`!$isLogUniform || double($logUniform.min) < double($logUniform.max)`,fieldPath=".searchSpace.logUniform",messageExpression=`'parameter %s: logUniform needs min < max; swap them, or use discrete for a single value'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`!$isLogUniform || $logUniform.type != 'Int' || [$logUniform.min, $logUniform.max].all(n, $isWhole)`,fieldPath=".searchSpace.logUniform",messageExpression=`'parameter %s: with type Int, min and max must be whole numbers within 2^53; round them, or use type Float'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`!$isNormal || double($normal.stdDev) > 0.0`,fieldPath=".searchSpace.normal.stdDev",messageExpression=`'parameter %s: normal needs stdDev > 0; use discrete for a single value'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`!$isNormal || !has($normal.min) || !has($normal.max) || double($normal.min) < double($normal.max)`,fieldPath=".searchSpace.normal",messageExpression=`'parameter %s: normal needs min < max; swap them, or leave one out'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`!$isLogNormal || double($logNormal.stdDev) > 0.0`,fieldPath=".searchSpace.logNormal.stdDev",messageExpression=`'parameter %s: logNormal needs stdDev > 0; use discrete for a single value'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`!$isLogNormal || double($logNormal.?min.orValue('1')) > 0.0 && double($logNormal.?max.orValue('1')) > 0.0`,fieldPath=".searchSpace.logNormal",messageExpression=`'parameter %s: logNormal needs min and max above 0; they bound the value, not its logarithm'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`!$isLogNormal || !has($logNormal.min) || !has($logNormal.max) || double($logNormal.min) < double($logNormal.max)`,fieldPath=".searchSpace.logNormal",messageExpression=`'parameter %s: logNormal needs min < max; swap them, or leave one out'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`!$isLogNormal || [double($logNormal.mean), -double($logNormal.mean)].max() + 6.0 * double($logNormal.stdDev) <= 700.0`,fieldPath=".searchSpace.logNormal",messageExpression=`'parameter %s: logNormal values would overflow; mean and stdDev describe the natural logarithm, so use mean -6.9 for values around 0.001'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`!has(self.searchSpace.discrete) || !$discrete.all(v, v.matches($number)) || $discrete.map(v, double(v)).all(x, $discrete.exists_one(v, double(v) == x))`,fieldPath=".searchSpace.discrete.values",messageExpression=`'parameter %s: two of its values spell the same number; remove one'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`!has(self.searchSpace.categorical) || self.searchSpace.categorical.choices.all(c, size(c) > 0 && !c.contains('\x00'))`,fieldPath=".searchSpace.categorical.choices",messageExpression=`'parameter %s: choices cannot be empty or hold a NUL; use a word such as none, and test for it in the trial'.format([self.name])`
// +kubebuilder:validation:XValidation:rule=`!has(self.searchSpace.categorical) || self.searchSpace.categorical.choices.all(c, size(bytes(c)) <= 1024)`,fieldPath=".searchSpace.categorical.choices",messageExpression=`'parameter %s: a choice has at most 1024 bytes; keep longer text in a file, and choose among its names'.format([self.name])`
type Parameter struct {
	// name holds letters, digits and underscores, and does not start with a digit.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	// +required
	Name string `json:"name,omitempty"`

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
	// +kubebuilder:validation:XValidation:rule=`!self.contains('\x00')`,message="an environment variable cannot hold a NUL; remove it from otherwise"
	// +optional
	Otherwise *string `json:"otherwise,omitempty"`
}

// SearchSpace holds exactly one kind of space. All bounds are inclusive.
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
// +kubebuilder:validation:XValidation:rule=`self.matches($number)`,messageExpression=`'"%s" is not a finite number; write it like "0.001" or "1e-3", with an exponent between -307 and 307'.format([self])`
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

// CategoricalSpace is a set of strings.
type CategoricalSpace struct {
	// choices reach the trial exactly as written. Each has at most 1,024 bytes.
	// +listType=set
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=100
	// +kubebuilder:validation:items:MaxLength=1024
	// +required
	Choices []string `json:"choices,omitempty"`
}

// DiscreteSpace is a set of numbers.
type DiscreteSpace struct {
	// values may stand in any order, and reach the trial exactly as written.
	// +listType=set
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=100
	// +kubebuilder:validation:items:MaxLength=24
	// +kubebuilder:validation:items:XValidation:rule=`self.matches($number)`,messageExpression=`'"%s" is not a finite number; write it like "0.001" or "1e-3", or use categorical for text'.format([self])`
	// +required
	Values []string `json:"values,omitempty"`
}

// NormalSpace is a normal distribution, cut off at its bounds.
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
