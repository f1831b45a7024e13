package stream

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePageBytes = 2 << 20

// systemCalls are those that tests make fail, or count.
type systemCalls struct {
	vmsplice   func(fd int, vectors []unix.Iovec, flags int) (int, error)
	fallocate  func(fd int, mode uint32, offset, size int64) error
	mmap       func(fd int, offset int64, size, protection, flags int) ([]byte, error)
	munmap     func(memory []byte) error
	fdatasync  func(fd int) error
	cloneRange func(fd int, ranges *unix.FileCloneRange) error
}

func newSystemCalls() systemCalls {
	return systemCalls{unix.Vmsplice, unix.Fallocate, unix.Mmap, unix.Munmap, unix.Fdatasync, unix.IoctlFileCloneRange}
}

// A mapping is anonymous memory for text that is spliced. The Go heap would reuse pages to which a
// pipe still refers.
type mapping struct {
	system        *systemCalls
	usesHugePages bool
	region        []byte
	aligned       []byte // the usable part of region
}

func (s *systemCalls) newMapping(usesHugePages bool) mapping {
	return mapping{system: s, usesHugePages: usesHugePages}
}

// replacePages returns at least size bytes of fresh pages, or nil. The previous pages keep their
// contents for any pipe that refers to them.
func (m *mapping) replacePages(size int) []byte {
	if size <= len(m.aligned) && unix.Madvise(m.aligned, unix.MADV_DONTNEED) == nil {
		return m.aligned
	}
	m.unmap()
	padding := 0
	if m.usesHugePages {
		size, padding = (size+hugePageBytes-1)&^(hugePageBytes-1), hugePageBytes
	}
	region, err := m.system.mmap(-1, 0, size+padding, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil
	}
	m.region, m.aligned = region, region
	if m.usesHugePages {
		m.aligned = region[-uintptr(unsafe.Pointer(&region[0]))%hugePageBytes:][:size:size]
		_ = unix.Madvise(m.aligned, unix.MADV_HUGEPAGE) // small pages are only slower
	}
	return m.aligned
}

func (m *mapping) unmap() {
	if m.region != nil {
		_ = m.system.munmap(m.region) // it fails only for memory that is not mapped
		m.region, m.aligned = nil, nil
	}
}
