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
	var from, settings, columns []string
	cmd := &cobra.Command{
		Use:   "continue NEW.yaml --from NAME|FILE...",
		Short: "Print a new job that learns from earlier results",
		Long: `Continue prints the manifest with priorTrials, and says how many results it took and why it left any out.

They come from jobs on the cluster, from saved jobs, or from CSV files: the exports of kubectl optjob trials, W&B, Ray Tune, MLflow
and Optuna, and those with a column for each parameter and objective. The exit code is 1 if it could take none.
Of a job it takes the mean of each point's runs, and marks the trials that were pruned.
A file may have 100,000 rows. Of more than 200 results, it keeps the best 100 and an even sample of the rest.`,
		Example: `  kubectl optjob continue wider.yaml --from bert | kubectl apply --server-side -f -
  kubectl optjob continue wider.yaml --from saved.yaml wandb.csv --set optimizer=adam
  kubectl optjob continue wider.yaml --from optuna.csv --column val_loss=value`,
		Args: cobra.MinimumNArgs(1),
	}
	connection, format := addConnectionFlags(cmd), addFormatFlag(cmd, display.Manifests, "yaml")
	cmd.Flags().StringArrayVar(&from, "from", nil, "take results from this `NAME|FILE`, and from any that follow it")
	cmd.Flags().StringArrayVar(&settings, "set", nil, "give `NAME=VALUE` to the results that have no value for that parameter")
	cmd.Flags().StringArrayVar(&columns, "column", nil, "take a metric from a column of another name, given as `METRIC=COLUMN`")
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
		unstructured.RemoveNestedField(written.Object, "metadata", "annotations", api.AnnotationHistory)
		job, err := admitted(cmd, streams, written)
		if err != nil {
			return err
		}

		values, err := pairs("--set", settings, job.Spec.ParameterNames())
		if err != nil {
			return err
		}
		metricColumns, err := pairs("--column", columns, job.Spec.MetricNames())
		if err != nil {
			return err
		}
		results := priors.OfJob(job)
		for _, origin := range append(from, args[1:]...) {
			more, err := resultsAt(cmd, connection, origin, job, metricColumns)
			if err != nil {
				return err
			}
			results = append(results, more...)
		}
		for _, parameter := range job.Spec.Parameters {
			if value := values[parameter.Name]; value != "" {
				priors.SetMissing(results, parameter, value)
			}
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

// pairs reads the NAME=VALUE of a flag that takes some names.
func pairs(flag string, given, names []string) (map[string]string, error) {
	values := map[string]string{}
	for _, pair := range given {
		name, value, _ := strings.Cut(pair, "=")
		if !slices.Contains(names, name) || value == "" {
			return nil, fmt.Errorf("%s %q needs a name, = and a value; the names are %s", flag, pair, strings.Join(names, ", "))
		}
		values[name] = value
	}
	return values, nil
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
func resultsAt(cmd *cobra.Command, connection *genericclioptions.ConfigFlags, origin string, job *api.OptimizationJob, metricColumns map[string]string) (results []priors.Result, err error) {
	if err := priors.RefuseDatabase(origin); err != nil {
		return nil, err
	}
	var earlier []*api.OptimizationJob
	switch name := jobName(origin); {
	case metricfile.IsTableName(origin):
		file, err := os.Open(origin)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return priors.OfTable(origin, file, &job.Spec, metricColumns)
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
