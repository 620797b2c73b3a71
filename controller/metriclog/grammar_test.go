package metriclog

import (
	"slices"
	"strings"
	"testing"
)

func TestGrammarsOfJobs(t *testing.T) {
	const genotype = "Genotype(normal=[('sep_conv', 0), ('skip', 1)], concat=range(2, 6))"
	for _, tt := range []struct {
		patterns  []string
		log, want string
	}{
		{nil, "model=s3://bucket/run=3/best.pt, loss=0.3", "model=s3://bucket/run=3/best.pt loss=0.3"},
		{nil, "model: " + genotype + " loss=1", "model=" + genotype + " loss=1"},
		{nil, `{"model": "a \"b\" \u00e9", "loss": 1}`, `model=a "b" é loss=1`},
		{nil, "{'loss': 1, 'model': '/my models/1'}", "loss=1 model=/my models/1"},
		{nil, "[model=007] my_model=x\nmodel=\n{\"model\": null}", "model=007"},
		{nil, "model=" + strings.Repeat("x", 2*maxTextLength), "model=" + strings.Repeat("x", maxTextLength)},
		{[]string{`(\w+) is (\S+)`, `saved (model) to (.*)`}, "acc is 0.5 and f1 is nan, loss=1\n\x1b[1msaved\x1b[0m model to a b ", "acc=0.5 f1=nan,|model=a b"},
		{[]string{`(\w+)=(\d*)`}, "mode=fast epoch=2", "epoch=2"},
		{[]string{`(loss) (\d)$`}, strings.Repeat("a=1 ", windowSize) + "loss 5", "loss=5"},
	} {
		grammar, err := NewGrammar(tt.patterns, []string{"model"})
		if err != nil {
			t.Fatal(err)
		}
		var lines [][]Report
		if err := grammar.Scan(strings.NewReader(tt.log), func(line []Report) { lines = append(lines, slices.Clone(line)) }); err != nil {
			t.Fatal(err)
		}
		if got := spell(lines); got != tt.want {
			t.Errorf("%.80q:\n got %.200q\nwant %.200q", tt.log, got, tt.want)
		}
	}
}

func TestUnusablePatterns(t *testing.T) {
	for _, pattern := range []string{`(a)(b`, `loss=(\d+)`} {
		if _, err := NewGrammar([]string{pattern}, nil); err == nil {
			t.Errorf("%s was accepted", pattern)
		}
	}
}
