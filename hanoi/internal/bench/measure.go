//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A command is one contender.
type command struct {
	args  []string
	input func() (path string, err error) // for standard input
	limit int64                           // bytes to take from a pipe before closing it; 0 for all
}

func newBuiltCommand(name string, args ...string) command {
	return command{args: append([]string{getTempPath(name)}, args...)}
}

func newCommand(args ...string) command { return command{args: args} }

func (c command) withInput(input func() (string, error)) command {
	c.input = input
	return c
}

func (c command) withByteLimit(bytes int64) command {
	c.limit = bytes
	return c
}

func (c command) openInput() (*os.File, error) {
	path, err := c.input()
	if err != nil {
		return nil, err
	}
	return os.Open(path)
}

func isMissing(err error) bool { return errors.Is(err, exec.ErrNotFound) }

// run times the whole process. It closes out once the process has it, and then
// calls consume.
func (c command) run(out *os.File, consume func(pid int) error) (seconds float64, err error) {
	cmd := exec.Command(c.args[0], c.args[1:]...)
	cmd.Stdout = out
	if c.input != nil {
		in, err := c.openInput()
		if err != nil {
			return 0, err
		}
		defer func() { _ = in.Close() }()
		cmd.Stdin = in
	}
	start := time.Now()
	if err := errors.Join(cmd.Start(), out.Close()); err != nil {
		return 0, err
	}
	consumeErr := consume(cmd.Process.Pid)
	err = cmd.Wait()
	// Status 1 is a verdict, and a process whose pipe was closed may exit with any status.
	if c.limit > 0 || cmd.ProcessState.ExitCode() == 1 && c.input != nil {
		err = nil
	}
	return time.Since(start).Seconds(), errors.Join(consumeErr, err)
}

// A drain takes some bytes out of a pipe.
type drain func(pipe int) (int, error)

var buffer = make([]byte, 128<<10) // as cat has

func read(pipe int) (int, error) { return unix.Read(pipe, buffer) }

var discard, _ = unix.Open(os.DevNull, unix.O_WRONLY|unix.O_CLOEXEC, 0)

// splice passes pages on without a copy, as pv does.
func splice(pipe int) (int, error) {
	n, err := unix.Splice(pipe, nil, discard, nil, 1<<20, 0)
	return int(n), err
}

// runIntoPipe runs c into a blocking pipe of the default size, as a shell makes it.
// It calls atLimit, if the limit is reached, while the process still runs.
func (c command) runIntoPipe(drainPipe drain, atLimit func(pid int) error) (bytes int64, seconds float64, err error) {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return 0, 0, err
	}
	seconds, err = c.run(os.NewFile(uintptr(ends[1]), "pipe"), func(pid int) error {
		defer func() { _ = unix.Close(ends[0]) }()
		for c.limit == 0 || bytes < c.limit {
			n, err := drainPipe(ends[0])
			if n <= 0 && !errors.Is(err, syscall.EINTR) {
				return err
			}
			bytes += int64(max(n, 0))
		}
		if atLimit != nil {
			return atLimit(pid)
		}
		return nil
	})
	return bytes, seconds, err
}

// measureRate measures GB/s into a pipe.
func (c command) measureRate(drainPipe drain) func() (float64, error) {
	return func() (float64, error) {
		bytes, seconds, err := c.runIntoPipe(drainPipe, nil)
		return float64(bytes) / seconds / 1e9, err
	}
}

// measureTime measures the whole process, with its output read from a pipe.
func (c command) measureTime() (float64, error) {
	_, seconds, err := c.runIntoPipe(read, nil)
	return seconds * 1e3, err
}

// measureInSequence measures some processes, one after another.
func measureInSequence(commands []command) func() (float64, error) {
	return func() (total float64, err error) {
		for i := 0; i < len(commands) && err == nil; i++ {
			var millis float64
			millis, err = commands[i].measureTime()
			total += millis
		}
		return total, err
	}
}

