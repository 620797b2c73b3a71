package convert

import (
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"regexp"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	strictjson "sigs.k8s.io/json"
)

// experiment has every field of Katib's Experiment in v1beta1 and v1alpha3, so any other is a mistake.
type experiment struct {
	APIVersion string            `json:"apiVersion"`
	Kind       string            `json:"kind"`
	Metadata   metav1.ObjectMeta `json:"metadata"`
	Status     map[string]any    `json:"status"`
	Spec       struct {
		Objective            objective       `json:"objective"`
		Algorithm            searchAlgorithm `json:"algorithm"`
		EarlyStopping        *algorithm      `json:"earlyStopping"`
		Parameters           []parameter     `json:"parameters"`
		NASConfig            *nasConfig      `json:"nasConfig"`
		MaxTrialCount        *int32          `json:"maxTrialCount"`
		ParallelTrialCount   *int32          `json:"parallelTrialCount"`
		MaxFailedTrialCount  *int32          `json:"maxFailedTrialCount"`
		ResumePolicy         string          `json:"resumePolicy"`
		MetricsCollectorSpec collectorSpec   `json:"metricsCollectorSpec"`
		TrialTemplate        trialTemplate   `json:"trialTemplate"`
	} `json:"spec"`
}

type objective struct {
	Type                  string   `json:"type"`
	Goal                  *float64 `json:"goal"`
	ObjectiveMetricName   string   `json:"objectiveMetricName"`
	AdditionalMetricNames []string `json:"additionalMetricNames"`
	MetricStrategies      []pair   `json:"metricStrategies"`
}

type pair struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type algorithm struct {
	AlgorithmName     string `json:"algorithmName"`
	AlgorithmSettings []pair `json:"algorithmSettings"`
}

type searchAlgorithm struct {
	AlgorithmName     string         `json:"algorithmName"`
	AlgorithmSettings []pair         `json:"algorithmSettings"`
	EarlyStopping     map[string]any `json:"earlyStopping"`
}

type parameter struct {
	Name          string        `json:"name"`
	ParameterType string        `json:"parameterType"`
	FeasibleSpace feasibleSpace `json:"feasibleSpace"`
}

type feasibleSpace struct {
	Min          string   `json:"min"`
	Max          string   `json:"max"`
	Step         string   `json:"step"`
	List         []string `json:"list"`
	Distribution string   `json:"distribution"`
}

type nasConfig struct {
	GraphConfig struct {
		NumLayers   int32   `json:"numLayers"`
		InputSizes  []int32 `json:"inputSizes"`
		OutputSizes []int32 `json:"outputSizes"`
	} `json:"graphConfig"`
	Operations []operation `json:"operations"`
}

type operation struct {
	OperationType string      `json:"operationType"`
	Parameters    []parameter `json:"parameters"`
}

type collectorSpec struct {
	Collector struct {
		Kind            string         `json:"kind"`
		CustomCollector map[string]any `json:"customCollector"`
	} `json:"collector"`
	Source struct {
		HTTPGet        map[string]any `json:"httpGet"`
		FileSystemPath filePath       `json:"fileSystemPath"`
		Filter         struct {
			MetricsFormat []string `json:"metricsFormat"`
		} `json:"filter"`
	} `json:"source"`
}

type filePath struct {
	Path   string `json:"path"`
	Kind   string `json:"kind"`
	Format string `json:"format"`
}

type trialTemplate struct {
	Retain               bool              `json:"retain"`
	PrimaryContainerName string            `json:"primaryContainerName"`
	PrimaryPodLabels     map[string]string `json:"primaryPodLabels"`
	SuccessCondition     string            `json:"successCondition"`
	FailureCondition     string            `json:"failureCondition"`
	TrialSpec            map[string]any    `json:"trialSpec"`
	ConfigMap            *configMapSource  `json:"configMap"`
	TrialParameters      []trialParameter  `json:"trialParameters"`
	GoTemplate           *goTemplate       `json:"goTemplate"`
}

type configMapSource struct {
	Name         string `json:"configMapName"`
	Namespace    string `json:"configMapNamespace"`
	TemplatePath string `json:"templatePath"`
}

type trialParameter struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Reference   string `json:"reference"`
}

// isExperiment takes in other versions and a missing one, to refuse them, but not other projects' Experiments.
func isExperiment(object *unstructured.Unstructured) bool {
	return object != nil && object.GetKind() == "Experiment" &&
		(object.GetAPIVersion() == "" || strings.HasPrefix(object.GetAPIVersion(), "kubeflow.org/"))
}

func (c *conversion) decode() {
	var unknown []error
	data, err := json.Marshal(c.document.Value)
	if err == nil {
		unknown, err = strictjson.UnmarshalStrict(data, &c.from)
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		c.refuseType(mistyped)
	} else if err != nil {
		c.refuse("", "%v", err)
	} else {
		c.checkVersion()
	}
	for _, err := range unknown {
		var path string
		if field, ok := errors.AsType[strictjson.FieldError](err); ok {
			path = field.FieldPath()
		}
		c.refuse(path, "an Experiment has no such field; correct or remove it")
	}
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// refuseType finds the places that the decoder means, whose path leaves the indexes out.
func (c *conversion) refuseType(err *json.UnmarshalTypeError) {
	want := cmp.Or(map[reflect.Kind]string{
		reflect.String: "a string, in quotes", reflect.Int32: "a whole number", reflect.Float64: "a number",
		reflect.Bool: "true or false", reflect.Slice: "a list",
	}[err.Type.Kind()], "a mapping")
	walk("", c.document.Value, func(field string, value any) any {
		field = strings.TrimPrefix(field, ".")
		if _, isList := value.([]any); !isList && listIndex.ReplaceAllString(field, "") == err.Field {
			if data, _ := json.Marshal(value); json.Unmarshal(data, reflect.New(err.Type).Interface()) != nil {
				c.refuse(field, "must be %s", want)
			}
		}
		return value
	})
	if !c.refused() {
		c.refuse(err.Field, "must be %s", want)
	}
}
