package observed

import (
	"fmt"
	"strings"
	"testing"

	"github.com/optjob/optjob/controller/metriclog"
)

// read returns a name's points as "step:value", and the doubt about it.
func read(t *testing.T, name, step, log string) (points, doubt string) {
	t.Helper()
	wanted := Wanted{Names: []string{name}, StepMetric: step}
	grammar, err := wanted.Grammar()
	if err != nil {
		t.Fatal(err)
	}
	accumulator := NewAccumulator(wanted, Progress{})
	var texts []string
	accumulator.OnPoint = func(_ string, number int, point Point) {
		texts = append(texts[:number-1], fmt.Sprintf("%g:%s", point.Step, point.Value.Text))
	}
	if err := grammar.Scan(strings.NewReader(log), func(line []metriclog.Report) { accumulator.Take(line, nil) }); err != nil {
		t.Fatal(err)
	}
	accumulator.Close()
	if series := accumulator.Progress().Doubts[name]; series != nil {
		doubt = Ambiguity(name, series)
	}
	return strings.Join(texts, " "), doubt
}

func bar(description string, percent int, postfix string) string {
	return fmt.Sprintf("\r%s: %3d%%|██  | 2/4 [00:01<00:01, 2.00it/s, %s]", description, percent, postfix)
}

func TestSeries(t *testing.T) {
	const nested = "Result for env_0:\n  reward: -410\n  evaluation:\n    len: 200\n    reward: -388\n"
	staleUntilValidated := bar("Epoch 0", 100, "v=0") + "\n" + bar("Epoch 0", 100, "val=9") + bar("Epoch 0", 0, "val=9") +
		bar("Epoch 1", 50, "val=9") + bar("Epoch 1", 100, "val=9") + "\n" + bar("Epoch 1", 100, "val=7") + "\n"
	for _, c := range []struct{ about, name, step, log, want, doubt string }{
		{"the last words of a name", "auc", "", "[10]\tvalid's auc: 1\n[20]\tvalid's auc: 2\n", "10:1 20:2", ""},
		{"a rank is no step", "loss", "", "[0] loss=1\n[0] loss=2\n[0] loss=3\n", "0:1 2:2 3:3", ""},
		{"a name with any characters", "Top 1 (%)", "", "Top 1 (%): 61 Top 5 (%): 90\n", "1:61", ""},
		{"a name that ends in a range", "mAP@.5:.95", "", "P  mAP@.5:.95\nmAP@.5:.95: 0.4\n", "1:0.4", ""},
		{"a name with a tag", "[val] loss", "", "[val] loss=1\n[train] loss=2\n", "1:1", ""},
		{"a name by itself beside a longer one", "Loss", "", "Loss: 1 | Val Loss: 2\nVal Loss: 3\n", "1:1", ""},
		{"several words by themselves", "Val Loss", "", "Val Loss: 1\nBest Val Loss: 2\n", "1:1", ""},
		{"several words after a prefix", "Val Loss", "", "INFO Val Loss: 1\n", "1:1", ""},
		{"a key is whole", "loss", "", `{"loss": 1}` + "\n" + `{"val loss": 2}`, "1:1", ""},
		{"a sentence is no report", "score", "", "Start training from score 0.5\n", "", ""},

		{"two series", "l2", "", "a's l2: 1\tb's l2: 2\n", "1:2", "the log has a's l2 and b's l2"},
		{"a last word on the matter", "loss", "", "loss=1\nfinal loss=2\n", "1:1 2:2", "the log has loss by itself and final loss"},
		{"two series, neither of which fits", "auc", "", "train-auc:1\ttest-auc:2\n", "", "the log has test-auc and train-auc"},
		{"two parts of the data", "loss", "", "[train] loss=1\n[val] loss=2\n", "1:1 2:2", "loss after train and loss after val"},
		{"a part that an earlier name gives", "Acc", "", "train Loss: 9 Acc: 1\nval Loss: 8 Acc: 2\n", "1:1 2:2", "Acc after train and Acc after val"},
		{"a part that counts the epochs", "Loss", "", "Train: 1 [0/9]  Loss: 1\nTest: [0/9]  Loss: 2\n", "1:1 2:2", "Loss after train and Loss after test"},
		{"one part has no word", "Acc", "", "Epoch: [1]\tAcc 1\nTest: [1/9]\tAcc 2\n * Acc 3\n", "1:1 2:2 3:3", "Acc after test and Acc elsewhere"},
		{"a name that gives its own part", "val_acc", "", "train loss=9 val_acc=1\ntest loss=8 val_acc=2\n", "1:1 2:2", ""},
		{"a closing line", "acc", "", "acc=1\nLast evaluation: acc=2\n", "1:1 2:2", ""},
		{"a summary with other decimals", "acc", "", "acc: 0.9223\nwandb:   acc 0.92234\n", "1:0.9223", ""},
		{"two units", "time", "", "time=900ms\ntime=1.1s\n", "1:900 2:1100", ""},
		{"a unit by name", "time in s", "", "time=900ms\ntime=1.1s\n", "1:0.9 2:1.1", ""},
		{"two quantities", "used", "", "used=900MB\nused=1.1s\n", "1:900 2:1.1", "used in MB and used in s"},
		{"a qualifier that is printed", "loss after training", "", "training: loss=9\nloss after training: 1\n", "1:1", ""},
		{"a running mean", "Acc", "", "Acc: 57.0 ( 57.0)\nAcc: 43.75 ( 63.18)\nAcc: 90.0 (9.5)\n", "1:57.0 2:63.18 3:9.5", ""},
		{"a spread that starts at 0", "r", "", "r: 0.0 (0.0)\nr: 5.5 (3.1)\nr: 200.0 (4.2)\n", "1:0.0 2:5.5 3:200.0", ""},
		{"a wide spread", "MAE", "", "Epoch [1/2] MAE: 3.21 (0.95)\n", "1:3.21", ""},
		{"the best so far", "acc", "", "acc: 0.7 (0.7)\nacc: 0.9 (0.9)\nacc: 0.8 (0.9)\n", "1:0.7 2:0.9 3:0.8", ""},
		{"a running mean with a unit", "Time", "", "Time: 2.0s (2.0s, 9/s)\nTime: 1.0s (1.5s, 9/s)\n", "1:2.0 2:1.5", ""},
		{"a spread in brackets", "acc", "", "acc: 0.85 (0.03)\n", "1:0.85", ""},
		{"an error in brackets", "Acc", "", "Acc 89.0 (89.0)\n * Acc 76.114 (23.886)\n", "1:89.0 2:76.114", ""},
		{"an index or a percentage in brackets", "best", "", "best: 0.53 (99)\nbest: 0.9 (90.0%)\n", "1:0.53 2:0.9", ""},
		{"brackets that may hold anything", "Acc", "", "Test: [50/78] Acc: 43.75 (63.18)\n", "1:43.75", "Acc before brackets and Acc in brackets"},
		{"a list of one", "return", "t", "t=120, return=[17.]\nt=130, return=[[-3 ]]\nreturn=[1, 2]\n", "120:17 130:-3", ""},
		{"a list of one with no separator", "return", "", "return [2.5]\nreturn [3]\n", "1:2.5", ""},
		{"a nested block", "reward", "", nested, "1:-410 2:-388", "reward by itself and evaluation/reward"},
		{"the only block", "len", "", nested, "1:200", ""},
		{"blocks under numbered headings", "loss", "", "Epoch 1:\n  loss: 2\nEpoch 2:\n  loss: 1\n", "1:2 2:1", ""},
		{"blocks under other headings", "a", "", "Epoch[1]:\n  a: 4\ncheckpoint-100:\n  a: 3\nUserWarning: Some were unused:\n  a: 2\n", "1:4 2:3 3:2", ""},
		{"a summary that repeats the result", "a", "", "a: 2\na: 1\nFinal results:\n  a: 1\n", "1:2 2:1 3:1", ""},
		{"a block within another", "val/a", "", `{"val": {"a": 1}}` + "\n" + `{"ema": {"val": {"a": 2}}}`, "1:1 2:2", "val/a by itself and ema/val/a"},
		{"three series", "a", "", "[train] a=1\n[val] a=2\nfinal a=3\n", "1:1 2:2 3:3", "a by itself after train, a by itself after val and final a"},
		{"blocks for the parts of the data", "loss", "", "Train 1:\n  loss: 2\nValid 1:\n  loss: 1\n", "1:2 2:1", "train/loss and valid/loss"},
		{"a dict over several lines", "loss", "", "{'eval': {'a': 1,\n          'loss': 2},\n 'loss': 3}\n", "1:2 2:3", "eval/loss and loss by itself"},
		{"twice in a line", "f1", "", "f1=1 f1=2", "1:2", "f1 #1 and f1 #2"},
		{"two dicts in a line", "f1", "", `{"a": {"f1": 1}, "b": {"f1": 2}}`, "1:2", "a/f1 and b/f1"},
		{"a setting and a series", "loss", "", "loss=1\n| loss 5 |\n", "1:1", "loss in lines and loss in sentences"},

		{"a step on its own line", "loss", "Epoch", "Epoch 1/2\n\r1/2 - loss: 9\b\r2/2 - loss: 8\nEpoch 2/2\n\r1/2 - loss: 7\r2/2 - loss: 6\r\n", "1:8 2:6", ""},
		{"a step below the metrics", "loss", "it", "Result:\n  loss: 9\n  done: no\n  it: 10\n\nResult:\n  loss: 8\n  done: no\n  it: 20\n", "10:9 20:8", ""},
		{"a usual step below them", "loss", "", "| loss | 9 |\n| time/ | |\n| step | 10 |\n---\n| loss | 8 |\n| step | 20 |\n", "10:9 20:8", ""},
		{"a value before the training", "loss", "epoch", "loss: 9\nTraining\nepoch: 1\nloss: 8\nepoch: 2\nloss: 7\n", "NaN:9 1:8 2:7", ""},
		{"a step below other values", "loss", "it", "loss: 9\ndone: no\nit: 10\n\nloss: 8\ndone: no\nit: 20\n", "10:9 20:8", ""},
		{"a value just before the first step", "loss", "epoch", "loss: 9\nepoch: 1\nloss: 8\nepoch: 2\nloss: 7\n", "NaN:9 1:8 2:7", ""},
		{"a value before the first heading", "loss", "Epoch", "loss: 9\nEpoch 1/2\nloss: 8\n", "NaN:9 1:8", ""},
		{"the step by itself", "loss", "epoch", "epoch 3, loss=1, best epoch 2\n", "3:1", ""},
		{"the best step on its own line", "loss", "epoch", "epoch 1\nloss=9\nepoch 2\nbest epoch 1\nloss=8\n", "1:9 2:8", ""},
		{"a table without borders after a bar", "val", "", bar("a", 100, "val=7") + "\n    val      7.01\n", "1:7.01", ""},
		{"a longer name moves the step on", "loss", "Epoch", "Epoch 1\nEpoch 2\nTrain Epoch 3 loss=1\n", "3:1", ""},
		{"a message ends a bar's line", "loss", "", "\r1/3 [>..] - loss: 9\r2/3 [=>.] - loss: 8\nsaving\n\r3/3 [===] - loss: 7\n", "1:7", ""},
		{"a step of any name", "loss", "Pass", "Pass: 3/9 loss=1\n", "3:1", ""},
		{"a bar counts once for each step", "val", "Epoch", staleUntilValidated, "0:9 1:7", ""},
		{"a bar counts once each time that it starts", "val", "", strings.ReplaceAll(staleUntilValidated, "Epoch", "Pass"), "1:9 2:7", ""},
		{"a line replaces its bar", "loss", "", bar("a", 0, "loss=9") + bar("a", 100, "loss=8") + "\nloss=1\n" + bar("a", 0, "loss=7") + bar("a", 100, "loss=6") + "\nloss=2\n", "1:1 2:2", ""},
		{"a table before and after a bar", "val", "", "| val | 9 |\n" + bar("a", 0, "val=8") + bar("a", 100, "val=7") + "\n| val | 7.01 |\n", "1:9 2:7.01", ""},
		{"a line that follows a bar at once", "loss", "", bar("a", 50, "loss=9") + "loss=1\n" + bar("a", 60, "loss=8"), "1:1", ""},
		{"an unfinished bar lands late", "loss", "", "loss=1\n" + bar("a", 50, "loss=9") + bar("a", 90, "loss=8") + "\n", "1:1", ""},
		{"a home-made one lands late", "loss", "", "loss=1\n\rstep 1 loss=9\rstep 2 loss=8", "1:1", ""},
		{"a finished bar lands late", "loss", "", "loss=1\n" + bar("a", 100, "loss=8") + "\n", "1:1", "loss in lines and loss in bars"},
		{"a home-made bar is all there is", "loss", "", "\rloss=9\rloss=8", "1:8", ""},
	} {
		points, doubt := read(t, c.name, c.step, c.log)
		if points != c.want || !strings.Contains(doubt, c.doubt) || (doubt == "") != (c.doubt == "") {
			t.Errorf("%s: got %q with doubt %q, want %q with %q", c.about, points, doubt, c.want, c.doubt)
		}
		// Each name that a doubt gives must select a series of its own.
		_, names, _ := strings.Cut(doubt, "the log has ")
		selected := map[string]bool{"": true}
		for name := range strings.SplitSeq(strings.ReplaceAll(names, ", ", " and "), " and ") {
			points, doubt := read(t, name, c.step, c.log)
			if names != "" && (doubt != "" || selected[points]) {
				t.Errorf("%s: %q gives %q with doubt %q", c.about, name, points, doubt)
			}
			selected[points] = true
		}
	}
}

