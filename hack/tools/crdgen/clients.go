package main

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/genall"
)

// writeClients writes what describes the CRDs to programs that are not written in Go.
func writeClients(ctx *genall.GenerationContext, definitions []apiextensionsv1.CustomResourceDefinition) error {
	parser := &crd.Parser{Collector: ctx.Collector, Checker: ctx.Checker}
	crd.AddKnownTypes(parser)
	parser.NeedPackage(ctx.Roots[0])

	// For CRDs, controller-tools puts a stub in place of ObjectMeta. Clients need all of it.
	meta := crd.FindMetav1(ctx.Roots)
	parser.NeedPackage(meta)
	objectMeta := crd.TypeIdent{Package: meta, Name: "ObjectMeta"}
	delete(parser.Schemata, objectMeta)
	parser.Schemata[crd.TypeIdent{Package: meta, Name: "FieldsV1"}] = apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}
	parser.NeedFlattenedSchemaFor(objectMeta)
	metadata := parser.FlattenedSchemata[objectMeta]
	// The server does not hold metadata to its list types: it takes a finalizer twice.
	walk(&metadata, "", func(_ string, schema *apiextensionsv1.JSONSchemaProps) { schema.XListType = nil })

	for _, definition := range definitions {
		if err := writeJSONSchema(definition, metadata); err != nil {
			return err
		}
	}
	return writePython(parser, ctx.Roots[0], definitions)
}
