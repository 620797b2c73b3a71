package metriclog

import "strings"

// Names that stand for no metric.
const (
	// Index is the step that a line gives without naming it, as in "[10]" or in an event file.
	Index = "@step"
	// RelayError is optjob-relay's reason for giving up on a file.
	RelayError = "@error"
)

// Form is the way in which a report was printed.
type Form uint8

const (
	// Key is a name that nothing can run into: one in quotes, from a pattern, or pushed.
	Key Form = iota
	// Pair is "name=1" or "name: 1".
	Pair
	// Row is "| name | 1 |".
	Row
	// Bare is "name 1".
	Bare
)

// Report is one value of one metric.
type Report struct {
	// Name is valid UTF-8 of at most 256 bytes. It holds all the words that lead up to the value.
	Name string
	// Value is the number as printed, in at most 64 bytes. It may be one that Parse refuses, such as "nan".
	// From a pattern, or for one of a Grammar's texts, it is any text of about 4 KiB at most.
	Value string
	// Bracketed is the number that follows it in brackets, such as a running mean.
	Bracketed string
	// InBatch says that its line has a position within an epoch before it. It is set only with Bracketed.
	InBatch bool
	// Block holds the names of the nested blocks around it, each followed by a slash.
	Block string
	// Unit is what directly follows the number, such as "ms".
	Unit string
	// Split is the last word such as "train" or "val" that stands in the line before the name.
	Split string
	Form  Form
	// Redraw marks a state of a progress bar, which has then come as far as Percent, if it says so.
	Redraw  bool
	Percent uint8
	// Continues says that nothing but more names and values stands between its line and the previous one that had reports.
	// InList says that those lines so far are indented, in a table, or have other values than numbers among them.
	Continues, InList bool
	// listed says that the value was the only item of a list.
	listed bool
}

// Path is the name with its blocks, as in "evaluation/loss".
func (r Report) Path() string { return r.Block + r.Name }

// EndsWith reports whether the name is the report's, or its last words. Words of the log may run into a name from the left.
// The name may also start with the innermost blocks.
func (r Report) EndsWith(name string) bool {
	if blocks, found := strings.CutSuffix(name, r.Name); found && blocks != "" {
		outer, found := strings.CutSuffix(r.Block, blocks)
		return found && (outer == "" || strings.HasSuffix(outer, "/"))
	}
	rest, found := strings.CutSuffix(r.Name, name)
	return found && (rest == "" || r.Form != Key && strings.HasSuffix(rest, " "))
}
