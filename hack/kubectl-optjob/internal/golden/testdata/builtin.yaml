# Objects that leave to the server all that they can.
apiVersion: v1
kind: Pod
metadata: {name: rich}
spec:
  hostNetwork: true
  hostPID: false
  serviceAccount: trainer
  initContainers:
    - {name: a, image: "registry.example:5000/a", resources: {limits: {cpu: "0.5", memory: 1024Mi}, requests: {cpu: 0.1}}}
  containers:
    - name: b
      image: b:latest
      ports: [{containerPort: 80}]
      env:
        - {name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
        - {name: B, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
        - {name: C, value: ""}
      livenessProbe: {httpGet: {port: 80}}
      readinessProbe: {grpc: {port: 81}}
      lifecycle: {preStop: {httpGet: {port: 80}}}
    - {name: c, image: "c:1"}
    - {name: d, image: "d@sha256:0000000000000000000000000000000000000000000000000000000000000000"}
  volumes:
    - {name: a}
    - {name: b, secret: {secretName: b}}
    - {name: c, configMap: {name: c}}
    - {name: d, hostPath: {path: /d}}
    - {name: e, downwardAPI: {items: [{path: e, fieldRef: {fieldPath: metadata.name}}]}}
    - {name: f, projected: {sources: [{serviceAccountToken: {path: f}}]}}
    - {name: g, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}
---
apiVersion: v1
kind: List
items:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: a}
    spec: &workload
      selector: {matchLabels: {app: a}}
      template:
        metadata: {labels: {app: a}}
        spec: {containers: [{name: a, image: a, resources: {limits: {cpu: 1}}}]}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: recreate}, spec: {<<: *workload, replicas: 0, strategy: {type: Recreate}}}
  - {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: a}, spec: *workload}
  - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a}, spec: *workload}
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: a}
    spec:
      <<: *workload
      volumeClaimTemplates: [{metadata: {name: a}, spec: &claim {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
  - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: rolling}, spec: {<<: *workload, updateStrategy: {type: RollingUpdate}}}
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: a}
    spec: &job
      template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: indexed}
    spec:
      <<: *job
      completionMode: Indexed
      completions: 2
      backoffLimitPerIndex: 1
      podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}
  - {apiVersion: batch/v1, kind: CronJob, metadata: {name: a}, spec: {schedule: "@daily", jobTemplate: {spec: *job}}}
  - {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}]}}
  - {apiVersion: v1, kind: Service, metadata: {name: balanced}, spec: {type: LoadBalancer, sessionAffinity: ClientIP, ports: [{port: 80}]}}
  - {apiVersion: v1, kind: Service, metadata: {name: external}, spec: {type: ExternalName, externalName: example.com}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a}, spec: *claim}
  - {apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: b}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {}}
  - {apiVersion: v1, kind: ServiceAccount, metadata: {name: a}}
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: a}, spec: {hard: {cpu: "0.5"}}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: a}}
  - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {minAvailable: 1}}
  - {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a}, spec: {defaultBackend: {service: {name: a, port: {number: 80}}}}}
  - {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {egress: [{ports: [{port: 53}]}]}}
  - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: a}}
  - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a}}
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: {name: a}
    roleRef: {kind: ClusterRole, name: view}
    subjects: [{kind: User, name: a}, {kind: ServiceAccount, name: a}]
  - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: a}, roleRef: {kind: ClusterRole, name: view}, subjects: [{kind: Group, name: a}]}
