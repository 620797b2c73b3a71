package results

import "testing"

func TestIsFormula(t *testing.T) {
	for want, cells := range map[bool][]string{
		true:  {"=1", "+a", "-a", "-", "@x", "-1+1", "-1e5x", "--flag", "-inf", " =1", "\t1", "\r=1", "\n=1", "\u200b=1", "\u00a0=1", "＝1", "＠x"},
		false: {"", "-1", "+1", "-.5", "-3.1e-05", "a=1", "1-1", "relu", "é"},
	} {
		for _, cell := range cells {
			if isFormula(cell) != want {
				t.Errorf("isFormula(%q) is not %v", cell, want)
			}
		}
	}
}
