package search

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
)

// hyperbandWidest bounds the lowest rung of an absurdly wide range. It is far beyond any budget.
const hyperbandWidest = 1 << 20

// resourceAxis checks the settings against the space, and finds the resource in it.
func (h Hyperband) resourceAxis(space Space) (int, error) {
	if err := space.validate(); err != nil {
		return 0, err
	}
	axis := slices.IndexFunc(space, func(p Parameter) bool { return p.Name == h.Resource })
	switch {
	case h.ReductionFactor < 2:
		return 0, fmt.Errorf("reduction factor %d is below 2", h.ReductionFactor)
	case axis < 0:
		return 0, fmt.Errorf("resource %s is not a parameter", h.Resource)
	case space[axis].When != nil:
		return 0, fmt.Errorf("resource %s is conditional, and every trial needs it", h.Resource)
	case space.choices(axis) > 0 || exactValue(space[axis].Domain, 0).Sign() <= 0:
		return 0, fmt.Errorf("resource %s is not a range of numbers above 0", h.Resource)
	}
	return axis, nil
}

// hyperbandSchedule holds the resource at each rung, in rising order. Its arithmetic is exact: in floating point the
// logarithm of 243 to base 3 is below 5, which would lose a bracket.
type hyperbandSchedule struct {
	resources []string
	factor    int
	// whole says that every rung is a whole number. A program may then read it as an int, as in a stepped range.
	whole bool
}

// newHyperbandSchedule divides the domain's top value by the factor for as long as that stays in range. Rungs that
// round to the same value, as on a coarse step, become one.
func newHyperbandSchedule(domain Domain, factor int) hyperbandSchedule {
	top := domain.size() - 1
	resources := []string{domain.value(top)}
	least, most := exactValue(domain, 0), exactValue(domain, top)
	for divisor := int64(factor); divisor <= hyperbandWidest; divisor *= int64(factor) {
		share := new(big.Rat).Quo(most, big.NewRat(divisor, 1))
		if share.Cmp(least) < 0 {
			break
		}
		if _, ok := domain.(continuous); ok {
			x, _ := share.Float64()
			share.SetString(strconv.FormatFloat(x, 'e', usualDigits-1, 64))
		}
		resources = append(resources, domain.value(nearestIndex(domain, share)))
	}
	slices.Reverse(resources)
	fractional := slices.ContainsFunc(resources, func(amount string) bool { return !strings.HasSuffix(amount, ".0") })
	return hyperbandSchedule{slices.Compact(resources), factor, !fractional}
}

// entrants is the size of the first rung of the bracket that starts at a rung, such that all brackets cost about the same.
func (l hyperbandSchedule) entrants(lowest int) int {
	total, rungs := len(l.resources), len(l.resources)-lowest
	for range rungs - 1 {
		total *= l.factor
	}
	return (total + rungs - 1) / rungs
}

// exactValue returns value number i of a domain of numbers.
func exactValue(domain Domain, i uint64) *big.Rat {
	return decimal.RequireFromString(domain.value(i)).Rat()
}

// nearestIndex finds the value of a domain of numbers that is closest to x, or the higher of two.
func nearestIndex(domain Domain, x *big.Rat) uint64 {
	below, above := uint64(0), domain.size()-1
	for above-below > 1 {
		if middle := below + (above-below)/2; exactValue(domain, middle).Cmp(x) <= 0 {
			below = middle
		} else {
			above = middle
		}
	}
	if new(big.Rat).Sub(x, exactValue(domain, below)).Cmp(new(big.Rat).Sub(exactValue(domain, above), x)) < 0 {
		return below
	}
	return above
}
