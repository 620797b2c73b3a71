package main

import (
	"fmt"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

type (
	schema = apiextensionsv1.JSONSchemaProps
	fields = map[string]schema
)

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

// typeWorkloads gives types to the fields of a workloadTemplate's spec that policies read. The server keeps all others as they are.
func typeWorkloads(root *schema, kinds []knownKind) error {
	spec := root.Properties["spec"].Properties
	if _, ok := spec["workloadTemplate"]; !ok {
		return nil
	}
	text, flag, count := schema{Type: "string"}, schema{Type: "boolean"}, schema{Type: "integer", Minimum: new(0.0)}
	resources := object(fields{"limits": object(nil), "requests": object(nil)})
	container := object(fields{"name": text, "image": text, "restartPolicy": text, "resources": resources})
	container.Required = []string{"name"}
	pod := object(fields{"spec": object(fields{
		"containers": listOf(container), "initContainers": listOf(container), "resources": resources,
		"volumes": listOf(object(fields{"image": object(fields{"reference": text})})),
	})})

	typed := fields{"runPolicy": object(fields{"ttlSecondsAfterFinished": count}), "ttlSecondsAfterFinished": count}
	for _, k := range kinds {
		switch {
		case k.isPipeline():
		case strings.HasSuffix(k.Pods, "ReplicaSpecs"):
			roles := mapOf(object(fields{"replicas": count, "template": pod}))
			roles.MaxProperties = new(int64(maxGroups))
			typed[k.Pods] = roles
			typed["elasticPolicy"] = object(fields{"maxReplicas": count})
		case k.Pods == "replicatedJobs":
			job := object(fields{"parallelism": count, "completions": count, "ttlSecondsAfterFinished": count, "template": pod})
			typed[k.Pods] = upTo(maxGroups, object(fields{"name": text, "replicas": count, "template": object(fields{"spec": job})}))
		case k.Pods == "rayClusterSpec":
			workers := fields{"groupName": text, "replicas": count, "minReplicas": count, "maxReplicas": count, "numOfHosts": count, "template": pod}
			typed[k.Pods] = object(fields{
				"headGroupSpec": object(fields{"template": pod}), "workerGroupSpecs": upTo(maxGroups, object(workers)), "enableInTreeAutoscaling": flag,
				"autoscalerOptions": object(fields{"image": text, "resources": resources}),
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
