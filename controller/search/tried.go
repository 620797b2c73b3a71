package search

// tried is a tree of the history's points, with a level for each active parameter; nil holds no point.
// A node sorts its points only when asked, because the first parameter or two usually prove a candidate new, and
// every suggestion starts from the whole history. Values of inactive or unknown parameters are never looked at.
type tried struct {
	points  []Point
	byIndex map[uint64]*tried
}

func newTried(history []Trial) *tried {
	if len(history) == 0 {
		return nil
	}
	points := make([]Point, len(history))
	for i, trial := range history {
		points[i] = trial.Point
	}
	return &tried{points: points}
}

// with narrows t to the points where p, the next active parameter, has value number i.
func (t *tried) with(p Parameter, i uint64) *tried {
	if t == nil {
		return nil
	}
	if t.byIndex == nil {
		t.split(p)
	}
	return t.byIndex[i]
}

func (t *tried) split(p Parameter) {
	t.byIndex = make(map[uint64]*tried, min(uint64(len(t.points)), p.Domain.size()))
	var previous string
	var child *tried
	for _, point := range t.points {
		value, ok := point[p.Name]
		if !ok {
			continue
		}
		// A grid repeats most values in long runs, which need parsing only once.
		if child == nil || value != previous {
			i, ok := p.Domain.index(value)
			if !ok {
				continue
			}
			if previous, child = value, t.byIndex[i]; child == nil {
				child = &tried{}
				t.byIndex[i] = child
			}
		}
		child.points = append(child.points, point)
	}
}

// untriedAt returns the point at a position, and whether it is new.
func (s Space) untriedAt(at position, t *tried) (Point, bool) {
	point := make(Point, len(s))
	for d, p := range s {
		if p.activeIn(point) {
			point[p.Name] = p.Domain.value(at[d])
			t = t.with(p, at[d])
		}
	}
	return point, t == nil
}
