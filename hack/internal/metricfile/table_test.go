package metricfile

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

// convert also checks that the result does not depend on how the bytes arrive.
func convert(t *testing.T, name, file string) (string, error) {
	t.Helper()
	var whole, slow strings.Builder
	err := Convert(&whole, name, strings.NewReader(file))
	if len(file) < 64<<10 {
		if slowErr := Convert(&slow, name, iotest.OneByteReader(strings.NewReader(file))); slow.String() != whole.String() || (err == nil) != (slowErr == nil) {
			t.Errorf("at once it gives %q, %v, and byte by byte %q, %v", &whole, err, &slow, slowErr)
		}
	}
	return whole.String(), err
}

func expectLines(t *testing.T, name, file string, want ...string) {
	t.Helper()
	if got, err := convert(t, name, file); err != nil || strings.TrimSuffix(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("%.200q gives %v and\n%swant\n%s", file, err, got, strings.Join(want, "\n"))
	}
}

func expectRefusal(t *testing.T, name, file, want string) {
	t.Helper()
	if _, err := convert(t, name, file); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.200q: got %v, want %q", file, err, want)
	}
}

func TestSavedTablesReadLikeCleanOnes(t *testing.T) {
	const clean = "epoch,step,val loss\n0,900,1.667\n1,1800,\n1,1800,0.25\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string]string{
		"clean":             clean,
		"BOM":               "\ufeff" + clean,
		"UTF-16 with tabs":  utf16,
		"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(clean, "\n", "\r"),
		"no last newline":   strings.TrimSpace(clean),
		"semicolons":        strings.ReplaceAll(clean, ",", ";"),
		"sep":               "sep=|\n" + strings.ReplaceAll(clean, ",", "|"),
		"padded":            strings.ReplaceAll(clean, ",", "  ,  "),
		"empty rows":        "\n,,\n" + strings.ReplaceAll(clean, "\n", "\n,,\n\n"),
		"empty columns":     "," + strings.TrimSuffix(strings.ReplaceAll(clean, "\n", ",,\n,"), ","),
		"titles":            "Run 3\nSeed,42\nExported on Monday, by hand\n\n" + clean,
		"padded titles":     "Run 3,,\nSeed,42,\n,,\n" + clean,
		"header again":      strings.Replace(clean, "1,1800,0", "epoch,step,val loss\n1,1800,0", 1),
		"decimal commas":    "Results, final\nepoch;step;val loss\n0;900;1,667\n1;1.800;\n1;1 800;0,25\n",
		"quoted":            "\"epoch\", \"step\" ,\"val loss\"\n\"0\" ,\"900\",\"1.667\"\n1,\"1,800\",\"\"\n1,\"1,800\",\"0.25\"\n",
		"quoted commas":     "epoch,step,val loss\n0,900,\"1,667\"\n1,1800,\n1,1800,\"0,25\"\n",
		"full-width digits": strings.Replace(clean, "900", "９００", 1),
		"pandas' index":     ",epoch,step,val loss\n0,0,900,1.667\n1,1,1800,\n2,1,1800,0.25\n",
	} {
		t.Run(name, func(t *testing.T) {
			expectLines(t, "m.CSV", file, `{"epoch":0,"step":900,"val loss":1.667}`, `{"epoch":1,"step":1800}`, `{"epoch":1,"step":1800,"val loss":0.25}`)
		})
	}
}

func TestCells(t *testing.T) {
	for cell, want := range map[string]string{
		"0.23815277218818665": "0.23815277218818665", "1.0": "1.0", "1E-05": "1E-05", "-0.50": "-0.50", "0": "0",
		"+1": "1", "007": "7", ".5": "0.5", "5.": "5", "−2": "-2", `"1,234.5"`: "1234.5", `"84,4%"`: `"84.4%"`,
		"nan": `"nan"`, "-inf": `"-inf"`, "e5": `"e5"`, "-": `"-"`, "1.2.3": `"1.2.3"`, "2026-01-02": `"2026-01-02"`,
		`5" disk`: `"5\" disk"`, "\"a,\n\"\"b\"\"\\\"": `"a,\n\"b\"\\"`, "<é>\x1b": `"<é>\u001b"`,
	} {
		expectLines(t, "m.csv", "n,x\n1,"+cell+"\n", `{"n":1,"x":`+want+`}`)
	}
	expectLines(t, "m.csv", "loss\n0.5\n", `{"loss":0.5}`)
	expectLines(t, "m.tsv", "a, b\tc\n1\t2\n", `{"a, b":1,"c":2}`)
	expectLines(t, "m.csv", "loss\n")
	expectLines(t, "m.csv", "model,state,loss\na,failed,\nb,done,1\n", `{"model":"a","state":"failed"}`, `{"model":"b","state":"done","loss":1}`)
	expectLines(t, "m.csv", "pooling,loss\nmean,2\nsum,1\n", `{"pooling":"mean","loss":2}`, `{"pooling":"sum","loss":1}`)
}

func TestTablesThatAreRefused(t *testing.T) {
	for file, want := range map[string]string{
		"step;loss\n1.200;3\n":                     `m.csv: line 2 has "1.200", whose mark may`,
		"step,loss\n1,2\n\"1,200\",3\n":            `line 3 has "1,200", whose mark may`,
		"step,loss\n1,0.5\n2,0,4\n":                `line 3 has "4" in column 3, which has no name in line 1`,
		"step,loss\n1,0,5\n2,0,4\n":                `line 2 has "5" in column 3`,
		"1,0.5\n2,0.4\n":                           "line 1 has values and no header",
		"loss,loss\n1,2\n":                         `column 2 "loss", which is taken`,
		"@error,loss\nx,2\n":                       `column 1 "@error", which is taken`,
		"model,loss\na,0.5\nb,0.4\nTotal,0.9\n":    `line 4 starts with "Total"`,
		"step,loss,acc\n1,0.5,0.9\n2,0.4":          `line 3 breaks off at "0.4"`,
		"step,loss\n1,0.5\n2,0.":                   `line 3 breaks off at "0."`,
		"step,loss\n1,0.5\n2,\"0.4\n3,0.3\n":       "line 3 has a quote that is not closed",
		"PK\x03\x04":                               "line 1 is not text",
		"a,b\n1," + strings.Repeat("x", maxLine):   "line 2 is longer than 256 KiB",
		strings.Repeat("a,", maxNames) + "b\n1\n":  "line 1 has more than 1000 cells",
		"a;b\n" + strings.Repeat("1.200;1\n", 200): `line 2 has "1.200"`,
	} {
		expectRefusal(t, "m.csv", file, want)
	}
}

func FuzzConvert(f *testing.F) {
	f.Add("a;b\n1,5;\"x\"\n")
	f.Add("sep=;\nt\n\n,a,b\n1,2,3")
	f.Add("loss=1\r{\"a\":1}\r\n{\"b\":2}")
	f.Add(record(event(1, simple("a", 1))))
	f.Fuzz(func(t *testing.T, file string) {
		for _, name := range []string{"m.csv", "m.log", "tfevents"} {
			out, _ := convert(t, name, file)
			for line := range strings.Lines(out) {
				if !json.Valid([]byte(line)) {
					t.Errorf("as %s it gives %q", name, line)
				}
			}
		}
	})
}
