package sweep

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// maxValues is the API's limit on a list of values.
const maxValues = 100

type parameter struct {
	Distribution string
	Value        yaml.Node
	Values       []any
	// Min and Max keep their types, because two integers mean int_uniform.
	Min, Max     any
	Q, Mu, Sigma *float64
	Parameters   map[string]parameter
	Others       map[string]any `yaml:",inline"`
}

var notInName = regexp.MustCompile(`\W+`)

func (c *conversion) parameters(field string, parents []string, parameters map[string]parameter) {
	for _, key := range slices.Sorted(maps.Keys(parameters)) {
		from, field, path := parameters[key], fmt.Sprintf("%s[%s]", field, key), append(slices.Clip(parents), key)
		c.leaveOut(field, from.Others)
		var constant any
		switch {
		case from.Parameters != nil:
			c.parameters(field+".parameters", path, from.Parameters)
		case !from.Value.IsZero():
			if err := from.Value.Decode(&constant); err != nil {
				c.refuse(field, "%v", err)
			}
			c.hold(path, constant)
		case len(from.Values) == 1:
			c.hold(path, from.Values[0])
		case from.Values != nil:
			c.search(path, c.choices(field, from.Values))
		default:
			c.search(path, c.distribution(field, from))
		}
	}
}

func (c *conversion) hold(path []string, value any) {
	holder := c.agent.Constants
	for _, parent := range path[:len(path)-1] {
		if holder[parent] == nil {
			holder[parent] = map[string]any{}
		}
		holder = holder[parent].(map[string]any)
	}
	holder[path[len(path)-1]] = value
}

// search gives a parameter a name that a variable can have.
func (c *conversion) search(path []string, space api.SearchSpace) {
	name := notInName.ReplaceAllString(strings.Join(path, "_"), "_")
	if name == "" || name[0] <= '9' {
		name = "_" + name
	}
	for c.agent.Parameters[name] != nil {
		name += "_"
	}
	c.agent.Parameters[name] = path
	c.spec.Parameters = append(c.spec.Parameters, api.Parameter{Name: name, SearchSpace: space})
}

// choices spells a whole float as an integer, as W&B's server does.
func (c *conversion) choices(field string, values []any) api.SearchSpace {
	var encoded, texts []string
	numbers := 0
	for _, value := range values {
		data, err := json.Marshal(value)
		if err != nil {
			c.refuse(field, "%v cannot be given to a trial; use a finite number, or text", value)
		} else if slices.Contains(encoded, string(data)) {
			c.warn(field, "%s stands twice, and is now as likely as the others", data)
			continue
		}
		encoded = append(encoded, string(data))
		if text, _ := value.(string); text != "" {
			texts = append(texts, text)
		} else if _, isNumber := asNumber(value); isNumber {
			numbers++
		}
	}
	switch len(encoded) {
	case numbers:
		return api.SearchSpace{Discrete: &api.DiscreteSpace{Values: encoded}}
	case len(texts):
		return api.SearchSpace{Categorical: &api.CategoricalSpace{Choices: texts}}
	default:
		return api.SearchSpace{Categorical: &api.CategoricalSpace{Choices: encoded, Type: api.ChoiceTypeJSON}}
	}
}

