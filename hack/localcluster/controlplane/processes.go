package controlplane

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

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
	if cp.auditLog != "" {
		policy := filepath.Join(cp.dir, "audit-policy.yaml")
		const creates = "apiVersion: audit.k8s.io/v1\nkind: Policy\nrules: [{level: Metadata, verbs: [create]}]\n"
		if err := os.WriteFile(policy, []byte(creates), 0o600); err != nil {
			return err
		}
		server.Configure().Set("audit-policy-file", policy).Set("audit-log-path", cp.auditLog)
	}

	cp.etcd, cp.processes = store, envtest.ControlPlane{Etcd: etcd, APIServer: server}
	if err := cp.processes.Start(); err != nil {
		return errors.Join(fmt.Errorf("%w; the log ends:\n%s", err, log), cp.processes.Stop())
	}
	return nil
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
