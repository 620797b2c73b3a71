package commands

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"github.com/optjob/optjob/hack/internal/metricfile"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/check"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/priors"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/source"
)

func newContinueCommand(streams genericiooptions.IOStreams) *cobra.Command {
	var from []string
	cmd := &cobra.Command{
		Use:   "continue NEW.yaml --from NAME|FILE...",
		Short: "Print a new job that learns from earlier results",
		Long: `Continue prints the manifest with priorTrials, and says how many results it took and why it left any out.

They come from jobs on the cluster, from saved jobs, or from CSV files: those of kubectl optjob trials, those of Optuna's
trials_dataframe(), and those with a column for each parameter and objective. The exit code is 1 if it could take none.
Of a job it takes the mean of each point's runs, and marks the trials that were pruned.
A file may have 100,000 rows. Of more than 200 results, it keeps the best 100 and an even sample of the rest.`,
		Example: `  kubectl optjob continue wider.yaml --from bert | kubectl apply --server-side -f -
  kubectl optjob continue wider.yaml --from saved.yaml optuna.csv`,
		Args: cobra.MinimumNArgs(1),
	}
	connection, format := addConnectionFlags(cmd), addFormatFlag(cmd, display.Manifests, "yaml")
	cmd.Flags().StringArrayVar(&from, "from", nil, "take results from this `NAME|FILE`, and from any that follow it")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(from) == 0 {
			return errors.New("say where the results come from, with --from NAME or --from FILE")
		}
		documents, unreadable := manifest.Read(streams.In, args[0])
		if len(unreadable) > 0 {
			return unreadable[0]
		}
		var objects []*unstructured.Unstructured
		for _, document := range documents {
			if len(document.Warnings) > 0 {
				return document.Warnings[0]
			} else if object := document.Object(); object != nil {
				objects = append(objects, object)
			}
		}
		at := slices.IndexFunc(objects, source.IsJob)
		if at < 0 || slices.ContainsFunc(objects[at+1:], source.IsJob) {
			return fmt.Errorf("%s must hold exactly one OptimizationJob", args[0])
		}
		// A saved job that was edited serves as the new one, without what the server added.
		written := objects[at]
		delete(written.Object, "status")
		for _, field := range []string{"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"} {
			unstructured.RemoveNestedField(written.Object, "metadata", field)
		}
		job, err := admitted(cmd, streams, written)
		if err != nil {
			return err
		}

		results := priors.OfJob(job)
		for _, origin := range append(from, args[1:]...) {
			more, err := resultsAt(cmd, connection, origin, job)
			if err != nil {
				return err
			}
			results = append(results, more...)
		}
		selection, err := priors.Select(job, results)
		if err != nil {
			return err
		}
		fmt.Fprintln(streams.ErrOut, display.PrintableLines(strings.Join(selection.Summary(), "\n")))
		if len(selection.Taken) == 0 {
			return errFailed
		}
		spec, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&api.OptimizationJobSpec{PriorTrials: selection.Taken})
		if err == nil {
			err = unstructured.SetNestedField(written.Object, spec["priorTrials"], "spec", "priorTrials")
		}
		if err == nil {
			_, err = admitted(cmd, streams, written)
		}
		if err != nil {
			return err
		}
		return format.writer()(streams.Out, objects)
	}
	return cmd
}

// admitted returns a job with its defaults, or prints why check refuses it.
func admitted(cmd *cobra.Command, streams genericiooptions.IOStreams, written *unstructured.Unstructured) (*api.OptimizationJob, error) {
	var text strings.Builder
	if err := display.Manifests["yaml"](&text, []*unstructured.Unstructured{written}); err != nil {
		return nil, err
	}
	report, err := check.Run(cmd.Context(), check.Options{Stdin: strings.NewReader(text.String()), Paths: []string{"-"}, Keep: true})
	if err != nil {
		return nil, err
	} else if verdict(report) == nil {
		return source.Decode(report.Results[0].Stored)
	}
	for _, finding := range report.Results[0].Findings {
		if finding.Severity == check.Error {
			fmt.Fprintln(streams.ErrOut, display.Printable("The new job would be refused: "+strings.TrimPrefix(finding.Field+": "+finding.Message, ": ")))
		}
	}
	return nil, errFailed
}

// resultsAt takes a name with a dot for a file, since no job has one.
func resultsAt(cmd *cobra.Command, connection *genericclioptions.ConfigFlags, origin string, job *api.OptimizationJob) (results []priors.Result, err error) {
	var earlier []*api.OptimizationJob
	switch name := jobName(origin); {
	case metricfile.IsTableName(origin):
		file, err := os.Open(origin)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return priors.OfTable(origin, file, &job.Spec)
	case origin == "-" || strings.ContainsAny(name, "./"):
		earlier, err = source.Saved(cmd.InOrStdin(), origin)
	default:
		cluster, openErr := source.Open(connection)
		if earlier = make([]*api.OptimizationJob, 1); openErr == nil {
			earlier[0], err = cluster.Get(cmd.Context(), name)
		}
		err = cmp.Or(openErr, err)
	}
	if err != nil {
		return nil, err
	}
	for _, each := range earlier {
		results = append(results, priors.OfJob(each)...)
	}
	return results, nil
}
