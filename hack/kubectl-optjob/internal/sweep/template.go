package sweep

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/workload"
)

//go:embed agent.py
var agent string

// agentSettings is the first argument of agent.py.
type agentSettings struct {
	// Parameters holds the keys that lead to each parameter in the run's config.
	Parameters map[string][]string `json:"parameters"`
	Constants  map[string]any      `json:"constants"`
	Metrics    []string            `json:"metrics"`
}

func (c *conversion) template(image string) map[string]any {
	if image == "" {
		c.refuse("", "a sweep does not say where it runs; name an image that has the program and wandb, with --image")
	}
	settings, err := json.Marshal(c.agent)
	if err != nil {
		c.refuse("parameters", "a constant cannot be given to a trial: %v", err)
	}
	var args []any
	for _, word := range append([]string{string(settings)}, c.command()...) {
		args = append(args, workload.Literal(word))
	}
	var env []any
	for _, variable := range [][2]string{{"WANDB_ENTITY", c.from.Entity}, {"WANDB_PROJECT", c.from.Project}, {"SWEEP_AGENT", agent}} {
		if variable[1] != "" {
			env = append(env, map[string]any{"name": variable[0], "value": workload.Literal(variable[1])})
		}
	}
	// Only what the run logs is read, as in W&B, and nothing else that it prints.
	c.spec.Metrics = &api.MetricsSpec{Patterns: []string{`\[optjob\] (.+?) = (.*)`}}
	container := map[string]any{"name": "train", "image": image, "command": []any{"python3", "-c", "$(SWEEP_AGENT)"}, "args": args, "env": env}
	return map[string]any{"spec": map[string]any{"template": map[string]any{"spec": map[string]any{"containers": []any{container}}}}}
}

// command leaves to the agent only the macros that depend on the trial.
func (c *conversion) command() (words []string) {
	command := c.from.Command
	if len(command) == 0 {
		command = []string{"${env}", "${interpreter}", "${program}", "${args}"}
	}
	if c.from.Program == "" && slices.Contains(command, "${program}") {
		c.refuse("program", "the sweep does not say what to run; add it, as in program: train.py")
	}
	constant := map[string]string{"env": "/usr/bin/env", "interpreter": "python3", "program": c.from.Program}
	for _, word := range command {
		macro, opens := strings.CutPrefix(word, "${")
		macro, closes := strings.CutSuffix(macro, "}")
		switch value, isConstant := constant[macro]; {
		case !opens || !closes || strings.HasPrefix(macro, "envvar:") || slices.Contains(argumentMacros, macro):
			words = append(words, word)
		case isConstant:
			words = append(words, value)
		default:
			c.warn("command", "%s is no macro, and is left out, as W&B's agent does", word)
		}
	}
	return words
}

var argumentMacros = []string{
	"args", "args_append_hydra", "args_json", "args_json_file", "args_no_boolean_flags", "args_no_equals", "args_no_hyphens", "args_override_hydra",
}
