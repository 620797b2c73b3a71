package ci

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

// Annotation is what GitHub Actions shows beside a line of a pull request, or without a File, on the run.
type Annotation struct {
	// Level is error, warning or notice.
	Level string
	File  string
	Line  int
	// Source is the Helm template behind File. It takes the place of standard input, which no pull request has.
	Source string
	Title  string
	Lines  []string
}

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C").Replace
)

// String returns the workflow command, as one line with its end.
func (a Annotation) String() string {
	if a.File == manifest.Stdin && a.Source != "" {
		a.File, a.Line = a.Source, 0
	}
	var properties, lines []string
	if a.File != "" {
		properties = append(properties, "file="+escapeProperty(filepath.ToSlash(filepath.Clean(a.File))))
	}
	if a.Line > 0 {
		properties = append(properties, fmt.Sprint("line=", a.Line))
	}
	if a.Title != "" {
		properties = append(properties, "title="+escapeProperty(display.Printable(a.Title)))
	}
	for _, line := range a.Lines {
		lines = append(lines, display.Printable(line))
	}
	return fmt.Sprintf("::%s::%s\n", strings.TrimSpace(a.Level+" "+strings.Join(properties, ",")), escapeMessage(strings.Join(lines, "\n")))
}
