package main

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/go-logr/logr"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	authentication "k8s.io/client-go/kubernetes/typed/authentication/v1"
	authorization "k8s.io/client-go/kubernetes/typed/authorization/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

const reviewTimeout = 10 * time.Second

// guardMetrics serves a request only if the API server would let its bearer token have the same path.
// controller-runtime's own filter links CEL, gRPC and OpenTelemetry, which add 14 MiB to the resident memory of a controller
// that has done nothing yet. With it, 50 jobs would not fit in 64 MiB.
func guardMetrics(config *rest.Config, httpClient *http.Client) (server.Filter, error) {
	tokens, err := authentication.NewForConfigAndClient(config, httpClient)
	if err != nil {
		return nil, err
	}
	rights, err := authorization.NewForConfigAndClient(config, httpClient)
	if err != nil {
		return nil, err
	}
	return func(log logr.Logger, next http.Handler) (http.Handler, error) {
		return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			status, err := review(request, tokens.TokenReviews(), rights.SubjectAccessReviews())
			if err != nil {
				log.Error(err, "Cannot tell who may read the metrics")
			}
			if status != http.StatusOK {
				http.Error(w, http.StatusText(status), status)
				return
			}
			next.ServeHTTP(w, request)
		}), nil
	}, nil
}

// review returns the HTTP status that a request deserves.
func review(request *http.Request, tokens authentication.TokenReviewInterface, rights authorization.SubjectAccessReviewInterface) (int, error) {
	header := strings.Fields(request.Header.Get("Authorization"))
	if len(header) != 2 || !strings.EqualFold(header[0], "Bearer") {
		return http.StatusUnauthorized, nil
	}
	ctx, cancel := context.WithTimeout(request.Context(), reviewTimeout)
	defer cancel()
	token, err := tokens.Create(ctx, &authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: header[1]}}, metav1.CreateOptions{})
	if err != nil {
		return http.StatusInternalServerError, err
	} else if !token.Status.Authenticated {
		return http.StatusUnauthorized, nil
	}

	user := token.Status.User
	question := authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authorizationv1.ExtraValue{},
		NonResourceAttributes: &authorizationv1.NonResourceAttributes{Verb: strings.ToLower(request.Method), Path: request.URL.Path},
	}
	for key, values := range user.Extra {
		question.Extra[key] = authorizationv1.ExtraValue(values)
	}
	answer, err := rights.Create(ctx, &authorizationv1.SubjectAccessReview{Spec: question}, metav1.CreateOptions{})
	if err != nil {
		return http.StatusInternalServerError, err
	} else if !answer.Status.Allowed {
		return http.StatusForbidden, nil
	}
	return http.StatusOK, nil
}
