package commands

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/conformance"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/policyset"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/testreport"
)

type testOptions struct {
	policies            []string
	pattern             string
	mutate              bool
	minCoverage         float64
	output              *format[func(io.Writer, *testreport.Report) error]
	cluster             bool
	throwawayNamespaces bool
	verbose             bool
	connection          *genericclioptions.ConfigFlags
}

func newTestCommand(streams genericiooptions.IOStreams) *cobra.Command {
	o := testOptions{connection: &genericclioptions.ConfigFlags{KubeConfig: new(""), Context: new(""), Namespace: new(""), Timeout: new("1m")}}
	cmd := &cobra.Command{
		Use:   "test [DIR]...",
		Short: "Run conformance cases, offline or against a cluster",
		Long: `Run the admission cases in each DIR, or optjob's own, and report which rules they trip.

A case's base is the first bases/NAME.yaml beside it or in a folder above, or else one of optjob's. Cases that use an
OptimizationPolicy are skipped where that CRD is absent. With cases of your own, --mutate and --min-coverage leave out
optjob's unchanged rules, and --policies needs no copy of the OptimizationJob CRD.
A server reports only one denial, so a case fails offline if that could be another than it expects.

A cluster does not say which rule spoke, so there a case counts for the rules that it trips offline. Cases that expect
something of the audit log are skipped there.

--throwaway-namespaces needs the rights to create, read and delete namespaces, to grant what user.may names, to impersonate,
to create SubjectAccessReviews, and to read policies and bindings. optjob starts no trial for the jobs that it stores, but other
kinds are seen by their controllers. After a killed run: kubectl delete namespaces -l trainer.kubeflow.org/conformance-run

JSON has these keys:
  cases[], checks[]  name, file, line, source, status, message
  rules[]            id, owner, file, line, source, tripped
  warnings[], summary

Exits 0 if all is well, 2 if the cases could not be run, and 1 if a case failed, a policy is inert, or --mutate or
--min-coverage found a gap.`,
		Example: `  # Does our overlay still enforce all of optjob's rules?
  kubectl optjob test --policies overlays/prod

  # Does it enforce our own?
  kubectl optjob test --policies overlays/prod cases

  # Do our cases need every rule of our chart?
  helm template --include-crds chart | kubectl optjob test --policies - --mutate -o github cases

  # Does the cluster? This stores nothing.
  kubectl optjob test --cluster --context prod -n research`,
		RunE: func(cmd *cobra.Command, dirs []string) error {
			for _, name := range []string{"throwaway-namespaces", "kubeconfig", "context", "namespace", "request-timeout"} {
				if cmd.Flags().Changed(name) && !o.cluster {
					return fmt.Errorf("--%s needs --cluster", name)
				}
			}
			if o.mutate && o.cluster {
				return errors.New("--mutate works offline; leave --cluster out")
			}
			if inRange := o.minCoverage >= 0 && o.minCoverage <= 100; !inRange {
				return errors.New("--min-coverage takes a percentage from 0 to 100")
			}
			return o.run(cmd.Context(), dirs, streams)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.policies, "policies", nil, policyset.Usage)
	flags.StringVar(&o.pattern, "run", "", "run only the cases whose name or file matches this regular expression `PATTERN`")
	flags.BoolVar(&o.mutate, "mutate", false, "replace each rule, and each condition in a rule or variable, with a constant in turn, and require a case to fail")
	flags.Float64Var(&o.minCoverage, "min-coverage", 0, "require the cases to trip this `PERCENT` of the rules")
	o.output = addFormatFlag(cmd, testreport.Formats, "text")
	flags.BoolVar(&o.cluster, "cluster", false, "ask the cluster, by dry run")
	flags.BoolVar(&o.throwawayNamespaces, "throwaway-namespaces", false,
		"with --cluster, also run the cases that need stored objects, in namespaces that are then deleted")
	flags.BoolVarP(&o.verbose, "verbose", "v", false, "list every case, and every rule that no case trips")
	o.connection.AddFlags(flags)
	return cmd
}

func (o testOptions) run(ctx context.Context, dirs []string, streams genericiooptions.IOStreams) error {
	suite, err := loadCases(dirs)
	if err != nil {
		return err
	}
	cases, err := o.choose(suite)
	if err != nil {
		return err
	}
	set, err := o.installed(streams.In, dirs, suite)
	if err != nil {
		return err
	}
	offline, err := conformance.NewOffline(set.Objects...)
	if err != nil {
		return set.Explain(err)
	}
	outcomes := offline.RunSuite(ctx, cases, suite)
	var cleanup error
	if o.cluster {
		predicted := outcomes
		if outcomes, cleanup = o.runOnCluster(ctx, cases); outcomes == nil {
			return cleanup
		}
		// A cluster does not say which rule spoke, but it gave the message that these rules give offline.
		for i := range outcomes {
			if outcomes[i].Passed() {
				result := predicted[i].Result
				result.Doubts = nil
				outcomes[i].Tripped = cases[i].Judge(result).Tripped
			}
		}
	}
	report := testreport.New(set, offline.Chain(), outcomes)
	if report.Verbose = o.verbose; !o.cluster {
		report.WarnOfGaps(outcomes)
	}
	if err := o.gate(ctx, report, offline, outcomes, len(dirs) > 0); err != nil {
		return errors.Join(err, cleanup)
	}
	switch err := errors.Join(o.output.writer()(streams.Out, report), cleanup); {
	case err != nil:
		return err
	case report.Summary.Passed+report.Summary.Failed == 0:
		return errors.New("every case was skipped")
	case report.Summary.Failed+report.Summary.FailedChecks > 0:
		return errFailed
	}
	return nil
}

func (o testOptions) choose(suite []*conformance.Case) ([]*conformance.Case, error) {
	pattern, err := regexp.Compile(o.pattern)
	if err != nil {
		return nil, fmt.Errorf("--run: %w", err)
	}
	cases := slices.DeleteFunc(slices.Clone(suite), func(c *conformance.Case) bool { return !pattern.MatchString(c.Name) && !pattern.MatchString(c.File) })
	if len(cases) == 0 {
		return nil, fmt.Errorf("--run %q matches the name or file of none of the %d cases", o.pattern, len(suite))
	}
	return cases, nil
}

func loadCases(dirs []string) (cases []*conformance.Case, err error) {
	if len(dirs) == 0 {
		return conformance.Load(conformance.BuiltIn())
	}
	for _, dir := range dirs {
		if info, err := os.Stat(dir); err != nil {
			return nil, err
		} else if !info.IsDir() {
			return nil, fmt.Errorf("%s is not a directory; name the directory that holds the cases", dir)
		}
		// With the bases of the parent, one topic of a suite can run alone.
		loaded, failure := conformance.Load(folderAt(dir), folderAt(filepath.Join(dir, "..")), conformance.BuiltIn())
		cases, err = append(cases, loaded...), errors.Join(err, failure)
	}
	return cases, err
}

func folderAt(dir string) conformance.Folder {
	return conformance.Folder{FS: os.DirFS(dir), Name: filepath.ToSlash(dir)}
}

// installed leaves out the directories of the cases, whose bases are not installed.
func (o testOptions) installed(stdin io.Reader, dirs []string, suite []*conformance.Case) (*policyset.Set, error) {
	paths := slices.DeleteFunc(o.policies, func(path string) bool { return path == "" })
	if len(paths) == 0 {
		objects, err := admit.EmbeddedWithQuota()
		return &policyset.Set{Objects: objects}, err
	}
	set, err := policyset.Read(stdin, paths, dirs...)
	// optjob's own cases ask whether the set keeps its rules, so for them nothing may be added.
	if err != nil || len(dirs) == 0 {
		return set, err
	}
	var kinds []schema.GroupVersionKind
	for _, c := range suite {
		// A case about an OptimizationPolicy is skipped without the quota component.
		if kind := c.Kind(); kind.Kind == v1alpha1.OptimizationJobKind {
			kinds = append(kinds, kind)
		}
	}
	set.Objects, err = set.WithCRDsFor(kinds)
	return set, err
}
