package integration_test

import (
	"errors"
	"path/filepath"
	"strings"

	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/localcluster/controlplane"
	"github.com/optjob/optjob/hack/localcluster/node"
)

// cluster is a control plane with a stand-in node, and an administrator's client that has no cache.
type cluster struct {
	*controlplane.ControlPlane
	client.Client
	controller *controller
}

// startCluster returns a cluster with nothing installed. It stops with the Ginkgo node that started it.
func startCluster() *cluster {
	GinkgoHelper()
	cp, err := controlplane.Start(ctx, controlplane.Options{})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(cp.Stop)
	standIn, err := node.Start(ctx, cp, node.Options{Ignore: isHandDriven, Relay: relayBinary})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(standIn.Stop)

	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(trainer.GroupVersion, &trainer.TrainJob{}, &trainer.TrainJobList{})
	Expect(errors.Join(clientgoscheme.AddToScheme(scheme), apiextensionsv1.AddToScheme(scheme), v1alpha1.AddToScheme(scheme), jobset.AddToScheme(scheme))).To(Succeed())
	c, err := client.New(cp.Config, client.Options{Scheme: scheme})
	Expect(err).NotTo(HaveOccurred())
	return &cluster{ControlPlane: cp, Client: c}
}

// install applies kustomize/default, and runs the controller in place of its Deployment.
func (c *cluster) install() {
	GinkgoHelper()
	Expect(c.Install(ctx, defaultInstall)).To(Succeed())
	c.controller = startController(c.ControlPlane)
}

// kubectl returns the standard output of a command that must succeed.
func (c *cluster) kubectl(args ...string) string {
	GinkgoHelper()
	var stderr strings.Builder
	cmd := c.Kubectl(ctx, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	Expect(err).NotTo(HaveOccurred(), "kubectl %s: %s", strings.Join(args, " "), &stderr)
	return string(out)
}

// writeKubeconfig returns the path of a kubeconfig in dir whose default namespace is the spec's.
func (c *cluster) writeKubeconfig(dir string) string {
	GinkgoHelper()
	config, err := clientcmd.LoadFromFile(c.Kubeconfig())
	Expect(err).NotTo(HaveOccurred())
	config.Contexts[config.CurrentContext].Namespace = namespace
	path := filepath.Join(dir, "kubeconfig")
	Expect(clientcmd.WriteToFile(*config, path)).To(Succeed())
	return path
}
