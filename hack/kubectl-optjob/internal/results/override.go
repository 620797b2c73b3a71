package results

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/metriclog"
	"github.com/optjob/optjob/controller/workload"
)

// Choice is a trial to show, or to train once more with some values changed.
type Choice struct {
	Job   *api.OptimizationJob
	Trial api.Trial
	// Variables are set in each container that gets the trial's own.
	Variables []api.ParameterAssignment
}

// usualVariable matches a name that is a variable by its looks, and not a misspelt parameter.
var usualVariable = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)

// Set takes NAME=VALUE for a parameter or a variable. The value need not lie in the search space.
// The note, if any, is for a variable that the template does not have.
func (c *Choice) Set(setting string) (note string, _ error) {
	name, value, found := strings.Cut(setting, "=")
	if !found || name == "" || strings.ContainsRune(value, 0) {
		return "", fmt.Errorf("--set %q is not NAME=VALUE", setting)
	}
	parameters := c.Job.Spec.ParameterNames()
	if i := slices.Index(parameters, strings.TrimPrefix(name, api.EnvParameterPrefix)); i >= 0 {
		if _, isNumber := metriclog.Parse(value); !isNumber && c.Job.Spec.Parameters[i].SearchSpace.Categorical == nil {
			return "", fmt.Errorf("--set %s: the parameter takes a number, and %q is none", name, value)
		} else if c.Job.Spec.Parameters[i].IsJSON() && !json.Valid([]byte(value)) {
			return "", fmt.Errorf("--set %s: the parameter takes JSON, and %q is none", name, value)
		}
		c.Trial.Parameters = assign(c.Trial.Parameters, parameters[i], value)
		return "", nil
	}
	child, err := Child(c.Job, c.Trial)
	if err != nil {
		return "", err
	}
	known := false
	eachTrialEnv(child.Object, func(env []any) []any {
		known = known || indexOfVariable(env, name) >= 0
		return env
	})
	misspelt := slices.ContainsFunc(parameters, func(p string) bool { return strings.EqualFold(p, name) })
	switch {
	case known:
	case usualVariable.MatchString(name) && !misspelt && !strings.HasPrefix(name, api.EnvParameterPrefix):
		note = fmt.Sprintf("The template has no variable %s, so it is added.", name)
	default:
		return "", fmt.Errorf("--set %s: that is neither a variable of the template nor one of the parameters, which are %s", name, strings.Join(parameters, ", "))
	}
	c.Variables = assign(c.Variables, name, value)
	return note, nil
}

func assign(assignments []api.ParameterAssignment, name, value string) []api.ParameterAssignment {
	others := slices.DeleteFunc(slices.Clone(assignments), func(a api.ParameterAssignment) bool { return a.Name == name })
	return append(others, api.ParameterAssignment{Name: name, Value: value})
}

// setVariables changes a variable where it stands, since later ones may refer to it.
func setVariables(object map[string]any, variables []api.ParameterAssignment) {
	eachTrialEnv(object, func(env []any) []any {
		for _, variable := range variables {
			entry := map[string]any{"name": variable.Name, "value": workload.Literal(variable.Value)}
			if i := indexOfVariable(env, variable.Name); i >= 0 {
				env[i] = entry
			} else {
				env = append(env, entry)
			}
		}
		return env
	})
}

// eachTrialEnv replaces each list of variables, in an object of any kind, that holds the trial's own.
func eachTrialEnv(value any, replace func([]any) []any) {
	switch value := value.(type) {
	case map[string]any:
		if env, _ := value["env"].([]any); indexOfVariable(env, api.EnvTrialName) >= 0 {
			value["env"] = replace(env)
		}
		for _, member := range value {
			eachTrialEnv(member, replace)
		}
	case []any:
		for _, item := range value {
			eachTrialEnv(item, replace)
		}
	}
}

func indexOfVariable(env []any, name string) int {
	return slices.IndexFunc(env, func(entry any) bool {
		variable, _ := entry.(map[string]any)
		return variable["name"] == name
	})
}
