package main

import (
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A progress is a bar on standard error, if that is a terminal. It appears after half a second, so
// short jobs show none. A timer redraws it, so it also updates during one long step. Errors in
// drawing it are ignored.
type progress struct {
	done atomic.Int64

	mutex   sync.Mutex
	bar     *progressbar.ProgressBar // nil without a terminal, and after the end
	isShown bool
}

// unknownTotal shows only a count and a rate.
const unknownTotal = -1

func showProgress(total int64, options ...progressbar.Option) *progress {
	p := new(progress)
	if !isTerminal(os.Stderr) {
		return p
	}
	p.bar = progressbar.NewOptions64(total, append(options,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowCount(), progressbar.OptionFullWidth(),
		progressbar.OptionClearOnFinish(), progressbar.OptionSetSpinnerChangeInterval(0))...)
	p.bar.StartWithoutRender()
	time.AfterFunc(time.Second/2, p.drawBar)
	return p
}

func (p *progress) add(done int) { p.done.Add(int64(done)) }

func (p *progress) drawBar() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bar == nil {
		return
	}
	_ = p.bar.Set64(p.done.Load())
	p.isShown = true
	time.AfterFunc(time.Second/5, p.drawBar)
}

// hideBar requires p.mutex.
func (p *progress) hideBar() {
	if p.isShown {
		_ = p.bar.Clear()
		p.isShown = false
	}
}

func (p *progress) finishBar() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.hideBar()
	p.bar = nil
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

func (a barHidingWriter) Write(text []byte) (int, error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.hideBar()
	return a.out.Write(text)
}
