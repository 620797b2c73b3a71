package check

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Verdict is the outcome for one object.
type Verdict string

const (
	Admitted Verdict = "admitted"
	Refused  Verdict = "refused"
	// Errored is no verdict: the input could not be read, or a rule could not be evaluated.
	Errored Verdict = "errored"
)

// Severity says whether a finding stands in the way of admission.
type Severity string

const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Report is the outcome of a run. Its JSON form is the output of -o json.
type Report struct {
	// Results are in the order of the input, after those of what could not be read.
	Results []Result `json:"results"`
	// Warnings are about the run as a whole, such as there being nothing to check.
	Warnings []string `json:"warnings"`
	Summary  Summary  `json:"summary"`

	strict bool
}

// Summary counts results by verdict, documents of other kinds, and all warnings.
type Summary struct {
	Admitted int `json:"admitted"`
	Refused  int `json:"refused"`
	Errored  int `json:"errored"`
	Skipped  int `json:"skipped"`
	Warnings int `json:"warnings"`
}

// Result is about one object or, with no kind, about text that is not an object.
type Result struct {
	File      string `json:"file"`
	Line      int    `json:"line,omitempty"`
	Kind      string `json:"kind,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
	// Update says that the object was checked against an old one.
	Update   bool      `json:"update,omitempty"`
	Verdict  Verdict   `json:"verdict"`
	Findings []Finding `json:"findings"`
	// Written and Stored are an admitted object as the input has it and as the server would keep it, under Options.Keep.
	Written *unstructured.Unstructured `json:"-"`
	Stored  *unstructured.Unstructured `json:"-"`

	// matched says that an old object has the same kind, namespace and name.
	matched bool
}

// Finding is one mistake or warning.
type Finding struct {
	Severity Severity `json:"severity"`
	File     string   `json:"file"`
	Line     int      `json:"line,omitempty"`
	// RenderedLine is the line in the output of kustomize, if no source file has the field as rendered.
	RenderedLine int `json:"renderedLine,omitempty"`
	// Source is the template that Helm rendered the object from.
	Source  string `json:"source,omitempty"`
	Field   string `json:"field,omitempty"`
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
}

// Failed says whether an object was refused or, in a strict run, anything drew a warning.
func (r *Report) Failed() bool {
	return r.Summary.Refused > 0 || r.strict && r.Summary.Warnings > 0
}

func (r *Report) add(result Result) {
	switch result.Verdict {
	case Admitted:
		r.Summary.Admitted++
	case Refused:
		r.Summary.Refused++
	case Errored:
		r.Summary.Errored++
	}
	for _, finding := range result.Findings {
		if finding.Severity == Warning {
			r.Summary.Warnings++
		}
	}
	r.Results = append(r.Results, result)
}

func (r *Report) warn(message string) {
	r.Warnings = append(r.Warnings, message)
	r.Summary.Warnings++
}

func (s Summary) String() string {
	parts := []string{fmt.Sprintf("%d admitted", s.Admitted), fmt.Sprintf("%d refused", s.Refused)}
	if s.Errored > 0 {
		parts = append(parts, fmt.Sprintf("%d could not be checked", s.Errored))
	}
	if s.Skipped > 0 {
		parts = append(parts, fmt.Sprintf("%d skipped", s.Skipped))
	}
	if s.Warnings == 1 {
		parts = append(parts, "1 warning")
	} else if s.Warnings > 1 {
		parts = append(parts, fmt.Sprintf("%d warnings", s.Warnings))
	}
	return strings.Join(parts, ", ")
}

// subject names the object, as in "OptimizationJob bert".
func (r Result) subject() string { return strings.TrimSpace(r.Kind + " " + r.Name) }

// sentence is the message with its field.
func (f Finding) sentence() string { return join(": ", f.Field, f.Message) }

// notes are the lines that go below the message.
func (f Finding) notes() (notes []string) {
	if f.Hint != "" {
		notes = append(notes, "hint: "+f.Hint)
	}
	if f.Source != "" {
		notes = append(notes, "note: Helm rendered this from "+f.Source)
	}
	if f.RenderedLine > 0 {
		notes = append(notes, fmt.Sprintf("note: the overlay changes this; see line %d of what kubectl kustomize prints", f.RenderedLine))
	}
	return notes
}

// join leaves out the parts that are empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
