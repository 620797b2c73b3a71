package convert

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

var update = flag.Bool("update", false, "rewrite testdata/*.golden")

// Each golden file holds the notes, as comments, and then the jobs.
func TestGolden(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.yaml")
	if len(files) == 0 {
		t.Fatal("no Experiments")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			documents, errs := manifest.Read(nil, file)
			if len(errs) > 0 {
				t.Fatal(errs.Err())
			}
			result, err := Options{RelayImage: DefaultRelayImage}.Run(t.Context(), documents)
			if err != nil {
				t.Fatal(err)
			}
			var got bytes.Buffer
			for _, note := range result.Notes {
				fmt.Fprintln(&got, "#", strings.TrimPrefix(note.String(), file+":"))
			}
			if err := display.Manifests["yaml"](&got, result.Jobs); err != nil {
				t.Fatal(err)
			}
			golden := strings.TrimSuffix(file, ".yaml") + ".golden"
			if *update {
				if err := os.WriteFile(golden, got.Bytes(), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want, err := os.ReadFile(golden); err != nil || !bytes.Equal(got.Bytes(), want) {
				t.Errorf("differs from %s (%v); if this is right, run with -update:\n%s", golden, err, &got)
			}
		})
	}
}

func TestExpand(t *testing.T) {
	const x = "${trialParameters.x}"
	for text, want := range map[string]string{
		"--x=" + x + x:             "--x=$(X)$(X)",
		"$$ $(HOME) $$(date) $a":   "$$ $(HOME) $$(date) $a",
		"$" + x:                    "$$$(X)",
		"$$" + x:                   "$$$(X)",
		"$(expr $$ + " + x + ") $": "$$(expr $$$$ + $(X)) $",
		"$((" + x + " * $n))":      "$$(($(X) * $$n))",
		"$$(expr " + x + ")":       "$$(expr $(X))",
		"$( " + x:                  "$$( $(X)",
		"$(nproc) " + x:            "$(nproc) $(X)",
	} {
		if got := expand(text, func(string) string { return "$(X)" }); got != want {
			t.Errorf("%s: want %s, got %s", text, want, got)
		}
	}
}

func TestMetricsFileIsPrintedOnlyOnSuccess(t *testing.T) {
	c := &conversion{metricsFile: filepath.Join(t.TempDir(), "it's new", "metrics")}
	write := "echo loss=1 >" + quote(c.metricsFile)
	for script, want := range map[string]string{
		write + "; printf open # comment": "open\nloss=1\n<nil>",
		"exec " + write:                   "\nloss=1\n<nil>",
		write + "; exit 3":                "exit status 3",
	} {
		out, err := exec.CommandContext(t.Context(), "sh", "-c", c.printingMetrics(container{}, script)).Output()
		if got := fmt.Sprint(string(out), err); got != want {
			t.Errorf("%s: want %q, got %q", script, want, got)
		}
	}
}

func TestManyOperationsAreChosenByGroup(t *testing.T) {
	c := &conversion{document: parse(t, "kind: Experiment")}
	got := c.chooseOperation("l_", []operationGroup{{"conv", []string{"0", "1"}}, {"pool", []string{"2"}}}, maxChoices+1)
	if want := "$(KUBEFLOW_TRAINER_OPT_l_conv)$(KUBEFLOW_TRAINER_OPT_l_pool)"; got != want {
		t.Errorf("want %s, got %s", want, got)
	}
	want := []v1alpha1.Parameter{
		{Name: "l_op", SearchSpace: categorical("conv", "pool")},
		{Name: "l_conv", SearchSpace: categorical("0", "1"), When: &v1alpha1.ParameterCondition{Parameter: "l_op", Values: []string{"conv"}, Otherwise: new("")}},
		{Name: "l_pool", SearchSpace: categorical("2"), When: &v1alpha1.ParameterCondition{Parameter: "l_op", Values: []string{"pool"}, Otherwise: new("")}},
	}
	if !reflect.DeepEqual(c.spec.Parameters, want) {
		t.Errorf("want %+v, got %+v", want, c.spec.Parameters)
	}
}

func parse(t *testing.T, text string) *manifest.Document {
	t.Helper()
	documents, errs := manifest.Parse("test.yaml", []byte(text))
	if len(errs) > 0 {
		t.Fatal(errs.Err())
	}
	return documents[0]
}
