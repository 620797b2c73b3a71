package conformance

import (
	"context"
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"

	"github.com/optjob/optjob/hack/internal/admit"
)

// dryRun makes the request that a case is about. Its error means that the server gave no answer.
func dryRun(ctx context.Context, resource dynamic.ResourceInterface, old, object *unstructured.Unstructured, subresource string) (admit.Result, error) {
	var warnings []string
	ctx = context.WithValue(ctx, warningRecorder{}, &warnings)
	all := []string{metav1.DryRunAll}
	var stored *unstructured.Unstructured
	var err error
	switch {
	case object == nil:
		err = resource.Delete(ctx, old.GetName(), metav1.DeleteOptions{DryRun: all})
	case old == nil:
		stored, err = resource.Create(ctx, object, metav1.CreateOptions{DryRun: all, FieldValidation: metav1.FieldValidationStrict})
		// The server looks for the name only after admission has let the object through.
		if apierrors.IsAlreadyExists(err) {
			err = nil
		}
	default:
		object = object.DeepCopy()
		object.SetResourceVersion(old.GetResourceVersion())
		stored, err = resource.Update(ctx, object, metav1.UpdateOptions{DryRun: all, FieldValidation: metav1.FieldValidationStrict}, strings.Fields(subresource)...)
	}
	refusal, answered := errors.AsType[*apierrors.StatusError](err)
	if err != nil && !answered {
		return admit.Result{}, fmt.Errorf("the server gave no answer: %w", err)
	}
	return readAnswer(stored, refusal, warnings), nil
}

// warningRecorder appends the server's warnings to the slice that a request's context holds under this same type.
type warningRecorder struct{}

func (r warningRecorder) HandleWarningHeaderWithContext(ctx context.Context, _ int, _, text string) {
	if warnings, ok := ctx.Value(r).(*[]string); ok {
		*warnings = append(*warnings, text)
	}
}
