package golden_test

import (
	"io/fs"
	"maps"
	"math/rand/v2"
	"regexp"
	"strings"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/hack/internal/admit/conformance"
)

// edit sets the field at a dotted path, where 0 stands for the first item of a list. The value is YAML in
// which <a|b|c> is a choice. The first of each choice is harmless; the others are good and bad.
type edit struct{ path, value string }

const (
	numbers    = `"<1|0|-3|2.5|1e-300|1e300|1e999|9007199254740993|x>"`
	quantities = `<"1"|2|0.5|500m|"0"|"1.0"|1Gi|512m|4GB|-1|1e3>`
	someName   = `<data|a-b|a.b|Data|a_b|"">`
	someKey    = `<team|example.com/team|Example.com/a|a/b/c|"a b"|job-name|batch.kubernetes.io/controller-uid|trainer.kubeflow.org/optimization-job>`
	someValue  = `<ml|""|A_b.c|a/b|-a|"$(OPTJOB_TRIAL_NAME)">`
	someText   = `"<--lr=$(KUBEFLOW_TRAINER_OPT_lr)|$(KUBEFLOW_TRAINER_OPT_extra)|$$(lr)|$(lr)|$(date)|${trialParameters.lr}>"`

	someMetadata  = `{<labels|annotations>: {` + someKey + `: ` + someValue + `}}`
	someResource  = `<cpu|memory|nvidia.com/gpu|ephemeral-storage|gpu|example.com/a b|hugepages-2Mi>`
	someResources = `<{limits: {` + someResource + `: ` + quantities + `}}|{requests: {` + someResource + `: ` + quantities + `}}|` +
		`{requests: {cpu: ` + quantities + `, nvidia.com/gpu: <1|2>}, limits: {cpu: ` + quantities + `, nvidia.com/gpu: <1|2>}}>`
	someEnv = `[{name: <A|a.b|1a|"a b"|a=b|é|""|OPTJOB_TRIAL_INDEX|KUBEFLOW_TRAINER_OPT_lr>, <value: ` + someText + `|valueFrom: {}|` +
		`value: <""|a>, valueFrom: {fieldRef: {fieldPath: <metadata.name|status.podIP|spec.name>}}|` +
		`valueFrom: {resourceFieldRef: {resource: <limits.cpu|requests.memory|cpu>, divisor: ` + quantities + `}}|` +
		`valueFrom: {secretKeyRef: {name: ` + someName + `, key: <token|a/b|..|"">}}>}]`
	someTolerations = `[{key: <gpu|""|"a b">, operator: <Equal|Exists|In>, value: <""|a|a/b>, effect: <NoExecute|""|NoSchedule|Never><|, tolerationSeconds: 5>}]`
	someVolumes     = `[{name: ` + someName + `, <emptyDir: {sizeLimit: ` + quantities + `}|configMap: {name: <a|"">}|hostPath: {path: </a|""|/a/../b>}|` +
		`persistentVolumeClaim: {claimName: <a|"">}|emptyDir: {}, secret: {secretName: a}>}]`
	someMounts = `[{name: <data|other>, mountPath: </data|data|"">, <readOnly: true|subPath: <a|/a|../a>|mountPropagation: <None|Bidirectional|Both>>}]`
	someProbe  = `{<exec: {command: [a]}|tcpSocket: {port: <80|0|web|"80">}|httpGet: {port: <80|70000>}|timeoutSeconds: 1>, periodSeconds: <1|0|-1>, successThreshold: <1|2>}`

	jobSpec       = "spec.jobTemplate.spec"
	podSpec       = jobSpec + ".template.spec"
	containerSpec = podSpec + ".containers.0"
	trainJobSpec  = "spec.trainJobTemplate.spec"
)