func (c *conversion) distribution(field string, from parameter) api.SearchSpace {
	mu, sigma, q := *cmp.Or(from.Mu, new(0.0)), *cmp.Or(from.Sigma, new(1.0)), *cmp.Or(from.Q, new(1.0))
	bell := strings.HasSuffix(from.Distribution, "normal")
	if from.Q != nil && !strings.HasPrefix(from.Distribution, "q_") || bell && (from.Min != nil || from.Max != nil) || !bell && cmp.Or(from.Mu, from.Sigma) != nil {
		c.warn(field, "%s takes only some of these keys, and the others are left out", cmp.Or(from.Distribution, "a range without a distribution"))
	}
	switch from.Distribution {
	case "normal":
		return api.SearchSpace{Normal: &api.NormalSpace{Mean: double(mu), StdDev: double(sigma)}}
	case "log_normal":
		return api.SearchSpace{LogNormal: &api.LogNormalSpace{Mean: double(mu), StdDev: double(sigma)}}
	case "", "uniform", "int_uniform", "q_uniform", "log_uniform", "log_uniform_values",
		"q_log_uniform", "q_log_uniform_values", "inv_log_uniform", "inv_log_uniform_values":
	default:
		c.refuse(field+".distribution", "%s has no counterpart; list values, or use a uniform or normal distribution", from.Distribution)
		return api.SearchSpace{}
	}

	low, hasLow := asNumber(from.Min)
	high, hasHigh := asNumber(from.Max)
	if !hasLow || !hasHigh || !(low < high) || !(q > 0) {
		c.refuse(field, "this needs value, values, parameters, or the numbers min and max, with min below max and any q above 0")
		return api.SearchSpace{}
	}
	if strings.HasSuffix(from.Distribution, "log_uniform") {
		if low, high = math.Exp(low), math.Exp(high); from.Distribution == "inv_log_uniform" {
			low, high = 1/high, 1/low
		}
		c.warn(field, "as in W&B, min and max are exponents, so the values run from %.3g to %.3g; %s_values takes the values themselves", low, high, from.Distribution)
	}
	_, wholeLow := from.Min.(int)
	_, wholeHigh := from.Max.(int)
	switch from.Distribution {
	case "", "uniform", "int_uniform":
		space := &api.UniformSpace{Min: double(low), Max: double(high)}
		if from.Distribution == "int_uniform" || from.Distribution == "" && wholeLow && wholeHigh {
			space.Type = api.ParameterTypeInt
		}
		return api.SearchSpace{Uniform: space}
	case "q_uniform":
		return c.steps(low, high, q)
	case "q_log_uniform", "q_log_uniform_values":
		return c.logSteps(field, low, high, q)
	default:
		// The inverse of a log-uniform number is log-uniform too.
		return api.SearchSpace{LogUniform: &api.LogUniformSpace{Min: double(low), Max: double(high)}}
	}
}

// multiples returns how many times q fits into the first and the last value, after W&B has rounded them.
func multiples(low, high, q float64) (first, last float64) {
	return math.Floor(low/q + 0.5), math.Ceil(high/q - 0.5)
}

func (c *conversion) steps(low, high, q float64) api.SearchSpace {
	if c.from.Method == "grid" {
		// W&B's grid starts at min, and stops short of max.
		high = low + q*(math.Ceil((high-low)/q-1e-9)-1)
	} else {
		first, last := multiples(low, high, q)
		low, high = first*q, last*q
	}
	if low == high {
		return api.SearchSpace{Discrete: &api.DiscreteSpace{Values: []string{string(double(low))}}}
	}
	return api.SearchSpace{Uniform: &api.UniformSpace{Min: double(low), Max: double(high), Step: double(q)}}
}

func (c *conversion) logSteps(field string, low, high, q float64) api.SearchSpace {
	first, last := multiples(low, high, q)
	if q == 1 && 1 <= first && first < last {
		return api.SearchSpace{LogUniform: &api.LogUniformSpace{Min: double(first), Max: double(last), Type: api.ParameterTypeInt}}
	} else if low <= 0 {
		c.refuse(field, "a logarithmic range needs min above 0")
		return api.SearchSpace{}
	}
	// Where there are too many multiples, they are thinned out evenly on the logarithmic scale.
	var values []string
	for multiple, left := first, float64(maxValues-1); left >= 0 && multiple <= last; left-- {
		values = append(values, string(double(multiple*q)))
		if last-multiple <= left || multiple == 0 {
			multiple++
		} else {
			multiple = max(multiple+1, math.Round(multiple*math.Pow(last/multiple, 1/left)))
		}
	}
	c.warn(field, "a logarithmic range has no step, so this is a list of %d multiples of %g, which are all equally likely", len(values), q)
	return api.SearchSpace{Discrete: &api.DiscreteSpace{Values: values}}
}

func asNumber(value any) (float64, bool) {
	if whole, isWhole := value.(int); isWhole {
		return float64(whole), true
	}
	number, isNumber := value.(float64)
	return number, isNumber
}

// double leaves out the errors of binary arithmetic.
func double(number float64) api.Double { return api.Double(strconv.FormatFloat(number, 'g', 15, 64)) }
