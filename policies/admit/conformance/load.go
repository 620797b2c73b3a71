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
	kjson "sigs.k8s.io/json"

	"github.com/optjob/optjob/policies/admit/manifest"
)

const basesFolder = "bases"

// Folder is a tree of cases and bases.
type Folder struct {
	fs.FS
	// Name is put before the path of each file in messages.
	Name string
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

// caseText is a case as it is written.
type caseText struct {
	Name        string           `json:"name"`
	Base        string           `json:"base"`
	Object      map[string]any   `json:"object"`
	Old         json.RawMessage  `json:"old"`
	Patch       json.RawMessage  `json:"patch"`
	Subresource string           `json:"subresource"`
	Operation   string           `json:"operation"`
	User        *requester       `json:"user"`
	Parameters  []map[string]any `json:"parameters"`
	Expect      Expectation      `json:"expect"`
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

func decode(d *manifest.Document) (*caseText, error) {
	if d.Object() == nil || d.Object().GetKind() != "" {
		return nil, fmt.Errorf("%s: not a case; a case has name, base or object, and expect, and a base belongs in %s/", d.Position, basesFolder)
	}
	data, err := json.Marshal(d.Value)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.Position, err)
	}
	text := &caseText{}
	unknown, err := kjson.UnmarshalStrict(data, text)
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fault(d, wrongType.Field, "cannot be a value of type %s", wrongType.Value)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", d.Position, err)
	}
	for i, err := range unknown {
		if field, ok := errors.AsType[kjson.FieldError](err); ok {
			unknown[i] = fault(d, field.FieldPath(), "a case has no such field")
		}
	}
	return text, errors.Join(unknown...)
}

// problem returns the first field that makes the case meaningless, and why.
func (t *caseText) problem() (field, problem string) {
	deletes, want := t.Operation == "Delete", t.Expect
	switch {
	case strings.TrimSpace(t.Name) == "":
		return "name", "say in a sentence what the case shows"
	case (t.Base == "") == (t.Object == nil):
		return "base", "set exactly one of base and object"
	case t.Object != nil && !hasType(t.Object):
		return "object", "set apiVersion and kind"
	case !slices.Contains([]string{"", statusSubresource, scaleSubresource}, t.Subresource):
		return "subresource", "write status or scale, or leave it out"
	case t.Subresource != "" && t.Patch == nil:
		return "subresource", "add a patch, such as {spec: {replicas: 3}} for scale"
	case t.Operation != "" && !deletes:
		return "operation", "write Delete or leave it out; a case with old is an update, and any other is a create"
	case deletes && (t.Patch != nil || want.Object != nil):
		return "operation", "a Delete has no patch and no expect.object; old changes the stored object"
	case t.User != nil && t.User.Name == "":
		return "user", "set name"
	case !slices.Contains([]Verdict{Admit, Warn, Deny}, want.Verdict):
		return "expect.verdict", "write admit, warn or deny"
	case want.Verdict != Admit && strings.TrimSpace(want.Message) == "":
		return "expect.message", "give text that the message holds, or the case could pass for another reason"
	case want.Verdict == Admit && want.Message+want.Field != "":
		return "expect.verdict", "admit has no message or field; write warn for a warning"
	case want.Verdict == Deny && want.Object != nil:
		return "expect.object", "a denied request stores no object"
	}
	for i, parameter := range t.Parameters {
		if !hasType(parameter) {
			return fmt.Sprintf("parameters[%d]", i), "set apiVersion and kind"
		}
	}
	return "", ""
}

func hasType(object map[string]any) bool {
	u := unstructured.Unstructured{Object: object}
	return u.GetAPIVersion() != "" && u.GetKind() != ""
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

func fault(d *manifest.Document, field, format string, args ...any) error {
	return fmt.Errorf("%s: %s: %w", d.Find(field).Position, field, fmt.Errorf(format, args...))
}
