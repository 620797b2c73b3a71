package recipes_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"github.com/optjob/optjob/api/v1alpha1"
)

// startCluster runs bin/localcluster until the test ends. Its PATH stands in for the recipes' image.
func startCluster(t *testing.T) client.Client {
	g := NewWithT(t)
	programs, err := filepath.Abs("programs")
	g.Expect(err).NotTo(HaveOccurred())
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	cmd := exec.CommandContext(t.Context(), "../../bin/localcluster", "--kubeconfig", kubeconfig)
	cmd.Env = append(os.Environ(), "PATH="+strings.Join([]string{programs, *python, os.Getenv("PATH")}, string(os.PathListSeparator)))
	cmd.Stdout, cmd.Stderr = t.Output(), t.Output()
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	g.Expect(cmd.Start()).To(Succeed())
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // Its output says why it failed.
		close(exited)
	}()
	t.Cleanup(func() { <-exited })

	g.Eventually(func() string {
		select {
		case <-exited:
			StopTrying("the local cluster stopped").Now()
		default:
		}
		return kubeconfig
	}, patience, poll).Should(BeAnExistingFile())
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	g.Expect(err).NotTo(HaveOccurred())
	log.SetLogger(zap.New())
	scheme := runtime.NewScheme()
	g.Expect(v1alpha1.AddToScheme(scheme)).To(Succeed())
	g.Expect(corev1.AddToScheme(scheme)).To(Succeed())
	k8s, err := client.New(config, client.Options{Scheme: scheme})
	g.Expect(err).NotTo(HaveOccurred())
	return k8s
}
