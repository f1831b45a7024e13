package stream

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/notation"
)

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newPipe(t *testing.T, flags int) (r, w *os.File) {
	var ends [2]int
	requireNoError(t, unix.Pipe2(ends[:], unix.O_CLOEXEC|flags))
	r, w = os.NewFile(uintptr(ends[0]), "reader"), os.NewFile(uintptr(ends[1]), "writer")
	t.Cleanup(func() { _, _ = r.Close(), w.Close() })
	return r, w
}

// writeThroughPipe returns what read gets of the job, and closes both ends.
func writeThroughPipe(job Job, r, w *os.File, read func(io.Reader) ([]byte, error)) ([]byte, error) {
	return writeThroughPipeIn(newEnvironment(), job, r, w, read)
}

func writeThroughPipeIn(env *environment, job Job, r, w *os.File, read func(io.Reader) ([]byte, error)) ([]byte, error) {
	written := make(chan error)
	go func() {
		_, err := env.resume(job, w, nil)
		written <- errors.Join(err, w.Close())
	}()
	actual, err := read(r)
	return actual, errors.Join(err, r.Close(), <-written)
}

func readSlowly(r io.Reader) ([]byte, error) {
	var actual bytes.Buffer
	for {
		time.Sleep(time.Millisecond)
		_, err := io.CopyN(&actual, r, 333_333)
		if errors.Is(err, io.EOF) {
			return actual.Bytes(), nil
		} else if err != nil {
			return nil, err
		}
	}
}

func TestPipes(t *testing.T) {
	t.Parallel()
	for format := range lineFormatters {
		job, expected := newClassicJob(19, format)
		for _, flags := range []int{0, unix.O_NONBLOCK} {
			for _, read := range []func(io.Reader) ([]byte, error){io.ReadAll, readSlowly} {
				r, w := newPipe(t, flags)
				actual, err := writeThroughPipe(job, r, w, read)
				requireNoError(t, err)
				expectSame(t, actual, expected)
			}
		}
	}
}

// These jobs reset their buffer many times while the pipe still refers to it.
func TestPipesAcrossBufferResets(t *testing.T) {
	t.Parallel()
	for pegs, disks := range map[int]int{4: 140, 8: 5000} {
		job := Job{Solution: must(hanoi.NewSolution(disks, pegs, hanoi.A, hanoi.C)), Format: must(notation.NewFormat("rings", pegs)), First: one}
		r, w := newPipe(t, 0)
		actual, err := writeThroughPipe(job, r, w, readSlowly)
		requireNoError(t, err)
		expectSame(t, actual, renderLineByLine(job))
	}
}

func TestSplicedPagesOutliveTheJob(t *testing.T) {
	job, expected := newClassicJob(16, "letters")
	r, w := newPipe(t, 0)
	heldR, heldW := newPipe(t, 0)
	_, err := unix.FcntlInt(heldW.Fd(), unix.F_SETPIPE_SZ, pipeBytes)
	requireNoError(t, err)
	_, err = writeThroughPipe(job, r, w, func(io.Reader) ([]byte, error) {
		for {
			n, err := unix.Splice(int(r.Fd()), nil, int(heldW.Fd()), nil, pipeBytes, 0)
			if n == 0 || err != nil && !errors.Is(err, unix.EINTR) {
				return nil, errors.Join(err, heldW.Close())
			}
		}
	})
	requireNoError(t, err)

	other, _ := newClassicJob(16, "rings") // an opportunity to reuse the memory
	runtime.GC()
	r, w = newPipe(t, 0)
	_, err = writeThroughPipe(other, r, w, io.ReadAll)
	requireNoError(t, err)

	actual, err := io.ReadAll(heldR)
	requireNoError(t, err)
	expectSame(t, actual, expected)
}

func TestVmspliceRefusedOrInterrupted(t *testing.T) {
	job, expected := newClassicJob(18, "letters")
	t.Parallel()
	env := newEnvironment()
	for _, errno := range []error{unix.ENOSYS, unix.EPERM, unix.EINTR, unix.EAGAIN} {
		for _, failing := range []int{1, 2, 9} {
			calls := 0
			env.vmsplice = func(fd int, vectors []unix.Iovec, flags int) (int, error) {
				calls++
				if calls == failing {
					return -1, errno
				}
				vectors[0].SetLen(min(int(vectors[0].Len), 5003)) // stop in mid-line
				return unix.Vmsplice(fd, vectors[:1], flags)
			}
			r, w := newPipe(t, 0)
			actual, err := writeThroughPipeIn(env, job, r, w, io.ReadAll)
			requireNoError(t, err)
			expectSame(t, actual, expected)
			retried := errors.Is(errno, unix.EINTR) || errors.Is(errno, unix.EAGAIN)
			if calls < failing || retried != (calls > failing) {
				t.Errorf("%d calls with %v at call %d", calls, errno, failing)
			}
		}
	}
}

