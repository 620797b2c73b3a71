package check_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/optjob/optjob/hack/internal/admit"
	"github.com/optjob/optjob/hack/internal/admit/conformance"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/check"
)

func TestAdviceThatNeedsArithmetic(t *testing.T) {
	objects, err := admit.Embedded()
	if err != nil {
		t.Fatal(err)
	}
	offline, err := conformance.NewOffline(objects...)
	if err != nil {
		t.Fatal(err)
	}
	cases, err := conformance.Load(conformance.Folder{FS: os.DirFS("testdata/advice")}, conformance.BuiltIn())
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			request, err := offline.Request(t.Context(), c)
			if err != nil {
				t.Fatal(err)
			}
			manifest, _ := request.Object.MarshalJSON()
			report, err := check.Run(t.Context(), check.Options{Paths: []string{"-"}, Stdin: bytes.NewReader(manifest)})
			if err != nil || report.Summary.Admitted != 1 {
				t.Fatalf("got %+v, %v", report, err)
			}
			answer := admit.Result{Verdict: admit.Admitted}
			for _, finding := range report.Results[0].Findings {
				answer.Warnings = append(answer.Warnings, admit.Finding{Field: finding.Field, Message: finding.Message})
			}
			if outcome := c.Judge(answer); !outcome.Passed() {
				t.Error(outcome.Failure)
			}
		})
	}
}
