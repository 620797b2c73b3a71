package workload

import (
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// withTrialEnv puts the trial's variables before the template's own, which may refer to them.
func withTrialEnv(job *api.OptimizationJob, trial api.Trial, own []corev1.EnvVar) []corev1.EnvVar {
	var env []corev1.EnvVar
	for _, parameter := range job.Spec.Parameters {
		if value, set := ValueOf(parameter, trial); set {
			// The kubelet expands $(NAME) in a value, and turns $$ into $.
			env = append(env, corev1.EnvVar{Name: api.EnvParameterPrefix + parameter.Name, Value: strings.ReplaceAll(value, "$", "$$")})
		}
	}
	env = append(env,
		corev1.EnvVar{Name: api.EnvTrialName, Value: trial.TrainJobName},
		corev1.EnvVar{Name: api.EnvTrialIndex, Value: strconv.Itoa(int(trial.Index))},
	)
	if algorithm := job.Spec.SearchAlgorithm; algorithm != nil && algorithm.PBT != nil {
		env = append(env, corev1.EnvVar{Name: api.EnvParentTrialName, Value: trial.ParentTrial})
	}
	return append(env, own...)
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
