// Package sweep turns the sweep files of Weights & Biases into OptimizationJobs.
package sweep

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

// usualTrials is the budget of a sweep that would go on until someone stops it.
const usualTrials = 50

// Finding is a difference in behaviour, or the reason for a refusal, at a field of the sweep.
type Finding struct {
	Field, Message string
	Refusal        bool
}

// file is a sweep. Its keys are those of W&B's schema.
type file struct {
	Name, Method, Program, Project, Entity string
	Description                            string
	Command                                []string
	RunCap                                 *int32 `yaml:"run_cap"`
	Metric                                 *metric
	Metrics                                []metric
	EarlyTerminate                         *hyperband `yaml:"early_terminate"`
	Parameters                             map[string]parameter
	Others                                 map[string]any `yaml:",inline"`
}

type metric struct {
	Name, Goal string
	Target     *float64
	Others     map[string]any `yaml:",inline"`
}

type hyperband struct {
	Type    string
	MinIter float64 `yaml:"min_iter"`
	MaxIter float64 `yaml:"max_iter"`
	S, Eta  float64
	Others  map[string]any `yaml:",inline"`
}

// conversion goes on after a refusal, to report all of them at once.
type conversion struct {
	from     file
	spec     api.OptimizationJobSpec
	agent    agentSettings
	findings []Finding
}

// Is reports whether a document is a sweep.
func Is(document *manifest.Document) bool {
	fields, _ := document.Value.(map[string]any)
	return (fields["kind"] == nil || fields["kind"] == "sweep") && (fields["method"] != nil || fields["parameters"] != nil && fields["program"] != nil)
}

// Convert returns no job if one of the findings is a refusal.
func Convert(document *manifest.Document, image string) (*unstructured.Unstructured, []Finding) {
	c := &conversion{agent: agentSettings{Parameters: map[string][]string{}, Constants: map[string]any{}}}
	tree := document.Tree()
	readAsPython(tree)
	if err := tree.Decode(&c.from); err != nil {
		return nil, []Finding{{Message: "this does not have the form of a sweep: " + inWords.Replace(err.Error()), Refusal: true}}
	}
	c.leaveOut("", c.from.Others, "apiVersion", "kind")
	c.method()
	c.objectives()
	c.parameters("parameters", nil, c.from.Parameters)
	c.earlyTermination()
	c.budget()
	template := c.template(image)
	spec, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&c.spec)
	if err != nil {
		c.refuse("", "%v", err)
	}
	if c.refused() {
		return nil, c.findings
	}
	spec["jobTemplate"] = template
	job := &unstructured.Unstructured{Object: map[string]any{"spec": spec}}
	job.SetGroupVersionKind(api.GroupVersion.WithKind(api.OptimizationJobKind))
	job.SetName(jobName(c.from.Name, strings.TrimSuffix(filepath.Base(document.File), filepath.Ext(document.File))))
	if c.from.Description != "" {
		job.SetAnnotations(map[string]string{"kubernetes.io/description": c.from.Description})
	}
	display.Tidy(job.Object)
	return job, c.findings
}

// inWords takes Go's types out of an error of the YAML decoder.
var inWords = strings.NewReplacer("yaml: unmarshal errors:\n  ", "", "\n  ", "; ", "[]interface {}", "a list", "[]string", "a list",
	"map[string]sweep.parameter", "a mapping", "sweep.parameter", "a mapping such as {value: 1}", "sweep.metric", "a mapping", "float64", "a number")

var pythonBool = regexp.MustCompile(`^(?:(yes|Yes|YES|on|On|ON)|no|No|NO|off|Off|OFF)$`)

// readAsPython follows the YAML 1.1 of W&B's client, where yes and off are booleans. A date is passed on as it is written.
func readAsPython(node *yaml.Node) {
	for i, child := range node.Content {
		readAsPython(child)
		isKey := node.Kind == yaml.MappingNode && i%2 == 0
		if word := pythonBool.FindStringSubmatch(child.Value); word != nil && child.Style == 0 && !isKey {
			child.Tag, child.Value = "!!bool", fmt.Sprint(word[1] != "")
		} else if child.Tag == "!!timestamp" || isKey && child.Tag != "!!merge" {
			child.Tag = "!!str"
		}
	}
}

var word = regexp.MustCompile(`[a-z][a-z0-9]*`)

func jobName(candidates ...string) string {
	for _, candidate := range candidates {
		if name := strings.Join(word.FindAllString(strings.ToLower(candidate), -1), "-"); name != "" && candidate != manifest.Stdin {
			return strings.TrimRight(name[:min(len(name), 63)], "-")
		}
	}
	return "sweep"
}

func (c *conversion) warn(field, format string, args ...any) {
	c.findings = append(c.findings, Finding{field, fmt.Sprintf(format, args...), false})
}

