package stream

import (
	"errors"
	"io"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// pipeBytes is the largest pipe capacity that Linux grants by default.
const pipeBytes = 1 << 20

// A vectoredWriter writes to a file descriptor with vmsplice or writev.
type vectoredWriter struct {
	system        *systemCalls
	conn          syscall.RawConn
	isPipe        bool
	refusedSplice bool
	preallocates  bool
	openFlags     int

	// Reused to avoid an allocation for each call.
	vectors []unix.Iovec
	poll    [1]unix.PollFd
	timeout unix.Timespec

	pollBackoff, nextPollBackoff int // calls to make without polling
}

// openVectoredWriter returns nil unless w is a file. A wrapper around a file does not qualify,
// since its Write may have other effects.
func (s *systemCalls) openVectoredWriter(w io.Writer) *vectoredWriter {
	file, ok := w.(*os.File)
	if !ok {
		return nil
	}
	conn, err := file.SyscallConn()
	if err != nil {
		return nil
	}
	v := &vectoredWriter{system: s, conn: conn}
	// If one of these calls fails, the job is only slower, or fails at its first write.
	_ = conn.Control(func(fd uintptr) {
		var stat unix.Stat_t
		_ = unix.Fstat(int(fd), &stat)
		v.openFlags, _ = unix.FcntlInt(fd, unix.F_GETFL, 0)
		v.preallocates = stat.Mode&unix.S_IFMT == unix.S_IFREG && benefitsFromPreallocation(int(fd))
		// On the read end of a pipe, vmsplice would read.
		v.isPipe = stat.Mode&unix.S_IFMT == unix.S_IFIFO && v.openFlags&unix.O_ACCMODE != unix.O_RDONLY
		if capacity, _ := unix.FcntlInt(fd, unix.F_GETPIPE_SZ, 0); v.isPipe && capacity < pipeBytes {
			_, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, pipeBytes)
		}
	})
	return v
}

// benefitsFromPreallocation is true for ext4 and XFS. On btrfs preallocation disables compression,
// and on other copy-on-write file systems it reserves nothing.
func benefitsFromPreallocation(fd int) bool {
	var stat unix.Statfs_t
	return unix.Fstatfs(fd, &stat) == nil && (stat.Type == unix.EXT4_SUPER_MAGIC || stat.Type == unix.XFS_SUPER_MAGIC)
}

// write returns the number of bytes written, which may be 0, or false if the caller must fall back
// to Write. It splices the chunks only if isMapped.
func (v *vectoredWriter) write(chunks [][]byte, isMapped bool) (n int, ok bool) {
	splices := isMapped && !v.refusedSplice
	// Using conn for each call honours the file's deadline and Close.
	_ = v.conn.Write(func(fd uintptr) bool {
		var err error
		if splices {
			n, err = v.splice(int(fd), chunks)
		} else {
			v.preallocate(int(fd), chunks)
			n, err = unix.Writev(int(fd), chunks)
		}
		switch {
		case err == nil:
			ok = n > 0
		case errors.Is(err, unix.EAGAIN):
			v.pollWritable(int(fd), 50*time.Millisecond)
			n, ok = 0, true
		case errors.Is(err, unix.EINTR):
			n, ok = 0, true
		case splices: // some sandboxes forbid vmsplice
			n, ok = 0, true
			v.refusedSplice = true
		}
		return true
	})
	return n, ok
}

func (v *vectoredWriter) splice(fd int, chunks [][]byte) (int, error) {
	v.vectors = v.vectors[:0]
	size := 0
	for i := 0; i < len(chunks) && size < pipeBytes; i++ {
		vector := unix.Iovec{Base: &chunks[i][0]}
		vector.SetLen(len(chunks[i]))
		v.vectors = append(v.vectors, vector)
		size += len(chunks[i])
	}
	v.spinUntilWritable(fd)
	if v.openFlags&unix.O_NONBLOCK != 0 {
		return v.system.vmsplice(fd, v.vectors, unix.SPLICE_F_NONBLOCK)
	}
	return v.system.vmsplice(fd, v.vectors, 0)
}

// spinUntilWritable polls a full pipe for some tens of microseconds before vmsplice blocks on it,
// because a fast reader drains it in less time than a wakeup takes. After each failure it backs off
// exponentially, so a slow reader, or one on the same core, costs almost nothing.
func (v *vectoredWriter) spinUntilWritable(fd int) {
	if v.pollBackoff > 0 {
		v.pollBackoff--
		return
	}
	const maxPolls = 200
	for i := range maxPolls {
		if v.pollWritable(fd, 0) {
			if i > 0 { // success at the first poll is no evidence that spinning helps
				v.nextPollBackoff /= 2
			}
			return
		}
	}
	v.pollBackoff = v.nextPollBackoff
	v.nextPollBackoff = min(2*v.nextPollBackoff+1, 255)
}

func (v *vectoredWriter) pollWritable(fd int, timeout time.Duration) bool {
	v.poll[0] = unix.PollFd{Fd: int32(fd), Events: unix.POLLOUT}
	v.timeout = unix.NsecToTimespec(int64(timeout))
	readyCount, _ := unix.Ppoll(v.poll[:], &v.timeout, nil)
	return readyCount > 0
}

// preallocate allocates the blocks of the next write at once, which saves the file system a
// reservation for each page. The file's size is unchanged, so an interrupted run leaves no
// trailing zeros.
func (v *vectoredWriter) preallocate(fd int, chunks [][]byte) {
	if !v.preallocates {
		return
	}
	size := 0
	for _, chunk := range chunks {
		size += len(chunk)
	}
	offset, err := unix.Seek(fd, 0, io.SeekCurrent)
	if v.openFlags&unix.O_APPEND != 0 {
		offset, err = unix.Seek(fd, 0, io.SeekEnd)
	}
	if err == nil {
		err = v.system.fallocate(fd, unix.FALLOC_FL_KEEP_SIZE, offset, int64(size))
	}
	v.preallocates = err == nil || errors.Is(err, unix.EINTR)
}
