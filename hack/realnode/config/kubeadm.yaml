# kubeadm only writes the certificates and the kubeconfigs.
apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
localAPIEndpoint:
  advertiseAddress: "@ADDRESS@"
nodeRegistration:
  name: "@NAME@"
  criSocket: unix:///run/containerd/containerd.sock
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
# Without a version, kubeadm asks the internet for one.
kubernetesVersion: "@VERSION@"
certificatesDir: "@STATE@/pki"
encryptionAlgorithm: ECDSA-P256
networking:
  serviceSubnet: "@SERVICES@"
