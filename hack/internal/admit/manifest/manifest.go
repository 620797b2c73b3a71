// Package manifest reads YAML and JSON files to the same values as kubectl does, and knows the line of every field.
package manifest

import (
	"errors"
	"fmt"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const (
	// MaxFileSize is the most bytes that are read from one file or stream.
	MaxFileSize = 64 << 20
	// MaxDocumentSize is the most bytes in one document. A List counts as one.
	MaxDocumentSize = 16 << 20
	// MaxNodes is the most keys and items in one document. It is more than a List of real jobs has at that size.
	MaxNodes = 2_000_000
	// MaxAliasSize is the most bytes that the aliases of one document may add. An API server takes no larger request.
	MaxAliasSize = 3 << 20
	// SkimSize is the size above which a Reader asks whether a document is worth parsing.
	SkimSize = 256 << 10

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
	// Overlay is the kustomization that rendered the document, if one did.
	Overlay string
	// Source is the file that a "# Source:" comment of Helm names as the document's origin.
	Source string

	// tree parses the text again, for its lines. Most documents are never asked for them.
	tree func() *yaml.Node
	// rendering is set if kustomize made the document.
	rendering *rendering
}

// Tree returns the document as it was written, for a file that is not read as kubectl would.
func (d *Document) Tree() *yaml.Node { return d.tree() }

// Object returns Value as an object, or nil if it is not a mapping. The two share their memory.
func (d *Document) Object() *unstructured.Unstructured {
	if object, ok := d.Value.(map[string]any); ok {
		return &unstructured.Unstructured{Object: object}
	}
	return nil
}
