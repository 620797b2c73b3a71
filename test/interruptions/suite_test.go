// Package interruptions_test interrupts trials, and checks that this changes nothing but the time. The API server,
// the Job controller, the garbage collector and the controller's binary are real. Each test plays the kubelet.
package interruptions_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/go-logr/logr"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/localcluster/controlplane"
)

const root = "../.."

// patience bounds each wait. It is generous because CI machines are busy.
var patience = flag.Duration("patience", 90*time.Second, "How long to wait for each thing that should happen.")

// cluster serves all tests. The first one starts it.
var (
	cluster      sharedCluster
	startCluster = sync.OnceValue(cluster.start)
)

type sharedCluster struct {
	// Client is an administrator's, and has no cache.
	client.Client
	// watched is for polling, which would otherwise take most of the API server's time.
	watched client.Reader
	logs    logServer

	controllerBinary     string
	controllerKubeconfig string
	cleanups             []func() error
}

func TestMain(m *testing.M) {
	ctrllog.SetLogger(logr.Discard())
	// The tests mostly wait, so one for each core, which is the default, is far too few.
	if err := flag.Set("test.parallel", "20"); err != nil {
		panic(err)
	}
	code := m.Run()
	if err := cluster.stop(); err != nil {
		fmt.Fprintln(os.Stderr, "Stopping the cluster:", err)
		code = 1
	}
	os.Exit(code)
}

func needCluster(t *testing.T) {
	t.Helper()
	if assets := os.Getenv("KUBEBUILDER_ASSETS"); assets != "" {
		if _, err := os.Stat(controllerManagerPath()); err != nil {
			t.Skipf("%s has no kube-controller-manager. setup-envtest gives none; hack/assets.sh gets it where micromamba is installed.", assets)
		}
	}
	must(t, startCluster())
}

func controllerManagerPath() string {
	return filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kube-controller-manager")
}

func (c *sharedCluster) start() error {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "optjob-interruptions-")
	if err != nil {
		return err
	}
	c.onStop(func() error { return os.RemoveAll(dir) })
	if err := dependOn("controller", "crds", "policies", "kustomize"); err != nil {
		return err
	}
	c.controllerBinary = filepath.Join(dir, "optjob-controller")
	if err := run(exec.CommandContext(ctx, "go", "build", "-o", c.controllerBinary, root+"/controller")); err != nil {
		return err
	}

	cp, err := controlplane.Start(ctx, controlplane.Options{})
	if err != nil {
		return err
	}
	c.onStop(cp.Stop)
	if err := c.install(ctx, cp); err != nil {
		return err
	}
	if err := c.connect(ctx, cp); err != nil {
		return err
	}
	stopLogs, err := c.logs.start(ctx, c.Client, cp.KubeletTLS())
	if err != nil {
		return err
	}
	c.onStop(stopLogs)

	// It starts last, because the garbage collector looks for new kinds only every 30 seconds.
	manager, err := startProcess(filepath.Join(dir, "manager.log"), controllerManagerPath(),
		"--kubeconfig", cp.Kubeconfig(), "--controllers=job-controller,garbage-collector-controller",
		"--leader-elect=false", "--bind-address=127.0.0.1", "--secure-port=0", "--kube-api-qps=500", "--kube-api-burst=500")
	if err != nil {
		return err
	}
	c.onStop(manager.kill)
	return nil
}

func (c *sharedCluster) install(ctx context.Context, cp *controlplane.ControlPlane) (err error) {
	if err := cp.Install(ctx, root+"/kustomize/default"); err != nil {
		return err
	}
	// Nothing aggregates roles here, so the one for bare Pods gets a binding of its own.
	if err := errors.Join(
		run(cp.Kubectl(ctx, "apply", "--filename", root+"/kustomize/components/workloads/roles.yaml")),
		run(cp.Kubectl(ctx, "create", "clusterrolebinding", "bare-pods",
			"--clusterrole=optjob-workloads-pods", "--serviceaccount=optjob-system:optjob-controller")),
	); err != nil {
		return err
	}
	c.controllerKubeconfig, err = cp.ServiceAccountKubeconfig(ctx, "optjob-system", "optjob-controller")
	return err
}

func (c *sharedCluster) connect(ctx context.Context, cp *controlplane.ControlPlane) (err error) {
	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), api.AddToScheme(scheme)); err != nil {
		return err
	}
	if c.Client, err = client.New(cp.Config, client.Options{Scheme: scheme}); err != nil {
		return err
	}
	watched, err := cache.New(cp.Config, cache.Options{Scheme: scheme})
	if err != nil {
		return err
	}
	for _, kind := range []client.Object{&api.OptimizationJob{}, &batchv1.Job{}, &corev1.Pod{}, &corev1.Event{}} {
		if _, err := watched.GetInformer(ctx, kind); err != nil {
			return err
		}
	}
	life, cancel := context.WithCancel(ctx)
	ended := make(chan error, 1)
	go func() { ended <- watched.Start(life) }()
	c.onStop(func() error {
		cancel()
		return <-ended
	})
	if !watched.WaitForCacheSync(ctx) {
		return errors.New("the watches did not start")
	}
	c.watched = watched
	return nil
}

func (c *sharedCluster) onStop(cleanup func() error) {
	c.cleanups = append([]func() error{cleanup}, c.cleanups...)
}

func (c *sharedCluster) stop() error {
	var errs []error
	for _, cleanup := range c.cleanups {
		errs = append(errs, cleanup())
	}
	return errors.Join(errs...)
}

// dependOn makes go test drop its cached result when a file under dirs changes. It cannot see what go build and
// kubectl read.
func dependOn(dirs ...string) error {
	var errs []error
	for _, dir := range dirs {
		errs = append(errs, filepath.WalkDir(filepath.Join(root, dir), func(path string, _ fs.DirEntry, err error) error {
			if err == nil {
				_, err = os.Stat(path)
			}
			return err
		}))
	}
	return errors.Join(errs...)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
