package outfile

import (
	"bytes"
	"cmp"
	"os"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// findStalePage returns the offset of the first block of file that is cached, and that the disk lacks.
// Without O_DIRECT it finds none.
func findStalePage(file *os.File, size int64) int64 {
	direct, err := os.OpenFile(file.Name(), os.O_RDONLY|unix.O_DIRECT, 0)
	if err != nil {
		return noOffset
	}
	defer func() { _ = direct.Close() }() // it is read-only
	return compareCachedBlocks(file, direct, size)
}

// blockBytes is a multiple of every page size and sector size.
const blockBytes, windowBytes = 1 << 20, 256 << 20

// compareCachedBlocks returns the offset of the first block that is cached, and differs from that of disk.
func compareCachedBlocks(file, disk *os.File, size int64) int64 {
	// O_DIRECT needs aligned memory.
	memory := make([]byte, 3*blockBytes)
	memory = memory[-uintptr(unsafe.Pointer(&memory[0]))%blockBytes:]
	onDisk, cached := memory[:blockBytes], memory[blockBytes:2*blockBytes]
	for start := int64(0); start < size; start += windowBytes {
		for _, offset := range listCachedBlocks(file, start, int(min(size-start, windowBytes))) {
			// After a short read, ReadAt would continue at an offset that is not aligned.
			diskBytes, err := unix.Pread(int(disk.Fd()), onDisk, offset)
			if isUnsupportedError(err) {
				return noOffset
			}
			cachedBytes, _ := file.ReadAt(cached, offset) // an error leaves it short
			if err != nil || !bytes.Equal(onDisk[:diskBytes], cached[:cachedBytes]) {
				return offset
			}
		}
	}
	return noOffset
}

// listCachedBlocks returns the offsets of the blocks in a range of file that may have a page in the cache.
func listCachedBlocks(file *os.File, start int64, size int) (offsets []int64) {
	pageBytes := os.Getpagesize()
	residency := make([]byte, (size+pageBytes-1)/pageBytes)
	window, err := unix.Mmap(int(file.Fd()), start, size, unix.PROT_READ, unix.MAP_SHARED)
	if err == nil {
		if _, _, errno := unix.Syscall(unix.SYS_MINCORE, uintptr(unsafe.Pointer(&window[0])), uintptr(size), uintptr(unsafe.Pointer(&residency[0]))); errno != 0 {
			err = errno
		}
		err = cmp.Or(err, unix.Munmap(window))
	}
	for pages := range slices.Chunk(residency, blockBytes/pageBytes) {
		if err != nil || slices.ContainsFunc(pages, func(flags byte) bool { return flags&1 != 0 }) {
			offsets = append(offsets, start)
		}
		start += blockBytes
	}
	return offsets
}
