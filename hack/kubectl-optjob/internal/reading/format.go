package reading

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

// Formats are the ways to print a reading.
var Formats = map[string]func(io.Writer, Reading) error{
	"text": writeText,
	"json": func(w io.Writer, reading Reading) error { return display.JSON(w, reading) },
}

func writeText(w io.Writer, reading Reading) error {
	rows := [][]string{{"NAME", "LAST", "REPORTS", "STEPS"}}
	for _, metric := range reading.Metrics {
		rows = append(rows, []string{metric.Name, metric.printed, strconv.Itoa(len(metric.Reports)), steps(metric.Reports)})
	}
	for _, name := range slices.Sorted(maps.Keys(reading.Outputs)) {
		rows = append(rows, []string{name, reading.Outputs[name], "", ""})
	}
	if len(rows) > 1 {
		if err := display.Table(w, rows); err != nil {
			return err
		}
	} else if len(reading.Problems) == 0 {
		fmt.Fprintln(w, "No metric was found. A line such as loss=0.3 would be one.")
	}
	for _, problem := range reading.Problems {
		fmt.Fprintln(w, display.Printable(problem))
	}
	return nil
}

// steps gives the first and the last step.
func steps(reports []Report) string {
	first := slices.IndexFunc(reports, func(r Report) bool { return r.Step != nil })
	if first < 0 {
		return ""
	}
	spell := func(r Report) string { return strconv.FormatFloat(*r.Step, 'f', -1, 64) }
	if first == len(reports)-1 {
		return spell(reports[first])
	}
	return spell(reports[first]) + " to " + spell(reports[len(reports)-1])
}
