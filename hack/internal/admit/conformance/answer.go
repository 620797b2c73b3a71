package conformance

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/hack/internal/admit"
)

// A server gives an evaluation error the same status as a denial, so only its words tell them apart.
var (
	policyDenial  = regexp.MustCompile(`(?s)ValidatingAdmissionPolicy '([^']*)'(?: with binding '[^']*')? denied request: (.*)`)
	policyWarning = regexp.MustCompile(`(?s)^Validation failed for ValidatingAdmissionPolicy '([^']*)' with binding '[^']*': (.*)`)
	policyError   = regexp.MustCompile(`(?s)^\[?(?:expression '.*' resulted in error|compilation error|failed messageExpression|` +
		`failed to configure|validation failed due to running out of cost budget|runtime cost could not be calculated|unexpected internal error)`)
	ruleError = regexp.MustCompile(` evaluating rule: |rule compile error: |signature for rule: |no further validation rules will be run`)

	webhookDenial = regexp.MustCompile(`^admission webhook "[^"]*" denied the request`)
	unknownField  = regexp.MustCompile(`unknown field ("(?:[^"\\]|\\.)*")`)
)

// parameterNotFound is worded as a fault of configuration, but it is what the binding asks for.
const parameterNotFound = "with `Deny` parameterNotFoundAction"

// readAnswer puts a server's answer in the form of an offline one. A policy's finding has its path in the message only.
func readAnswer(stored *unstructured.Unstructured, refusal *apierrors.StatusError, warnings []string) admit.Result {
	result := admit.Result{Verdict: admit.Admitted, Object: stored}
	for _, text := range warnings {
		if match := policyWarning.FindStringSubmatch(text); match != nil {
			file(&result, &result.Warnings, admit.Finding{Policy: match[1], Message: match[2]}, policyError.MatchString(match[2]))
		} else {
			file(&result, &result.Warnings, admit.Finding{Message: text}, ruleError.MatchString(text))
		}
	}
	if refusal != nil {
		result.Verdict = admit.Denied
		readRefusal(refusal.ErrStatus, &result)
	}
	if len(result.Errors) > 0 {
		result.Verdict = admit.Errored
	}
	return result
}

func readRefusal(status metav1.Status, result *admit.Result) {
	deny := func(field, message string, isError bool) {
		file(result, &result.Denials, admit.Finding{Field: field, Message: message}, isError)
	}
	policy := policyDenial.FindStringSubmatch(status.Message)
	switch {
	case policy != nil:
		isError := policyError.MatchString(policy[2]) && !strings.HasSuffix(policy[2], parameterNotFound)
		file(result, &result.Denials, admit.Finding{Policy: policy[1], Message: policy[2]}, isError)
	case webhookDenial.MatchString(status.Message):
		deny("", status.Message, false)
	case status.Reason == metav1.StatusReasonInvalid && status.Details != nil && len(status.Details.Causes) > 0:
		for _, cause := range status.Details.Causes {
			deny(strings.TrimPrefix(cause.Field, "<nil>"), cause.Message, ruleError.MatchString(cause.Message))
		}
	case status.Code == http.StatusBadRequest && unknownField.MatchString(status.Message):
		for _, match := range unknownField.FindAllStringSubmatch(status.Message, -1) {
			field, _ := strconv.Unquote(match[1])
			deny(field, match[0], false)
		}
	default:
		// A body that does not decode is the object's fault. A missing right or namespace is no verdict on it.
		deny("", status.Message, status.Code != http.StatusBadRequest)
	}
}

func file(result *admit.Result, list *[]admit.Finding, finding admit.Finding, isError bool) {
	if isError {
		list = &result.Errors
	}
	*list = append(*list, finding)
}
