# Checks that have moved between the schema and optjob-trial-template since the release, as patterns for the changes that
# make verify would print. Each reason says why every job that ran is still admitted. make freeze removes this file.
'Template\..*\.(limits|requests)\.\*: x-kubernetes-(int-or-string|preserve-unknown-fields) was':
  A quantity may now be a fraction too. The policy refuses every other type.
'\.(imagePullPolicy|terminationMessagePolicy|protocol|tolerations\[\]\.(effect|operator)): enum was unset':
  The released policy refused all other values, as Kubernetes does.
'jobTemplate\.spec\.template\.spec\.ephemeralContainers':
  The released policy refused any item, as Kubernetes does.
'spec\.workloadTemplate\.spec\.(\w+ReplicaSpecs|replicatedJobs|rayClusterSpec|submitterPodTemplate|containers|initContainers|runPolicy|elasticPolicy|shutdownAfterJobFinishes|ttlSecondsAfterFinished): has a schema':
  These are the types that the operators' own CRDs demand, so no trial of a job that breaks them was created. Unknown fields are kept.
