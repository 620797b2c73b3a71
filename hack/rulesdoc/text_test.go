package main

import (
	"testing"

	"github.com/optjob/optjob/hack/internal/admit"
)

func TestMessage(t *testing.T) {
	for want, rule := range map[string]admit.Rule{
		"fixed":                         {Message: "fixed", MessageExpression: "variables.fault"},
		"failed rule: self > 0":         {Expression: "self > 0"},
		"<name>: <value> is over 100%":  {MessageExpression: `'%s: %.2f is over 100%%'.format([self.name, self.a + self.b])`},
		"use (min | max), not <count>":  {MessageExpression: `'use %s, not %d'.format([has(self.a) ? 'min' : 'max', size(self)])`},
		"parameter <name> has no range": {MessageExpression: `self.map(p, 'parameter ' + p.name + ' has no range')[?0].orValue('')`},
	} {
		if got := message(rule); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCellStaysText(t *testing.T) {
	if got, want := cell("a | <b>\n  $(C_D)"), `a \| \<b\> \$(C\_D)`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
