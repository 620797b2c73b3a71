package convert

import (
	"fmt"
	"math"
	"slices"
)

// settings remembers which of an algorithm's settings were read, so that none of the others goes unmentioned.
type settings struct {
	*conversion
	algorithm algorithm
	field     string
	read      map[string]bool
}

func (c *conversion) settingsOf(field string, from algorithm) settings {
	return settings{c, from, field + ".algorithmSettings", map[string]bool{}}
}

// text returns the setting that has one of the names, and its field.
func (s settings) text(names ...string) (value, field string) {
	for i, setting := range s.algorithm.AlgorithmSettings {
		if slices.Contains(names, setting.Name) {
			s.read[setting.Name] = true
			value, field = setting.Value, fmt.Sprintf("%s[%d]", s.field, i)
		}
	}
	return value, field
}

func (s settings) float(fallback float64, names ...string) float64 {
	if value, field := s.text(names...); field != "" {
		return s.number(field, value)
	}
	return fallback
}

func (s settings) count(fallback int32, names ...string) int32 {
	value := s.float(float64(fallback), names...)
	if value < 0 || value > math.MaxInt32 || value != math.Trunc(value) {
		_, field := s.text(names...)
		s.refuse(field, "must be a whole number of 0 or more")
	}
	return int32(value)
}

func (s settings) percent(fallback float64, name string) int32 {
	share := s.float(fallback, name)
	percent := math.Round(share * 100)
	if _, field := s.text(name); share < 0 || share > 1 {
		s.refuse(field, "must be between 0 and 1")
	} else if math.Abs(percent-share*100) > 1e-9 {
		s.warn(field, "rounded to %v percent", percent)
	}
	return int32(percent)
}

func (s settings) seed() *int64 {
	value, field := s.text("random_state", "seed")
	if field == "" {
		return nil
	}
	seed := s.number(field, value)
	if seed < 0 || seed > math.MaxUint32 || seed != math.Trunc(seed) {
		s.refuse(field, "must be a whole number from 0 to %d", uint32(math.MaxUint32))
	}
	s.warn(field, "the seed makes the search repeatable, but its points are not Katib's")
	return new(int64(seed))
}

func (s settings) warnOfTheRest() {
	for i, setting := range s.algorithm.AlgorithmSettings {
		if !s.read[setting.Name] {
			s.warn(fmt.Sprintf("%s[%d]", s.field, i), "%s has no counterpart, and is left out", setting.Name)
		}
	}
}
