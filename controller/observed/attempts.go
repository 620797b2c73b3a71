package observed

import "slices"

// This file holds the rules by which one stream of reports goes on from what was known before it.

// strideSlack allows for steps that are fractions.
const strideSlack = 1 + 1e-9

// add takes the next value of a stream. earlier is the name's series as it stood when the stream began.
func (k *track) add(value Value, earlier Series) {
	k.Add(value)
	if !value.HasStep {
		return
	}
	switch {
	case !k.span.Known:
		k.span = Span{Known: true, First: value.Step, Furthest: value.Step}
	case value.Step > k.span.Furthest:
		k.span.Furthest, k.span.Stride = value.Step, value.Step-k.span.Furthest
	case value.Step < k.span.Furthest:
		k.wentBack = true
	}
	for _, best := range []Value{earlier.Min, earlier.Max} {
		if best.HasStep && best.Step == value.Step && !slices.Contains(k.redone, value.Step) {
			k.redone = append(k.redone, value.Step)
		}
	}
}

// after returns the earlier series followed by this one. An earlier attempt's best value stands until its step is reported again.
func (k *track) after(earlier Series, complete bool) Series {
	own := k.Series
	own.Interim = !complete
	if k.wentBack {
		own.Min.HasStep, own.Max.HasStep = false, false
	}
	return earlier.without(func(v Value) bool { return v.Earlier && v.HasStep && slices.Contains(k.redone, v.Step) }).Then(own)
}

// rungs returns the trial's rungs, and how many of them the present attempt has reached.
func (a *Accumulator) rungs(k *track) (rungs []Series, reached int) {
	rungs, reached = slices.Clone(a.earlier.Rungs), a.earlier.Reached
	if k.count > 0 && !k.Last.HasStep && !a.countsFromTheStart(k) {
		return rungs, len(rungs)
	}
	startedOver := k.span.Known && a.earlier.Span.Known && k.span.First <= a.earlier.Span.First
	for i, own := range k.rungs {
		if i == len(rungs) {
			rungs = append(rungs, Series{})
		}
		switch kept := rungs[i]; {
		case !kept.Empty() && !kept.Last.Earlier:
			// This attempt's log is being read again.
		case startedOver:
			rungs[i] = own
		case a.passedThrough(k, i, kept):
			// The best value at a rung may stem from before the checkpoint.
			if kept.Empty() {
				kept = a.earlier.Metrics[k.name]
			}
			rungs[i] = kept.without(func(v Value) bool {
				return v.HasStep && v.Step >= k.span.First && (v.Earlier || v.Step > own.Last.Step)
			}).Then(own)
		}
	}
	return rungs, max(reached, len(k.rungs))
}

// countsFromTheStart reports whether a stream without steps begins with the trial's first report, so that its count is the trial's.
func (a *Accumulator) countsFromTheStart(k *track) bool {
	if a.earlier.Resumed {
		return false
	} else if len(a.earlier.Rungs) == 0 || len(k.rungs) == 0 {
		return true
	}
	// After a rotation the log begins elsewhere, and so has another value at the first rung.
	return k.rungs[0].By(a.wanted.Objectives[0]).Text == a.earlier.Rungs[0].By(a.wanted.Objectives[0]).Text
}

// passedThrough reports whether the value with which a stream reached a rung is the one that an unbroken run has there.
// That is in doubt only for the stream's first value, which may come from far beyond the rung.
func (a *Accumulator) passedThrough(k *track, rung int, kept Series) bool {
	value, step, before := k.rungs[rung].Last, a.wanted.Rungs[rung], a.earlier.Span
	switch {
	case !value.HasStep, value.Step > k.span.First, value.Step == step:
		return true
	case !kept.Empty():
		return kept.Last.HasStep && kept.Last.Step == value.Step
	case !before.Known && !a.earlier.Gap:
		return true
	default:
		// No report is missing if this one follows the last that was seen as closely as any two do.
		return before.Furthest < step && value.Step-before.Furthest <= max(before.Stride, k.span.Stride)*strideSlack
	}
}
