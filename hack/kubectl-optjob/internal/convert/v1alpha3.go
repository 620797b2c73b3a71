package convert

import (
	"cmp"
	"errors"
	"strings"
	"text/template"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/controller/workload"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

const (
	goTemplateField = templateField + ".goTemplate"
	// These name the trial parameters that stand for a Go template's fields.
	goTrial, goNamespace = ".Trial", ".NameSpace"
	// fieldsThatChange is the way from v1alpha3 to v1beta1.
	fieldsThatChange = "in kubeflow.org/v1beta1, replace goTemplate with trialSpec, list each parameter in trialParameters, " +
		"write ${trialParameters.NAME} for its value, and set primaryContainerName"
)

// goTemplate is the trial of a v1alpha3 Experiment.
type goTemplate struct {
	RawTemplate  string           `json:"rawTemplate"`
	TemplateSpec *configMapSource `json:"templateSpec"`
}

// varying prints a placeholder. It is no string and cannot be compared, so a template that decides by it fails.
type varying struct{ name []string }

func (v varying) String() string { return placeholderOf(v.name[0]) }

// boundedText stops a template that prints more than any job could hold.
type boundedText struct{ strings.Builder }

func (b *boundedText) Write(data []byte) (int, error) {
	if b.Len()+len(data) > 2<<20 {
		return 0, errors.New("it prints more than 2 MiB")
	}
	return b.Builder.Write(data)
}

// checkVersion refuses what is neither v1beta1 nor v1alpha3, or is a mix of them.
func (c *conversion) checkVersion() {
	const old, current = "kubeflow.org/v1alpha3", "kubeflow.org/v1beta1"
	from, fitting := &c.from.Spec, current
	if from.TrialTemplate.GoTemplate != nil || c.from.APIVersion == old && from.TrialTemplate.TrialSpec == nil && from.TrialTemplate.ConfigMap == nil {
		fitting = old
	}
	switch c.from.APIVersion {
	case fitting:
	case current:
		c.refuse(goTemplateField, "this is a field of %s; set apiVersion to that, or %s", old, fieldsThatChange)
	default:
		c.refuse("apiVersion", "only %s, with a trialSpec or a configMap, and %s, with a goTemplate, are read; set apiVersion to %s", current, old, fitting)
	}
	if stopping := from.Algorithm.EarlyStopping; fitting == current && stopping != nil {
		c.refuse(algorithmField+".earlyStopping", "this is a field of %s; move it to spec.earlyStopping, with algorithmName and algorithmSettings", old)
	} else if !display.IsEmpty(stopping) {
		c.warn(algorithmField+".earlyStopping", "left out, as Katib never acted on it; add a pruneAlgorithm to the job")
	}
	if fitting != old {
		return
	}
	trial := &from.TrialTemplate
	if trial.TrialSpec != nil || trial.ConfigMap != nil || trial.TrialParameters != nil {
		c.refuse(goTemplateField, "a goTemplate goes with no trialSpec, configMap or trialParameters; remove them, or %s", fieldsThatChange)
	}
	c.goTemplate = cmp.Or(trial.GoTemplate, &goTemplate{})
	trial.Retain = trial.Retain || mapping(mapping(c.document.Value, "spec"), "trialTemplate") == nil
}

// renderGoTemplate returns the trialSpec that a Go template stands for, and fills in the other fields that v1beta1 has for it.
func (c *conversion) renderGoTemplate() map[string]any {
	source, found := c.goTemplate.RawTemplate, true
	c.textField = goTemplateField + ".rawTemplate"
	if source == "" {
		c.textField = goTemplateField + ".templateSpec"
		source, found = c.configMapText(cmp.Or(c.goTemplate.TemplateSpec, &configMapSource{"trial-template", "kubeflow", "defaultTrialTemplate.yaml"}))
	}
	if !found {
		return nil
	}
	type assignment struct {
		Name  string
		Value varying
	}
	data := struct {
		Experiment       string
		Trial, NameSpace varying
		HyperParameters  []assignment
	}{Experiment: c.from.Metadata.Name, Trial: varying{[]string{goTrial}}, NameSpace: varying{[]string{goNamespace}}}
	to := &c.from.Spec.TrialTemplate
	to.TrialParameters = []trialParameter{{Name: goTrial, Reference: "${trialSpec.Name}"}, {Name: goNamespace, Reference: "${trialSpec.Namespace}"}}
	for _, name := range c.assigned() {
		data.HyperParameters = append(data.HyperParameters, assignment{name, varying{[]string{name}}})
		to.TrialParameters = append(to.TrialParameters, trialParameter{Name: name, Reference: name})
	}

	var rendered boundedText
	parsed, err := template.New("trial").Parse(source)
	if err == nil {
		err = parsed.Execute(&rendered, data)
	}
	if err != nil {
		c.refuse(c.textField, "the template cannot be rendered: %v; it may print .Trial, .NameSpace and a parameter's .Value, "+
			"but not decide by them; correct it, or %s", err, fieldsThatChange)
		return nil
	}
	trial := c.parseTemplate("the rendered template", rendered.String())
	if trial != nil {
		c.nameParts(&unstructured.Unstructured{Object: trial})
	}
	return trial
}

// nameParts removes the names that v1alpha3 had every template spell out, and finds the container that it read.
func (c *conversion) nameParts(trial *unstructured.Unstructured) {
	if trial.GetName() == placeholderOf(goTrial) {
		trial.SetName("")
	}
	if namespace := trial.GetNamespace(); namespace == placeholderOf(goNamespace) || namespace == c.from.Metadata.Namespace {
		trial.SetNamespace("")
	}
	primary := workload.ConventionOf(trial.GroupVersionKind().GroupKind()).Container
	for _, each := range c.containers(mapping(trial.Object, "spec")) {
		name := strings.ReplaceAll(text(each.spec, "name"), placeholderOf(goTrial), "trial")
		if each.spec["name"] = name; trial.GetKind() == "Job" {
			primary = cmp.Or(primary, name)
		}
	}
	to := &c.from.Spec.TrialTemplate
	if to.PrimaryContainerName = cmp.Or(to.PrimaryContainerName, primary); to.PrimaryContainerName == "" {
		c.refuse(c.textField, "v1alpha3 does not say which container of a %q reports; %s", trial.GetKind(), fieldsThatChange)
	}
}

// spelled names a trial parameter as the Experiment does.
func (c *conversion) spelled(name string) string {
	switch {
	case c.goTemplate == nil:
		return placeholderOf(name)
	case name == goTrial || name == goNamespace:
		return "{{" + name + "}}"
	}
	return "the value of " + name
}
