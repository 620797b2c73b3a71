package admit

import (
	"errors"
	"strings"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/parser"
)

// skipMark spares the conditions on its line, such as a shortcut that can change no verdict.
const skipMark = "// mutate:skip"

// condition is a part of an expression, and the constant that would make it idle.
type condition struct {
	ast.Expr
	value bool
}

// mutateConditions returns a mutant for each condition in a rule.
func mutateConditions(rule Rule) (mutants []Mutant, _ error) {
	// Without macros, a comprehension stays the call that it was written as.
	celParser, err := parser.NewParser(parser.EnableOptionalSyntax(true), parser.EnableIdentEscapeSyntax(true))
	if err != nil {
		return nil, err
	}
	tree, problems := celParser.Parse(common.NewTextSource(rule.Expression))
	if len(problems.GetErrors()) > 0 {
		return nil, errors.New(problems.ToDisplayString())
	}
	var conditions []condition
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) { conditions = append(conditions, conditionsOf(e)...) }))

	factory, lines := ast.NewExprFactory(), strings.Split(rule.Expression, "\n")
	unparse := func(e ast.Expr) (string, error) {
		return parser.Unparse(e, tree.SourceInfo(), parser.WrapOnOperators())
	}
	for _, c := range conditions {
		line := lines[max(0, tree.SourceInfo().GetStartLocation(c.ID()).Line()-1)]
		if c.Kind() == ast.LiteralKind || strings.Contains(line, skipMark) {
			continue
		}
		original := factory.NewUnspecifiedExpr(c.ID())
		original.SetKindCase(c.Expr)
		text, textErr := unparse(c.Expr)
		c.SetKindCase(factory.NewLiteral(c.ID(), types.Bool(c.value)))
		expression, err := unparse(tree.Expr())
		// The original holds the same operands, which later conditions point to.
		c.SetKindCase(original)
		if err := errors.Join(textErr, err); err != nil {
			return nil, err
		}
		mutants = append(mutants, Mutant{Rule: rule, Condition: text, Value: c.value, expression: expression})
	}
	return mutants, nil
}

// conditionsOf returns the operands of && and ||, the test of ?:, and the predicate of a comprehension.
func conditionsOf(e ast.Expr) (conditions []condition) {
	if e.Kind() != ast.CallKind {
		return nil
	}
	name, args := e.AsCall().FunctionName(), e.AsCall().Args()
	switch {
	case name == operators.LogicalAnd, name == operators.LogicalOr:
		for _, operand := range args {
			// The operands of a longer chain have mutants of their own.
			if operand.Kind() != ast.CallKind || operand.AsCall().FunctionName() != name {
				conditions = append(conditions, condition{operand, name == operators.LogicalAnd})
			}
		}
		return conditions
	case name == operators.Conditional:
		return []condition{{args[0], true}, {args[0], false}}
	case len(args) < 2:
		return nil
	case name == operators.All:
		return []condition{{args[len(args)-1], true}}
	case name == operators.Exists, name == operators.Filter:
		return []condition{{args[len(args)-1], false}}
	case name == operators.Map && len(args) == 3:
		return []condition{{args[1], false}}
	default:
		return nil
	}
}
