package convert

import (
	"fmt"
	"regexp"
	"slices"
)

const entriesField = templateField + ".trialParameters"

// checkUse finds the parameters whose values the template passes to no trial, which Katib refuses. A job can still
// search the others, so it is refused only if none of those varies. The template must not be filled in yet.
func (c *conversion) checkUse(trial map[string]any) {
	template := map[string]any{"spec": trial["spec"], "metadata": map[string]any{
		"labels": mapping(trial, "metadata")["labels"], "annotations": mapping(trial, "metadata")["annotations"]}}
	entries := c.from.Spec.TrialTemplate.TrialParameters
	referred, passed, used := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for i, entry := range entries {
		if _, repeated := used[entry.Name]; repeated {
			c.refuse(fmt.Sprintf("%s[%d].name", entriesField, i), "an earlier entry is named %q too; rename one", entry.Name)
		}
		field, _ := mention(template, regexp.QuoteMeta(placeholderOf(entry.Name)))
		used[entry.Name], referred[entry.Reference] = field != "", true
		passed[entry.Reference] = passed[entry.Reference] || field != ""
	}
	for name, target := range c.bindings {
		// The template may read the job's own variable.
		if field, _ := mention(template, variableWord(target.text)); !target.constant && field != "" {
			passed[name] = true
		}
	}
	futile := !slices.ContainsFunc(c.searched(), func(name string) bool { return passed[name] })

	for i, entry := range entries {
		_, assigned := c.bindings[entry.Reference]
		lost, right := assigned && !passed[entry.Reference], placeholderOf(entry.Name)
		field, misspelt := misspelling(template, entry.Name)
		switch own := fmt.Sprintf("%s[%d]", entriesField, i); {
		case c.goTemplate != nil:
			if lost {
				c.note(futile, c.textField, fmt.Sprintf("the template never prints the value of %s, so searching it changes nothing; "+
					"print {{.Value}} in a range over .HyperParameters", entry.Reference))
			}
		case field != "":
			c.note(lost && futile, field, fmt.Sprintf("nothing replaces %s; write %s", misspelt, right))
		case lost:
			c.note(futile, own, fmt.Sprintf("the template never uses %s, so searching %s changes nothing; put it in a container's command, args or env",
				right, entry.Reference))
		case !used[entry.Name]:
			c.warn(own, "left out, as the template never uses %s", right)
		}
	}
	for i, name := range c.assigned() {
		if _, bound := c.bindings[name]; !bound || referred[name] || passed[name] {
			continue
		}
		field := fmt.Sprintf("spec.parameters[%d]", i)
		if len(c.from.Spec.Parameters) == 0 {
			field = nasField
		}
		c.note(futile, field, fmt.Sprintf("no entry of trialParameters refers to %s, so searching it changes nothing; add {name: %[1]s, reference: %[1]s} there, "+
			"and put %s in a container's command, args or env", name, placeholderOf(name)))
	}
	if futile && len(c.searched()) == 0 && len(c.from.Spec.Parameters) > 0 {
		c.warn("spec.parameters", "each has only one value, so there is nothing to search")
	}
}

// assigned lists the names under which Katib hands values to a trial, in its order.
func (c *conversion) assigned() (names []string) {
	switch c.from.Spec.Algorithm.AlgorithmName {
	case "enas":
		return []string{"architecture", "nn_config"}
	case "darts":
		return []string{"algorithm-settings", "search-space", "num-layers"}
	}
	for _, p := range c.from.Spec.Parameters {
		names = append(names, p.Name)
	}
	return names
}

// searched lists those of the assigned names that offer a choice.
func (c *conversion) searched() (names []string) {
	switch c.from.Spec.Algorithm.AlgorithmName {
	case "enas":
		return []string{"architecture"}
	case "darts":
		return []string{"search-space"}
	}
	for i, p := range c.from.Spec.Parameters {
		switch space := c.spec.Parameters[i].SearchSpace; {
		case space.Discrete != nil && len(space.Discrete.Values) == 1:
		case space.Categorical != nil && len(space.Categorical.Choices) == 1:
		default:
			names = append(names, p.Name)
		}
	}
	return names
}

// variableWord is an expression for the name in a reference such as $(NAME).
func variableWord(reference string) string {
	return `\b` + illegalInName.ReplaceAllString(reference, "") + `\b`
}

// misspelling finds what was meant for a placeholder and is none, such as {{trialParameters.lr}}.
func misspelling(template map[string]any, name string) (field, text string) {
	near := regexp.MustCompile(`(?i)\$?[{(]+\s*\.?trial_?Parameters?\.` + regexp.QuoteMeta(name) + `\s*[})]+`)
	return search(template, func(text string) string { return near.FindString(placeholder.ReplaceAllString(text, " ")) })
}

// mention finds a match of an expression in a trial.
func mention(trial map[string]any, expression string) (field, text string) {
	return search(trial, regexp.MustCompile(expression).FindString)
}

// search returns the first string of a trial in which find finds something, and what it found.
func search(trial map[string]any, find func(string) string) (field, found string) {
	walk(trialField, trial, func(at string, value any) any {
		if text, ok := value.(string); ok && field == "" {
			if found = find(text); found != "" {
				field = at
			}
		}
		return value
	})
	return field, found
}
