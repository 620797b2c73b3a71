package main

import (
	"errors"
	"fmt"
	"go/ast"
	"regexp"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/loader"
)

// The package comment of api/v1alpha1 describes the markers that this file reads.
var (
	ruleMarker   = regexp.MustCompile(`^// \+cel:(itemRule|rule|fieldPath|message|messageExpression)=(.+)`)
	continuation = regexp.MustCompile(`^// \+ +(.+)`)
)

// joinMarkers turns the markers of each rule into one of controller-gen's, which can only be a single line.
func joinMarkers(pkg *loader.Package) {
	pkg.NeedSyntax()
	for _, file := range pkg.Syntax {
		for _, group := range file.Comments {
			var rule *ast.Comment
			for _, line := range group.List {
				// What is left of a line that has been joined is a marker that nobody reads.
				text := line.Text
				if more := continuation.FindStringSubmatch(text); more != nil && rule != nil {
					rule.Text, line.Text = strings.TrimSuffix(rule.Text, `"`)+" "+strconv.Quote(more[1])[1:], "// +joined"
					continue
				}
				switch marker := ruleMarker.FindStringSubmatch(text); {
				case marker == nil:
					rule = nil
				case marker[1] == "rule":
					rule, line.Text = line, fmt.Sprintf("// +kubebuilder:validation:XValidation:rule=%q", marker[2])
				case marker[1] == "itemRule":
					rule, line.Text = line, fmt.Sprintf("// +kubebuilder:validation:items:XValidation:rule=%q", marker[2])
				case rule == nil:
					pkg.AddError(loader.ErrFromNode(errors.New("this marker follows no rule"), line))
				default:
					rule.Text, line.Text = fmt.Sprintf("%s,%s=%q", rule.Text, marker[1], marker[2]), "// +joined"
				}
			}
		}
	}
}

// completeRules guards the rules on numbers, and writes the constants out.
func completeRules(root *schema, constants constants) (err error) {
	walk(root, "", func(_ string, node *schema) {
		for i := range node.XValidations {
			node.XValidations[i].Rule = guardNumbers(node.XValidations[i].Rule, node)
		}
	})
	walk(root, "", func(path string, node *schema) {
		for i := range node.XValidations {
			rule := &node.XValidations[i]
			for _, expression := range []*string{&rule.Rule, &rule.MessageExpression} {
				expanded, undefined := constants.expand(*expression)
				if *expression = strings.Join(strings.Fields(expanded), " "); undefined != nil {
					err = errors.Join(err, fmt.Errorf("%s: %w", path, undefined))
				}
			}
		}
	})
	return err
}

var (
	ownField        = regexp.MustCompile(`\bself\.\??(\w+)`)
	leadingAbsences = regexp.MustCompile(`^(!has\(self\.\w+\) \|\| )*`)
)

// guardNumbers makes a rule hold if a Double that it reads is no number. double() would fail on that, and CEL cannot
// catch an error. The fields are matched together, so that the pattern stands once for each rule.
func guardNumbers(rule string, object *schema) string {
	if !strings.Contains(rule, "double(") {
		return rule
	}
	// What the rule first makes sure of stays in front, and need not be asked again.
	asked := leadingAbsences.FindString(rule)
	var texts []string
	for _, match := range ownField.FindAllStringSubmatch(rule, -1) {
		text := "self." + match[1]
		if !slices.Contains(object.Required, match[1]) && !strings.Contains(asked, "("+text+")") {
			text = fmt.Sprintf("(has(%s) ? %[1]s : '1')", text)
		}
		if isDouble(object.Properties[match[1]]) && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	if len(texts) == 0 {
		return rule
	}
	return fmt.Sprintf("%s!(%s + ' ').matches(r'^($numberSyntax ){%d}$') || (%s)", asked, strings.Join(texts, " + ' ' + "), len(texts), rule[len(asked):])
}

func isDouble(field schema) bool {
	return slices.ContainsFunc(field.XValidations, func(rule apiextensionsv1.ValidationRule) bool { return rule.Rule == "self.matches($number)" })
}
