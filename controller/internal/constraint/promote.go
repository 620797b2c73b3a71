package constraint

import (
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
)

// compiler checks parts of one parsed rule.
type compiler struct {
	env    *cel.Env
	parsed *cel.Ast
	lastID int64
}

// promote turns the operands of e that are ints into doubles, if another is a double. CEL itself refuses n * x and x == 1.
func (c *compiler) promote(e ast.Expr) {
	operands := slices.Clone(e.AsList().Elements())
	switch call := e.AsCall(); call.FunctionName() {
	case operators.In:
		operands = append(slices.Clone(call.Args()[1].AsList().Elements()), call.Args()[0])
	case operators.Conditional:
		operands = call.Args()[1:]
	case operators.Add, operators.Subtract, operators.Multiply, operators.Divide, operators.Equals, operators.NotEquals,
		operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals:
		operands = call.Args()
	}
	var ints []ast.Expr
	var mixed bool
	for _, operand := range operands {
		if checked, err := c.check(operand); err == nil && checked.OutputType().IsExactType(cel.IntType) {
			ints = append(ints, operand)
		} else if err == nil && checked.OutputType().IsExactType(cel.DoubleType) {
			mixed = true
		}
	}
	if !mixed {
		return
	}
	factory := ast.NewExprFactory()
	for _, operand := range ints {
		c.lastID++
		inner := factory.NewUnspecifiedExpr(c.lastID)
		inner.SetKindCase(operand)
		operand.SetKindCase(factory.NewCall(0, overloads.TypeConvertDouble, inner))
	}
}

// check works on a copy. A cel.Ast can be made only from a text or from a protobuf message.
func (c *compiler) check(e ast.Expr) (*cel.Ast, error) {
	message, err := cel.AstToParsedExpr(c.parsed)
	if err != nil {
		return nil, err
	}
	if message.Expr, err = ast.ExprToProto(e); err != nil {
		return nil, err
	}
	checked, issues := c.env.Check(cel.ParsedExprToAstWithSource(message, c.parsed.Source()))
	if issues.Err() != nil {
		return nil, firstOf(issues)
	}
	return checked, nil
}

// program compiles a part of a rule that has compiled as a whole.
func (c *compiler) program(e ast.Expr) cel.Program {
	checked, _ := c.check(e)
	program, _ := c.env.Program(checked)
	return program
}
