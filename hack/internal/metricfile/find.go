package metricfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// lightningTable is the file that Lightning's CSVLogger writes, in a folder whose name it chooses.
const lightningTable = "metrics.csv"

var digits = regexp.MustCompile(`\d+`)

// File is a file to convert.
type File struct {
	Path string
	// Prefix goes before each tag of an event file, as "validation/" does.
	Prefix string
}

// Find lists, oldest first, the files at path, which is a file, a folder, or a pattern with * for either.
// A folder stands for the event files below it or, if there are none, for the files named metrics.csv.
// A path that does not exist has no files, and is no error.
func Find(path string) ([]File, error) {
	matches := []string{path}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && strings.Contains(path, "*") {
		if matches, err = filepath.Glob(path); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	var files []File
	for _, match := range matches {
		info, err := os.Stat(match)
		switch {
		case err == nil && info.IsDir():
			var found []File
			found, err = findBelow(match)
			files = append(files, found...)
		case err == nil:
			files = append(files, File{Path: filepath.Clean(match)})
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	// An event file's name starts with the time at which it was made.
	slices.SortFunc(files, func(a, b File) int {
		return cmp.Or(compareNumbered(filepath.Base(a.Path), filepath.Base(b.Path)), compareNumbered(a.Path, b.Path))
	})
	return files, nil
}

// NothingAt is the error for a path at which Find has found nothing.
func NothingAt(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s holds no event file and no %s; name the file that has the metrics", path, lightningTable)
	}
	return fmt.Errorf("%s does not exist", path)
}

func findBelow(root string) ([]File, error) {
	var events, tables []File
	// With the separator, a root that is a link is followed.
	root = filepath.Clean(root)
	err := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "lost+found":
			return filepath.SkipDir // Only root may look into it.
		case entry.IsDir():
		case isEventsName(path) && !strings.HasPrefix(entry.Name(), "."):
			events = append(events, File{Path: path, Prefix: prefix(root, filepath.Dir(path))})
		case entry.Name() == lightningTable:
			tables = append(tables, File{Path: path})
		}
		return nil
	})
	if len(events) == 0 {
		return tables, err
	}
	return events, err
}

// prefix tells Keras' train and validation apart. A folder with a digit in its name is a run's, such as version_0 or
// a date, which nobody could type into a job beforehand.
func prefix(root, folder string) string {
	if name := filepath.Base(folder); folder != root && !digits.MatchString(name) {
		return name + "/"
	}
	return ""
}

// compareNumbered puts version_9 before version_10.
func compareNumbered(a, b string) int {
	pad := func(number string) string { return fmt.Sprintf("%020s", number) }
	return strings.Compare(digits.ReplaceAllStringFunc(a, pad), digits.ReplaceAllStringFunc(b, pad))
}
