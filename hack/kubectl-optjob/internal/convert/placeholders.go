package convert

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/api/v1alpha1"
)

const trialNameReference = "$(" + v1alpha1.EnvTrialName + ")"

var (
	placeholder = regexp.MustCompile(`\$\{trialParameters\.([^{}]+)\}`)
	// containerWord is a field that would be filled in if it were a container's.
	containerWord = regexp.MustCompile(`(\]|\.spec)\.(command\[\d+\]|args\[\d+\]|env\[\d+\]\.value)$`)
	// dollars are a placeholder, and what Kubernetes makes of any other $: an escape, a reference, or text.
	dollars = regexp.MustCompile(`\$?` + placeholder.String() + `|\$\$|\$\([^)]*\)?`)
)

// binding is what a placeholder becomes.
type binding struct {
	text string
	// constant text is the same in each trial and may stand anywhere. Other text is a reference for Kubernetes to expand.
	constant bool
	// needsShell says that a shell would split or unquote some value.
	needsShell bool
	// variable is the entry of env that the reference needs, unless the controller adds it.
	variable map[string]any
}

func placeholderOf(name string) string { return "${trialParameters." + name + "}" }

func parameterReference(name string) string { return "$(" + v1alpha1.EnvParameterPrefix + name + ")" }

func variable(name, source string, value any, needsShell bool) binding {
	return binding{text: "$(" + name + ")", needsShell: needsShell, variable: map[string]any{"name": name, source: value}}
}

// placeholders are the bindings by the name of their trial parameter.
type placeholders map[string]binding

func (c *conversion) placeholders(trial *unstructured.Unstructured) placeholders {
	references := maps.Clone(c.bindings)
	constant := func(name, text string) { references["${trialSpec."+name+"}"] = binding{text: text, constant: true} }
	constant("Kind", trial.GetKind())
	constant("APIVersion", trial.GetAPIVersion())
	for key, value := range trial.GetLabels() {
		constant("Labels["+key+"]", value)
	}
	for key, value := range trial.GetAnnotations() {
		constant("Annotations["+key+"]", value)
	}
	references["${trialSpec.Name}"] = binding{text: trialNameReference}
	if namespace := c.from.Metadata.Namespace; namespace != "" {
		constant("Namespace", namespace)
	} else {
		references["${trialSpec.Namespace}"] = variable("OPTJOB_TRIAL_NAMESPACE", "valueFrom",
			map[string]any{"fieldRef": map[string]any{"fieldPath": "metadata.namespace"}}, false)
	}

	bound, described := placeholders{}, false
	for i, p := range c.from.Spec.TrialTemplate.TrialParameters {
		target, ok := references[p.Reference]
		if !ok {
			target.constant = true
			c.refuse(fmt.Sprintf("%s[%d].reference", entriesField, i), "%q is neither a parameter nor metadata that the trial has; use one of %s",
				p.Reference, strings.Join(append(slices.Sorted(maps.Keys(c.bindings)), "${trialSpec.Name}", "${trialSpec.Namespace}"), ", "))
		}
		bound[p.Name], described = target, described || p.Description != ""
	}
	if described {
		c.warn(entriesField, "the descriptions are left out")
	}
	return bound
}

func (p placeholders) lookup(match string) (binding, bool) {
	target, ok := p[placeholder.FindStringSubmatch(match)[1]]
	return target, ok
}

func (p placeholders) fillConstants(trial map[string]any) {
	rewrite(trial, func(text string) string {
		return placeholder.ReplaceAllStringFunc(text, func(match string) string {
			if target, _ := p.lookup(match); target.constant {
				return target.text
			}
			return match
		})
	})
}

// fillVariables fills the fields of a container that Kubernetes expands.
func (p placeholders) fillVariables(each container) {
	var needed []map[string]any
	fill := func(text string) string {
		return expand(text, func(match string) string {
			target, ok := p.lookup(match)
			if !ok {
				return match
			}
			if target.variable != nil {
				needed = append(needed, target.variable)
			}
			return target.text
		})
	}
	rewrite(list(each.spec, "command"), fill)
	rewrite(list(each.spec, "args"), fill)
	for _, item := range slices.Concat(list(each.spec, "env"), list(each.spec, "volumeMounts")) {
		entry, _ := item.(map[string]any)
		if subPath := text(entry, "subPath"); placeholder.MatchString(subPath) {
			delete(entry, "subPath")
			entry["subPathExpr"] = subPath
		}
		for _, key := range []string{"value", "subPathExpr"} {
			if value := text(entry, key); value != "" {
				entry[key] = fill(value)
			}
		}
	}
	for _, entry := range slices.Backward(needed) {
		addVariable(each.spec, entry)
	}
}

// expand replaces placeholders with references, so that Kubernetes makes of the result what it made of Katib's.
func expand(text string, reference func(placeholder string) string) string {
	return dollars.ReplaceAllStringFunc(text, func(match string) string {
		// A $ before a placeholder, or a $( around one, would keep the reference from being expanded.
		var escaped strings.Builder
		end := 0
		for _, at := range placeholder.FindAllStringIndex(match, -1) {
			escaped.WriteString(strings.ReplaceAll(match[end:at[0]], "$", "$$") + reference(match[at[0]:at[1]]))
			end = at[1]
		}
		if end == 0 {
			return match
		}
		return escaped.String() + strings.ReplaceAll(match[end:], "$", "$$")
	})
}

// addVariable puts an entry first, where the others can refer to it, unless the container has one of that name.
func addVariable(spec, entry map[string]any) {
	env := list(spec, "env")
	if !slices.ContainsFunc(env, func(other any) bool { return text(other, "name") == entry["name"] }) {
		spec["env"] = append([]any{entry}, env...)
	}
}

func (c *conversion) refuseLeftovers(trial map[string]any) {
	declared := map[string]bool{}
	for _, p := range c.from.Spec.TrialTemplate.TrialParameters {
		declared[p.Name] = true
	}
	walk(trialField, trial, func(field string, value any) any {
		var texts []string
		switch value := value.(type) {
		case string:
			texts = []string{value}
		case map[string]any:
			texts = slices.Sorted(maps.Keys(value))
		}
		for _, match := range placeholder.FindAllStringSubmatch(strings.Join(texts, "\n"), -1) {
			switch {
			case !declared[match[1]]:
				c.refuse(field, "%s is not in trialParameters; add it, or correct the name", match[0])
			case containerWord.MatchString(field):
				c.refuse(field, "%s is not in a named entry of containers; check the indentation of this field", c.spelled(match[1]))
			default:
				c.refuse(field, "%s cannot vary here; use a fixed value, or pass it in a container's command, args or env", c.spelled(match[1]))
			}
		}
		return value
	})
}
