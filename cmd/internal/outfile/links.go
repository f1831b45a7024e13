package outfile

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// followLinks returns the file to replace, which need not exist yet. It reports whether the chain
// of links names an open descriptor, since replacing that file would detach the process that opened
// it.
func followLinks(path string) (target string, isDescriptor bool) {
	for range 255 {
		dir, _ := filepath.Split(path)
		if isDescriptorDirectory(dir) {
			return path, true
		}
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			next = dir + next // not Join: the kernel must resolve ".." after a linked directory
		}
		path = next
	}
	return path, false
}

// getDirectory returns the directory that has path. Unlike filepath.Dir it keeps "..", which the kernel
// resolves after following a link.
func getDirectory(path string) string {
	dir, _ := filepath.Split(path)
	return dir + "."
}

func isDescriptorDirectory(dir string) bool {
	dir = resolveDirectory(dir)
	return dir == "/dev/fd" || strings.HasPrefix(dir, "/proc/")
}

// parseOwnDescriptor returns the number of the descriptor of this process that path names, if any.
func parseOwnDescriptor(path string) (number int, isOwn bool) {
	dir, name := filepath.Split(path)
	number, err := strconv.Atoi(name)
	if err != nil {
		return 0, false
	}
	dir = resolveDirectory(dir)
	isOwnDirectory := strings.HasPrefix(dir, resolveDirectory("/proc/self")+"/") && strings.HasPrefix(dir, "/proc/") && strings.HasSuffix(dir, "/fd")
	return number, isOwnDirectory || dir == "/dev/fd"
}

// resolveDirectory returns the path of dir without symbolic links, or "" on failure.
func resolveDirectory(dir string) string {
	if !filepath.IsAbs(dir) {
		workingDirectory, _ := os.Getwd() // without it, the relative path stays as it is
		dir = workingDirectory + "/" + dir
	}
	dir, _ = filepath.EvalSymlinks(dir)
	return dir
}
