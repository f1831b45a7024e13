//go:build !linux

package outfile

import "os"

// Other systems discard or retry the pages of a failed writeback. Not all can sync a directory.
const cachesFailedWrites, canSyncDirectories = false, false

func evictPageCache(*os.File) error { return nil }

func findStalePage(*os.File, int64) int64 { return noOffset }

func checkReplaceable(string) error { return nil }