var searchEdits = []edit{
	{"spec.parameters.0.searchSpace", `{<uniform|logUniform>: {min: ` + numbers + `, max: "<10|1|1e300|1.0000001>", type: <Float|Int>}}`},
	{"spec.parameters.0.searchSpace", `{uniform: {min: ` + numbers + `, max: "<10|1e15>", step: ` + numbers + `, type: <Float|Int>}}`},
	{"spec.parameters.0.searchSpace", `{<normal|logNormal>: {mean: ` + numbers + `, stdDev: ` + numbers + `<|, min: ` + numbers + `|, max: ` + numbers + `>}}`},
	{"spec.parameters.0.searchSpace", `{discrete: {values: ["7", ` + numbers + `]}}`},
	{"spec.parameters", `[{name: lr, searchSpace: {categorical: {choices: [a, "<b|$(x)|é \n|>"]}}}, ` +
		`{name: <extra|lr|a-b>, searchSpace: {discrete: {values: ["1"]}}, when: {parameter: <lr|other>, values: [<a|c>]<|, otherwise: "">}}]`},
	{"spec.searchAlgorithm", `{<random: {seed: <1|-1>}|grid: {}>}`},
	{"spec.numTrials", `<3|1|1000|0>`},
}

// templateEdits holds the edits for each base.
var templateEdits = map[string][]edit{
	"job": {
		{"spec.jobTemplate.metadata", someMetadata},
		{jobSpec + ".template.metadata", someMetadata},
		{jobSpec, `{<backoffLimit|parallelism|completions|activeDeadlineSeconds|backoffLimitPerIndex|maxFailedIndexes|ttlSecondsAfterFinished>: <100|1|0|-1>}`},
		{jobSpec, `{completionMode: <Indexed|NonIndexed|Other>, <completions|parallelism>: <3|1|200000><|, backoffLimitPerIndex: 1>}`},
		{jobSpec, `{completionMode: Indexed, completions: 4, successPolicy: {rules: [{succeededIndexes: "<0-2|0,3|1-1|2,1|4||a>", succeededCount: <1|0|3|-1>}]}}`},
		{jobSpec + ".podFailurePolicy", `{rules: [{action: <Ignore|FailJob|FailIndex|Retry>, <onPodConditions: [{type: <Ready|"a b">}]|` +
			`onExitCodes: {containerName: <train|other>, operator: <In|NotIn|Is>, values: [<1|0|1, 1|2, 1|>]}>}]}`},
		{jobSpec + ".podReplacementPolicy", `<Failed|TerminatingOrFailed|Never>`},
		{jobSpec + ".managedBy", `<example.com/a|a|example.com/|Example.com/a>`},
		{containerSpec + ".resources", `{limits: {memory: <1Gi|4GB|"1,5"|1 Gi|true|[1]|{}>}}`},
		{podSpec + ".overhead", `{cpu: <one|1x>}`},
		{podSpec + ".restartPolicy", `<Never|OnFailure|Always|"">`},
		{podSpec + ".dnsPolicy", `<Default|None|Host>`},
		{podSpec, `{<hostname|subdomain|nodeName|schedulerName>: ` + someName + `}`},
		{podSpec + ".nodeSelector", `{` + someKey + `: ` + someValue + `}`},
		{podSpec + ".tolerations", someTolerations},
		{podSpec + ".volumes", someVolumes},
		{podSpec + ".securityContext", `{<runAsUser|runAsGroup|fsGroup>: <1000|0|-1>}`},
		{podSpec + ".initContainers", `[{name: <fetch|train|Fetch>, image: <a|""><|, restartPolicy: Always><|, startupProbe: ` + someProbe + `>}]`},
		{podSpec, `{volumes: [{name: data}], containers: [{name: train, image: a, volumeMounts: ` + someMounts + `}]}`},
		{podSpec + ".volumes", `[{name: data, nfs: {server: files, path: </data|data>}}]`},
		{podSpec + ".affinity", `{nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: <1|0>, preference: {}}]}}`},
		{podSpec, `{<serviceAccountName: <default|absent>|runtimeClassName: absent|priorityClassName: <""|absent>>}`},
		{containerSpec + ".name", someName},
		{containerSpec + ".image", `<a:1|" a"|"">`},
		{containerSpec + ".imagePullPolicy", `<Always|""|always>`},
		{containerSpec + ".args", `[` + someText + `]`},
		{containerSpec + ".env", someEnv},
		{containerSpec + ".resources", someResources},
		{containerSpec + ".livenessProbe", someProbe},
		{containerSpec + ".securityContext", `{runAsUser: <1000|-1>, allowPrivilegeEscalation: <true|false>}`},
		{containerSpec + ".ports", `[{containerPort: <80|0|65536>, name: <web|""|"80"|a--b>, protocol: <TCP|UDP|tcp>}]`},
	},
	"trainjob": {
		{"spec.trainJobTemplate.metadata", someMetadata},
		{trainJobSpec + ".runtimeRef", `{name: ` + someName + `, kind: <TrainingRuntime|Runtime>}`},
		{trainJobSpec + ".activeDeadlineSeconds", `<60|0>`},
		{trainJobSpec + ".initializer", `{<dataset|model>: {storageUri: <"hf://a/b"|""|a>, env: ` + someEnv + `}}`},
		{trainJobSpec + ".trainer", `{<numNodes|numProcPerNode>: <2|0|-1>}`},
		{trainJobSpec + ".trainer.args", `[` + someText + `]`},
		{trainJobSpec + ".trainer.env", someEnv},
		{trainJobSpec + ".trainer.resourcesPerNode", someResources},
		{trainJobSpec + ".trainer.resourceClaimsPerNode", `[{name: ` + someName + `, resourceClaimTemplateName: a}]`},
		{trainJobSpec + ".runtimePatches", `[{manager: example.com/a, trainingRuntimeSpec: {template: {spec: {replicatedJobs: [{name: node, template: {spec: {template: ` +
			`<{metadata: ` + someMetadata + `}|{spec: {tolerations: ` + someTolerations + `}}|{spec: {schedulerName: ` + someName + `}}|` +
			`{spec: {volumes: [{name: data, emptyDir: {sizeLimit: ` + quantities + `}}]}}>}}}]}}}}]`},
	},
}

