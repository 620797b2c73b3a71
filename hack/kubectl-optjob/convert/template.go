package convert

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/hack/kubectl-optjob/display"
	"github.com/optjob/optjob/policies/admit/manifest"
)

const (
	templateField  = "spec.trialTemplate"
	trialField     = templateField + ".trialSpec"
	configMapField = templateField + ".configMap"
)

// container is a container of the trial, or a TrainJob's trainer.
type container struct {
	field string
	spec  map[string]any
	// pod is the spec of its pod, and nil for a trainer.
	pod map[string]any
	// primary says that Katib ran it under a shell and read its metrics.
	primary bool
}

// template returns the job's template and the name of its field.
func (c *conversion) template() (string, map[string]any) {
	trial := &unstructured.Unstructured{Object: c.trialSpec()}
	if trial.Object == nil {
		return "", nil
	}
	if trial.GetAPIVersion() == "" || trial.GetKind() == "" || mapping(trial.Object, "spec") == nil {
		c.refuse(trialField, "needs an apiVersion, a kind and a spec")
		return "", nil
	}
	placeholders := c.placeholders(trial)
	placeholders.fillConstants(trial.Object)
	quoteFractions(trial.Object)
	template := c.envelope(trial.Object)
	field, containers := c.kind(trial, template)
	if containers == nil {
		return "", nil
	}
	for _, each := range containers {
		c.limitDevices(each)
		if each.primary {
			c.keepShell(each, placeholders)
			c.provide(each)
		}
		placeholders.fillVariables(each)
	}
	c.refuseLeftovers(trial.Object)
	return field, template
}

func (c *conversion) trialSpec() map[string]any {
	from := c.from.Spec.TrialTemplate
	if (from.TrialSpec == nil) == (from.ConfigMap == nil) {
		c.refuse(templateField, "set exactly one of trialSpec and configMap")
		return nil
	}
	if from.TrialSpec != nil {
		return from.TrialSpec
	}
	const field = configMapField
	source := from.ConfigMap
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
		return nil
	}
	text, ok := mapping(c.configMap.Object().Object, "data")[source.TemplatePath].(string)
	if !ok {
		c.refuse(field+".templatePath", "ConfigMap %s has no key %q; name one of its keys", source.Name, source.TemplatePath)
		return nil
	}
	// Katib parses the text once it is filled in, so a placeholder's braces may stand where YAML allows none.
	const opening, closing = "\uE000", "\uE001"
	documents, errs := manifest.Parse(source.TemplatePath, []byte(placeholder.ReplaceAllString(text, opening+"${1}"+closing)))
	if len(errs) > 0 {
		c.refuse(field, "the template cannot be read: %v", errs[0])
		return nil
	}
	if len(documents) != 1 || documents[0].Object() == nil {
		c.refuse(field, "%s must hold exactly one object", source.TemplatePath)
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

// limitDevices adds the limit that Kubernetes demands beside the request for a GPU or another extended resource.
func (c *conversion) limitDevices(each container) {
	key := "resources"
	if each.pod == nil {
		key = "resourcesPerNode"
	}
	resources := mapping(each.spec, key)
	requests := mapping(resources, "requests")
	for _, name := range slices.Sorted(maps.Keys(requests)) {
		if strings.Contains(name, "/") && mapping(resources, "limits")[name] == nil {
			if resources["limits"] == nil {
				resources["limits"] = map[string]any{}
			}
			if limits := mapping(resources, "limits"); limits != nil {
				limits[name] = requests[name]
				c.warn(each.field+"."+key+".requests", "%s is requested without a limit, which Kubernetes refuses; an equal limit is added", name)
			}
		}
	}
}

// provide gives the primary container the variable and the volume that Katib added to it.
func (c *conversion) provide(each container) {
	const trialName = "KATIB_TRIAL_NAME"
	if text, _ := json.Marshal(each.spec); strings.Contains(string(text), trialName) {
		addVariable(each.spec, map[string]any{"name": trialName, "value": trialNameReference})
	}
	if c.checkpoints == "" {
		return
	}
	claim := cmp.Or(c.from.Metadata.Name, "pbt") + "-checkpoints"
	if each.pod == nil {
		c.warn(each.field, "mount a ReadWriteMany volume at %s, through the runtime or runtimePatches", c.checkpoints)
	} else if mount(each, c.checkpoints, "pbt-checkpoints", "persistentVolumeClaim", map[string]any{"claimName": claim}) {
		c.warn(each.field, "create the ReadWriteMany claim %s, which is mounted at %s", claim, c.checkpoints)
	}
}

// mount adds a volume, unless the container has one at that directory.
func mount(each container, directory, name, kind string, source map[string]any) bool {
	mounts, volumes := list(each.spec, "volumeMounts"), list(each.pod, "volumes")
	if slices.ContainsFunc(mounts, func(m any) bool {
		return strings.TrimRight(text(m, "mountPath"), "/") == strings.TrimRight(directory, "/")
	}) {
		return false
	}
	each.spec["volumeMounts"] = append(mounts, map[string]any{"name": name, "mountPath": directory})
	each.pod["volumes"] = append(volumes, map[string]any{"name": name, kind: source})
	return true
}

// mapping, list and text read a member of an untyped mapping. They return nothing for a value of another type,
// which stays for admission to refuse.
func mapping(parent any, key string) map[string]any { return member[map[string]any](parent, key) }
func list(parent any, key string) []any             { return member[[]any](parent, key) }
func text(parent any, key string) string            { return member[string](parent, key) }

func member[T any](parent any, key string) T {
	members, _ := parent.(map[string]any)
	value, _ := members[key].(T)
	return value
}

// walk visits a value and all below it, parents first and keys in order, and stores what visit returns.
func walk(field string, value any, visit func(field string, value any) any) any {
	value = visit(field, value)
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			value[key] = walk(field+"."+key, value[key], visit)
		}
	case []any:
		for i := range value {
			value[i] = walk(fmt.Sprintf("%s[%d]", field, i), value[i], visit)
		}
	}
	return value
}

// rewrite replaces the strings below a value.
func rewrite(value any, replace func(string) string) {
	walk("", value, func(_ string, value any) any {
		if text, ok := value.(string); ok {
			return replace(text)
		}
		return value
	})
}
