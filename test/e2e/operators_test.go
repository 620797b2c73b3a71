package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// installOperator applies an operator's own manifests, with the suite's image and no demands on the small node.
func installOperator(name, module, manifests, overlay, namespace string, args ...string) {
	GinkgoHelper()
	dir := GinkgoT().TempDir()
	Expect(os.CopyFS(filepath.Join(dir, "theirs"), os.DirFS(filepath.Join(module, manifests)))).To(Succeed())
	kustomization := fmt.Sprintf(`
resources: [theirs/%s]
patches:
  - target: {kind: Deployment}
    patch: |-
      - {op: replace, path: /spec/template/spec/containers/0/image, value: "IMAGE-%s"}
      - {op: add, path: /spec/template/spec/containers/0/imagePullPolicy, value: IfNotPresent}
      - {op: add, path: /spec/template/spec/containers/0/resources, value: {}}
`, overlay, name)
	if len(args) > 0 {
		kustomization += "      - {op: add, path: /spec/template/spec/containers/0/args, value: [" + strings.Join(args, ", ") + "]}\n"
	}
	if name == "ray" {
		// The node's DNS knows no headless Service.
		kustomization += "      - {op: add, path: /spec/template/spec/containers/0/env, value: [{name: ENABLE_RAY_HEAD_CLUSTER_IP_SERVICE, value: 'true'}]}\n"
	}
	if name == "training" {
		// mpi-operator has a later version of this kind.
		kustomization += `  - patch: "{$patch: delete, apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: mpijobs.kubeflow.org}}"`
	}
	Expect(os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte(withImages(kustomization)), 0o600)).To(Succeed())
	Expect(tryOverlay(dir, "apply", "--server-side")).To(Succeed())
	DeferCleanup(func() {
		if CurrentSpecReport().Failed() {
			logs, _ := tryKubectl("", "logs", "--namespace", namespace, names("deployments", "--namespace", namespace)[0], "--tail", "8")
			GinkgoWriter.Println(name, logs)
		}
	})
}

