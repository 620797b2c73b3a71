package golden_test

import (
	"fmt"
	"maps"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/hack/internal/admit"
)

const (
	workloadSpec = "spec.workloadTemplate.spec"
	// fullPod has every field that a policy reads.
	fullPod = `{nodeSelector: {a: b}, tolerations: [{operator: Exists}], resources: {limits: {cpu: 1}}, volumes: [{name: v, image: {reference: a}}],
		initContainers: [{name: i, image: a, restartPolicy: Always}], containers: [{name: train, image: a, args: ["$(OPTJOB_TRIAL_NAME)"],
		env: [{name: A, value: a}], volumeMounts: [{name: v, mountPath: /v, subPath: a}], resources: {requests: {cpu: 1}}}]}`
)

var _ = DescribeTable("No value of any type, anywhere in a workload's spec, gets an evaluation error", func(base, spec string) {
	job, quota := edited(base, edit{workloadSpec, spec}), &unstructured.Unstructured{}
	Expect(yaml.Unmarshal([]byte(`{apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team},
		spec: {maxResources: {cpu: 1000}, allowedImagePrefixes: [a, "trainer:1", "ray:2"]}}`), quota)).To(Succeed())
	request := admit.Request{Object: job, Context: []*unstructured.Unstructured{quota}}
	if base == "otherkind" {
		request.Context = nil
	}
	result := chain.Admit(ctx, request)
	Expect(result.Faults()).To(BeEmpty())

	var failures []string
	var vary func(path string, value any, set func(any))
	vary = func(path string, value any, set func(any)) {
		for _, other := range []any{nil, 0.5, "x", []any{true}, map[string]any{}} {
			set(other)
			if result := chain.Admit(ctx, request); len(result.Errors) > 0 {
				failures = append(failures, fmt.Sprintf("%s = %v: %.150s", path, other, result.Errors[0].Message))
			}
		}
		set(value)
		switch value := value.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				vary(path+"."+key, value[key], func(v any) { value[key] = v })
			}
		case []any:
			vary(path+"[0]", value[0], func(v any) { value[0] = v })
		}
	}
	template := job.Object["spec"].(map[string]any)["workloadTemplate"].(map[string]any)
	vary("spec", template["spec"], func(v any) { template["spec"] = v })
	Expect(failures).To(BeEmpty())
},
	Entry("of a PyTorchJob", "pytorchjob", `{elasticPolicy: {maxReplicas: 2}, runPolicy: {suspend: false, cleanPodPolicy: None, ttlSecondsAfterFinished: 60},
		pytorchReplicaSpecs: {Worker: {replicas: 1, minReplicas: 1, numOfHosts: 1, template: {metadata: {labels: {a: b}, annotations: {a: b}}, spec: `+fullPod+`}}}}`),
	Entry("of a JobSet", "jobset", `{suspend: false, ttlSecondsAfterFinished: 60, rayClusterSpec: {}}`),
	Entry("of a RayJob", "rayjob", `{submissionMode: K8sJobMode, shutdownAfterJobFinishes: true, submitterPodTemplate: {spec: {containers: [{name: s, image: a}]}}}`),
	Entry("of a Pod", "pod", fullPod),
	Entry("of an unknown kind", "otherkind", `{suspend: false, runPolicy: {suspend: false}, runtimePatches: [a], trainer: a}`),
)
