package admit_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/optjob/optjob/hack/internal/admit"
)

func TestEmbeddedIsWhatKustomizeRenders(t *testing.T) {
	standard := must(admit.Render("../../../kustomize/default"))
	quota := must(admit.Render("../../../kustomize/components/quota"))
	for name, c := range map[string]struct{ embedded, rendered objects }{
		"default":    {must(admit.Embedded()), standard},
		"with quota": {must(admit.EmbeddedWithQuota()), slices.Concat(standard, quota)},
	} {
		t.Run(name, func(t *testing.T) {
			specs := func(all objects) map[string]any {
				byName := map[string]any{}
				for _, o := range all {
					if o.GetKind() == "CustomResourceDefinition" || strings.HasPrefix(o.GetKind(), "ValidatingAdmissionPolicy") {
						byName[o.GetKind()+" "+o.GetName()] = o.Object["spec"]
					}
				}
				return byName
			}
			must(admit.New(c.embedded...))
			// Kustomize adds line breaks to folded text.
			words := cmp.Comparer(func(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) })
			same(t, specs(c.embedded), specs(c.rendered), words)
		})
	}
}

func TestAnEditedCopyOfTheEmbeddedCRDIsValidated(t *testing.T) {
	ours := must(admit.Embedded())
	ours[0].Object["spec"].(map[string]any)["scope"] = "Galaxy"
	if _, err := admit.New(ours...); err == nil || !strings.Contains(err.Error(), "spec.scope") {
		t.Errorf("got %v, want an error about spec.scope", err)
	}
}

func TestRenderNamesTheDirectory(t *testing.T) {
	dir := t.TempDir()
	if _, err := admit.Render(dir); err == nil || !strings.Contains(err.Error(), dir) {
		t.Errorf("got %v, want an error that names %s", err, dir)
	}
}
