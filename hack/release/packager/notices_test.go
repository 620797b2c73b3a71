package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestNoticesOfThePlugin(t *testing.T) {
	output := filepath.Join(t.TempDir(), "notices")
	succeed(t, run([]string{"notices", "--platform", "linux/amd64", "--output", output, "../../kubectl-optjob"}))
	text, err := os.ReadFile(output)
	succeed(t, err)
	for what, want := range map[string]string{
		"the standard library":          "\ngo/LICENSE\n",
		"the Liberation fonts":          "SIL OPEN FONT LICENSE",
		"the Go fonts":                  "Bigelow & Holmes",
		"the credit that FreeType asks": "work of the FreeType Team",
		"a NOTICE file":                 "/NOTICE\n",
		"code that a module took in":    "/third_party/forked/golang/LICENSE\n",
	} {
		if !strings.Contains(string(text), want) {
			t.Errorf("%s: %q is missing", what, want)
		}
	}
	for _, unwanted := range []string{"onsi/ginkgo", "package spec", "GNU GENERAL PUBLIC LICENSE"} {
		if strings.Contains(string(text), unwanted) {
			t.Errorf("the notices hold %q", unwanted)
		}
	}
	if !utf8.Valid(text) {
		t.Error("the notices are not UTF-8")
	}
}

func TestEachModuleNeedsALicense(t *testing.T) {
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"LICENSE": "of the folder above", "a/COPYING": "terms\n", "b/LICENSE.md": "terms\r\n", "c/license.go": ""})
	module := func(name string) goPackage {
		root := filepath.Join(dir, name)
		return goPackage{Dir: root, Module: &goModule{Path: "example.com/" + name, Version: "v1.0.0", Dir: root}}
	}
	text, err := notices([]goPackage{module("b"), module("a")})
	succeed(t, err)
	if !strings.Contains(text, "\nexample.com/a@v1.0.0/COPYING\nexample.com/b@v1.0.0/LICENSE.md\n") || strings.Count(text, "terms") != 1 {
		t.Errorf("got %s", text)
	}
	_, err = notices([]goPackage{module("a"), module("c")})
	expectError(t, err, "example.com/c has no license")
}
