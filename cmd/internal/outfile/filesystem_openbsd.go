package outfile

import (
	"os"

	"golang.org/x/sys/unix"
)

func getFilesystemInfo(file *os.File) (info filesystemInfo, isKnown bool) {
	var stat unix.Statfs_t
	err := unix.Fstatfs(int(file.Fd()), &stat)
	return filesystemInfo{freeBytes: uint64(max(stat.F_bavail, 0)) * uint64(stat.F_bsize)}, err == nil && stat.F_blocks > 0
}
