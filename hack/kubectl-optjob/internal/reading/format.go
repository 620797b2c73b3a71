package reading

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

// Formats are the ways to print a reading.
var Formats = map[string]func(io.Writer, *Reading) error{"text": writeText, "json": writeJSON}

func writeText(w io.Writer, reading *Reading) error {
	rows := [][]string{{"NAME", "LAST", "LOWEST", "HIGHEST", "REPORTS", "STEPS"}}
	for _, m := range reading.Metrics {
		rows = append(rows, []string{m.Name, m.Last.Text, m.Min.Text, m.Max.Text, strconv.Itoa(m.count), m.steps()})
	}
	for _, name := range slices.Sorted(maps.Keys(reading.Outputs)) {
		rows = append(rows, []string{name, reading.Outputs[name], "", "", "", ""})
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
func (m *Metric) steps() string {
	first, last := strconv.FormatFloat(m.firstStep, 'f', -1, 64), strconv.FormatFloat(m.lastStep, 'f', -1, 64)
	switch {
	case m.count == 0 || math.IsNaN(m.firstStep):
		return ""
	case first == last:
		return first
	default:
		return first + " to " + last
	}
}

// writeJSON writes the reports one by one, since they need not fit into memory.
func writeJSON(w io.Writer, reading *Reading) error {
	out := bufio.NewWriter(w)
	var errs []error
	encoded := func(value any) string {
		var text strings.Builder
		errs = append(errs, display.JSON(&text, value))
		return strings.ReplaceAll(strings.TrimSpace(text.String()), "\n", "\n  ")
	}
	fmt.Fprint(out, "{\n  \"metrics\": [")
	for i, m := range reading.Metrics {
		fmt.Fprintf(out, "%s\n    {\"name\": %s, \"last\": %s, \"lowest\": %s, \"highest\": %s, \"reports\": [",
			comma(i), encoded(m.Name), jsonValue(m.Last), jsonValue(m.Min), jsonValue(m.Max))
		written := 0
		for report := range m.Reports() {
			fmt.Fprintf(out, "%s\n      {\"step\": %s, \"value\": %s}", comma(written), jsonNumber(report.Step), jsonNumber(report.Value))
			written++
		}
		fmt.Fprint(out, "\n    ]}")
		errs = append(errs, m.spool.err)
	}
	fmt.Fprint(out, "\n  ],")
	if len(reading.Outputs) > 0 {
		fmt.Fprintf(out, "\n  \"outputs\": %s,", encoded(reading.Outputs))
	}
	fmt.Fprintf(out, "\n  \"problems\": %s\n}\n", encoded(reading.Problems))
	return errors.Join(append(errs, out.Flush())...)
}

func comma(position int) string { return strings.Repeat(",", min(position, 1)) }

func jsonValue(value observed.Value) string {
	return jsonNumber(reportOf(observed.Point{Value: value}).Value)
}

func jsonNumber(number float64) string {
	switch {
	case math.IsNaN(number):
		return "null"
	case number == math.Trunc(number) && math.Abs(number) < 1e21:
		return strconv.FormatFloat(number, 'f', -1, 64)
	default:
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
}
