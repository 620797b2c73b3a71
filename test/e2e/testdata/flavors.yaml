# One flavor has room for one trial, and the other for none.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: tiny}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: mixed}
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [cpu]
      flavors:
        - {name: tiny, resources: [{name: cpu, nominalQuota: 50m}]}
        - {name: any, resources: [{name: cpu, nominalQuota: 100m}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: mixed}
spec: {clusterQueue: mixed}
