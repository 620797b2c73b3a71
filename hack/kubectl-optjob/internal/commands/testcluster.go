package commands

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/optjob/optjob/hack/internal/admit/conformance"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/source"
)

// runOnCluster returns both outcomes and an error if only the cleaning up failed.
func (o testOptions) runOnCluster(ctx context.Context, cases []*conformance.Case) (outcomes []conformance.Outcome, err error) {
	config, namespace, err := source.Connect(o.connection)
	if err != nil {
		return nil, err
	}
	cluster, err := conformance.NewCluster(config, conformance.ClusterOptions{Namespace: namespace, ThrowawayNamespaces: o.throwawayNamespaces})
	if err != nil {
		return nil, err
	}
	// An interrupt must reach Close. A second one ends the program.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer func() {
		stop()
		err = errors.Join(err, cluster.Close(ctx))
	}()
	if err := cluster.Store(ctx, cases); err != nil {
		return nil, err
	}
	cluster.Settle(ctx)
	for _, c := range cases {
		outcome := cluster.Run(ctx, c)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if outcome.Unanswered {
			return nil, fmt.Errorf("%s: %s", c, outcome.Failure)
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}