// The runtime writes an endless line of stderr in chunks of 16 KiB, and stdout's line lands after one of them.
func TestALineInTheMiddleOfABar(t *testing.T) {
	const chunk = 16 << 10
	for _, redraw := range []string{bar("Training", 50, "lr=0.1, loss=0.987"), "\rstep 12 lr=0.1 loss=0.987"} {
		for _, line := range []string{"loss=0.1\n", "Final: loss=0.1\n", `{"loss": 0.1}` + "\n"} {
			for shift := range len(redraw) {
				stderr := strings.Repeat(" ", shift) + strings.Repeat(redraw, 2*chunk/len(redraw))
				if points, _ := read(t, "loss", "", stderr[:chunk]+line+stderr[chunk:]); !strings.HasSuffix(points, ":0.1") {
					t.Errorf("%q, then %q: got %q", stderr[chunk-20:chunk], line, points)
				}
			}
		}
	}
}

// Nothing lands in a bar that is printed to stdout, wherever its last state crosses the end of a chunk.
func TestALongBarEndsWhole(t *testing.T) {
	const redraw, last = "\r9/10 5ms/step - acc: 0.5 - loss: 0.987", "\r10/10 5ms/step - acc: 0.5 - loss: 0.123 - val_loss: 0.456\n"
	for shift := range len(last) {
		start := strings.Repeat(redraw, (16<<10)/len(redraw)-2)
		log := strings.Repeat(" ", 16<<10-len(start)-shift) + start + last
		for name, want := range map[string]string{"loss": "1:0.123", "val_loss": "1:0.456"} {
			if points, _ := read(t, name, "", log); points != want {
				t.Errorf("%s, with a chunk that ends after %q: got %q", name, last[:shift], points)
			}
		}
	}
}