// A compression is a command that writes output.zst from the text of a "towers solve".
type compression struct {
	solve []string
	command
}

func (c compression) measure() (text, size, millis float64, err error) {
	if _, err := exec.LookPath("zstd"); err != nil {
		return 0, 0, 0, err
	}
	count, err := exec.Command(c.solve[0], append([]string{"count", "--bytes"}, c.solve[2:]...)...).Output()
	if err != nil {
		return 0, 0, 0, err
	}
	text, parseErr := findNumber(count, `(\d+)`)
	millis, runErr := c.measureTime()
	info, err := os.Stat(getTempPath("output.zst"))
	if err := errors.Join(parseErr, runErr, err); err != nil {
		return 0, 0, 0, err
	}
	return text, float64(info.Size()), millis, os.Remove(getTempPath("output.zst"))
}

// measureRate measures GB/s of text.
func (c compression) measureRate() (float64, error) {
	text, _, millis, err := c.measure()
	return text / millis / 1e6, err
}

func (c compression) measureRatio() (float64, error) {
	text, size, _, err := c.measure()
	return text / size, err
}

// runIntoFile runs c with its output in a new file.
func (c command) runIntoFile() (bytes int64, seconds float64, err error) {
	path := getTempPath("output")
	out, err := os.Create(path)
	if err != nil {
		return 0, 0, err
	}
	seconds, err = c.run(out, func(int) error { return nil })
	if err != nil {
		return 0, 0, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return 0, 0, err
	}
	return info.Size(), seconds, os.Remove(path)
}

// measureFileRate measures GB/s into a new file.
func (c command) measureFileRate() (float64, error) {
	bytes, seconds, err := c.runIntoFile()
	return float64(bytes) / seconds / 1e9, err
}

// measureFileTime measures the whole process, with its output in a new file.
func (c command) measureFileTime() (float64, error) {
	_, seconds, err := c.runIntoFile()
	return seconds * 1e3, err
}

// measurePeakMemory measures MiB after the limit's worth of output. It asks the running
// process, since the figure that wait returns includes the parent's memory.
func (c command) measurePeakMemory() (mebibytes float64, err error) {
	_, _, err = c.runIntoPipe(read, func(pid int) (err error) {
		mebibytes, err = readPeakMemory(pid)
		return err
	})
	return mebibytes, err
}

// measureMemoryAfterInput measures MiB once the process has received all of its input.
func (c command) measureMemoryAfterInput() (float64, error) {
	in, err := c.openInput()
	if err != nil {
		return 0, err
	}
	cmd := exec.Command(c.args[0], c.args[1:]...)
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return 0, err
	}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	_, copyErr := io.Copy(stdin, in)
	mebibytes, err := readPeakMemory(cmd.Process.Pid)
	err = errors.Join(err, copyErr, stdin.Close(), in.Close())
	_ = cmd.Wait() // the verdict does not matter
	return mebibytes, err
}

func readPeakMemory(pid int) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	kibibytes, err := findNumber(status, `VmHWM:\s*(\d+)`)
	return kibibytes / 1024, err
}

// measureGoBenchmark runs one benchmark of a package and returns its figure in the
// given unit, divided by scale.
func measureGoBenchmark(pkg, name, unit string, scale float64) func() (float64, error) {
	return func() (float64, error) {
		out, err := exec.Command(getTempPath(pkg+".test"), "-test.run=^$", "-test.benchtime=200ms", "-test.bench="+name).Output()
		if err != nil {
			return 0, err
		}
		figure, err := findNumber(out, `([\d.]+) `+unit)
		return figure / scale, err
	}
}

func findNumber(text []byte, pattern string) (float64, error) {
	match := regexp.MustCompile(pattern).FindSubmatch(text)
	if match == nil {
		return math.NaN(), fmt.Errorf("no %s in %s", pattern, text)
	}
	return strconv.ParseFloat(string(match[1]), 64)
}
