package conformance

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/optjob/optjob/hack/internal/admit"
)

const errNoAuditLog skip = "a cluster does not show its audit log to a client"

func (e Expectation) needsAuditLog() bool { return e.Audit != nil || len(e.AuditAnnotations) > 0 }

// auditDifference describes the first way in which the audit log would not be as expected, if any.
func (e Expectation) auditDifference(result admit.Result) string {
	for _, text := range e.Audit {
		if !slices.ContainsFunc(result.Audits, func(f admit.Finding) bool { return strings.Contains(f.Message, text) }) {
			return fmt.Sprintf("want an audit record with %q, got %d without it%s", text, len(result.Audits), list(result.Audits))
		}
	}
	others := slices.DeleteFunc(slices.Clone(result.Audits), func(f admit.Finding) bool {
		return slices.ContainsFunc(e.Audit, func(text string) bool { return strings.Contains(f.Message, text) })
	})
	if e.Audit != nil && len(others) > 0 {
		return "got an audit record that expect.audit does not list" + list(others)
	}
	for _, key := range slices.Sorted(maps.Keys(e.AuditAnnotations)) {
		var got *string
		if value, ok := result.AuditAnnotations[key]; ok {
			got = &value
		}
		if difference := missing("audit annotation "+key, e.AuditAnnotations[key], got); difference != "" {
			return difference
		}
	}
	return ""
}
