package convert

import (
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	relayName     = "optjob-relay"
	metricsVolume = "metrics-file"
	collectorKind = collectorField + ".collector.kind"
)

// collectFiles gives a File or TensorFlowEvent collector its relay. Where no relay can run, a file stays in
// c.metricsFile, to be printed after the command.
func (c *conversion) collectFiles(containers []container) {
	source, directory := c.metricsFile, path.Dir(c.metricsFile)
	if c.eventFolder != "" {
		source, directory = c.eventFolder, c.eventFolder
	}
	if source == "" {
		return
	}
	primaries := slices.DeleteFunc(slices.Clone(containers), func(each container) bool { return !each.primary })
	switch obstacle := c.relayObstacle(containers, directory); {
	case obstacle == "":
	case c.eventFolder != "":
		c.refuse(collectorKind, "events need the relay, but %s; have the trial print %s=VALUE, and use StdOut",
			obstacle, c.from.Spec.Objective.ObjectiveMetricName)
		return
	case c.spec.PruneAlgorithm != nil:
		c.refuse("spec.earlyStopping", "a pruner sees %s in time only through the relay, but %s; print the metrics and use the StdOut collector, "+
			"or remove earlyStopping", source, obstacle)
		return
	default:
		c.warn(collectorKind, "no relay can be used, as %s, so %s is printed once the command has succeeded; "+
			"the command's own output counts too where it matches metrics.patterns", obstacle, source)
		return
	}

	c.warn(collectorKind, "the sidecar %s reads %s; its image %s must be the controller's, so name that in --relay-image if it is another",
		relayName, source, c.options.RelayImage)
	if c.eventFolder != "" {
		source = c.nameEvents()
	}
	for _, each := range primaries {
		mount(each, directory, metricsVolume, "emptyDir", map[string]any{})
		each.pod["initContainers"] = append(list(each.pod, "initContainers"), c.relay(each, source, mountAt(each, directory)))
	}
	c.metricsFile, c.spec.Metrics.Container = "", relayName
}

// relayObstacle says why the relay cannot do what Katib's collector did, or returns "".
func (c *conversion) relayObstacle(containers []container, directory string) string {
	extension := strings.ToLower(path.Ext(c.metricsFile))
	switch {
	case c.options.RelayImage == "":
		return "--relay-image is empty"
	case containers[0].pod == nil:
		return "a TrainJob gets its containers from its runtime"
	case containers[0].step:
		return "a pipeline's operator makes its pods"
	case c.from.Spec.Algorithm.AlgorithmName == "darts":
		return "darts needs a line of the command's own output"
	case extension == ".csv" || extension == ".tsv":
		return "it would not show metrics.patterns the lines of a table"
	case directory == "/" || !path.IsAbs(directory):
		return "it needs an absolute path with a folder in it"
	}
	for _, each := range containers {
		if text(each.spec, "name") == relayName {
			return "the template already has a container " + relayName
		}
		if each.primary && !isPrivate(each, directory) {
			return "the volume at " + directory + " may hold the files of other trials"
		}
	}
	return ""
}

// isPrivate reports whether a directory starts out empty for each trial, as Katib's did.
func isPrivate(each container, directory string) bool {
	own := mountAt(each, directory)
	return own == nil || own["subPathExpr"] == nil && slices.ContainsFunc(list(each.pod, "volumes"), func(volume any) bool {
		return text(volume, "name") == text(own, "name") && mapping(volume, "emptyDir") != nil
	})
}

// nameEvents returns the path from which the relay names the scalars as the Experiment does.
func (c *conversion) nameEvents() string {
	metric := c.from.Spec.Objective.ObjectiveMetricName
	c.warn("spec.objective.objectiveMetricName", "%s must be a whole tag, with FOLDER/ before it if the events are in a subfolder, "+
		"where Katib takes every tag that starts so, from any folder; kubectl optjob metrics lists the names", metric)
	// In the relay's container, the parent holds nothing but the volume.
	if parent, folder := path.Split(c.eventFolder); parent != "/" && strings.HasPrefix(metric, folder+"/") {
		return path.Clean(parent)
	}
	return c.eventFolder
}

// relay returns the sidecar. It runs as the primary container's user, and passes any Pod Security level that this does.
func (c *conversion) relay(primary container, source string, volume map[string]any) map[string]any {
	security := map[string]any{"allowPrivilegeEscalation": false, "capabilities": map[string]any{"drop": []any{"ALL"}}}
	for key, value := range mapping(primary.spec, "securityContext") {
		if slices.Contains([]string{"runAsUser", "runAsGroup", "runAsNonRoot", "seccompProfile"}, key) {
			security[key] = value
		}
	}
	volume = maps.Clone(volume)
	volume["readOnly"] = true
	return map[string]any{
		"name":          relayName,
		"image":         c.options.RelayImage,
		"restartPolicy": "Always",
		"command":       []any{relayName, strings.ReplaceAll(source, "$", "$$")},
		"startupProbe": map[string]any{
			"exec": map[string]any{"command": []any{relayName, "--ready"}}, "periodSeconds": int64(1), "failureThreshold": int64(60),
		},
		"resources": map[string]any{
			"requests": map[string]any{"cpu": "10m", "memory": "32Mi"}, "limits": map[string]any{"cpu": "500m", "memory": "64Mi"},
		},
		"securityContext": security,
		"volumeMounts":    []any{volume},
	}
}
