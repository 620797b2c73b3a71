// Package manifest reads YAML and JSON files to the same values as kubectl does, and knows the line of every field.
package manifest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const (
	// MaxFileSize is the most bytes that are read from one file or stream.
	MaxFileSize = 64 << 20
	// MaxDocumentSize is the most bytes in one document. A List counts as one.
	MaxDocumentSize = 16 << 20
	// MaxAliasSize is the most bytes that the aliases of one document may add. An API server takes no larger request.
	MaxAliasSize = 3 << 20

	// Stdin is the file name of documents that were read from standard input.
	Stdin = "<stdin>"
)

// ErrLimit is in the chain of every Error that a size or alias limit caused.
var ErrLimit = errors.New("over the limit")

// Position is a place in a file. Line counts from 1, and is 0 for the file as a whole.
type Position struct {
	File string
	Line int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Error is a fault of a file's text.
type Error struct {
	Position
	Cause error
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %v", e.Position, e.Cause) }
func (e *Error) Unwrap() error { return e.Cause }

// Errors holds one Error for each file or document that could not be read, in the order of the input.
type Errors []*Error

// Err returns all of them as one error, or nil.
func (e Errors) Err() error {
	errs := make([]error, len(e))
	for i := range e {
		errs[i] = e[i]
	}
	return errors.Join(errs...)
}

// Document is a YAML document that is not empty, a value of a JSON stream, or an item of a List.
type Document struct {
	// Position is where the content starts.
	Position
	// Value holds only map[string]any, []any, string, int64, float64, bool and nil.
	Value any
	// Warnings are the places where kubectl silently loses some of the text, such as a repeated key.
	Warnings Errors
	// InDirectory says that the file was found in a directory, so nobody claimed that it is a manifest.
	InDirectory bool

	// tree parses the text again, for its lines. Most documents are never asked for them.
	tree func() *yaml.Node
	// rendering is set if kustomize made the document.
	rendering *rendering
}

// Object returns Value as an object, or nil if it is not a mapping. The two share their memory.
func (d *Document) Object() *unstructured.Unstructured {
	if object, ok := d.Value.(map[string]any); ok {
		return &unstructured.Unstructured{Object: object}
	}
	return nil
}

// Read reads files, directories with all the .yaml, .yml and .json files below them, and "-" for stdin.
// It replaces each List with its items. What cannot be read does not hide what can.
func Read(stdin io.Reader, paths ...string) ([]*Document, Errors) {
	var pieces []piece
	seen := map[string]bool{}
	add := func(path string, inDirectory bool) {
		if clean := filepath.Clean(path); !seen[clean] {
			seen[clean] = true
			for _, p := range load(path, stdin) {
				p.inDirectory = inDirectory
				pieces = append(pieces, p)
			}
		}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
			add(path, false)
			continue
		}
		// The separator makes the walk follow a root that is a symbolic link. The callback returns no error.
		_ = filepath.WalkDir(path+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
			if err != nil {
				pieces = append(pieces, unreadable(file, err))
			} else if hasManifestExtension(file) && entry.Type()&^fs.ModeSymlink == 0 {
				add(file, true)
			}
			return nil
		})
	}
	return decodeAll(pieces)
}

// ReadWithOverlays is Read, followed by Kustomize for each of the overlays.
func ReadWithOverlays(stdin io.Reader, paths, overlays []string) ([]*Document, Errors) {
	documents, unreadable := Read(stdin, paths...)
	for _, dir := range overlays {
		rendered, errs := Kustomize(dir)
		documents, unreadable = append(documents, rendered...), append(unreadable, errs...)
	}
	return documents, unreadable
}

// Parse is Read for a file that is already in memory.
func Parse(name string, data []byte) ([]*Document, Errors) {
	return decodeAll(split(name, data))
}

func hasManifestExtension(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
}

func load(path string, stdin io.Reader) []piece {
	var data []byte
	var err error
	if path == "-" {
		path = Stdin
		data, err = readBounded(stdin)
	} else {
		data, err = readFile(path)
	}
	if err != nil {
		return []piece{unreadable(path, err)}
	}
	return split(path, data)
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readBounded(file)
}

// readBounded stops one byte past the limit, which is enough for split to refuse the file.
func readBounded(r io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(r, MaxFileSize+1))
}

func unreadable(path string, err error) piece {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return piece{err: &Error{Position{File: path}, err}}
}

func decodeAll(pieces []piece) (documents []*Document, errs Errors) {
	decoded := make([]*Document, len(pieces))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range pieces {
		if p := &pieces[i]; p.err == nil {
			group.Go(func() error {
				decoded[i], p.err = p.decode()
				return nil
			})
		}
	}
	_ = group.Wait()
	for i, p := range pieces {
		if p.err != nil {
			errs = append(errs, p.err)
		} else if decoded[i] != nil {
			documents = append(documents, decoded[i].items()...)
		}
	}
	return documents, errs
}

// items returns the items of a List, and any other document as it is.
func (d *Document) items() []*Document {
	list, _ := d.Value.(map[string]any)
	kind, _ := list["kind"].(string)
	itemKind, isList := strings.CutSuffix(kind, "List")
	values, hasItems := list["items"].([]any)
	// kubectl takes any kind with items for a list.
	if kind == "" || !hasItems && (!isList || itemKind != "" || list["items"] != nil) {
		return []*Document{d}
	}
	var nodes []*yaml.Node
	if _, node, _ := member(d.tree(), ".items"); node != nil {
		nodes = resolve(node).Content
	}
	var items []*Document
	for i, value := range values {
		// A server leaves the type out of the items of a typed list.
		if object, ok := value.(map[string]any); ok && itemKind != "" && object["kind"] == nil && object["apiVersion"] == nil {
			object["kind"], object["apiVersion"] = itemKind, list["apiVersion"]
		}
		item := &Document{Position: d.Position, Value: value, InDirectory: d.InDirectory, tree: func() *yaml.Node { return &yaml.Node{} }}
		if i < len(nodes) {
			item.Line, item.tree = nodes[i].Line, func() *yaml.Node { return nodes[i] }
		}
		items = append(items, item)
	}
	for _, warning := range d.Warnings {
		if after, _ := slices.BinarySearchFunc(items, warning.Line+1, func(item *Document, line int) int { return item.Line - line }); len(items) > 0 {
			owner := items[max(after-1, 0)]
			owner.Warnings = append(owner.Warnings, warning)
		}
	}
	var flat []*Document
	for _, item := range items {
		flat = append(flat, item.items()...)
	}
	return flat
}
