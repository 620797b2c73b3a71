package admit

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/storage/names"
	"k8s.io/utils/ptr"

	"github.com/optjob/optjob/hack/internal/admit/internal/builtin"
)

const (
	defaultNamespace  = metav1.NamespaceDefault
	statusSubresource = "status"
	scaleSubresource  = "scale"
)

// write is a request as the policies get to see it: decoded, defaulted and valid.
type write struct {
	kind kind
	// For "scale", these are the parent after and before.
	object, old *unstructured.Unstructured
	// complete says that they have all the defaults that the server would give them.
	complete bool
}

// prepare does what the server does before it asks the policies. The write is good only if the result
// still admits.
func (c *Chain) prepare(ctx context.Context, req Request, result *Result) write {
	subject := req.Object
	if subject == nil || req.Subresource == scaleSubresource {
		subject = req.Old
	}
	w := write{kind: c.kind(subject.GroupVersionKind())}
	if !w.kind.serves(req.Subresource, result) {
		return w
	}
	if req.Old != nil {
		var err error
		if w.old, err = w.kind.stored(req.Old, cmp.Or(subject.GetNamespace(), defaultNamespace)); err != nil {
			result.fail(fmt.Errorf("old object: %w", err))
			return w
		}
	}
	w.complete = w.kind.knowsDefaults(w.old) && w.kind.knowsDefaults(req.Object)
	switch {
	case req.Object == nil:
		return w
	case req.Subresource == scaleSubresource:
		w.object = w.kind.scaled(w.old, req.Object, result)
	default:
		w.object = w.kind.decode(req.Object, result)
	}
	if result.verdict() == Admitted {
		w.identify()
		if w.kind.version != nil {
			w.validate(ctx, req.Subresource, result)
		}
	}
	return w
}

// serves reports whether the kind's CRD, if it has one, has an endpoint for the request.
func (k kind) serves(subresource string, result *Result) bool {
	switch v := k.version; {
	case k.Kind == "" || k.Version == "":
		result.fail(errors.New("the object needs an apiVersion and a kind"))
	case k.crd == nil:
	case v == nil:
		var served []string
		for _, v := range k.crd.served {
			served = append(served, k.Group+"/"+v.Name)
		}
		result.deny("apiVersion", field.NotSupported(nil, k.GroupVersion().String(), served).ErrorBody())
	case subresource == statusSubresource && v.subresources.Status == nil, subresource == scaleSubresource && v.subresources.Scale == nil:
		result.fail(fmt.Errorf("%s has no %s subresource", k.crd.Name, subresource))
	case v.Deprecated:
		message := ptr.Deref(v.DeprecationWarning, fmt.Sprintf("%s %s is deprecated", k.GroupVersion(), k.Kind))
		result.Warnings = append(result.Warnings, Finding{Field: "apiVersion", Message: message})
	}
	return result.verdict() == Admitted
}

// clone copies an object by way of JSON, which leaves numbers with the types that they have on the server.
func clone(object *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	data, err := json.Marshal(object.Object)
	if err != nil {
		return nil, err
	}
	copied := &unstructured.Unstructured{}
	return copied, utiljson.Unmarshal(data, &copied.Object)
}

// decode reads an object as the server does under strict field validation.
func (k kind) decode(sent *unstructured.Unstructured, result *Result) *unstructured.Unstructured {
	object, err := clone(sent)
	if err != nil {
		result.fail(err)
		return nil
	}
	unknown, err := k.coerce(object)
	if fieldErr, ok := errors.AsType[*field.Error](err); ok {
		result.deny(fieldErr.Field, fieldErr.Detail)
	} else if err != nil {
		result.deny("", err.Error())
	}
	for _, path := range unknown {
		result.deny(path, fmt.Sprintf("unknown field %q", path))
	}
	return object
}

// coerce gives an object its defaults, and returns the paths of the unknown fields that it dropped.
func (k kind) coerce(object *unstructured.Unstructured) (unknown []string, err error) {
	if k.version != nil {
		return k.version.coerce(object)
	}
	decoded, err := builtin.Decode(object)
	if err == nil {
		object.Object = decoded.Object
	}
	return decoded.Unknown, err
}

func (k kind) knowsDefaults(object *unstructured.Unstructured) bool {
	if k.crd != nil || object == nil || object.GroupVersionKind() == scaleKind {
		return true
	}
	decoded, err := builtin.Decode(object)
	return err == nil && decoded.Complete
}

// stored returns an object as the server would read it from storage, in this version of its kind.
func (k kind) stored(given *unstructured.Unstructured, namespace string) (*unstructured.Unstructured, error) {
	if err := k.convertible(given.GroupVersionKind().Version, k.Version); err != nil {
		return nil, err
	}
	object, err := clone(given)
	if err != nil {
		return nil, err
	}
	object.SetGroupVersionKind(k.GroupVersionKind)
	if _, err := k.coerce(object); err != nil {
		return nil, err
	}
	k.place(object, namespace)
	object.SetUID(cmp.Or(object.GetUID(), uuid.NewUUID()))
	object.SetResourceVersion(cmp.Or(object.GetResourceVersion(), "1"))
	object.SetGeneration(max(object.GetGeneration(), 1))
	if object.GetCreationTimestamp().Time.IsZero() {
		object.SetCreationTimestamp(metav1.Now())
	}
	return object, nil
}

// identify sets the metadata that the server owns. A manifest may have been exported from any cluster at
// any time, so what it says of those fields counts for nothing.
func (w write) identify() {
	rest.WipeObjectMetaSystemFields(w.object)
	w.object.SetManagedFields(nil)
	if w.old != nil {
		w.kind.place(w.object, w.old.GetNamespace())
		w.object.SetUID(w.old.GetUID())
		w.object.SetResourceVersion(w.old.GetResourceVersion())
		return
	}
	w.kind.place(w.object, defaultNamespace)
	w.object.SetResourceVersion("")
	rest.FillObjectMetaSystemFields(w.object)
	if prefix := w.object.GetGenerateName(); prefix != "" && w.object.GetName() == "" {
		w.object.SetName(names.SimpleNameGenerator.GenerateName(prefix))
	}
}
