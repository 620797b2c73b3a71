package main

import (
	"errors"
	"fmt"
	"regexp"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

// variable is the marker +optjob:cel:variable:name=NAME,expression=CEL.
type variable struct {
	Name       string
	Expression string
}

var (
	variableMarker    = markers.Must(markers.MakeDefinition("optjob:cel:variable", markers.DescribesPackage, variable{}))
	lineBreak         = regexp.MustCompile(`\n *`)
	variableReference = regexp.MustCompile(`\$[a-z][A-Za-z]*`)
)

func (g generator) RegisterMarkers(into *markers.Registry) error {
	return errors.Join(g.Generator.RegisterMarkers(into), into.Register(variableMarker))
}

// variables maps a reference, such as $number, to its expression.
type variables map[string]string

// readVariables adds those of a package to vars.
func readVariables(collector *markers.Collector, pkg *loader.Package, vars variables) (variables, error) {
	found, err := markers.PackageMarkers(collector, pkg)
	if err != nil {
		return nil, err
	}
	for _, marker := range found[variableMarker.Name] {
		v := marker.(variable)
		if _, twice := vars["$"+v.Name]; twice {
			return nil, fmt.Errorf("CEL variable $%s is defined twice", v.Name)
		}
		vars["$"+v.Name] = v.Expression
	}
	return vars, nil
}

func (v variables) expandRules(root *apiextensionsv1.JSONSchemaProps) error {
	var errs []error
	walk(root, "", func(path string, schema *apiextensionsv1.JSONSchemaProps) {
		for i := range schema.XValidations {
			rule := &schema.XValidations[i]
			for _, expression := range []*string{&rule.Rule, &rule.MessageExpression} {
				*expression = lineBreak.ReplaceAllString(v.expand(*expression), " ")
				if left := variableReference.FindString(*expression); left != "" {
					errs = append(errs, fmt.Errorf("%s: CEL variable %s is undefined or circular", path, left))
				}
			}
		}
	})
	return errors.Join(errs...)
}

// expand makes as many rounds as the longest chain of variables could need.
func (v variables) expand(expression string) string {
	for range len(v) {
		expression = variableReference.ReplaceAllStringFunc(expression, func(reference string) string {
			if definition, ok := v[reference]; ok {
				return definition
			}
			return reference
		})
	}
	return expression
}
