# Changes since the release that crdcompat cannot judge, each with the reason why it refuses nothing that was legal:
#   "the change, as make verify prints it": the reason
"OptimizationJob.v1alpha1.spec: new rule f233622e4ce7, self.?metrics.rank.orValue(0) == 0 || !has(self.workloadTemp": "It holds where rank is unset, and the release has no such field"
"OptimizationJob.v1alpha1.spec: new rule 1728dbc8404f, self.?metrics.rank.orValue(0) <= 0 || !has(self.jobTemplate)": "It holds where rank is unset, and the release has no such field"
"OptimizationJob.v1alpha1.spec: new rule 3ba56c66cad6, self.?metrics.rank.orValue(0) <= 0 || !self.?trainJobTemplat": "It holds where rank is unset, and the release has no such field"
"OptimizationJob.v1alpha1.spec.pruneAlgorithm: new rule 1eb94523b452, !has(self.maxSteps) || self.maxSteps > self.?median.minSteps": "It holds where maxSteps is unset, and the release has no such field"
"OptimizationJob.v1alpha1.spec: new rule 37da991d9457, self.numTrials * (370 + self.parameters.map(p, 23 + size(p.n": "The same sum as before, in another order"
"OptimizationJob.v1alpha1.spec: new rule 6cae3d53da16, !self.?trainJobTemplate.spec.trainer.env.hasValue() || size(": "The released policy refused the same"
"OptimizationJob.v1alpha1.spec.workloadTemplate: new rule 48487872ed59, !(self.apiVersion.find('^.*/') + self.kind in { 'Pod': 'cont": "The released rules, for more kinds. A JAXJob, PaddleJob or Pod that breaks them was never created"
"OptimizationJob.v1alpha1.spec.workloadTemplate: new rule b565e959c37e, (self.apiVersion.find('^.*/') + self.kind in { 'Pod': 'conta": "The released rules, for more kinds. A JAXJob, PaddleJob or Pod that breaks them was never created"
"OptimizationJob.v1alpha1.spec.workloadTemplate: new rule 4a5a459b9dd7, (self.apiVersion.find('^.*/') + self.kind in { 'Pod': 'conta": "The released rules, for more kinds. A JAXJob, PaddleJob or Pod that breaks them was never created"
"OptimizationJob.v1alpha1.spec.workloadTemplate: new rule a16cb2e7ea55, (self.apiVersion.find('^.*/') + self.kind in { 'Pod': 'conta": "The released rules, for more kinds. A JAXJob, PaddleJob or Pod that breaks them was never created"
"OptimizationJob.v1alpha1.spec.workloadTemplate: new rule d2f03b417200, has(self.success) == has(self.failure) || !(self.apiVersion.": "The released rules, for more kinds. A JAXJob, PaddleJob or Pod that breaks them was never created"
"OptimizationJob.v1alpha1.spec: new rule a4967d804bbf, self.?metrics.rank.orValue(0) == 0 || !has(self.jobTemplate)": "It holds where rank is unset, and the release has no such field"
