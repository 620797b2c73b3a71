package integration_test

import (
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/hack/localcluster/controlplane"
)

// render returns what a kustomization holds.
func render(dir string) (objects []*unstructured.Unstructured) {
	GinkgoHelper()
	for text := range strings.SplitSeq(k8s.kubectl("kustomize", dir), "\n---\n") {
		object := &unstructured.Unstructured{}
		Expect(yaml.Unmarshal([]byte(text), object)).To(Succeed())
		objects = append(objects, object)
	}
	return objects
}

var _ = Describe("The manifests", Ordered, ContinueOnFailure, func() {
	const home = "optjob-system"
	var (
		own *cluster
		// checkout is a git repository named optjob that holds the manifests.
		checkout string
		pristine []string
	)

	// start runs a program as the administrator, with the cluster's kubectl first on its path.
	start := func(program string, args ...string) *gexec.Session {
		GinkgoHelper()
		kubectl := own.Kubectl(ctx)
		cmd := exec.CommandContext(ctx, program, args...)
		cmd.Env = append(kubectl.Env, "PATH="+filepath.Dir(kubectl.Path)+":"+os.Getenv("PATH"),
			"KUBECTL=", "IMG=", "OVERLAY=", "DELETE_JOBS=", "MAKEFLAGS=", "TIMEOUT=1m")
		session, err := gexec.Start(cmd, GinkgoWriter, GinkgoWriter)
		Expect(err).NotTo(HaveOccurred())
		return session
	}
	startMake := func(args ...string) *gexec.Session { return start("make", append(args, "-C", root)...) }
	// quietly runs a kubectl command that must succeed with no warning.
	quietly := func(args ...string) string {
		GinkgoHelper()
		session := start(own.Kubectl(ctx).Path, args...).Wait("1m")
		Expect(string(session.Err.Contents())).To(BeEmpty())
		Expect(session).To(gexec.Exit(0))
		return string(session.Out.Contents())
	}
	undeploy := func(args ...string) {
		GinkgoHelper()
		session := startMake(append(args, "undeploy")...)
		// There is no namespace controller here. So whatever undeploy leaves in a namespace stays visible.
		Eventually(func(g Gomega) {
			var ns corev1.Namespace
			if own.Get(ctx, client.ObjectKey{Name: home}, &ns) == nil && ns.DeletionTimestamp != nil {
				ns.Spec.Finalizers = nil
				g.Expect(own.SubResource("finalize").Update(ctx, &ns)).To(Succeed())
			}
			g.Expect(session).To(gexec.Exit())
		}).Should(Succeed())
		Expect(session).To(gexec.Exit(0))
	}
	inventory := func() []string {
		GinkgoHelper()
		names := strings.Fields(own.kubectl("get", "--all-namespaces", "--output=name", "crds,namespaces,deployments,jobs,services,"+
			"serviceaccounts,roles,rolebindings,clusterroles,clusterrolebindings,validatingadmissionpolicies,validatingadmissionpolicybindings"))
		return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "namespace/test-") })
	}
	overlay := func(kustomization string) string {
		GinkgoHelper()
		dir, err := os.MkdirTemp(filepath.Dir(checkout), "an overlay")
		Expect(err).NotTo(HaveOccurred())
		Expect(os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte(kustomization), 0o600)).To(Succeed())
		return dir
	}
	deploymentIn := func(namespace string) (*appsv1.Deployment, error) {
		var deployment appsv1.Deployment
		return &deployment, own.Get(ctx, client.ObjectKey{Namespace: namespace, Name: "optjob-controller"}, &deployment)
	}
	allowed := func(user string, request ...string) bool {
		GinkgoHelper()
		out, _ := own.Kubectl(ctx, append([]string{"auth", "can-i", "--as", user}, request...)...).Output()
		Expect(string(out)).To(MatchRegexp("^(yes|no)"))
		return string(out) == "yes\n"
	}

	BeforeAll(func() {
		dependOn("Makefile", "hack", "policies", "docs/install.md")
		own = startCluster()
		checkout = filepath.Join(GinkgoT().TempDir(), "optjob")
		for _, dir := range []string{"crds", "policies", "kustomize"} {
			Expect(os.CopyFS(filepath.Join(checkout, dir), os.DirFS(filepath.Join(root, dir)))).To(Succeed())
		}
		Eventually(start("sh", "-ec", `cd "$0"; export GIT_CONFIG_GLOBAL=/dev/null
			git init -q; git add .; git -c user.name=test -c user.email=test@example.com commit -qm test`, checkout)).Should(gexec.Exit(0))
		pristine = inventory()
	})

	DescribeTable("apply with no warning and no later diff, and make undeploy leaves nothing", func(fromGit bool, flags ...string) {
		source := defaultInstall
		if fromGit {
			source = "file://" + checkout + "//kustomize/default"
		}
		flags = append(flags, "--kustomize", source)
		Expect(quietly(append([]string{"apply"}, flags...)...)).To(ContainSubstring("deployment.apps/optjob-controller"))
		// What the controller manager aggregates must not count as drift.
		own.allowWorkloads(workloadRoles)
		Expect(quietly(append([]string{"diff"}, flags...)...)).To(BeEmpty())
		Expect(quietly(append([]string{"apply"}, flags...)...)).NotTo(ContainSubstring("configured"))
		own.kubectl("delete", "--filename", workloadRoles)
		undeploy()
		Expect(inventory()).To(ConsistOf(pristine))
	},
		Entry("on the client side", false),
		Entry("on the server side, from a git URL", true, "--server-side"),
	)

	It("give a namespace to just the objects that can have one", func() {
		objects := render(defaultInstall)
		for _, object := range objects {
			want := ""
			if slices.Contains([]string{"Deployment", "Service", "ServiceAccount", "Role", "RoleBinding"}, object.GetKind()) {
				want = home
			}
			Expect(object.GetNamespace()).To(Equal(want), "%s %s", object.GetKind(), object.GetName())
		}
	})

	It("are installed by make deploy, which waits for the rollout", func() {
		DeferCleanup(func() { undeploy() })
		Eventually(startMake("deploy", `IMG=two "words"`)).Should(gexec.Exit(2))
		Expect(inventory()).To(ConsistOf(pristine))

		By("upgrading an installation that has policies which are gone")
		retired := []string{"optjob-constraints", "optjob-metric-patterns"}
		for _, object := range render(root + "/policies") {
			if object.GetName() != "optjob-history" {
				continue
			}
			for _, name := range append(retired, "the-administrators-own") {
				object.SetName(name)
				Expect(own.Create(ctx, object.DeepCopy())).To(Succeed())
			}
		}
		DeferCleanup(func() {
			own.kubectl("delete", "validatingadmissionpolicy,validatingadmissionpolicybinding", "the-administrators-own")
		})

		image := "registry.example.com:5000/optjob:v2@sha256:" + strings.Repeat("0", 64)
		before := own.kubectl("kustomize", defaultInstall)
		session := startMake("deploy", "IMG="+image)
		Eventually(session).Should(gbytes.Say("Waiting for deployment"))
		deployment, err := deploymentIn(home)
		Expect(err).NotTo(HaveOccurred())
		Expect(deployment.Spec.Template.Spec.Containers).To(ConsistOf(HaveField("Image", image)))
		Expect(session).NotTo(gexec.Exit())
		deployment.Status = appsv1.DeploymentStatus{ObservedGeneration: deployment.Generation, Replicas: 1, UpdatedReplicas: 1, ReadyReplicas: 1, AvailableReplicas: 1}
		Expect(own.Status().Update(ctx, deployment)).To(Succeed())
		Eventually(session).Should(gexec.Exit(0))
		Expect(own.kubectl("kustomize", defaultInstall)).To(Equal(before))
		Expect(inventory()).NotTo(ContainElement(Or(HaveSuffix(retired[0]), HaveSuffix(retired[1]))))

		By("making a pod that the namespace's restricted level admits")
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: home, Name: "controller"}, Spec: deployment.Spec.Template.Spec}
		Expect(own.Create(ctx, pod.DeepCopy(), client.DryRunAll)).To(Succeed())
		pod.Spec.SecurityContext = nil
		Expect(own.Create(ctx, pod, client.DryRunAll)).To(MatchError(ContainSubstring(`violates PodSecurity "restricted`)))
	})

	It("stay whole while there are jobs, until make undeploy is told to delete those", func() {
		Expect(own.Install(ctx, defaultInstall)).To(Succeed())
		own.controller = startController(own.ControlPlane)
		enter(own)
		j := newJob().gated(reportX)
		Expect(own.Create(ctx, &j.OptimizationJob)).To(Succeed())
		Eventually(j.history).Should(ConsistOf("x=1 Running"))
		installed := inventory()

		refused := startMake("undeploy")
		Eventually(refused).Should(gexec.Exit(2))
		Expect(refused.Err).To(gbytes.Say(`(?s)%s/search\n.*kubectl get .*DELETE_JOBS=true`, namespace))
		Expect(inventory()).To(ConsistOf(installed))
		Eventually(func() error { return own.Kubectl(ctx, "delete", "crd", crdKey.Name, "--dry-run=server").Run() }).ShouldNot(Succeed())

		undeploy("DELETE_JOBS=true")
		Expect(inventory()).To(ConsistOf(pristine))
		By("having nothing to do a second time")
		undeploy()
	})

	It("leave Trainer's CRD of the same name alone", func() {
		dir, err := controlplane.TrainerDir(ctx)
		Expect(err).NotTo(HaveOccurred())
		own.kubectl("create", "--filename", filepath.Join(dir, "manifests/base/crds", crdFile))
		undeploy("DELETE_JOBS=true")
		own.kubectl("delete", "crd", crdKey.Name)
	})

	It("extend the built-in roles, but let none of them write a status", func() {
		Expect(own.Install(ctx, defaultInstall)).To(Succeed())
		DeferCleanup(func() { undeploy() })
		// The controller manager would copy the rules of the selected roles. Binding those roles comes to the same.
		var bind func(user, role string)
		bind = func(user, name string) {
			binding := &rbacv1.RoleBinding{
				ObjectMeta: metav1.ObjectMeta{Namespace: "default", GenerateName: user},
				RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: name},
				Subjects:   []rbacv1.Subject{{Kind: "User", Name: user}},
			}
			Expect(own.Create(ctx, binding)).To(Succeed())
			DeferCleanup(own.Delete, ctx, binding)
			var role rbacv1.ClusterRole
			Expect(own.Get(ctx, client.ObjectKey{Name: name}, &role)).To(Succeed())
			if role.AggregationRule == nil {
				return
			}
			for _, selector := range role.AggregationRule.ClusterRoleSelectors {
				var parts rbacv1.ClusterRoleList
				Expect(own.List(ctx, &parts, client.MatchingLabels(selector.MatchLabels))).To(Succeed())
				for _, part := range parts.Items {
					bind(user, part.Name)
				}
			}
		}
		for _, name := range []string{"kubeflow-view", "kubeflow-edit"} {
			role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: name}, AggregationRule: &rbacv1.AggregationRule{
				ClusterRoleSelectors: []metav1.LabelSelector{{MatchLabels: map[string]string{"rbac.authorization.kubeflow.org/aggregate-to-" + name: "true"}}},
			}}
			Expect(own.Create(ctx, role)).To(Succeed())
			DeferCleanup(own.Delete, ctx, role)
		}
		for role, writes := range map[string]bool{"view": false, "edit": true, "admin": true, "kubeflow-view": false, "kubeflow-edit": true} {
			bind(role, role)
			for request, want := range map[string]bool{
				"watch": true, "create": writes, "patch": writes, "delete": writes,
				"patch --subresource=scale": writes, "patch --subresource=status": false, "update --subresource=status": false,
			} {
				Eventually(func() bool { return allowed(role, append(strings.Fields(request), crdKey.Name)...) }).Should(Equal(want), "%s: %s", role, request)
			}
		}
	})

	It("move to the namespace of the manual's overlay, which make undeploy keeps", func() {
		dir := overlay(manualBlock("overlay-moved"))
		objects := render(dir)
		monitor := objects[slices.IndexFunc(objects, func(o *unstructured.Unstructured) bool { return o.GetKind() == "ServiceMonitor" })]
		// The API server here lacks the Prometheus Operator's CRDs.
		dir = overlay(manualBlock("overlay-moved") + "patches: [{target: {group: monitoring.coreos.com}, patch: '{$patch: delete, kind: Any, metadata: {name: any}}'}]")
		quietly("apply", "--server-side", "--kustomize", dir)
		Expect(quietly("diff", "--server-side", "--kustomize", dir)).To(BeEmpty())
		Expect(own.kubectl("kustomize", dir)).NotTo(ContainSubstring(home))

		By("leading from the ServiceMonitor to the port that serves metrics")
		selector, _, err := unstructured.NestedStringMap(monitor.Object, "spec", "selector", "matchLabels")
		Expect(err).NotTo(HaveOccurred())
		var services corev1.ServiceList
		Expect(own.List(ctx, &services, client.InNamespace(monitor.GetNamespace()), client.MatchingLabels(selector))).To(Succeed())
		Expect(services.Items).To(HaveLen(1))
		service := services.Items[0].Spec
		Expect(monitor.Object["spec"]).To(HaveKeyWithValue("endpoints", ConsistOf(HaveKeyWithValue("port", service.Ports[0].Name))))
		deployment, err := deploymentIn("tuning")
		Expect(err).NotTo(HaveOccurred())
		Expect(deployment.Spec.Template.Labels).To(Equal(service.Selector))
		container := deployment.Spec.Template.Spec.Containers[0]
		Expect(container.Image).To(Equal("registry.example.com/optjob-controller:v1"))
		var port corev1.ContainerPort
		Expect(container.Ports).To(ContainElement(HaveField("Name", service.Ports[0].TargetPort.StrVal), &port))
		Expect(container.Args).To(ContainElement(fmt.Sprint("--metrics-bind-address=:", port.ContainerPort)))

		undeploy("OVERLAY=" + dir)
		Expect(inventory()).To(ConsistOf(append(pristine, "namespace/tuning")))
	})

	It("run a leader with guarded metrics and rights in just some namespaces, set up as the manual says", func() {
		for _, name := range []string{"team-a", "team-b", "monitoring"} {
			own.kubectl("create", "namespace", name)
		}
		Expect(own.Install(ctx, defaultInstall)).To(Succeed())
		Eventually(start("sh", "-ec", manualBlock("bind-roles")+manualBlock("bind-scraper"))).Should(gexec.Exit(0))
		Expect(own.Install(ctx, overlay(manualBlock("overlay-limited")))).To(Succeed())
		Expect(allowed("system:serviceaccount:optjob-system:optjob-controller", "create", "jobs", "--namespace=default")).To(BeFalse())
		own.allowWorkloads(workloadRoles)
		mayCreateJobSets := func(namespace string) bool {
			review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
				User:               "system:serviceaccount:optjob-system:optjob-controller",
				ResourceAttributes: &authorizationv1.ResourceAttributes{Namespace: namespace, Verb: "create", Group: "jobset.x-k8s.io", Resource: "jobsets"},
			}}
			Expect(own.Create(ctx, review)).To(Succeed())
			return review.Status.Allowed
		}
		Eventually(mayCreateJobSets).WithArguments("team-a").Should(BeTrue())
		Expect(mayCreateJobSets("default")).To(BeFalse())

		deployment, err := deploymentIn(home)
		Expect(err).NotTo(HaveOccurred())
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		Expect(err).NotTo(HaveOccurred())
		Expect(listener.Close()).To(Succeed())
		address := listener.Addr().String()
		own.controller = startController(own.ControlPlane)
		own.controller.restartWith(append(deployment.Spec.Template.Spec.Containers[0].Args, "--leader-election-namespace="+home, "--metrics-bind-address="+address)...)
		enter(own)
		for _, namespace = range []string{"team-a", "team-b"} {
			Expect(newJob().create().ending()).To(Equal("Complete/MaxTrialsReached"))
		}
		Expect(own.kubectl("get", "lease/optjob-controller", "--namespace", home, "--output=jsonpath={.spec.holderIdentity}")).NotTo(BeEmpty())

		scraper := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
		scrape := func(token string) (string, error) {
			request, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://"+address+"/metrics", nil)
			Expect(err).NotTo(HaveOccurred())
			if token != "" {
				request.Header.Set("Authorization", "Bearer "+token)
			}
			response, err := scraper.Do(request)
			if err != nil {
				return "", err
			}
			defer response.Body.Close()
			body, err := io.ReadAll(response.Body)
			return response.Status + "\n" + string(body), err
		}
		tokenOf := func(account string) string {
			own.kubectl("create", "serviceaccount", account, "--namespace=monitoring")
			return strings.TrimSpace(own.kubectl("create", "token", account, "--namespace=monitoring"))
		}
		Eventually(scrape).WithArguments(tokenOf("prometheus")).Should(ContainSubstring(`optjob_jobs{state="Complete"} 2`))
		Expect(scrape(tokenOf("other"))).To(HavePrefix("403 "))
		Expect(scrape("")).To(HavePrefix("401 "))
		Expect(scrape("no-such-token")).To(HavePrefix("401 "))
		Expect(own.controller.logAbout("forbidden")).To(BeEmpty())
	})
})
