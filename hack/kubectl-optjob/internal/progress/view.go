package progress

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"
	"k8s.io/apimachinery/pkg/util/duration"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/results"
)

const (
	maxBar, minBar = 30, 10
	clearLine      = "\r\x1b[K"
)

// View keeps a bar up to date on a terminal. Anywhere else it prints a line for each change.
type View struct {
	out, errOut io.Writer
	// width is 0 if out is no terminal.
	width func() int

	summary, news, trouble string
	// told holds a trial for each cause of failure that has been shown.
	told map[string]bool
	// barShown says that the cursor stands behind the bar.
	barShown, offline bool
}

// NewView shows the job on out, and trouble with the connection on errOut.
func NewView(out, errOut io.Writer) *View {
	return &View{out: out, errOut: errOut, told: map[string]bool{}, width: func() int {
		file, ok := out.(*os.File)
		if !ok || os.Getenv("TERM") == "dumb" {
			return 0
		}
		width, _, _ := term.GetSize(int(file.Fd()))
		return max(0, width)
	}}
}

// Show brings the view up to date. With a zero time it gives no estimate.
func (v *View) Show(job *api.OptimizationJob, now time.Time) {
	summary, news, trouble := display.Printable(summary(job)), display.Printable(news(job)), display.Printable(trouble(job))
	line := summary
	if left, known := timeLeft(job, now); known && !v.offline {
		line += ", about " + duration.HumanDuration(max(left, time.Second)) + " left"
	}
	// Each cause is told when it first appears, and with its count at the end.
	failures := results.Failures(job.Status.Trials)
	for _, failure := range failures {
		if !Ended(job) && !slices.ContainsFunc(failure.Trials, func(name string) bool { return v.told[name] }) {
			v.interject(v.out, display.Printable(failure.String()))
			v.told[failure.Trials[0]] = true
		}
	}
	if trouble != v.trouble && trouble != "" {
		v.interject(v.out, trouble)
	}
	if news != v.news && news != "" && !Ended(job) {
		v.interject(v.out, news)
	}
	if width := v.width(); width > 0 {
		finished, budget := counts(job)
		fmt.Fprint(v.out, clearLine+withBar(line, finished, budget, width))
		v.barShown = true
	} else if summary != v.summary {
		fmt.Fprintln(v.out, line)
	}
	if Ended(job) {
		v.Close()
		for _, failure := range failures {
			if len(failure.Trials) > 1 || !v.told[failure.Trials[0]] {
				fmt.Fprintln(v.out, display.Printable(failure.String()))
			}
		}
		fmt.Fprintln(v.out, news)
	}
	v.summary, v.news, v.trouble = summary, news, trouble
}

// Connection tells when the cluster goes out of reach, for the reason err, and when it is back.
func (v *View) Connection(err error) {
	if err != nil && !v.offline {
		v.interject(v.errOut, display.Printable("Will keep trying: "+err.Error()))
	} else if err == nil && v.offline {
		v.interject(v.errOut, "Connected again")
	}
	v.offline = err != nil
}

// Close leaves the bar standing, and the cursor below it.
func (v *View) Close() {
	if v.barShown {
		fmt.Fprintln(v.out)
		v.barShown = false
	}
}

// interject prints a line in the place of the bar, which the next Show draws below.
func (v *View) interject(w io.Writer, line string) {
	if v.barShown {
		fmt.Fprint(v.out, clearLine)
		v.barShown = false
	}
	fmt.Fprintln(w, line)
}

// withBar stays off the last column, since a line that wraps cannot be drawn over.
func withBar(line string, finished, budget, width int) string {
	// The length follows the terminal alone, so that the bar does not jump as the text changes.
	length := min(maxBar, max(minBar, width-80))
	filled := length * min(finished, budget) / budget
	text := []rune("[" + strings.Repeat("#", filled) + strings.Repeat("-", length-filled) + "] " + line)
	return string(text[:min(len(text), width-1)])
}
