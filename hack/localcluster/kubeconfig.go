package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// header marks a kubeconfig as ours. kubectl drops it when it edits the file, which then counts as the user's.
const header = "# Written by optjob's localcluster, process %d. It is removed when the cluster stops.\n"

// claimKubeconfig makes sure that nothing is at path. It removes only the kubeconfig of a localcluster that died.
func claimKubeconfig(path string) error {
	content, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		_, err := os.Stat(filepath.Dir(path))
		return err
	}
	if err != nil {
		return err
	}
	var pid int
	if _, err := fmt.Sscanf(string(content), header, &pid); err != nil {
		return fmt.Errorf("%s exists, and is not localcluster's to overwrite; give --kubeconfig a new path", path)
	}
	if pid != os.Getpid() && !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) {
		return fmt.Errorf("%s belongs to the localcluster in process %d; stop that one, or give --kubeconfig a new path", path, pid)
	}
	return os.Remove(path)
}

// publishKubeconfig copies source to path, which must not exist. The file appears whole, so scripts can wait for
// it. The function that it returns removes the file, unless someone has changed it.
func publishKubeconfig(source, path string) (remove func() error, err error) {
	content, err := os.ReadFile(source)
	if err != nil {
		return nil, err
	}
	content = append(fmt.Appendf(nil, header, os.Getpid()), content...)
	draft, err := os.CreateTemp(filepath.Dir(path), ".localcluster-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Close()); err != nil {
		return nil, err
	}
	// Unlike a rename, a link never replaces a file.
	if err := os.Link(draft.Name(), path); err != nil {
		return nil, err
	}
	return func() error {
		current, err := os.ReadFile(path)
		switch {
		case errors.Is(err, os.ErrNotExist):
			return nil
		case err != nil:
			return err
		case !bytes.Equal(current, content):
			fmt.Printf("Leaving %s, which has been edited\n", path)
			return nil
		}
		return os.Remove(path)
	}, nil
}
