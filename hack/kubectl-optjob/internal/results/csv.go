package results

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/metriclog"
)

// writeCSV puts a prefix before the names that users choose, so that no two columns have the same.
func writeCSV(w io.Writer, l List) error {
	spec := &l.Job.Spec
	rows := l.rows(slices.Concat(
		[]column{
			{"name", name},
			{"index", func(t *api.Trial) string { return strconv.Itoa(int(t.Index)) }},
			{"state", state},
			{"reason", reason},
			{"durationSeconds", l.duration(func(d time.Duration) string { return strconv.FormatInt(int64(d/time.Second), 10) })},
			{"gpuSeconds", func(t *api.Trial) string { return strconv.FormatInt(t.GPUSeconds, 10) }},
		},
		only(len(spec.Objectives) > 1, column{"pareto", l.onFront}),
		only(spec.SearchAlgorithm != nil && spec.SearchAlgorithm.PBT != nil, column{"parentTrial", func(t *api.Trial) string { return t.ParentTrial }}),
		named("metrics.", spec.MetricNames(), (*api.Trial).Metric),
		named("parameters.", spec.ParameterNames(), (*api.Trial).Parameter),
		named("outputs.", spec.OutputNames(), (*api.Trial).Output),
		l.repeats("repeat", "runs", "mean.", "standardError.", spec.MetricNames()),
	))
	for _, row := range rows {
		for i, cell := range row {
			if isFormula(cell) {
				row[i] = "'" + cell
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// isFormula reports whether a spreadsheet might run a cell. Some skip leading space, and take full-width signs too.
func isFormula(cell string) bool {
	if _, number := metriclog.Parse(cell); number && cell == strings.TrimSpace(cell) {
		return false
	}
	visible := strings.TrimLeftFunc(norm.NFKC.String(cell), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return strings.IndexAny(visible, "=+-@") == 0 || strings.IndexAny(cell, "\t\r\n") == 0
}
