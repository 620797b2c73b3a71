# A saved job with a trial in every state, and text that a shell, a terminal or a spreadsheet would act on.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: awkward, namespace: research, uid: 6f1c2a34-0b7d-4c55-9e0a-3d8f5b7c9e11, generation: 1}
spec:
  objectives: [{metric: reward, direction: Maximize}]
  metrics: {additional: [epoch], outputs: [{name: note, maxLength: 64}]}
  numTrials: 8
  parallelTrials: 2
  parameters:
    - {name: shift, searchSpace: {uniform: {min: "-1", max: "1"}}}
    - name: mode
      searchSpace: {categorical: {choices: ["it's $(id) `id` \"$HOME\"\n\\", "=1+1", "010", "\e[2J\tx"]}}
    - {name: depth, searchSpace: {discrete: {values: ["1", "2"]}}, when: {parameter: mode, values: ["010"]}}
  jobTemplate:
    metadata: {labels: {team: vision}}
    spec:
      template:
        spec:
          containers: [{name: train, image: trainer:1}]
status:
  observedGeneration: 1
  state: Running
  active: 1
  succeeded: 3
  failed: 1
  earlyStopped: 1
  fromALaterVersion: true
  result:
    trainJobName: awkward-2
    parameters: &best [{name: shift, value: "-0.5"}, {name: mode, value: "it's $(id) `id` \"$HOME\"\n\\"}]
    metrics: &reward [{name: reward, value: "1e1"}, {name: epoch, value: "3"}]
  trials:
    - {trainJobName: awkward-0, index: 0, state: Failed, reason: TrainJobFailed, parameters: [{name: shift, value: "0"}, {name: mode, value: "\e[2J\tx"}]}
    - trainJobName: awkward-1
      index: 1
      state: Succeeded
      parameters: [{name: shift, value: "1e-05"}, {name: mode, value: "=1+1"}]
      metrics: [{name: reward, value: "+9"}]
      outputs: [{name: note, value: "@SUM(A1), \"b\""}]
      startTime: "2026-01-01T00:00:00Z"
      completionTime: "2026-01-01T00:00:05Z"
    - {trainJobName: awkward-2, index: 2, state: Succeeded, parameters: *best, metrics: *reward, gpuSeconds: 300, startTime: "2026-01-01T00:00:00Z", completionTime: "2026-01-01T00:02:30Z"}
    - {trainJobName: awkward-3, index: 3, state: EarlyStopped, reason: Pruned, parameters: [{name: shift, value: "1"}, {name: mode, value: "010"}, {name: depth, value: "2"}], metrics: [{name: reward, value: "99"}]}
    - {trainJobName: awkward-4, index: 4, state: Succeeded, parameters: [{name: shift, value: "0.25"}, {name: mode, value: "=1+1"}], metrics: [{name: reward, value: "10"}]}
    - {trainJobName: awkward-5, index: 5, state: Running, parameters: [{name: shift, value: "-1"}, {name: mode, value: "=1+1"}], startTime: "2026-01-01T00:03:00Z"}
