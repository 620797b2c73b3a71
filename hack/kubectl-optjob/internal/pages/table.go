package pages

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/results"
)

type table struct {
	Columns []column
	Rows    []row
}

type column struct {
	Name string
	// Numeric columns hold nothing but numbers, and are set flush right.
	Numeric bool
}

type row struct {
	Key, Class string
	Cells      []cell
}

type cell struct {
	Text string
	// Number is what the cell sorts by, if it is a number that a browser would not read from Text.
	Number string
	// Exact is a number as it was recorded, if Text has rounded it.
	Exact   string
	Numeric bool

	// The rest is for live pages. Choice is the value of a checkbox, and Done the share of a progress bar.
	Link, Choice, Done string
	// Badge shows a state, and Leads marks the best of the values that are compared.
	Badge, Leads bool
}

// table lists every trial, best first. Columns that no trial fills are left out.
func (s *study) table() table {
	var result table
	for _, t := range s.trials {
		result.Rows = append(result.Rows, row{Key: t.key, Class: t.look.Class})
	}
	add := func(name string, of func(trial) cell) { addColumn(&result, name, s.trials, of) }
	add("Trial", func(t trial) cell { return cell{Text: t.TrainJobName} })
	add("Index", func(t trial) cell { return cellOf(strconv.Itoa(int(t.Index)), true) })
	add("State", func(t trial) cell { return cell{Text: string(t.State)} })
	add("Front", func(t trial) cell {
		if t.look == &front {
			return cell{Text: "yes"}
		}
		return cell{}
	})
	for _, name := range s.job.Spec.MetricNames() {
		add(name, func(t trial) cell { return numberCell(t.Metric(name)) })
	}
	if s.points != nil {
		add("Repeat", func(t trial) cell { return cellOf(strconv.Itoa(int(t.Repeat)), true) })
		add("Runs", func(t trial) cell { return cellOf(strconv.Itoa(s.points.Runs(&t.Trial)), true) })
		for _, o := range s.objectives {
			add("Mean "+o.Metric, func(t trial) cell { return numberCell(s.points.Mean(&t.Trial, o.Metric)) })
			add("Standard error of "+o.Metric, func(t trial) cell { return cellOf(s.points.StandardError(&t.Trial, o.Metric)) })
		}
	}
	for _, p := range s.parameters {
		add(p.Name, func(t trial) cell { return s.parameterCell(&t.Trial, p.Name) })
	}
	add("Duration", s.durationCell)
	add("Reason", func(t trial) cell { return cell{Text: t.Reason} })
	add("Broken rule", func(t trial) cell { return cell{Text: strings.Join(t.broken, "; ")} })
	add("Parent", func(t trial) cell { return cell{Text: t.ParentTrial} })
	for _, name := range s.job.Spec.OutputNames() {
		add(name, func(t trial) cell { return cellOf(t.Output(name)) })
	}
	return result
}

// addColumn adds a cell for the item of each row, unless all would be empty.
func addColumn[T any](to *table, name string, items []T, of func(T) cell) {
	var cells []cell
	for _, item := range items {
		cells = append(cells, of(item))
	}
	if !slices.ContainsFunc(cells, func(c cell) bool { return c.Text != "" }) {
		return
	}
	numeric := !slices.ContainsFunc(cells, func(c cell) bool { return c.Text != "" && !c.Numeric })
	to.Columns = append(to.Columns, column{name, numeric})
	for i, c := range cells {
		c.Numeric = numeric
		to.Rows[i].Cells = append(to.Rows[i].Cells, c)
	}
}

func cellOf(text string, _ bool) cell {
	c := cell{Text: text, Numeric: !math.IsNaN(number(text))}
	if _, err := strconv.ParseFloat(text, 64); c.Numeric && err != nil {
		c.Number = strconv.FormatFloat(number(text), 'g', -1, 64)
	}
	return c
}

// numberCell shows a number at a length that people read.
func numberCell(text string, known bool) cell {
	c := cellOf(text, known)
	if short := results.Readable(text); short != text {
		c.Text, c.Exact, c.Number = short, text, strconv.FormatFloat(number(text), 'g', -1, 64)
	}
	return c
}

// parameterCell never rounds a choice, which is a text even if it looks like a number.
func (s *study) parameterCell(t *api.Trial, name string) cell {
	if slices.ContainsFunc(s.job.Spec.Parameters, func(p api.Parameter) bool { return p.Name == name && p.SearchSpace.Categorical != nil }) {
		return cellOf(t.Parameter(name))
	}
	return numberCell(t.Parameter(name))
}

// whole is the text of a cell before any rounding.
func (c cell) whole() string { return cmp.Or(c.Exact, c.Text) }

func (s *study) durationCell(t trial) cell {
	d, known := results.Duration(t.Trial, s.now)
	if !known {
		return cell{}
	}
	return cell{Text: d.String(), Number: strconv.Itoa(int(d.Seconds())), Numeric: true}
}
