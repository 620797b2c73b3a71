package golden_test

import (
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/hack/internal/admit"
)

var (
	formatVerb = regexp.MustCompile(`%[sd]|\n`)
	// prose tells a message from a name, a path or a regular expression.
	prose = regexp.MustCompile(`\b[a-z]+ [a-z]+\b`)
)

// A validation may choose among several messages, so tripping it once does not show that each can be reached.
var _ = It("has a case for every message", func() {
	var said []string
	for _, c := range cases {
		result := runOffline(c).Result
		for _, finding := range slices.Concat(result.Denials, result.Warnings) {
			said = append(said, finding.Message)
		}
	}

	var texts []string
	for _, rule := range chain.Rules() {
		texts = append(append(texts, rule.Message), stringsIn(rule.MessageExpression)...)
	}
	objects, err := admit.EmbeddedWithQuota()
	Expect(err).NotTo(HaveOccurred())
	for _, object := range objects {
		variables, _, _ := unstructured.NestedSlice(object.Object, "spec", "variables")
		for _, variable := range variables {
			texts = append(texts, stringsIn(variable.(map[string]any)["expression"].(string))...)
		}
	}
	texts = slices.DeleteFunc(texts, func(text string) bool { return !prose.MatchString(text) })
	Expect(len(texts)).To(BeNumerically(">", len(chain.Rules())))
	Expect(slices.DeleteFunc(texts, func(text string) bool {
		pieces := formatVerb.Split(strings.TrimSpace(text), -1)
		return slices.ContainsFunc(said, func(message string) bool {
			return !slices.ContainsFunc(pieces, func(piece string) bool { return !strings.Contains(message, piece) })
		})
	})).To(BeEmpty(), "no case reaches these")
})

func stringsIn(expression string) (texts []string) {
	if expression == "" {
		return nil
	}
	env, err := cel.NewEnv(cel.OptionalTypes())
	Expect(err).NotTo(HaveOccurred())
	parsed, issues := env.Parse(expression)
	Expect(issues.Err()).NotTo(HaveOccurred())
	for _, constant := range ast.MatchDescendants(ast.NavigateAST(parsed.NativeRep()), ast.KindMatcher(ast.LiteralKind)) {
		if text, ok := constant.AsLiteral().Value().(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}
