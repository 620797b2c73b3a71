package search

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func must(d Domain, err error) Domain {
	if err != nil {
		panic(err)
	}
	return d
}

func TestDomainValues(t *testing.T) {
	tests := []struct {
		name   string
		domain Domain
		want   string
	}{
		{"ints include max", must(Uniform("1", "4", "", true)), "1 2 3 4"},
		{"decimal steps", must(Uniform("0.1", "0.7", "0.1", false)), "0.1 0.2 0.3 0.4 0.5 0.6 0.7"},
		{"below zero", must(Uniform("-0.5", "-0.1", "0.2", false)), "-0.5 -0.3 -0.1"},
		{"through zero", must(Uniform("-0.2", "0.2", "0.2", false)), "-0.2 0.0 0.2"},
		{"whole floats", must(Uniform("16.0", "48", "1.6e1", false)), "16 32 48"},
		{"max off the step", must(Uniform("0", "10", "4", true)), "0 4 8"},
		{"users' spellings", must(Uniform("+.5", "1.", "+25e-2", false)), "0.5 0.75 1.0"},
		{"ints with exponents", must(Uniform("1E3", "2e+3", "500.0", true)), "1000 1500 2000"},
		{"ints in fractional bounds", must(Uniform("-0.5", "2.5", "", true)), "0 1 2"},
		{"large ints", must(Uniform("-9007199254740992", "-9007199254740991", "", true)),
			"-9007199254740992 -9007199254740991"},
		{"log ints", must(LogUniform("1", "3", true)), "1 2 3"},
		{"huge steps", must(Uniform("-1e308", "1e308", "1e308", false)), "-1.0e+308 0 1.0e+308"},
		{"tiny steps", must(Uniform("1e-300", "2e-300", "5e-301", false)), "1.0e-300 1.5e-300 2.0e-300"},
		{"step beyond the range", must(Uniform("1e-300", "1", "1e300", false)), "1.0e-300"},
		{"zero with a vast exponent", must(Uniform("-0e999999999", "1", "0.5", false)), "0.0 0.5 1.0"},
		{"underflow is zero", must(Uniform("1e-999999999", "1", "1", false)), "0 1"},
		{"few doubles", must(Uniform("1", "1.0000000000000005", "", false)), "1.0 1.0000000000000002 1.0000000000000004"},
		{"doubles around zero", must(Uniform("-5e-324", "5e-324", "", false)), "-5.0e-324 0.0 5.0e-324"},
		{"bounds finer than doubles", must(Uniform("1.00000000000000000001", "1.00000000000000039", "", false)),
			"1.0000000000000002"},
		{"no double", must(Uniform("1.00000000000000000001", "1.00000000000000000002", "", false)),
			"1.00000000000000000001"},
		{"discrete", must(Discrete([]string{"1E3", ".5", "-2", "0.50", "64"})), "-2 .5 64 1E3"},
		{"categorical", Categorical([]string{"sgd", "1", "1.0", "sgd"}), "sgd 1 1.0"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			var got []string
			for i := range min(tt.domain.size(), 100) {
				got = append(got, tt.domain.value(i))
				if back, ok := tt.domain.index(got[i]); !ok || back != i {
					t.Errorf("index(%q) = %d, %t, want %d", got[i], back, ok, i)
				}
			}
			if !slices.Equal(got, strings.Fields(tt.want)) {
				t.Errorf("got %v, want %s", got, tt.want)
			}
		})
	}
}

func TestDomainErrors(t *testing.T) {
	failure := func(_ Domain, err error) error { return err }
	tests := []struct {
		err  error
		want string
	}{
		{failure(Uniform("", "1", "", false)), `min "" is not a finite`},
		{failure(Uniform("0", "1e999", "", false)), `max "1e999" is not a finite`},
		{failure(Uniform("0", "0x1p2", "", false)), `max "0x1p2" is not a finite`},
		{failure(Uniform("0", "1."+strings.Repeat("0", 63), "", false)), "at most 64 characters"},
		{failure(Uniform("2", "1", "", false)), "min 2 is above max 1"},
		{failure(Uniform("0", "1", "0", false)), "step 0 is not above 0"},
		{failure(Uniform("0", "1", "1e-300", false)), "too many values"},
		{failure(Uniform("1e-300", "1e301", "1e300", false)), "more than 57 digits"},
		{failure(Uniform("0", "9", "1.5", true)), "step 1.5 is not an integer"},
		{failure(Uniform("0.2", "0.8", "", true)), "no integer"},
		{failure(Uniform("0", "1e30", "1e29", true)), "beyond ±1e18"},
		{failure(LogUniform("0", "1", false)), "needs min above 0"},
		{failure(LogUniform("0", "9", true)), "needs min above 0"},
		{failure(Normal("nan", "1", "", "")), `mean "nan"`},
		{failure(Normal("0", "-1", "", "")), "stdDev -1 is not above 0"},
		{failure(LogNormal("0", "1", "-1", "")), "needs min above 0"},
		{failure(Discrete([]string{"1", "two"})), `value "two"`},
		{failure(Discrete(nil)), "at least one"},
	}
	for _, tt := range tests {
		if tt.err == nil || !strings.Contains(tt.err.Error(), tt.want) {
			t.Errorf("got error %v, want %q", tt.err, tt.want)
		}
	}
}

