// Package controlplane runs a real etcd and kube-apiserver on loopback, and installs manifests in them.
package controlplane

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

const (
	loopback = "127.0.0.1"
	// patience bounds each wait. It is generous because CI machines are busy.
	patience = 2 * time.Minute
	// credentialLifetime outlasts any local cluster, because nothing renews a token or a certificate.
	credentialLifetime = 365 * 24 * time.Hour
)

// Options configures Start.
type Options struct {
	// Assets is the directory that holds etcd, kube-apiserver and kubectl. Empty means KUBEBUILDER_ASSETS.
	Assets string
	// AuditLog, if set, is a file to which the server writes the metadata of each create.
	AuditLog string
}

// ControlPlane is a running API server with RBAC on, and no controller manager, scheduler or node.
type ControlPlane struct {
	// Config is an administrator's, with no client-side rate limit.
	Config *rest.Config

	assets     string
	auditLog   string
	dir        string
	kubeconfig string
	kubeletTLS *tls.Config
	etcd       string
	processes  envtest.ControlPlane
	client     client.Client
}

// Start returns once the API server is ready. The context bounds the start only: Stop ends the processes.
func Start(ctx context.Context, opts Options) (*ControlPlane, error) {
	assets := cmp.Or(opts.Assets, os.Getenv("KUBEBUILDER_ASSETS"))
	if assets == "" {
		return nil, errors.New("KUBEBUILDER_ASSETS is not set; hack/assets.sh prints a value for it")
	}
	assets, err := filepath.Abs(assets)
	if err != nil {
		return nil, err
	}
	for _, name := range []string{"etcd", "kube-apiserver", "kubectl"} {
		if _, err := exec.LookPath(filepath.Join(assets, name)); err != nil {
			return nil, fmt.Errorf("%s must hold etcd, kube-apiserver and kubectl: %w", assets, err)
		}
	}
	dir, err := os.MkdirTemp("", "optjob-controlplane-")
	if err != nil {
		return nil, err
	}
	cp := &ControlPlane{assets: assets, auditLog: opts.AuditLog, dir: dir}
	if err := cp.start(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("starting the control plane: %w", err), cp.Stop())
	}
	return cp, nil
}

func (cp *ControlPlane) start(ctx context.Context) (err error) {
	certFile, keyFile := filepath.Join(cp.dir, "cluster.crt"), filepath.Join(cp.dir, "cluster.key")
	if cp.kubeletTLS, err = newClusterKey(certFile, keyFile); err != nil {
		return err
	}
	// Another process can take a port between its being chosen and its being bound.
	for range 3 {
		if err = cp.startProcesses(certFile, keyFile); err == nil || ctx.Err() != nil {
			break
		}
	}
	if err != nil {
		return err
	}

	admin, err := cp.processes.AddUser(envtest.User{Name: "admin", Groups: []string{"system:masters"}}, &rest.Config{QPS: -1})
	if err != nil {
		return err
	}
	cp.Config = admin.Config()
	cp.kubeconfig, err = cp.writeKubeconfig(&clientcmdapi.AuthInfo{
		ClientCertificateData: cp.Config.CertData,
		ClientKeyData:         cp.Config.KeyData,
	})
	if err != nil {
		return err
	}

	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), apiextensionsv1.AddToScheme(scheme)); err != nil {
		return err
	}
	if cp.client, err = client.New(cp.Config, client.Options{Scheme: scheme}); err != nil {
		return err
	}
	return await(ctx, "the default namespace", func(ctx context.Context) error {
		return cp.client.Get(ctx, client.ObjectKey{Name: metav1.NamespaceDefault}, &corev1.Namespace{})
	})
}

// Stop ends the processes and removes every file of the control plane, kubeconfigs included.
func (cp *ControlPlane) Stop() error {
	return errors.Join(cp.processes.Stop(), os.RemoveAll(cp.dir))
}

// RestartAPIServer stops the API server, calls meanwhile, and starts it again with the same address, keys and data.
func (cp *ControlPlane) RestartAPIServer(meanwhile func()) error {
	if err := cp.processes.APIServer.Stop(); err != nil {
		return err
	}
	meanwhile()
	return cp.processes.APIServer.Start()
}

// await repeats check until it succeeds.
func await(ctx context.Context, what string, check func(context.Context) error) error {
	var last error
	err := wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, patience, true, func(ctx context.Context) (bool, error) {
		last = check(ctx)
		return last == nil, nil
	})
	if err != nil {
		return fmt.Errorf("waiting for %s: %w", what, errors.Join(err, last))
	}
	return nil
}
