package convert

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/optjob/optjob/api/v1alpha1"
)

// dartsAccuracy starts the one line in which Katib's DARTS trial prints how good its genotype is.
const dartsAccuracy = "Final best Prec@1"

func (s settings) darts() {
	if !s.hasNetwork() {
		return
	}
	// The trial looks up each of these, and has no defaults of its own.
	values := map[string]any{
		"num_epochs": 50, "batch_size": 128, "num_workers": 4, "print_step": 50, "init_channels": 16, "num_nodes": 4, "stem_multiplier": 3,
		"w_lr": 0.025, "w_lr_min": 0.001, "w_momentum": 0.9, "w_weight_decay": 3e-4, "w_grad_clip": 5, "alpha_lr": 3e-4, "alpha_weight_decay": 1e-3,
	}
	for _, setting := range s.algorithm.AlgorithmSettings {
		if values[setting.Name], _ = s.text(setting.Name); setting.Value == "None" {
			values[setting.Name] = nil
		}
	}
	graph := s.from.Spec.NASConfig.GraphConfig
	if len(graph.InputSizes)+len(graph.OutputSizes) > 0 {
		s.warn(nasField+".graphConfig", "inputSizes and outputSizes are left out, as darts does not read them")
	}
	s.bindings["algorithm-settings"] = binding{text: singleQuoted(values), constant: true}
	s.bindings["search-space"] = binding{text: singleQuoted(s.dartsOperations()), constant: true}
	s.bindings["num-layers"] = binding{text: s.choose("num_layers", nil, strconv.Itoa(int(graph.NumLayers)))}

	genotype, metrics := s.spec.Objectives[0].Metric, s.spec.Metrics
	if s.spec.Objectives[0].Goal != "" {
		s.warn("spec.objective.goal", "left out, as there is only one trial")
	}
	if len(s.from.Spec.MetricsCollectorSpec.Source.Filter.MetricsFormat) == 0 {
		metrics.Patterns = append(metrics.Patterns, "("+regexp.QuoteMeta(genotype)+")=(.+)")
	}
	metrics.Patterns = append(metrics.Patterns, "("+dartsAccuracy+") = ([0-9.]+)%")
	metrics.Outputs = []v1alpha1.OutputSpec{{Name: genotype, MaxLength: 2048}}
	s.spec.Objectives[0] = v1alpha1.Objective{Metric: dartsAccuracy, Direction: v1alpha1.ObjectiveDirectionMaximize}
	s.warn("spec.objective.objectiveMetricName", "%s is text, and goes to status.result.outputs; the objective is the line %q "+
		"that Katib's DARTS trial prints, so change it if yours prints another", genotype, dartsAccuracy+" = N%")
}

func (c *conversion) dartsOperations() (names []string) {
	for i, op := range c.from.Spec.NASConfig.Operations {
		field, read := fmt.Sprintf("%s.operations[%d]", nasField, i), 0
		switch {
		case op.OperationType == "skip_connection":
			names = append(names, op.OperationType)
		case len(op.Parameters) == 0 || len(op.Parameters[0].FeasibleSpace.List) == 0:
			c.refuse(field, "darts needs a first parameter that lists the filter sizes")
		default:
			read = 1
			for _, size := range op.Parameters[0].FeasibleSpace.List {
				names = append(names, fmt.Sprintf("%s_%sx%[2]s", op.OperationType, size))
			}
		}
		if len(op.Parameters) > read {
			c.warn(field+".parameters", "darts reads only the filter sizes; the rest is left out")
		}
	}
	return names
}
