// Package builtin completes objects of Kubernetes' own kinds as an API server does before it asks the policies.
// The server's code for that is in no library, so the golden suite holds this package to a real server.
package builtin

import (
	"encoding/json"
	"errors"
	"reflect"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
	strictjson "sigs.k8s.io/json"
)

// Object is an object after decoding.
type Object struct {
	unstructured.Unstructured
	// Unknown holds the paths of the fields that the kind does not have.
	Unknown []string
	// Complete says that the object has all of its defaults.
	Complete bool
}

// Decode drops zero values, spells quantities in their canonical form and fills in defaults. An object of a kind that
// is not built in comes back as it is. The error is that of a value of the wrong type.
func Decode(object *unstructured.Unstructured) (Object, error) {
	decoded := Object{Unstructured: *object}
	typed := zero(object.GroupVersionKind())
	if typed == nil {
		return decoded, nil
	}
	data, err := json.Marshal(object.Object)
	if err != nil {
		return decoded, err
	}
	unknown, err := strictjson.UnmarshalStrict(data, typed, strictjson.DisallowUnknownFields)
	if err != nil {
		return decoded, err
	}
	for _, err := range unknown {
		if field, ok := errors.AsType[strictjson.FieldError](err); ok {
			decoded.Unknown = append(decoded.Unknown, field.FieldPath())
		}
	}
	decoded.Complete = defaultKind(typed)
	walk(reflect.ValueOf(typed), func(part any) { decoded.Complete = defaultPart(part) && decoded.Complete })
	decoded.Object, err = runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	return decoded, err
}

func zero(kind schema.GroupVersionKind) runtime.Object {
	if kind == apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition") {
		return &apiextensionsv1.CustomResourceDefinition{}
	}
	// The only error is that the kind is not built in.
	typed, _ := scheme.Scheme.New(kind)
	return typed
}

// walk visits a pointer to each struct in a value, before the structs inside it.
func walk(value reflect.Value, visit func(any)) {
	switch value.Kind() {
	case reflect.Pointer:
		walk(value.Elem(), visit)
	case reflect.Slice:
		for i := range value.Len() {
			walk(value.Index(i), visit)
		}
	case reflect.Struct:
		visit(value.Addr().Interface())
		for i := range value.NumField() {
			if value.Type().Field(i).IsExported() {
				walk(value.Field(i), visit)
			}
		}
	}
}

// fill sets a field that has its zero value.
func fill[T comparable](field *T, value T) {
	if *field == *new(T) {
		*field = value
	}
}
