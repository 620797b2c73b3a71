package manifest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	kyaml "sigs.k8s.io/yaml"
)

// Kustomize returns what `kubectl kustomize dir` renders, with positions in the source files.
func Kustomize(dir string) ([]*Document, Errors) {
	files := &sourceFiles{FileSystem: filesys.MakeFsOnDisk(), dir: dir, documents: map[string][]*Document{}}
	text, origins, err := files.render()
	if err != nil {
		// kustomize seldom says where a broken file is broken.
		return nil, append(files.errs, &Error{Position{File: dir}, err})
	}
	documents, errs := Parse(dir+" (rendered)", text)
	for _, d := range documents {
		d.Overlay = dir
	}
	if len(documents) != len(origins) {
		return documents, errs
	}
	patches := map[string][]*Document{}
	for _, file := range slices.Backward(files.order) {
		if !slices.Contains(origins, file) {
			for _, patch := range files.documents[file] {
				if object := patch.Object(); object != nil {
					patches[object.GetKind()] = append(patches[object.GetKind()], patch)
				}
			}
		}
	}
	for i, d := range documents {
		d.rendering = &rendering{origins: files.documents[origins[i]], patches: patches[d.Object().GetKind()]}
		d.Position = Position{File: files.kustomization, Line: 1}
		if source := d.rendering.source(d); source != nil {
			d.Position, d.Warnings = source.Position, source.Warnings
		}
	}
	return documents, errs
}

// sourceFiles keeps what kustomize reads, holds it to our limits, and turns origin annotations on.
type sourceFiles struct {
	filesys.FileSystem
	// dir is the overlay as the user named it, and root is its real path.
	dir, root     string
	kustomization string
	keepOrigins   bool
	documents     map[string][]*Document
	order         []string
	errs          Errors
}

// render returns the output, and for each object in it the real path of its file, if it has one.
func (s *sourceFiles) render() (text []byte, origins []string, err error) {
	// Anything but a directory could be taken for a URL.
	if info, err := os.Stat(s.dir); err != nil || !info.IsDir() {
		return nil, nil, errors.New("not a directory")
	}
	root, _, err := s.CleanedAbs(s.dir)
	if err != nil {
		return nil, nil, err
	}
	s.root = root.String()
	options := krusty.MakeDefaultOptions()
	options.Reorder = krusty.ReorderOptionUnspecified
	resources, err := krusty.MakeKustomizer(options).Run(s, s.root)
	if err != nil {
		return nil, nil, err
	}
	for _, r := range resources.Resources() {
		origins = append(origins, s.originFile(r))
	}
	if !s.keepOrigins {
		if err := resources.RemoveOriginAnnotations(); err != nil {
			return nil, nil, err
		}
	}
	text, err = resources.AsYaml()
	return text, origins, err
}

func (s *sourceFiles) originFile(r *resource.Resource) string {
	origin, err := r.GetOrigin()
	if err != nil || origin == nil || origin.Repo != "" || origin.Path == "" {
		return ""
	}
	// A file that is gone has no lines to offer, like one that never was.
	file, _ := filepath.EvalSymlinks(filepath.Join(s.root, origin.Path))
	return file
}

func (s *sourceFiles) ReadFile(path string) ([]byte, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	name := path
	if relative, err := filepath.Rel(s.root, path); err == nil {
		name = filepath.Join(s.dir, relative)
	}
	if _, seen := s.documents[path]; !seen && (hasManifestExtension(path) || len(data) > MaxFileSize) {
		documents, errs := Parse(name, data)
		s.documents[path], s.order, s.errs = documents, append(s.order, path), append(s.errs, errs...)
		if errors.Is(errs.Err(), ErrLimit) {
			return nil, fmt.Errorf("%s is %w", name, ErrLimit)
		}
	}
	if filepath.Dir(path) != s.root || !slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(path)) {
		return data, nil
	}
	s.kustomization = name
	var kustomization types.Kustomization
	// kustomize is about to report the same faults in its own words.
	if kustomization.Unmarshal(data) != nil || kustomization.CheckEmpty() != nil {
		return data, nil
	}
	if s.keepOrigins = slices.Contains(kustomization.BuildMetadata, types.OriginAnnotations); s.keepOrigins {
		return data, nil
	}
	kustomization.BuildMetadata = append(kustomization.BuildMetadata, types.OriginAnnotations)
	return kyaml.Marshal(kustomization)
}
