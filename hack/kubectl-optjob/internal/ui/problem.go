package ui

import (
	"errors"
	"net/http"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// badRequest is a fault in the address, which waiting will not mend.
type badRequest struct {
	error
	status int
}

// explain returns the status and the notice for a page that cannot be shown.
func explain(err error) (status int, notice string) {
	if bad, ok := errors.AsType[badRequest](err); ok {
		return bad.status, sentence(err)
	}
	switch {
	case apierrors.IsForbidden(err):
		return http.StatusForbidden, "You have no right to read these searches. Ask for get and list on optimizationjobs, " +
			"or choose another namespace with -n. The cluster says: " + err.Error()
	case apierrors.IsUnauthorized(err):
		return http.StatusForbidden, "The cluster does not accept your credentials. Log in again, and this page goes on."
	default:
		return http.StatusServiceUnavailable, sentence(err) + " This page keeps trying."
	}
}

// sentence takes an error that starts with a word of our own.
func sentence(err error) string {
	text := err.Error()
	return strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
}
