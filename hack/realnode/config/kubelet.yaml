apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication:
  x509:
    clientCAFile: "@STATE@/pki/ca.crt"
authorization:
  mode: AlwaysAllow
clusterDomain: cluster.local
clusterDNS: ["@ADDRESS@"]
resolvConf: ""
volumePluginDir: "@STATE@/volume-plugins"
# Trainer and JobSet are ready only once the Secret that they write has reached their pods.
syncFrequency: 3s
# The node is a guest: the machine's swap, free disk and memory are not its business.
failSwapOn: false
cgroupsPerQOS: false
enforceNodeAllocatable: []
oomScoreAdj: 0
imageGCHighThresholdPercent: 100
evictionHard:
  memory.available: 1Mi
