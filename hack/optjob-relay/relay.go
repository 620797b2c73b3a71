package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/optjob/optjob/hack/internal/metricfile"
)

// maxFiles bounds the relay's memory.
const maxFiles = 100

// relay follows all files at its paths, one after another.
type relay struct {
	// inTime ends when the relay must stop reading.
	inTime    context.Context
	paths     []string
	out       *bufio.Writer
	log       metricfile.Log
	converter metricfile.Converter
	followers []*follower
	// failed says that an "@error" is the last line. Nothing may follow it but all the metrics, from the start.
	failed bool
}

func newRelay(inTime context.Context, w io.Writer, paths []string) *relay {
	out := bufio.NewWriterSize(w, 32<<10)
	return &relay{inTime: inTime, paths: paths, out: out, log: metricfile.Log{W: output{out}}}
}

// poll prints what has been written since the last call. Only a failure to print is an error.
func (r *relay) poll() error {
	if !r.failed {
		r.report(r.read(false))
	}
	return r.out.Flush()
}

// finish prints what is left, now that nothing writes any more.
func (r *relay) finish() error {
	var err error
	if !r.failed {
		err = r.read(true)
	}
	if r.failed {
		// The file may have been put right since.
		if err = newRelay(r.inTime, io.Discard, r.paths).read(true); err == nil {
			err = r.read(true)
		}
	}
	r.report(err)
	return r.out.Flush()
}

func (r *relay) report(err error) {
	if err == nil {
		return
	}
	if errors.Is(err, fs.ErrPermission) {
		err = fmt.Errorf("%w; give the relay the runAsUser of the program that writes it, or let user %d read it", err, os.Getuid())
	}
	for _, f := range r.followers {
		f.close()
	}
	r.failed, r.followers, r.converter = true, nil, metricfile.Converter{}
	_, _ = r.log.Source().Write(metricfile.ErrorLine(err))
}

func (r *relay) read(final bool) error {
	if err := r.discover(); err != nil {
		return err
	}
	if final && len(r.followers) == 0 {
		return metricfile.NothingAt(r.paths[0])
	}
	for i, f := range r.followers {
		if err := f.read(final); err != nil {
			return err
		}
		// What an older file holds back must not land after the lines of its successor.
		for _, next := range r.followers[i+1:] {
			if next.isNew() && filepath.Dir(next.file.Path) == filepath.Dir(f.file.Path) {
				f.release()
			}
		}
	}
	return nil
}

func (r *relay) discover() error {
	known := map[string]bool{}
	for _, f := range r.followers {
		known[f.file.Path] = true
	}
	for _, path := range r.paths {
		files, err := metricfile.Find(path)
		if err != nil {
			return err
		}
		for _, file := range files {
			if known[file.Path] {
				continue
			}
			if len(r.followers) == maxFiles {
				return fmt.Errorf("%s brings the files to more than %d; name only those that have the metrics", path, maxFiles)
			}
			known[file.Path] = true
			r.followers = append(r.followers, &follower{inTime: r.inTime, file: file, converter: &r.converter, log: &r.log})
		}
	}
	return nil
}
