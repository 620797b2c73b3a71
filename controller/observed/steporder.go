package observed

import "github.com/optjob/optjob/controller/metriclog"

// stepOrder says where a log has its steps. A list with one name on each line, as from YAML, may have the step below the metrics.
type stepOrder int

const (
	// orderOpen holds until the first step, or until the objective has come without one in anything but a list.
	orderOpen stepOrder = iota
	stepLeads
	stepFollows
)

// followOrder learns the order from the first step, and gives a step that follows to the values that have waited for it.
func (a *Accumulator) followOrder(line []metriclog.Report, hasStep bool, usual Value) {
	if a.order == orderOpen && len(a.tracks) > 0 {
		// The list that has had the objective's first value must go on, unbroken, up to the step.
		reports := a.tracks[0].count
		listGoesOn := reports == 1 && line[0].Continues
		switch isItem := len(line) == 1 && line[0].InList && line[0].Form != metriclog.Bare; {
		case hasStep && listGoesOn && isItem:
			a.order = stepFollows
			a.uncount()
		case hasStep, reports > 0 && !listGoesOn:
			a.order = stepLeads
		}
	}
	if a.order == stepFollows && hasStep {
		a.stampHeld(usual)
	}
}

// uncount holds back the first value of each name again, which has counted without its step.
func (a *Accumulator) uncount() {
	a.best = sighting{}
	for _, k := range a.tracks {
		if k.count == 1 {
			k.held, k.tally = stamped{Report: k.last}, tally{}
		}
	}
}

func (a *Accumulator) stampHeld(usual Value) {
	for _, k := range a.tracks {
		if k.awaitsStep() {
			a.count(k, stamped{k.held.Report, a.step, usual})
		}
	}
}

func (k *track) awaitsStep() bool { return k.held.Name != "" && !k.held.Redraw }