func TestFiles(t *testing.T) {
	job, expected := newClassicJob(17, "rings")
	t.Parallel()
	env := newEnvironment()
	for _, errno := range []error{nil, unix.EOPNOTSUPP, unix.EINTR, unix.ENOSPC} {
		if errno != nil {
			env.fallocate = func(int, uint32, int64, int64) error { return errno }
		}
		for flags, kept := range map[int]string{os.O_TRUNC: "", os.O_APPEND: "earlier text\n", 0: "earlier"} {
			path := filepath.Join(t.TempDir(), "moves")
			requireNoError(t, os.WriteFile(path, []byte("earlier text\n"), 0o600))
			file, err := os.OpenFile(path, os.O_WRONLY|flags, 0)
			requireNoError(t, err)
			if flags == 0 {
				_, err = file.Seek(int64(len(kept)), io.SeekStart)
				requireNoError(t, err)
			}
			_, err = env.resume(job, file, nil)
			requireNoError(t, errors.Join(err, file.Close()))
			actual, err := os.ReadFile(path)
			requireNoError(t, err)
			expectSame(t, actual, append([]byte(kept), expected...))
		}
	}
}

func TestFailuresAreReturned(t *testing.T) {
	t.Parallel()
	job, _ := newClassicJob(18, "letters")
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	requireNoError(t, err)
	_, err = job.WriteTo(full)
	if !errors.Is(err, unix.ENOSPC) {
		t.Errorf("full disk: %v", err)
	}
	requireNoError(t, full.Close())
	_, err = job.WriteTo(full)
	if !errors.Is(err, os.ErrClosed) {
		t.Errorf("closed file: %v", err)
	}

	job.Solution = must(hanoi.NewSolution(100, 3, hanoi.A, hanoi.C))
	r, w := newPipe(t, unix.O_NONBLOCK)
	requireNoError(t, w.SetWriteDeadline(time.Now().Add(20*time.Millisecond)))
	_, err = job.WriteTo(w)
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("deadline: %v", err)
	}
	_, err = job.WriteTo(r)
	if !errors.Is(err, unix.EBADF) {
		t.Errorf("reading end: %v", err)
	}
	r, w = newPipe(t, 0)
	_, err = writeThroughPipe(job, r, w, readSome)
	if !errors.Is(err, unix.EPIPE) {
		t.Errorf("closed pipe: %v", err)
	}
}

func readSome(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, 1000)) }

func TestConcurrentJobsLeakNothing(t *testing.T) {
	job, expected := newClassicJob(15, "letters")
	var mapped sync.Map
	env := newEnvironment()
	env.mmap = func(fd int, offset int64, length, prot, flags int) ([]byte, error) {
		memory, err := unix.Mmap(fd, offset, length, prot, flags)
		mapped.Store(&memory[0], true)
		return memory, err
	}
	env.munmap = func(memory []byte) error {
		mapped.Delete(&memory[0])
		return unix.Munmap(memory)
	}
	descriptors := func() int {
		open, err := os.ReadDir("/proc/self/fd")
		requireNoError(t, err)
		return len(open)
	}
	before := descriptors()
	var workers sync.WaitGroup
	for range 8 {
		workers.Go(func() {
			for i := range 100 {
				r, w, err := os.Pipe()
				if err != nil {
					t.Error(err)
					return
				}
				if i%2 == 0 {
					_, _ = writeThroughPipeIn(env, job, r, w, readSome) // it may or may not see the hang-up
					continue
				}
				actual, err := writeThroughPipeIn(env, job, r, w, io.ReadAll)
				if err != nil || !bytes.Equal(actual, expected) {
					t.Errorf("actual %d bytes of %d: %v", len(actual), len(expected), err)
				}
			}
		})
	}
	workers.Wait()
	for address := range mapped.Range {
		t.Errorf("%p is still mapped", address)
	}
	after := descriptors()
	if after > before {
		t.Errorf("%d descriptors became %d", before, after)
	}
}

// The reader splices the start of the output into a second pipe, and reads that only after the
// workers have replaced their pages many times.
func TestHeldPagesSurviveParallelRendering(t *testing.T) {
	t.Parallel()
	const heldBytes = 200 << 10
	job, expected := newClassicJob(19, "{step}. {from}{to}")
	r, w := newPipe(t, 0)
	heldR, heldW := newPipe(t, 0)
	_, err := unix.FcntlInt(heldW.Fd(), unix.F_SETPIPE_SZ, pipeBytes)
	requireNoError(t, err)
	rest, err := writeThroughPipeIn(newParallelEnvironment(), job, r, w, func(io.Reader) ([]byte, error) {
		for remaining := heldBytes; remaining > 0; {
			n, err := unix.Splice(int(r.Fd()), nil, int(heldW.Fd()), nil, remaining, 0)
			if err != nil && !errors.Is(err, unix.EINTR) {
				return nil, err
			}
			remaining -= int(max(n, 0))
		}
		return io.ReadAll(r)
	})
	requireNoError(t, errors.Join(err, heldW.Close()))
	held, err := io.ReadAll(heldR)
	requireNoError(t, err)
	expectSame(t, append(held, rest...), expected)
}

func TestPagesThatAreNotDiscardedAreNotReused(t *testing.T) {
	t.Parallel()
	env := newEnvironment()
	env.madvise = func([]byte, int) error { return nil }
	env.taskBytes = 64 << 10 // so that the pipe holds several buffers
	job := Job{Solution: must(hanoi.NewSolution(19, 3, hanoi.A, hanoi.C)), Format: must(notation.NewFormat("{step} {from} {to}", 3)), First: one}
	r, w := newPipe(t, 0)
	actual, err := writeThroughPipeIn(env, job, r, w, readSlowly)
	requireNoError(t, err)
	expectSame(t, actual, renderLineByLine(job))
}
