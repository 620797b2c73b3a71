package controlplane

import (
	"context"
	"crypto/tls"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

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