func TestTheRelaysErrorDropsWhatCameBefore(t *testing.T) {
	progress := progressOf(t, "", "loss=1\n"+`{"@error":"line 3 is cut"}`+"\n", nil)
	if progress.Metrics.Has("loss") || !strings.Contains(progress.Lost, "line 3 is cut") {
		t.Errorf("got %+v", progress)
	}
}

func TestTheRelaysRecoveryIsBelieved(t *testing.T) {
	progress := progressOf(t, "", "loss=0\n"+`{"@error":"line 3 is cut"}`+"\nloss=2\nloss=1\n", nil)
	if loss := progress.Metrics["loss"]; progress.Lost != "" || loss.Last.Text != "1" || loss.Min.Text != "1" || len(progress.Rungs) != 1 {
		t.Errorf("got %+v", progress)
	}
}

func TestAStepThatOnlyFollowsTheLastValueIsMissing(t *testing.T) {
	wanted := Wanted{Names: []string{"loss"}, StepMetric: "epoch"}
	accumulator := NewAccumulator(wanted, Progress{})
	for _, name := range []string{"loss", "loss", "epoch"} {
		accumulator.Take([]metriclog.Report{{Name: name, Value: "1"}}, nil)
	}
	if accumulator.Close(); !accumulator.Progress().StepMissing {
		t.Error("no value has a step, and nothing says so")
	}
}
