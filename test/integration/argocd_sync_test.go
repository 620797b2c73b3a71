package integration_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/api/v1alpha1"
)

const (
	argoManager            = "argocd-controller"
	argoTrackingLabel      = "app.kubernetes.io/instance"
	argoTrackingAnnotation = "argocd.argoproj.io/tracking-id"
)

// argoKubectl runs apply or diff on an object as Argo CD does with ServerSideApply=true.
func argoKubectl(verb string, object any) (string, error) {
	GinkgoHelper()
	manifest, err := json.Marshal(object)
	Expect(err).NotTo(HaveOccurred())
	cmd := k8s.Kubectl(ctx, verb, "--server-side", "--force-conflicts", "--field-manager", argoManager, "--filename=-")
	cmd.Stdin = bytes.NewReader(manifest)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func argoSync(object any) {
	GinkgoHelper()
	out, err := argoKubectl("apply", object)
	Expect(err).NotTo(HaveOccurred(), out)
}

var _ = Describe("A job that Argo CD syncs", func() {
	// firstSync returns the manifest in Git, with Argo CD's marks.
	firstSync := func(j *job) *v1alpha1.OptimizationJob {
		GinkgoHelper()
		git := j.DeepCopy()
		git.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.OptimizationJobKind))
		git.Labels = map[string]string{argoTrackingLabel: "searches"}
		git.Annotations = map[string]string{argoTrackingAnnotation: "searches:trainer.kubeflow.org/OptimizationJob:" + namespace + "/" + j.Name}
		argoSync(git)
		j.refresh().deleteLater()
		return git
	}

	DescribeTable("stays in sync to its end, keeps Argo CD's marks to itself, and is extended from Git", func(kind trialKind) {
		// Without a seed, the controller has one to pick and to put somewhere.
		j := newJob().random(nil, ints("x", 1, 1000)).trials(2, 2).as(kind)
		git := firstSync(j)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.Generation).To(BeEquivalentTo(1))
		Expect(j.Labels).To(Equal(git.Labels))
		Expect(j.Annotations).To(BeEquivalentTo(labels.Merge(git.Annotations, labels.Set{v1alpha1.AnnotationHistory: j.Name})))
		owned := map[string][]string{}
		for _, entry := range j.ManagedFields {
			var fields map[string]any
			Expect(json.Unmarshal(entry.FieldsV1.GetRawBytes(), &fields)).To(Succeed())
			owned[entry.Manager] = slices.AppendSeq(owned[entry.Manager], maps.Keys(fields))
		}
		Expect(owned).To(And(HaveLen(2),
			HaveKeyWithValue(argoManager, ConsistOf("f:metadata", "f:spec")),
			HaveKeyWithValue("optjob-controller", ConsistOf("f:metadata", "f:status"))))

		By("syncing again")
		finished := j.DeepCopy()
		Expect(argoKubectl("diff", git)).To(BeEmpty())
		argoSync(git)
		Expect(j.refresh().ResourceVersion).To(Equal(finished.ResourceVersion))

		By("looking at what it made")
		var pods corev1.PodList
		Expect(k8s.List(ctx, &pods, client.InNamespace(namespace))).To(Succeed())
		Expect(pods.Items).To(HaveLen(2))
		Expect(json.Marshal([]any{j.child(0), j.child(1), pods})).NotTo(Or(ContainSubstring(argoTrackingLabel), ContainSubstring("argocd")))

		By("raising the budget")
		git.Spec.NumTrials = 3
		argoSync(git)
		j.awaitObserved()
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(j.Status.Trials[:2]).To(Equal(finished.Status.Trials))
		Expect(j.runs()).To(ConsistOf(upTo(3)))

		By("narrowing a range")
		git.Spec.Parameters[0] = ints("x", 1, 10)
		out, err := argoKubectl("apply", git)
		Expect(err).To(HaveOccurred())
		Expect(out).To(ContainSubstring("a range can only widen"))
	}, eachKind)

	DescribeTable("is suspended and resumed by the actions, which self-heal leaves alone", func(kind trialKind) {
		cm := renderArgoCM()
		j := newJob().gated(reportX).as(kind)
		git := firstSync(j)
		Eventually(j.history).Should(Equal([]string{"x=1 Running"}))
		Expect(cm.offered(j)).To(ConsistOf("suspend"))

		Expect(cm.act(j, "suspend")).To(MatchJSON(`{"spec": {"suspend": true}}`))
		Eventually(j.history).Should(Equal([]string{"x=1 Pending"}))
		Eventually(j.children).Should(BeEmpty())
		// kubectl reads the job twice, and the end of the trial's pod may be recorded in between.
		Eventually(argoKubectl).WithArguments("diff", git).Should(BeEmpty())
		argoSync(git)
		Expect(cm.health(j)).To(Equal("Suspended | Suspended; 0/1 trials"))
		Expect(cm.offered(j)).To(ConsistOf("resume"))

		Expect(cm.act(j, "resume")).To(MatchJSON(`{"spec": {"suspend": false}}`))
		// A child that is on its way out may take a release with it.
		j.release(0, 0)
		Expect(j.ending()).To(Equal("Complete/MaxTrialsReached"))
		Expect(cm.offered(j)).To(BeEmpty())
		j.update(suspend(true))
		Expect(cm.health(j)).To(HavePrefix("Healthy | "))
		Expect(cm.offered(j)).To(ConsistOf("resume"))
	}, eachKind)

	It("goes back on an action if Git sets suspend", func() {
		j := newJob().gated(reportX).with(suspend(false))
		git := firstSync(j)
		renderArgoCM().act(j, "suspend")
		Eventually(j.state).Should(Equal("Suspended"))
		argoSync(git)
		Eventually(j.state).Should(Equal("Running"))
	})
})

