//go:build unix

package outfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func lockFile(file *os.File) error { return unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) }

// openLocked opens or creates a file that no other run can open until it is closed, if the file
// system supports locks.
func openLocked(path string, permissions fs.FileMode, lock func(*os.File) error) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|unix.O_NOFOLLOW, permissions)
	if err != nil {
		return nil, err
	}
	if err = lock(file); isUnsupportedError(err) {
		err = nil
	}
	// A run that finished between the open and the lock has renamed this file.
	openedInfo, _ := file.Stat()
	pathInfo, _ := os.Lstat(path)
	if errors.Is(err, unix.EWOULDBLOCK) || !os.SameFile(openedInfo, pathInfo) {
		err = errLocked
	}
	if err != nil {
		_ = file.Close() // nothing was written
		return nil, &fs.PathError{Op: "lock", Path: path, Err: err}
	}
	return file, nil
}

// copyPermissions gives file the owner, the ACL and the mode of the old file at path, as far as it is
// permitted to. It never grants access that the old file did not.
func copyPermissions(file *os.File, path string, old fs.FileInfo) error {
	stat := old.Sys().(*syscall.Stat_t)
	// Only root can change the owner, but any member of the group can keep the group.
	if file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return copyMode(file, path, old.Mode().Perm(), info.Sys().(*syscall.Stat_t).Gid == stat.Gid)
}

func copyMode(file *os.File, path string, mode fs.FileMode, isGroupKept bool) error {
	maxGroupPermissions := fs.FileMode(0o7)
	if !isGroupKept { // members of the new group had only the permissions of others
		maxGroupPermissions = mode & 0o7
	}
	hasMask, err := copyACL(file, path, uint16(maxGroupPermissions))
	if err != nil {
		return err
	}
	if !hasMask {
		mode &= 0o707 | maxGroupPermissions<<3
	}
	_ = file.Chmod(mode) // some file systems have no modes
	return nil
}

func duplicateDescriptor(descriptor int, name string) (*os.File, error) {
	duplicate, err := unix.Dup(descriptor)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return os.NewFile(uintptr(duplicate), name), nil
}

func getAllocatedBytes(info fs.FileInfo) int64 { return info.Sys().(*syscall.Stat_t).Blocks * 512 }
