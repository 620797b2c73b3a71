package manifest_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func parse(t *testing.T, text string) []*manifest.Document {
	t.Helper()
	documents, errs := manifest.Parse("f", []byte(text))
	if len(errs) > 0 {
		t.Fatal(errs.Err())
	}
	return documents
}

func values(documents []*manifest.Document) (all []any) {
	for _, d := range documents {
		all = append(all, d.Value)
	}
	return all
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func write(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestValuesAgreeWithKubectlsDecoder(t *testing.T) {
	for _, text := range []string{
		"a: [no, On, y, 010, 0o10, 0x1F, 1e-5, 1e3, 1.10, 4.0, 1_000, 1:30, ~, 2001-01-01, '1', !!str 2, 99999999999999999999]",
		"on: 1\n010: 2\n1.50: 3",
		"a: 1\na: 2",
		"x: &x {a: 1, b: 1}\nw: &w {b: 2, c: 2}\nz: {a: 3, <<: [*x, *w], c: 3}",
		"a: |\n  no final newline",
		"a: |+\n  kept\n\n---\n\n# nothing\n--- # here\nb: 1\n---",
		"a: 1\n...\nb: 2\n",
		`{"a": 1, "a": "\ud83d\ude00"} {"b": 1.5}`,
		"{\"a\": 1}\n---\nb: no\n",
		"{a: no}",
		"",
	} {
		var want []any
		for decoder := yaml.NewYAMLOrJSONDecoder(strings.NewReader(text), 4096); ; {
			var raw runtime.RawExtension
			if err := decoder.Decode(&raw); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				t.Fatalf("%q: %v", text, err)
			}
			if len(raw.Raw) > 0 {
				var value any
				if err := json.Unmarshal(raw.Raw, &value); err != nil {
					t.Fatal(err)
				}
				want = append(want, value)
			}
		}
		expect(t, values(parse(t, text)), want)
	}
	expect(t, parse(t, `{"a": 4.0}`)[0].Value, map[string]any{"a": int64(4)})
}

func TestSavedFormsReadAlike(t *testing.T) {
	const clean = "# größe\na: |\n  é\n  😀\n---\nb:\n  c: 1\n"
	forms := map[string]string{
		"CRLF":   strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":     strings.ReplaceAll(clean, "\n", "\r"),
		"joined": "\uFEFF" + strings.ReplaceAll(clean, "---\n", "\uFEFF---\n"),
	}
	for name, e := range map[string]encoding.Encoding{
		"BOM":          unicode.UTF8BOM,
		"UTF-16LE":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-16LE BOM": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE BOM": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-32LE BOM": utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		"UTF-32BE":     utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
	} {
		text, err := e.NewEncoder().String(forms["CRLF"])
		if err != nil {
			t.Fatal(err)
		}
		forms[name] = text
	}
	for name, text := range forms {
		t.Run(name, func(t *testing.T) {
			documents := parse(t, text)
			expect(t, values(documents), values(parse(t, clean)))
			expect(t, documents[len(documents)-1].Find("b.c").Line, 7)
		})
	}
}

func TestFind(t *testing.T) {
	const inYAML = `---
# comment
base: &base
  min: 1.10
  max: 1
labels:
  a: x
  a.b/c: 010
  on: x
containers:
  - name: side
  - name: train
    range: *base
    merged:
      <<: *base
      max: 2
    overridden:
      max: 3
      <<: *base
`
	const list = "kind: List\nitems:\n- {kind: A}\n- kind: List\n  items:\n  - kind: B\n    x: no\n"
	const stream = "{\"a\": 1}\n{\n\t\"s\": \"\\ud83d\\ude00\",\n\t\"l\": [\n\t\t{\"name\": \"n\",\n\t\t\"v\": 1.10}\n\t]\n}"
	for _, c := range []struct {
		text, path string
		line       int
		found      bool
		typed      string
	}{
		{inYAML, "", 3, true, ""},
		{inYAML, "missing.x", 3, false, ""},
		{inYAML, "labels[a.b/c]", 8, true, "010"},
		{inYAML, "labels.a.b/c", 8, true, "010"},
		{inYAML, "labels.true", 9, true, "x"},
		{inYAML, "containers[1]", 12, true, ""},
		{inYAML, "containers[train].env[0]", 12, false, ""},
		{inYAML, "containers[7]", 10, false, ""},
		{inYAML, "containers[", 10, false, ""},
		{inYAML, "containers[train].range", 13, true, ""},
		{inYAML, "containers[train].range.min", 4, true, "1.10"},
		{inYAML, "containers[1].merged.min", 4, true, "1.10"},
		{inYAML, "containers[1].merged.max", 16, true, "2"},
		{inYAML, "containers[1].overridden.max", 5, true, "1"},
		{list, "x", 7, true, "no"},
		{list, "spec", 6, false, ""},
		{stream, "l[n].v", 6, true, "1.10"},
		{stream, "spec", 2, false, ""},
	} {
		documents := parse(t, c.text)
		if got := documents[len(documents)-1].Find(c.path); got.Line != c.line || got.Found != c.found || got.Text != c.typed {
			t.Errorf("%q: got %+v, want line %d, found %t, text %q", c.path, got, c.line, c.found, c.typed)
		}
	}
}

func TestLists(t *testing.T) {
	expect(t, values(parse(t, "{apiVersion: a/v1, kind: JobList, items: [{x: 1}]}\n---\n{kind: List, items: }")),
		[]any{map[string]any{"apiVersion": "a/v1", "kind": "Job", "x": int64(1)}})
}

func TestFaults(t *testing.T) {
	laughs := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 30 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
	}
	for _, c := range []struct {
		text  string
		line  int
		cause string
	}{
		{"a: b: c\n", 1, "mapping values"},
		{"a: 1\nb: c: d\n", 2, "mapping values"},
		{"x: 1\na:\n    b: 1\n  c: 2\n", 4, "expected key"},
		{"a:\n\tb: 1\n", 2, "spaces, not tabs"},
		{"a: 1\nb: 'open\nc: 1\nd: 1\n", 2, "never closed"},
		{"a: 1\nb: [1, 2\nc: 1\nd: 1\n", 2, "']'"},
		{"a: 1\nb\n\nc: 1\n", 2, "':'"},
		{"a: 1\nb: *x\n", 2, "unknown anchor"},
		{"a: 1\nb: &x {<<: *x}\n", 2, "contains itself"},
		{"a: 1\nb: .inf\n", 2, "quote it"},
		{"a: 1\nb: {{ .Values.b }}\n", 2, "render the template"},
		{"a: 1\nb: \x1b\n", 2, "control characters"},
		{"```yaml\na: 1\n```\n", 1, "Markdown fence"},
		{"// note\n{\n\"a\": 1}\n", 1, "such comments"},
		{"a:\u00a01\nb: 1\n", 1, "no-break space"},
		{"%YAML 1.1\n", 1, "directive"},
		{"\n--- {a: 1}\n", 2, "only a comment"},
		{laughs, 6, "over the limit"},
		{"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [*a, *a, *a]\n", 2, "over the limit"},
		{"a: " + strings.Repeat("x", manifest.MaxDocumentSize) + "\n", 1, "over the limit"},
	} {
		// The documents around a broken one are still read, and lines count from the start of the file.
		documents, errs := manifest.Parse("f", []byte("before: 1\n---\n"+c.text+"---\nafter: 1\n"))
		if len(documents) != 2 || len(errs) != 1 || errs[0].Line != c.line+2 || !strings.Contains(errs[0].Error(), c.cause) {
			t.Errorf("%.40q: got %d documents and %v, want line %d and %q", c.text, len(documents), errs.Err(), c.line+2, c.cause)
		}
	}
	for text, want := range map[string]string{
		"{\n\"a\": 1\n\"b\": 2\n}":  "f:3: invalid JSON",
		"{}\n{}\n{\n\"a\": nope\n}": "f:4: invalid JSON",
		"{\"a\": [\n1":              "f:2: invalid JSON",
	} {
		if _, errs := manifest.Parse("f", []byte(text)); len(errs) != 1 || !strings.HasPrefix(errs[0].Error(), want) {
			t.Errorf("%q: got %v, want %q", text, errs.Err(), want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestAnEndlessStreamIsRefused(t *testing.T) {
	if _, errs := manifest.Read(endless{}, "-"); !errors.Is(errs.Err(), manifest.ErrLimit) {
		t.Errorf("got %v", errs.Err())
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"a: 1\nb: 1\na: 2":                   `f:3: "a" is also set on line 1`,
		"{\"a\": 1,\n\"a\": 2}":              `f:2: "a" is also set on line 1`,
		"kind: List\nitems:\n- a: 1\n  a: 2": `f:4: "a" is also set on line 3`,
		"a: 1\n...\n# c\nb: 1":               "f:4: kubectl ignores",
		"a: 1\nb: caf\xe9":                   "f:2: the text is not UTF-8",
		"a: 1 # caf\xe9":                     "",
		"a: 1\n...\n# c\n":                   "",
		"x: &x {a: 1}\nz: {<<: *x, a: 2}":    "",
	} {
		warnings := parse(t, text)[0].Warnings
		if want == "" && len(warnings) > 0 || want != "" && (len(warnings) != 1 || !strings.HasPrefix(warnings[0].Error(), want)) {
			t.Errorf("%q: got %v, want %q", text, warnings.Err(), want)
		}
	}
}

func TestRead(t *testing.T) {
	write(t, map[string]string{"d/b.yml": "a: 1", "d/a/x.json": "{}", "d/c.yaml": "[", "d/notes.txt": "[", "named.txt": "a: 1"})
	documents, errs := manifest.Read(strings.NewReader("\na: 1"), "named.txt", "d", "missing", "-", "./d/b.yml")
	var got []string
	for _, d := range documents {
		got = append(got, fmt.Sprint(d.Position, " ", d.InDirectory))
	}
	for _, err := range errs {
		got = append(got, err.String())
	}
	expect(t, got, []string{"named.txt:1 false", "d/a/x.json:1 true", "d/b.yml:1 true", "<stdin>:2 false", "d/c.yaml:1", "missing"})
}

func TestKustomize(t *testing.T) {
	const head = "apiVersion: example.com/v1\nkind: Thing\n"
	write(t, map[string]string{
		"base/kustomization.yaml": "resources: [things.yaml]",
		"base/things.yaml":        head + "metadata: {name: a}\n---\n" + head + "metadata: {name: ab}\nspec:\n  kept: 1.10\n  patched: 1\n  inline: 1\n",
		"prod/kustomization.yaml": `{resources: [../base], namePrefix: prod-, patches: [{path: patch.yaml},
			{target: {name: ab}, patch: '- {op: replace, path: /spec/inline, value: 3}'}]}`,
		"prod/patch.yaml":           head + "metadata: {name: ab}\nspec: {patched: 2}\n",
		"broken/kustomization.yaml": "resources: [thing.yaml]",
		"broken/thing.yaml":         head + "a: b: c\n",
	})
	documents, errs := manifest.Kustomize("prod")
	if len(errs) > 0 || len(documents) != 2 {
		t.Fatalf("got %d documents and %v", len(documents), errs.Err())
	}
	thing := documents[1]
	expect(t, thing.Object().Object["metadata"], map[string]any{"name": "prod-ab"})
	for path, want := range map[string]string{
		"":             "base/things.yaml:5  0",
		"spec.kept":    "base/things.yaml:9 1.10 0",
		"spec.patched": "prod/patch.yaml:4 2 0",
		"spec.inline":  "base/things.yaml:11 3 11",
	} {
		field := thing.Find(path)
		expect(t, fmt.Sprintf("%s %s %d", field.Position, field.Text, field.RenderedLine), want)
	}
	if _, errs := manifest.Kustomize("broken"); len(errs) == 0 || errs[0].String() != "broken/thing.yaml:3" {
		t.Errorf("got %v", errs.Err())
	}
}

func TestALargeUnrelatedDocumentIsNotParsed(t *testing.T) {
	padding := strings.Repeat("x", manifest.SkimSize)
	unrelated := func(kind schema.GroupVersionKind) bool { return kind.Version == "v1" }
	for text, skimmed := range map[string]bool{
		"apiVersion: v1\ndata: {a: " + padding + "}\nkind: 'ConfigMap' # large\n":       true,
		`{"apiVersion": "v1", "data": {"a": "` + padding + `"}, "kind": "ConfigMap"}`:   true,
		"apiVersion: v1\ndata: {a: b}\nkind: ConfigMap\n":                               false,
		"apiVersion: example.com/v2\ndata: {a: " + padding + "}\nkind: Widget\n":        false,
		"apiVersion: v1\nkind: List\nitems:\n- {kind: A, data: {a: " + padding + "}}\n": false,
	} {
		documents, errs := manifest.Reader{Stdin: strings.NewReader(text), Unrelated: unrelated}.Read([]string{"-"}, nil)
		if len(errs) > 0 || len(documents) != 1 || documents[0].Object().GetKind() == "" || (documents[0].Object().Object["data"] == nil) != skimmed {
			t.Errorf("%.40q: %v, want skimmed %t", text, errs, skimmed)
		}
	}
}
