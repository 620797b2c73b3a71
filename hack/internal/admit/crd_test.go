package admit_test

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/hack/internal/admit"
)

func TestCustomResources(t *testing.T) {
	type request = admit.Request
	chain := must(admit.New(object(widgets), object(limits)))
	for name, c := range map[string]struct {
		request request
		want    outcome
		// stored maps paths to values. Nil is an absent field.
		stored map[string]any
	}{
		"defaults": {
			request: request{Object: widget("spec: {size: null, number: null}")},
			stored:  map[string]any{"spec.size": int64(1), "spec.number": nil, "metadata.namespace": "default", "metadata.generation": int64(1)},
		},
		"another version":  {request: request{Object: widget("apiVersion: example.com/v2")}, stored: map[string]any{"spec.size": int64(2)}},
		"unserved version": {request: request{Object: widget("apiVersion: example.com/v0")}, want: outcome{denials: one("apiVersion", `"example.com/v1"`, "")}},
		"cluster scope": {
			request: request{Object: object("{apiVersion: example.com/v1, kind: Limit, metadata: {name: l, namespace: x}}")},
			stored:  map[string]any{"metadata.namespace": nil},
		},
		"generated name": {request: request{Object: widget("metadata: {generateName: w-}")}},
		"no name":        {request: request{Object: widget("metadata: {}")}, want: outcome{denials: append(one("metadata.name", "Required", ""), one("", "were not checked", "")...)}},
		"exported manifest": {
			request: request{Object: widget(`metadata: {name: w, uid: u, resourceVersion: "7", generation: 4, deletionTimestamp: "2020-01-01T00:00:00Z"}, status: {size: 3}`)},
			stored:  map[string]any{"status": nil, "metadata.resourceVersion": nil, "metadata.deletionTimestamp": nil, "metadata.generation": int64(1)},
		},
		"unknown fields": {
			request: request{Object: widget("metadata: {name: w, label: x}, spec: {sise: 1}")},
			want:    outcome{denials: append(one("metadata.label", "unknown field", ""), one("spec.sise", `unknown field "spec.sise"`, "")...)},
		},
		"malformed metadata": {request: request{Object: widget("metadata: {name: w, labels: {a: 1}}")}, want: outcome{denials: one("metadata", "cannot unmarshal number", "")}},
		"schema": {
			request: request{Object: widget("spec: {size: big}")},
			want: outcome{denials: findings{
				{Field: "spec.size", Message: "must be of type integer"}, {Field: ".spec.size", Message: "expected int64"}, {Message: "were not checked"},
			}},
		},
		"two rules with one message": {
			request: request{Object: widget("spec: {size: 13}")},
			want:    outcome{denials: append(one("spec.size", "13 is too much", widgetRule+"spec#0"), one("spec", "13 is too much", widgetRule+"spec#1")...)},
		},
		"failing message expression": {request: request{Object: widget("spec: {size: 7}")}, want: outcome{denials: one("spec", "fallback", widgetRule+"spec#2")}},
		"blank message expression":   {request: request{Object: widget("spec: {size: 8}")}, want: outcome{denials: one("spec", "blank", widgetRule+"spec#3")}},
		"reason without a message":   {request: request{Object: widget("spec: {parts: [1, 0]}")}, want: outcome{denials: one("spec.parts[1]", "Duplicate value: 0", widgetRule+"spec.parts[*]#0")}},
		"error beside a denial": {
			request: request{Object: widget("spec: {size: 11, number: x}")},
			want: outcome{
				denials: one("spec.size", "11 is too much", widgetRule+"spec#0"),
				errors:  one("spec.number", "conversion error from 'string' to 'int' evaluating rule: positive", widgetRule+"spec.number#0"),
			},
		},
		"transition from a default": {request: request{Old: widget(""), Object: widget("spec: {color: blue}")}, want: outcome{denials: one("spec.color", "immutable", widgetRule+"spec.color#0")}},
		"update keeps the status": {
			request: request{Old: widget("metadata: {name: w, namespace: team}, status: {size: 2}"), Object: widget("spec: {size: 3}, status: {size: 1}")},
			stored:  map[string]any{"status.size": int64(2), "metadata.generation": int64(2), "metadata.namespace": "team"},
		},
		"update from another version": {request: request{Old: widget("apiVersion: example.com/v2"), Object: widget("")}},
		"renaming":                    {request: request{Old: widget(""), Object: widget("metadata: {name: v}")}, want: outcome{denials: one("metadata.name", "immutable", "")}},
		"ratcheting": {
			request: request{Old: widget(`spec: {number: "0"}`), Object: widget(`spec: {number: "0", size: 2}`)},
			want:    outcome{warnings: one("spec.number", "positive", widgetRule+"spec.number#0")},
		},
		"status keeps the spec": {
			request: request{Subresource: "status", Old: widget(""), Object: widget("spec: {size: 99}, status: {size: 1}")},
			stored:  map[string]any{"spec.size": int64(1), "status.size": int64(1)},
		},
		"status rule": {
			request: request{Subresource: "status", Old: widget("status: {size: 2}"), Object: widget("status: {size: 1}")},
			want:    outcome{denials: one("status.size", "only grows", widgetRule+"status.size#0")},
		},
		"scale":      {request: request{Subresource: "scale", Old: widget(""), Object: scale(5)}, stored: map[string]any{"spec.size": int64(5)}},
		"scale rule": {request: request{Subresource: "scale", Old: widget(""), Object: scale(11)}, want: outcome{denials: one("spec.size", "11 is too much", widgetRule+"spec#0")}},
		"no such subresource": {
			request: request{Subresource: "scale", Old: widget("apiVersion: example.com/v2"), Object: scale(1)},
			want:    outcome{errors: one("", "has no scale subresource", "")},
		},
		"delete":           {request: request{Old: widget("spec: {size: 99}")}},
		"empty request":    {want: outcome{errors: one("", "no object", "")}},
		"create of status": {request: request{Subresource: "status", Object: widget("")}, want: outcome{errors: one("", "can only be updated", "")}},
	} {
		t.Run(name, func(t *testing.T) {
			before := objects{c.request.Object.DeepCopy(), c.request.Old.DeepCopy()}
			result := chain.Admit(t.Context(), c.request)
			c.want.check(t, result)
			same(t, objects{c.request.Object, c.request.Old}, before)
			for path, want := range c.stored {
				got, _, _ := unstructured.NestedFieldNoCopy(result.Object.Object, strings.Split(path, ".")...)
				same(t, got, want)
			}
		})
	}
}

