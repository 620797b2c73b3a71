package preflight

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	psa "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"
)

// PodSecurity holds the trial's pods to the levels that a namespace's labels enforce and warn of.
// A TrainJob's pods are not known without its runtime.
func (t *Trial) PodSecurity(namespaceLabels map[string]string) ([]Finding, error) {
	anything := psa.LevelVersion{Level: psa.LevelPrivileged, Version: psa.LatestVersion()}
	// As on the server, a label that makes no sense means the strictest level.
	levels, _ := psa.PolicyToEvaluate(namespaceLabels, psa.Policy{Enforce: anything, Audit: anything, Warn: anything})
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	if err != nil {
		return nil, err
	}
	var findings []Finding
	for _, each := range t.allPods() {
		var pod corev1.Pod
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(each.Object, &pod); err != nil {
			findings = append(findings, each.finding("spec", "this is no pod: %v", err))
			continue
		}
		for i, level := range []psa.LevelVersion{levels.Enforce, levels.Warn} {
			if result := policy.AggregateCheckResults(evaluator.EvaluatePod(level, &pod.ObjectMeta, &pod.Spec)); !result.Allowed {
				finding := each.finding("spec", "%s violates PodSecurity %q of namespace %s: %s", each.about, level, pod.Namespace, result.ForbiddenDetail())
				finding.Warning = finding.Warning || i > 0
				findings = append(findings, finding)
				break
			}
		}
	}
	return findings, nil
}
