package e2e_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// kubectlCommand works in the suite's namespace unless args name another.
func kubectlCommand(ctx context.Context, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, cmp.Or(os.Getenv("KUBECTL"), "kubectl"), append([]string{"--namespace", namespace}, args...)...)
}

// output returns what a command prints. Its complaints are in the error.
func output(cmd *exec.Cmd) (string, error) {
	var complaints strings.Builder
	cmd.Stderr = &complaints
	printed, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", cmd, err, &complaints)
	}
	return string(printed), err
}

func tryKubectl(stdin string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := kubectlCommand(ctx, args...)
	cmd.Stdin = strings.NewReader(stdin)
	return output(cmd)
}

func kubectl(args ...string) string {
	GinkgoHelper()
	printed, err := tryKubectl("", args...)
	Expect(err).NotTo(HaveOccurred())
	return printed
}

func tryApply(manifest string, flags ...string) error {
	_, err := tryKubectl(manifest, append([]string{"apply", "--filename", "-"}, flags...)...)
	return err
}

func get[T any](args ...string) T {
	GinkgoHelper()
	var object T
	Expect(json.Unmarshal([]byte(kubectl(append([]string{"get", "--output", "json"}, args...)...)), &object)).To(Succeed())
	return object
}

// names lists objects as KIND/NAME.
func names(args ...string) []string {
	GinkgoHelper()
	return strings.Fields(kubectl(append([]string{"get", "--output", "name"}, args...)...))
}

// tryMake passes on none of the settings that the suite's own make was given.
func tryMake(args ...string) error {
	_, err := output(exec.Command("make", append([]string{"OVERLAY=", "DELETE_JOBS=", "IMG=" + *image, "TIMEOUT=" + patience.String()}, args...)...))
	return err
}

// manifest reads a file of testdata, and fills in the images.
func manifest(path string) string {
	GinkgoHelper()
	text, err := os.ReadFile(filepath.Join(testdata, path))
	Expect(err).NotTo(HaveOccurred())
	return withImages(string(text))
}

func withImages(text string) string {
	return strings.NewReplacer("IMAGE-", *image+"-", "CONTROLLER-IMAGE", *image).Replace(text)
}
