package metricfile

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/optjob/optjob/controller/metriclog"
)

func TestText(t *testing.T) {
	expectLines(t, "-", "loss=.5 acc: nan\n {\"a\": 1} \r\nx=1\r{\"a\": 2}\n[1]\n@error=1\n{\"a\": 3}",
		`{"@text":"loss=.5 acc: nan\n","loss":0.5,"acc":"nan"}`, ` {"a": 1} `, `{"@text":"x=1\r","x":1}`,
		`{"@text":"{\"a\": 2}\n","a":2}`, `{"@text":"[1]\n"}`, `{"@text":"@error=1\n"}`, `{"a": 3}`)
	expectLines(t, "m.log", "a=1\r\nb=2", `{"@text":"a=1\r\n","a":1}`, `{"@text":"b=2","b":2}`)
	for _, cut := range []string{"loss=0.", "loss: 3.1e-", `{"loss": 0.2`} {
		expectRefusal(t, "m.log", "loss=0.5\n"+cut, "m.log: the last line breaks off")
	}
}

func TestFailedReadDropsTheUnfinishedLine(t *testing.T) {
	broken := errors.New("broken")
	for name, file := range map[string]string{"m.log": "{\"loss\":0.5}\nloss=0.2", "m.csv": "loss\n0.5\n0.2"} {
		var out strings.Builder
		err := Convert(&out, name, io.MultiReader(strings.NewReader(file), iotest.ErrReader(broken)))
		if !errors.Is(err, broken) || out.String() != `{"loss":0.5}`+"\n" {
			t.Errorf("%s: got %q, %v", name, &out, err)
		}
	}
}

func TestLongLinesComeInPieces(t *testing.T) {
	for _, word := range []string{"loss=0.123456 ", "loss=0.123456,", "损"} {
		text := strings.Repeat(word, 2*maxLine/len(word)) + "\r\n"
		out, err := convert(t, "m.log", text)
		var joined strings.Builder
		for line := range strings.Lines(out) {
			var piece struct {
				Text string  `json:"@text"`
				Loss float64 `json:"loss"`
			}
			if err := json.Unmarshal([]byte(line), &piece); err != nil || len(piece.Text) >= 16<<10 || piece.Loss != 0 && piece.Loss != 0.123456 {
				t.Fatalf("%s: a piece of %d bytes has the loss %g: %v", word, len(piece.Text), piece.Loss, err)
			}
			joined.WriteString(piece.Text)
		}
		if err != nil || joined.String() != text {
			t.Errorf("%s: the pieces are not the text: %v", word, err)
		}
	}
}

func TestRelayedLogsReadLikePrintedOnes(t *testing.T) {
	reports := func(log string) (lines [][]metriclog.Report) {
		_ = metriclog.Grammar{}.Scan(strings.NewReader(log), func(line []metriclog.Report) { lines = append(lines, slices.Clone(line)) })
		return lines
	}
	logs, _ := filepath.Glob("../../../controller/metriclog/testdata/frameworks/*.log")
	if len(logs) == 0 {
		t.Fatal("no logs")
	}
	for _, path := range logs {
		log, readErr := os.ReadFile(path)
		relayed, err := convert(t, path, string(log))
		if want := reports(string(log)); readErr != nil || err != nil || len(want) == 0 || !reflect.DeepEqual(reports(relayed), want) {
			t.Errorf("%s reads otherwise: %v, %v", path, readErr, err)
		}
	}
}