func TestQuantiles(t *testing.T) {
	tests := []struct {
		name   string
		domain Domain
		u      float64
		want   string
	}{
		{"six digits", must(Uniform("0", "1", "", false)), 1.0 / 3, "0.333333"},
		{"more in a narrow range", must(Uniform("1000", "1001", "", false)), 1.0 / 3, "1000.3333"},
		{"rounding stays in range", must(Uniform("0.12345649", "1", "", false)), 0, "0.12345649"},
		{"widest range", must(Uniform("-1e308", "1e308", "", false)), 0.75, "5.0e+307"},
		{"no minus zero", must(Uniform("-1", "-0", "", false)), 1, "0.0"},
		{"last int starts", must(Uniform("1", "4", "", true)), 0.75, "4"},
		{"first int ends", must(Uniform("1", "4", "", true)), 0.2499, "1"},
		{"log midpoint", must(LogUniform("1e-5", "0.1", false)), 0.5, "0.001"},
		{"log top", must(LogUniform("1", "1.7e308", false)), 0.9999, "1.58353e+308"},
		{"log bottom", must(LogUniform("1e-316", "1e-300", false)), 0.5, "1.0e-308"},
		{"log int low end", must(LogUniform("1", "999", true)), 0.1, "1"},
		{"log int midpoint", must(LogUniform("1", "999", true)), 0.5, "31"},
		{"log int high end", must(LogUniform("1", "999", true)), 0.9999, "999"},
		{"large log ints", must(LogUniform("9007199254740989", "9007199254740992", true)), 0.6, "9007199254740991"},
		{"normal", must(Normal("10", "2", "", "")), 0.975, "13.9199"},
		{"half normal", must(Normal("0", "1", "0", "")), 0.5, "0.67449"},
		{"upper tail", must(Normal("0", "1", "10", "")), 0.5, "10.0684"},
		{"lower tail", must(Normal("0", "1", "", "-10")), 0.5, "-10.0684"},
		{"far tail", must(Normal("0", "1", "1000", "1001")), 0.5, "1000.000693"},
		{"sliver of a normal", must(Normal("0", "1e20", "1", "2")), 0.25, "1.25"},
		{"log normal", must(LogNormal("1", "2", "", "")), 0.5, "2.71828"},
		{"log normal bounds are values", must(LogNormal("0", "1", "1", "")), 0.5, "1.96303"},
		{"log normal is never zero", must(LogNormal("-1e6", "1", "", "")), 0, "5.0e-324"},
	}
	for _, tt := range tests {
		if got := tt.domain.value(tt.domain.quantile(tt.u)); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestExtremeBellsRiseAndStayInRange(t *testing.T) {
	means := []string{"-1e308", "-40", "0", "1e-300", "1", "1e308"}
	stdDevs := []string{"5e-324", "1e-30", "1", "1e30", "1e308"}
	bounds := [][2]string{{"", ""}, {"1", ""}, {"", "1e-300"}, {"2", "2"}, {"1", "1.00001"}, {"1e307", "1e308"}}
	for _, build := range []func(mean, stdDev, low, high string) (Domain, error){Normal, LogNormal} {
		for _, mean := range means {
			for _, stdDev := range stdDevs {
				for _, b := range bounds {
					d, previous := must(build(mean, stdDev, b[0], b[1])), math.Inf(-1)
					for _, u := range []float64{0, 0.01, 0.5, 0.99, 1} {
						i := d.quantile(u)
						x, err := strconv.ParseFloat(d.value(i), 64)
						if i >= d.size() || err != nil || !(x >= previous) {
							t.Errorf("mean %s, stdDev %s, bounds %q: %v at %v, after %v", mean, stdDev, b, x, u, previous)
						}
						previous = x
					}
				}
			}
		}
	}
}
