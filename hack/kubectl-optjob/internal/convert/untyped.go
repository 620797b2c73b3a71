package convert

import (
	"fmt"
	"maps"
	"slices"
)

// mapping, list and text read a member of an untyped mapping. They return nothing for a value of another type,
// which stays for admission to refuse.
func mapping(parent any, key string) map[string]any { return member[map[string]any](parent, key) }
func list(parent any, key string) []any             { return member[[]any](parent, key) }
func text(parent any, key string) string            { return member[string](parent, key) }

func member[T any](parent any, key string) T {
	members, _ := parent.(map[string]any)
	value, _ := members[key].(T)
	return value
}

// walk visits a value and all below it, parents first and keys in order, and stores what visit returns.
func walk(field string, value any, visit func(field string, value any) any) any {
	value = visit(field, value)
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			value[key] = walk(field+"."+key, value[key], visit)
		}
	case []any:
		for i := range value {
			value[i] = walk(fmt.Sprintf("%s[%d]", field, i), value[i], visit)
		}
	}
	return value
}

// rewrite replaces the strings below a value.
func rewrite(value any, replace func(string) string) {
	walk("", value, func(_ string, value any) any {
		if text, ok := value.(string); ok {
			return replace(text)
		}
		return value
	})
}
