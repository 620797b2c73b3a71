package workload

import (
	"regexp"
	"strings"

	api "github.com/optjob/optjob/api/v1alpha1"
)

var (
	// reference matches $$, $(NAME), ${NAME} and $NAME.
	reference = regexp.MustCompile(`\$(\$|\(\w+\)|\{\w+\}|\w+)`)
	// shellWord matches what no shell acts on. Admission refuses a reference in an entrypoint to any other choice.
	shellWord = regexp.MustCompile(`^[-\w@%+=:,./]*$`)
)

// completeRayJob writes the trial's values into the entrypoint, which a shell reads in a pod that need not have the variables.
func (k generic) completeRayJob(spec map[string]any, trial api.Trial) {
	if entrypoint, ok := spec["entrypoint"].(string); ok {
		spec["entrypoint"] = reference.ReplaceAllStringFunc(entrypoint, func(found string) string {
			for _, variable := range withTrialEnv(k.job, trial, nil) {
				if variable.Name == strings.Trim(found, "$(){}") && shellWord.MatchString(variable.Value) {
					return variable.Value
				}
			}
			return found
		})
	}
	// A pod of the cluster that reports has to stay until its log is read.
	if k.template.Reporter != nil && spec["shutdownAfterJobFinishes"] == true {
		addDefaults(spec, map[string]any{"ttlSecondsAfterFinished": int64(60)})
	}
}
