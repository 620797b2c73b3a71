package main

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/onsi/gomega"

	"github.com/optjob/optjob/crds"
)

const widgets = `
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Widget, plural: widgets, shortNames: [wd]}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns: [{name: Size, jsonPath: .size}]
      subresources: {status: {}, scale: {specReplicasPath: .size}}
      schema:
        openAPIV3Schema:
          type: object
          description: A widget.
          required: [size]
          x-kubernetes-validations: [{rule: self.size != 7, message: unlucky}]
          properties:
            size: {type: integer, format: int32, default: 1, minimum: 1, maximum: 9}
            colour: {type: string, enum: [red, blue]}
            description: {type: string, minLength: 2, maxLength: 63, pattern: ^a}
            free: {type: object, x-kubernetes-preserve-unknown-fields: true}
            labels: {type: object, maxProperties: 4, additionalProperties: {type: string}}
            parts:
              type: array
              maxItems: 5
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [id]
              items: {type: object, x-kubernetes-map-type: atomic, properties: {id: {type: string}, note: {type: string}}}
`

// edited returns the manifests of widgets, with the one occurrence of old replaced.
func edited(g Gomega, old, replacement string) fs.FS {
	g.Expect(strings.Count(widgets, old)).To(Equal(1), "occurrences of %q", old)
	return fstest.MapFS{"sub/widgets.yaml": {Data: []byte(strings.Replace(widgets, old, replacement, 1))}}
}

// release returns a directory with widgets as its baseline.
func release(t *testing.T) (Gomega, string) {
	g, dir := NewWithT(t), t.TempDir()
	g.Expect(freeze(fstest.MapFS{"widgets.yaml": {Data: []byte(widgets)}}, dir)).To(Succeed())
	return g, dir
}

func review(g Gomega, dir, change, reason string) {
	g.Expect(os.WriteFile(dir+reviewedFile, fmt.Appendf(nil, "%s%q: %q\n", reviewedHeader, change, reason), 0o600)).To(Succeed())
}

func TestCompatibleChangesPass(t *testing.T) {
	for name, edit := range map[string][2]string{
		"optional field":               {"note: {", "more: {type: string}, note: {"},
		"optional field with a schema": {"note: {", "more: {type: object, required: [a], x-kubernetes-validations: [{rule: 'false'}]}, note: {"},
		"description":                  {"A widget.", "A fine widget."},
		"message":                      {"message: unlucky", "messageExpression: '\"no\"', fieldPath: .size"},
		"printer column":               {"name: Size", "name: Bulk"},
		"rule removed":                 {"{rule: self.size != 7, message: unlucky}", ""},
		"required removed":             {"required: [size]", ""},
		"enum widened":                 {"[red, blue]", "[green, blue, red]"},
		"enum removed":                 {", enum: [red, blue]", ""},
		"maximum raised":               {"maximum: 9", "maximum: 10"},
		"minimum lowered":              {"minimum: 1", "minimum: 0"},
		"bounds and pattern removed":   {", minLength: 2, maxLength: 63, pattern: ^a", ""},
		"short name added":             {"[wd]", "[w, wd]"},
		"version added":                {"  versions:", "  versions:\n    - {name: v2, served: true, storage: false}"},
	} {
		t.Run(name, func(t *testing.T) {
			g, dir := release(t)
			g.Expect(check(edited(g, edit[0], edit[1]), dir)).To(Succeed())
		})
	}
}

