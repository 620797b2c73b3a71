package chart

import (
	"slices"
	"strings"
	"testing"
)

func TestShortenedNamesStayApart(t *testing.T) {
	long := func(middle string) string {
		return "model.encoder.transformer." + middle + ".attention.dropout_probability"
	}
	short := Shorten([]string{"lr", long("layer_1"), long("layer_12"), long("layer_2"), long("pooler")}, 110)
	if short[0] != "lr" || !strings.Contains(short[2], "12") || len(slices.Compact(slices.Sorted(slices.Values(short)))) != len(short) {
		t.Errorf("got %q", short)
	}
	for _, name := range short {
		if widthOf(name) > 110 {
			t.Errorf("%q is too wide", name)
		}
	}
}
