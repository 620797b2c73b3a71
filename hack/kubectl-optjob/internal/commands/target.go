package commands

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/cli-runtime/pkg/genericclioptions"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/source"
)

// target is the job that a command's flags and arguments name, and the trial if the command takes one.
type target struct {
	connection *genericclioptions.ConfigFlags
	file       string
	takesTrial bool

	// These are set by the time that the command runs. The cluster is nil if the job came from a file.
	cluster *source.Cluster
	job     *api.OptimizationJob
	trial   string
}

// attach gives a command the flags and completions that name a job, and has the job loaded before it runs.
func (t *target) attach(cmd *cobra.Command) *cobra.Command {
	t.connection = addConnectionFlags(cmd)
	cmd.Flags().StringVarP(&t.file, "filename", "f", "", "read the job from this `FILE`, saved with kubectl get -o yaml, or - for standard input")
	cmd.ValidArgsFunction = completeWith(t.candidates)
	cmd.PreRunE = t.load
	return cmd
}

// attachLive is attach for a command that changes the job, and reads any arguments after its name itself.
func (t *target) attachLive(cmd *cobra.Command) *cobra.Command {
	t.connection = addConnectionFlags(cmd)
	cmd.ValidArgsFunction = completeWith(t.candidates)
	cmd.PreRunE = func(cmd *cobra.Command, args []string) (err error) {
		if t.cluster, err = source.Open(t.connection); err == nil {
			t.job, err = t.cluster.Get(cmd.Context(), jobName(args[0]))
		}
		return err
	}
	return cmd
}

// addConnectionFlags adds all of kubectl's, and shows the common ones in the help.
func addConnectionFlags(cmd *cobra.Command) *genericclioptions.ConfigFlags {
	return addFlagsOf(genericclioptions.NewConfigFlags(true), cmd)
}

func addFlagsOf(connection *genericclioptions.ConfigFlags, cmd *cobra.Command) *genericclioptions.ConfigFlags {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	connection.AddFlags(flags)
	flags.VisitAll(func(flag *pflag.Flag) {
		flag.Hidden = !slices.Contains([]string{"namespace", "context", "kubeconfig"}, flag.Name)
	})
	cmd.Flags().AddFlagSet(flags)
	completeConnection(cmd, connection)
	return connection
}

func (t *target) load(cmd *cobra.Command, args []string) (err error) {
	if len(args) > 2 || len(args) == 2 && !t.takesTrial {
		return fmt.Errorf("too many arguments; the usage is %s", cmd.UseLine())
	}
	name := ""
	if len(args) > 0 {
		name = jobName(args[0])
	}
	if len(args) > 1 {
		t.trial = args[1]
	}
	if t.file != "" {
		jobs, err := source.Saved(cmd.InOrStdin(), t.file)
		if err != nil {
			return err
		}
		// A file may make the job's name needless.
		if t.takesTrial && len(args) == 1 && !slices.ContainsFunc(jobs, func(job *api.OptimizationJob) bool { return job.Name == name }) {
			name, t.trial = "", args[0]
		}
		t.job, err = source.Pick(jobs, *t.connection.Namespace, name)
		return err
	}
	if name == "" {
		return errors.New("name a job, or a saved one with -f FILE")
	}
	if t.cluster, err = source.Open(t.connection); err == nil {
		t.job, err = t.cluster.Get(cmd.Context(), name)
	}
	if file, _ := os.Stat(name); err != nil && file != nil && !file.IsDir() {
		return fmt.Errorf("%w; to read the file %s, put -f before it", err, name)
	}
	return err
}

// jobName also takes what kubectl prints with -o name.
func jobName(arg string) string {
	if kind, name, ok := strings.Cut(arg, "/"); ok {
		kind, _, _ = strings.Cut(strings.ToLower(kind), ".")
		if slices.Contains([]string{"optjob", "optimizationjob", "optimizationjobs"}, kind) {
			return name
		}
	}
	return arg
}

// now is the zero time for a saved job, whose running trials have long ended.
func (t *target) now() time.Time {
	if t.cluster == nil {
		return time.Time{}
	}
	return time.Now()
}
