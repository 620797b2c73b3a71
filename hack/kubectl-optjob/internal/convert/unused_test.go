package convert

import "testing"

func TestUnusedParameters(t *testing.T) {
	const entry, use = "{name: rate, reference: lr}", "${trialParameters.rate}"
	second := func(space string) string {
		return edit(plain, "  parameters: [", "  parameters: [{name: depth, parameterType: discrete, feasibleSpace: {list: "+space+"}}, ")
	}
	enas := edit(plain, "random", "enas", "  parameters:", "  nasConfig: {graphConfig: {numLayers: 1}, operations: [{operationType: a}, {operationType: b}]}\n  #")
	expect(t,
		accepted("used", plain).without("warning"),
		refused("no entry", edit(plain, entry, "", use, "1"), "8: error: spec.parameters[0]: no entry of trialParameters refers to lr", "add {name: lr, reference: lr}"),
		refused("entry never used", edit(plain, use, "1"), "11: error: spec.trialTemplate.trialParameters[0]: the template never uses "+use),
		accepted("one of two has no entry", second(`["1", "2"]`), "8: warning: spec.parameters[0]: no entry of trialParameters refers to depth"),
		accepted("one of two entries never used", edit(second(`["1", "2"]`), entry, entry+", {name: d, reference: depth}"),
			"warning: spec.trialTemplate.trialParameters[1]: the template never uses ${trialParameters.d}, so searching depth changes nothing"),
		refused("only a constant is used", edit(second(`["1"]`), "reference: lr", "reference: depth"), "error: spec.parameters[1]: no entry"),
		accepted("only constants", edit(plain, `max: "2"`, `max: "1"`), "nothing to search"),
		accepted("spare metadata", edit(plain, entry, entry+`, {name: me, reference: "${trialSpec.Name}"}`), "warning", "never uses ${trialParameters.me}"),
		refused("used where nothing is kept", edit(plain, use, "1", "kind: Job,", `kind: Job, metadata: {name: "`+use+`"},`), "never uses"),
		accepted("own variable", edit(plain, entry, "", use, "$(KUBEFLOW_TRAINER_OPT_lr)")).without("warning"),
		refused("another variable", edit(plain, entry, "", use, "$(KUBEFLOW_TRAINER_OPT_lr2)"), "no entry"),
		refused("repeated name", edit(second(`["1", "2"]`), entry, entry+", {name: rate, reference: depth}"), "rename one"),
		refused("braces", edit(plain, use, "{{trialParameters.rate}}"), "command[1]: nothing replaces {{trialParameters.rate}}; write "+use),
		refused("parentheses", edit(plain, use, "$(trialparameters.rate)"), "nothing replaces $(trialparameters.rate)"),
		accepted("misspelt once", edit(plain, use, use+"{trialParameters.rate}"), "warning", "nothing replaces {trialParameters.rate}"),
		refused("no architecture", edit(enas, "reference: lr", "reference: nn_config"), "spec.nasConfig: no entry of trialParameters refers to architecture"),
	)
}
