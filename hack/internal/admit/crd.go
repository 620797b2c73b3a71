package admit

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apiextensions-apiserver/pkg/crdserverscheme"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresource"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresourcedefinition"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/registry/rest"
)

// crd is an installed CustomResourceDefinition.
type crd struct {
	*apiextensionsv1.CustomResourceDefinition
	served []*version
}

// version is one served version of a CRD.
type version struct {
	*apiextensionsv1.CustomResourceDefinitionVersion
	rules []schemaRule
	// structural holds the rules with their tags.
	structural   *structuralschema.Structural
	subresources apiextensions.CustomResourceSubresources
	// strategies compiles the rules on first use.
	strategies func() strategies
}

type strategies struct {
	create         rest.RESTCreateStrategy
	update, status rest.RESTUpdateStrategy
}

func newCRD(data []byte) (*crd, error) {
	d, err := decodeCRD(data)
	if err != nil {
		return nil, err
	}
	if _, known := knownValid.Load(sha256.Sum256(data)); !known {
		if err := d.validate(); err != nil {
			return nil, err
		}
	}
	for i := range d.Spec.Versions {
		if v := &d.Spec.Versions[i]; v.Served {
			served, err := d.newVersion(v)
			if err != nil {
				return nil, fmt.Errorf("version %s: %w", v.Name, err)
			}
			d.served = append(d.served, served)
		}
	}
	return d, nil
}

func decodeCRD(data []byte) (*crd, error) {
	d := &crd{CustomResourceDefinition: &apiextensionsv1.CustomResourceDefinition{}}
	if err := decodeStrictly(data, d.CustomResourceDefinition); err != nil {
		return nil, err
	}
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(d.CustomResourceDefinition)
	return d, nil
}

// validate makes the checks of an install, the estimated cost among them.
func (d *crd) validate() error {
	var internal apiextensions.CustomResourceDefinition
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(d.DeepCopy(), &internal, nil); err != nil {
		return err
	}
	internal.Namespace = ""
	strategy := customresourcedefinition.NewStrategy(crdserverscheme.NewUnstructuredObjectTyper())
	strategy.PrepareForCreate(context.Background(), &internal)
	return strategy.Validate(context.Background(), &internal).ToAggregate()
}

// internalSchema returns a copy of a version's schema, in the form that the server works on.
func internalSchema(v *apiextensionsv1.CustomResourceDefinitionVersion) (*apiextensions.JSONSchemaProps, error) {
	props := &apiextensions.JSONSchemaProps{}
	if v.Schema == nil || v.Schema.OpenAPIV3Schema == nil {
		return props, nil
	}
	return props, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(v.Schema.OpenAPIV3Schema.DeepCopy(), props, nil)
}

func (d *crd) newVersion(spec *apiextensionsv1.CustomResourceDefinitionVersion) (*version, error) {
	v := &version{CustomResourceDefinitionVersion: spec}
	props, err := internalSchema(spec)
	if err != nil {
		return nil, err
	}
	for node := range ruleNodes(props) {
		for i := range node.schema.XValidations {
			v.rules = append(v.rules, node.rule(d.Name, v.Name, i))
			tagRule(&node.schema.XValidations[i], len(v.rules)-1)
		}
	}
	if v.structural, err = structuralschema.NewStructural(props); err != nil {
		return nil, err
	}
	if err := defaulting.PruneDefaults(v.structural); err != nil {
		return nil, err
	}
	if spec.Subresources != nil {
		if err := apiextensionsv1.Convert_v1_CustomResourceSubresources_To_apiextensions_CustomResourceSubresources(spec.Subresources, &v.subresources, nil); err != nil {
			return nil, err
		}
	}
	whole, _, err := validation.NewSchemaValidator(props)
	if err != nil {
		return nil, err
	}
	var status validation.SchemaValidator
	if statusProps, ok := props.Properties["status"]; ok && v.subresources.Status != nil {
		if status, _, err = validation.NewSchemaValidator(&statusProps); err != nil {
			return nil, err
		}
	}
	v.strategies = sync.OnceValue(func() strategies {
		gvk := schema.GroupVersionKind{Group: d.Spec.Group, Version: v.Name, Kind: d.Spec.Names.Kind}
		main := customresource.NewStrategy(crdserverscheme.NewUnstructuredObjectTyper(), d.Spec.Scope == apiextensionsv1.NamespaceScoped,
			gvk, whole, status, v.structural, v.subresources.Status, v.subresources.Scale, nil)
		return strategies{create: main, update: main, status: customresource.NewStatusStrategy(main)}
	})
	return v, nil
}

// coerce prunes an object, tidies its metadata and fills in defaults. It returns the paths that it pruned.
func (v *version) coerce(object *unstructured.Unstructured) ([]string, error) {
	unknown := pruning.PruneWithOptions(object.Object, v.structural, true, structuralschema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	defaulting.PruneNonNullableNullsWithoutDefaults(object.Object, v.structural)
	fieldErr, inMetadata := objectmeta.CoerceWithOptions(nil, object.Object, v.structural, true, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
	if fieldErr != nil {
		return nil, fieldErr
	}
	defaulting.Default(object.Object, v.structural)
	return append(inMetadata, unknown...), nil
}
