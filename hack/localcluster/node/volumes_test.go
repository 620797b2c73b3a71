package node_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const mountPath = "/optjob-volume"

// mountingJob has the volume at mountPath.
func mountingJob(script string, source corev1.VolumeSource) *batchv1.Job {
	job := shellJob(script)
	job.Spec.Template.Spec.Volumes = []corev1.Volume{{Name: "volume", VolumeSource: source}}
	job.Spec.Template.Spec.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "volume", MountPath: mountPath}}
	return job
}

func inFolder(job *batchv1.Job, trial string) *batchv1.Job {
	main := &job.Spec.Template.Spec.Containers[0]
	main.Env, main.VolumeMounts[0].SubPathExpr = []corev1.EnvVar{{Name: "TRIAL", Value: trial}}, "$(TRIAL)"
	return job
}

// output runs a Job to its success, deletes it with its pod, and returns the log.
func output(job *batchv1.Job) string {
	GinkgoHelper()
	Eventually(conditions(create(job))).Should(ContainElement(BeElementOf(jobComplete, jobFailed)))
	log, err := logOf(onlyPod(), corev1.PodLogOptions{})
	Expect(err).NotTo(HaveOccurred())
	Expect(job.Status.Succeeded).To(BeEquivalentTo(1), log)
	Expect(k8s.Delete(ctx, job, client.PropagationPolicy(metav1.DeletePropagationForeground))).To(Succeed())
	Eventually(gone(job)).Should(BeTrue())
	return log
}

func needMounts() {
	if standIn.NoMounts != nil {
		Skip("this system allows no mount namespace")
	}
}

var _ = Describe("A claim", func() {
	source := corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "claim"}}
	createClaim := func() *corev1.PersistentVolumeClaim {
		claim := &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "claim"}}
		claim.Spec.AccessModes = []corev1.PersistentVolumeAccessMode{corev1.ReadWriteMany}
		claim.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}
		return create(claim)
	}

	It("keeps a folder for each trial, until it is deleted", func() {
		claim := createClaim()
		for _, trial := range []string{"a", "b", "a"} {
			output(inFolder(mountingJob("echo $TRIAL >>/optjob-volume/model", source), trial))
		}
		Expect(output(mountingJob("cat /optjob-volume/a/model /optjob-volume/b/model", source))).To(Equal("a\na\nb\n"))
		Expect(mountPath).NotTo(BeAnExistingFile())
		Expect(k8s.Get(ctx, client.ObjectKeyFromObject(claim), claim)).To(Succeed())
		Expect(claim.Status.Phase).To(Equal(corev1.ClaimBound))

		Expect(k8s.Delete(ctx, claim)).To(Succeed())
		Eventually(gone(claim)).Should(BeTrue())
		createClaim()
		Expect(output(mountingJob("ls /optjob-volume", source))).To(BeEmpty())
	})

	It("is kept for the pods that have it, but given to no new one, once it is deleted", func() {
		claim, gate := createClaim(), newGate()
		job := create(mountingJob("echo kept >/optjob-volume/file; echo up; "+gate.wait()+"; cat /optjob-volume/file", source))
		pod := awaitLog("up\n")
		Expect(k8s.Delete(ctx, claim)).To(Succeed())
		late := mountingJob("true", source)
		late.Name = "late"
		create(late)
		Eventually(warnings).Should(ContainElement(ContainSubstring(`"claim" is being deleted`)))
		gate.open()
		Eventually(conditions(job)).Should(ContainElement(jobComplete))
		Expect(gone(claim)()).To(BeFalse())
		Expect(k8s.Delete(ctx, pod)).To(Succeed())
		Eventually(gone(claim)).Should(BeTrue())
	})

	It("keeps a pod from being scheduled while it is missing", func() {
		const message = `0/1 nodes are available: persistentvolumeclaim "claim" not found.`
		job := mountingJob("true", source)
		job.Spec.BackoffLimit = new(int32(1))
		create(job)
		Eventually(warnings).Should(ConsistOf("Pod FailedScheduling: " + message))
		pod := onlyPod()
		Expect(pod.Spec.NodeName).To(BeEmpty())
		Expect(pod.Status.Conditions).To(ConsistOf(And(podCondition(corev1.PodScheduled, corev1.ConditionFalse),
			HaveField("Reason", "Unschedulable"), HaveField("Message", message))))

		By("deleting the waiting pod")
		last := lastSeen(pod)
		Expect(k8s.Delete(ctx, pod)).To(Succeed())
		Expect(last().Status.Phase).To(Equal(corev1.PodFailed))

		Eventually(onlyPod).Should(HaveField("Status.Conditions", HaveLen(1)))
		createClaim()
		Eventually(conditions(job)).Should(ContainElement(jobComplete))
		Expect(onlyPod().Status.Conditions).To(ContainElement(And(podCondition(corev1.PodScheduled, corev1.ConditionTrue), HaveField("Reason", ""))))
	})

	It("can be mounted read-only", func() {
		needMounts()
		createClaim()
		job := mountingJob("touch /optjob-volume/file 2>/dev/null || echo refused", source)
		job.Spec.Template.Spec.Containers[0].VolumeMounts[0].ReadOnly = true
		Expect(output(job)).To(Equal("refused\n"))
	})
})

