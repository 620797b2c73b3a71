package dist_test

import (
	"debug/buildinfo"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("The release", func() {
	It("has a checksum of each file", func() {
		files, err := os.ReadDir(*release)
		Expect(err).NotTo(HaveOccurred())
		checked := run("env", "--chdir", *release, "sha256sum", "--check", "checksums.txt")
		Expect(strings.Count(checked, ": OK\n")).To(Equal(len(files) - 1))
	})

	It("has the notices of each module that the linker recorded, beside the plugin and in the image", func() {
		root := GinkgoT().TempDir()
		run("ctr", "images", "mount", "docker.io/library/"+image(), root)
		DeferCleanup(func() { run("ctr", "images", "unmount", root) })
		Expect(os.ReadFile(root + "/licenses/LICENSE")).To(ContainSubstring("Apache License"))
		for program, dir := range map[string]string{
			*release + "/kubectl-optjob-linux-" + runtime.GOARCH: *release,
			root + "/optjob-controller":                          root + "/licenses",
			root + "/optjob-relay":                               root + "/licenses",
		} {
			notices, err := os.ReadFile(filepath.Join(dir, "THIRD_PARTY_NOTICES.txt"))
			Expect(err).NotTo(HaveOccurred())
			build, err := buildinfo.ReadFile(program)
			Expect(err).NotTo(HaveOccurred())
			Expect(build.Deps).NotTo(BeEmpty())
			for _, module := range build.Deps {
				Expect(string(notices)).To(ContainSubstring("\n%s@%s/", module.Path, module.Version))
			}
		}
	})

	It("has a manifest that passes Krew's validation", func() {
		run("validate-krew-manifest", "-skip-install", "-manifest", filepath.Join(*release, "optjob.yaml"))
	})

	// Building for the other platforms would take minutes each, so here a line of text is packed as the program.
	DescribeTable("is packed so that Krew installs it on", func(system, exe string) {
		dir := filepath.Dir(write("kubectl-optjob-"+system+"-arm64"+exe, "for "+system))
		run(*checkout+"/bin/packager", "plugin", "--dir", dir, "--version", *version, "--url", "http://"+*address, "--platform", system+"/arm64",
			filepath.Join(*release, "LICENSE"))
		serve(dir)
		root := GinkgoT().TempDir()
		run("env", "KREW_ROOT="+root, "KREW_OS="+system, "KREW_ARCH=arm64", "krew", "install", "--manifest", filepath.Join(dir, "optjob.yaml"))
		Expect(os.ReadFile(root + "/bin/kubectl-optjob" + exe)).To(BeEquivalentTo("for " + system))
		Expect(filepath.Join(root, "store/optjob", *version, "LICENSE")).To(BeARegularFile())
	},
		Entry("Windows", "windows", ".exe"),
		Entry("macOS", "darwin", ""),
	)
})