var _ = Describe("For Argo CD,", func() {
	// The quota's files are outside kustomize/default.
	installed := func() []*unstructured.Unstructured {
		GinkgoHelper()
		var all []*unstructured.Unstructured
		for _, dir := range []string{defaultInstall, root + "/kustomize/components/quota"} {
			objects := render(dir)
			all = append(all, objects...)
		}
		return all
	}
	const crdKind, policyKinds = "CustomResourceDefinition", "ValidatingAdmissionPolicy"

	It("the component adds two keys to argocd-cm, as does kubectl patch", func() {
		cm := renderArgoCM()
		Expect(slices.Collect(maps.Keys(cm))).To(ConsistOf("admin.enabled", argoHealthKey, argoActionsKey))

		k8s.kubectl("create", "configmap", "argocd-cm", "--namespace", namespace, "--from-literal=admin.enabled=false")
		k8s.kubectl("patch", "configmap", "argocd-cm", "--namespace", namespace, "--patch-file", argoComponent+"/argocd-cm.yaml")
		var patched corev1.ConfigMap
		Expect(k8s.Get(ctx, client.ObjectKey{Namespace: namespace, Name: "argocd-cm"}, &patched)).To(Succeed())
		Expect(patched.Data).To(BeEquivalentTo(cm))
	})

	It("the policies that judge a new job come before its CRD, which is never removed", func() {
		waves := map[int][]string{}
		for _, object := range installed() {
			annotations, wave := object.GetAnnotations(), 0
			if text, set := annotations["argocd.argoproj.io/sync-wave"]; set {
				var err error
				wave, err = strconv.Atoi(text)
				Expect(err).NotTo(HaveOccurred())
			}
			waves[wave] = append(waves[wave], object.GetKind()+" "+object.GetName())
			if object.GetKind() == crdKind {
				Expect(annotations).To(HaveKeyWithValue("argocd.argoproj.io/sync-options", "Prune=false,Delete=false"))
				Expect(annotations).To(HaveKeyWithValue("helm.sh/resource-policy", "keep"))
			}
		}
		Expect(waves).To(And(HaveLen(4),
			HaveKeyWithValue(-3, HaveEach(HavePrefix(policyKinds))),
			HaveKeyWithValue(-2, HaveEach(HavePrefix(crdKind))),
			// These guard what is stored. Their wave adds to the time that the others have to take effect.
			HaveKeyWithValue(-1, HaveEach(Or(HaveSuffix(" optjob-crd-guard"), HaveSuffix(" optjob-history")))),
			HaveKeyWithValue(0, HaveEach(Not(Or(HavePrefix(crdKind), HavePrefix(policyKinds)))))))
	})

	It("the server stores each policy and binding as its file has it", func() {
		policies := slices.DeleteFunc(installed(), func(o *unstructured.Unstructured) bool { return !strings.HasPrefix(o.GetKind(), policyKinds) })
		Expect(policies).To(ContainElements(HaveField("GetName()", "optjob-quota"), HaveField("GetName()", "optjob-advice")))
		for _, file := range policies {
			stored := file.DeepCopy()
			stored.SetName("copy")
			Expect(k8s.Create(ctx, stored, client.DryRunAll)).To(Succeed())
			Expect(stored.Object["spec"]).To(BeComparableTo(file.Object["spec"]), "%s %s", file.GetKind(), file.GetName())
		}
	})

	It("the example's Applications name folders and images that exist", func() {
		text, err := os.ReadFile(root + "/kustomize/examples/argocd/applications.yaml")
		Expect(err).NotTo(HaveOccurred())
		for document := range strings.SplitSeq(string(text), "\n---\n") {
			var app struct {
				Spec struct {
					Source struct {
						Path      string
						Kustomize struct{ Images []string }
					}
				}
			}
			Expect(yaml.Unmarshal([]byte(document), &app)).To(Succeed())
			rendered := k8s.kubectl("kustomize", filepath.Join(root, app.Spec.Source.Path))
			for _, override := range app.Spec.Source.Kustomize.Images {
				name, _, _ := strings.Cut(override, "=")
				Expect(rendered).To(ContainSubstring("image: " + name + ":"))
			}
		}
	})
})
