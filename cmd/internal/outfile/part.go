package outfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"example.com/towers/hanoi/stream"
)

const (
	partSuffix = ".part"
	ownerOnly  = 0o600
)

// replace writes the partial file and renames it to path. old describes the file at path, or is nil.
func (w *writer) replace(path string, old fs.FileInfo) (err error) {
	if err := checkReplaceable(path); err != nil {
		return fmt.Errorf("cannot replace %s: %w; write to another name, or redirect standard output", path, err)
	}
	part, err := w.openPart(path, old)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, part.Close()) }() // holds the lock until after the rename
	if err := w.checkFreeSpace(part); err != nil {
		return err
	}
	defer w.OnWriteStart(part.Name())()
	err = w.writePart(part, path, old)
	if errors.Is(err, stream.ErrMismatch) {
		return fmt.Errorf("%s is unchanged: %w; move or delete it, or write to another name", part.Name(), err)
	}
	if err != nil {
		return fmt.Errorf("%w; %s is kept, and once that is fixed the same command continues it", err, part.Name())
	}
	if err := w.rename(part.Name(), path); err != nil {
		return fmt.Errorf("%w; the complete output is in %s: move or copy it", err, part.Name())
	}
	return w.syncDirectory(getDirectory(path))
}

// openPart opens or creates the partial file, and locks it. If it will replace a file, only its
// owner can read it until it has that file's permissions.
func (w *writer) openPart(path string, old fs.FileInfo) (*os.File, error) {
	permissions := fs.FileMode(0o666)
	if old != nil {
		permissions = ownerOnly
	}
	part, err := openLocked(path+partSuffix, permissions, w.lock)
	if errors.Is(err, syscall.ENAMETOOLONG) {
		return nil, fmt.Errorf("the file name has %d bytes, and is too long for the file system once %q is appended: use a shorter one",
			len(filepath.Base(path)), partSuffix)
	}
	if err != nil {
		return nil, err
	}
	info, err := part.Stat()
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = fmt.Errorf("%s is not a regular file", part.Name())
	case old != nil:
		// Some file systems have fixed permissions, which the old file then has too.
		if err = part.Chmod(ownerOnly); info.Mode().Perm()&^old.Mode().Perm()&^ownerOnly == 0 {
			err = nil
		}
	}
	if err != nil {
		return nil, errors.Join(err, part.Close())
	}
	return part, nil
}

// writePart completes part on the disk, with the permissions of the old file.
func (w *writer) writePart(part *os.File, path string, old fs.FileInfo) error {
	err := w.continuePart(part)
	if err == nil && old != nil {
		if err := copyPermissions(part, path, old); err != nil {
			return fmt.Errorf("cannot keep the permissions of %s: %w", path, err)
		}
	}
	if err == nil {
		err = w.syncIfSupported(part)
	}
	return err
}
