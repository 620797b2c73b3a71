package workload

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/metriclog"
)

// Linux starts no program with a variable of 128 KiB, and a TrainJob holds 128 variables.
const maxValueBytes, maxTrainJobEnv = 127 << 10, 128

// withTrialEnv puts the trial's variables before the template's own, which may refer to them.
func withTrialEnv(job *api.OptimizationJob, trial api.Trial, own []corev1.EnvVar) []corev1.EnvVar {
	var env []corev1.EnvVar
	for _, parameter := range job.Spec.Parameters {
		if value, set := ValueOf(parameter, trial); set {
			env = append(env, corev1.EnvVar{Name: api.EnvParameterPrefix + parameter.Name, Value: Literal(value)})
		}
	}
	env = append(env,
		corev1.EnvVar{Name: api.EnvTrialName, Value: trial.TrainJobName},
		corev1.EnvVar{Name: api.EnvTrialIndex, Value: strconv.Itoa(int(trial.Index))},
	)
	if algorithm := job.Spec.SearchAlgorithm; algorithm != nil && algorithm.PBT != nil {
		env = append(env, corev1.EnvVar{Name: api.EnvParentTrialName, Value: trial.ParentTrial})
	}
	if job.Spec.Repeats != nil || trial.Repeat > 0 {
		env = append(env, corev1.EnvVar{Name: api.EnvRepeat, Value: strconv.Itoa(int(trial.Repeat))})
	}
	// The values are numbers and strings, which always encode.
	point, _ := json.Marshal(TypedPoint(&job.Spec, trial))
	overridden := slices.ContainsFunc(own, func(variable corev1.EnvVar) bool { return variable.Name == api.EnvParameters })
	if !overridden && len(point) <= maxValueBytes && (job.Spec.TrainJobTemplate == nil || len(env)+len(own) < maxTrainJobEnv) {
		env = append(env, corev1.EnvVar{Name: api.EnvParameters, Value: Literal(string(point))})
	}
	return append(env, own...)
}

// Literal makes a text arrive as it is in a command or a variable, where the kubelet expands $(NAME) and turns $$ into $.
func Literal(text string) string { return strings.ReplaceAll(text, "$", "$$") }

// TypedPoint returns a trial's parameters for JSON: choices as strings or as the JSON that they are, and all else as numbers.
func TypedPoint(spec *api.OptimizationJobSpec, trial api.Trial) map[string]any {
	point := map[string]any{}
	for _, parameter := range spec.Parameters {
		switch value, set := trial.Parameter(parameter.Name); {
		case !set:
		case parameter.IsJSON() && json.Valid([]byte(value)):
			point[parameter.Name] = json.RawMessage(value)
		case parameter.SearchSpace.Categorical != nil:
			point[parameter.Name] = value
		default:
			point[parameter.Name] = JSONNumber(value)
		}
	}
	return point
}

// JSONNumber keeps the digits as they are where JSON allows, which it does not for .5 or +1. Other text stays text.
func JSONNumber(text string) any {
	switch value, ok := metriclog.Parse(text); {
	case !ok:
		return text
	case json.Valid([]byte(text)):
		return json.RawMessage(text)
	default:
		return value
	}
}

// ValueOf returns what a trial's program finds in a parameter's variable.
func ValueOf(parameter api.Parameter, trial api.Trial) (value string, set bool) {
	if value, set := trial.Parameter(parameter.Name); set {
		return value, true
	}
	if parameter.When != nil && parameter.When.Otherwise != nil {
		return *parameter.When.Otherwise, true
	}
	return "", false
}
