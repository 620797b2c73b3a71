package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// borrowed matches the paths whose schema comes from the types of Kubernetes and Trainer.
var borrowed = regexp.MustCompile(`^spec\.\w+Template\.(spec|metadata)\.`)

// quantityPattern is checked by the schema, because a program that reads jobs into Go types could not read one with a bad quantity.
const quantityPattern = `^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$`

// amount matches the quantities that people write as fractions.
var amount = regexp.MustCompile(`(ontainers\[\]\.resources|\.template\.spec\.resources|\.resourcesPerNode)\.(limits|requests)\[\]$`)

// enums hold what people misspell most in a pod. Kubernetes publishes these values, but not in the form that controller-gen reads.
var enums = map[string][]any{
	"ontainers[].imagePullPolicy":          {"", corev1.PullAlways, corev1.PullIfNotPresent, corev1.PullNever},
	"ontainers[].terminationMessagePolicy": {"", corev1.TerminationMessageReadFile, corev1.TerminationMessageFallbackToLogsOnError},
	"ontainers[].ports[].protocol":         {"", corev1.ProtocolTCP, corev1.ProtocolUDP, corev1.ProtocolSCTP},
	".tolerations[].effect":                {"", corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute},
	".tolerations[].operator":              {"", corev1.TolerationOpEqual, corev1.TolerationOpExists, corev1.TolerationOpLt, corev1.TolerationOpGt},
}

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
		// Trainer judges its own patterns when the first trial is created.
		isQuantity := schema.XIntOrString && schema.Pattern != ""
		if schema.Pattern = ""; isQuantity {
			schema.Pattern = quantityPattern
		}
		// These two say only what the server assumes anyway.
		if schema.XIntOrString {
			schema.AnyOf = nil
		}
		if schema.XListType != nil && *schema.XListType == "atomic" {
			schema.XListType = nil
		}
		for field, values := range enums {
			if strings.HasSuffix(path, field) && schema.Enum == nil {
				for _, value := range values {
					schema.Enum = append(schema.Enum, apiextensionsv1.JSON{Raw: fmt.Appendf(nil, "%q", value)})
				}
			}
		}
		if amount.MatchString(path) {
			*schema = numberOrQuantity()
		}
		// No pod can be created with these.
		if strings.HasSuffix(path, ".ephemeralContainers") {
			*schema = upTo(0, object(nil))
		}
		// What may not change in a child may change in its template.
		schema.XValidations = slices.DeleteFunc(schema.XValidations, func(rule apiextensionsv1.ValidationRule) bool {
			return strings.Contains(rule.Rule, "oldSelf")
		})
		if schema.MaxItems == nil && (strings.HasSuffix(path, ".containers") || strings.HasSuffix(path, ".initContainers")) {
			schema.MaxItems = new(int64(maxContainers))
		}
	})
}

// numberOrQuantity has no type, since none takes both 0.5 and "500m". So it has to refuse the values of all other types.
func numberOrQuantity() schema {
	others := []apiextensionsv1.JSON{{Raw: []byte("true")}, {Raw: []byte("false")}, {Raw: []byte("[]")}, {Raw: []byte("{}")}}
	return schema{
		XPreserveUnknownFields: new(true), Pattern: quantityPattern,
		MaxItems: new(int64(0)), MaxProperties: new(int64(0)), Not: &schema{Enum: others},
	}
}
