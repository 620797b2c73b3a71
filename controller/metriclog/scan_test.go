package metriclog

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

// grammar pairs logs with their reports: a space between those of a line, and "|" between lines.
var grammar = []struct{ log, want string }{
	{"loss=0.3\n", "loss=0.3"},
	{"loss = .3", "loss=.3"},
	{"loss:\t3e-1\r\nloss: 3.1e-05\r\n\r\nloss=512.5", "loss=3e-1|loss=3.1e-05|loss=512.5"},
	{"a=-2, b=+1.E+3; c=0.3. d=3. e=7... f=1,g=2", "a=-2 b=+1.E+3 c=0.3 d=3 e=7 f=1 g=2"},
	{"accuracy: 93.5% (epoch: 3/10)", "accuracy=93.5 epoch=3"},
	{"a=nan b=-inf c=Infinity d=NAN. e=1e999", "a=nan b=-inf c=Infinity d=NAN e=1e999"},
	{`{"loss":0.3,"acc": "0.9", "a": NaN, "b": -Infinity, "c": null, "d": true, "e": [1], "f": "3 runs"}`,
		"loss=0.3 acc=0.9 a=NaN b=-Infinity c=null e=1"},
	{`{"val loss": 1, "val\/loss": 2, "pr\u00e9cision": 3, "a\"loss": 4, "": 5}`,
		`val loss=1 val/loss=2 précision=3 a"loss=4`},
	{`{"msg": "loss=0.3", "data": "{\"acc\": \"0.9\"}"}`, "loss=0.3 acc=0.9"},
	{"{'loss': 0.3, 'acc': '93%', 'f1': None} resume=None", "loss=0.3 acc=93 f1=None"},
	{"{'a': np.float32(0.3), 'b': tensor(0.4, device='cuda:0', grad_fn=<NllLossBackward0>), 'c': array(5.)}",
		"a=0.3 b=0.4 c=5"},
	{"a=tensor([0.3]) b=tensor([0.3, 0.4]) c=Array(nan, dtype=float32) d=max(1, 2) e=tensor(1 + x)", "a=0.3 c=nan"},
	{" 1/2 [=>..] - ETA: 1:05 - loss: 0.9\b\b\b\r2/2 [====] - 1s 5ms/step - loss: 0.3 - val_loss: 0.4\n",
		"loss=0.9|loss=0.3 val_loss=0.4"},
	{"\x1b[1m2/2\x1b[0m \x1b[32m━━━━\x1b[0m\x1b[1m0s\x1b[0m - \x1b[1mloss\x1b(B\x1b[m: \x1b[36m0.3\x1b[0m\x1b[Kacc: 1",
		"loss=0.3 acc=1"},
	{"\x1b[\nloss=1", "loss=1"},
	{"100%|██████| 9/9 [00:01<00:00, 9it/s, loss=0.3]", "loss=0.3"},
	{"INFO:root:loss=0.3\n[rank0]: loss=0.2\n2026-01-02T03:04:05Z 03:04:05,678 loss=0.1", "loss=0.3|loss=0.2|loss=0.1"},
	{"val_loss=1 val/loss=2 val.loss=3 val-loss=4 --loss=5 éloss=6 损失loss=7 e\u0301loss=8",
		"val_loss=1 val/loss=2 val.loss=3 val-loss=4 --loss=5 éloss=6 损失loss=7 e\u0301loss=8"},
	{"recall@5=1 metrics/mAP50-95(B): 2 f(loss=3) (loss): 4 loss(): 5", "recall@5=1 metrics/mAP50-95(B)=2 loss=3"},
	{"a=0.3abc b=1.2.3 c=info e=1_000 f=0x1F g=1e h=2026-01-02 j=nano k=- l=. m=3-layer n=1e+ o=2K p=1m30s q=1+2j", ""},
	{"loss == 3, loss >= 3, loss -= 3, loss != 3, loss=\n3", ""},
	{"a=1,234.5 b=0,93", "a=1,234.5 b=0,93"},
	{"a=12.3ms b=5µs c=9ms/step d=2.5GB, e:0.5+0.01\tf=0.5±0.1", "a=12.3 b=5 c=9 d=2.5 e=0.5 f=0.5"},
	{"a: 300/500 (60%), b: 300/500, c: 87/100 d: 1/4 (0.25) e: 1 / 8 f: 0.5/batch g: 1/2/2026", "a=60 b=0.6 c=87 d=0.25 e=0.125 f=0.5 g=1"},
	{"Epoch 3/9\nEpoch [3/9], Step [10/90]\nEpoch: [3][10/90] sizes=[3, 4]\nepoch: 3/10 (30%)", "Epoch=3|Epoch=3 Step=10|Epoch=3|epoch=3"},
	{"Epoch[3] Iteration[10/90] sizes[2] a[0]=1\nEpoch #4: issue #5", "Epoch=3 Iteration=10|Epoch=4"},
	{"a: 300.0/500 (60%), b: 300.0/500 c: 2.0/batch", "a=60 b=0.6 c=2.0"},
	{"03:04:05,678 INFO val loss 0.3\nWARNING loss=2", "val loss=0.3|loss=2"},
	{"│ acc/0 │ 0.9 │     │\n│ acc/1 │     │ 0.8 │\n| time/ |   |", "acc/0=0.9|acc/1=0.8"},
	{"Train Loss: 1 | Val Loss: 2\tvalid_1's l2: 3  mode=fast f1 score=4", "Train Loss=1 Val Loss=2 valid_1's l2=3 f1 score=4"},
	{"| epoch 001 | loss 4.7 | ppl nan |\nstep 5: val loss 0.3, lr 1e-3", "epoch=001 loss=4.7 ppl=nan|step=5 val loss=0.3 lr=1e-3"},
	{"│   val_loss   │   0.46   │\n| acc | 0.9 |\n| f1 | 0.9 | 0.8 |\n  top1      61.5\n  all  128  0.4\n| P | R |", "val_loss=0.46|acc=0.9|top1=61.5"},
	{"P  R  mAP@.5 mAP@.5:.95\nmAP@0.5:0.95\nmAP50-95: 100%|██| 4/4 [00:01<00:00, 9it/s]\nerror@0.7:0.25000", "error@0.7=0.25000"},
	{"[10]\ta:1\n20:\tlearn: 2\n[30] a=3\n[1767225600] a=4\n12:30 a=5", "@step=10 a=1|@step=20 learn=2|@step=30 a=3|a=4|a=5"},
	{"loss=0.5\nloss=0.", "loss=0.5|loss=0.…"},
	{"loss=3.1e-", "loss=3.1e-…"},
	{"loss=", "loss=…"},
	{"loss=0.3.", "loss=0.3"},
	{"\r 50%|█ | 1/2 [00:01<00:01, 1it/s, loss=0.2", ""},
	{`{"@text":"Val Lo"}` + "\n" + `{"@text":"ss: 1\n","x":2}` + "\n" + `{"@step":3,"a":4}`, "Val Loss=1|@step=3 a=4"},
	{"\xff\xfe loss=0.3\xff '\xff': 1\x00acc=2", "loss=0.3 \uFFFD=1 acc=2"},
	{"a=0." + strings.Repeat("3", 99) + " b=1" + strings.Repeat("0", 400), "a=0.3333333333333333 b=+Inf"},
	{strings.Repeat("x", maxNameLength) + "loss=1", ""},
	{"val_loss" + strings.Repeat(" ", lookBehind-len("loss")) + "=1", ""},
}

