package admit

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
)

// The server does not say which CRD rule gave an error, so each rule's messages are compiled with a tag in
// front. A refusal starts with the tag, and an evaluation error quotes it further on. The random part keeps
// text in an object from passing for a tag.
var (
	tagNonce   = rand.Text()[:10]
	tagPattern = regexp.MustCompile("<" + tagNonce + `:(\d+)>`)
)

// The server ends every report of a spent budget with this, and some of those name no rule.
const budgetSpent = "no further validation rules will be run"

func tagRule(rule *apiextensions.ValidationRule, index int) {
	tag := fmt.Sprintf("<%s:%d>", tagNonce, index)
	rule.Message = tag + strings.TrimSpace(rule.Message)
	if rule.MessageExpression != "" {
		// The line break ends a comment, should the expression finish with one.
		rule.MessageExpression = fmt.Sprintf("%q + (%s\n).trim()", tag, rule.MessageExpression)
	}
	// This reason would drop the message, and the tag with it.
	if ptr.Deref(rule.Reason, "") == apiextensions.FieldValueDuplicate {
		rule.Reason = nil
	}
}

// untag splits a text around its tag. The rule is nil if there is no tag.
func (v *version) untag(text string) (before string, rule *schemaRule, after string) {
	at := tagPattern.FindStringSubmatchIndex(text)
	if at == nil {
		return text, nil, ""
	}
	index, _ := strconv.Atoi(text[at[2]:at[3]])
	return text[:at[0]], &v.rules[index], text[at[1]:]
}

// message returns what the server says when the rule fails and its tagged message is the given one.
func (r *schemaRule) message(tagged string) string {
	return cmp.Or(tagged, strings.TrimSpace(r.Message), "failed rule: "+strings.TrimSpace(r.Expression))
}

// report files one of the server's validation errors as a denial or as an evaluation error.
func (v *version) report(err *field.Error, result *Result) {
	path := fieldName(err.Field)
	switch before, rule, after := v.untag(err.Detail); {
	case rule == nil && strings.HasSuffix(err.Detail, budgetSpent):
		result.Errors = append(result.Errors, Finding{Field: path, Message: err.Detail})
	case rule == nil:
		result.deny(path, err.ErrorBody())
	case before != "":
		result.Errors = append(result.Errors, Finding{Field: path, Message: before + cmp.Or(after, rule.Expression), Rule: rule.ID})
	case rule.reason == apiextensions.FieldValueDuplicate:
		result.Denials = append(result.Denials, Finding{Field: path, Message: field.Duplicate(nil, err.BadValue).ErrorBody(), Rule: rule.ID})
	default:
		result.Denials = append(result.Denials, Finding{Field: path, Message: rule.message(after), Rule: rule.ID})
	}
}

// fieldName undoes the way the server prints the path of the root.
func fieldName(path string) string {
	return strings.TrimPrefix(path, "<nil>")
}

// warnings collects what validation warns of: a poor finalizer name, or a rule that an unchanged value breaks.
type warnings struct {
	version *version
	result  *Result
}

func (w warnings) AddWarning(_, text string) {
	path, message, _ := strings.Cut(text, ": ")
	finding := Finding{Field: fieldName(path), Message: message}
	before, rule, after := w.version.untag(message)
	if rule != nil {
		finding.Rule, finding.Message = rule.ID, rule.message(after)
	}
	if strings.Contains(before, budgetSpent) {
		finding.Message = before + after
		w.result.Errors = append(w.result.Errors, finding)
		return
	}
	w.result.Warnings = append(w.result.Warnings, finding)
}
