package controlplane_test

import (
	"os"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/optjob/optjob/hack/localcluster/controlplane"
)

func TestMissingAssets(t *testing.T) {
	_, err := controlplane.Start(t.Context(), controlplane.Options{Assets: t.TempDir()})
	NewWithT(t).Expect(err).To(MatchError(ContainSubstring("must hold etcd, kube-apiserver and kubectl")))
}

func TestControlPlane(t *testing.T) {
	g, ctx, tmp := NewWithT(t), t.Context(), t.TempDir()
	t.Setenv("TMPDIR", tmp)
	cp, err := controlplane.Start(ctx, controlplane.Options{})
	g.Expect(err).NotTo(HaveOccurred())
	defer func() {
		g.Expect(cp.Stop()).To(Succeed())
		g.Expect(os.ReadDir(tmp)).To(BeEmpty())
	}()
	kubectl := func(args ...string) string {
		out, _ := cp.Kubectl(ctx, args...).CombinedOutput()
		return string(out)
	}

	g.Expect(cp.Install(ctx, "testdata/missing")).To(MatchError(ContainSubstring("testdata/missing")))
	g.Expect(cp.Install(ctx, "testdata/widgets")).To(Succeed())
	g.Expect(kubectl("create", "secret", "generic", "s")).To(ContainSubstring("no secrets here"))
	g.Expect(kubectl("get", "widgets")).To(ContainSubstring("No resources found"))
	g.Expect(kubectl("get", "validatingadmissionpolicies,validatingadmissionpolicybindings", "-o=jsonpath={.items[*].metadata.name}")).
		To(Equal("no-secrets no-secrets"))

	kubeconfig, err := cp.ServiceAccountKubeconfig(ctx, "default", "nobody")
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(kubectl("--kubeconfig", kubeconfig, "get", "widgets")).To(ContainSubstring(`User "system:serviceaccount:default:nobody" cannot list`))
}
