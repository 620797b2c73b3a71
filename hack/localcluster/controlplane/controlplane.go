// Package controlplane runs a real etcd and kube-apiserver on loopback, and installs manifests in them.
package controlplane

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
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
}

// ControlPlane is a running API server with RBAC on, and no controller manager, scheduler or node.
type ControlPlane struct {
	// Config is an administrator's, with no client-side rate limit.
	Config *rest.Config

	assets     string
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
	cp := &ControlPlane{assets: assets, dir: dir}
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

func (cp *ControlPlane) startProcesses(certFile, keyFile string) error {
	addresses, err := freeAddresses(2)
	if err != nil {
		return err
	}
	// Whoever can write to etcd can have the node run a command, so only its health is served without the key.
	health, store := &url.URL{Scheme: "http", Host: addresses[0]}, "https://"+addresses[1]
	log := &tail{}
	etcd := &envtest.Etcd{Path: filepath.Join(cp.assets, "etcd"), URL: health, StartTimeout: patience, Err: log}
	etcd.Configure().
		Set("listen-metrics-urls", health.String()).
		Set("listen-client-urls", store).
		Set("advertise-client-urls", store).
		Set("listen-peer-urls", "https://"+loopback+":0").
		Set("enable-grpc-gateway", "false")
	for _, prefix := range []string{"", "peer-"} {
		etcd.Configure().
			Set(prefix+"client-cert-auth", "true").
			Set(prefix+"trusted-ca-file", certFile).
			Set(prefix+"cert-file", certFile).
			Set(prefix+"key-file", keyFile)
	}

	// Left to itself, envtest makes new keys at each start, and clients would not get back in after a restart.
	keys, err := os.MkdirTemp(cp.dir, "apiserver-")
	if err != nil {
		return err
	}
	server := &envtest.APIServer{Path: filepath.Join(cp.assets, "kube-apiserver"), CertDir: keys, StartTimeout: patience, Err: log}
	server.Configure().
		Set("etcd-servers", store).
		Set("enable-admission-plugins", "OwnerReferencesPermissionEnforcement").
		Set("kubelet-preferred-address-types", string(corev1.NodeInternalIP)).
		// The default address needs a default route, and the endpoint reconciler refuses loopback.
		Set("advertise-address", loopback).
		Set("endpoint-reconciler-type", "none").
		// Without this, one open watch holds the shutdown up for a minute.
		Set("shutdown-send-retry-after", "true")
	server.Configure().
		Set("etcd-cafile", certFile).Set("etcd-certfile", certFile).Set("etcd-keyfile", keyFile).
		Set("kubelet-certificate-authority", certFile).Set("kubelet-client-certificate", certFile).Set("kubelet-client-key", keyFile)

	cp.etcd, cp.processes = store, envtest.ControlPlane{Etcd: etcd, APIServer: server}
	if err := cp.processes.Start(); err != nil {
		return errors.Join(fmt.Errorf("%w; the log ends:\n%s", err, log), cp.processes.Stop())
	}
	return nil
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

// Etcd returns the address of the API server's store, and the configuration that a client of it needs.
func (cp *ControlPlane) Etcd() (string, *tls.Config) {
	return cp.etcd, &tls.Config{Certificates: cp.kubeletTLS.Certificates, RootCAs: cp.kubeletTLS.ClientCAs}
}

// Kubeconfig returns the path of an administrator's kubeconfig.
func (cp *ControlPlane) Kubeconfig() string { return cp.kubeconfig }

// KubeletTLS returns the server configuration for a kubelet on loopback that only this API server can call.
func (cp *ControlPlane) KubeletTLS() *tls.Config { return cp.kubeletTLS.Clone() }

// Kubectl returns a command that runs kubectl as an administrator, apart from the user's own settings and cache.
func (cp *ControlPlane) Kubectl(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(cp.assets, "kubectl"), args...)
	cmd.Env = append(os.Environ(), "KUBECONFIG="+cp.kubeconfig, "KUBECACHEDIR="+filepath.Join(cp.dir, "cache"), "KUBERC=off")
	return cmd
}

// ServiceAccountKubeconfig returns the path of a kubeconfig with a token of an existing ServiceAccount.
func (cp *ControlPlane) ServiceAccountKubeconfig(ctx context.Context, namespace, name string) (path string, err error) {
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	request := &authenticationv1.TokenRequest{
		Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(credentialLifetime.Seconds()))},
	}
	if err := cp.client.SubResource("token").Create(ctx, account, request); err != nil {
		return "", fmt.Errorf("requesting a token for ServiceAccount %s/%s: %w", namespace, name, err)
	}
	return cp.writeKubeconfig(&clientcmdapi.AuthInfo{Token: request.Status.Token})
}

func (cp *ControlPlane) writeKubeconfig(user *clientcmdapi.AuthInfo) (string, error) {
	const name = "localcluster"
	dir, err := os.MkdirTemp(cp.dir, "user-")
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "kubeconfig")
	return path, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: cp.Config.Host, CertificateAuthorityData: cp.Config.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: user},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	}, path)
}

// freeAddresses returns n different loopback addresses that nothing listens on.
func freeAddresses(n int) ([]string, error) {
	var addresses []string
	for range n {
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.ParseIP(loopback)})
		if err != nil {
			return nil, err
		}
		defer func() { _ = listener.Close() }()
		addresses = append(addresses, listener.Addr().String())
	}
	return addresses, nil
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
