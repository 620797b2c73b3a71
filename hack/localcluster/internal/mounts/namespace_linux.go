package mounts

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	// setupName is the argv[0] under which this program sets up the mounts and then becomes the command. Its
	// arguments are the source, target and ReadOnly of each mount, "--", the command's path and the command's argv.
	setupName = "localcluster-mounts"
	// failureFD takes the reason why the command could not be started.
	failureFD = 3
	// host is where the machine's own root stands inside the namespace.
	host = "/.host"
)

// Go runs no code between fork and exec, so the mounts are made by a second run of this program. Doing so in init
// serves test binaries too, and comes before the slow initialisation of the Kubernetes packages.
func init() {
	if os.Args[0] != setupName {
		return
	}
	syscall.CloseOnExec(failureFD)
	if err := become(os.Args[1:]); err != nil {
		_, _ = fmt.Fprint(os.NewFile(failureFD, ""), err)
		os.Exit(1)
	}
	os.Exit(0)
}

func probeNamespace(dir string) error {
	cmd := &exec.Cmd{Dir: dir, SysProcAttr: &syscall.SysProcAttr{}}
	if err := startInNamespace(cmd, nil); err != nil {
		return err
	}
	return cmd.Wait()
}

func startInNamespace(cmd *exec.Cmd, mounts []Mount) error {
	args := []string{setupName}
	// A volume may cover the working directory, as one at /tmp does.
	for _, m := range append(slices.Clip(mounts), Mount{Source: cmd.Dir, Target: cmd.Dir}) {
		source, err := filepath.EvalSymlinks(m.Source)
		if err != nil {
			return err
		}
		args = append(args, source, m.Target, strconv.FormatBool(m.ReadOnly))
	}
	cmd.Path, cmd.Args = "/proc/self/exe", slices.Concat(args, []string{"--", cmd.Path}, cmd.Args)
	attr := cmd.SysProcAttr
	attr.Cloneflags = syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS
	attr.UidMappings = []syscall.SysProcIDMap{{ContainerID: os.Geteuid(), HostID: os.Geteuid(), Size: 1}}
	attr.GidMappings = []syscall.SysProcIDMap{{ContainerID: os.Getegid(), HostID: os.Getegid(), Size: 1}}
	attr.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN}

	failures, theirs, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = failures.Close() }()
	cmd.ExtraFiles = []*os.File{theirs}
	err = cmd.Start()
	_ = theirs.Close()
	if err != nil {
		return err
	}
	if failure, _ := io.ReadAll(failures); len(failure) > 0 {
		_ = cmd.Wait() // The failure says more than the exit code.
		return errors.New(string(failure))
	}
	return nil
}

// become returns only on failure, or if there is no command.
func become(args []string) error {
	var mounts []Mount
	for ; args[0] != "--"; args = args[3:] {
		mounts = append(mounts, Mount{Source: args[0], Target: args[1], ReadOnly: args[2] == "true"})
	}
	path, argv, dir := args[1], args[2:], mounts[len(mounts)-1].Target
	if err := enterRoot(dir); err != nil {
		return fmt.Errorf("making a root directory: %w", err)
	}
	if err := mountAll(mounts); err != nil {
		return err
	}
	if err := errors.Join(os.Chdir(dir), unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0)); err != nil || path == "" {
		return err
	}
	return &fs.PathError{Op: "exec", Path: path, Err: syscall.Exec(path, argv, os.Environ())}
}

// enterRoot moves to a root that shows what the machine's does, but whose new entries are the process's own.
// It borrows dir as a mount point, which the move frees again.
func enterRoot(dir string) error {
	if err := mountEmpty(dir); err != nil {
		return err
	}
	if err := os.Mkdir(dir+host, 0o700); err != nil {
		return err
	}
	if err := syscall.PivotRoot(dir, dir+host); err != nil {
		return err
	}
	return mirror("/")
}

func mountAll(mounts []Mount) error {
	// A missing target is created in a private copy of the nearest directory that exists. The copies come
	// first, and parents before children, since each would cover what was mounted below it.
	var parents []string
	for _, m := range mounts {
		for path := m.Target; path != "/"; path = filepath.Dir(path) {
			if resolved, err := filepath.EvalSymlinks(path); err == nil {
				if path != m.Target && resolved != "/" {
					parents = append(parents, resolved)
				}
				break
			}
		}
	}
	slices.Sort(parents)
	for _, dir := range slices.Compact(parents) {
		if err := mountEmpty(dir); err != nil {
			return err
		}
		if err := mirror(dir); err != nil {
			return err
		}
	}
	slices.SortFunc(mounts, func(a, b Mount) int { return strings.Compare(a.Target, b.Target) })
	for _, m := range mounts {
		if err := bind(host+m.Source, m.Target); err != nil {
			return err
		}
	}
	// This comes last, since a mount inside a read-only one needs its mount point made.
	for _, m := range mounts {
		if m.ReadOnly {
			if err := makeReadOnly(m.Target); err != nil {
				return err
			}
		}
	}
	return nil
}

func makeReadOnly(target string) error {
	var stat unix.Statfs_t
	if err := unix.Statfs(target, &stat); err != nil {
		return &fs.PathError{Op: "statfs", Path: target, Err: err}
	}
	// A user namespace may not lift the machine's restrictions, so the remount has to repeat them.
	kept := uintptr(stat.Flags) & (unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC)
	return mount("", target, "", unix.MS_REMOUNT|unix.MS_BIND|unix.MS_RDONLY|kept)
}

// mirror fills an empty directory with the entries that the machine has there.
func mirror(dir string) error {
	entries, err := os.ReadDir(host + dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		var err error
		switch {
		case path == host:
			// The node itself runs in such a namespace.
		case entry.IsDir():
			err = bind(host+path, path)
		case entry.Type() == fs.ModeSymlink:
			var link string
			if link, err = os.Readlink(host + path); err == nil {
				err = os.Symlink(link, path)
			}
		default:
			// A link costs less than a mount, and /dev/ptmx does not work as one.
			err = os.Symlink(host+path, path)
		}
		// An entry may be gone by now, or be a mount that the user may not look at.
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	return nil
}

func bind(source, target string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if _, err = os.Lstat(target); err != nil {
		if info.IsDir() {
			err = os.MkdirAll(target, 0o755)
		} else if err = os.MkdirAll(filepath.Dir(target), 0o755); err == nil {
			err = os.WriteFile(target, nil, 0o600)
		}
	}
	if err != nil {
		return err
	}
	return mount(source, target, "", syscall.MS_BIND|syscall.MS_REC)
}

func mountEmpty(dir string) error { return mount("tmpfs", dir, "tmpfs", 0) }

func mount(source, target, kind string, flags uintptr) error {
	if err := syscall.Mount(source, target, kind, flags, ""); err != nil {
		return &fs.PathError{Op: "mount", Path: target, Err: err}
	}
	return nil
}
