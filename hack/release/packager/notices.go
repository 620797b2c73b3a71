package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const noticesPreface = `The programs of optjob contain the works below. Each text follows the names of the files that it comes from.
`

// noticeName also fits a font's LICENSE-SIL, and some source files such as license.go.
var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|copyright|notice|patents)([-._].*)?$`)

// unusualNotices lists, by module, the terms that are not kept under a usual name above the packages that they cover.
var unusualNotices = map[string]struct{ pattern, statement string }{
	"golang.org/x/image": {pattern: "font/gofont/ttfs/README"},
	"gonum.org/v1/gonum": {pattern: "THIRD_PARTY_LICENSES/*"},
	// Its LICENSE offers a choice, and the license that we choose asks for this credit.
	"github.com/golang/freetype": {"licenses/ftl.txt",
		"Freetype-Go is used under the FreeType License: this software is based in part on the work of the FreeType Team.\n"},
}

type goModule struct {
	Path, Version, Dir string
	Main               bool
}

// goPackage is what go list says of a package. One of the standard library has no module.
type goPackage struct {
	Dir, Root string
	Module    *goModule
}

// writeNotices writes the licenses and notices of all that the programs link on any of the platforms.
func writeNotices(output string, platforms, programs []string) error {
	var packages []goPackage
	for _, platform := range platforms {
		linked, err := linkedPackages(platform, programs)
		if err != nil {
			return err
		}
		packages = append(packages, linked...)
	}
	text, err := notices(packages)
	if err != nil {
		return err
	}
	return os.WriteFile(output, []byte(text), 0o644)
}

func linkedPackages(platform string, programs []string) ([]goPackage, error) {
	system, architecture, _ := strings.Cut(platform, "/")
	cmd := exec.Command("go", append([]string{"list", "-deps", "-json=Dir,Root,Module"}, programs...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+architecture), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("listing the packages for %s: %w", platform, err)
	}
	var packages []goPackage
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}

func notices(packages []goPackage) (string, error) {
	folders := map[goModule][]string{}
	for _, p := range packages {
		module := goModule{Path: "go", Dir: p.Root}
		if p.Module != nil {
			module = *p.Module
		}
		// Code that a module took from elsewhere has its license in a folder between the package's and the root.
		for dir := p.Dir; !module.Main && strings.HasPrefix(dir, module.Dir); dir = filepath.Dir(dir) {
			folders[module] = append(folders[module], dir)
		}
	}

	var out strings.Builder
	out.WriteString(noticesPreface)
	var texts []string
	sources := map[string][]string{}
	for _, module := range slices.SortedFunc(maps.Keys(folders), func(a, b goModule) int { return strings.Compare(a.Path, b.Path) }) {
		paths, err := noticeFiles(module, folders[module])
		if err != nil {
			return "", err
		}
		out.WriteString(unusualNotices[module.Path].statement)
		for _, path := range paths {
			text, err := readText(path)
			if err != nil {
				return "", err
			}
			if sources[text] == nil {
				texts = append(texts, text)
			}
			name := strings.TrimSuffix(module.Path+"@"+module.Version, "@")
			sources[text] = append(sources[text], name+filepath.ToSlash(strings.TrimPrefix(path, module.Dir)))
		}
	}
	rule := strings.Repeat("=", 80)
	for _, text := range texts {
		fmt.Fprintf(&out, "\n%s\n%s\n%[1]s\n\n%[3]s\n", rule, strings.Join(sources[text], "\n"), text)
	}
	return out.String(), nil
}

func noticeFiles(module goModule, folders []string) ([]string, error) {
	var paths []string
	for _, dir := range slices.Compact(slices.Sorted(slices.Values(folders))) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() && noticeName.MatchString(name) && filepath.Ext(name) != ".go" {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no license in %s, so it cannot be distributed", module.Path, module.Dir)
	}
	if pattern := unusualNotices[module.Path].pattern; pattern != "" {
		more, err := filepath.Glob(filepath.Join(module.Dir, pattern))
		if err != nil || len(more) == 0 {
			return nil, fmt.Errorf("%s no longer has %s: correct unusualNotices", module.Path, pattern)
		}
		paths = append(paths, more...)
	}
	return paths, nil
}

// readText also reads Latin-1, in which old licenses spell their copyright sign.
func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err == nil && !utf8.Valid(data) {
		data, err = charmap.ISO8859_1.NewDecoder().Bytes(data)
	}
	return strings.Trim(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n"), err
}
