package convert

import "testing"

func TestMetricsFormats(t *testing.T) {
	format := func(list string) string {
		return plain + "  metricsCollectorSpec: {source: {filter: {metricsFormat: [" + list + "]}}}\n"
	}
	script := func(text string) string {
		return edit(plain, `[train, "${trialParameters.rate}"]`, `[sh, -c, "train ${trialParameters.rate} `+text+`"]`)
	}
	const twice = "13: error: spec.metricsCollectorSpec.source.filter.metricsFormat[0]: this is escaped twice"
	expect(t,
		accepted("double quotes", format(`"([\\w|-]+)\\s*:\\s*(\\d+\\.\\d+)"`)).without("warning"),
		refused("single quotes", format(`'([\\w|-]+)\\s*:\\s*(\\d+\\.\\d+)'`), twice, `write '([\w|-]+)\s*:\s*(\d+\.\d+)'`),
		refused("four backslashes", format(`"(loss)=(\\\\d+)"`), twice),
		refused("twice in the name", format(`'([\\w]+)=([0-9.]+)'`), twice),
		refused("twice in the value", format(`'(loss)=([\\d.]+)'`), twice),
		refused("twice between them", format(`'(loss)\\s*=([0-9.]+)'`), twice),
		refused("twice in the fraction", format(`'(loss)=([0-9]+(\\.[0-9]+)?)'`), twice),
		refused("twice before brackets", format(`'(loss)\\[([0-9.]+)\\]'`), twice),
		accepted("twice and harmless", format(`'(loss)=([0-9\\.]+)'`)).without("metricsFormat"),
		accepted("a backslash in the log", format(`'\\"(\w+)\\": (\S+)'`)).without("warning"),
		refused("backspace", format(`"\b(loss)=(.+)"`), "backspace"),
		refused("one group", format(`'loss=(\d+)'`), "metricsFormat[0]: needs one group for the name", `'(loss)\s*=`),
		refused("no RE2", format(`'(?<=x)(loss)=(.+)'`), "RE2's syntax"),
		refused("value first", format(`'loss=(\d+(\.\d+)?)'`), "can never be loss"),
		refused("another name", format(`'(Loss)=(.+)'`), "can never be loss"),
		refused("separator in a group", format(`'(loss)(=|:)(.+)'`), "can never be a number"),
		refused("name in the value", format(`'(loss) (is \d+)'`), "can never be a number"),
		accepted("one of several", format(`'(top)=(.+)', '(?i)( LOSS )=(nan|-?\d{3}\.\d{7})'`)).without("warning"),
		accepted("additional", edit(format(`'(loss)=(.+)'`), "Name: loss", "Name: loss, additionalMetricNames: [top]"), "top is never recorded"),
		accepted("name beyond the default", edit(plain, "Name: loss", "Name: val.loss"), "a pattern for val.loss=VALUE is added", `- (val\.loss)\s*=`),
		refused("redirected to Katib's file", script("1>/var/log/katib/metrics.log 2>&1"), "nothing reads /var/log/katib/metrics.log"),
		accepted("copied to Katib's file", script("| tee /var/log/katib/metrics.log"), "nothing reads /var/log/katib/metrics.log"),
		accepted("collected from it", script(">/var/log/katib/metrics.log")+"  metricsCollectorSpec: {collector: {kind: File}}\n").without("nothing reads"),
	)
}