func scan(t *testing.T, r io.Reader) [][]Report {
	t.Helper()
	var lines [][]Report
	if err := (Grammar{}).Scan(r, func(reports []Report) { lines = append(lines, slices.Clone(reports)) }); err != nil {
		t.Fatal(err)
	}
	return lines
}

func spell(lines [][]Report) string {
	var texts []string
	for _, line := range lines {
		var pairs []string
		for _, r := range line {
			pairs = append(pairs, r.Name+"="+r.Value)
		}
		texts = append(texts, strings.Join(pairs, " "))
	}
	return strings.Join(texts, "|")
}

func TestGrammar(t *testing.T) {
	for _, tt := range grammar {
		if got := spell(scan(t, strings.NewReader(tt.log))); got != tt.want {
			t.Errorf("%q:\n got %q\nwant %q", tt.log, got, tt.want)
		}
	}
}

func TestLongLines(t *testing.T) {
	filler := strings.Repeat("x", 10<<20)
	for _, tt := range []struct{ log, want string }{
		{"first=1 " + filler + " last=2", "first=1 last=2"},
		{filler + "loss=1\nloss=2", "loss=2"},
		{"a=" + strings.Repeat("1", 2*lookAhead) + "x b=2", "b=2"},
	} {
		if got := spell(scan(t, strings.NewReader(tt.log))); got != tt.want {
			t.Errorf("got %.80q, want %q", got, tt.want)
		}
	}
}

