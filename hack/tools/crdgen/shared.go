package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	sharedPath       = "api/shared.yaml"
	kindsPath        = "api/kinds.yaml"
	sizesPath        = "controller/plan/zz_generated.sizes.go"
	acceleratorsPath = "controller/workload/zz_generated.accelerators.go"
	rolesPath        = "kustomize/components/workloads/roles.yaml"
)

// facts are what the CRD, the policies, the controller, the roles and the manual have in common.
type facts struct {
	RecordSize []struct {
		Name, Manual string
		Bytes        int
	} `yaml:"recordSize"`
	Expressions map[string]string
	kinds       []knownKind
}

type knownKind struct {
	Kind, Group, Pods, Template, Container, Through, Manual string
	Steps                                                   []any
	Success, Failure                                        []outcome
}

type outcome struct {
	Condition, Status, Field string
	Values                   []string
}

// isPipeline reports whether the kind has steps, of which the policies know nothing, in place of pod templates.
func (k knownKind) isPipeline() bool { return k.Steps != nil }

func (k knownKind) resource() string { return strings.ToLower(k.Kind) + "s" }

// prefix is what an apiVersion has before the version.
func (k knownKind) prefix() string { return strings.TrimPrefix(k.Group+"/", "/") }

func readFacts() (f facts, err error) {
	read := func(path string, into any) error {
		data, err := os.ReadFile(path)
		if err == nil {
			err = yaml.Unmarshal(data, into)
		}
		return err
	}
	err = errors.Join(read(sharedPath, &f), read(kindsPath, &f.kinds))
	return f, err
}

func (f facts) write() error {
	return errors.Join(f.writePolicies(), f.writeSizes(), f.writeAccelerators(), f.writeRoles(), f.writeKindsTable())
}

// generatedExpression matches an expression of a policy that names its source.
var generatedExpression = regexp.MustCompile(`(expression: \|- # Generated from (\$\w+) in .*\n)(?: {8}.*\n)+`)

func (f facts) writePolicies() error {
	constants := f.constants()
	standard, _ := filepath.Glob("policies/*.yaml")
	optional, _ := filepath.Glob("policies/*/*.yaml")
	var errs []error
	for _, path := range slices.Concat(standard, optional) {
		errs = append(errs, rewrite(path, generatedExpression, func(match []string) string {
			expression, err := constants.expand(match[2])
			if err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", path, err))
			}
			const indent = "        "
			return match[1] + indent + strings.ReplaceAll(expression, "\n", "\n"+indent) + "\n"
		}))
	}
	return errors.Join(errs...)
}

func (f facts) writeSizes() error {
	code := "// " + generatedNotice + "\n\npackage plan\n\n// The most bytes that each part of a record takes, from " + sharedPath + ".\nconst (\n"
	table := "| Part of a record | Bytes |\n|---|--:|\n"
	for _, part := range f.RecordSize {
		code += fmt.Sprintf("\t%sBytes = %d\n\n", part.Name, part.Bytes)
		table += fmt.Sprintf("| %s | %d |\n", part.Manual, part.Bytes)
	}
	return errors.Join(os.WriteFile(sizesPath, []byte(strings.TrimSuffix(code, "\n")+")\n"), 0o644), writeTable("docs/architecture.md", table))
}

func (f facts) writeAccelerators() error {
	pattern := strings.TrimSuffix(strings.TrimPrefix(f.Expressions["accelerator"], "r'"), "'")
	code := fmt.Sprintf("// %s\n\npackage workload\n\n// acceleratorPattern is from %s.\nconst acceleratorPattern = `%s`\n", generatedNotice, sharedPath, pattern)
	return os.WriteFile(acceleratorsPath, []byte(code), 0o644)
}

func (f facts) writeRoles() error {
	var roles []string
	for _, k := range f.kinds {
		role := fmt.Sprintf(`apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: optjob-workloads-%[1]s
  labels:
    trainer.kubeflow.org/aggregate-to-optjob-workloads: "true"
rules:
  - apiGroups: [%[2]q]
    resources: [%[1]s]
    verbs: [get, list, watch, create, delete]
`, k.resource(), k.Group)
		if k.Through != "" {
			role += fmt.Sprintf("  - apiGroups: [%q]\n    resources: [%s]\n    verbs: [get]\n", k.Group, k.Through)
		}
		roles = append(roles, role)
	}
	return os.WriteFile(rolesPath, []byte(header+strings.Join(roles, "---\n")), 0o644)
}

func (f facts) writeKindsTable() error {
	describe := func(outcomes []outcome, joiner string) string {
		var texts []string
		for _, o := range outcomes {
			switch {
			case o.Status != "":
				texts = append(texts, fmt.Sprintf("`%s` is `%s`", o.Condition, o.Status))
			case o.Condition != "":
				texts = append(texts, "`"+o.Condition+"`")
			default:
				texts = append(texts, fmt.Sprintf("`%s` is `%s`", strings.TrimPrefix(o.Field, "status."), strings.Join(o.Values, "` or `")))
			}
		}
		return strings.Join(texts, joiner)
	}
	table := "| Kind | Success | Failure | Reporting pod | Container |\n|---|---|---|---|---|\n"
	for _, k := range f.kinds {
		container := "Its first"
		if k.isPipeline() {
			container = "That of its first step"
		} else if k.Container != "" && k.Template == "" {
			container = "`" + k.Container + "`"
		}
		table += fmt.Sprintf("| %s | %s | %s | %s | %s |\n", k.Kind, describe(k.Success, " and "), describe(k.Failure, ", or "), k.Manual, container)
	}
	return writeTable("docs/workloads.md", table)
}

var generatedTable = regexp.MustCompile(`(<!-- This table is generated from .* -->\n)(?:\|.*\n)+`)

func writeTable(path, table string) error {
	return rewrite(path, generatedTable, func(match []string) string { return match[1] + table })
}

func rewrite(path string, region *regexp.Regexp, replace func(match []string) string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text := region.ReplaceAllStringFunc(string(data), func(found string) string { return replace(region.FindStringSubmatch(found)) })
	return os.WriteFile(path, []byte(text), 0o644)
}
