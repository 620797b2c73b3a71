// Command optjob-controller runs the trials of OptimizationJobs and records their results.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"github.com/optjob/optjob/controller/internal/reconciler"
)

func main() {
	options := ctrl.Options{LeaderElectionID: reconciler.Name, LeaderElectionReleaseOnCancel: true}
	flag.BoolVar(&options.LeaderElection, "leader-elect", false, "Work only while holding a lease, so that several replicas can run.")
	flag.StringVar(&options.LeaderElectionNamespace, "leader-election-namespace", "", "The namespace of the lease. Unset means the pod's own.")
	flag.StringVar(&options.Metrics.BindAddress, "metrics-bind-address", "0", "The address that serves metrics, or 0 for none.")
	flag.StringVar(&options.HealthProbeBindAddress, "health-probe-bind-address", ":8081", "The address that serves /healthz and /readyz, or 0 for none.")
	flag.BoolVar(&options.Metrics.SecureServing, "metrics-secure", true, "Serve metrics over HTTPS, to clients that may get /metrics.")
	flag.StringVar(&options.Metrics.CertDir, "metrics-cert-path", "", "A folder with tls.crt and tls.key for metrics. Unset means a self-signed certificate.")
	var namespaces []string
	flag.Func("namespaces", "The namespaces to work in, separated by commas. Unset means all.", func(list string) error {
		for name := range strings.SplitSeq(list, ",") {
			name = strings.TrimSpace(name)
			if len(validation.IsDNS1123Label(name)) > 0 {
				return fmt.Errorf("%q is not the name of a namespace", name)
			}
			namespaces = append(namespaces, name)
		}
		return nil
	})
	var logging zap.Options
	logging.BindFlags(flag.CommandLine)
	flag.Parse()
	ctrl.SetLogger(zap.New(zap.UseFlagOptions(&logging)))

	// Most of the heap is the garbage of reading logs and histories. Collecting it sooner costs little, and lowers the peak.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}

	if err := run(options, namespaces); err != nil {
		fmt.Fprintln(os.Stderr, reconciler.Name+":", err)
		os.Exit(1)
	}
}

func run(options ctrl.Options, namespaces []string) error {
	if options.Metrics.SecureServing {
		options.Metrics.FilterProvider = guardMetrics
	}
	config, err := ctrl.GetConfig()
	if err != nil {
		return err
	}
	if options.Scheme, err = reconciler.NewScheme(); err != nil {
		return err
	}
	if options.Cache, err = reconciler.CacheOptions(namespaces); err != nil {
		return err
	}
	// Applied together with its CRD, the controller can start before the API server serves that.
	var mgr ctrl.Manager
	err = retry.OnError(wait.Backoff{Duration: time.Second, Steps: 15}, meta.IsNoMatchError, func() (err error) {
		mgr, err = ctrl.NewManager(config, options)
		return err
	})
	if err != nil {
		return err
	}
	if err := errors.Join(reconciler.Setup(mgr), mgr.AddHealthzCheck("ping", healthz.Ping), mgr.AddReadyzCheck("ping", healthz.Ping)); err != nil {
		return err
	}
	return mgr.Start(ctrl.SetupSignalHandler())
}
