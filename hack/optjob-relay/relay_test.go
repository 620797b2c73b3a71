package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// trial is a relay in an empty working directory, which a test polls by hand.
type trial struct {
	*testing.T
	relay *relay
	log   bytes.Buffer
}

func start(t *testing.T, paths ...string) *trial {
	t.Chdir(t.TempDir())
	tr := &trial{T: t}
	tr.relay = newRelay(t.Context(), &tr.log, paths)
	return tr
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (t *trial) put(path, text string, mode int) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o600)
	must(t, err)
	_, err = file.WriteString(text)
	must(t, err)
	must(t, file.Close())
}

func (t *trial) add(path, text string)     { t.put(path, text, os.O_APPEND) }
func (t *trial) rewrite(path, text string) { t.put(path, text, os.O_TRUNC) }

func (t *trial) replace(path, text string) {
	t.rewrite("next", text)
	must(t, os.Rename("next", path))
}

// take returns the new lines, with those of a text as they were written.
func (t *trial) take() (lines []string) {
	t.Helper()
	for line := range strings.Lines(t.log.String()) {
		var piece struct {
			Text *string `json:"@text"`
		}
		must(t, json.Unmarshal([]byte(line), &piece))
		if line = strings.TrimSpace(line); piece.Text != nil {
			line = *piece.Text
		}
		lines = append(lines, line)
	}
	t.log.Reset()
	return lines
}

func (t *trial) expect(step func() error, want []string) {
	t.Helper()
	must(t, step())
	if got := t.take(); !slices.Equal(got, want) {
		t.Fatalf("got %d lines, want %d:\n%.500s\n%.500s", len(got), len(want), fmt.Sprintf("%q", got), fmt.Sprintf("%q", want))
	}
}

func (t *trial) poll(want ...string)   { t.Helper(); t.expect(t.relay.poll, want) }
func (t *trial) finish(want ...string) { t.Helper(); t.expect(t.relay.finish, want) }

func TestTextAppearsLateAndGrows(t *testing.T) {
	tr := start(t, "out/train.log", "never.log")
	tr.poll()
	tr.add("out/train.log", "loss=0.5\nloss=0.")
	tr.poll("loss=0.5\n")
	tr.poll()
	tr.add("out/train.log", "25\nloss=0.125")
	tr.poll("loss=0.25\n")
	tr.finish("loss=0.125")
}

func TestLightningAddsAColumn(t *testing.T) {
	const path = "lightning_logs/version_0/metrics.csv"
	tr := start(t, ".")
	tr.add(path, "epoch,train_loss\r\n0,2\r\n0,1.5\r\n0,1.")
	tr.poll(`{"epoch":0,"train_loss":2}`, `{"epoch":0,"train_loss":1.5}`)
	tr.rewrite(path, "")
	tr.poll()
	tr.add(path, "acc,epoch,train_loss\r\n,0,2\r\n")
	tr.poll()
	tr.add(path, ",0,1.5\r\n0.8,0,\r\n")
	tr.poll(`{"acc":0.8,"epoch":0}`)
	tr.rewrite(path, "acc,epoch,lr,train_loss\r\n,0,,2\r\n,0,,1.5\r\n0.8,0,,\r\n,1,0.1,\r\n")
	tr.finish(`{"epoch":1,"lr":0.1}`)
}

func TestNewVersionsArePrintedFromTheFirstDifference(t *testing.T) {
	for name, write := range map[string]func(*trial, string, string){"rewritten": (*trial).rewrite, "replaced": (*trial).replace} {
		t.Run(name, func(t *testing.T) {
			tr := start(t, "m")
			for _, version := range [][]string{
				{"start\nloss=5\n", "start\n", "loss=5\n"},
				{"start\nloss=4\n", "loss=4\n"},
				{"start\nloss=4\n"},
				{"start\nloss=4\nloss=4\n", "loss=4\n"},
				{"start\nloss=5\n", "loss=5\n"},
				{"loss=3\nloss=2\n", "loss=3\n", "loss=2\n"},
				{"loss=3\n"},
			} {
				write(tr, "m", version[0])
				tr.poll(version[1:]...)
			}
			// The file ends with a value that is not the last one printed.
			tr.finish("loss=3\n")
		})
	}
}

func TestRotationLosesNoLine(t *testing.T) {
	tr := start(t, "m")
	tr.add("m", "loss=3\n")
	tr.poll("loss=3\n")
	tr.add("m", "loss=2\n")
	must(t, os.Rename("m", "m.1"))
	tr.poll("loss=2\n")
	tr.add("m.1", "loss=1\n")
	tr.add("m", "loss=0\n")
	tr.finish("loss=1\n", "loss=0\n")
}

