package node

import "testing"

func TestExpand(t *testing.T) {
	vars := map[string]string{"A": "1", "EMPTY": "", "REF": "$(A)", "ESCAPE": "$$"}
	for text, want := range map[string]string{
		"":             "",
		"--lr=$(A)":    "--lr=1",
		"$(A)$(A)":     "11",
		"<$(EMPTY)>":   "<>",
		"$(MISSING)":   "$(MISSING)",
		"$(a)":         "$(a)",
		"$(REF)":       "$(A)",
		"$(ESCAPE)":    "$$",
		"$$":           "$",
		"$$$":          "$$",
		"$$(A)":        "$(A)",
		"$$$(A)":       "$1",
		"$$$$(A)":      "$$(A)",
		"$":            "$",
		"$A ${A} $(A)": "$A ${A} 1",
		"$()":          "$()",
		"$(A":          "$(A",
		"$(A $$":       "$(A $",
		"$(A$(A))":     "$(A$(A))",
		"$(a$$b)":      "$(a$$b)",
		"$(A))":        "1)",
		"$) $(A)":      "$) 1",
	} {
		if got := expand(text, vars); got != want {
			t.Errorf("expand(%q) = %q, want %q", text, got, want)
		}
	}
}
