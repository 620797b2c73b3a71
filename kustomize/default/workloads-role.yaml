# The controller manager fills in the rules. Naming the field here, even as empty, would undo that on each apply.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: optjob-workloads
aggregationRule:
  clusterRoleSelectors:
    - matchLabels:
        trainer.kubeflow.org/aggregate-to-optjob-workloads: "true"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: optjob-workloads
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: optjob-workloads}
subjects:
  - {kind: ServiceAccount, name: optjob-controller, namespace: optjob-system}
