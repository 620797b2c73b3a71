# Checks that have only moved since the release, each with a regular expression for the changes that make verify prints.
'Template\.spec\..*: (pattern|not|maxItems|maxProperties) was unset and is (".*KMGTPE.*"|\{"enum":\[true,.*|0)$': >-
  optjob-trial-template refused what is no quantity. The schema now does.
'workloadTemplate\.spec\..*\.(containers|volumes): x-kubernetes-list-(type|map-keys) was .* and is unset$': >-
  Two containers or volumes of one name are left to Kubernetes. The spec around these lists is atomic, so they never merged.
'reporter\.matchLabels(\.\*: maxLength was unset and is 63|: new rule .*)$': >-
  optjob-trial-template refused a longer key or value.
