# The kinds that a workloadTemplate has defaults for. The controller and convert read this
# file, and make generate writes it into the CRD, the policies, the roles and the manual.
#
#   pods       The field of spec that holds the pods: one that ends in ReplicaSpecs, replicatedJobs, rayClusterSpec or containers.
#   steps      For a pipeline, in place of pods: the keys under which a task has containers. In the pod, such a container
#              is called name, or else by its own name after prefix. The template must say which pod reports.
#   success    All of these hold once a child has succeeded. Any of failure holds once it has failed.
#              A condition holds when its status is True, or the status that is given.
#   nameLabel  The label that holds the child's name on the reporting pod.
#   reporter   A selector for that pod. If the template has a Master, the pod also has the labels of master.
#   through    The resource of an object that stands between a child and its pods, which the controller has to read.
#   template   A name on the path to that pod's template, whose first container reports. Without one, container does.
#   defaults   What the controller adds to spec where the template says nothing, unless spec has a field of unless.
#   deletesAtTimeout  The operator deletes a pod that is out of time before it fails the child, which is then no interruption.
#   manual     The reporting pod, in words.
- &kubeflow
  kind: PyTorchJob
  group: kubeflow.org
  pods: pytorchReplicaSpecs
  success: [{condition: Succeeded}]
  failure: [{condition: Failed}]
  nameLabel: training.kubeflow.org/job-name
  # Without a Master, only later versions of the operator give that role to the first worker.
  reporter: training.kubeflow.org/replica-index=0
  master: {training.kubeflow.org/job-role: master}
  container: pytorch
  # Otherwise workers and parameter servers keep their GPUs after the end. An elastic job succeeds
  # with its first worker, so there the policy could delete the reporter.
  defaults: {runPolicy: {cleanPodPolicy: Running}}
  unless: [cleanPodPolicy, elasticPolicy]
  manual: The master, or else worker 0
- <<: *kubeflow
  kind: TFJob
  pods: tfReplicaSpecs
  reporter: training.kubeflow.org/job-role=master
  container: tensorflow
  manual: The chief or master, or else worker 0
- <<: *kubeflow
  kind: XGBoostJob
  pods: xgbReplicaSpecs
  reporter: training.kubeflow.org/job-role=master
  container: xgboost
  manual: The master
- <<: *kubeflow
  kind: MPIJob
  pods: mpiReplicaSpecs
  # The launcher's role is master in v1.
  reporter: training.kubeflow.org/job-role in (launcher,master)
  template: Launcher
  container: ""
  manual: The launcher
- {<<: *kubeflow, kind: JAXJob, pods: jaxReplicaSpecs, container: jax, manual: Worker 0}
- {<<: *kubeflow, kind: PaddleJob, pods: paddleReplicaSpecs, container: paddle}
- kind: JobSet
  group: jobset.x-k8s.io
  pods: replicatedJobs
  success: [{condition: Completed}]
  failure: [{condition: Failed}]
  nameLabel: jobset.sigs.k8s.io/jobset-name
  manual: Pod 0 of Job 0 of the first replicated job
- kind: RayJob
  group: ray.io
  pods: rayClusterSpec
  through: rayclusters
  success:
    - {field: status.jobDeploymentStatus, values: [Complete]}
    - {field: status.jobStatus, values: [SUCCEEDED]}
  failure:
    - {field: status.jobDeploymentStatus, values: [Failed, ValidationFailed]}
    - {field: status.jobStatus, values: [STOPPED]}
  # The submitter is a Job with the RayJob's name, and relays the driver's log.
  nameLabel: batch.kubernetes.io/job-name
  template: submitterPodTemplate
  container: ray-job-submitter
  defaults: {shutdownAfterJobFinishes: true}
  unless: [deletionStrategy, deletionPolicy, clusterSelector]
  manual: The submitter, in `K8sJobMode`
- kind: Pod
  group: ""
  pods: containers
  success: [{field: status.phase, values: [Succeeded]}]
  failure: [{field: status.phase, values: [Failed]}]
  defaults: {restartPolicy: Never}
  manual: The pod itself
- kind: Workflow
  group: argoproj.io
  steps:
    - {key: container, name: main}
    - {key: script, name: main}
    - {key: containerSet.containers}
    - {key: initContainers}
    - {key: sidecars}
  success: [{field: status.phase, values: [Succeeded]}]
  failure: [{field: status.phase, values: [Failed, Error]}]
  nameLabel: workflows.argoproj.io/workflow
  manual: That of `reporter`
- kind: PipelineRun
  group: tekton.dev
  steps:
    - {key: steps, prefix: step-}
    - {key: sidecars, prefix: sidecar-}
  through: taskruns
  success: [{condition: Succeeded}]
  failure: [{condition: Succeeded, status: "False"}]
  nameLabel: tekton.dev/pipelineRun
  deletesAtTimeout: true
  manual: That of `reporter`
