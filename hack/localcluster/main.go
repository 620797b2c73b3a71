// Localcluster runs optjob on this machine: a real API server and the real controller, with a stand-in for the
// node that runs each trial's command as a process of the current user.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	uberzap "go.uber.org/zap"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"github.com/optjob/optjob/hack/localcluster/controlplane"
	"github.com/optjob/optjob/hack/localcluster/node"
)

const noController = "none"

func main() {
	// Not the global flags: controller-runtime has a --kubeconfig there, which names a file to read.
	flags := flag.NewFlagSet("localcluster", flag.ExitOnError)
	kubeconfig := flags.String("kubeconfig", "", "`FILE` to create once the cluster is ready, and to remove when it stops (required)")
	controller := flags.String("controller", "", "`PATH` of the controller, or "+noController+" (default: optjob-controller beside this program)")
	_ = flags.Parse(os.Args[1:])
	if *kubeconfig == "" || flags.NArg() > 0 {
		flags.Usage()
		os.Exit(2)
	}

	// A closed output pipe, or a second Ctrl-C, must not cut the cleaning up short.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, _ := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	if err := run(ctx, *kubeconfig, *controller); err != nil {
		fmt.Fprintln(os.Stderr, "localcluster:", err)
		os.Exit(1)
	}
}

// run returns only after everything that it started has stopped.
func run(ctx context.Context, kubeconfig, controller string) error {
	level := uberzap.NewAtomicLevelAt(uberzap.ErrorLevel)
	ctrl.SetLogger(zap.New(zap.ConsoleEncoder(), zap.Level(level)))
	var c cluster
	err := c.serve(ctx, kubeconfig, controller)
	// The stand-in's watches and writes report being interrupted, which would bury the reason for stopping.
	level.SetLevel(uberzap.FatalLevel)
	if ctx.Err() != nil {
		// Whatever was under way failed because the user asked to stop.
		err = nil
	}
	for _, stop := range slices.Backward(c.stops) {
		err = errors.Join(err, stop())
	}
	return err
}

// cluster holds what is needed to undo each step that has been taken.
type cluster struct{ stops []func() error }

func (c *cluster) serve(ctx context.Context, kubeconfig, controller string) error {
	kubeconfig, err := filepath.Abs(kubeconfig)
	if err != nil {
		return err
	}
	if err := claimKubeconfig(kubeconfig); err != nil {
		return err
	}
	bin, err := executableDir()
	if err != nil {
		return err
	}
	if controller != noController {
		if controller, err = filepath.Abs(cmp.Or(controller, filepath.Join(bin, "optjob-controller"))); err != nil {
			return err
		}
		if _, err := exec.LookPath(controller); err != nil {
			return fmt.Errorf("cannot run the controller; `make build` builds it: %w", err)
		}
	}
	assets, err := enterCheckout(ctx, filepath.Dir(bin))
	if err != nil {
		return err
	}

	fmt.Println("Starting etcd and kube-apiserver")
	cp, err := controlplane.Start(ctx, controlplane.Options{Assets: assets})
	if err != nil {
		return err
	}
	c.stops = append(c.stops, cp.Stop)
	fmt.Println("Installing the TrainJob CRD and kustomize/default")
	if err := cp.InstallTrainer(ctx); err != nil {
		return err
	}
	if err := cp.Install(ctx, "kustomize/default"); err != nil {
		return err
	}
	standIn, err := node.Start(ctx, cp, node.Options{Relay: filepath.Join(bin, "optjob-relay")})
	if err != nil {
		return err
	}
	c.stops = append(c.stops, standIn.Stop)
	if standIn.NoMounts != nil {
		fmt.Printf("No mount namespaces (%v): the paths of volumes and termination logs work only in command, args and env\n", standIn.NoMounts)
	}
	var exited <-chan error
	if controller != noController {
		if exited, err = c.startController(ctx, cp, controller); err != nil {
			return err
		}
	}
	remove, err := publishKubeconfig(cp.Kubeconfig(), kubeconfig)
	if err != nil {
		return err
	}
	c.stops = append(c.stops, remove)

	fmt.Printf("Ready, with the kubeconfig in %s\nTrials' commands run on this machine, as you. Ctrl-C stops the cluster.\n", kubeconfig)
	select {
	case <-ctx.Done():
		return nil
	case err := <-exited:
		return fmt.Errorf("the controller stopped: %w", cmp.Or(err, errors.New("exit status 0")))
	}
}

func (c *cluster) startController(ctx context.Context, cp *controlplane.ControlPlane, path string) (<-chan error, error) {
	kubeconfig, err := cp.ServiceAccountKubeconfig(ctx, "optjob-system", "optjob-controller")
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, path, "--kubeconfig", kubeconfig, "--metrics-bind-address=0", "--health-probe-bind-address=0", "--zap-log-level=error")
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	// In a group of its own it misses Ctrl-C, so its exit cannot be mistaken for a crash.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 10 * time.Second
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	exited, stopped := make(chan error, 1), make(chan struct{})
	go func() {
		exited <- cmd.Wait()
		close(stopped)
	}()
	c.stops = append(c.stops, func() error {
		_ = cmd.Cancel() // It may have exited already.
		<-stopped
		return nil
	})
	return exited, nil
}

func executableDir() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	path, err = filepath.EvalSymlinks(path)
	return filepath.Dir(path), err
}

// enterCheckout makes root the working directory, where the go command finds Trainer's module, and returns the
// directory of the Kubernetes programs.
func enterCheckout(ctx context.Context, root string) (assets string, err error) {
	// The toolchain that built this program is at hand and new enough, which the installed one need not be.
	if os.Getenv("GOTOOLCHAIN") == "" {
		if err := os.Setenv("GOTOOLCHAIN", runtime.Version()); err != nil {
			return "", err
		}
	}
	cmd := exec.CommandContext(ctx, filepath.Join(root, "hack", "assets.sh"))
	cmd.Stderr = os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	out, err := cmd.Output()
	if errors.Is(err, os.ErrNotExist) {
		return "", fmt.Errorf("this program must be in the bin directory of an optjob checkout: %w", err)
	}
	if err != nil {
		return "", fmt.Errorf("hack/assets.sh: %w", err)
	}
	return strings.TrimSuffix(string(out), "\n"), os.Chdir(root)
}
