package convert

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/optjob/optjob/api/v1alpha1"
)

const (
	nasField = "spec.nasConfig"
	// maxChoices and maxParameters are the API's limits.
	maxChoices, maxParameters = 100, 100
	// maxVariableBytes is a little under Linux's limit on one argument or variable.
	maxVariableBytes = 120 << 10
	// maxOperations is more than can fit in that.
	maxOperations = 4096
)

func (c *conversion) hasNetwork() bool {
	config := c.from.Spec.NASConfig
	switch {
	case config == nil || config.GraphConfig.NumLayers < 1 || len(config.Operations) == 0:
		c.refuse(nasField, "%s needs graphConfig.numLayers and operations", c.from.Spec.Algorithm.AlgorithmName)
	case len(c.from.Spec.Parameters) > 0:
		c.refuse("spec.parameters", "architecture search takes its space from nasConfig; remove parameters")
	default:
		return true
	}
	return false
}

// singleQuoted is the JSON that Katib hands to trials, which turn the quotes back.
func singleQuoted(value any) string {
	// The values are strings and finite numbers, in lists and maps.
	data, _ := json.Marshal(value)
	return strings.ReplaceAll(string(data), `"`, "'")
}

// operationGroup is a run of numbered operations of one type, short enough to be a parameter's choices.
type operationGroup struct {
	name string
	ids  []string
}

func (c *conversion) enas() {
	if !c.hasNetwork() {
		return
	}
	graph := c.from.Spec.NASConfig.GraphConfig
	embedding, taken := map[string]any{}, map[string]bool{"op": true}
	var groups []operationGroup
	for i, op := range c.from.Spec.NASConfig.Operations {
		var ids []string
		for _, variant := range c.variants(fmt.Sprintf("%s.operations[%d]", nasField, i), op) {
			id := len(embedding)
			embedding[strconv.Itoa(id)] = map[string]any{"opt_id": id, "opt_type": op.OperationType, "opt_params": variant}
			ids = append(ids, strconv.Itoa(id))
		}
		for chunk := range slices.Chunk(ids, maxChoices) {
			groups = append(groups, operationGroup{unique(legalName(op.OperationType), taken), chunk})
		}
	}
	config := singleQuoted(map[string]any{
		"num_layers": graph.NumLayers, "input_sizes": graph.InputSizes, "output_sizes": graph.OutputSizes, "embedding": embedding})
	if len(config) > maxVariableBytes {
		c.refuse(nasField+".operations", "%d operations do not fit in one nn_config; offer fewer", len(embedding))
	}

	var layers []string
	for layer := range int(graph.NumLayers) {
		entries := []string{c.chooseOperation(fmt.Sprintf("layer%d_", layer), groups, len(embedding))}
		for earlier := range layer {
			entries = append(entries, c.choose(fmt.Sprintf("layer%d_skip%d", layer, earlier), nil, "0", "1"))
		}
		if len(c.spec.Parameters) > maxParameters {
			c.refuse(nasField+".graphConfig.numLayers", "the layers and their skip connections need more than %d parameters; use at most %d layers", maxParameters, layer)
			break
		}
		layers = append(layers, "["+strings.Join(entries, ", ")+"]")
	}
	c.bindings["architecture"] = variable("ENAS_ARCHITECTURE", "value", "["+strings.Join(layers, ", ")+"]", true)
	c.bindings["nn_config"] = variable("ENAS_NN_CONFIG", "value", config, true)
	c.warn(algorithmField+".algorithmName", "enas becomes reinforce, which learns the odds of each choice apart, with no recurrent network; "+
		"nn_config lists every operation, not only the chosen ones")
}

// choose adds a categorical parameter, and returns the reference to it.
func (c *conversion) choose(name string, when *v1alpha1.ParameterCondition, choices ...string) string {
	c.spec.Parameters = append(c.spec.Parameters, v1alpha1.Parameter{Name: name, SearchSpace: categorical(choices...), When: when})
	return parameterReference(name)
}

// chooseOperation returns text that expands to the number of a layer's operation. If there are too many for one
// parameter, a group is chosen first, and the parameters of the other groups expand to nothing.
func (c *conversion) chooseOperation(prefix string, groups []operationGroup, operations int) string {
	var ids, names []string
	for _, group := range groups {
		ids, names = append(ids, group.ids...), append(names, group.name)
	}
	if operations <= maxChoices {
		return c.choose(prefix+"op", nil, ids...)
	}
	c.warn(nasField+".operations", "with more than %d operations a layer's type is chosen first, so at the start each type is equally likely", maxChoices)
	c.choose(prefix+"op", nil, names...)
	var text strings.Builder
	for _, group := range groups {
		when := &v1alpha1.ParameterCondition{Parameter: prefix + "op", Values: []string{group.name}, Otherwise: new("")}
		text.WriteString(c.choose(prefix+group.name, when, group.ids...))
	}
	return text.String()
}

// variants lists the combinations of an operation's parameters in Katib's order, the last changing fastest.
func (c *conversion) variants(field string, op operation) []map[string]any {
	variants := []map[string]any{{}}
	for i, p := range op.Parameters {
		values := c.values(fmt.Sprintf("%s.parameters[%d]", field, i), p)
		if len(variants)*len(values) > maxOperations {
			c.refuse(field, "its combinations do not fit in one nn_config; offer fewer")
			return nil
		}
		var longer []map[string]any
		for _, variant := range variants {
			for _, value := range values {
				variant = maps.Clone(variant)
				variant[p.Name] = value
				longer = append(longer, variant)
			}
		}
		variants = longer
	}
	return variants
}

func (c *conversion) values(field string, p parameter) (values []any) {
	space := p.FeasibleSpace
	switch p.ParameterType {
	case "categorical":
		for _, choice := range space.List {
			values = append(values, choice)
		}
	case "int", "double":
		if space.Step == "" && p.ParameterType == "int" {
			space.Step = "1"
		}
		field := field + ".feasibleSpace"
		low, high, step := c.number(field+".min", space.Min), c.number(field+".max", space.Max), c.number(field+".step", space.Step)
		for k := 0.0; step > 0 && k <= (high-low)/step+1e-9 && k <= maxOperations; k++ {
			values = append(values, json.Number(rounded(low+k*step)))
		}
	}
	if len(values) == 0 {
		c.refuse(field, "has no values; use categorical with a list, or int or double with min, max and a step")
	}
	return values
}
