package conformance

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/optjob/optjob/hack/internal/admit/manifest"
	"github.com/optjob/optjob/policies"
)

const basesFolder = "bases"

// Folder is a tree of cases and bases.
type Folder struct {
	fs.FS
	// Name is put before the path of each file in messages.
	Name string
}

// BuiltIn returns the folder of optjob's own cases and their bases.
func BuiltIn() Folder {
	// Sub fails only on a malformed name.
	cases, _ := fs.Sub(policies.Cases, "cases")
	return Folder{FS: cases, Name: "policies/cases"}
}

// Load reads every YAML file of a folder, outside its bases/ folders, as cases. A case's base is the first found in
// bases/ beside its file, in a folder above that, or at the top of one of moreBases.
// The error names the file and line of every fault.
func Load(folder Folder, moreBases ...Folder) ([]*Case, error) {
	var cases []*Case
	var errs []error
	l := loader{folder: folder, moreBases: moreBases, bases: map[string]*unstructured.Unstructured{}}
	err := fs.WalkDir(folder, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == basesFolder:
			return fs.SkipDir
		case entry.IsDir() || !slices.Contains(extensions, strings.ToLower(path.Ext(file))):
			return nil
		}
		documents, err := folder.read(file)
		errs = append(errs, err)
		lines := map[string]int{}
		for _, document := range documents {
			c, err := l.load(document, path.Dir(file))
			if err == nil && lines[c.Name] != 0 {
				err = fault(document, "name", "the case on line %d has the same name", lines[c.Name])
			}
			if errs = append(errs, err); err == nil {
				cases, lines[c.Name] = append(cases, c), c.Line
			}
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder.Name, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s: no cases; they are the .yaml files outside %s/", folder.Name, basesFolder)
	}
	return cases, nil
}

var extensions = []string{".yaml", ".yml"}

// read treats as a fault what kubectl would pass over, such as a repeated key: a case must mean what it says.
func (f Folder) read(file string) ([]*manifest.Document, error) {
	data, err := fs.ReadFile(f, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	documents, errs := manifest.Parse(path.Join(f.Name, file), data)
	for _, document := range documents {
		errs = append(errs, document.Warnings...)
	}
	return documents, errs.Err()
}

type loader struct {
	folder    Folder
	moreBases []Folder
	bases     map[string]*unstructured.Unstructured
}

func (l *loader) load(d *manifest.Document, dir string) (*Case, error) {
	text, err := decode(d)
	if err != nil {
		return nil, err
	}
	if field, problem := text.problem(); problem != "" {
		return nil, fault(d, field, "%s", problem)
	}
	c := &Case{
		Name: text.Name, File: d.File, Line: d.Line, Expect: text.Expect,
		base: &unstructured.Unstructured{Object: text.Object}, old: text.Old, patch: text.Patch,
		subresource: text.Subresource, deletes: text.Operation == "Delete", user: text.User,
	}
	if c.old == nil && (c.deletes || c.subresource != "") {
		c.old = json.RawMessage("{}")
	}
	for _, parameter := range text.Parameters {
		c.parameters = append(c.parameters, &unstructured.Unstructured{Object: parameter})
	}
	if text.Base != "" {
		if c.base, err = l.base(text.Base, dir); err != nil {
			return nil, fault(d, "base", "%w", err)
		}
	}
	// The patches of the installed CRD can be tried only once it is known.
	if !c.usesInstalledCRD() {
		if _, _, err := c.objects(c.base); err != nil {
			field, problem, _ := strings.Cut(err.Error(), ": ")
			return nil, fault(d, field, "%s", problem)
		}
	}
	return c, nil
}

func (l *loader) base(name, dir string) (*unstructured.Unstructured, error) {
	key := dir + "\x00" + name
	if l.bases[key] == nil {
		folder, file := l.findBase(name, dir)
		if file == "" {
			return nil, fmt.Errorf("there is no %s/%s.yaml", basesFolder, name)
		}
		documents, err := folder.read(file)
		if err != nil {
			return nil, err
		}
		if len(documents) != 1 || documents[0].Object() == nil || !hasType(documents[0].Object().Object) {
			return nil, fmt.Errorf("%s must hold one manifest, with apiVersion and kind", path.Join(folder.Name, file))
		}
		l.bases[key] = documents[0].Object()
	}
	return l.bases[key], nil
}

func (l *loader) findBase(name, dir string) (Folder, string) {
	find := func(folder Folder, dir string) string {
		for _, extension := range extensions {
			file := path.Join(dir, basesFolder, name+extension)
			if _, err := fs.Stat(folder, file); err == nil {
				return file
			}
		}
		return ""
	}
	for ; dir != "."; dir = path.Dir(dir) {
		if file := find(l.folder, dir); file != "" {
			return l.folder, file
		}
	}
	for _, folder := range append([]Folder{l.folder}, l.moreBases...) {
		if file := find(folder, "."); file != "" {
			return folder, file
		}
	}
	return Folder{}, ""
}
