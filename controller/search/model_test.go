package search

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// model is a random space, with what it may hold stated in arithmetic that shares nothing with the domains.
type model struct {
	space Space
	rules []rule
}

type rule struct {
	size            float64
	low, high, step string
	integer         bool
	list            []string
}

// floatEverywhere matches what JSON, Hydra and YAML 1.1 all read as a float.
var floatEverywhere = regexp.MustCompile(`^-?(0|[1-9]\d*)\.\d+(e[-+]\d+)?$`)

func pick[T any](r *rand.Rand, options ...T) T { return options[r.IntN(len(options))] }

func newModel(r *rand.Rand, continuous bool) model {
	var m model
	for i := range 1 + r.IntN(4) {
		domain, ru := finiteDomain(r)
		if continuous && r.IntN(3) == 0 {
			domain, ru = continuousDomain(r)
		}
		p := Parameter{Name: fmt.Sprint("p", i), Domain: domain}
		if parent := r.IntN(i + 1); parent < i {
			if _, ok := m.space[parent].Domain.(categorical); ok {
				p.When = &Condition{m.space[parent].Name, []string{pick(r, m.rules[parent].list...)}}
			}
		}
		m.space, m.rules = append(m.space, p), append(m.rules, ru)
	}
	return m
}

func finiteDomain(r *rand.Rand) (Domain, rule) {
	n, first, step := 1+r.IntN(4), r.IntN(41)-20, 1+r.IntN(7)
	ru := rule{size: float64(n)}
	switch r.IntN(6) {
	case 0:
		ru.list = []string{"1E3", "-.5", "+2.", "0.10"}[:n]
		return must(Discrete(ru.list)), ru
	case 1:
		first = pick(r, 1, 100, 1<<53-4)
		ru.low, ru.high, ru.integer = strconv.Itoa(first), strconv.Itoa(first+n-1), true
		return must(LogUniform(ru.low, ru.high, true)), ru
	case 2, 3:
		exponent := pick(r, -300, -7, -1, 0, 0, 3, 300)
		scaled := func(k int) string { return fmt.Sprintf("%de%d", k, exponent) }
		ru.low, ru.high, ru.step = scaled(first), scaled(first+(n-1)*step+r.IntN(step)), scaled(step)
		ru.integer = exponent == 0 || exponent == 3
		return must(Uniform(ru.low, ru.high, ru.step, ru.integer)), ru
	default:
		ru.list = []string{"adam", "", "1", "1.0"}[:n]
		return Categorical(ru.list), ru
	}
}

func continuousDomain(r *rand.Rand) (Domain, rule) {
	rising := []string{
		"-1.7976931348623157e308", "-1E3", "-.12345678901234567890123", "-0", "1e-320", "+1e-5",
		"0.99999949999999999999999", "1.", "1.0000000001", "123456789.123456789", "1e308",
	}
	const firstPositive = 4
	from := r.IntN(len(rising) - 1)
	ru := rule{size: math.Inf(1), low: rising[from], high: pick(r, rising[from+1:]...)}
	mean, stdDev := pick(r, "-1e300", "-50", "0", "1"), pick(r, "1e-20", "1", "1e300")
	switch logarithmic, bell := from >= firstPositive && r.IntN(2) == 0, r.IntN(2) == 0; {
	case logarithmic && bell:
		return must(LogNormal(mean, stdDev, ru.low, ru.high)), ru
	case logarithmic:
		return must(LogUniform(ru.low, ru.high, false)), ru
	case bell:
		return must(Normal(mean, stdDev, ru.low, ru.high)), ru
	default:
		return must(Uniform(ru.low, ru.high, "", false)), ru
	}
}

// count is the number of ways to complete point from parameter d on.
func (m model) count(point Point, d int) float64 {
	if d == len(m.space) {
		return 1
	}
	p, ru := m.space[d], m.rules[d]
	if !p.activeIn(point) {
		return m.count(point, d+1)
	}
	if ru.list == nil {
		return ru.size * m.count(point, d+1)
	}
	total := 0.0
	for _, point[p.Name] = range ru.list {
		total += m.count(point, d+1)
	}
	delete(point, p.Name)
	return total
}

func (m model) check(point Point) error {
	for name := range point {
		if !slices.ContainsFunc(m.space, func(p Parameter) bool { return p.Name == name }) {
			return fmt.Errorf("%s in %v is not a parameter", name, point)
		}
	}
	for d, p := range m.space {
		value, ok := point[p.Name]
		if ok != p.activeIn(point) || ok && !m.rules[d].allows(value) {
			return fmt.Errorf("%s in %v breaks %+v, when %v", p.Name, point, m.rules[d], p.When)
		}
	}
	return nil
}

func (ru rule) allows(value string) bool {
	if ru.list != nil {
		return slices.Contains(ru.list, value)
	}
	exact := func(text string) *big.Rat {
		x, _ := new(big.Rat).SetString(text)
		return x
	}
	x := exact(value)
	if x == nil || len(value) > 24 || x.Sign() == 0 && strings.HasPrefix(value, "-") {
		return false
	}
	// A whole number that is too long to write out needs an exponent, and so is a float to every reader.
	whole := ru.integer || ru.step != "" && exact(ru.low).IsInt() && exact(ru.step).IsInt() && len(x.RatString()) <= 24
	if whole && value != x.RatString() || !whole && !floatEverywhere.MatchString(value) {
		return false
	}
	if x.Cmp(exact(ru.low)) < 0 || x.Cmp(exact(ru.high)) > 0 {
		return false
	}
	return ru.step == "" || x.Quo(x.Sub(x, exact(ru.low)), exact(ru.step)).IsInt()
}
