package outfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/stream"
)

func requireNoError(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func expectError(t *testing.T, err error, expected string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(err), expected) {
		t.Errorf("actual %v, expected an error with %q", err, expected)
	}
}

// newTestWriter returns a writer of a few KiB of moves, those bytes, and a path for them.
func newTestWriter(t *testing.T) (w *writer, contents []byte, path string) {
	t.Parallel()
	solution, _ := hanoi.NewSolution(10, 3, hanoi.A, hanoi.C)
	job := stream.Job{Solution: solution}
	var text bytes.Buffer
	_, err := job.WriteTo(&text)
	requireNoError(t, err)
	return newWriter(Options{
		WriteContents: func(w io.Writer, existing io.Reader) error { _, err := job.Resume(w, existing); return err },
		RequiredBytes: func(part *os.File, _ *big.Int) (*big.Int, error) { return job.RequiredDiskBytes(part) },
		OnWriteStart:  func(string) func() { return func() {} },
	}), text.Bytes(), filepath.Join(t.TempDir(), "moves")
}

func expectContents(t *testing.T, path string, expected []byte) {
	t.Helper()
	if actual, err := os.ReadFile(path); err != nil || !bytes.Equal(actual, expected) {
		t.Errorf("%s has %d bytes, expected %d (%v)", filepath.Base(path), len(actual), len(expected), err)
	}
}

func TestUnsupportedCallsAreIgnored(t *testing.T) {
	base, _, _ := newTestWriter(t)
	for _, errno := range []error{unix.ENOSYS, unix.ENOLCK, unix.EOPNOTSUPP, unix.EINVAL, unix.EIO} {
		for _, call := range []string{"flock", "fsync"} {
			w, path := *base, filepath.Join(t.TempDir(), "moves")
			*map[string]*func(*os.File) error{"flock": &w.lock, "fsync": &w.sync}[call] = func(*os.File) error { return errno }
			err := w.write(path)
			_, statErr := os.Stat(path)
			if (err != nil) != errors.Is(errno, unix.EIO) || (statErr != nil) != (err != nil) {
				t.Errorf("%v from %s: %v, %v", errno, call, err, statErr)
			}
		}
	}
}

// simulateFailedWriteback makes the first eviction reveal zeros from offset 1024 on. With
// reportsError, the first sync fails.
func simulateFailedWriteback(w *writer, reportsError bool) {
	w.sync = func(file *os.File) error {
		if reportsError {
			reportsError = false
			return &fs.PathError{Op: "sync", Path: file.Name(), Err: unix.EIO}
		}
		return nil
	}
	w.evictCache = func(file *os.File) error {
		w.evictCache = evictPageCache
		info, _ := file.Stat()
		return errors.Join(os.Truncate(file.Name(), 1024), os.Truncate(file.Name(), info.Size()))
	}
}

func TestFailedSyncLeavesContinuablePart(t *testing.T) {
	w, contents, path := newTestWriter(t)
	simulateFailedWriteback(w, true)
	expectError(t, w.write(path), "input/output error")
	requireNoError(t, w.write(path))
	expectContents(t, path, contents)
}

func TestZerosInAnotherFileAreNotLostData(t *testing.T) {
	w, _, path := newTestWriter(t)
	for _, prefixBytes := range []int{0, 512} {
		other := slices.Concat(bytes.Repeat([]byte("x"), prefixBytes), make([]byte, 1024), []byte("notes"))
		requireNoError(t, os.WriteFile(path+partSuffix, other, 0o600))
		expectError(t, w.write(path), "is unchanged")
		expectContents(t, path+partSuffix, other)
	}
}

func TestExistingOutputIsVerifiedAgainstDisk(t *testing.T) {
	w, contents, path := newTestWriter(t)
	requireNoError(t, os.WriteFile(path+partSuffix, contents, 0o600))
	simulateFailedWriteback(w, true) // the first run was killed before it saw the error
	requireNoError(t, w.write(path))
	expectContents(t, path, contents)

	w.VerifyExisting = true
	simulateFailedWriteback(w, false) // another process has consumed the error
	expectError(t, w.write(path), "first mismatch at byte 1025")

	requireNoError(t, os.Remove(path), os.WriteFile(path+partSuffix, contents, 0o600))
	simulateFailedWriteback(w, false)
	requireNoError(t, w.write(path))
	expectContents(t, path, contents)
}

