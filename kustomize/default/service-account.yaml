apiVersion: v1
kind: ServiceAccount
metadata:
  name: optjob-controller
  namespace: optjob-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: optjob-controller
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: optjob-controller}
subjects:
  - {kind: ServiceAccount, name: optjob-controller, namespace: optjob-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: optjob-leader-election
  namespace: optjob-system
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [optjob-controller]
    verbs: [get, update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: optjob-leader-election
  namespace: optjob-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: optjob-leader-election}
subjects:
  - {kind: ServiceAccount, name: optjob-controller, namespace: optjob-system}
