package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Read reads files, directories with all the .yaml, .yml and .json files below them, and "-" for stdin.
// It replaces each List with its items. What cannot be read does not hide what can.
func Read(stdin io.Reader, paths ...string) ([]*Document, Errors) {
	return Reader{Stdin: stdin}.Read(paths, nil)
}

// Reader reads as Read does. It also renders kustomizations, and can pass over what its caller has no use for.
type Reader struct {
	Stdin io.Reader
	// Unrelated, if set, is asked about each document above SkimSize. One that it holds for is not
	// parsed, which can take 100 times its size in memory. Its Value has only apiVersion and kind.
	Unrelated func(schema.GroupVersionKind) bool
	// MaxNodes, if set, takes the place of the package's limit.
	MaxNodes int
}

// Read reads the paths, and then what the overlays render.
func (r Reader) Read(paths, overlays []string) ([]*Document, Errors) {
	documents, unreadable := decodeAll(r.pieces(paths), cmp.Or(r.MaxNodes, MaxNodes))
	for _, dir := range overlays {
		rendered, errs := Kustomize(dir)
		documents, unreadable = append(documents, rendered...), append(unreadable, errs...)
	}
	return documents, unreadable
}

func (r Reader) pieces(paths []string) []piece {
	var pieces []piece
	seen := map[string]bool{}
	add := func(path string, inDirectory bool) {
		if clean := filepath.Clean(path); !seen[clean] {
			seen[clean] = true
			for _, p := range load(path, r.Stdin) {
				p.inDirectory = inDirectory
				if r.Unrelated != nil && len(p.text) > SkimSize {
					p = p.skim(r.Unrelated)
				}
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
	return pieces
}

var typeLine = regexp.MustCompile(`^["']?(apiVersion|kind)["']? *: +["']?([\w./-]+)["']? *(#.*)?\n$`)

// skim reduces a piece of an unrelated kind to its apiVersion and kind.
func (p piece) skim(unrelated func(schema.GroupVersionKind) bool) piece {
	var head metav1.TypeMeta
	if p.isJSON {
		// Splitting has shown it to be JSON, and a field of another type leaves the kind unknown.
		_ = json.Unmarshal(p.text, &head)
	}
	for line := range bytes.Lines(p.text) {
		if match := typeLine.FindSubmatch(line); match != nil && string(match[1]) == "kind" {
			head.Kind = string(match[2])
		} else if match != nil {
			head.APIVersion = string(match[2])
		}
	}
	if !strings.HasSuffix(head.Kind, "List") && unrelated(head.GroupVersionKind()) {
		p.text, p.isJSON = fmt.Appendf(nil, "{apiVersion: %q, kind: %q}", head.APIVersion, head.Kind), false
	}
	return p
}

// Parse is Read for a file that is already in memory.
func Parse(name string, data []byte) ([]*Document, Errors) {
	return decodeAll(split(name, data), MaxNodes)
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

func decodeAll(pieces []piece, maxNodes int) (documents []*Document, errs Errors) {
	decoded := make([]*Document, len(pieces))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range pieces {
		if p := &pieces[i]; p.err == nil {
			group.Go(func() error {
				decoded[i], p.err = p.decode(maxNodes)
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
