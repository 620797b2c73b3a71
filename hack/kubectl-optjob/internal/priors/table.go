package priors

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
	"github.com/optjob/optjob/hack/internal/metricfile"
)

// maxRows bounds the memory that a table takes.
const maxRows = 100_000

// What optjob, Optuna, its dashboard, MLflow, Ray Tune and W&B put before a name.
var (
	parameterPrefixes = []string{"parameters.", "params_", "params.", "Param ", "config/", "config."}
	metricPrefixes    = []string{"metrics.", "values_", "value_", "user_attrs_", "UserAttribute ", "summary."}
	// unnamedValue is Optuna's column for an objective.
	unnamedValue = regexp.MustCompile(`^(?i:value|values_\d+|objective \d+)$`)
	// length is a parameter of Ray Tune's that says how long a trial trains.
	length    = regexp.MustCompile(`(?i)^config.*(epoch|iter|step|round)`)
	notInName = regexp.MustCompile(`[^\pL\pN]+`)
)

type row struct {
	line  int
	cells map[string]metricfile.Cell
}

// columns says where a table has what a job needs.
type columns struct {
	parameters, metrics map[string]string
	states              []string
}

// OfTable reads a CSV file with a row for each trial. metricColumns names the columns of metrics that have another name there.
func OfTable(name string, r io.Reader, spec *api.OptimizationJobSpec, metricColumns map[string]string) ([]Result, error) {
	rows, names, err := readRows(r)
	var at columns
	if err == nil {
		at, err = findColumns(names, spec, metricColumns)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	// Ray Tune writes no state. A trial that crashed or was stopped has its last report, from an earlier iteration than the others.
	iteration := func(r row) float64 {
		return observed.ParseValue(cmp.Or(r.cells["training_iteration"].Value, "0")).Number
	}
	lastIteration := iteration(slices.MaxFunc(rows, func(a, b row) int { return cmp.Compare(iteration(a), iteration(b)) }))

	var results []Result
	for _, r := range rows {
		result := newResult(fmt.Sprintf("%s:%d", name, r.line), "")
		for _, column := range at.states {
			result.State = cmp.Or(result.State, failedState(r.cells[column].Text))
		}
		// Where the epochs were searched, a trial is done after its own.
		result.Pruned = len(at.states) == 0 && iteration(r) < lastIteration && !slices.ContainsFunc(names, func(name string) bool {
			return length.MatchString(name) && r.cells[name].Value == r.cells["training_iteration"].Value
		})
		for parameter, column := range at.parameters {
			if cell, has := r.cells[column]; has {
				result.Parameters[parameter] = cell
			}
		}
		for metric, column := range at.metrics {
			result.Metrics[metric] = r.cells[column]
		}
		results = append(results, result)
	}
	return results, nil
}

// readRows also returns the names of the columns.
func readRows(r io.Reader) (rows []row, _ []string, _ error) {
	names := map[string]bool{}
	err := metricfile.ReadTable(r, func(line int, cells []metricfile.Cell) error {
		if len(rows) == maxRows {
			return fmt.Errorf("it has more than %d rows; keep only those that matter", maxRows)
		}
		r := row{line, map[string]metricfile.Cell{}}
		for _, cell := range cells {
			for _, cell := range unpack(cell) {
				// MLflow puts a mark before a negative number, to keep spreadsheets from taking it for a formula.
				cell.Value = strings.TrimPrefix(cell.Value, "'")
				r.cells[cell.Name], names[cell.Name] = cell, true
			}
		}
		rows = append(rows, r)
		return nil
	})
	return rows, slices.Sorted(maps.Keys(names)), err
}

// unpack gives a cell for each value of the mappings in which W&B's API exports a run.
func unpack(cell metricfile.Cell) []metricfile.Cell {
	if cell.Name != "config" && cell.Name != "summary" {
		return []metricfile.Cell{cell}
	}
	value, _ := literal(cell.Text)
	if _, isMapping := value.(map[string]any); !isMapping {
		return []metricfile.Cell{cell}
	}
	return flatten(cell.Name, value)
}

func flatten(name string, value any) (cells []metricfile.Cell) {
	mapping, isMapping := value.(map[string]any)
	if !isMapping {
		return []metricfile.Cell{{Name: name, Text: spell(value), Value: spell(value)}}
	}
	for key, member := range mapping {
		cells = append(cells, flatten(name+"."+key, member)...)
	}
	return cells
}

func findColumns(names []string, spec *api.OptimizationJobSpec, metricColumns map[string]string) (columns, error) {
	at := columns{parameters: map[string]string{}, metrics: map[string]string{}}
	// A parameter and a metric can share a name. Then the prefix tells them apart, and a bare column is the metric's.
	for _, metric := range spec.MetricNames() {
		column, err := findColumn(names, metricPrefixes, metric)
		if given := metricColumns[metric]; given != "" {
			own := column
			column, err = findColumn(names, metricPrefixes, given)
			// Beside a file of Optuna's there may be others.
			if unnamedValue.MatchString(given) {
				column = cmp.Or(column, own)
			}
			if err == nil && column == "" {
				err = fmt.Errorf("it has no column %s", given)
			}
		}
		if err != nil {
			return at, err
		} else if column != "" {
			at.metrics[metric] = column
		}
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(slices.Collect(maps.Values(at.metrics)), name) })
	for _, parameter := range spec.Parameters {
		column, err := findColumn(names, parameterPrefixes, parameter.Name, strings.Trim(parameter.Argument, "-+="))
		if err != nil {
			return at, err
		} else if column != "" {
			at.parameters[parameter.Name] = column
			names = slices.DeleteFunc(names, func(name string) bool { return name == column })
		}
	}
	if len(at.parameters) == 0 {
		return at, errors.New("no column holds a parameter; name them as the job does, or parameters.NAME, or params_NAME")
	}
	for _, name := range names {
		if other, isParameter := cutAny(name, parameterPrefixes); isParameter {
			at.parameters[other] = cmp.Or(at.parameters[other], name)
		} else if strings.EqualFold(name, "state") || strings.EqualFold(name, "status") {
			at.states = append(at.states, name)
		}
	}
	for _, objective := range spec.Objectives {
		if i := slices.IndexFunc(names, unnamedValue.MatchString); i >= 0 && at.metrics[objective.Metric] == "" {
			return at, fmt.Errorf("the column %[1]s does not say what it measures, nor whether more is better; if it is %[2]s, which the job is to %[3]s, pass --column %[2]q=%[1]q",
				names[i], objective.Metric, strings.ToLower(string(objective.Direction)))
		}
	}
	return at, nil
}

// findColumn prefers a column with a prefix, and then the exact name to one with other case or punctuation, such as model.lr for model_lr.
func findColumn(columns, prefixes []string, names ...string) (string, error) {
	exact := func(name string) string { return name }
	loose := func(name string) string { return notInName.ReplaceAllString(strings.ToLower(name), "_") }
	for _, prefixed := range []bool{true, false} {
		for _, spelling := range []func(string) string{exact, loose} {
			found := slices.DeleteFunc(slices.Clone(columns), func(column string) bool {
				hasPrefix := true
				if prefixed {
					column, hasPrefix = cutAny(column, prefixes)
				}
				return !hasPrefix || !slices.ContainsFunc(names, func(name string) bool { return name != "" && spelling(name) == spelling(column) })
			})
			if len(found) > 1 {
				return "", fmt.Errorf("both %s and %s could be %s; remove or rename one", found[0], found[1], names[0])
			} else if len(found) == 1 {
				return found[0], nil
			}
		}
	}
	return "", nil
}

func cutAny(text string, prefixes []string) (string, bool) {
	for _, prefix := range prefixes {
		if len(text) > len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
			return text[len(prefix):], true
		}
	}
	return text, false
}