func TestReportsAcrossTheWindowsEdges(t *testing.T) {
	const report = " val_loss=512.5 "
	for _, edge := range []int{windowSize - lookAhead, windowSize} {
		for shift := range len(report) {
			log := strings.Repeat("x", edge-shift) + report + strings.Repeat("x", 2*lookAhead)
			if got := spell(scan(t, strings.NewReader(log))); got != "val_loss=512.5" {
				t.Errorf("at byte %d: got %q", edge-shift, got)
			}
		}
	}
}

func TestOneEndlessLineNeedsBoundedMemory(t *testing.T) {
	var last []Report
	s := scanner{emit: func(reports []Report) { last = reports }}
	chunk := []byte(strings.Repeat("step=1 ", readSize/8))
	for range 50 {
		_, _ = s.Write(chunk)
	}
	_, _ = s.Write([]byte("loss=2\n"))
	if cap(s.window) > 2*windowSize || len(last) < keptReports || len(last) > 2*keptReports {
		t.Fatalf("held %d bytes and %d reports", cap(s.window), len(last))
	}
	if got := last[len(last)-1]; got != (Report{Name: "loss", Value: "2", Form: Pair}) {
		t.Errorf("the last report is %v", got)
	}
}

func TestAFailedReadDropsTheUnfinishedLine(t *testing.T) {
	var got []Report
	r := io.MultiReader(strings.NewReader("loss=0.5\nloss=3.1"), iotest.ErrReader(io.ErrUnexpectedEOF))
	err := (Grammar{}).Scan(r, func(reports []Report) { got = append(got, reports...) })
	if !errors.Is(err, io.ErrUnexpectedEOF) || !slices.Equal(got, []Report{{Name: "loss", Value: "0.5", Form: Pair}}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]float64{
		"3.1e-05": 3.1e-05, "512.5": 512.5, "-.5": -0.5, "+5.": 5, "1E3": 1000, " 1\n": 1, "1e-999": 0,
	} {
		if got, ok := Parse(text); !ok || got != want {
			t.Errorf("Parse(%q) = %v, %t, want %v", text, got, ok, want)
		}
	}
	for _, text := range []string{"", ".", "nan", "-Inf", "infinity", "null", "1e999", "0x1p2", "1_0", "1,5", "9%", "1e"} {
		if got, ok := Parse(text); ok {
			t.Errorf("Parse(%q) = %v, want a refusal", text, got)
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, tt := range grammar {
		f.Add(tt.log)
	}
	f.Fuzz(func(t *testing.T, log string) {
		lines := scan(t, strings.NewReader(log))
		for _, r := range slices.Concat(lines...) {
			if r.Name == "" || len(r.Name) > maxNameLength || !utf8.ValidString(r.Name) || len(r.Value) > maxValueLength && r.Name != RelayError {
				t.Errorf("report %+v is out of bounds", r)
			}
			_, err := strconv.ParseFloat(r.Value, 64)
			word := strings.ToLower(strings.TrimLeft(r.Value, "+-"))
			refused := word == "nan" || word == "null" || word == "none" || strings.ContainsAny(word, ",…") || r.Name == RelayError
			if errors.Is(err, strconv.ErrSyntax) && !refused {
				t.Errorf("report %+v holds no number", r)
			}
		}
		want := spell(lines)
		if got := spell(scan(t, iotest.OneByteReader(strings.NewReader(log)))); got != want {
			t.Errorf("byte by byte: got %q, want %q", got, want)
		}
		want = spell(append(scan(t, strings.NewReader(log+"\n")), []Report{{Name: "loss", Value: "0.25"}}))
		// Text from the relay that has not ended its line comes last.
		if got := spell(scan(t, strings.NewReader(log+"\nloss=0.25"))); got != want && !strings.Contains(log, "@text") {
			t.Errorf("with one more line: got %q, want %q", got, want)
		}
	})
}

func BenchmarkScan(b *testing.B) {
	for name, line := range map[string]string{
		"prose": "2026-01-02 03:04:05,678 INFO trainer: saving a checkpoint of the model to /data/runs/latest\n",
		"keras": "\x1b[1m20/90\x1b[0m \x1b[32m━━━━━━━━\x1b[0m 1s 5ms/step - accuracy: 0.9312 - loss: 0.3141\b\b\b\b\r",
		"json":  `{"loss": 0.314159, "grad_norm": 1.234567, "learning_rate": 3.1e-05, "epoch": 1.25}` + "\n",
	} {
		b.Run(name, func(b *testing.B) {
			log := strings.Repeat(line, 20000)
			b.SetBytes(int64(len(log)))
			for b.Loop() {
				if err := (Grammar{}).Scan(strings.NewReader(log), func([]Report) {}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
