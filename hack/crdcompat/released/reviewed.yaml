# Changes since the release that crdcompat cannot judge, each with the reason why it refuses nothing that was legal:
#   "the change, as make verify prints it": the reason
"OptimizationJob.v1alpha1.spec: new rule f233622e4ce7, self.?metrics.rank.orValue(0) == 0 || !has(self.workloadTemp": "It holds where rank is unset, and the release has no such field"
"OptimizationJob.v1alpha1.spec: new rule a3b72ab26cdc, self.?metrics.rank.orValue(0) == 0 || !has(self.jobTemplate)": "It holds where rank is unset, and the release has no such field"
"OptimizationJob.v1alpha1.spec: new rule 1728dbc8404f, self.?metrics.rank.orValue(0) <= 0 || !has(self.jobTemplate)": "It holds where rank is unset, and the release has no such field"
"OptimizationJob.v1alpha1.spec: new rule 3ba56c66cad6, self.?metrics.rank.orValue(0) <= 0 || !self.?trainJobTemplat": "It holds where rank is unset, and the release has no such field"
"OptimizationJob.v1alpha1.spec.pruneAlgorithm: new rule 1eb94523b452, !has(self.maxSteps) || self.maxSteps > self.?median.minSteps": "It holds where maxSteps is unset, and the release has no such field"