func TestFreeSpaceUsesFragmentSizeAndCompression(t *testing.T) {
	w, _, path := newTestWriter(t)
	for magic, availableBytes := range map[uint32]int64{unix.FUSE_SUPER_MAGIC: 10 * 4096, unix.BTRFS_SUPER_MAGIC: 32 * 10 * 4096} {
		stat := unix.Statfs_t{Bsize: 1 << 20, Frsize: 4096, Bavail: 10}
		setFilesystemType(&stat.Type, magic)
		w.getFilesystemInfo = func(*os.File) (filesystemInfo, bool) { return interpretStatfs(&stat), true }
		for excess := range int64(2) {
			w.RequiredBytes = func(*os.File, *big.Int) (*big.Int, error) { return big.NewInt(availableBytes + excess), nil }
			if err := w.write(path); (err != nil) != (excess > 0) {
				t.Errorf("%d bytes too many on %#x: %v", excess, magic, err)
			}
		}
	}
}

func setFilesystemType[T int32 | uint32 | int64](field *T, magic uint32) { *field = T(magic) }

func TestPreallocatedBlocksCountAsAvailable(t *testing.T) {
	w, contents, path := newTestWriter(t)
	w.getFilesystemInfo = func(*os.File) (filesystemInfo, bool) { return filesystemInfo{}, true }
	expectError(t, w.write(path), "disk space")
	part, err := os.Create(path + partSuffix)
	requireNoError(t, err)
	if err := errors.Join(unix.Fallocate(int(part.Fd()), unix.FALLOC_FL_KEEP_SIZE, 0, 1<<20), part.Close()); err != nil {
		t.Skip(err)
	}
	requireNoError(t, w.write(path))
	expectContents(t, path, contents)
}

func TestRootKeepsTheOwner(t *testing.T) {
	w, contents, path := newTestWriter(t)
	if errors.Join(os.WriteFile(path, nil, 0o640), os.Chown(path, 1234, 5678)) != nil {
		t.Skip("only root can change the owner")
	}
	var stat syscall.Stat_t
	requireNoError(t, w.write(path), syscall.Stat(path, &stat))
	expectContents(t, path, contents)
	if stat.Uid != 1234 || stat.Gid != 5678 {
		t.Errorf("%+v", stat)
	}
}

func TestFailedRenameNamesTheCompletePart(t *testing.T) {
	w, contents, path := newTestWriter(t)
	w.rename = func(_, _ string) error { return unix.EINVAL }
	err := w.write(path)
	expectError(t, err, "the complete output is in "+path+partSuffix)
	expectContents(t, path+partSuffix, contents)
	if strings.Contains(err.Error(), "continues") {
		t.Errorf("false advice: %v", err)
	}
}

func TestNameTooLongForSuffix(t *testing.T) {
	w, _, path := newTestWriter(t)
	expectError(t, w.write(filepath.Join(filepath.Dir(path), strings.Repeat("x", 252))), "has 252 bytes")
}

func TestExistingPartBecomesPrivate(t *testing.T) {
	w, _, path := newTestWriter(t)
	requireNoError(t, os.WriteFile(path, nil, 0o600), os.WriteFile(path+partSuffix, nil, 0o600), os.Chmod(path+partSuffix, 0o644))
	var mode fs.FileMode
	w.OnWriteStart = func(partPath string) func() {
		info, _ := os.Stat(partPath)
		mode = info.Mode()
		return func() {}
	}
	if err := w.write(path); err != nil || mode != ownerOnly {
		t.Errorf("the part had mode %v (%v)", mode, err)
	}
}

// encodeACL lets the owner and user 1234 read and write, in the kernel's format.
func encodeACL(groupPermissions uint32) []byte {
	const version, noID = 2, 1<<32 - 1
	const owner, user, others = 1, 2, 32
	acl := binary.LittleEndian.AppendUint32(nil, version)
	for _, entry := range [][3]uint32{{owner, 6, noID}, {user, 6, 1234}, {aclOwningGroup, groupPermissions, noID}, {aclMask, 6, noID}, {others, 0, noID}} {
		acl = binary.LittleEndian.AppendUint32(acl, entry[0]|entry[1]<<16)
		acl = binary.LittleEndian.AppendUint32(acl, entry[2])
	}
	return acl
}

