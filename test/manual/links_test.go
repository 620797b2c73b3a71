package manual_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	code        = regexp.MustCompile("(?ms)^```.*?^```")
	link        = regexp.MustCompile(`\]\(([^():\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

// anchors are made of headings as on GitHub.
func anchors(text string) (all []string) {
	for _, match := range heading.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
		all = append(all, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return all
}

func TestLinksLeadSomewhere(t *testing.T) {
	texts := pages(t)
	for path, text := range texts {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			file, anchor, _ := strings.Cut(match[1], "#")
			target := path
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			if _, err := os.Stat(filepath.Join(root, target)); err != nil || anchor != "" && !slices.Contains(anchors(texts[target]), anchor) {
				t.Errorf("%s: the link to %s is broken", path, match[1])
			}
		}
	}
}

func TestTheREADMEListsEveryPage(t *testing.T) {
	texts := pages(t)
	for path := range texts {
		if page, isPage := strings.CutPrefix(path, "docs/"); isPage && !strings.Contains(texts["README.md"], "](docs/"+page+") |") {
			t.Errorf("the README's table lacks %s", page)
		}
	}
}
