package cmd_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

var rings = strings.Fields("--format rings --to B")

func TestStopAndContinue(t *testing.T) {
	t.Parallel()
	cmd := exec.Command("towers", append([]string{"solve", "19"}, rings...)...)
	out, err := cmd.StdoutPipe()
	requireNoError(t, err)
	requireNoError(t, cmd.Start())
	var actual bytes.Buffer
	for err == nil {
		requireNoError(t, cmd.Process.Signal(syscall.SIGSTOP))
		time.Sleep(time.Millisecond)
		requireNoError(t, cmd.Process.Signal(syscall.SIGCONT))
		_, err = io.CopyN(&actual, out, 200_003)
	}
	requireNoError(t, cmd.Wait())
	if actual.String() != formatRingMoves(19) {
		t.Errorf("%d bytes differ from the rule", actual.Len())
	}
}

func TestThePipeKeepsItsTextAfterExit(t *testing.T) {
	t.Parallel()
	r, w, err := os.Pipe()
	requireNoError(t, err)
	cmd := exec.Command("hanoi_rings")
	cmd.Stdin, cmd.Stdout = strings.NewReader("11"), w // enough to splice, and it all fits
	requireNoError(t, errors.Join(cmd.Run(), w.Close()))
	getOutput(t, "hanoi_moves", "22") // a chance to reuse the pages
	actual, err := io.ReadAll(r)
	if err != nil || string(actual) != formatRingMoves(11) {
		t.Errorf("%d bytes differ from the rule (%v)", len(actual), err)
	}
	requireNoError(t, r.Close())
}

// A process is a run of towers in the background.
type process struct {
	*exec.Cmd
	stderr strings.Builder
	exited chan struct{}
}

func startTowers(t *testing.T, args ...string) *process {
	p := &process{Cmd: exec.CommandContext(t.Context(), "towers", args...), exited: make(chan struct{})}
	p.Stderr = &p.stderr
	requireNoError(t, p.Start())
	go func() {
		_ = p.Wait() // the tests look at its state
		close(p.exited)
	}()
	return p
}

// waitUntilLarger reports whether a file grows past some size before the process ends.
func (p *process) waitUntilLarger(path string, size int64) bool {
	for {
		info, err := os.Stat(path)
		if err == nil && info.Size() > size {
			return true
		}
		select {
		case <-p.exited:
			return false
		default:
			time.Sleep(50 * time.Microsecond)
		}
	}
}

func TestKillAndResume(t *testing.T) {
	t.Parallel()
	const requiredKills, maxAttempts = 4, 200
	path, expected := filepath.Join(t.TempDir(), "moves"), []byte(formatRingMoves(20))
	args := append([]string{"solve", "20", "-o", path}, rings...)
	midWriteKills := 0
	for attempt := 0; attempt < maxAttempts && midWriteKills < requiredKills; attempt++ {
		requireNoError(t, os.WriteFile(path, []byte("old"), 0o600))
		p := startTowers(t, args...)
		p.waitUntilLarger(path+".part", int64(attempt%4*len(expected)/8))
		_ = p.Process.Kill() // it may have finished
		<-p.exited
		part, err := os.ReadFile(path + ".part")
		if !bytes.HasPrefix(expected, part) || err != nil && !errors.Is(err, fs.ErrNotExist) {
			t.Fatalf("the part of %d bytes is incorrect (%v)", len(part), err)
		}
		if len(part) > 0 && len(part) < len(expected) {
			midWriteKills++
		}
		actual, err := os.ReadFile(path)
		if string(actual) != "old" && !bytes.Equal(actual, expected) {
			t.Fatalf("the file has %d bytes (%v)", len(actual), err)
		}
		getOutput(t, "towers", args...)
		actual, err = os.ReadFile(path)
		if !bytes.Equal(actual, expected) {
			t.Fatalf("the resumed file of %d bytes is incorrect (%v)", len(actual), err)
		}
	}
	if midWriteKills == 0 {
		t.Errorf("none of %d kills interrupted a write", maxAttempts)
	}
}

func TestAnInterruptedRunExplainsHowToResume(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "moves.zst")
	p := startTowers(t, "solve", "28", "--format", "{step} {from} {to}", "-o", path)
	if !p.waitUntilLarger(path+".part", 0) {
		t.Fatalf("%v: %s", p.ProcessState, &p.stderr)
	}
	requireNoError(t, p.Process.Signal(syscall.SIGTERM))
	<-p.exited
	signal := p.ProcessState.Sys().(syscall.WaitStatus).Signal()
	if signal != syscall.SIGTERM || !strings.Contains(p.stderr.String(), "the same command continues") {
		t.Errorf("%v: %q", p.ProcessState, &p.stderr)
	}
}

func TestADescriptorMayBeASocket(t *testing.T) {
	t.Parallel()
	descriptors, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	requireNoError(t, err)
	reader, writer := os.NewFile(uintptr(descriptors[0]), "reader"), os.NewFile(uintptr(descriptors[1]), "writer")
	cmd := exec.Command("towers", "solve", "1", "-o", "/dev/stdout")
	cmd.Stdout = writer
	requireNoError(t, errors.Join(cmd.Run(), writer.Close()))
	actual, err := io.ReadAll(reader)
	if string(actual) != "A C\n" {
		t.Errorf("actual %q, %v", actual, err)
	}
	requireNoError(t, reader.Close())
}

// openTerminal returns both ends of a pseudo-terminal.
func openTerminal(t *testing.T) (master, terminal *os.File) {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip(err)
	}
	number, err := unix.IoctlGetUint32(int(master.Fd()), unix.TIOCGPTN)
	requireNoError(t, errors.Join(err, unix.IoctlSetPointerInt(int(master.Fd()), unix.TIOCSPTLCK, 0)))
	terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	requireNoError(t, err)
	requireNoError(t, unix.IoctlSetWinsize(int(terminal.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	return master, terminal
}

// Nothing reads their output, so these commands last until they are killed.
func TestLongWorkShowsProgress(t *testing.T) {
	t.Parallel()
	for args, expected := range map[string]string{"solve 30": "4.3 GB", "random 9 --count 1000000 --seed 1": "generating 1000000 puzzles"} {
		master, terminal := openTerminal(t)
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
		cmd := exec.CommandContext(ctx, "towers", strings.Fields(args)...)
		cmd.Stderr = terminal
		_, err := cmd.StdoutPipe()
		requireNoError(t, errors.Join(err, cmd.Start(), terminal.Close()))
		var output []byte
		for buffer := make([]byte, 1024); err == nil && !bytes.Contains(output, []byte(expected)); {
			var n int
			n, err = master.Read(buffer)
			output = append(output, buffer[:n]...)
		}
		cancel()
		_ = cmd.Wait() // it was killed
		if err != nil {
			t.Errorf("%s showed %q", args, output)
		}
		requireNoError(t, master.Close())
	}
}
