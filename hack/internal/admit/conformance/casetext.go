package conformance

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "sigs.k8s.io/json"

	"github.com/optjob/optjob/hack/internal/admit/manifest"
)

// caseText is a case as it is written.
type caseText struct {
	Name        string           `json:"name"`
	Base        string           `json:"base"`
	Object      map[string]any   `json:"object"`
	Old         json.RawMessage  `json:"old"`
	Patch       json.RawMessage  `json:"patch"`
	Subresource string           `json:"subresource"`
	Operation   string           `json:"operation"`
	User        *requester       `json:"user"`
	Parameters  []map[string]any `json:"parameters"`
	Expect      Expectation      `json:"expect"`
}

func decode(d *manifest.Document) (*caseText, error) {
	if d.Object() == nil || d.Object().GetKind() != "" {
		return nil, fmt.Errorf("%s: not a case; a case has name, base or object, and expect, and a base belongs in %s/", d.Position, basesFolder)
	}
	data, err := json.Marshal(d.Value)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.Position, err)
	}
	text := &caseText{}
	unknown, err := kjson.UnmarshalStrict(data, text)
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fault(d, wrongType.Field, "cannot be a value of type %s", wrongType.Value)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", d.Position, err)
	}
	for i, err := range unknown {
		if field, ok := errors.AsType[kjson.FieldError](err); ok {
			unknown[i] = fault(d, field.FieldPath(), "a case has no such field")
		}
	}
	return text, errors.Join(unknown...)
}

// problem returns the first field that makes the case meaningless, and why.
func (t *caseText) problem() (field, problem string) {
	deletes, want := t.Operation == "Delete", t.Expect
	switch {
	case strings.TrimSpace(t.Name) == "":
		return "name", "say in a sentence what the case shows"
	case (t.Base == "") == (t.Object == nil):
		return "base", "set exactly one of base and object"
	case t.Object != nil && !hasType(t.Object):
		return "object", "set apiVersion and kind"
	case !slices.Contains([]string{"", statusSubresource, scaleSubresource}, t.Subresource):
		return "subresource", "write status or scale, or leave it out"
	case t.Subresource != "" && t.Patch == nil:
		return "subresource", "add a patch, such as {spec: {replicas: 3}} for scale"
	case t.Operation != "" && !deletes:
		return "operation", "write Delete or leave it out; a case with old is an update, and any other is a create"
	case deletes && (t.Patch != nil || want.Object != nil):
		return "operation", "a Delete has no patch and no expect.object; old changes the stored object"
	case t.User != nil && t.User.Name == "":
		return "user", "set name"
	case !slices.Contains([]Verdict{Admit, Warn, Deny}, want.Verdict):
		return "expect.verdict", "write admit, warn or deny"
	case want.Verdict != Admit && strings.TrimSpace(want.Message+want.Policy) == "":
		return "expect.message", "give text that the message holds, or expect.policy; otherwise the case could pass for another reason"
	case want.Verdict == Admit && want.Message+want.Field+want.Policy != "":
		return "expect.verdict", "admit has no message, field or policy; write warn for a warning"
	case want.Verdict == Deny && want.Object != nil:
		return "expect.object", "a denied request stores no object"
	case slices.ContainsFunc(want.Audit, func(text string) bool { return strings.TrimSpace(text) == "" }):
		return "expect.audit", "give text that each recorded message holds, or write [] for none"
	}
	for i, parameter := range t.Parameters {
		if !hasType(parameter) {
			return fmt.Sprintf("parameters[%d]", i), "set apiVersion and kind"
		}
	}
	return "", ""
}

func hasType(object map[string]any) bool {
	u := unstructured.Unstructured{Object: object}
	return u.GetAPIVersion() != "" && u.GetKind() != ""
}

func fault(d *manifest.Document, field, format string, args ...any) error {
	return fmt.Errorf("%s: %s: %w", d.Find(field).Position, field, fmt.Errorf(format, args...))
}
