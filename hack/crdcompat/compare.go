package main

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// change is a difference that is not known to be harmless.
type change struct {
	text string
	// reviewable says that it takes a person to tell whether it breaks anything.
	reviewable bool
}

// reviewableKeywords can be rewritten without changing their meaning, or need work outside the schema.
var reviewableKeywords = []string{"pattern", "format", "allOf", "anyOf", "oneOf", "not", "storage", "conversion"}

// shownRuleLength is enough to find a rule by; its digest tells it from any other.
const shownRuleLength = 60

func compare(path string, released, present *node) []change {
	var changes []change
	keepsAnything := present.keywords["x-kubernetes-preserve-unknown-fields"] == true
	keywords := slices.AppendSeq(slices.Collect(maps.Keys(released.keywords)), maps.Keys(present.keywords))
	slices.Sort(keywords)
	for _, keyword := range slices.Compact(keywords) {
		was, is := released.keywords[keyword], present.keywords[keyword]
		switch {
		case keyword == rulesKeyword:
			for _, digest := range missing(is, was) {
				rule := strings.Join(strings.Fields(present.ruleTexts[digest.(string)]), " ")
				changes = append(changes, change{fmt.Sprintf("%s: new rule %s, %.*s", path, digest, shownRuleLength, rule), true})
			}
		case !reflect.DeepEqual(was, is) && !loosens(keyword, was, is):
			changes = append(changes, change{
				fmt.Sprintf("%s: %s was %s and is %s", path, keyword, show(was), show(is)), slices.Contains(reviewableKeywords, keyword),
			})
		}
	}

	for _, name := range slices.Sorted(maps.Keys(released.children)) {
		if child := present.children[name]; child != nil {
			changes = append(changes, compare(join(path, name), released.children[name], child)...)
		} else if !keepsAnything {
			changes = append(changes, change{text: join(path, name) + ": removed"})
		}
	}
	// Elsewhere no object can have had a new field, so its schema is free.
	if released.keywords["x-kubernetes-preserve-unknown-fields"] == true {
		for _, name := range slices.Sorted(maps.Keys(present.children)) {
			if released.children[name] == nil {
				changes = append(changes, change{text: join(path, name) + ": has a schema, where anything was legal"})
			}
		}
	}
	return changes
}

// loosens reports whether a keyword's new value takes all that its old one did, with the same result. For a
// keyword that is not listed here, no change does.
func loosens(keyword string, was, is any) bool {
	before, bounded := was.(float64)
	after, _ := is.(float64)
	switch keyword {
	case "maximum", "maxLength", "maxItems", "maxProperties":
		return is == nil || bounded && after >= before
	case "minimum", "minLength", "minItems", "minProperties":
		return is == nil || bounded && after <= before
	case "pattern", "multipleOf", "exclusiveMaximum", "exclusiveMinimum":
		return is == nil || is == false
	case "anyOf":
		return is == nil
	case "x-kubernetes-list-type":
		return was == "atomic" && is == nil
	case "served":
		return is == true
	case "enum":
		return is == nil || was != nil && len(missing(was, is)) == 0
	case "required":
		return len(missing(is, was)) == 0
	case "shortNames", "categories", "selectableFields":
		return len(missing(was, is)) == 0
	default:
		return false
	}
}

// missing returns the items of one list that another lacks. An unset list is empty.
func missing(list, from any) []any {
	all, _ := list.([]any)
	others, _ := from.([]any)
	return slices.DeleteFunc(slices.Clone(all), func(item any) bool {
		return slices.ContainsFunc(others, func(other any) bool { return reflect.DeepEqual(item, other) })
	})
}

func join(path, name string) string {
	if path == "" || name == items {
		return path + name
	}
	return path + "." + name
}
