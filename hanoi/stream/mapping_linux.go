package stream

import (
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePageBytes, sentinelBytes = 2 << 20, 4

// systemCalls are those that tests make fail, or count.
type systemCalls struct {
	vmsplice   func(fd int, vectors []unix.Iovec, flags int) (int, error)
	fallocate  func(fd int, mode uint32, offset, size int64) error
	mmap       func(fd int, offset int64, size, protection, flags int) ([]byte, error)
	munmap     func(memory []byte) error
	fdatasync  func(fd int) error
	cloneRange func(fd int, ranges *unix.FileCloneRange) error
	fstatfs    func(fd int, stat *unix.Statfs_t) error
	madvise    func(memory []byte, advice int) error
}

func newSystemCalls() systemCalls {
	return systemCalls{unix.Vmsplice, unix.Fallocate, unix.Mmap, unix.Munmap, unix.Fdatasync, unix.IoctlFileCloneRange, unix.Fstatfs, unix.Madvise}
}

// A mapping is anonymous memory for text that is spliced. The Go heap would reuse pages to which a
// pipe still refers.
type mapping struct {
	system        *systemCalls
	usesHugePages bool
	region        []byte
	usable        []byte  // a part of region
	sentinel      *uint32 // after usable, so that no pipe refers to it
}

func (s *systemCalls) newMapping(usesHugePages bool) mapping {
	return mapping{system: s, usesHugePages: usesHugePages}
}

// replacePages returns at least size bytes of fresh pages, or nil. The previous pages keep their
// contents for any pipe that refers to them.
func (m *mapping) replacePages(size int) []byte {
	if size <= len(m.usable) && m.discardPages() {
		return m.usable
	}
	m.unmap()
	size, padding := (size+sentinelBytes+pageSize-1)&^(pageSize-1), 0
	if m.usesHugePages {
		size, padding = (size+hugePageBytes-1)&^(hugePageBytes-1), hugePageBytes
	}
	region, err := m.system.mmap(-1, 0, size+padding, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil
	}
	aligned := region
	if m.usesHugePages {
		aligned = region[-uintptr(unsafe.Pointer(&region[0]))%hugePageBytes:][:size]
		_ = m.system.madvise(aligned, unix.MADV_HUGEPAGE) // small pages are only slower
	}
	size -= sentinelBytes
	m.region, m.usable, m.sentinel = region, aligned[:size:size], (*uint32)(unsafe.Pointer(&aligned[size]))
	return m.usable
}

// discardPages reports whether it has replaced the pages by new ones. Some emulators ignore MADV_DONTNEED
// and report success, so the sentinel must also be zero again.
func (m *mapping) discardPages() bool {
	*m.sentinel = 1
	// A swap takes one page fault, whereas a read would first map the shared page of zeros.
	return m.system.madvise(m.region, unix.MADV_DONTNEED) == nil && atomic.SwapUint32(m.sentinel, 0) == 0
}

func (m *mapping) unmap() {
	if m.region != nil {
		_ = m.system.munmap(m.region) // it fails only for memory that is not mapped
		m.region, m.usable, m.sentinel = nil, nil, nil
	}
}
