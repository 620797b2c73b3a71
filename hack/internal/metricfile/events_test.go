package metricfile

import (
	"bufio"
	"encoding/binary"
	"hash/crc32"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
)

func record(data string) string {
	out := binary.LittleEndian.AppendUint64(nil, uint64(len(data)))
	out = binary.LittleEndian.AppendUint32(out, maskCRC(crc32.Checksum(out, castagnoli)))
	return string(binary.LittleEndian.AppendUint32(append(out, data...), maskCRC(crc32.Checksum([]byte(data), castagnoli))))
}

func nested(number protowire.Number, parts ...string) string {
	return string(protowire.AppendString(protowire.AppendTag(nil, number, protowire.BytesType), strings.Join(parts, "")))
}

func event(step uint64, values ...string) string {
	return string(protowire.AppendVarint(protowire.AppendTag(nil, eventStep, protowire.VarintType), step)) + nested(eventSummary, values...)
}

func simple(tag string, v float32) string {
	return nested(summaryValue, nested(valueTag, tag),
		string(protowire.AppendFixed32(protowire.AppendTag(nil, valueSimple, protowire.Fixed32Type), math.Float32bits(v))))
}

// Keras' callback wrote train and validation, tf.summary wrote tensors (with a text, an image, a histogram and
// hyperparameters), and Lightning 2.6 wrote lightning. want.jsonl holds what TensorFlow 2.19 reads in them.
func TestEventsOfRealWriters(t *testing.T) {
	var got strings.Builder
	err := ConvertPath(&got, "testdata/events")
	if want, readErr := os.ReadFile("testdata/want.jsonl"); err != nil || readErr != nil || got.String() != string(want) {
		t.Errorf("got %v, %v and\n%s", err, readErr, &got)
	}
}

func TestScalarsOfAStepShareALine(t *testing.T) {
	image := nested(summaryValue, nested(valueTag, "image"), nested(4, strings.Repeat("x", 2*maxScalar)))
	file := record(event(3, simple("loss", 0.1))) + record(event(3, simple("epoch", 0))) +
		record(event(3, image, simple("val", float32(math.NaN())))) + record(event(3, simple("epoch", 0))) +
		record(event(3, simple("loss", 2e6))) + record(event(4, simple("step", 9), simple("loss", float32(math.Inf(1)))))
	expectLines(t, "-", file, `{"@step":3,"step":3,"loss":0.10000000149011612,"epoch":0,"val":"nan"}`,
		`{"@step":3,"step":3,"loss":2000000}`, `{"@step":4,"step":9,"loss":"inf"}`)
	if IsText("-", bufio.NewReader(strings.NewReader(file))) || !IsText("-", bufio.NewReader(strings.NewReader("loss=1"))) {
		t.Error("events and text are not told apart")
	}
}

func TestEveryCutAndDamageIsRefused(t *testing.T) {
	first, second := record(event(1, simple("loss", 1))), record(event(2, simple("loss", 2)))
	for i := range len(second) {
		damaged := []byte(second)
		damaged[i] ^= 4
		expectRefusal(t, "tfevents", first+string(damaged), "the record at byte 33 ")
		if i > 0 {
			expectRefusal(t, "tfevents", first+second[:i], "the record at byte 33 breaks off")
		}
	}
}

func TestFolders(t *testing.T) {
	loss := func(v float32) string { return record(event(1, simple("loss", v))) }
	const start = `{"@step":1,"step":1,`
	for _, c := range []struct {
		path  string
		files map[string]string
		want  string
	}{
		{".", map[string]string{"2026/train/tfevents.1": loss(1), "2026/validation/tfevents.2": loss(2), "a.csv": "x\n1\n"},
			start + `"train/loss":1}` + "\n" + start + `"validation/loss":2}` + "\n"},
		{"train", map[string]string{"train/tfevents.10": loss(2), "train/tfevents.9": loss(1)}, start + `"loss":1}` + "\n" + start + `"loss":2}` + "\n"},
		{".", map[string]string{"logs/version_0/tfevents": loss(1), "logs/version_0/metrics.csv": "x\n1\n"}, start + `"loss":1}` + "\n"},
		{".", map[string]string{"logs/version_0/metrics.csv": "x\n1\n", "predictions.csv": "x\n2\n"}, `{"x":1}` + "\n"},
		{"*.log", map[string]string{"a.log": "n", "b.log": "5\n"}, `{"@text":"n"}` + "\n" + `{"@text":"\n"}` + "\n" + `{"@text":"5\n"}` + "\n"},
		{".", map[string]string{"fold_0/tfevents": loss(1), "fold_1/tfevents": loss(2)},
			start + `"loss":1}` + "\nfold_1/tfevents: loss is also in fold_0; name the folder of one run"},
		{".", map[string]string{"f1_train/tfevents.1": record(event(1, simple("f1", 1))), "f1/val1/tfevents.2": record(event(1, simple("f1", 2))), "tfevents.3": loss(3)},
			start + `"f1_train":{"f1":1}}` + "\n" + start + `"val1":{"f1":2}}` + "\n" + start + `"loss":3}` + "\n"},
		{".", map[string]string{"run1/tfevents.1": loss(1), "run1/1767225600.25/tfevents.2": loss(2), "run1/try2/tfevents.3": loss(3)},
			start + `"loss":1}` + "\n" + start + `"hparams/loss":2}` + "\n" + start + `"hparams/loss":3}` + "\n"},
		{".", map[string]string{"1767225600.25/tfevents.1": loss(1), "1767225601.5/tfevents.2": loss(2), "tfevents.3": loss(3)},
			start + `"loss":1}` + "\n" + start + `"loss":2}` + "\n" + start + `"loss":3}` + "\n"},
		{".", map[string]string{"train.log": "x=1\n"}, ". holds no event file and no metrics.csv; name the file that has the metrics"},
		{"absent", nil, "absent does not exist"},
	} {
		t.Chdir(t.TempDir())
		for path, content := range c.files {
			if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(content), 0o600) != nil {
				t.Fatal("cannot write", path)
			}
		}
		var got strings.Builder
		if err := ConvertPath(&got, c.path); err != nil {
			got.WriteString(err.Error())
		}
		if got.String() != c.want {
			t.Errorf("got\n%s\nwant\n%s", &got, c.want)
		}
	}
}
