package observed

// This file finds what another name had at the step at which the first objective had its best value.
// The objective's reports cut the log into rounds. Around the best one, a name that is printed at each step has two values:
//
//	loss=9  acc=1  loss=1  acc=2  loss=5
//	        before  best   next
//
// The line or the printed step tells which belongs to it. Failing those, it is the side on which the name is usually printed.

// sighting is a value with its place in the stream.
type sighting struct {
	Value
	// line numbers the line that made it count, and round is how many values the objective had had by then.
	line, round int
}

// beside is what a track keeps for that.
type beside struct {
	first, latest sighting
	// before is its last value from the objective's previous report up to the best one, and next its last from there up to the next report.
	before, next sighting
	varies       bool
}

// noteBest is called when the objective has a new best value, ahead of the other reports of that line.
func (b *beside) noteBest(best sighting) {
	b.before, b.next = sighting{}, sighting{}
	if b.latest.round == best.round-1 {
		b.before = b.latest
	}
}

func (b *beside) note(value, best sighting) {
	if b.first.Text == "" {
		b.first = value
	}
	b.latest, b.varies = value, b.varies || value.Text != b.first.Text
	if value.line == best.line {
		b.before = value
	} else if value.round == best.round {
		b.next = value
	}
}

// atBest returns the value that belongs to the best one, which is empty if that step has none. paired is false
// for a name that has nothing to do with the steps, because all its reports are alike or came at one time.
func (b *beside) atBest(best sighting, rounds int, isOutput bool) (_ Value, paired bool) {
	atBestStep := func(s sighting) bool { return s.HasStep && best.HasStep && s.Step == best.Step }
	if b.before.Text != "" && (b.before.line == best.line || atBestStep(b.before) && !atBestStep(b.next)) {
		return b.before.Value, true
	} else if !b.varies || b.first.round == b.latest.round {
		return Value{}, false
	}
	// A name that comes ahead of the objective's first report is printed before it at each step.
	// But an output such as a checkpoint may first be printed as a setting, and then shows its side by coming last.
	comesFirst := b.first.round == 0 && (!isOutput || b.latest.round < rounds)
	switch {
	case comesFirst:
		return b.before.Value, true
	case b.next.HasStep && best.HasStep && b.next.Step > best.Step:
		return Value{}, true
	default:
		return b.next.Value, true
	}
}

// pairsWithBest reports whether the first objective goes by its best value.
func (a *Accumulator) pairsWithBest() bool {
	return len(a.wanted.Objectives) > 0 && a.wanted.Objectives[0] != Last
}

// noteBeside takes a value that has just counted.
func (a *Accumulator) noteBeside(k *track, value Value) {
	objective := a.tracks[0]
	seen := sighting{value, a.line, objective.count}
	if k != objective {
		k.beside.note(seen, a.best)
	} else if best := objective.By(a.wanted.Objectives[0]); a.best.Text == "" || best.Text != a.best.Text {
		a.best = seen
		for _, other := range a.tracks[1:] {
			other.beside.noteBest(seen)
		}
	}
}

// pair gives the series of the other names their values at the best step, which may be an earlier stream's.
func (a *Accumulator) pair(metrics Metrics) {
	best := metrics[a.tracks[0].name].By(a.wanted.Objectives[0])
	bestIsInThisStream := a.best.Text == best.Text && (!best.HasStep || !a.best.HasStep || a.best.Step == best.Step)
	for i, k := range a.tracks[1:] {
		series, earlier := metrics[k.name], a.earlier.Metrics[k.name]
		series.AtBest, series.Paired = k.beside.atBest(a.best, a.tracks[0].count, 1+i >= len(a.wanted.Names))
		switch {
		case !earlier.Empty() && (!bestIsInThisStream || k.count == 0):
			series.AtBest, series.Paired = earlier.Recorded(), true
		case !bestIsInThisStream:
			series.AtBest = Value{}
		}
		metrics[k.name] = series
	}
}
