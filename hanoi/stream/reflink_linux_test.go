package stream

import (
	"bytes"
	"errors"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/notation"
)

// A fakeFilesystem clones by copying, and enforces the preconditions of a real one.
type fakeFilesystem struct {
	*environment
	cloned, calls int64
	failingCall   int64 // clones only half of its range
	isSynced      bool
}

func newFakeFilesystem(failingCall int64) *fakeFilesystem {
	d := &fakeFilesystem{environment: newEnvironment(), failingCall: failingCall}
	d.cloneRange, d.minReflinkBytes = d.clone, 1<<20
	d.fstatfs = func(fd int, stat *unix.Statfs_t) error {
		err := unix.Fstatfs(fd, stat)
		stat.Type = unix.XFS_SUPER_MAGIC
		return err
	}
	d.fdatasync = func(int) error {
		d.isSynced = true
		return nil
	}
	return d
}

func (f *fakeFilesystem) clone(fd int, r *unix.FileCloneRange) error {
	flags, _ := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
	if flags&unix.O_APPEND != 0 {
		return unix.EBADF
	}
	if r.Src_offset == r.Dest_offset && r.Src_length > 0 {
		return unix.EINVAL
	}
	if r.Src_length == 0 || !f.isSynced {
		panic("a clone to the end of the file, or before a sync, can damage the file")
	}
	f.isSynced = false
	text := make([]byte, r.Src_length)
	n, _ := unix.Pread(int(r.Src_fd), text, int64(r.Src_offset))
	if n < len(text) || (r.Src_offset|r.Dest_offset|r.Src_length)%pageSize != 0 || r.Src_offset+r.Src_length > r.Dest_offset {
		panic("the range cannot be cloned")
	}
	f.calls++
	if f.calls == f.failingCall {
		_, _ = unix.Pwrite(fd, text[:len(text)/2], int64(r.Dest_offset))
		return unix.ENOSPC
	}
	f.cloned += int64(len(text))
	_, err := unix.Pwrite(fd, text, int64(r.Dest_offset))
	return err
}

func openFile(t *testing.T, start []byte, flags int) *os.File {
	path := filepath.Join(t.TempDir(), "moves")
	requireNoError(t, os.WriteFile(path, start, 0o600))
	file, err := os.OpenFile(path, flags, 0)
	requireNoError(t, err)
	return file
}

func readAndRemove(t *testing.T, file *os.File) []byte {
	actual, err := os.ReadFile(file.Name())
	requireNoError(t, errors.Join(err, file.Close(), os.Remove(file.Name())))
	return actual
}

func TestReflinksProduceSameBytes(t *testing.T) {
	t.Parallel()
	tower := must(hanoi.NewSolution(24, 3, hanoi.A, hanoi.C))
	scrambled := must(hanoi.Solve(must(notation.ParsePosition("CABBACCABACBBCAACBCABBAA", 3)), tower.Goal()))
	for name, job := range map[string]Job{
		"a tower":         {Solution: tower},
		"a range":         {Solution: must(hanoi.NewSolution(99, 3, hanoi.A, hanoi.C)), First: big.NewInt(12_345), Last: big.NewInt(15_000_001)},
		"wider lines":     {Solution: tower, Format: must(notation.NewFormat("{from} -> {to}", 3)), Last: big.NewInt(8_000_000)},
		"a scrambled one": {Solution: scrambled},
		"four pegs":       {Solution: must(hanoi.NewSolution(325, 4, hanoi.A, hanoi.C)), First: big.NewInt(195e6), Last: big.NewInt(210e6)},
	} {
		filesystem := newFakeFilesystem(0)
		expected := append([]byte("title\n"), renderJob(t, job)...)
		file := openFile(t, nil, os.O_WRONLY)
		_, err := file.WriteString("title\n")
		requireNoError(t, err)
		n, err := filesystem.resume(job, file, nil)
		requireNoError(t, err)
		expectSame(t, readAndRemove(t, file), expected)
		if n != int64(len(expected)-len("title\n")) || filesystem.cloned < n/2 {
			t.Errorf("%s: %d of %d bytes were cloned", name, filesystem.cloned, n)
		}
	}
}

func TestReflinkFallbackResumeAndDiskEstimate(t *testing.T) {
	t.Parallel()
	job := Job{Solution: must(hanoi.NewSolution(24, 3, hanoi.A, hanoi.C))}
	expected := renderJob(t, job)
	for _, c := range []struct {
		failingCall int64
		written     int
	}{{1, 0}, {3, 0}, {0, 1001}, {0, len(expected) / 3}, {0, len(expected)}} {
		filesystem := newFakeFilesystem(c.failingCall)
		file := openFile(t, expected[:c.written], os.O_RDWR)
		requiredBytes := must(filesystem.estimateDiskBytes(job, file)).Int64()
		n, err := filesystem.resume(job, file, file)
		requireNoError(t, err)
		expectSame(t, readAndRemove(t, file), expected)
		stored := n - filesystem.cloned
		if c.failingCall == 0 && (requiredBytes < stored || requiredBytes > stored+1<<20 || stored > n/2) {
			t.Errorf("%+v: %d of %d bytes were stored, and the estimate was %d", c, stored, n, requiredBytes)
		}
	}

	filesystem := newFakeFilesystem(0)
	appended, other := openFile(t, nil, os.O_WRONLY|os.O_APPEND), openFile(t, nil, os.O_WRONLY)
	_, appendErr := filesystem.resume(job, appended, nil)
	_, otherErr := filesystem.resume(job, other, io.MultiReader(bytes.NewReader(expected[:5<<20])))
	requireNoError(t, errors.Join(appendErr, otherErr))
	expectSame(t, readAndRemove(t, appended), expected)
	expectSame(t, readAndRemove(t, other), expected[5<<20:])
	if filesystem.cloned > 0 {
		t.Errorf("%d bytes were cloned", filesystem.cloned)
	}
}

func TestNoCloneIsTriedOnAnotherFilesystem(t *testing.T) {
	t.Parallel()
	job, expected := newClassicJob(20, "letters")
	filesystem := newFakeFilesystem(0)
	filesystem.fstatfs = func(_ int, stat *unix.Statfs_t) error {
		stat.Type = unix.SMB_SUPER_MAGIC
		return nil
	}
	filesystem.cloneRange = func(int, *unix.FileCloneRange) error {
		t.Error("a clone was tried")
		return unix.EINVAL
	}
	file := openFile(t, nil, os.O_WRONLY)
	if required := must(filesystem.estimateDiskBytes(job, file)); required.Int64() != int64(len(expected)) {
		t.Errorf("%v bytes are required, expected %d", required, len(expected))
	}
	_, err := filesystem.resume(job, file, nil)
	requireNoError(t, err)
	expectSame(t, readAndRemove(t, file), expected)
}