func expectACL(t *testing.T, path string, expected []byte) {
	t.Helper()
	actual := make([]byte, 100)
	size, _ := unix.Getxattr(path, posixACLAttribute, actual)
	if actual = actual[:max(size, 0)]; !bytes.Equal(actual, expected) {
		t.Errorf("%s has the ACL %x, expected %x", path, actual, expected)
	}
}

func TestReplacedFileKeepsItsACLAndInheritsNone(t *testing.T) {
	w, _, path := newTestWriter(t)
	plainPath := path + "-plain"
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.WriteFile(plainPath, nil, 0o640),
		unix.Setxattr(path, posixACLAttribute, encodeACL(4), 0), unix.Setxattr(filepath.Dir(path), "system.posix_acl_default", encodeACL(0), 0)); err != nil {
		t.Skip(err)
	}
	requireNoError(t, w.write(path), w.write(plainPath))
	expectACL(t, path, encodeACL(4))
	expectACL(t, plainPath, nil)

	// If the group cannot be kept, only its entry is narrowed.
	file, err := os.Open(plainPath)
	requireNoError(t, err, copyMode(file, path, 0o660, false), file.Close())
	expectACL(t, plainPath, encodeACL(0))
}

func TestZerosAreRepairedWhereverTheyStart(t *testing.T) {
	w, contents, path := newTestWriter(t)
	for _, lost := range [][2]int{{0, 4000}, {0, 1024}, {700, 4000}, {700, 1024}, {3997, 4000}} {
		part := slices.Clone(contents[:4000])
		clear(part[lost[0]:lost[1]])
		requireNoError(t, os.WriteFile(path+partSuffix, part, 0o600), w.write(path))
		expectContents(t, path, contents)
	}
	requireNoError(t, os.WriteFile(path+partSuffix, slices.Concat(contents, make([]byte, 100)), 0o600), w.write(path))
	expectContents(t, path, contents)
}

func TestMappedPagesAreComparedWithTheDisk(t *testing.T) {
	w, contents, path := newTestWriter(t)
	requireNoError(t, os.WriteFile(path+partSuffix, contents, 0o600), os.WriteFile(path+"-disk", make([]byte, len(contents)), 0o600))
	disk, err := os.Open(path + "-disk")
	requireNoError(t, err)
	w.evictCache = func(*os.File) error { return nil } // as for pages that are mapped
	w.findStalePage = func(file *os.File, size int64) int64 { return compareCachedBlocks(file, disk, size) }
	var verifiedBytes int64
	writeContents := w.WriteContents
	w.WriteContents = func(out io.Writer, existing io.Reader) error {
		if part, isFile := existing.(*os.File); isFile {
			info, _ := part.Stat()
			verifiedBytes += info.Size()
		}
		return writeContents(out, existing)
	}
	requireNoError(t, w.write(path))
	expectContents(t, path, contents)
	if verifiedBytes > 0 {
		t.Errorf("%d bytes were taken from the cache", verifiedBytes)
	}

	w.VerifyExisting = true
	expectError(t, w.write(path), "may be damaged on the disk")
	w.findStalePage = findStalePage
	requireNoError(t, w.write(path), disk.Close())
}

func TestTheDiskBehindAPathIsSynced(t *testing.T) {
	w, _, path := newTestWriter(t)
	root := filepath.Dir(path)
	requireNoError(t, os.MkdirAll(root+"/parent/child", 0o700), os.Symlink("parent/child", root+"/link"))
	var synced fs.FileInfo
	w.sync = func(file *os.File) (err error) {
		synced, err = file.Stat()
		return err
	}
	parent, err := os.Stat(root + "/parent")
	requireNoError(t, err, w.write(root+"/link/../moves"))
	if !os.SameFile(synced, parent) {
		t.Errorf("the last sync was of %s", synced.Name())
	}

	file, err := os.Create(path)
	requireNoError(t, err)
	w.sync = func(*os.File) error { return unix.EIO }
	expectError(t, w.writeDirectly(file, blockDeviceInfo{}), "input/output error")
	requireNoError(t, file.Close(), w.write(os.DevNull))
}

type blockDeviceInfo struct{ fs.FileInfo }

func (blockDeviceInfo) Mode() fs.FileMode { return fs.ModeDevice }
