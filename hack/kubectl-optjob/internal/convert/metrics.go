package convert

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"

	"github.com/optjob/optjob/api/v1alpha1"
)

// These stand for Katib's two parsers. The built-in grammar would read more, such as the "loss: 0.3" of a progress bar.
const (
	textPattern  = `([\w|-]+)` + valuePattern
	valuePattern = `\s*=\s*([-+]?\d*\.?\d+(?:[eE][-+]?\d+)?)`
	jsonPattern  = `"([^"]+)"\s*:\s*"([^"]*)"`
)

const (
	collectorField = "spec.metricsCollectorSpec"
	// katibLog is the File collector's default, and the file through which the StdOut collector worked.
	katibLog = "/var/log/katib/metrics.log"
)

func (c *conversion) objective() {
	from := c.from.Spec.Objective
	to := v1alpha1.Objective{Metric: from.ObjectiveMetricName}
	best := "min"
	switch from.Type {
	case "minimize":
	case "maximize":
		to.Direction, best = v1alpha1.ObjectiveDirectionMaximize, "max"
	default:
		c.refuse("spec.objective.type", "must be minimize or maximize")
	}
	if to.Metric == "" {
		c.refuse("spec.objective.objectiveMetricName", "name the metric that ranks the trials")
	}
	if from.Goal != nil {
		to.Goal = v1alpha1.Double(strconv.FormatFloat(*from.Goal, 'g', -1, 64))
	}

	strategies := map[string]string{}
	for i, strategy := range from.MetricStrategies {
		field := fmt.Sprintf("spec.objective.metricStrategies[%d]", i)
		strategies[strategy.Name] = strategy.Value
		switch {
		case !slices.Contains([]string{"min", "max", "latest"}, strategy.Value):
			c.refuse(field, "the value must be min, max or latest")
		case strategy.Name == to.Metric && strategy.Value != best && strategy.Value != "latest":
			c.refuse(field, "a trial cannot be ranked by its worst value; use %s or latest", best)
		case strategy.Name != to.Metric && !slices.Contains(from.AdditionalMetricNames, strategy.Name):
			c.warn(field, "left out, as %s is not among the metrics", strategy.Name)
		}
	}
	if strategies[to.Metric] != "latest" {
		to.Strategy = v1alpha1.MetricStrategyBest
	}
	c.spec.Objectives, c.spec.Metrics = []v1alpha1.Objective{to}, &v1alpha1.MetricsSpec{}
	for i, name := range from.AdditionalMetricNames {
		if name == to.Metric || slices.Contains(c.spec.Metrics.Additional, name) {
			continue
		}
		c.spec.Metrics.Additional = append(c.spec.Metrics.Additional, name)
		if strategy := cmp.Or(strategies[name], best); strategy != "latest" {
			c.warn(fmt.Sprintf("spec.objective.additionalMetricNames[%d]", i), "%s is recorded with its last value, not its %s", name, strategy)
		}
	}
}

func (c *conversion) collector() {
	from := c.from.Spec.MetricsCollectorSpec
	file, patterns := from.Source.FileSystemPath, from.Source.Filter.MetricsFormat
	if kind := cmp.Or(from.Collector.Kind, "StdOut"); kind == "StdOut" || kind == "File" && file.Format != "JSON" {
		if len(patterns) == 0 {
			patterns = c.defaultPatterns()
		} else {
			c.checkFormats(patterns)
		}
		c.warnOfUnreadMetrics(patterns)
	}
	switch from.Collector.Kind {
	case "", "StdOut":
		if file != (filePath{}) {
			c.warn(collectorField+".source.fileSystemPath", "left out, as the StdOut collector reads no file")
		}
	case "File":
		c.metricsFile = cmp.Or(file.Path, katibLog)
		if cmp.Or(file.Kind, "File") != "File" || !slices.Contains([]string{"", "TEXT", "JSON"}, file.Format) {
			c.refuse(collectorField+".source.fileSystemPath", "the File collector needs kind File, and format TEXT or JSON")
		}
		if file.Format == "JSON" {
			patterns = []string{jsonPattern}
			if len(from.Source.Filter.MetricsFormat) > 0 {
				c.warn(collectorField+".source.filter", "left out, as it does not apply to JSON")
			}
		}
	case "TensorFlowEvent":
		c.eventFolder, patterns = path.Clean(cmp.Or(file.Path, "/var/log/katib/tfevent")), nil
		if cmp.Or(file.Kind, "Directory") != "Directory" || file.Format != "" {
			c.refuse(collectorField+".source.fileSystemPath", "the TensorFlowEvent collector needs kind Directory, and no format")
		}
		if len(from.Source.Filter.MetricsFormat) > 0 {
			c.warn(collectorField+".source.filter", "left out, as it does not apply to events")
		}
	default:
		c.refuse(collectorKind, "there is no %s collector; have the trial print %s=VALUE, and use StdOut",
			from.Collector.Kind, c.from.Spec.Objective.ObjectiveMetricName)
	}
	if from.Collector.CustomCollector != nil {
		c.warn(collectorField+".collector.customCollector", "left out, as the collector is not Custom")
	}
	if from.Source.HTTPGet != nil {
		c.warn(collectorField+".source.httpGet", "left out, as the collector is not PrometheusMetric")
	}
	c.spec.Metrics.Patterns = patterns
}

// checkLogFile finds a container that writes to the file behind Katib's StdOut collector, which a job neither has nor reads.
func (c *conversion) checkLogFile(each container) {
	if cmp.Or(c.from.Spec.MetricsCollectorSpec.Collector.Kind, "StdOut") != "StdOut" {
		return
	}
	if field, _ := mention(each.spec, regexp.QuoteMeta(katibLog)); field != "" {
		redirected, _ := mention(each.spec, `(^|[^2>])>>?\s*`+regexp.QuoteMeta(katibLog))
		c.note(redirected != "", each.field, "nothing reads "+katibLog+", and its folder is not mounted; print the metrics instead, "+
			"or set metricsCollectorSpec.collector.kind to File")
	}
}
