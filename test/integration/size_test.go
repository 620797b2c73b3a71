package integration_test

import (
	"encoding/json"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var _ = Describe("A job whose object is nearly as large as etcd allows", func() {
	It("finishes the trials that fit, and ends with TrialHistoryExhausted", func() {
		const nearlyFull = 1_526_000
		j := newJob().trials(100, 100)
		// Labels are bulk that admission does not count and that children do not inherit.
		sizeWith := func(labels int) int {
			GinkgoHelper()
			for i := range labels {
				metav1.SetMetaDataLabel(&j.ObjectMeta, fmt.Sprintf("%sexample.com/%05d", strings.Repeat("padding.", 20), i), "")
			}
			stored := j.DeepCopy()
			Expect(k8s.Create(ctx, stored, client.DryRunAll)).To(Succeed())
			text, err := json.Marshal(stored)
			Expect(err).NotTo(HaveOccurred())
			return len(text)
		}
		one, two := sizeWith(1), sizeWith(2)
		Expect(sizeWith((nearlyFull - one) / (two - one))).To(BeNumerically("~", nearlyFull, 1000))

		Expect(j.create().ending()).To(Equal("Failed/TrialHistoryExhausted"))
		Expect(j.history()).To(HaveEach(ContainSubstring(" Succeeded ")))
		Expect(j.runs()).To(ConsistOf(upTo(len(j.Status.Trials))))
		Expect(j.best()).To(Equal("x=1 loss=1"))

		By("going on once there is room")
		recorded := len(j.Status.Trials)
		j.update(func(s *jobSpec) { s.NumTrials, s.ParallelTrials = int32(recorded+2), new(int32(2)) })
		Expect(j.ending()).To(Equal("Failed/TrialHistoryExhausted"))
		Expect(k8s.Patch(ctx, j.DeepCopy(), client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"labels": null}}`)))).To(Succeed())
		Eventually(j.state).Should(HavePrefix("Complete"))
		Expect(j.history()).To(HaveLen(recorded + 2))
	})
})
