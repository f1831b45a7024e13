//go:build !(linux || darwin || freebsd || openbsd || windows)

package outfile

import "os"

func getFilesystemInfo(*os.File) (info filesystemInfo, isKnown bool) { return info, false }