func TestChangeInTheMiddleOfALongFile(t *testing.T) {
	var lines []string
	for i := range 2 * keptHashes {
		lines = append(lines, fmt.Sprintf("{\"step\":%d}", i))
	}
	tr := start(t, "m")
	tr.add("m", strings.Join(lines, "\n")+"\n")
	tr.poll(lines...)
	tr.rewrite("m", "")
	tr.poll()
	tr.add("m", strings.Join(lines, "\n")+"\n")
	tr.poll()
	lines[keptHashes+1000] = `{"loss":0.25}`
	tr.rewrite("m", strings.Join(lines, "\n")+"\n")
	tr.finish(lines[keptHashes:]...)
}

func TestFilesDoNotShareALine(t *testing.T) {
	tr := start(t, "a", "b")
	tr.add("a", "loss=0.5")
	tr.add("b", "3 epochs\n")
	tr.finish("loss=0.5", "\n", "3 epochs\n")
}

func TestErrorStaysTheLastLine(t *testing.T) {
	const why = `{"@error":"a.csv: line 3 has \"4\" in column 2, which has no name in line 1; name the column, or quote cells that hold ','"}`
	for repaired, want := range map[bool][]string{false: {why}, true: {`{"loss":0.5}`, `{"loss":0.4}`, "acc=1\n", "acc=2\n"}} {
		tr := start(t, "a.csv", "b")
		tr.add("a.csv", "loss\n0.5\n")
		tr.add("b", "acc=1\n")
		tr.poll(`{"loss":0.5}`, "acc=1\n")
		tr.add("a.csv", "0,4\n")
		tr.poll(why)
		tr.add("b", "acc=2\n")
		tr.poll()
		if repaired {
			tr.rewrite("a.csv", "loss\n0.5\n0.4\n")
		}
		tr.finish(want...)
	}
}

func TestRunningOutOfTimeLeavesNoValue(t *testing.T) {
	tr := start(t)
	inTime, giveUp := context.WithCancelCause(t.Context())
	tr.relay = newRelay(inTime, &tr.log, []string{"m"})
	tr.add("m", "loss=2\n")
	tr.poll("loss=2\n")
	tr.add("m", "loss=1\n")
	giveUp(errors.New("too late"))
	tr.finish(`{"@error":"too late"}`)
}

func TestWhatCannotBeRead(t *testing.T) {
	for want, prepare := range map[string]func(*trial){
		"m* does not exist":    func(*trial) {},
		"m is a pipe":          func(tr *trial) { must(tr, syscall.Mkfifo("m", 0o600)) },
		"last line breaks off": func(tr *trial) { tr.add("m", "{\"loss\":0.5}\n{\"loss\":0.2") },
		"files to more than": func(tr *trial) {
			for i := range maxFiles + 1 {
				tr.add(fmt.Sprint("m", i), "loss=1\n")
			}
		},
	} {
		tr := start(t, "m*")
		prepare(tr)
		must(t, tr.relay.poll())
		must(t, tr.relay.finish())
		if lines := tr.take(); len(lines) == 0 || !strings.HasPrefix(lines[len(lines)-1], `{"@error":`) || !strings.Contains(lines[len(lines)-1], want) {
			t.Errorf("got %q, want an error with %q last", lines, want)
		}
	}
}

// eventFile returns what TensorFlow wrote for a folder of metricfile's test data, and its lines.
func eventFile(t *testing.T, folder string) (file string, lines []string) {
	data, err := os.ReadFile("../internal/metricfile/testdata/events/" + folder + "/events.out.tfevents")
	must(t, err)
	all, err := os.ReadFile("../internal/metricfile/testdata/want.jsonl")
	must(t, err)
	return string(data), slices.DeleteFunc(strings.Split(string(all), "\n"), func(line string) bool { return !strings.Contains(line, `"`+folder+"/") })
}

func TestEventsArriveInAnyPortions(t *testing.T) {
	file, want := eventFile(t, "validation")
	tr := start(t, ".")
	for portion := range slices.Chunk([]byte(file), 7) {
		tr.add("validation/tfevents", string(portion))
		must(t, tr.relay.poll())
	}
	last := len(want) - 1
	tr.poll(want[:last]...)
	// The last step is printed once the file is quiet, and a copy in its place repeats nothing.
	tr.poll(want[last])
	tr.replace("validation/tfevents", file)
	tr.poll()
	tr.finish()
}

func TestOlderEventFileComesFirst(t *testing.T) {
	file, want := eventFile(t, "validation")
	tr := start(t, ".")
	tr.add("validation/tfevents.10", file)
	tr.add("validation/tfevents.9", file)
	must(t, tr.relay.poll())
	tr.finish(slices.Concat(want, want)...)
}

func TestEpochStaysWithItsMetrics(t *testing.T) {
	file, want := eventFile(t, "lightning")
	// The writer pauses within the record of the last step's first epoch.
	cut := strings.LastIndex(file[:strings.LastIndex(file, "epoch")], "epoch")
	tr := start(t, ".")
	tr.add("lightning/tfevents", file[:cut])
	for range 2 * idlePolls {
		must(t, tr.relay.poll())
	}
	tr.add("lightning/tfevents", file[cut:])
	tr.finish(want...)
}
