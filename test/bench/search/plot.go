package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"text/template"
)

//go:embed plot.svg.tmpl
var plotTemplate string

const (
	panelWidth  = 240.0
	panelHeight = 240.0
	panelPitch  = 305
	optunaLabel = "Optuna TPE"
)

// The colours stay apart for readers who confuse red and green.
var lineColours = map[string]string{
	optunaLabel: "#000000", "random": "#999999", "sobol": "#e69f00", "tpe": "#009e73", "bayesian": "#0072b2", "cmaes": "#cc79a7",
}

// line holds a sampler's median regret at each of recordedTrials.
type line struct {
	Name, Colour string
	Dashed       bool
	regrets      []float64
}

// panel plots regret, on a logarithmic axis, against trials for one problem.
type panel struct {
	Title string
	Left  int
	Lines []line
}

type tick struct {
	Label string
	At    float64
}

// newPanels starts each problem's panel with Optuna's line.
func newPanels(optuna baselines, problems []problem) []*panel {
	var panels []*panel
	for i, p := range problems {
		panels = append(panels, &panel{Title: p.name, Left: i * panelPitch})
		panels[i].add(optunaLabel, func(trials int) []float64 { return optuna[baselineKey{optunaTPE, p.name, usualInFlight, trials}] })
	}
	return panels
}

func (p *panel) add(name string, regretsAfter func(trials int) []float64) {
	l := line{Name: name, Colour: lineColours[name], Dashed: name == optunaLabel}
	for _, trials := range recordedTrials {
		l.regrets = append(l.regrets, medianRegret(regretsAfter(trials)))
	}
	p.Lines = append(p.Lines, l)
}

func (*panel) x(trials int) float64 { return math.Round(panelWidth * float64(trials) / usualTrials) }

func (p *panel) y(regret float64) float64 {
	low, high := math.Inf(1), 0.0
	for _, l := range p.Lines {
		low, high = min(low, slices.Min(l.regrets)/1.2), max(high, slices.Max(l.regrets)*1.2)
	}
	return math.Round(10*panelHeight*math.Log(high/regret)/math.Log(high/low)) / 10
}

func (p *panel) Points(l line) string {
	var points []string
	for i, trials := range recordedTrials {
		points = append(points, fmt.Sprint(p.x(trials), ",", p.y(l.regrets[i])))
	}
	return strings.Join(points, " ")
}

func (p *panel) TrialTicks() (ticks []tick) {
	for trials := 0; trials <= usualTrials; trials += 10 {
		ticks = append(ticks, tick{fmt.Sprint(trials), p.x(trials)})
	}
	return ticks
}

func (p *panel) RegretTicks() (ticks []tick) {
	for decade := regretFloor; p.y(decade) >= 0; decade *= 10 {
		for _, regret := range []float64{decade, 2 * decade, 5 * decade} {
			if y := p.y(regret); 0 <= y && y <= panelHeight {
				ticks = append(ticks, tick{figure(regret), y})
			}
		}
	}
	return ticks
}

func writePlot(path string, panels []*panel) error {
	plot, err := template.New("plot").Funcs(template.FuncMap{"times": func(a, b int) int { return a * b }}).Parse(plotTemplate)
	if err != nil {
		return err
	}
	var svg bytes.Buffer
	if err := plot.Execute(&svg, map[string]any{"Panels": panels, "Width": panelWidth, "Height": panelHeight}); err != nil {
		return err
	}
	return os.WriteFile(path, svg.Bytes(), 0o644)
}
