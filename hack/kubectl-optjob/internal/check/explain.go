package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/manifest"
)

func (c *checker) record(result *Result, document *manifest.Document, outcome admit.Result) {
	result.Verdict = map[admit.Verdict]Verdict{admit.Admitted: Admitted, admit.Denied: Refused, admit.Errored: Errored}[outcome.Verdict]
	for _, finding := range outcome.Faults() {
		result.Findings = append(result.Findings, c.explain(document, Error, finding))
	}
	for _, finding := range slices.Concat(outcome.Warnings, outcome.Doubts) {
		result.Findings = append(result.Findings, c.explain(document, Warning, finding))
	}
	for _, warning := range document.Warnings {
		result.Findings = append(result.Findings, textFinding(Warning, warning))
	}
	// The server finds mistakes in the order of its maps.
	slices.SortFunc(result.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Field, b.Field), cmp.Compare(a.Message, b.Message))
	})
}

// explain adds the line and the hint to a finding of the server.
func (c *checker) explain(document *manifest.Document, severity Severity, found admit.Finding) Finding {
	// A finding shows its field once.
	message := strings.Replace(strings.TrimPrefix(found.Message, found.Field+": "), ": "+found.Field+" in body ", ": ", 1)
	if message == fmt.Sprintf("unknown field %q", found.Field) {
		message = "unknown field"
	}
	path, hint := parameterAtFault(document.Object(), found.Field, message)
	if path == "metadata" {
		path = unquotedMetadata(document.Object())
	} else if path == "" && strings.HasPrefix(message, "metadata.name ") {
		// A rule cannot blame a field of metadata, except in its message.
		path = "metadata.name"
	}
	field := document.Find(path)
	if hint == "" && found.Rule == "" && severity == Error {
		hint = schemaHint(c.kinds[document.Object().GroupVersionKind()], field)
	}
	finding := findingAt(field, severity, found.Field, message)
	finding.Hint = hint
	return finding
}

func findingAt(at manifest.Field, severity Severity, field, message string) Finding {
	return Finding{Severity: severity, File: at.File, Line: at.Line, RenderedLine: at.RenderedLine, Field: field, Message: message}
}

func textFinding(severity Severity, err *manifest.Error) Finding {
	return Finding{Severity: severity, File: err.File, Line: err.Line, Message: err.Cause.Error()}
}