func TestMessagesCarryNoTag(t *testing.T) {
	result := must(admit.New(object(widgets))).Admit(t.Context(), admit.Request{Object: widget("metadata: {name: root}, spec: {size: 11, number: x}")})
	same(t, result.Denials, findings{
		{Message: "failed rule: self.metadata.name != 'root'", Rule: widgetRule + ".#0"},
		{Field: "spec.size", Message: "11 is too much", Rule: widgetRule + "spec#0"},
	})
	same(t, result.Errors[0].Message, "type conversion error from 'string' to 'int' evaluating rule: positive")
}

func TestSpentBudgetIsAnError(t *testing.T) {
	// The estimate goes by maxLength, so only a value that ratcheting lets past the schema can spend a budget.
	long := widget("")
	long.Object["spec"] = map[string]any{"texts": []any{strings.Repeat("a", 4_000_000)}}
	result := must(admit.New(object(widgets))).Admit(t.Context(), admit.Request{Old: long, Object: long})
	outcome{errors: one("spec.texts[0]", "cost limit exceeded", widgetRule+"spec.texts[*]#0")}.check(t, result)
}

func TestEstimateIsTheOneThatAnInstallEnforces(t *testing.T) {
	each := must(must(admit.New(object(widgets))).EstimatedCosts())[widgetRule+"spec.texts[*]#0"].Expression / 20
	most := validation.StaticEstimatedCostLimit / each
	for items, installs := range map[uint64]bool{most: true, most + 1: false} {
		_, err := admit.New(object(strings.Replace(widgets, "maxItems: 20", fmt.Sprint("maxItems: ", items), 1)))
		same(t, err == nil, installs)
	}
}