func TestBreakingChangesFailWhateverIsReviewed(t *testing.T) {
	for _, c := range []struct{ old, replacement, want string }{
		{"kind: CustomResourceDefinition", "kind: Kustomization", "Widget: removed"},
		{"name: v1", "name: v2", "Widget.v1: removed"},
		{", note: {type: string}", "", "Widget.v1.parts[].note: removed"},
		{"description: {", "summary: {", "Widget.v1.description: removed"},
		{"served: true", "served: false", "Widget.v1: served was true and is false"},
		{"example.com", "example.org", `Widget: group was "example.com" and is "example.org"`},
		{"plural: widgets", "plural: widgetz", `Widget: plural was "widgets" and is "widgetz"`},
		{"Namespaced", "Cluster", `Widget: scope was "Namespaced" and is "Cluster"`},
		{"[wd]", "[w]", `Widget: shortNames was ["wd"] and is ["w"]`},
		{"status: {}, ", "", `Widget.v1: subresources was {"scale":{"specReplicasPath":".size"},"status":{}} and is {"scale":{"specReplicasPath":".size"}}`},
		{"Path: .size}}", "Path: .n}}", `Widget.v1: subresources was {"scale":{"specReplicasPath":".size"},"status":{}} and is {"scale":{"specReplicasPath":".n"},"status":{}}`},
		{"type: integer", "type: number", `Widget.v1.size: type was "integer" and is "number"`},
		{"additionalProperties: {type: string}", "additionalProperties: {type: integer}", `Widget.v1.labels.*: type was "string" and is "integer"`},
		{"[size]", "[size, colour]", `Widget.v1: required was ["size"] and is ["size","colour"]`},
		{"properties: {id:", "required: [more], properties: {more: {type: string}, id:", `Widget.v1.parts[]: required was unset and is ["more"]`},
		{"[red, blue]", "[red, green]", `Widget.v1.colour: enum was ["red","blue"] and is ["red","green"]`},
		{"note: {", "note: {enum: [a], ", `Widget.v1.parts[].note: enum was unset and is ["a"]`},
		{"maximum: 9", "maximum: 8", "Widget.v1.size: maximum was 9 and is 8"},
		{"maximum: 9", "maximum: 9, exclusiveMaximum: true", "Widget.v1.size: exclusiveMaximum was unset and is true"},
		{"minimum: 1", "minimum: 2", "Widget.v1.size: minimum was 1 and is 2"},
		{"maxLength: 63", "maxLength: 62", "Widget.v1.description: maxLength was 63 and is 62"},
		{"minLength: 2", "minLength: 3", "Widget.v1.description: minLength was 2 and is 3"},
		{"maxItems: 5", "maxItems: 4", "Widget.v1.parts: maxItems was 5 and is 4"},
		{"maxProperties: 4", "minProperties: 1", "Widget.v1.labels: minProperties was unset and is 1"},
		{"note: {", "note: {maxLength: 9, ", "Widget.v1.parts[].note: maxLength was unset and is 9"},
		{"default: 1", "default: 2", "Widget.v1.size: default was 1 and is 2"},
		{"default: 1, ", "", "Widget.v1.size: default was 1 and is unset"},
		{"colour: {", "colour: {default: red, ", `Widget.v1.colour: default was unset and is "red"`},
		{"list-type: map", "list-type: atomic", `Widget.v1.parts: x-kubernetes-list-type was "map" and is "atomic"`},
		{"[id]", "[id, note]", `Widget.v1.parts: x-kubernetes-list-map-keys was ["id"] and is ["id","note"]`},
		{"map-type: atomic", "map-type: granular", `Widget.v1.parts[]: x-kubernetes-map-type was "atomic" and is "granular"`},
		{", x-kubernetes-preserve-unknown-fields: true", "", "Widget.v1.free: x-kubernetes-preserve-unknown-fields was true and is unset"},
		{"free: {", "free: {properties: {a: {type: string}}, ", "Widget.v1.free.a: has a schema, where anything was legal"},
		{"colour: {", "colour: {x-not-invented-yet: 1, ", "Widget.v1.colour: x-not-invented-yet was unset and is 1"},
	} {
		t.Run(c.want, func(t *testing.T) {
			g, dir := release(t)
			manifests, want := edited(g, c.old, c.replacement), "this breaks what was released; undo it:\n  "+c.want
			g.Expect(freeze(manifests, dir)).To(MatchError(want))
			g.Expect(check(manifests, dir)).To(MatchError(want))
			review(g, dir, c.want, "please")
			g.Expect(check(manifests, dir)).To(MatchError(HavePrefix(want)))
		})
	}
}

func TestDoubtfulChangesNeedAReview(t *testing.T) {
	for _, c := range []struct{ old, replacement, want string }{
		{"!= 7", "!= 8", `Widget.v1: new rule \w{12}, self.size != 8`},
		{"message: unlucky", "optionalOldSelf: true", `Widget.v1: new rule \w{12}, self.size != 7`},
		{"note: {", "note: {x-kubernetes-validations: [{rule: self != 'a'}], ", `Widget.v1.parts\[\].note: new rule \w{12}, self != 'a'`},
		{"^a", "^b", `Widget.v1.description: pattern was "\^a" and is "\^b"`},
		{"int32", "int64", `Widget.v1.size: format was "int32" and is "int64"`},
		{"storage: true", "storage: false", `Widget.v1: storage was true and is false`},
	} {
		t.Run(c.want, func(t *testing.T) {
			g, dir := release(t)
			manifests := edited(g, c.old, c.replacement)
			err := check(manifests, dir)
			g.Expect(err).To(MatchError(HavePrefix("this may refuse what was legal")))
			var printed string
			g.Expect(fmt.Sscanf(strings.Split(err.Error(), "\n")[1], "%q", &printed)).To(Equal(1))
			g.Expect(printed).To(MatchRegexp("^%s$", c.want))

			review(g, dir, printed, " ")
			g.Expect(check(manifests, dir)).To(MatchError(err.Error()), "a review without a reason")
			review(g, dir, printed, "It means the same.")
			g.Expect(check(manifests, dir)).To(Succeed())
			g.Expect(check(edited(g, "A widget.", "Undone."), dir)).To(MatchError(ContainSubstring("lists what is not a change to review")))

			g.Expect(freeze(manifests, dir)).To(Succeed())
			g.Expect(os.ReadFile(dir + reviewedFile)).To(BeEquivalentTo(reviewedHeader))
			g.Expect(check(manifests, dir)).To(Succeed())
		})
	}
}

func TestADamagedBaselineFails(t *testing.T) {
	g, dir := release(t)
	manifests := edited(g, "A widget.", "The same.")
	for _, text := range []string{"", baselineHeader, "Widget {\n", "Widget {}\n  tooDeep {}\n"} {
		g.Expect(os.WriteFile(dir+baselineFile, []byte(text), 0o600)).To(Succeed())
		g.Expect(check(manifests, dir)).To(MatchError(ContainSubstring("restore the file")), text)
		g.Expect(freeze(manifests, dir)).To(MatchError(ContainSubstring("restore the file")), text)
	}
	g.Expect(os.Remove(dir + baselineFile)).To(Succeed())
	g.Expect(check(manifests, dir)).To(MatchError(fs.ErrNotExist))
}

func TestOurCRDsSurviveTheBaselineFormat(t *testing.T) {
	g, dir := NewWithT(t), t.TempDir()
	g.Expect(freeze(crds.Files, dir)).To(Succeed())
	g.Expect(check(crds.Files, dir)).To(Succeed())
	text, err := os.ReadFile(dir + baselineFile)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(regexp.MustCompile(`(?m)^\w+`).FindAllString(string(text), -1)).To(ContainElements("OptimizationJob", "OptimizationPolicy"))
	g.Expect(strings.Count(string(text), `"description":`)).To(BeZero())
}