var _ = Describe("A ConfigMap volume", func() {
	source := func(change func(*corev1.ConfigMapVolumeSource)) corev1.VolumeSource {
		volume := &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: "files"}}
		change(volume)
		return corev1.VolumeSource{ConfigMap: volume}
	}
	whole := source(func(*corev1.ConfigMapVolumeSource) {})
	createFiles := func() {
		create(&corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "files"},
			Data:       map[string]string{"train.sh": "#!/bin/sh\necho trained\n"},
			BinaryData: map[string][]byte{"data": []byte("bytes\n")},
		})
	}

	It("has a file for each key", func() {
		createFiles()
		Expect(output(mountingJob("cd /optjob-volume; sh train.sh; cat data; test ! -x train.sh", whole))).To(Equal("trained\nbytes\n"))
	})

	It("has only its items, with their paths and modes", func() {
		createFiles()
		Expect(output(mountingJob("/optjob-volume/bin/train; ls /optjob-volume", source(func(v *corev1.ConfigMapVolumeSource) {
			v.Items, v.Optional = []corev1.KeyToPath{{Key: "train.sh", Path: "bin/train", Mode: new(int32(0o555))}, {Key: "absent", Path: "absent"}}, new(true)
		})))).To(Equal("trained\nbin\n"))
	})

	It("can be one file, which is the command", func() {
		createFiles()
		job := mountingJob("", source(func(v *corev1.ConfigMapVolumeSource) { v.DefaultMode = new(int32(0o755)) }))
		main := &job.Spec.Template.Spec.Containers[0]
		main.Command, main.VolumeMounts[0].SubPath = []string{mountPath}, "train.sh"
		Expect(output(job)).To(Equal("trained\n"))
	})

	It("is read-only", func() {
		needMounts()
		createFiles()
		Expect(output(mountingJob("touch /optjob-volume/file 2>/dev/null || echo refused", whole))).To(Equal("refused\n"))
	})

	It("is empty if the ConfigMap is optional and missing", func() {
		Expect(output(mountingJob("ls /optjob-volume", source(func(v *corev1.ConfigMapVolumeSource) { v.Optional = new(true) })))).To(BeEmpty())
	})

	It("holds its pod up while the ConfigMap is missing", func() {
		job := create(mountingJob("cat /optjob-volume/data", whole))
		Eventually(warnings).Should(ContainElement(`Pod FailedMount: MountVolume.SetUp failed for volume "volume" : configmap "files" not found`))
		Expect(onlyPod().Status.ContainerStatuses[0].State.Waiting.Reason).To(Equal("ContainerCreating"))
		createFiles()
		Eventually(conditions(job)).Should(ContainElement(jobComplete))
		Expect(onlyPod().Status.ContainerStatuses[0].State.Waiting).To(BeNil())
	})

	It("holds its pod up while a key is missing, but not its deletion", func() {
		createFiles()
		job := create(mountingJob("true", source(func(v *corev1.ConfigMapVolumeSource) { v.Items = []corev1.KeyToPath{{Key: "absent", Path: "a"}} })))
		Eventually(warnings).Should(ContainElement(ContainSubstring(`has no key "absent"`)))
		Expect(k8s.Delete(ctx, onlyPod())).To(Succeed())
		Eventually(conditions(job)).Should(ContainElement(jobFailed))
		Eventually(pods).Should(BeEmpty())
	})
})

var _ = DescribeTable("A mount that cannot be made fails its container", func(source corev1.VolumeSource, folder, message string) {
	job := create(inFolder(mountingJob("true", source), folder))
	Eventually(conditions(job)).Should(ContainElement(jobFailed))
	Expect(ends()).To(ConsistOf(And(HaveField("Reason", "StartError"), HaveField("Message", ContainSubstring(message)))))
},
	Entry("another kind of volume", corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "key"}}, "a", "supports only emptyDir"),
	Entry("a variable without a value", corev1.VolumeSource{}, "", `gives "$(TRIAL)"`),
	Entry("a path outside the volume", corev1.VolumeSource{}, "../other", "not a relative path"),
)
