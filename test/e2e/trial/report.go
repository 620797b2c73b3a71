package main

import (
	"fmt"
	"os"
	"strings"
)

// wrong is an interim value that beats every true one.
const wrong = -1.5

var reports = map[string]func(loss float64){
	"": printLoss,
	"crash": func(float64) {
		fmt.Fprint(os.Stderr, "Traceback (most recent call last):\n  File \"train.py\", line 1\nValueError: no data\n")
		os.Exit(3)
	},
	"oom": func(loss float64) { printLoss(float64(len(strings.Repeat("x", 1<<29))) + loss) },
	"message": func(loss float64) {
		write("/dev/termination-log", fmt.Sprintf("loss=%g", loss))
		printLoss(wrong)
	},
	// The last row has no newline, so the relay prints it only on SIGTERM.
	"file": func(loss float64) {
		must(os.MkdirAll("/metrics/version_0", 0o755))
		write("/metrics/version_0/metrics.csv", fmt.Sprintf("epoch,loss\n0,%g\n1,%g", wrong, loss))
		printLoss(wrong)
	},
	// These stay until the test has seen the loss, so that the end of the bar is sure to be logged after it.
	"bar": func(loss float64) {
		drawBar(3)
		awaitRelease(func() { printLoss(loss) })
	},
	// The runtime logs the first 16 KiB of this bar at once, and the rest when the container ends.
	"long-bar": func(loss float64) {
		drawBar(400)
		awaitRelease(func() { printLoss(loss) })
	},
	// The kubelet rotates only the log of a container that runs, so this one stays until the test has seen that.
	"rotated": func(loss float64) {
		awaitRelease(func() {
			// With the runtime's prefixes, the short lines stay under 10 MiB. The last line passes it.
			fmt.Printf("loss=%g\n%s", wrong, strings.Repeat(strings.Repeat("x", 1023)+"\n", 9700))
			fmt.Printf("%s loss=%g\n", strings.Repeat("x", 192<<10), loss)
		})
	},
}

func printLoss(loss float64) { fmt.Printf("loss=%g\n", loss) }

func write(path, text string) { must(os.WriteFile(path, []byte(text), 0o644)) }

// drawBar draws as tqdm does, and leaves the line unfinished.
func drawBar(redraws int) {
	for i := range redraws {
		fmt.Fprintf(os.Stderr, "\r%3d%%|█████     | %d/%d [00:01<00:01, 9.00it/s, loss=%g]", 100*i/redraws, i, redraws, wrong)
	}
}
