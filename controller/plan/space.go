package plan

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/google/cel-go/cel"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/internal/constraint"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/controller/search"
)

// compiledSpace is a job's parameters and constraints, ready for use.
type compiledSpace struct {
	search.Space
	rules []*constraint.Rule
}

func compileSpace(spec *api.OptimizationJobSpec) (space compiledSpace, _ error) {
	types := map[string]*cel.Type{}
	for i, parameter := range spec.Parameters {
		if choice, found := choiceThatIsNoJSON(parameter); found {
			return space, fmt.Errorf("spec.parameters[%d].searchSpace.categorical.choices: %q is not JSON; write true, false, null, a number, a list, or a text in double quotes", i, choice)
		}
		domain, err := domainOf(parameter.SearchSpace)
		if err != nil {
			return space, fmt.Errorf("parameter %s: %w", parameter.Name, err)
		}
		next := search.Parameter{Name: parameter.Name, Domain: domain}
		if when := parameter.When; when != nil {
			next.When = &search.Condition{Parameter: when.Parameter}
			for _, value := range when.Values {
				next.When.Values = append(next.When.Values, space.Respell(search.Point{when.Parameter: value})[when.Parameter])
			}
		}
		space.Space, types[parameter.Name] = append(space.Space, next), cel.DoubleType
		if parameter.SearchSpace.Categorical != nil {
			types[parameter.Name] = cel.StringType
		} else if search.IsWhole(domain) {
			types[parameter.Name] = cel.IntType
		}
	}
	for i, c := range spec.Constraints {
		rule, err := constraint.Compile(c.Rule, types, spec.MetricNames())
		if err != nil {
			return space, fmt.Errorf("spec.constraints[%d].rule: %w", i, err)
		}
		space.rules = append(space.rules, rule)
	}
	return space, nil
}

func choiceThatIsNoJSON(parameter api.Parameter) (string, bool) {
	if parameter.IsJSON() {
		for _, choice := range parameter.SearchSpace.Categorical.Choices {
			if !json.Valid([]byte(choice)) {
				return choice, true
			}
		}
	}
	return "", false
}

func domainOf(space api.SearchSpace) (search.Domain, error) {
	switch {
	case space.Uniform != nil:
		s := space.Uniform
		return search.Uniform(string(s.Min), string(s.Max), string(s.Step), s.Type == api.ParameterTypeInt)
	case space.LogUniform != nil:
		s := space.LogUniform
		return search.LogUniform(string(s.Min), string(s.Max), s.Type == api.ParameterTypeInt)
	case space.Normal != nil:
		s := space.Normal
		return search.Normal(string(s.Mean), string(s.StdDev), string(s.Min), string(s.Max))
	case space.LogNormal != nil:
		s := space.LogNormal
		return search.LogNormal(string(s.Mean), string(s.StdDev), string(s.Min), string(s.Max))
	case space.Discrete != nil:
		return search.Discrete(space.Discrete.Values)
	case space.Categorical != nil:
		return search.Categorical(space.Categorical.Choices), nil
	default:
		return nil, errors.New("it has no search space that this controller knows")
	}
}

// Breaks returns an error that quotes the first rule which excludes a point, if one does.
func Breaks(job *api.OptimizationJob, point []api.ParameterAssignment) error {
	return newPass(Input{Job: job}).breaks(point)
}

// BrokenRules returns a function that lists the rules which a trial breaks, by its point or by its metrics.
// It compiles them only once.
func BrokenRules(job *api.OptimizationJob) func(*api.Trial) []string {
	p := newPass(Input{Job: &api.OptimizationJob{Spec: job.Spec}})
	return func(trial *api.Trial) (broken []string) {
		space, _ := p.space()
		point := space.Respell(PointOf(trial.Parameters))
		for i, rule := range space.rules {
			if rule.OnMetrics && rule.Excess(point, numbersOf(trial.Metrics)) > 0 || !rule.OnMetrics && rule.BrokenAt(point) {
				broken = append(broken, job.Spec.Constraints[i].Rule)
			}
		}
		return broken
	}
}

// excludes says why a point may not be tried, if it may not.
func (p *pass) excludes(assignments []api.ParameterAssignment) error {
	if space, err := p.space(); err == nil && !space.Contains(PointOf(assignments)) {
		return errors.New("it is not exactly a point of the search space")
	}
	return p.breaks(assignments)
}

func (p *pass) breaks(assignments []api.ParameterAssignment) error {
	space, err := p.space()
	point := space.Respell(PointOf(assignments))
	if i := slices.IndexFunc(space.rules, func(r *constraint.Rule) bool { return !r.OnMetrics && r.BrokenAt(point) }); i >= 0 {
		return fmt.Errorf("it breaks the constraint %s", p.spec.Constraints[i].Rule)
	}
	return err
}

// excess says, for each rule on metrics, how far a record is from keeping it.
func (p *pass) excess(trial *api.Trial) (excess []float64) {
	// While the rules do not compile, no trial is judged.
	space, _ := p.space()
	for _, rule := range space.rules {
		if rule.OnMetrics {
			excess = append(excess, rule.Excess(space.Respell(PointOf(trial.Parameters)), numbersOf(trial.Metrics)))
		}
	}
	return excess
}

func numbersOf(metrics []api.Metric) map[string]float64 {
	numbers := map[string]float64{}
	for _, metric := range metrics {
		numbers[metric.Name] = observed.ParseValue(metric.Value).Number
	}
	return numbers
}
