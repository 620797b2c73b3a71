apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata:
  name: spaces
  namespace: vision
  uid: 0f6f
  labels: {team: vision}
  annotations: {kubectl.kubernetes.io/last-applied-configuration: "{}"}
spec:
  objective:
    type: maximize
    goal: 0.95
    objectiveMetricName: top-1
    additionalMetricNames: [loss, seconds]
    metricStrategies: [{name: loss, value: latest}]
  algorithm:
    algorithmName: multivariate-tpe
    algorithmSettings: [{name: random_state, value: "0"}, {name: n_startup_trials, value: "5"}, {name: n_ei_candidates, value: "9"}]
  earlyStopping: {algorithmName: medianstop}
  maxTrialCount: 40
  maxFailedTrialCount: 4
  resumePolicy: LongRunning
  parameters:
    - {name: learning-rate, parameterType: double, feasibleSpace: {min: "1e-5", max: "0.1", distribution: logUniform}}
    - {name: learning_rate, parameterType: double, feasibleSpace: {min: "0.1", max: "0.7", step: "0.2"}}
    - {name: 2nd.moment, parameterType: double, feasibleSpace: {min: "0.3", max: "0.9", step: "0.1", distribution: normal}}
    - {name: decay, parameterType: double, feasibleSpace: {min: "0.01", max: "1", distribution: logNormal}}
    - {name: width, parameterType: int, feasibleSpace: {min: "16", max: "64", step: "16", distribution: logUniform}}
    - {name: depth, parameterType: int, feasibleSpace: {min: "2", max: "9", step: "1"}}
    - {name: heads, parameterType: int, feasibleSpace: {min: "4", max: "4"}}
    - {name: batch, parameterType: discrete, feasibleSpace: {list: ["8", "32", "8"]}}
    - {name: amp, parameterType: discrete, feasibleSpace: {list: ["on", "off"]}}
  trialTemplate:
    primaryContainerName: train
    trialParameters:
      - {name: rate, reference: learning-rate, description: How fast to learn}
      - {name: amp, reference: amp}
      - {name: trial, reference: "${trialSpec.Name}"}
      - {name: namespace, reference: "${trialSpec.Namespace}"}
      - {name: tag, reference: "${trialSpec.Labels[release]}"}
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      metadata: {labels: {release: "1.10"}, creationTimestamp: null}
      spec:
        template:
          spec:
            restartPolicy: Never
            volumes: [{name: out, emptyDir: {}}]
            containers:
              - {name: board, image: example.com/board, args: [two words], resources: {}}
              - name: train
                image: example.com/train:${trialParameters.tag}
                command: [python, train.py]
                args: ["--lr=${trialParameters.rate}", --amp, "${trialParameters.amp}"]
                env: [{name: RUN, value: "${trialParameters.namespace}/$(KATIB_TRIAL_NAME)"}]
                volumeMounts: [{name: out, mountPath: /out, subPath: "${trialParameters.trial}"}]
                resources: {requests: {nvidia.com/gpu: 1, cpu: 0.5}}
status: {trials: 3}