func (c *conversion) refuse(field, format string, args ...any) {
	c.findings = append(c.findings, Finding{field, fmt.Sprintf(format, args...), true})
}

func (c *conversion) refused() bool {
	return slices.ContainsFunc(c.findings, func(f Finding) bool { return f.Refusal })
}

func (c *conversion) leaveOut(field string, others map[string]any, harmless ...string) {
	for _, key := range slices.Sorted(maps.Keys(others)) {
		if !slices.Contains(harmless, key) {
			c.warn(strings.TrimPrefix(field+"."+key, "."), "this has no counterpart, and is left out")
		}
	}
}

func (c *conversion) method() {
	algorithms := map[string]*api.SearchAlgorithm{
		"bayes": {Bayesian: &api.BayesianAlgorithm{}}, "grid": {Grid: &api.GridAlgorithm{}}, "random": {Random: &api.RandomAlgorithm{}},
	}
	if c.spec.SearchAlgorithm = algorithms[c.from.Method]; c.spec.SearchAlgorithm == nil {
		c.refuse("method", "%q has no counterpart; use bayes, grid or random", c.from.Method)
	}
}

func (c *conversion) objectives() {
	field, metrics := "metrics", c.from.Metrics
	if c.from.Metric != nil {
		field, metrics = "metric", []metric{*c.from.Metric}
	}
	if len(metrics) == 0 {
		c.refuse("metric", "a job ranks its trials; add the metric that the program logs, as in metric: {name: val_loss, goal: minimize}")
	}
	for _, m := range metrics {
		direction := map[string]api.ObjectiveDirection{
			"": api.ObjectiveDirectionMinimize, "minimize": api.ObjectiveDirectionMinimize, "maximize": api.ObjectiveDirectionMaximize,
		}[strings.ToLower(m.Goal)]
		if m.Name == "" || direction == "" {
			c.refuse(field, "give it a name, and the goal minimize or maximize")
		}
		objective := api.Objective{Metric: m.Name, Direction: direction}
		if m.Target != nil {
			objective.Goal = double(*m.Target)
		}
		c.leaveOut(field, m.Others)
		c.spec.Objectives, c.agent.Metrics = append(c.spec.Objectives, objective), append(c.agent.Metrics, m.Name)
	}
}

// earlyTermination sets no stepMetric, since W&B too counts how often the metric has been logged.
func (c *conversion) earlyTermination() {
	const field = "early_terminate"
	from := c.from.EarlyTerminate
	if from == nil {
		return
	}
	eta, first := cmp.Or(from.Eta, 3), from.MinIter
	if from.MaxIter > 0 && from.S > 0 && eta > 1 {
		first = from.MaxIter / math.Pow(eta, min(from.S, math.Floor(math.Log(from.MaxIter)/math.Log(eta)+1e-9)))
	}
	if from.Type != "hyperband" || first < 1 || eta <= 1 || max(first, from.MaxIter, eta) > math.MaxInt32 {
		c.refuse(field, "this needs type: hyperband, an eta above 1, and min_iter or both max_iter and s")
		return
	}
	pruner := &api.ASHAPruner{MinSteps: int32(first), ReductionFactor: max(2, int32(math.Round(eta)))}
	c.spec.PruneAlgorithm = &api.PruneAlgorithm{ASHA: pruner, MaxSteps: int32(from.MaxIter)}
	c.leaveOut(field, from.Others)
	c.warn(field, "asha takes the place of hyperband: it first compares trials at report %d of the metric, and lets one in %d go on",
		pruner.MinSteps, pruner.ReductionFactor)
}

func (c *conversion) budget() {
	if len(c.spec.Parameters) == 0 && !c.refused() {
		c.refuse("parameters", "no parameter has more than one value, so there is nothing to search")
	}
	study, err := plan.StudyOf(&api.OptimizationJob{Spec: c.spec})
	points := math.Inf(1)
	if err == nil {
		points = study.Space.Points()
	}
	switch wanted := c.from.RunCap; {
	case wanted != nil && *wanted < 1:
		c.refuse("run_cap", "must be 1 or more")
	case wanted != nil && points < float64(*wanted):
		c.warn("run_cap", "a job tries no point twice, so numTrials is %g; repeats runs points again", points)
	case wanted != nil:
		points = float64(*wanted)
	case c.from.Method != "grid" && points > usualTrials:
		points = usualTrials
		c.warn("run_cap", "unset, and a job needs a budget; numTrials is %d, which you can raise at any time", usualTrials)
	}
	if c.spec.NumTrials = int32(min(points, plan.MaxTrials)); points > plan.MaxTrials && !math.IsInf(points, 1) {
		c.warn("run_cap", "the sweep has %g runs, and a job stops after %d", points, plan.MaxTrials)
	}
}
