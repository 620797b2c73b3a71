package constraint

import (
	"math"
	"strings"
	"testing"

	"github.com/google/cel-go/cel"

	"github.com/optjob/optjob/controller/search"
)

var (
	parameters = map[string]*cel.Type{"n": cel.IntType, "x": cel.DoubleType, "opt": cel.StringType, "absent": cel.IntType}
	point      = search.Point{"n": "3", "x": "0.5", "opt": "sgd"}
)

func compile(text string) (*Rule, error) {
	return Compile(text, parameters, []string{"latency", "size"})
}

func TestRulesMixIntsAndDoubles(t *testing.T) {
	for text, holds := range map[string]bool{
		"n * x < 2": true, "n * x < 1.5": false, "x * 2 == 1": true, "n + 1 - x == 3.5": true, "-n / x == -6": true,
		"n / 2 == 1": true, "n / 2.0 == 1.5": true, "n % 2 == 1": true, "x in [1, 0.5]": true, "n in [3.0]": true, "n != 3.0": false,
		"(opt == 'sgd' ? n : x) > 2": true, "[2, 3].exists(k, n % k == 0) && opt.startsWith('s')": true,
		"absent > 1 && false": true, "n / (n - 3) > 0": false, "false": false,
	} {
		if rule, err := compile(text); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if rule.BrokenAt(point) == holds || rule.OnMetrics {
			t.Errorf("%s: want %v", text, holds)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	const ten = "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]"
	for text, want := range map[string]string{
		"n +":                    "at character 4: Syntax error",
		"m > 1":                  "at character 1: undeclared reference to 'm'",
		"n == '3'":               "applied to '(int, string)'",
		"x % 2 == 0":             "applied to '(double, int)'",
		"n * x":                  "a value of type double",
		"metrics['Latency'] < 1": `"Latency" is not recorded`,
		"metrics.memory < 1":     `"memory" is not recorded`,
		ten + ".all(a, " + ten + ".all(b, " + ten + ".all(c, a + b + c < n)))": "the limit is 1000",
	} {
		if _, err := compile(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestExcessIsAboveZeroExactlyWhereARuleIsBroken(t *testing.T) {
	for text, want := range map[string]float64{
		"metrics['latency'] <= 20": 5, "30 > metrics.latency": -5, "metrics['latency'] <= 25": 0, "metrics['latency'] < 25": math.SmallestNonzeroFloat64,
		"metrics['latency'] >= n * 10": 5, "metrics['size'] < 1": math.Inf(1), "metrics['latency'] < absent": math.Inf(-1),
		"metrics['latency'] < 1 || opt == 'sgd'": math.Inf(-1),
	} {
		if rule, err := compile(text); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := rule.Excess(point, map[string]float64{"latency": 25}); got != want || !rule.OnMetrics {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}
