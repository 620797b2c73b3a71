package convert

import "testing"

func TestPrimaryPodLabels(t *testing.T) {
	kind := func(apiVersion, kind, spec string) func(string) string {
		return func(labels string) string {
			return edit(plain, jobSpec, "{apiVersion: "+apiVersion+", kind: "+kind+", spec: "+spec+"}") + "    primaryPodLabels: {" + labels + "}\n"
		}
	}
	const (
		role      = "{replicas: 2, template: " + pod + "}"
		ranks     = "{mpiReplicaSpecs: {Launcher: {template: " + pod + "}, Worker: " + role + "}}"
		byDefault = "as it does by default"
		noPod     = "13: error: spec.trialTemplate.primaryPodLabels: no pod of this "
	)
	torch := kind("kubeflow.org/v1", "PyTorchJob", "{pytorchReplicaSpecs: {Master: {template: "+pod+"}, Worker: "+role+"}}")
	tf := kind("kubeflow.org/v1", "TFJob", "{tfReplicaSpecs: {PS: "+role+", Worker: "+role+"}}")
	mpi1, mpi2 := kind("kubeflow.org/v1", "MPIJob", ranks), kind("kubeflow.org/v2beta1", "MPIJob", ranks)
	jobSet := kind("jobset.x-k8s.io/v1alpha2", "JobSet", "{replicatedJobs: [{name: lead, template: {spec: {template: "+pod+"}}}]}")
	labelled := func(text, label string) string {
		return edit(text, "{spec: {containers", "{metadata: {labels: {"+label+"}}, spec: {containers")
	}
	expect(t,
		accepted("today's", torch("training.kubeflow.org/job-role: master")).without("reporter", "primaryPodLabels"),
		accepted("old role", torch("job-role: master"), "does not set job-role=master", byDefault).without("reporter"),
		accepted("older role", tf("tf-job-role: master"), byDefault).without("reporter"),
		accepted("old type and index", tf(`tf-replica-type: worker, tf-replica-index: "1"`),
			"training.kubeflow.org/replica-type: worker", `training.kubeflow.org/replica-index: "1"`).without(" tf-replica-type:"),
		accepted("capital", torch("training.kubeflow.org/replica-type: Master"), "training.kubeflow.org/replica-type: master"),
		accepted("the template's own", labelled(torch("job-role: master"), "job-role: master"), "matchLabels:\n        job-role: master").without("today's"),
		refused("unknown", torch("role: master"), noPod+"PyTorchJob gets role=master", "the first worker has training.kubeflow.org/replica-index=0"),
		refused("absent role", tf("replica-type: chief"), noPod),
		refused("absent index", tf(`replica-index: "2"`), noPod),
		refused("role that no worker has", torch("training.kubeflow.org/job-role: worker"), noPod),
		refused("labels of two pods", torch("job-role: master, replica-type: worker"), noPod),
		refused("master of another index", tf(`job-role: master, replica-index: "1"`), noPod),
		refused("two spellings", tf("tf-replica-type: ps, replica-type: worker"), "keep one"),
		accepted("old launcher", mpi1("mpi-job-role: launcher"), byDefault).without("reporter"),
		accepted("oldest launcher", mpi2("mpi_role_type: launcher"), byDefault).without("reporter"),
		accepted("v2's launcher in v1", mpi1("training.kubeflow.org/job-role: launcher"), byDefault).without("reporter"),
		accepted("v2's launcher", mpi2("training.kubeflow.org/job-role: launcher"), "training.kubeflow.org/job-role: launcher").without("today's"),
		accepted("v1's worker in v2", mpi2("training.kubeflow.org/replica-type: worker"), "training.kubeflow.org/job-role: worker"),
		accepted("v2's worker in v1", mpi1("training.kubeflow.org/job-role: worker"), "training.kubeflow.org/replica-type: worker"),
		refused("container of another pod", edit(mpi1(""), "Launcher: {template: {spec: {containers: [{name: main", "Launcher: {template: {spec: {containers: [{name: run"),
			`the launcher reports, and has no container "main"`),
		refused("old version", edit(tf(""), "kubeflow.org/v1,", "kubeflow.org/v1beta2,"), "bring it to kubeflow.org/v1"),
		refused("a Job's ending", tf("")+`    successCondition: status.conditions.#(type=="Complete")#|#(status=="True")#`, "never has the condition Complete"),
		accepted("replicated job", jobSet("jobset.sigs.k8s.io/replicatedjob-name: lead"), "reporter"),
		refused("absent replicated job", jobSet("jobset.sigs.k8s.io/replicatedjob-name: node"), noPod, "use lead"),
		refused("another operator's label", jobSet("job-role: master"), noPod),
		accepted("a JobSet's own", labelled(jobSet("role: lead"), "role: lead"), "reporter"),
	)
}
