// Command crdcompat fails if a CRD has changed since the last release in a way that could refuse or alter a
// manifest or a stored object. With -freeze, it makes the present CRDs the released ones.
//
// Run it from the repository's root.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/crds"
)

const (
	releasedDir  = "hack/crdcompat/released"
	baselineFile = "/schemas.txt"
	reviewedFile = "/reviewed.yaml"
	movedFile    = "/moved.yaml"

	reviewedHeader = `# Changes since the release that crdcompat cannot judge, each with the reason why it refuses nothing that was legal:
#   "the change, as make verify prints it": the reason
`
)

func main() {
	freezing := flag.Bool("freeze", false, "make the present CRDs the baseline")
	flag.Parse()
	run := check
	if *freezing {
		run = freeze
	}
	if err := run(crds.Files, releasedDir); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// check compares the CRDs in manifests with the baseline in dir.
func check(manifests fs.FS, dir string) error {
	_, changes, err := changesSinceRelease(manifests, dir)
	if err != nil {
		return err
	}
	text, err := os.ReadFile(dir + reviewedFile)
	if err != nil {
		return err
	}
	var reviewed map[string]string
	if err := yaml.UnmarshalStrict(text, &reviewed); err != nil {
		return fmt.Errorf("%s: %w", dir+reviewedFile, err)
	}

	problems := []error{breakage(changes)}
	for _, c := range changes {
		if c.reviewable && strings.TrimSpace(reviewed[c.text]) == "" {
			problems = append(problems, fmt.Errorf("this may refuse what was legal; if it cannot, add it to %s with the reason:\n  %q: \"\"", dir+reviewedFile, c.text))
		}
	}
	for text := range reviewed {
		if !slices.Contains(changes, change{text, true}) {
			problems = append(problems, fmt.Errorf("%s lists what is not a change to review; remove %q", dir+reviewedFile, text))
		}
	}
	return errors.Join(problems...)
}

// freeze replaces the baseline in dir, unless that would hide a change that is certain to break something.
func freeze(manifests fs.FS, dir string) error {
	present, changes, err := changesSinceRelease(manifests, dir)
	if err != nil && (present == nil || !errors.Is(err, fs.ErrNotExist)) {
		return err
	}
	if err := breakage(changes); err != nil {
		return err
	}
	for _, c := range changes {
		fmt.Println("now released:", c.text)
	}
	return errors.Join(os.RemoveAll(dir+movedFile), os.WriteFile(dir+baselineFile, present.format(), 0o644),
		os.WriteFile(dir+reviewedFile, []byte(reviewedHeader), 0o644))
}

// changesSinceRelease returns the present CRDs even if the baseline cannot be read.
func changesSinceRelease(manifests fs.FS, dir string) (present *node, _ []change, err error) {
	if present, err = readCRDs(manifests); err != nil {
		return nil, nil, err
	}
	text, err := os.ReadFile(dir + baselineFile)
	if err != nil {
		return present, nil, err
	}
	released, err := parse(string(text))
	if err != nil {
		return present, nil, fmt.Errorf("%s: %w", dir+baselineFile, err)
	}
	changes, err := withoutMoved(compare("", released, present), dir+movedFile)
	return present, changes, err
}

// withoutMoved leaves out the changes that only move a check between the schema and a policy. The file need not exist.
func withoutMoved(changes []change, path string) ([]change, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return changes, nil
	}
	var reasons map[string]string
	if err = errors.Join(err, yaml.UnmarshalStrict(text, &reasons)); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for expression, reason := range reasons {
		pattern, err := regexp.Compile(expression)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		before := len(changes)
		if changes = slices.DeleteFunc(changes, func(c change) bool { return pattern.MatchString(c.text) }); len(changes) == before || reason == "" {
			return nil, fmt.Errorf("%s: %q needs a reason, and a change that it matches", path, expression)
		}
	}
	return changes, nil
}

func breakage(changes []change) error {
	var problems []error
	for _, c := range changes {
		if !c.reviewable {
			problems = append(problems, fmt.Errorf("this breaks what was released; undo it:\n  %s", c.text))
		}
	}
	return errors.Join(problems...)
}
