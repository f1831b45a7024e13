// Package outfile writes a file atomically and durably, and continues the partial file of an
// interrupted run.
package outfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/big"
	"os"
	"syscall"

	"example.com/towers/hanoi/stream"
)

var (
	errLocked     = errors.New("another run is writing it")
	errIncomplete = errors.New("it is only a prefix of the expected output")
)

// Options describe the contents of a file.
type Options struct {
	// WriteContents verifies existing, unless that is nil, and then writes the rest to w. Its error
	// is [stream.ErrMismatch] if existing is not a prefix of the contents.
	WriteContents func(w io.Writer, existing io.Reader) error
	// RequiredBytes returns the additional disk space that part needs. If that is at most
	// availableBytes, it may return any number that is.
	RequiredBytes func(part *os.File, availableBytes *big.Int) (*big.Int, error)
	// VerifyExisting makes Write verify a file that exists, instead of replacing it.
	VerifyExisting bool
	// OnWriteStart is called with the name of the partial file, and its result when writing ends.
	OnWriteStart func(partPath string) (onWriteEnd func())
}

// A writer is the options and the system calls of one [Write]. Tests substitute the calls.
type writer struct {
	Options
	lock              func(file *os.File) error
	sync              func(file *os.File) error
	evictCache        func(file *os.File) error
	findStalePage     func(file *os.File, size int64) int64
	rename            func(oldPath, newPath string) error
	getFilesystemInfo func(file *os.File) (filesystemInfo, bool)
}

func newWriter(options Options) *writer {
	return &writer{options, lockFile, (*os.File).Sync, evictPageCache, findStalePage, os.Rename, getFilesystemInfo}
}

// Write writes or continues path.part, and then renames it to path. Devices, FIFOs and open
// descriptors are written directly.
func Write(path string, options Options) error { return newWriter(options).write(path) }

func (w *writer) write(path string) error {
	target, isDescriptor := followLinks(path)
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) && !isDescriptor {
		return w.replace(target, nil)
	}
	if err != nil {
		return err
	}
	isDirect := isDescriptor || !info.Mode().IsRegular()
	switch {
	case w.VerifyExisting && isDirect:
		return fmt.Errorf("cannot resume %s: it is not a regular file", path)
	case w.VerifyExisting:
		return w.verify(path)
	}
	// Opening the old file rejects a read-only one or a directory, as a shell does.
	old, err := openForWriting(path, target)
	if err != nil {
		return err
	}
	if isDirect {
		return cmp.Or(w.writeDirectly(old, info), old.Close())
	}
	return cmp.Or(old.Close(), w.replace(target, info))
}

// writeDirectly writes to a file that cannot be replaced. Only one with a disk behind it is synced.
func (w *writer) writeDirectly(file *os.File, info fs.FileInfo) error {
	isBlockDevice := info.Mode().Type() == fs.ModeDevice
	if err := w.WriteContents(file, nil); err != nil || !isBlockDevice && !info.Mode().IsRegular() {
		return err
	}
	return w.syncIfSupported(file)
}

// openForWriting duplicates a descriptor of this process. Opening it by name would use another
// offset than the shell's, and fails for a socket.
func openForWriting(path, target string) (*os.File, error) {
	if descriptor, isOwn := parseOwnDescriptor(target); isOwn {
		return duplicateDescriptor(descriptor, path)
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
}

func (w *writer) verify(path string) (err error) {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	staleOffset, err := w.syncAndEvict(file)
	if staleOffset != noOffset {
		err = fmt.Errorf("the disk and the page cache differ after byte %d", staleOffset)
	}
	if err != nil {
		return fmt.Errorf("%w; %s may be damaged on the disk: to replace it, omit --resume", err, path)
	}
	err = w.WriteContents(incompleteWriter{}, file)
	if errors.Is(err, stream.ErrMismatch) || errors.Is(err, errIncomplete) {
		return fmt.Errorf("%s is unchanged: %w; to replace it, omit --resume", path, err)
	}
	return err
}

// incompleteWriter is the destination while a file is only verified. Any write means that the file
// is incomplete.
type incompleteWriter struct{}

func (incompleteWriter) Write([]byte) (int, error) { return 0, errIncomplete }

// isUnsupportedError reports whether a file system lacks a call, as some cluster file systems do.
func isUnsupportedError(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) || errors.Is(err, syscall.ENOLCK)
}
