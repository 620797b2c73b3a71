# Changes since the release that crdcompat cannot judge, each with the reason why it refuses nothing that was legal:
#   "the change, as make verify prints it": the reason
"OptimizationJob.v1alpha1: new rule c49738890ebe, self.?status.trials.hasValue() || size(oldSelf.?status.trial": &spelled It says in other words what a released rule said, or less.
"OptimizationJob.v1alpha1: new rule 1ce701bccf4e, size(self.?status.trials.orValue([])) <= self.spec.numTrials": *spelled
"OptimizationJob.v1alpha1: new rule d596ebbb2534, [self.spec.?jobTemplate] == [oldSelf.spec.?jobTemplate] && [": &edit An edit that this refuses was refused with all others.
"OptimizationJob.v1alpha1: new rule 24f9a312e18d, self.spec.objectives.map(o, o.metric) == oldSelf.spec.object": *edit
"OptimizationJob.v1alpha1: new rule 992ad8b4cd1b, [self.spec.?metrics] == [oldSelf.spec.?metrics] || !oldSelf.": *edit
"OptimizationJob.v1alpha1: new rule e4ea086f8f4f, [self.spec.?constraints.orValue([])] == [oldSelf.spec.?const": *edit
"OptimizationJob.v1alpha1: new rule 391e6229175f, [self.spec.?workloadTemplate.apiVersion] == [oldSelf.spec.?w": *edit
"OptimizationJob.v1alpha1.spec: new rule a448bc1d6956, [has(self.trainJobTemplate), has(self.jobTemplate), has(self": *spelled
"OptimizationJob.v1alpha1.spec: new rule 134fa5d8adaf, !self.?searchAlgorithm.grid.hasValue() || self.parameters.al": *spelled
"OptimizationJob.v1alpha1.spec: new rule f3c7ca2f507c, !self.?metrics.additional.hasValue() || self.objectives.all(": *spelled
"OptimizationJob.v1alpha1.spec: new rule a9ee4d1ec838, !self.?metrics.outputs.hasValue() || self.metrics.outputs.al": *spelled
"OptimizationJob.v1alpha1.spec: new rule ebc68904c76a, size(self.objectives) + size(self.?metrics.additional.orValu": *spelled
"OptimizationJob.v1alpha1.spec: new rule da9768676aad, size(self.objectives) == 1 || !has(self.searchAlgorithm) || ": *spelled
"OptimizationJob.v1alpha1.spec: new rule 4d5f275cf3e6, self.?pruneAlgorithm.stepMetric.orValue(\"\") != self.objectiv": *spelled
"OptimizationJob.v1alpha1.spec: new rule 258a07bfd1fa, !self.?searchAlgorithm.hyperband.hasValue() || size(self.?st": *spelled
"OptimizationJob.v1alpha1.spec: new rule 49ac058cefd5, !self.?searchAlgorithm.hyperband.hasValue() || self.paramete": *spelled
"OptimizationJob.v1alpha1.spec: new rule 735f97d7ba54, !self.?searchAlgorithm.hyperband.hasValue() || size(self.par": *spelled
"OptimizationJob.v1alpha1.spec: new rule 704924901208, !self.?searchAlgorithm.pbt.hasValue() || size(self.?priorTri": *spelled
"OptimizationJob.v1alpha1.spec: new rule 25c62b30a125, !self.?jobTemplate.spec.template.spec.hasValue() || !self.?m": *spelled
"OptimizationJob.v1alpha1.spec: new rule aa18d7276c23, !self.?metrics.rank.hasValue() || !has(self.jobTemplate) || ": *spelled
"OptimizationJob.v1alpha1.spec: new rule f9ae7714fd08, !self.?metrics.rank.hasValue() || !self.?trainJobTemplate.sp": *spelled
"OptimizationJob.v1alpha1.spec: new rule 05e1aa5fe63d, has(self.jobTemplate) == has(oldSelf.jobTemplate) && has(sel": *edit
"OptimizationJob.v1alpha1.spec: new rule e0fe00be47b5, [self.?pruneAlgorithm.median] == [oldSelf.?pruneAlgorithm.me": *edit
"OptimizationJob.v1alpha1.spec: new rule 29ad7146bcf6, !self.?searchAlgorithm.hyperband.hasValue() || self.paramete": *spelled
"OptimizationJob.v1alpha1.spec: new rule ad48eb9c6b64, [self.?priorTrials.orValue([])] == [oldSelf.?priorTrials.orV": *edit
"OptimizationJob.v1alpha1.spec.jobTemplate: new rule 75b845652c61, !has(self.spec.selector)": *spelled
"OptimizationJob.v1alpha1.spec.jobTemplate.metadata: new rule 1062a73bdb54, !has(self.name) && !has(self.__namespace__) && !has(self.fin": *spelled
"OptimizationJob.v1alpha1.spec.maxGPUHours: new rule c6143884cd1c, !self.matches(r'^[+-]?((\\d+\\.?\\d*|\\.\\d+)([eE][+-]?0*1?\\d\\d?)": *spelled
"OptimizationJob.v1alpha1.spec.metrics.additional[]: new rule 18a3375f3f62, self.matches(r'^[^\\s\\pC]([^\\pC]*[^\\s\\pC])?$')": *spelled
"OptimizationJob.v1alpha1.spec.metrics.outputs[].name: new rule 18a3375f3f62, self.matches(r'^[^\\s\\pC]([^\\pC]*[^\\s\\pC])?$')": *spelled
"OptimizationJob.v1alpha1.spec.objectives: new rule e73e91be8da9, self.map(o, [o.direction, o.strategy, o.?goal.orValue(\"\")]) ": *edit
"OptimizationJob.v1alpha1.spec.objectives[].metric: new rule 18a3375f3f62, self.matches(r'^[^\\s\\pC]([^\\pC]*[^\\s\\pC])?$')": *spelled
"OptimizationJob.v1alpha1.spec.parameters: new rule 3e8edbb6479f, self.all(child, !has(child.when) || self.filter(p, p.name in": *spelled
"OptimizationJob.v1alpha1.spec.parameters: new rule 22882b6969da, self.all(p, has(p.searchSpace.categorical) || has(p.searchSp": &moved It has moved here from the parameter, or refuses only an edit, as all were.
"OptimizationJob.v1alpha1.spec.parameters: new rule 1bcf3db7fc3d, self.map(p, p.name) == oldSelf.map(p, p.name)": *edit
"OptimizationJob.v1alpha1.spec.parameters[]: new rule ef23d4a939af, [self.?when] == [oldSelf.?when]": *edit
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace: new rule 4bc40ac12a18, [has(self.uniform), has(self.logUniform), has(self.categoric": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace: new rule cfce4314dd00, has(self.uniform) == has(oldSelf.uniform) && has(self.logUni": *edit
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.categorical.choices: new rule 0716c682cf04, self.all(choice, size(choice) > 0 && !choice.contains('\\x00'": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.categorical.choices: new rule f647b1451028, self.all(choice, size(bytes(choice)) <= 1024)": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.discrete.values: new rule 3eebc86da7a0, !self.all(text, text.matches(r'^[+-]?((\\d+\\.?\\d*|\\.\\d+)([eE]": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.discrete.values: new rule 298a88af7424, (oldSelf + self).map(text, text) == self.map(text, text)": *edit
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.logNormal: new rule 05bf1f330a7c, !(self.stdDev + ' ').matches(r'^([+-]?((\\d+\\.?\\d*|\\.\\d+)([eE": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.logNormal: new rule 7bb3990c7404, !((has(self.min) ? self.min : '1') + ' ' + (has(self.max) ? ": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.logNormal: new rule 09a0104d4319, !has(self.min) || !has(self.max) || !(self.min + ' ' + self.": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.logNormal: new rule 5e7ca9584a64, !(self.mean + ' ' + self.stdDev + ' ').matches(r'^([+-]?((\\d": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.logNormal: new rule 38d8ed42c2c0, self.mean == oldSelf.mean && self.stdDev == oldSelf.stdDev": *edit
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.logNormal: new rule 4f6d196c7121, !((has(self.min) ? self.min : '1') + ' ' + (has(self.max) ? ": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.logUniform: new rule c4f496f01a90, !(self.min + ' ').matches(r'^([+-]?((\\d+\\.?\\d*|\\.\\d+)([eE][+": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.logUniform: new rule 87be2f268ee4, !(self.min + ' ' + self.max + ' ').matches(r'^([+-]?((\\d+\\.?": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.logUniform: new rule fbc514b15752, !(self.min + ' ' + self.max + ' ').matches(r'^([+-]?((\\d+\\.?": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.logUniform: new rule 77db06e076ca, !(self.min + ' ' + self.max + ' ').matches(r'^([+-]?((\\d+\\.?": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.logUniform: new rule 47ed6c0096bc, self.type == oldSelf.type": *edit
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.normal: new rule 05bf1f330a7c, !(self.stdDev + ' ').matches(r'^([+-]?((\\d+\\.?\\d*|\\.\\d+)([eE": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.normal: new rule 09a0104d4319, !has(self.min) || !has(self.max) || !(self.min + ' ' + self.": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.normal: new rule 38d8ed42c2c0, self.mean == oldSelf.mean && self.stdDev == oldSelf.stdDev": *edit
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.normal: new rule 4f6d196c7121, !((has(self.min) ? self.min : '1') + ' ' + (has(self.max) ? ": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.uniform: new rule 87be2f268ee4, !(self.min + ' ' + self.max + ' ').matches(r'^([+-]?((\\d+\\.?": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.uniform: new rule ab7dca99a7ce, !(self.min + ' ' + self.max + ' ' + (has(self.step) ? self.s": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.uniform: new rule 8ef8792773c4, !has(self.step) || !(self.step + ' ').matches(r'^([+-]?((\\d+": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.uniform: new rule d3df1f57ebf8, !has(self.step) || !(self.step + ' ' + self.max + ' ' + self": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.uniform: new rule b073887c91cd, !has(self.step) || !(self.step + ' ' + self.max + ' ' + self": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.uniform: new rule f50894908507, !has(self.step) || !(self.step + ' ' + self.min + ' ' + self": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.uniform: new rule 77db06e076ca, !(self.min + ' ' + self.max + ' ').matches(r'^([+-]?((\\d+\\.?": *moved
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.uniform: new rule f36c70e9c438, self.type == oldSelf.type && [self.?step] == [oldSelf.?step]": *edit
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.uniform: new rule 761f6a7839f4, !(self.min + ' ').matches(r'^([+-]?((\\d+\\.?\\d*|\\.\\d+)([eE][+": *moved
"OptimizationJob.v1alpha1.spec.pruneAlgorithm.stepMetric: new rule 18a3375f3f62, self.matches(r'^[^\\s\\pC]([^\\pC]*[^\\s\\pC])?$')": *spelled
"OptimizationJob.v1alpha1.spec.trainJobTemplate.metadata: new rule 1062a73bdb54, !has(self.name) && !has(self.__namespace__) && !has(self.fin": *spelled
"OptimizationJob.v1alpha1.spec.workloadTemplate: new rule 030db15f3b96, !(self.apiVersion.find('^.*/') + self.kind in ['batch/Job', ": *spelled
"OptimizationJob.v1alpha1.spec.workloadTemplate: new rule fdbd0156e923, !(self.apiVersion.find('^.*/') + self.kind in { 'Pod': 'cont": *spelled
"OptimizationJob.v1alpha1.spec.workloadTemplate: new rule a54e8ca08cd4, self.apiVersion.find('^.*/') + self.kind in { 'Pod': 'contai": *spelled
"OptimizationJob.v1alpha1.spec.workloadTemplate: new rule aaa858a899cc, self.apiVersion.find('^.*/') + self.kind in { 'Pod': 'contai": *spelled
"OptimizationJob.v1alpha1.spec.workloadTemplate: new rule 49f4c6ab59aa, self.apiVersion.find('^.*/') + self.kind in { 'Pod': 'contai": *spelled
"OptimizationJob.v1alpha1.spec.workloadTemplate: new rule a74e393450e4, !self.?success.condition.hasValue() || [self.?success.condit": *spelled
"OptimizationJob.v1alpha1.spec.workloadTemplate: new rule 37e4afddc5e9, !self.?success.values.hasValue() || !self.?failure.values.ha": *spelled
"OptimizationJob.v1alpha1.spec.workloadTemplate: new rule 7cba641ca365, has(self.success) == has(self.failure) || !(self.apiVersion.": *spelled
"OptimizationJob.v1alpha1.spec.workloadTemplate: new rule f8e5f365b891, self.kind == oldSelf.kind && self.apiVersion.find('^.*/') ==": *edit
"OptimizationJob.v1alpha1.spec.workloadTemplate.apiVersion: new rule b043d75b12be, self.matches( r'^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([": *spelled
"OptimizationJob.v1alpha1.spec.workloadTemplate.metadata: new rule 1062a73bdb54, !has(self.name) && !has(self.__namespace__) && !has(self.fin": *spelled
"OptimizationPolicy.v1alpha1.spec.maxGPUHours: new rule c6143884cd1c, !self.matches(r'^[+-]?((\\d+\\.?\\d*|\\.\\d+)([eE][+-]?0*1?\\d\\d?)": *spelled
"OptimizationPolicy.v1alpha1.spec.maxResources: new rule b4b8e4209fb1, self.all(name, name.matches('^(cpu|memory|ephemeral-storage|": *spelled
"OptimizationPolicy.v1alpha1.spec.maxResources: new rule 4cc28f47db3f, self.all(name, !name.matches('^(requests|limits)[.].*/|^coun": *spelled
"OptimizationJob.v1alpha1.spec: new rule a915f1a9dc84, !has(self.repeats) || !self.?searchAlgorithm.hyperband.hasVa": It holds for every job without repeats, which is a new field.
"OptimizationJob.v1alpha1.spec: new rule e849b852700c, size(self.?trainJobTemplate.spec.trainer.env.orValue([])) + ": Without repeats, which is a new field, it says what a released rule said.
"OptimizationJob.v1alpha1: new rule 29ea83600e3a, self.spec.parameters.map(p, p.?argument.orValue(\"\")) == oldS": &argument It holds for parameters without an argument, which is a new field.
"OptimizationJob.v1alpha1.spec.parameters: new rule 95db3807dac9, self.all(p, !has(p.argument) || self.all(other, other.name =": *argument
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.categorical: new rule 9b0849bae612, (self.?type.orValue('String') == 'JSON') == (oldSelf.?type.o": *edit
"OptimizationJob.v1alpha1.spec.parameters[].searchSpace.categorical: new rule 54f733d4c0cf, self.?type.orValue('String') == 'JSON' || (oldSelf.choices +": *edit
