//go:build darwin || freebsd

package outfile

import (
	"os"

	"golang.org/x/sys/unix"
)

func getFilesystemInfo(file *os.File) (info filesystemInfo, isKnown bool) {
	var stat unix.Statfs_t
	err := unix.Fstatfs(int(file.Fd()), &stat)
	if unix.ByteSliceToString(stat.Fstypename[:]) == "zfs" {
		info.maxCompressionRatio = zfsCompressionRatio
	}
	info.freeBytes = uint64(max(stat.Bavail, 0)) * uint64(stat.Bsize)
	return info, err == nil && stat.Blocks > 0
}
