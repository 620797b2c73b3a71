package results

import (
	"fmt"
	"io"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/duration"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/workload"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

// Winners are the ways to write one trial, by the value of -o.
var Winners = map[string]func(io.Writer, Choice) error{
	"text": writeText, "env": writeEnv, "yaml": writeFinalRun("yaml"), "json": writeFinalRun("json"),
}

func writeText(w io.Writer, choice Choice) error {
	trial, points := choice.Trial, PointsOf(choice.Job)
	var text strings.Builder
	fmt.Fprintf(&text, "Trial:  %s\nState:  %s", display.Printable(trial.TrainJobName), display.Printable(strings.TrimSpace(state(&trial)+" "+trial.Reason)))
	if d, known := Duration(trial, time.Time{}); known {
		fmt.Fprintf(&text, " after %s", duration.HumanDuration(d))
	}
	text.WriteString("\n")
	if points != nil {
		fmt.Fprintf(&text, "Runs:   %d", points.Runs(&trial))
		if points.Runs(&trial) > 1 {
			text.WriteString(", with the mean ± its standard error")
		}
		text.WriteString("\n")
	}
	var metrics, parameters, outputs [][]string
	for _, m := range trial.Metrics {
		value, _ := points.Describe(&trial, m.Name)
		metrics = append(metrics, []string{"  " + m.Name, value})
	}
	for _, p := range trial.Parameters {
		parameters = append(parameters, []string{"  " + p.Name, p.Value})
	}
	for _, o := range trial.Outputs {
		outputs = append(outputs, []string{"  " + o.Name, o.Value})
	}
	section := func(title string, rows [][]string) {
		if len(rows) > 0 {
			text.WriteString(title + ":\n")
			// A strings.Builder takes everything.
			_ = display.Table(&text, rows)
		}
	}
	section("Metrics", metrics)
	section("Parameters", parameters)
	section("Outputs", outputs)
	_, err := io.WriteString(w, text.String())
	return err
}

// writeEnv prints all of the parameters or none, since a shell would run whatever part it got.
func writeEnv(w io.Writer, choice Choice) error {
	var script strings.Builder
	for _, parameter := range choice.Job.Spec.Parameters {
		name := api.EnvParameterPrefix + parameter.Name
		switch value, set := workload.ValueOf(parameter, choice.Trial); {
		case len(content.IsCIdentifier(name)) > 0 || strings.ContainsRune(value, 0):
			return fmt.Errorf("a shell cannot hold the variable %q with the value %q", name, value)
		case set:
			fmt.Fprintf(&script, "export %s=%s\n", name, display.ShellWord(value))
		default:
			// The shell may still hold another trial's.
			fmt.Fprintf(&script, "unset %s\n", name)
		}
	}
	for _, variable := range choice.Variables {
		if len(content.IsCIdentifier(variable.Name)) > 0 {
			return fmt.Errorf("a shell cannot hold the variable %q", variable.Name)
		}
		fmt.Fprintf(&script, "export %s=%s\n", variable.Name, display.ShellWord(variable.Value))
	}
	_, err := io.WriteString(w, script.String())
	return err
}

func writeFinalRun(format string) func(io.Writer, Choice) error {
	return func(w io.Writer, choice Choice) error {
		run, err := finalRun(choice.Job, choice.Trial)
		if err != nil {
			return err
		}
		setVariables(run.Object, choice.Variables)
		return display.Manifests[format](w, []*unstructured.Unstructured{run})
	}
}
