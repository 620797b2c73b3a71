package main

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/loader"
)

const (
	pythonPath     = "api/python/optjob/v1alpha1.py"
	pythonPreamble = header + `"""Models of %[1]s/%[2]s."""

from datetime import datetime
from typing import Any, ClassVar, Literal

from optjob._model import Model, Resource

GROUP = %[1]q
VERSION = %[2]q
`
	pythonIndent = "    "
	pythonDict   = "dict[str, Any]"
	metaPackage  = "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var (
	pythonScalars = map[string]string{"string": "str", "integer": "int", "boolean": "bool"}
	pythonEscapes = strings.NewReplacer(`\`, `\\`, `"""`, `\"\"\"`)
	capital       = regexp.MustCompile(`[A-Z]`)
	// Models find a field's name on the wire by turning the attribute back into camel case, which must be exact.
	plainCamelCase = regexp.MustCompile(`^[a-z]+([A-Z][a-z]+)*([A-Z][0-9]*)?$`)
)

// pythonModule holds pydantic models, laid out as ruff would. It reads the CRDs' schemas before they are flattened,
// while each object still has the name of its Go type. Limits and enums are left to the server, since those of a later
// version may be wider.
type pythonModule struct {
	bytes.Buffer
	parser  *crd.Parser
	api     *loader.Package
	written map[crd.TypeIdent]bool
	errs    []error
}

func writePython(parser *crd.Parser, api *loader.Package, definitions []apiextensionsv1.CustomResourceDefinition) error {
	m := &pythonModule{parser: parser, api: api, written: map[crd.TypeIdent]bool{}}
	version := parser.GroupVersions[api]
	fmt.Fprintf(m, pythonPreamble, version.Group, version.Version)
	for _, definition := range definitions {
		names := definition.Spec.Names
		m.class(crd.TypeIdent{Package: api, Name: names.Kind}, "Resource",
			fmt.Sprintf("PLURAL: ClassVar[str] = %q", names.Plural),
			fmt.Sprintf("api_version: str = %q", version),
			fmt.Sprintf("kind: Literal[%[1]q] = %[1]q", names.Kind))
	}
	if err := errors.Join(m.errs...); err != nil {
		return err
	}
	return os.WriteFile(pythonPath, m.Bytes(), 0o644)
}

// class writes a struct's model, after those that it needs.
func (m *pythonModule) class(ident crd.TypeIdent, base string, body ...string) {
	if m.written[ident] {
		return
	}
	m.written[ident] = true
	schema := m.schema(ident)
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		// The models' alias generator knows this one run of capitals.
		words := strings.ReplaceAll(name, "GPU", "Gpu")
		if !plainCamelCase.MatchString(words) {
			m.errs = append(m.errs, fmt.Errorf("%s.%s: Python models need a name like gpuHours, with no run of capitals", ident.Name, name))
		}
		field := schema.Properties[name]
		line := strings.ToLower(capital.ReplaceAllString(words, "_$0")) + ": " + m.annotation(ident.Package, field)
		switch {
		case field.Default != nil:
			line += " = " + pythonValue(field.Default)
		// A CRD does not say that an object needs metadata.
		case !mustBeSent(schema, name) && (base != "Resource" || name != "metadata"):
			line += " | None = None"
		}
		body = append(body, line)
		if ident.Package == m.api && field.Description != "" {
			body = append(body, docstring(field.Description+m.knownValues(field)))
		}
	}

	if ident.Package != m.api {
		schema.Description = "Kubernetes' " + ident.Name + "."
	}
	text := strings.TrimSpace(docstring(schema.Description) + "\n\n" + strings.Join(body, "\n"))
	fmt.Fprintf(m, "\n\nclass %s(%s):\n", ident.Name, base)
	for line := range strings.SplitSeq(text, "\n") {
		fmt.Fprintln(m, strings.TrimRight(pythonIndent+line, " "))
	}
}

func (m *pythonModule) annotation(pkg *loader.Package, schema apiextensionsv1.JSONSchemaProps) string {
	switch {
	case schema.Ref != nil:
		return m.namedAnnotation(m.resolve(pkg, *schema.Ref))
	case schema.XIntOrString:
		return "int | str"
	case schema.Format == "date-time":
		return "datetime"
	case schema.Items != nil:
		return "list[" + m.annotation(pkg, *schema.Items.Schema) + "]"
	case schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil:
		return "dict[str, " + m.annotation(pkg, *schema.AdditionalProperties.Schema) + "]"
	case schema.Type == "object":
		return pythonDict
	case pythonScalars[schema.Type] == "":
		m.errs = append(m.errs, fmt.Errorf("no Python type for %s", &schema))
	}
	return pythonScalars[schema.Type]
}

// namedAnnotation gives a class to our structs and to those of metadata. The specs of a Job and a TrainJob would take
// hundreds more, so they stay dicts.
func (m *pythonModule) namedAnnotation(ident crd.TypeIdent) string {
	schema := m.schema(ident)
	isStruct := schema.Type == "object" && schema.AdditionalProperties == nil
	if isStruct && (ident.Package == m.api || ident.Package.PkgPath == metaPackage && len(schema.Properties) > 0) {
		m.class(ident, "Model")
		return ident.Name
	}
	return m.annotation(ident.Package, schema)
}

func (m *pythonModule) knownValues(field apiextensionsv1.JSONSchemaProps) string {
	if field.Ref != nil {
		field = m.schema(m.resolve(m.api, *field.Ref))
	}
	var values []string
	for _, value := range field.Enum {
		values = append(values, pythonValue(&value))
	}
	if values == nil {
		return ""
	}
	return "\n\nKnown values: " + strings.Join(values, ", ") + "."
}

func (m *pythonModule) resolve(from *loader.Package, ref string) crd.TypeIdent {
	name, path, err := crd.RefParts(ref)
	m.errs = append(m.errs, err)
	if path != "" {
		from = from.Imports()[path]
	}
	return crd.TypeIdent{Package: from, Name: name}
}

func (m *pythonModule) schema(ident crd.TypeIdent) apiextensionsv1.JSONSchemaProps {
	m.parser.NeedSchemaFor(ident)
	return m.parser.Schemata[ident]
}

func pythonValue(value *apiextensionsv1.JSON) string {
	text := string(value.Raw)
	if text == "true" || text == "false" {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}

func docstring(text string) string {
	text = pythonEscapes.Replace(text)
	if strings.Contains(text, "\n") || strings.HasSuffix(text, `"`) {
		text += "\n"
	}
	return `"""` + text + `"""`
}
