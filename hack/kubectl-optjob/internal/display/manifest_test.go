package display

import (
	"bytes"
	"reflect"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/hack/internal/admit/manifest"
)

func TestTextSurvivesPrinting(t *testing.T) {
	for _, text := range []string{
		"", "y", "No", "ON", "true", "null", "~", "1e3", "0x1f", "0o17", "010", "1_000", "1:30", "2024-01-02", ".inf", "=", "<<", "-", "a: b", "a #b",
		"{'a':1}", "a,b", "a?b", "two\nlines\n", "no end\nof line", "\nblank first", "\ttab\nfirst", " indented\nnot", "space \nat end\n\n", "cr\r\nlf", "é\u2028\u0085",
	} {
		// The second place is printed in flow style.
		want := map[string]any{"block": []any{text}, "categorical": map[string]any{"choices": []any{text}}, "keys": map[string]any{text: "x"}}
		for name, write := range Manifests {
			var out bytes.Buffer
			if err := write(&out, []*unstructured.Unstructured{{Object: want}}); err != nil {
				t.Fatal(err)
			}
			if got, errs := manifest.Parse("out."+name, out.Bytes()); len(errs) > 0 || !reflect.DeepEqual(got[0].Value, want) {
				t.Errorf("%q is misread from %s (%v):\n%s", text, name, errs.Err(), &out)
			}
		}
	}
}