var _ = Describe("optjob beside other real operators", Label("operators"), Ordered, ContinueOnFailure, func() {
	const (
		holds  = `image: IMAGE-trial, args: [-hold]`
		queued = `jobTemplate: {metadata: {labels: {kueue.x-k8s.io/queue-name: %s}}, spec: {template: {spec: {containers: [
			{name: train, image: IMAGE-trial, args: ["-x=$(KUBEFLOW_TRAINER_OPT_x)"%s], resources: {requests: {cpu: 100m}}}]}}}}`
	)
	role := func(name, container, inside string) string {
		return fmt.Sprintf(`%s: {replicas: 1, restartPolicy: Never, template: {spec: {containers: [{name: %s, %s}]}}}`, name, container, inside)
	}
	// KubeRay's bash is the trial's program too.
	const rayHead = `headGroupSpec: {template: {spec: {containers: [
		{name: head, image: IMAGE-bash, livenessProbe: {tcpSocket: {port: 8265}}, readinessProbe: {tcpSocket: {port: 8265}, periodSeconds: 1}}]}}}`
	var searches int
	workload := func(apiVersion, kind, spec string) search {
		GinkgoHelper()
		searches++
		name := strings.ToLower(kind)
		return startOne(fmt.Sprint(name, searches), fmt.Sprintf(`workloadTemplate: {apiVersion: %s, kind: %s, resource: %ss, spec: {%s}}`, apiVersion, kind, name, spec))
	}
	running := func(s search) func() []string {
		return func() []string {
			return names("pods", "--selector", api.LabelOptimizationJob+"="+string(s), "--field-selector", "status.phase!=Succeeded")
		}
	}

	BeforeAll(func() {
		Expect(tryMake("deploy")).To(Succeed())
		kubectl("create", "namespace", namespace)
		kubectl("apply", "--filename", "kustomize/components/workloads/roles.yaml")
		installOperator("training", *modules["training"], "manifests", "overlays/standalone", "kubeflow",
			"--enable-scheme=tfjob", "--enable-scheme=pytorchjob", "--enable-scheme=xgboostjob", "--enable-scheme=paddlejob", "--enable-scheme=jaxjob")
		installOperator("mpi", *modules["mpi"], "manifests", "overlays/standalone", "mpi-operator")
		installOperator("ray", *modules["ray"], "config", "default", "default")
		installOperator("jobset", *jobSetDir, "config", "default", "jobset-system")
	})

	It("runs a search of each kind, and frees what outlives its trial", func() {
		for _, s := range []search{
			workload("kubeflow.org/v1", "PyTorchJob", `pytorchReplicaSpecs: {`+role("Master", "pytorch", train+", resources: {requests: {cpu: 0.01}}")+`}`),
			workload("kubeflow.org/v1", "TFJob", `tfReplicaSpecs: {`+role("Worker", "tensorflow", train)+`, `+role("PS", "tensorflow", holds)+`}`),
			workload("kubeflow.org/v1", "XGBoostJob", `xgbReplicaSpecs: {`+role("Master", "xgboost", train)+`}`),
			workload("kubeflow.org/v1", "JAXJob", `jaxReplicaSpecs: {`+role("Worker", "jax", train)+`}`),
			workload("kubeflow.org/v1", "PaddleJob", `paddleReplicaSpecs: {`+role("Worker", "paddle", train)+`}`),
			workload("kubeflow.org/v2beta1", "MPIJob", `mpiReplicaSpecs: {`+role("Launcher", "launcher", train)+`, `+role("Worker", "worker", holds)+`}`),
			workload("jobset.x-k8s.io/v1alpha2", "JobSet", `replicatedJobs: [{name: a, template: {spec: {template: {spec: {containers: [{name: train, `+train+`}]}}}}}]`),
			workload("v1", "Pod", `containers: [{name: train, `+train+`}]`),
			workload("ray.io/v1", "RayJob", `entrypoint: "train -x=$(KUBEFLOW_TRAINER_OPT_x)", rayClusterSpec: {`+rayHead+`}`),
		} {
			By(string(s))
			expectOutcomes(s.complete(), "x=1 loss=4")
			Eventually(running(s)).Should(BeEmpty())
		}
	})

	It("runs an interrupted trial of each kind again", func() {
		const kubeflow = "kubeflow.org/v1"
		workload(kubeflow, "PyTorchJob", `pytorchReplicaSpecs: {`+role("Master", "pytorch", interim)+`}`).survives(1, byEviction)
		workload(kubeflow, "TFJob", `tfReplicaSpecs: {`+role("Worker", "tensorflow", interim)+`}`).survives(1, byDeletion)
		workload(kubeflow, "XGBoostJob", `xgbReplicaSpecs: {`+role("Master", "xgboost", interim)+`}`).survives(1, byEviction)
		workload(kubeflow, "JAXJob", `jaxReplicaSpecs: {`+strings.Replace(role("Worker", "jax", interim), "replicas: 1", "replicas: 2", 1)+`}`).survives(2, byEviction)
		workload(kubeflow, "PaddleJob", `paddleReplicaSpecs: {`+role("Worker", "paddle", interim)+`}`).survives(1, byEviction)
		workload("kubeflow.org/v2beta1", "MPIJob", `mpiReplicaSpecs: {`+role("Launcher", "launcher", interim)+`}`).survives(1, byEviction)
		workload("jobset.x-k8s.io/v1alpha2", "JobSet",
			`replicatedJobs: [{name: a, template: {spec: {template: {spec: {containers: [{name: train, `+interim+`}]}}}}}]`).survives(1, byDeletion)
		workload("v1", "Pod", `containers: [{name: train, `+interim+`}]`).survives(1, byEviction)
	})

	It("runs a RayJob again whose submitter is evicted, and bills a group that has grown from 0", func() {
		kubectl("patch", strings.TrimSpace(names("nodes")[0]), "--subresource", "status", "--patch", `{"status": {"capacity": {"example.com/gpu": "8"}}}`)
		s := workload("ray.io/v1", "RayJob", `entrypoint: "train -x=$(KUBEFLOW_TRAINER_OPT_x) -interim -hold", rayClusterSpec: {`+rayHead+`,
			workerGroupSpecs: [{groupName: gpus, replicas: 0, minReplicas: 0, maxReplicas: 1, template: {spec: {containers: [
				{name: worker, image: IMAGE-bash, resources: {limits: {example.com/gpu: 8}}}]}}}]}`)
		first := s.holdingBut(1, nil)
		kubectl("patch", names("rayclusters")[0], "--type", "json", "--patch", `[{"op": "replace", "path": "/spec/workerGroupSpecs/0/replicas", "value": 1}]`)
		Eventually(names).WithArguments("pods", "--selector", "ray.io/group=gpus", "--field-selector", "spec.nodeName!=").Should(HaveLen(1))
		byEviction(first[0].Name)
		kubectl("exec", s.holdingBut(1, first)[0].Name, "--", "/bin/bash", "-release")
		status := s.complete()
		expectOutcomes(status, "x=1 loss=4")
		Expect(status.Trials[0]).To(And(HaveField("Interruptions", int32(1)), HaveField("GPUSeconds", BeNumerically(">=", 8))))
	})

	It("waits for the reporter of an elastic PyTorchJob that another worker has ended", func() {
		s := workload("kubeflow.org/v1", "PyTorchJob", `elasticPolicy: {minReplicas: 1, maxReplicas: 2, rdzvBackend: c10d}, pytorchReplicaSpecs: {`+
			strings.Replace(role("Worker", "pytorch", interim), "replicas: 1", "replicas: 2", 1)+`}`)
		pods := s.holdingBut(2, nil)
		kubectl("exec", pods[1].Name, "--", "/trial", "-release")
		kubectl("wait", "pytorchjob/"+s.status().Trials[0].TrainJobName, "--for", "condition=Succeeded", "--timeout", patience.String())
		Consistently(s.status, "5s").Should(HaveField("State", api.JobRunning))
		kubectl("exec", pods[0].Name, "--", "/trial", "-release")
		expectOutcomes(s.complete(), "x=1 loss=4")
	})

	It("searches through a queue, and says that a queue does not exist", func() {
		installOperator("kueue", *modules["kueue"], "config", "default", "kueue-system")
		Eventually(tryApply).WithArguments(manifest("queue.yaml")).Should(Succeed())
		lost := startOne("lost", fmt.Sprintf(queued, "absent", ""))
		expectOutcomes(startOne("queued", fmt.Sprintf(queued, "small", "")).complete(), "x=1 loss=4")
		lost.says("Queued", "can never run as it is in the queue absent")
	})

	It("says that a trial can never run only if no flavor is large enough", func() {
		Expect(tryApply(manifest("flavors.yaml"))).To(Succeed())
		startOne("admitted", fmt.Sprintf(queued, "mixed", ", -hold")).holding(1)
		startOne("next", fmt.Sprintf(queued, "mixed", "")).says("Queued", "waits in the queue mixed")
		huge := strings.Replace(fmt.Sprintf(queued, "mixed", ""), "100m", "200m", 1)
		startOne("huge", huge).says("Queued", "can never run as it is in the queue mixed")
	})

	It("loses no trial to a preemption", func() {
		s := startOne("preempted", fmt.Sprintf(queued, "small", ", -hold"))
		first := s.holding(1)[0]
		Expect(tryApply(manifest("urgent.yaml"))).To(Succeed())
		s.says("Queued", "waits in the queue small")
		Expect(s.status().Trials).To(ConsistOf(And(HaveField("State", api.TrialRunning), HaveField("StartTime", BeNil()))))

		kubectl("delete", "job", "urgent")
		Eventually(s.pods).Should(ConsistOf(HaveField("UID", Not(Equal(first.UID)))))
		kubectl("exec", s.holding(1)[0].Name, "--", "/trial", "-release")
		expectOutcomes(s.complete(), "x=1 loss=4")
		Expect(s.health()).To(HavePrefix("Healthy"))
		Expect(s.status().Trials[0].Interruptions).To(BeZero())
	})
})
