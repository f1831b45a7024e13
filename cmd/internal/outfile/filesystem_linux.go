package outfile

import (
	"cmp"
	"os"

	"golang.org/x/sys/unix"
)

func getFilesystemInfo(file *os.File) (filesystemInfo, bool) {
	var stat unix.Statfs_t
	err := unix.Fstatfs(int(file.Fd()), &stat)
	return interpretStatfs(&stat), err == nil && stat.Blocks > 0
}

func interpretStatfs(stat *unix.Statfs_t) (info filesystemInfo) {
	const zfsMagic = 0x2fc12fc1
	switch uint32(stat.Type) {
	case unix.BTRFS_SUPER_MAGIC:
		info.maxCompressionRatio = btrfsCompressionRatio
	case zfsMagic, unix.BCACHEFS_SUPER_MAGIC:
		info.maxCompressionRatio = zfsCompressionRatio
	}
	// Block counts are in units of Frsize. Bsize is only the preferred I/O size.
	info.freeBytes = stat.Bavail * uint64(cmp.Or(stat.Frsize, stat.Bsize))
	return info
}
