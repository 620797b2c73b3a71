package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/parser"
	"golang.org/x/text/language"
	textmessage "golang.org/x/text/message"

	"github.com/optjob/optjob/hack/internal/admit"
)

var (
	formatVerb = regexp.MustCompile(`%(%|(\.\d+)?[a-zA-Z])`)
	markdown   = regexp.MustCompile("[\\\\`*_<>|$~&\\[]")
)

// message returns a rule's fixed message, or else the outline of what its expression says.
func message(rule admit.Rule) string {
	if rule.Message != "" || rule.MessageExpression == "" {
		return cmp.Or(rule.Message, "failed rule: "+rule.Expression)
	}
	// Without macros, a comprehension stays the call that it was written as.
	celParser, err := parser.NewParser(parser.EnableOptionalSyntax(true))
	if err != nil {
		return rule.MessageExpression
	}
	tree, problems := celParser.Parse(common.NewTextSource(rule.MessageExpression))
	if len(problems.GetErrors()) > 0 {
		return rule.MessageExpression
	}
	return outline(tree.Expr())
}

// outline keeps an expression's text, and puts a name in angle brackets for each value.
func outline(e ast.Expr) string {
	switch e.Kind() {
	case ast.LiteralKind:
		return fmt.Sprint(e.AsLiteral().Value())
	case ast.IdentKind:
		return "<value>"
	case ast.SelectKind:
		return "<" + e.AsSelect().FieldName() + ">"
	case ast.CallKind:
		return outlineCall(e.AsCall())
	}
	return "<value>"
}

func outlineCall(call ast.CallExpr) string {
	args := call.Args()
	switch call.FunctionName() {
	case "format":
		if args[0].Kind() == ast.ListKind {
			return fill(outline(call.Target()), args[0].AsList().Elements())
		}
	case operators.Add:
		if left, right := outline(args[0]), outline(args[1]); hasWords(left) || hasWords(right) {
			return left + right
		}
	case operators.Conditional:
		branches := slices.Compact(slices.DeleteFunc([]string{outline(args[1]), outline(args[2])}, func(s string) bool { return s == "" }))
		if len(branches) > 1 {
			return "(" + strings.Join(branches, " | ") + ")"
		}
		return strings.Join(branches, "")
	case "map":
		return outline(args[len(args)-1])
	case operators.Index, operators.OptIndex, "string":
		return outline(args[0])
	case operators.OptSelect:
		return "<" + outline(args[1]) + ">"
	case "quote":
		return outline(args[0])
	case "orValue", "join", "replace", "filter", "find", "min", "max":
		return outline(call.Target())
	case "size":
		return "<count>"
	}
	return "<value>"
}

// hasWords tells joined text from arithmetic.
func hasWords(outline string) bool {
	return strings.Contains(outline, " ")
}

func fill(format string, values []ast.Expr) string {
	return formatVerb.ReplaceAllStringFunc(format, func(verb string) string {
		if verb == "%%" || len(values) == 0 {
			return verb[1:]
		}
		value := values[0]
		values = values[1:]
		return outline(value)
	})
}

// cell makes text safe inside a Markdown table.
func cell(text string) string {
	return markdown.ReplaceAllString(strings.Join(strings.Fields(text), " "), `\$0`)
}

func grouped(n uint64) string {
	return textmessage.NewPrinter(language.English).Sprint(n)
}

func share(cost, budget uint64) string {
	percent := 100 * float64(cost) / float64(budget)
	if percent < 0.01 {
		return "< 0.01%"
	}
	return fmt.Sprintf("%.2f%%", percent)
}
