package search

import (
	"errors"
	"slices"

	"github.com/shopspring/decimal"
)

// categorical is a list of equally likely texts.
type categorical struct {
	values  []string
	indexes map[string]uint64
}

// Categorical is a domain of unordered choices. A repeated choice counts once.
func Categorical(choices []string) Domain {
	return newCategorical(choices)
}

func newCategorical(choices []string) categorical {
	c := categorical{indexes: make(map[string]uint64, len(choices))}
	for _, choice := range choices {
		if _, ok := c.indexes[choice]; !ok {
			c.indexes[choice] = c.size()
			c.values = append(c.values, choice)
		}
	}
	return c
}

func (c categorical) size() uint64          { return uint64(len(c.values)) }
func (c categorical) value(i uint64) string { return c.values[i] }

func (c categorical) index(value string) (uint64, bool) {
	i, ok := c.indexes[value]
	return i, ok
}

func (c categorical) quantile(u float64) uint64 {
	return floorIndex(u*float64(c.size()), c.size())
}

func (c categorical) cell(i uint64) (middle, width float64) { return evenCell(i, c.size()) }

// discrete is a list of numbers in rising order, which also knows them by other spellings.
type discrete struct {
	categorical
	numbers []decimal.Decimal
}

// Discrete is a domain of numbers, given in any order and printed as written. Of equal numbers the first counts.
func Discrete(values []string) (Domain, error) {
	if len(values) == 0 {
		return nil, errors.New("discrete needs at least one value")
	}
	var texts []string
	var numbers []decimal.Decimal
	for _, text := range values {
		number, err := parseDecimal("value", text)
		if err != nil {
			return nil, err
		}
		if i, found := slices.BinarySearchFunc(numbers, number, decimal.Decimal.Cmp); !found {
			texts, numbers = slices.Insert(texts, i, text), slices.Insert(numbers, i, number)
		}
	}
	return discrete{newCategorical(texts), numbers}, nil
}

func (d discrete) index(value string) (uint64, bool) {
	if i, ok := d.categorical.index(value); ok {
		return i, true
	}
	number, err := parseDecimal("value", value)
	if err != nil {
		return 0, false
	}
	i, ok := slices.BinarySearchFunc(d.numbers, number, decimal.Decimal.Cmp)
	return uint64(i), ok
}
