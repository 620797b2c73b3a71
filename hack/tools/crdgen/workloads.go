package main

import (
	"fmt"
	"regexp"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

type (
	schema = apiextensionsv1.JSONSchemaProps
	fields = map[string]schema
)

// A whole pod takes 60 kB of schema, and the CRD has room for a tenth of that for each kind. So a workloadTemplate gets
// the types of a pod's fields, and of the fields of those that opened matches: the ones that policies read, and affinity.
var (
	opened = regexp.MustCompile(`^(|metadata|spec|spec\.(affinity|resources|(volumes|tolerations)\[\]|volumes\[\]\.image|` +
		`(initC|c)ontainers\[\](|\.resources|\.(env|volumeMounts)\[\])))$`)
	// omitted matches what is left without a type all the same: most sources of a volume, and what no trial has.
	omitted = regexp.MustCompile(`^spec\.(volumes\[\]\.|ephemeralContainers|os|overhead|hostAliases|readinessGates|dnsConfig|schedulingGates)|` +
		`^metadata\.(name|namespace|finalizers|creationTimestamp)|\.(lifecycle|resizePolicy|restartPolicyRules|volumeDevices|stdin|stdinOnce|tty|claims|terminationMessagePolicy)$`)
	kept = regexp.MustCompile(`^spec\.volumes\[\]\.(name|image)`)
)

// outline reduces a schema to its types, and has the server keep every field that it leaves out.
func outline(in schema, path string) schema {
	out := schema{Type: in.Type, XIntOrString: in.XIntOrString, Enum: in.Enum}
	switch {
	case in.Items != nil:
		out.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(outline(*in.Items.Schema, path+"[]"))}
		if path == "spec.containers" || path == "spec.volumes" {
			out.XListType, out.XListMapKeys = in.XListType, in.XListMapKeys
		}
	case in.AdditionalProperties != nil && in.AdditionalProperties.Schema.Type == "string":
		out = mapOf(schema{Type: "string"})
	case in.Type == "object":
		out = object(nil)
		if !opened.MatchString(path) {
			break
		}
		out.Properties, out.Required = fields{}, in.Required
		for name, property := range in.Properties {
			if below := strings.TrimPrefix(path+"."+name, "."); !omitted.MatchString(below) || kept.MatchString(below) {
				out.Properties[name] = outline(property, below)
			}
		}
	}
	return out
}

func object(properties fields) schema {
	return schema{Type: "object", XPreserveUnknownFields: new(true), Properties: properties}
}

func mapOf(value schema) schema {
	return schema{Type: "object", AdditionalProperties: &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: &value}}
}

func listOf(item schema) schema {
	return schema{Type: "array", Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &item}}
}

// maxGroups bounds the groups of pods in one workload, so that policies can afford to look through them.
const maxGroups = 256

func upTo(items int64, item schema) schema {
	list := listOf(item)
	list.MaxItems = &items
	return list
}

// typeWorkloads gives a workloadTemplate's spec a schema for the places where the known kinds keep their pods, and
// for the other fields that policies read. The pod's is Kubernetes' own, taken from the jobTemplate.
func typeWorkloads(root *schema, kinds []knownKind) error {
	spec := root.Properties["spec"].Properties
	if _, ok := spec["workloadTemplate"]; !ok {
		return nil
	}
	pod := outline(spec["jobTemplate"].Properties["spec"].Properties["template"], "")
	text, flag, count := schema{Type: "string"}, schema{Type: "boolean"}, schema{Type: "integer", Minimum: new(0.0)}
	podFields := pod.Properties["spec"].Properties
	container := *podFields["containers"].Items.Schema

	typed := fields{"runPolicy": object(fields{"ttlSecondsAfterFinished": count}), "ttlSecondsAfterFinished": count}
	for _, k := range kinds {
		switch {
		case strings.HasSuffix(k.Pods, "ReplicaSpecs"):
			roles := mapOf(object(fields{"replicas": count, "template": pod}))
			roles.MaxProperties = new(int64(maxGroups))
			typed[k.Pods] = roles
			typed["elasticPolicy"] = object(fields{"maxReplicas": count})
		case k.Pods == "replicatedJobs":
			job := object(fields{"parallelism": count, "completions": count, "ttlSecondsAfterFinished": count, "template": pod})
			template := object(fields{"metadata": pod.Properties["metadata"], "spec": job})
			typed[k.Pods] = upTo(maxGroups, object(fields{"name": text, "replicas": count, "template": template}))
		case k.Pods == "rayClusterSpec":
			workers := fields{"groupName": text, "replicas": count, "minReplicas": count, "maxReplicas": count, "numOfHosts": count, "template": pod}
			typed[k.Pods] = object(fields{
				"headGroupSpec": object(fields{"template": pod}), "workerGroupSpecs": upTo(maxGroups, object(workers)), "enableInTreeAutoscaling": flag,
				"autoscalerOptions": object(fields{"image": text, "resources": container.Properties["resources"]}),
			})
			typed["submitterPodTemplate"], typed["shutdownAfterJobFinishes"] = pod, flag
		case k.Pods == "containers":
			// Any kind's spec may have the other fields of a pod, with another meaning.
			typed["containers"], typed["initContainers"] = listOf(container), listOf(container)
		default:
			return fmt.Errorf("%s: %s keeps its pods in %s, a layout that neither the schema nor the policies know", kindsPath, k.Kind, k.Pods)
		}
	}
	workload := spec["workloadTemplate"].Properties["spec"]
	workload.Properties = typed
	spec["workloadTemplate"].Properties["spec"] = workload
	return nil
}
