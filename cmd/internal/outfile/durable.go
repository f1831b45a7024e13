package outfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"

	"example.com/towers/hanoi/stream"
)

// After a failed writeback Linux marks the pages clean and reports the error only once. Reads then
// return bytes that the disk lacks, so existing output is evicted from the page cache before it is
// verified. Pages that another process has mapped stay, and are compared with the disk directly.

// noOffset means that no byte of a file is affected.
const noOffset = math.MaxInt64

func (w *writer) syncIfSupported(file *os.File) error {
	if err := w.sync(file); err != nil && !isUnsupportedError(err) {
		return err
	}
	return nil
}

// syncAndEvict makes later reads of file return what the disk has, up to the returned offset.
func (w *writer) syncAndEvict(file *os.File) (staleOffset int64, err error) {
	info, err := file.Stat()
	if err != nil || info.Size() == 0 || !cachesFailedWrites {
		return noOffset, err
	}
	if err := w.syncIfSupported(file); err != nil { // dirty pages cannot be evicted
		return noOffset, err
	}
	if err := w.evictCache(file); err != nil {
		return noOffset, err
	}
	return w.findStalePage(file, info.Size()), nil
}

// continuePart verifies part against the disk, and writes the rest. Data that an earlier run lost is
// written again. That run does not repair the file itself, since a further write to a failing device
// can make the file system read-only.
func (w *writer) continuePart(part *os.File) error {
	staleOffset, err := w.syncAndEvict(part)
	if err != nil { // it may be that of a run that was killed before it saw it
		if staleOffset, err = w.syncAndEvict(part); err != nil {
			return err
		}
	}
	if staleOffset == noOffset {
		err = w.WriteContents(part, part)
		if pathErr, ok := errors.AsType[*fs.PathError](err); !errors.Is(err, stream.ErrMismatch) && (!ok || pathErr.Op != "read") {
			return err
		}
	}
	lostOffset, isOutput := w.findLostData(part)
	size := min(staleOffset, lostOffset)
	if !isOutput || size == noOffset {
		return cmp.Or(err, stream.ErrMismatch)
	}
	if _, err := part.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if err := part.Truncate(size); err != nil {
		return err
	}
	return w.WriteContents(part, part)
}

// syncDirectory makes a rename durable. If the directory cannot be opened or synced at all, a crash
// at worst undoes the rename.
func (w *writer) syncDirectory(path string) error {
	directory, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = directory.Close() }() // it is read-only
	if err := w.syncIfSupported(directory); err != nil && !os.IsPermission(err) && canSyncDirectories {
		return fmt.Errorf("the output is complete, but its new name may not be on the disk: %w", err)
	}
	return nil
}
