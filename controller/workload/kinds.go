package workload

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/yaml"

	tables "github.com/optjob/optjob/api"
	api "github.com/optjob/optjob/api/v1alpha1"
)

// Convention is how a kind's operator marks the end of a child and labels its pods. api/kinds.yaml explains the fields.
type Convention struct {
	Group, Kind, Pods   string
	Steps               []StepLayout
	Success, Failure    []Outcome
	NameLabel, Reporter string
	Master              labels.Set
	Template, Container string
	Defaults            map[string]any
	DeletesAtTimeout    bool
	Unless              []string
}

// Outcome is a sign of a child's end. Status is that of the condition, and True if it is empty.
type Outcome struct {
	api.WorkloadOutcome
	Status string
}

var conventions []Convention

func init() { utilruntime.Must(yaml.Unmarshal(tables.Kinds, &conventions)) }

// ConventionOf returns the zero value for a kind that has no defaults.
func ConventionOf(kind schema.GroupKind) Convention {
	if i := slices.IndexFunc(conventions, func(c Convention) bool { return c.Group == kind.Group && c.Kind == kind.Kind }); i >= 0 {
		return conventions[i]
	}
	return Convention{}
}
