package stream

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// A cloner makes a range of a file share the disk blocks of an earlier range. Its offsets are
// relative to the file offset at which it was opened.
type cloner struct {
	system        *systemCalls
	file, source  *os.File
	baseOffset    int64
	existingBytes int64 // after baseOffset
	blockSize     int64
}

// openCloner returns nil unless file supports reflinks.
func (s *systemCalls) openCloner(file *os.File) *cloner {
	c := &cloner{system: s, file: file}
	canClone := false
	_ = c.callWithDescriptor(func(fd int) error {
		var stat unix.Stat_t
		var filesystem unix.Statfs_t
		err := errors.Join(unix.Fstat(fd, &stat), s.fstatfs(fd, &filesystem))
		if err != nil || stat.Mode&unix.S_IFMT != unix.S_IFREG || !isCloningTested(&filesystem) {
			return err
		}
		c.existingBytes = stat.Size
		c.blockSize = max(int64(filesystem.Bsize), pageSize) //nolint:unconvert // it has 32 bits on some systems
		// A shell opens files write-only, and the source of a clone must be readable.
		if c.source, err = os.Open("/proc/self/fd/" + strconv.Itoa(fd)); err != nil {
			return err
		}
		// The probe clones a range onto itself, far past the end of the file, which can never
		// succeed. The kernel rejects that range with EINVAL only after it has checked for support.
		const offset = 1 << 62
		probe := unix.FileCloneRange{Src_fd: int64(c.source.Fd()), Src_offset: offset, Src_length: uint64(c.blockSize), Dest_offset: offset}
		canClone = errors.Is(s.cloneRange(fd, &probe), unix.EINVAL)
		return nil
	})
	baseOffset, err := file.Seek(0, io.SeekCurrent)
	if !canClone || err != nil {
		c.close()
		return nil
	}
	c.baseOffset = baseOffset
	c.existingBytes = max(c.existingBytes-baseOffset, 0)
	return c
}

// isCloningTested reports whether a file system is known to clone correctly. On others even the probe is
// unsafe: an SMB client extends the file to the end of the range before it rejects it.
func isCloningTested(filesystem *unix.Statfs_t) bool {
	magic := uint32(filesystem.Type) //nolint:unconvert // its type depends on the system
	return magic == unix.XFS_SUPER_MAGIC || magic == unix.BTRFS_SUPER_MAGIC
}

// callWithDescriptor calls operation with the file's descriptor, and again after EINTR.
func (c *cloner) callWithDescriptor(operation func(fd int) error) error {
	conn, err := c.file.SyscallConn()
	if err != nil {
		return err
	}
	controlErr := conn.Control(func(fd uintptr) {
		for err = unix.EINTR; errors.Is(err, unix.EINTR); {
			err = operation(int(fd))
		}
	})
	return errors.Join(controlErr, err)
}

// clone reports whether it cloned extent and advanced the file offset past it. Otherwise the offset
// is unchanged, and any part that was cloned is correct.
func (c *cloner) clone(extent cloneExtent) (bool, error) {
	// If another process has written through the same descriptor, the planned offsets are invalid.
	if offset, err := c.file.Seek(0, io.SeekCurrent); err != nil || offset != c.baseOffset+extent.offset {
		return false, nil
	}
	// A clone extends the file on disk at once. Without the sync, a crash would leave zeros before
	// it in place of data that was still in the page cache.
	if err := c.callWithDescriptor(c.system.fdatasync); err != nil {
		return false, &fs.PathError{Op: "sync", Path: c.file.Name(), Err: err}
	}
	ranges := unix.FileCloneRange{
		Src_fd: int64(c.source.Fd()), Src_offset: uint64(c.baseOffset + extent.sourceOffset),
		Src_length: uint64(extent.size), Dest_offset: uint64(c.baseOffset + extent.offset),
	}
	if c.callWithDescriptor(func(fd int) error { return c.system.cloneRange(fd, &ranges) }) != nil {
		return false, nil
	}
	_, err := c.file.Seek(extent.size, io.SeekCurrent)
	return err == nil, nil
}

// alignToBlocks returns the largest block-aligned range within start to end.
func (c *cloner) alignToBlocks(start, end int64) (int64, int64) {
	return start + (c.blockSize-(c.baseOffset+start)%c.blockSize)%c.blockSize, end - (c.baseOffset+end)%c.blockSize
}

func (c *cloner) close() {
	if c.source != nil {
		_ = c.source.Close() // it is read-only
	}
}
