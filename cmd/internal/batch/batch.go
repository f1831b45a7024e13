// Package batch answers rows of JSON, each with its own puzzle, in order and on every core.
//
// The input is split into chunks of rows. Workers answer the chunks in any order, and the replies
// are written in the order of the chunks. A row that needs much memory waits until its chunk is
// nearly the next to be written, so only a few such rows are in memory for any number of cores.
package batch

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"errors"
	"io"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"example.com/towers/cmd/internal/lines"
	"example.com/towers/cmd/internal/request"
)

// Defaults are the values of the keys that a row omits.
type Defaults struct {
	request.PuzzleSpec
	Op string
}

const (
	maxWorkers = 32
	// maxLargeChunks is the number of chunks that may be past their memory gate at once.
	maxLargeChunks = 2
	// largeRowBytes is the size above which a row or a reply must pass the memory gate.
	largeRowBytes = 256 << 10
	// flushInterval bounds how long a finished reply waits for the later rows of its chunk.
	flushInterval = 2 * time.Millisecond
)

// sharedState is what the workers of one run share.
type sharedState struct {
	ctx         context.Context
	defaults    Defaults
	hasBadRow   atomic.Bool
	largePuzzle atomic.Pointer[cachedPuzzle] // the latest that is too large for a copy in each worker
}

// Run writes a line for each row, and reports whether all rows were valid. It sends each reply once
// all earlier ones are sent. A failed write or the end of ctx cancels the remaining work.
func Run(ctx context.Context, in io.Reader, out io.Writer, defaults Defaults) (allValid bool, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	workerCount := min(runtime.GOMAXPROCS(0), maxWorkers)
	pending, ordered := make(chan *chunk, 4*workerCount), make(chan *chunk, 8*workerCount)
	shared := &sharedState{ctx: ctx, defaults: defaults}
	for range workerCount {
		go func() {
			w := &worker{sharedState: shared}
			for c := range pending {
				w.answerChunk(c)
			}
		}()
	}
	var readErr error // set before ordered is closed
	go func() {
		defer close(ordered)
		defer close(pending)
		var recentlyWritten [maxLargeChunks]chan struct{}
		chunkCount := 0
		readErr = splitInput(in, workerCount, func(c *chunk) bool {
			c.flushRequests, c.written = make(chan struct{}), make(chan struct{})
			slot := &recentlyWritten[chunkCount%maxLargeChunks]
			c.memoryGate, *slot = *slot, c.written
			chunkCount++
			if len(c.rows) > largeRowBytes {
				c.waitForMemoryGate(ctx)
			}
			select {
			case ordered <- c:
				pending <- c
			case <-ctx.Done():
			}
			return ctx.Err() == nil
		})
	}()
	timer := time.NewTimer(flushInterval)
	defer timer.Stop()
	for c := range ordered {
		if err := c.writeReplies(ctx, out, timer); err != nil {
			return false, err
		}
	}
	if errors.Is(readErr, context.Canceled) {
		return false, context.Cause(ctx)
	}
	return readErr == nil && !shared.hasBadRow.Load(), readErr
}

// splitInput divides the rows that have arrived among the workers, since a few rows may be all the
// work. It stops once send returns false.
func splitInput(in io.Reader, workerCount int, send func(*chunk) bool) error {
	scanner := lines.NewScanner(in, endsRow)
	for {
		text, err := scanner.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, lines.ErrTooLong):
			if !send(&chunk{err: err}) {
				return context.Canceled
			}
		case err != nil:
			return err
		}
		for chunkBytes := len(text) / (2 * workerCount); text != ""; {
			_, rest, _ := strings.Cut(text[min(chunkBytes, len(text)-1):], "\n")
			if !send(&chunk{rows: text[:len(text)-len(rest)]}) {
				return context.Canceled
			}
			text = rest
		}
	}
}

// endsRow reports whether a lone CR after the given text ends a row, which it does if the line so
// far is blank or complete JSON. Otherwise it is within the row, as are later CRs on that line.
func endsRow(before []byte) bool {
	start := bytes.LastIndexAny(before, "\r\n") + 1
	row := trimRow(string(before[start:]))
	isWholeLine := start == 0 || before[start-1] == '\n'
	return isWholeLine && (row == "" || jsontext.Value(row).IsValid(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)))
}

// trimRow also removes a byte-order mark, which concatenated files may have on any line.
func trimRow(line string) string { return strings.Trim(line, "\ufeff \t\r\n") }
