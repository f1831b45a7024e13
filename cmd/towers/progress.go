package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	bar "charm.land/bubbles/v2/progress"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"
)

// A progress is a status line on standard error, if that is a terminal. It appears after half a
// second, so short jobs show none. A timer redraws it, so it also updates during one long step.
// Errors in drawing it are ignored.
type progress struct {
	done   atomic.Int64
	format progressFormatter
	start  time.Time

	mutex      sync.Mutex
	isActive   bool
	shownWidth int
}

// A progressFormatter returns the status line for the work done so far.
type progressFormatter func(done int64, elapsed time.Duration) string

func showProgress(format progressFormatter) *progress {
	p := &progress{format: format, start: time.Now(), isActive: isTerminal(os.Stderr)}
	if p.isActive {
		time.AfterFunc(time.Second/2, p.drawBar)
	}
	return p
}

// newByteFormatter shows bytes and their rate, and unless total is 0, a bar and the time left.
func newByteFormatter(total int64) progressFormatter {
	return func(done int64, elapsed time.Duration) string {
		rate := float64(done) / elapsed.Seconds()
		if total == 0 {
			return fmt.Sprintf("%s, %s/s", formatBytes(float64(done)), formatBytes(rate))
		}
		secondsLeft := min(float64(total-done)/max(rate, 1), 1<<32)
		picture := ansi.Strip(bar.New(bar.WithWidth(30), bar.WithFillCharacters('█', '░')).ViewAs(float64(done) / float64(total)))
		return fmt.Sprintf("%s of %s, %s/s, %v left", picture, formatBytes(float64(total)), formatBytes(rate), time.Duration(secondsLeft)*time.Second)
	}
}

func formatBytes(count float64) string {
	units := []string{"B", "kB", "MB", "GB", "TB", "PB", "EB"}
	for count >= 1000 && len(units) > 1 {
		count, units = count/1000, units[1:]
	}
	return fmt.Sprintf("%.1f %s", count, units[0])
}

func (p *progress) add(done int) { p.done.Add(int64(done)) }

func (p *progress) drawBar() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.isActive {
		return
	}
	line := p.format(p.done.Load(), time.Since(p.start))
	if width, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && width > 0 {
		line = ansi.Truncate(line, width-1, "")
	}
	p.replaceLine(line)
	time.AfterFunc(time.Second/5, p.drawBar)
}

// replaceLine requires p.mutex. It erases with spaces, which work on any terminal.
func (p *progress) replaceLine(line string) {
	if line != "" || p.shownWidth > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r%s", p.shownWidth, "", line)
	}
	p.shownWidth = ansi.StringWidth(line)
}

func (p *progress) finishBar() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.replaceLine("")
	p.isActive = false
}

// wrapOutput returns a writer that hides the bar before each write, if out is a terminal.
func (p *progress) wrapOutput(out *os.File) io.Writer {
	if !isTerminal(out) {
		return out
	}
	return barHidingWriter{p, out}
}

type barHidingWriter struct {
	*progress
	out io.Writer
}

func (w barHidingWriter) Write(text []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.replaceLine("")
	return w.out.Write(text)
}
