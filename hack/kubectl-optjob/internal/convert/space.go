package convert

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/optjob/optjob/api/v1alpha1"
)

var (
	illegalInName = regexp.MustCompile(`[^A-Za-z0-9_]`)
	decimal       = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
)

func (c *conversion) parameters() {
	taken := map[string]bool{}
	for _, p := range c.from.Spec.Parameters {
		taken[p.Name] = true
	}
	for i, p := range c.from.Spec.Parameters {
		field := fmt.Sprintf("spec.parameters[%d]", i)
		name := legalName(p.Name)
		if c.goTemplate != nil {
			// In v1alpha3 a parameter is named for its flag.
			name = legalName(cmp.Or(strings.TrimLeft(p.Name, "-"), p.Name))
		}
		if name != p.Name {
			name = unique(name, taken)
			c.warn(field+".name", "%s becomes %s, to be part of a variable's name", p.Name, name)
		}
		c.spec.Parameters = append(c.spec.Parameters, v1alpha1.Parameter{Name: name, SearchSpace: c.space(field, p)})
		c.bindings[p.Name] = binding{text: parameterReference(name), needsShell: slices.ContainsFunc(p.FeasibleSpace.List, needsShell)}
	}
}

func legalName(name string) string {
	name = illegalInName.ReplaceAllString(name, "_")
	if name != "" && name[0] >= '0' && name[0] <= '9' {
		return "_" + name
	}
	return name
}

// unique numbers a name that is taken, and takes the result.
func unique(name string, taken map[string]bool) string {
	free := name
	for n := 2; taken[free]; n++ {
		free = fmt.Sprintf("%s_%d", name, n)
	}
	taken[free] = true
	return free
}

func (c *conversion) space(field string, p parameter) v1alpha1.SearchSpace {
	switch p.ParameterType {
	case "int", "double":
		if from := p.FeasibleSpace; len(from.List) > 0 && from.Min+from.Max == "" {
			for _, value := range from.List {
				if number := c.number(field+".feasibleSpace.list", value); p.ParameterType == "int" && number != math.Trunc(number) {
					c.refuse(field+".feasibleSpace.list", "%s is not a whole number; round it, or use the type double", value)
				}
			}
			return c.list(field+".feasibleSpace", from, true)
		}
		return c.interval(field+".feasibleSpace", p.FeasibleSpace, p.ParameterType == "int")
	case "categorical", "discrete":
		return c.list(field+".feasibleSpace", p.FeasibleSpace, p.ParameterType == "discrete")
	}
	c.refuse(field+".parameterType", "must be int, double, discrete or categorical")
	return v1alpha1.SearchSpace{}
}

func (c *conversion) list(field string, from feasibleSpace, numeric bool) v1alpha1.SearchSpace {
	// Katib fills in the distribution of every parameter that it stores.
	if from.Min+from.Max+from.Step != "" || cmp.Or(from.Distribution, "uniform") != "uniform" {
		c.warn(field, "min, max, step and distribution are left out, as they do not apply to a list")
	}
	var values []string
	for _, value := range from.List {
		if slices.Contains(values, value) {
			c.warn(field+".list", "%q is listed once, and is no likelier than the others", value)
			continue
		}
		values, numeric = append(values, value), numeric && decimal.MatchString(value)
	}
	if len(values) == 0 {
		c.refuse(field+".list", "list at least one value")
	}
	if numeric {
		return v1alpha1.SearchSpace{Discrete: &v1alpha1.DiscreteSpace{Values: values}}
	}
	return categorical(values...)
}

func categorical(choices ...string) v1alpha1.SearchSpace {
	return v1alpha1.SearchSpace{Categorical: &v1alpha1.CategoricalSpace{Choices: choices}}
}

func (c *conversion) number(field, text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !decimal.MatchString(text) {
		c.refuse(field, `%q is not a number; write it like "0.001" or "1e-3"`, text)
	}
	return value
}

func (c *conversion) interval(field string, from feasibleSpace, whole bool) v1alpha1.SearchSpace {
	low, high, step := c.number(field+".min", from.Min), c.number(field+".max", from.Max), 0.0
	if from.Step != "" {
		step = c.number(field+".step", from.Step)
	}
	if len(from.List) > 0 {
		c.warn(field+".list", "left out, as it does not apply to a range")
	}
	uniform := &v1alpha1.UniformSpace{Min: v1alpha1.Double(from.Min), Max: v1alpha1.Double(from.Max), Step: v1alpha1.Double(from.Step)}
	if whole {
		uniform.Type = v1alpha1.ParameterTypeInt
		if step == 1 {
			uniform.Step = ""
		}
	}
	distribution := cmp.Or(from.Distribution, "uniform")
	logarithmic := strings.HasPrefix(distribution, "log")
	switch {
	case !slices.Contains([]string{"uniform", "logUniform", "normal", "logNormal"}, distribution):
		c.refuse(field+".distribution", "must be uniform, logUniform, normal or logNormal")
	case low > high:
		c.refuse(field, "min is above max; swap them")
	case logarithmic && low <= 0:
		c.refuse(field+".min", "%s needs min above 0; raise it, or use uniform", distribution)
	case low == high || step > (high-low)*(1+1e-9):
		return v1alpha1.SearchSpace{Discrete: &v1alpha1.DiscreteSpace{Values: []string{from.Min}}}
	case distribution == "uniform":
	case c.from.Spec.Algorithm.AlgorithmName == "grid":
		c.warn(field+".distribution", "left out, as a grid tries every value")
	case whole && logarithmic && uniform.Step == "":
		if distribution != "logUniform" {
			c.warn(field+".distribution", "whole numbers cannot be %s; they are drawn from logUniform", distribution)
		}
		return v1alpha1.SearchSpace{LogUniform: &v1alpha1.LogUniformSpace{Min: uniform.Min, Max: uniform.Max, Type: uniform.Type}}
	case whole:
		c.warn(field+".distribution", "these whole numbers cannot be %s; the same values are drawn uniformly", distribution)
	default:
		if from.Step != "" {
			c.warn(field+".step", "left out, as %s has no step; any value in the range may be drawn", distribution)
		}
		return c.curve(field, distribution, uniform, low, high)
	}
	return v1alpha1.SearchSpace{Uniform: uniform}
}

func (c *conversion) curve(field, distribution string, bounds *v1alpha1.UniformSpace, low, high float64) v1alpha1.SearchSpace {
	if distribution == "logUniform" {
		return v1alpha1.SearchSpace{LogUniform: &v1alpha1.LogUniformSpace{Min: bounds.Min, Max: bounds.Max}}
	}
	c.warn(field+".distribution", "values stay within min and max, where Katib's may fall outside")
	if distribution == "normal" {
		return v1alpha1.SearchSpace{Normal: &v1alpha1.NormalSpace{
			Mean: rounded((low + high) / 2), StdDev: rounded((high - low) / 6), Min: bounds.Min, Max: bounds.Max}}
	}
	low, high = math.Log(low), math.Log(high)
	return v1alpha1.SearchSpace{LogNormal: &v1alpha1.LogNormalSpace{
		Mean: rounded((low + high) / 2), StdDev: rounded((high - low) / 6), Min: bounds.Min, Max: bounds.Max}}
}

// rounded hides the noise of binary arithmetic.
func rounded(value float64) v1alpha1.Double {
	return v1alpha1.Double(strconv.FormatFloat(value, 'g', 12, 64))
}
