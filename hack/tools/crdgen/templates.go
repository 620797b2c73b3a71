package main

import (
	"regexp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// borrowed matches the paths whose schema comes from the types of Kubernetes and Trainer.
var borrowed = regexp.MustCompile(`^spec\.\w+Template\.(spec|metadata)\.`)

// maxContainers bounds a Job's lists of containers, so that rules can afford to look through them.
const maxContainers = 64

func trimTemplates(root *apiextensionsv1.JSONSchemaProps) {
	walk(root, "", func(path string, schema *apiextensionsv1.JSONSchemaProps) {
		if strings.HasSuffix(path, ".metadata") {
			// Manifests that kubectl generates say "creationTimestamp: null" in their templates.
			schema.Properties["creationTimestamp"] = apiextensionsv1.JSONSchemaProps{Type: "string", Format: "date-time"}
		}
		if !borrowed.MatchString(path) {
			return
		}
		// With these descriptions the CRD is twice the 256 KiB that client-side apply can annotate.
		schema.Description = ""
		// A pattern that fails shows the user its regular expression. The rules in template_types.go
		// and the trial-template policy check these fields, and say what to write.
		schema.Pattern = ""
		// The whole template is immutable, so rules for single fields would only repeat that.
		schema.XValidations = slices.DeleteFunc(schema.XValidations, func(rule apiextensionsv1.ValidationRule) bool {
			return strings.Contains(rule.Rule, "oldSelf")
		})
		if schema.MaxItems == nil && (strings.HasSuffix(path, ".containers") || strings.HasSuffix(path, ".initContainers")) {
			schema.MaxItems = new(int64(maxContainers))
		}
	})
}
