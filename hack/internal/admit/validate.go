package admit

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/warning"
	"k8s.io/klog/v2"
)

// validate runs the CRD's schema and rules.
func (w write) validate(ctx context.Context, subresource string, result *Result) {
	v := w.kind.version
	ctx = warning.WithWarningRecorder(request.WithNamespace(ctx, w.object.GetNamespace()), warnings{v, result})
	// The server's code logs some errors besides returning them.
	ctx = klog.NewContext(ctx, klog.Logger{})
	var (
		kept field.ErrorList
		err  error
	)
	switch strategies := v.strategies(); {
	case w.old == nil:
		err = rest.BeforeCreate(keepingCreate{strategies.create, &kept}, ctx, w.object)
	case subresource == statusSubresource:
		err = rest.BeforeUpdate(keepingUpdate{strategies.status, &kept}, ctx, w.object, w.old)
	default:
		err = rest.BeforeUpdate(keepingUpdate{strategies.update, &kept}, ctx, w.object, w.old)
	}
	if err == nil {
		return
	}
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || !apierrors.IsInvalid(err) {
		result.fail(err)
		return
	}
	reported := map[[2]string]bool{}
	fresh := func(path, body string) bool {
		seen := reported[[2]string{path, body}]
		reported[[2]string{path, body}] = true
		return !seen
	}
	for _, e := range kept {
		if fresh(e.Field, e.ErrorBody()) {
			v.report(e, result)
		}
	}
	// The server checks some metadata outside the strategy.
	for _, cause := range status.ErrStatus.Details.Causes {
		if fresh(cause.Field, cause.Message) {
			result.deny(fieldName(cause.Field), cause.Message)
		}
	}
}

// keepingCreate and keepingUpdate keep a strategy's errors whole, before the server flattens them to text.
type keepingCreate struct {
	rest.RESTCreateStrategy
	kept *field.ErrorList
}

func (s keepingCreate) Validate(ctx context.Context, object runtime.Object) field.ErrorList {
	*s.kept = s.RESTCreateStrategy.Validate(ctx, object)
	return *s.kept
}

type keepingUpdate struct {
	rest.RESTUpdateStrategy
	kept *field.ErrorList
}

func (s keepingUpdate) ValidateUpdate(ctx context.Context, object, old runtime.Object) field.ErrorList {
	*s.kept = s.RESTUpdateStrategy.ValidateUpdate(ctx, object, old)
	return *s.kept
}
