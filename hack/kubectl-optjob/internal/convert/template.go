package convert

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

const (
	templateField  = "spec.trialTemplate"
	trialField     = templateField + ".trialSpec"
	configMapField = templateField + ".configMap"
)

// template returns the job's template and the name of its field.
func (c *conversion) template() (string, map[string]any) {
	trial := &unstructured.Unstructured{Object: c.trialSpec()}
	if trial.Object == nil {
		return "", nil
	}
	if trial.GetAPIVersion() == "" || trial.GetKind() == "" || mapping(trial.Object, "spec") == nil {
		c.refuse(trialField, "needs an apiVersion, a kind and a spec; write a whole object, such as a Job of batch/v1")
		return "", nil
	}
	placeholders := c.placeholders(trial)
	c.checkUse(trial.Object)
	placeholders.fillConstants(trial.Object)
	quoteFractions(trial.Object)
	template := c.envelope(trial.Object)
	field, containers := c.kind(trial, template)
	if containers == nil {
		return "", nil
	}
	c.collectFiles(containers)
	for _, each := range containers {
		c.limitDevices(each)
		if each.primary {
			c.checkLogFile(each)
			c.keepShell(each, placeholders)
			c.provide(each)
		}
		placeholders.fillVariables(each)
	}
	c.refuseLeftovers(trial.Object)
	return field, template
}

func (c *conversion) trialSpec() map[string]any {
	if c.goTemplate != nil {
		return c.renderGoTemplate()
	}
	from := c.from.Spec.TrialTemplate
	if (from.TrialSpec == nil) == (from.ConfigMap == nil) {
		c.refuse(templateField, "set exactly one of trialSpec and configMap")
		return nil
	}
	if from.TrialSpec != nil {
		return from.TrialSpec
	}
	c.textField = configMapField
	if text, found := c.configMapText(from.ConfigMap); found {
		return c.parseTemplate(from.ConfigMap.TemplatePath, text)
	}
	return nil
}

func (c *conversion) configMapText(source *configMapSource) (string, bool) {
	field := c.textField
	for _, document := range c.input {
		object := document.Object()
		if object == nil || object.GetKind() != "ConfigMap" || object.GetName() != source.Name {
			continue
		}
		// One that names no namespace may be applied to any.
		if object.GetNamespace() == source.Namespace || object.GetNamespace() == "" && c.configMap == nil {
			c.configMap = document
		}
	}
	if c.configMap == nil {
		c.refuse(field, "the ConfigMap is not in the input; add the output of kubectl get configmap %s -n %s -o yaml", source.Name, source.Namespace)
		return "", false
	}
	text, ok := mapping(c.configMap.Object().Object, "data")[source.TemplatePath].(string)
	if !ok {
		c.refuse(field+".templatePath", "ConfigMap %s has no key %q; name one of its keys", source.Name, source.TemplatePath)
	}
	return text, ok
}

func (c *conversion) parseTemplate(name, text string) map[string]any {
	field := c.textField
	// Katib parses the text once it is filled in, so a placeholder's braces may stand where YAML allows none.
	const opening, closing = "\uE000", "\uE001"
	documents, errs := manifest.Parse(name, []byte(placeholder.ReplaceAllString(text, opening+"${1}"+closing)))
	if len(errs) > 0 {
		c.refuse(field, "the template cannot be read: %v", errs[0])
		return nil
	}
	if len(documents) != 1 || documents[0].Object() == nil {
		c.refuse(field, "%s must hold exactly one object", name)
		return nil
	}
	for _, warning := range documents[0].Warnings {
		c.warn(field, "%v", warning)
	}
	restore := strings.NewReplacer(opening, "${trialParameters.", closing, "}")
	rewrite(documents[0].Value, restore.Replace)
	return documents[0].Object().Object
}

// envelope returns the parts of a trial that a template has room for.
func (c *conversion) envelope(trial map[string]any) map[string]any {
	for _, key := range slices.Sorted(maps.Keys(trial)) {
		if !slices.Contains([]string{"apiVersion", "kind", "metadata", "spec"}, key) && !display.IsEmpty(trial[key]) {
			c.refuse(trialField+"."+key, "a template holds only metadata and spec; move or remove it")
		}
	}
	metadata := mapping(trial, "metadata")
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		if key != "labels" && key != "annotations" && metadata[key] != nil {
			c.warn(trialField+".metadata."+key, "left out, as only labels and annotations reach a trial")
			delete(metadata, key)
		}
	}
	return map[string]any{"metadata": trial["metadata"], "spec": trial["spec"]}
}

var quantityField = regexp.MustCompile(`\.(resources\w*\.(limits|requests)|overhead)\.|\.sizeLimit$`)

// quoteFractions respells a quantity such as cpu: 0.5, which a Job takes and a CRD's schema does not.
func quoteFractions(trial map[string]any) {
	walk("", trial, func(field string, value any) any {
		if number, ok := value.(float64); ok && quantityField.MatchString(field) {
			return strconv.FormatFloat(number, 'f', -1, 64)
		}
		return value
	})
}
