package golden_test

import (
	"bytes"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/optjob/optjob/hack/internal/admit"
)

var _ = It("admits every example without a warning", func() {
	overlays, err := filepath.Glob(root + "/kustomize/examples/*")
	Expect(err).NotTo(HaveOccurred())
	Expect(overlays).NotTo(BeEmpty())
	for _, overlay := range overlays {
		objects, err := admit.Render(overlay)
		Expect(err).NotTo(HaveOccurred())
		var ours bytes.Buffer
		for _, object := range objects {
			if !chain.Handles(object.GroupVersionKind()) {
				continue
			}
			result := chain.Admit(ctx, admit.Request{Object: object})
			Expect(result.Verdict).To(Equal(admit.Admitted), "%s: %v %v", overlay, result.Denials, result.Errors)
			Expect(result.Warnings).To(BeEmpty(), overlay)

			// A dry run cannot create the example's own namespace.
			object.SetNamespace("")
			data, err := object.MarshalJSON()
			Expect(err).NotTo(HaveOccurred())
			ours.Write(data)
		}
		// kubectl also fails if the example holds nothing of ours.
		create := controlPlane.Kubectl(ctx, "create", "--dry-run=server", "--warnings-as-errors", "--filename=-")
		create.Stdin = &ours
		out, err := create.CombinedOutput()
		Expect(err).NotTo(HaveOccurred(), "%s: %s", overlay, out)
	}
})
