package preview

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/plan"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/results"
)

// noUID stands for the UID that the server has yet to give.
const noUID = "00000000-0000-0000-0000-000000000000"

// Write prints a YAML document: up to count points as a comment, and then the first child. The job must have been admitted.
func Write(w io.Writer, job *api.OptimizationJob, count int) error {
	var notes []string
	if job = job.DeepCopy(); job.UID == "" {
		job.UID = noUID
		if seededByUID(job) {
			notes = append(notes, fmt.Sprintf("A real job draws other points, unless you set searchAlgorithm.%s.seed.", plan.AlgorithmOf(job).Name))
		}
		notes = append(notes, "The job's UID, and the hash of it in a child's name, will differ.")
	}
	trials, cutShort := firstTrials(job, count)
	if len(trials) == 0 {
		return fmt.Errorf("OptimizationJob %s would start no trial", job.Name)
	} else if cutShort {
		notes = slices.Insert(notes, 0, "Later points depend on the results of these.")
	}
	if job.Spec.Repeats != nil {
		notes = append(notes, "These are first runs. Those that repeats adds come between or after them.")
	}
	about, err := describeSpace(job)
	if err != nil {
		return err
	}
	notes = append(about, notes...)
	child, err := results.Child(job, trials[0])
	if err != nil {
		return err
	}

	names := job.Spec.ParameterNames()
	rows := [][]string{append([]string{"INDEX"}, names...)}
	for _, trial := range trials {
		row := []string{strconv.Itoa(int(trial.Index))}
		for _, name := range names {
			value, _ := trial.Parameter(name)
			row = append(row, value)
		}
		rows = append(rows, row)
	}
	var comment strings.Builder
	fmt.Fprintf(&comment, "%s: %d of up to %d trials, by %s\n\n", job.Name, len(trials), job.Spec.NumTrials, plan.AlgorithmOf(job).Name)
	if err := display.Table(&comment, rows); err != nil {
		return err
	}
	fmt.Fprintf(&comment, "\n%s\n", strings.Join(append(notes, "The first child:"), "\n"))
	for line := range strings.Lines(comment.String()) {
		fmt.Fprintln(w, strings.TrimSpace("# "+line))
	}
	return display.Manifests["yaml"](w, []*unstructured.Unstructured{child})
}

func seededByUID(job *api.OptimizationJob) bool {
	other := job.DeepCopy()
	other.UID += "x"
	return !ptr.Equal(plan.AlgorithmOf(job).Seed, plan.AlgorithmOf(other).Seed)
}
