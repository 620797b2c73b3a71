package importance

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
)

const (
	// maxBins is the most quantiles that a number is cut into.
	maxBins = 32
	minLeaf = 2
)

// feature is a column cut into bins, so that numbers and choices are split by the same code.
type feature struct {
	bins      []int
	size      int
	unordered bool
	// set and unset list the rows with and without a value.
	set, unset []int
}

func newFeature(column Column) feature {
	f := feature{bins: make([]int, len(column.Values)), unordered: column.Unordered}
	var distinct []float64
	for row, v := range column.Values {
		if math.IsNaN(v) {
			f.unset = append(f.unset, row)
		} else {
			f.set, distinct = append(f.set, row), append(distinct, v)
		}
	}
	slices.Sort(distinct)
	distinct = slices.Compact(distinct)
	if f.size = len(distinct); !f.unordered {
		f.size = min(f.size, maxBins)
	}
	for _, row := range f.set {
		f.bins[row] = sort.SearchFloat64s(distinct, column.Values[row]) * f.size / len(distinct)
	}
	return f
}

// node is a leaf if it has no children.
type node struct {
	mean        float64
	feature     int
	goesLeft    []bool
	left, right *node
}

// grower grows regression trees, one at a time.
type grower struct {
	rng      *rand.Rand
	features []feature
	target   []float64
}

// tree grows a tree on rows drawn with replacement, and returns it with the rows that were not drawn.
func (g *grower) tree() (root *node, unseen []int) {
	// A conditional parameter borrows a value where it has none. Its absence would give its parent's choice away,
	// and take the credit for it.
	for _, f := range g.features {
		for _, row := range f.unset {
			if len(f.set) > 0 {
				f.bins[row] = f.bins[f.set[g.rng.IntN(len(f.set))]]
			}
		}
	}
	rows, seen := make([]int, len(g.target)), make([]bool, len(g.target))
	for i := range rows {
		rows[i] = g.rng.IntN(len(rows))
		seen[rows[i]] = true
	}
	for row := range seen {
		if !seen[row] {
			unseen = append(unseen, row)
		}
	}
	return g.grow(rows), unseen
}

func (g *grower) grow(rows []int) *node {
	n := &node{}
	for _, row := range rows {
		n.mean += g.target[row] / float64(len(rows))
	}
	// Leaves grow with the history: a split among a few of many trials fits only noise.
	leaf := max(minLeaf, len(g.target)/200)
	if len(rows) < 2*leaf {
		return n
	}
	best := 1e-9
	// Leaving some features out lets weaker ones show.
	for _, i := range g.rng.Perm(len(g.features))[:len(g.features)-len(g.features)/3] {
		if gain, goesLeft := g.split(g.features[i], rows, n.mean, leaf); gain > best {
			best, n.feature, n.goesLeft = gain, i, goesLeft
		}
	}
	if n.goesLeft == nil {
		return n
	}
	var left, right []int
	for _, row := range rows {
		if n.goesLeft[g.features[n.feature].bins[row]] {
			left = append(left, row)
		} else {
			right = append(right, row)
		}
	}
	n.left, n.right = g.grow(left), g.grow(right)
	return n
}

// split finds the division of a feature's bins that lowers the squared error most.
func (g *grower) split(f feature, rows []int, mean float64, leaf int) (gain float64, goesLeft []bool) {
	if f.size < 2 {
		return 0, nil
	}
	type bin struct {
		id, count int
		sum       float64
	}
	bins := make([]bin, f.size)
	for id := range bins {
		bins[id].id = id
	}
	for _, row := range rows {
		bins[f.bins[row]].count++
		bins[f.bins[row]].sum += g.target[row] - mean
	}
	if f.unordered {
		// The best division of choices is a cut in the order of their means.
		average := func(b bin) float64 { return b.sum / float64(max(1, b.count)) }
		slices.SortFunc(bins, func(a, b bin) int { return cmp.Compare(average(a), average(b)) })
	}
	var left bin
	first, last := 0, 0
	for i, b := range bins {
		left.count, left.sum = left.count+b.count, left.sum+b.sum
		if right := len(rows) - left.count; left.count >= leaf && right >= leaf {
			if next := left.sum * left.sum * float64(len(rows)) / float64(left.count*right); next > gain {
				gain, first, last = next, i, i
			} else if next == gain && b.count == 0 {
				last = i
			}
		}
	}
	goesLeft = make([]bool, f.size)
	// Empty bins at the cut are shared between the sides.
	for _, b := range bins[:(first+last)/2+1] {
		goesLeft[b.id] = true
	}
	return gain, goesLeft
}

// predict walks a row down a tree, taking the value of one feature from another row.
func (g *grower) predict(n *node, row, swapped, other int) float64 {
	for n.left != nil {
		from := row
		if n.feature == swapped {
			from = other
		}
		if n.goesLeft[g.features[n.feature].bins[from]] {
			n = n.left
		} else {
			n = n.right
		}
	}
	return n.mean
}

// harms returns, for each feature, how much the squared error on the rows grows when it is shuffled among them.
func (g *grower) harms(root *node, rows []int) []float64 {
	harms := make([]float64, len(g.features))
	for i, j := range g.rng.Perm(len(rows)) {
		row := rows[i]
		before := g.predict(root, row, -1, 0) - g.target[row]
		for feature := range harms {
			after := g.predict(root, row, feature, rows[j]) - g.target[row]
			harms[feature] += after*after - before*before
		}
	}
	return harms
}
