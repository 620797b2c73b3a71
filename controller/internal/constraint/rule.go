// Package constraint compiles and evaluates the CEL rules of spec.constraints.
package constraint

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/checker"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"github.com/optjob/optjob/controller/search"
)

const (
	// maxCost bounds one evaluation, in CEL's units. A rule without loops stays well below it, and may be asked 30,000 times for a point.
	maxCost = 1000
	// maxText is the length of a choice, which the estimate takes for that of any variable.
	maxText = 1024

	metricsName = "metrics"
)

var baseEnv = sync.OnceValues(func() (*cel.Env, error) { return cel.NewEnv() })

// Rule is a compiled rule.
type Rule struct {
	search.Constraint
	// OnMetrics says that it reads metrics, and so can be judged only when a trial has ended.
	OnMetrics bool

	variables map[string]*cel.Type
	program   cel.Program
	// low and high are the two sides of a rule that is one comparison of numbers, and says that low is the lower.
	low, high cel.Program
}

// Compile takes the type of each parameter, and the names of the metrics that a record holds.
func Compile(text string, parameters map[string]*cel.Type, metrics []string) (*Rule, error) {
	env, err := baseEnv()
	if err != nil {
		return nil, err
	}
	parsed, issues := env.Parse(text)
	if issues.Err() != nil {
		return nil, firstOf(issues)
	}
	r, root := &Rule{variables: map[string]*cel.Type{}}, parsed.NativeRep().Expr()
	var declarations []cel.EnvOption
	for _, found := range ast.MatchDescendants(ast.NavigateAST(parsed.NativeRep()), ast.KindMatcher(ast.IdentKind)) {
		switch name := found.AsIdent(); {
		case parameters[name] != nil && r.variables[name] == nil:
			r.variables[name], r.Parameters, declarations = parameters[name], append(r.Parameters, name), append(declarations, cel.Variable(name, parameters[name]))
		case parameters[name] == nil && name == metricsName:
			if metric, named := metricRead(found); named && !slices.Contains(metrics, metric) {
				return nil, fmt.Errorf("%q is not recorded; add it to metrics.additional", metric)
			}
			r.OnMetrics, declarations = true, append(declarations, cel.Variable(name, cel.MapType(cel.StringType, cel.DoubleType)))
		}
	}
	if env, err = env.Extend(declarations...); err != nil {
		return nil, err
	}
	c := &compiler{env, parsed, ast.MaxID(parsed.NativeRep())}
	ast.PostOrderVisit(root, ast.NewExprVisitor(c.promote))
	checked, err := c.check(root)
	if err != nil {
		return nil, err
	} else if !checked.OutputType().IsExactType(cel.BoolType) {
		return nil, fmt.Errorf("it gives a value of type %s; compare that with something, as in x <= 1", checked.OutputType())
	} else if cost, err := env.EstimateCost(checked, sizes{}); err != nil || cost.Max > maxCost {
		return nil, fmt.Errorf("it may cost %d to evaluate, and the limit is %d; use fewer or shorter loops", cost.Max, maxCost)
	}
	if r.program, err = env.Program(checked, cel.EvalOptions(cel.OptOptimize)); err != nil {
		return nil, err
	}
	switch call := root.AsCall(); call.FunctionName() {
	case operators.Less, operators.LessEquals:
		r.low, r.high = c.program(call.Args()[0]), c.program(call.Args()[1])
	case operators.Greater, operators.GreaterEquals:
		r.low, r.high = c.program(call.Args()[1]), c.program(call.Args()[0])
	}
	// A rule that cannot be evaluated, as after a division by zero, is broken.
	r.Holds = func(point search.Point) bool { return evaluate(r.program, r.bind(point, nil)) == true }
	return r, nil
}

// Excess says how far a result is from keeping a rule on metrics. It is above 0 exactly if the rule is broken, as it is
// where a metric is missing. For a comparison of numbers it is the difference between the two sides.
func (r *Rule) Excess(point search.Point, metrics map[string]float64) float64 {
	values := r.bind(point, metrics)
	broken := search.Constraint{Parameters: r.Parameters, Holds: func(search.Point) bool { return evaluate(r.program, values) == true }}.BrokenAt(point)
	low, isLow := evaluate(r.low, values).(float64)
	high, isHigh := evaluate(r.high, values).(float64)
	switch measured := isLow && isHigh && math.Abs(low-high) <= math.MaxFloat64; {
	case measured && broken:
		return max(low-high, math.SmallestNonzeroFloat64)
	case measured:
		return min(low-high, 0)
	case broken:
		return math.Inf(1)
	default:
		return math.Inf(-1)
	}
}

// bind leaves out what the point lacks. Its values are in their domains, and so parse.
func (r *Rule) bind(point search.Point, metrics map[string]float64) map[string]any {
	values := map[string]any{metricsName: metrics}
	for name, kind := range r.variables {
		switch text, has := point[name]; {
		case !has:
		case kind == cel.IntType:
			values[name], _ = strconv.ParseInt(text, 10, 64)
		case kind == cel.DoubleType:
			values[name], _ = strconv.ParseFloat(text, 64)
		default:
			values[name] = text
		}
	}
	return values
}

func evaluate(program cel.Program, values map[string]any) any {
	if program == nil {
		return nil
	}
	result, _, err := program.Eval(values)
	if err != nil {
		return nil
	}
	return result.Value()
}

// metricRead returns the name that follows a mention of the metrics, if it is written out.
func metricRead(mention ast.NavigableExpr) (name string, ok bool) {
	switch parent, has := mention.Parent(); {
	case has && parent.Kind() == ast.SelectKind:
		return parent.AsSelect().FieldName(), true
	case has && parent.AsCall().FunctionName() == operators.Index:
		text, ok := parent.AsCall().Args()[1].AsLiteral().(types.String)
		return string(text), ok
	}
	return "", false
}

func firstOf(issues *cel.Issues) error {
	first := issues.Errors()[0]
	message, _, _ := strings.Cut(first.Message, " (in container")
	if message, _, _ = strings.Cut(message, " expecting {"); first.Location.Column() < 0 {
		return errors.New(message)
	}
	return fmt.Errorf("at character %d: %s", first.Location.Column()+1, message)
}

// sizes bounds the variables, for the estimate of a rule's cost.
type sizes struct{}

func (sizes) EstimateSize(node checker.AstNode) *checker.SizeEstimate {
	if node.Type().Kind() == types.MapKind {
		return &checker.SizeEstimate{Max: 8}
	}
	return &checker.SizeEstimate{Max: maxText}
}

func (sizes) EstimateCallCost(string, string, *checker.AstNode, []checker.AstNode) *checker.CallEstimate {
	return nil
}