// The pods of other kinds get the edits of a Job's pod.
func init() {
	for base, path := range map[string]string{"pod": workloadSpec, "jobset": workloadSpec + ".replicatedJobs.0.template.spec.template.spec"} {
		for _, e := range templateEdits["job"] {
			if rest, ok := strings.CutPrefix(e.path, podSpec); ok {
				templateEdits[base] = append(templateEdits[base], edit{path + rest, e.value})
			}
		}
	}
}

var innermostChoice = regexp.MustCompile(`<[^<>]*>`)

func (e edit) draw(random *rand.Rand) edit {
	for innermostChoice.MatchString(e.value) {
		e.value = innermostChoice.ReplaceAllStringFunc(e.value, func(choice string) string {
			options := strings.Split(strings.Trim(choice, "<>"), "|")
			return options[random.IntN(2)*random.IntN(len(options))]
		})
	}
	return e
}

// apply merges a mapping into the spec of a Job, pod or trainer, and replaces anything else.
func (e edit) apply(job *unstructured.Unstructured) {
	var value any
	Expect(yaml.Unmarshal([]byte(e.value), &value)).To(Succeed(), e.value)
	steps := strings.Split(e.path, ".")
	var node any = job.Object
	for _, step := range steps[:len(steps)-1] {
		if step == "0" {
			node = node.([]any)[0]
		} else {
			node = node.(map[string]any)[step]
		}
	}
	parent, last := node.(map[string]any), steps[len(steps)-1]
	if last == "spec" || last == "trainer" {
		maps.Copy(parent[last].(map[string]any), value.(map[string]any))
	} else {
		parent[last] = value
	}
}

// edited returns a base with the edits made, and its numbers typed as the server would decode them.
func edited(base string, edits ...edit) *unstructured.Unstructured {
	text, err := fs.ReadFile(conformance.BuiltIn().FS, "bases/"+base+".yaml")
	Expect(err).NotTo(HaveOccurred())
	job := &unstructured.Unstructured{}
	Expect(yaml.Unmarshal(text, job)).To(Succeed())
	for _, e := range edits {
		e.apply(job)
	}
	text, err = job.MarshalJSON()
	Expect(err).NotTo(HaveOccurred())
	Expect(job.UnmarshalJSON(text)).To(Succeed())
	return job
}
