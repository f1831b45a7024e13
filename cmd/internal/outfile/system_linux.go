package outfile

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

const cachesFailedWrites, canSyncDirectories = true, true

func evictPageCache(file *os.File) error {
	if err := unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED); err != nil && !isUnsupportedError(err) {
		return &fs.PathError{Op: "fadvise", Path: file.Name(), Err: err}
	}
	return nil
}

// checkReplaceable returns an error if renaming a file to path is certain to fail.
func checkReplaceable(path string) error {
	getAttributes := func(path string) uint64 {
		var stat unix.Statx_t
		_ = unix.Statx(unix.AT_FDCWD, path, 0, 0, &stat) // on failure no attribute is set
		return stat.Attributes
	}
	switch {
	case getAttributes(path)&unix.STATX_ATTR_MOUNT_ROOT != 0:
		return errors.New("it is a mount point")
	case getAttributes(getDirectory(path))&unix.STATX_ATTR_APPEND != 0:
		return errors.New("its directory is append-only")
	// path is not a directory, so rmdir fails. It first makes the permission checks of rename.
	case errors.Is(unix.Rmdir(path), unix.EPERM):
		return errors.New("it is append-only, or belongs to another user in a sticky directory")
	}
	return nil
}
