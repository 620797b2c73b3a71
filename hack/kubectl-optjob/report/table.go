package report

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/optjob/optjob/hack/kubectl-optjob/results"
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
	Number  string
	Numeric bool
}

// table lists every trial, best first. Columns that no trial fills are left out.
func (s *study) table() table {
	var result table
	for _, t := range s.trials {
		result.Rows = append(result.Rows, row{Key: t.key, Class: t.look.Class})
	}
	add := func(name string, of func(trial) cell) {
		var cells []cell
		for _, t := range s.trials {
			cells = append(cells, of(t))
		}
		if !slices.ContainsFunc(cells, func(c cell) bool { return c.Text != "" }) {
			return
		}
		numeric := !slices.ContainsFunc(cells, func(c cell) bool { return c.Text != "" && !c.Numeric })
		result.Columns = append(result.Columns, column{name, numeric})
		for i, c := range cells {
			c.Numeric = numeric
			result.Rows[i].Cells = append(result.Rows[i].Cells, c)
		}
	}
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
		add(name, func(t trial) cell { return cellOf(t.Metric(name)) })
	}
	for _, p := range s.parameters {
		add(p.Name, func(t trial) cell { return cellOf(t.Parameter(p.Name)) })
	}
	add("Duration", durationCell)
	add("Reason", func(t trial) cell { return cell{Text: t.Reason} })
	add("Parent", func(t trial) cell { return cell{Text: t.ParentTrial} })
	for _, name := range s.job.Spec.OutputNames() {
		add(name, func(t trial) cell { return cellOf(t.Output(name)) })
	}
	return result
}

func cellOf(text string, _ bool) cell {
	c := cell{Text: text, Numeric: !math.IsNaN(number(text))}
	if _, err := strconv.ParseFloat(text, 64); c.Numeric && err != nil {
		c.Number = strconv.FormatFloat(number(text), 'g', -1, 64)
	}
	return c
}

func durationCell(t trial) cell {
	d, known := results.Duration(t.Trial, time.Time{})
	if !known {
		return cell{}
	}
	return cell{Text: d.String(), Number: strconv.Itoa(int(d.Seconds())), Numeric: true}
}
