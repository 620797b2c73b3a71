package search

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// Domain is the set of values that one parameter can take, numbered from 0, with numbers in rising order.
// Even a continuous domain is finite: its values are the doubles in its range.
type Domain interface {
	size() uint64
	// value prints value number i.
	value(i uint64) string
	// index is the inverse of value. It accepts any spelling of a number, and refuses what is not in the domain.
	index(value string) (uint64, bool)
	// quantile maps u in [0, 1] to an index, so that a uniform u gives the distribution that the user asked for.
	quantile(u float64) uint64
	// cell is the inverse of quantile: the stretch of [0, 1] that maps to index i. On a continuum it has no width.
	cell(i uint64) (middle, width float64)
}

// Condition holds when an earlier parameter is active and has one of the values, which are spelled as Respell would.
type Condition struct {
	Parameter string
	Values    []string
}

// Parameter is one dimension of a space.
type Parameter struct {
	Name   string
	Domain Domain
	// When, if set, makes the parameter active only where it holds.
	When *Condition
}

// Space lists the parameters, each after the one that it depends on.
type Space []Parameter

// Point holds a value for each active parameter.
type Point map[string]string

// position holds an index into each parameter's domain, whether the parameter is active or not.
type position []uint64

func (p Parameter) activeIn(point Point) bool {
	if p.When == nil {
		return true
	}
	value, ok := point[p.When.Parameter]
	return ok && slices.Contains(p.When.Values, value)
}

// Respell returns a point with each value spelled as a sampler would: 1e1 becomes 10 for an Int, and 10.0 for a Float.
func (s Space) Respell(point Point) Point {
	spelled := maps.Clone(point)
	for _, p := range s {
		if value, has := point[p.Name]; !has {
			continue
		} else if i, ok := p.Domain.index(value); ok {
			spelled[p.Name] = p.Domain.value(i)
		}
	}
	return spelled
}

// Contains reports whether a point has a value of each active parameter's domain, and no other.
func (s Space) Contains(point Point) bool {
	_, ok := s.locate(s.Respell(point))
	return ok
}

// locate returns the position of a point that is spelled as a sampler would, if it is in the space.
func (s Space) locate(point Point) (position, bool) {
	at, active := make(position, len(s)), 0
	for axis, p := range s {
		value, present := point[p.Name]
		i, known := p.Domain.index(value)
		if present != p.activeIn(point) || present && !known {
			return nil, false
		} else if present {
			at[axis], active = i, active+1
		}
	}
	return at, active == len(point)
}

// IsWhole reports whether every value of a domain is spelled as an integer of 64 bits.
func IsWhole(domain Domain) bool {
	var values []string
	switch d := domain.(type) {
	case discrete:
		values = d.values
	case stepped, logIntegers:
		values = []string{d.value(0), d.value(d.size() - 1)}
	}
	return len(values) > 0 && !slices.ContainsFunc(values, func(value string) bool { _, err := strconv.ParseInt(value, 10, 64); return err != nil })
}

func (s Space) validate() error {
	earlier := make(map[string]bool, len(s))
	for _, p := range s {
		switch {
		case p.Domain == nil || p.Domain.size() == 0:
			return fmt.Errorf("parameter %s has no values", p.Name)
		case earlier[p.Name]:
			return fmt.Errorf("parameter %s is declared twice", p.Name)
		case p.When != nil && !earlier[p.When.Parameter]:
			return fmt.Errorf("parameter %s depends on %s, which is not an earlier parameter", p.Name, p.When.Parameter)
		}
		earlier[p.Name] = true
	}
	return nil
}
