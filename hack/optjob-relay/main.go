// Command optjob-relay follows the files in which a trial writes its metrics, and prints them as JSON lines.
// It runs as a native sidecar, whose log the controller reads. See docs/relay.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"
)

const (
	pollInterval = 500 * time.Millisecond
	// patience ends before the default grace period does, when SIGKILL would leave an interim value as the last.
	patience = 25 * time.Second
	// memoryLimit leaves room for the program itself within 20 MiB.
	memoryLimit = 12 << 20
)

// Standard error is part of the log, so nothing here may look like a name with a number.
const usage = `Usage: optjob-relay PATH...
       optjob-relay --ready

Follows text, JSON-lines and CSV files and TensorBoard event folders, and prints JSON lines.
A PATH need not exist yet, and may hold *. On SIGTERM or Ctrl-C it prints what is left, and ends.

With --ready it succeeds only if a relay is running and would catch SIGTERM. That is for a startupProbe.
`

func main() {
	stopping, _ := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	flag.Usage = func() { fmt.Fprint(os.Stderr, usage) }
	ready := flag.Bool("ready", false, "")
	flag.Parse()
	if *ready == (flag.NArg() > 0) {
		flag.Usage()
		os.Exit(2)
	}
	var err error
	if *ready {
		err = checkReady()
	} else {
		err = run(stopping, flag.Args())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "optjob-relay:", err)
		os.Exit(1)
	}
}

func run(stopping context.Context, paths []string) error {
	debug.SetMemoryLimit(memoryLimit)
	lock, err := lockProgram(syscall.LOCK_SH)
	if err != nil {
		return err
	}
	defer lock.Close()

	inTime, giveUp := context.WithCancelCause(context.Background())
	context.AfterFunc(stopping, func() {
		time.Sleep(patience)
		giveUp(fmt.Errorf("the files were not read to their end %v after SIGTERM; write less, or give the relay more CPU", patience))
	})
	r := newRelay(inTime, os.Stdout, paths)
	for {
		if err := r.poll(); err != nil {
			return err
		}
		select {
		case <-stopping.Done():
			return r.finish()
		case <-time.After(pollInterval):
		}
	}
}

// lockProgram locks the program's own file, which needs no port and no writable folder.
func lockProgram(how int) (*os.File, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	program, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(program.Fd()), how); err != nil {
		return nil, errors.Join(err, program.Close())
	}
	return program, nil
}

func checkReady() error {
	lock, err := lockProgram(syscall.LOCK_EX | syscall.LOCK_NB)
	switch {
	case errors.Is(err, syscall.EWOULDBLOCK):
		return nil
	case err != nil:
		return err
	}
	return errors.Join(errors.New("no relay is running yet"), lock.Close())
}
