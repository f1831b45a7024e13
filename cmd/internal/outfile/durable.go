package outfile

import (
	"bufio"
	"bytes"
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
// verified.

func (w *writer) syncIfSupported(file *os.File) error {
	if err := w.sync(file); err != nil && !isUnsupportedError(err) {
		return err
	}
	return nil
}

// syncAndEvict makes later reads of file return what the disk has.
func (w *writer) syncAndEvict(file *os.File) error {
	info, err := file.Stat()
	if err != nil || info.Size() == 0 || !cachesFailedWrites {
		return err
	}
	if err := w.syncIfSupported(file); err != nil { // dirty pages cannot be evicted
		return err
	}
	return w.evictCache(file)
}

// continuePart verifies part against the disk, and writes the rest. Data that an earlier run lost is
// written again. That run does not repair the file itself, since a further write to a failing device
// can make the file system read-only.
func (w *writer) continuePart(part *os.File) error {
	// The first error may be that of a run that was killed before it saw it.
	isDamaged := w.syncAndEvict(part) != nil
	if isDamaged {
		if err := w.syncAndEvict(part); err != nil {
			return err
		}
	}
	err := w.WriteContents(part, part)
	if pathErr, ok := errors.AsType[*fs.PathError](err); !errors.Is(err, stream.ErrMismatch) && (!ok || pathErr.Op != "read") {
		return err
	}
	// Any file could start with zeros, so they count as lost data only after some output.
	size, hasLostData := findLostData(part)
	if !hasLostData || size == 0 && !isDamaged {
		return err
	}
	if prefixErr := w.WriteContents(incompleteWriter{}, io.NewSectionReader(part, 0, size)); !errors.Is(prefixErr, errIncomplete) {
		return err
	}
	if _, err := part.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if err := part.Truncate(size); err != nil {
		return err
	}
	return w.WriteContents(part, part)
}

// findLostData returns the offset of the first sector that is unreadable or all zeros, as no output is.
func findLostData(file *os.File) (offset int64, isFound bool) {
	const sectorBytes = 512
	reader := bufio.NewReaderSize(io.NewSectionReader(file, 0, math.MaxInt64), 1<<20)
	var sector, zeros [sectorBytes]byte
	for ; ; offset += sectorBytes {
		n, err := io.ReadFull(reader, sector[:])
		if errors.Is(err, io.EOF) {
			return offset, false
		}
		if bytes.Equal(sector[:n], zeros[:n]) { // n is 0 for an unreadable sector
			return offset, true
		}
	}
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
