package conformance_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/optjob/optjob/hack/internal/admit/conformance"
)

const configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: one}\n"

func folder(files map[string]string) conformance.Folder {
	mapped := fstest.MapFS{"bases/map.yaml": {Data: []byte(configMap)}}
	for name, text := range files {
		mapped[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return conformance.Folder{FS: mapped, Name: "suite"}
}

func load(t *testing.T, text string) *conformance.Case {
	t.Helper()
	cases, err := conformance.Load(folder(map[string]string{"a.yaml": "name: it works\nbase: map\n" + text}))
	if err != nil {
		t.Fatal(err)
	}
	return cases[0]
}

func TestLoadNamesTheLineOfEachFault(t *testing.T) {
	const head, admit = "name: it works\nbase: map\n", "expect: {verdict: admit}\n"
	for text, want := range map[string]string{
		"":                                    "suite: no cases",
		"- 1\n":                               "a.yaml:1: not a case",
		configMap:                             "a.yaml:1: not a case",
		"base: map\n" + admit:                 "a.yaml:1: name:",
		"name: it works\n" + admit:            "exactly one of base and object",
		"name: a\nbase: nope\n" + admit:       "a.yaml:2: base: there is no bases/nope.yaml",
		"name: a\nobject: {a: 1}\n" + admit:   "a.yaml:2: object: set apiVersion",
		head + admit + "---\n" + head + admit: "a.yaml:5: name: the case on line 1 has the same name",
		head + admit + admit:                  "a.yaml:4:",
		head + "\tpatch: {}\n":                "a.yaml:3:",
		head:                                  "expect.verdict: write admit, warn or deny",

		head + "expect:\n  verdict: admit\n  mesage: a\n":           "suite/a.yaml:5: expect.mesage: a case has no such field",
		head + "expect:\n  verdict: deny\n  message: [a]\n":         "a.yaml:5: expect.message: cannot be",
		head + "expect: {verdict: deny}\n":                          "a.yaml:3: expect.message:",
		head + "expect: {verdict: warn, message: ' '}\n":            "a.yaml:3: expect.message:",
		head + "expect: {verdict: admit, message: a}\n":             "admit has no message",
		head + "expect: {verdict: deny, message: a, object: {}}\n":  "a.yaml:3: expect.object:",
		head + "patch: [{op: remove, path: /data}]\n" + admit:       "a.yaml:3: patch:",
		head + "patch: text\n" + admit:                              "a.yaml:3: patch: write a mapping",
		head + "old:\n" + admit:                                     "a.yaml:3: old: write a mapping",
		head + "old: {}\npatch: {metadata: {name: two}}\n" + admit:  "a.yaml:4: patch: an update cannot change the name",
		head + "subresource: log\n" + admit:                         "a.yaml:3: subresource:",
		head + "subresource: scale\n" + admit:                       "a.yaml:3: subresource: add a patch",
		head + "operation: Update\n" + admit:                        "a.yaml:3: operation:",
		head + "operation: Delete\npatch: {}\n" + admit:             "a.yaml:3: operation: a Delete has no patch",
		head + "user: {may: []}\n" + admit:                          "a.yaml:3: user: set name",
		head + "user: {name: dana, may: [jobs]}\n" + admit:          `a.yaml:1: user.may: write "jobs" as`,
		head + "parameters:\n  - {metadata: {name: one}}\n" + admit: "a.yaml:4: parameters[0]:",
	} {
		_, err := conformance.Load(folder(map[string]string{"a.yaml": text}))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %s", text, err, want)
		}
	}
}

func TestLoadTakesTheNearestBase(t *testing.T) {
	// Each patch applies to one of the bases only.
	using := func(base, name string) string {
		return "name: it works\nbase: " + base + "\npatch: [{op: test, path: /metadata/name, value: " + name + "}]\nexpect: {verdict: admit}\n"
	}
	named := func(name string) string { return strings.Replace(configMap, "one", name, 1) }
	cases, err := conformance.Load(
		folder(map[string]string{
			"a.yaml": using("map", "one"), "b.yml": using("other", "shared"), "notes.txt": "not: [a case",
			"team/bases/map.yaml": named("near"), "team/deep/c.yaml": strings.ReplaceAll(using("map", "near"), "\n", "\r\n"),
		}),
		folder(map[string]string{"bases/map.yaml": named("far"), "bases/other.yaml": named("shared")}),
	)
	if err != nil || len(cases) != 3 {
		t.Fatalf("got %v, %v", cases, err)
	}
}
