// Command optjob-controller runs the trials of OptimizationJobs and records their results.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/optjob/optjob/controller/reconciler"
)

func main() {
	options := ctrl.Options{LeaderElectionID: reconciler.Name, LeaderElectionReleaseOnCancel: true, Metrics: metricsserver.Options{}}
	flag.BoolVar(&options.LeaderElection, "leader-elect", false, "Work only while holding a lease, so that several replicas can run.")
	flag.StringVar(&options.LeaderElectionNamespace, "leader-election-namespace", "", "The namespace of the lease. Unset means the pod's own.")
	flag.StringVar(&options.Metrics.BindAddress, "metrics-bind-address", "0", "The address that serves metrics, or 0 for none.")
	flag.StringVar(&options.HealthProbeBindAddress, "health-probe-bind-address", ":8081", "The address that serves /healthz and /readyz, or 0 for none.")
	var logging zap.Options
	logging.BindFlags(flag.CommandLine)
	flag.Parse()
	ctrl.SetLogger(zap.New(zap.UseFlagOptions(&logging)))

	if err := run(options); err != nil {
		fmt.Fprintln(os.Stderr, reconciler.Name+":", err)
		os.Exit(1)
	}
}

func run(options ctrl.Options) error {
	config, err := ctrl.GetConfig()
	if err != nil {
		return err
	}
	if options.Scheme, err = reconciler.NewScheme(); err != nil {
		return err
	}
	if options.Cache, err = reconciler.CacheOptions(); err != nil {
		return err
	}
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	if err := errors.Join(reconciler.Setup(mgr), mgr.AddHealthzCheck("ping", healthz.Ping), mgr.AddReadyzCheck("ping", healthz.Ping)); err != nil {
		return err
	}
	return mgr.Start(ctrl.SetupSignalHandler())
}
