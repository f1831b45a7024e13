package check

import (
	"context"
	"fmt"
	"io"
	"strings"

	"example.com/towers/hanoi/check/internal/grade"
	"example.com/towers/hanoi/check/internal/input"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/section"
)

// A document is one text being checked. It passes each chunk to the sections that may be the answer.
type document struct {
	*Checker
	ctx context.Context

	// These keep their memory from one text to the next.
	in       input.Buffer
	cleaner  section.Cleaner
	grader   grade.Grader
	replayer replay.Replayer // for a list that nothing can replace

	selector       section.Selector[body]
	hasNUL         bool
	progressOffset int64 // where a legal list last grew
	legalCount     int64 // of all long lists
}

// A candidate is a section that may be the answer.
type candidate = section.Section[body]

func (d *document) reset(ctx context.Context, c *Checker, r io.Reader) {
	d.Checker, d.ctx, d.hasNUL, d.progressOffset, d.legalCount = c, ctx, false, 0, 0
	d.in.Reset(r)
	d.selector = section.Selector[body]{}
	d.grader.Reset(c.config)
}

// read returns the list to grade.
func (d *document) read() *list {
	const zstdMagic = "\x28\xb5\x2f\xfd"
	switch {
	case d.options.Format != "":
		return d.readStrictly()
	case strings.HasPrefix(d.in.PeekString(len(zstdMagic)), zstdMagic):
		return d.newFailedList(Binary, 1, "the input is compressed: decompress it, or give its file a name that ends in .zst")
	}
	d.readChunks()
	l := d.selectList()
	if d.hasStalled() {
		l.fail(UnknownText, d.in.Line, fmt.Sprintf("the text continues for %d MiB without a further legal move", d.maxBytesWithoutProgress>>20))
	} else if d.isTooLong() {
		l.failTooLong()
	}
	return l
}

func (d *document) hasStalled() bool { return d.in.Offset-d.progressOffset > d.maxBytesWithoutProgress }
func (d *document) isTooLong() bool  { return d.legalCount > d.maxLegalMoves }
func (d *document) mayContinue() bool {
	return !d.hasStalled() && !d.isTooLong() && d.ctx.Err() == nil
}

// Chunk sizes in bytes. A short one follows the fast path, which can then soon continue.
const minChunkBytes, maxChunkBytes = 1 << 10, 128 << 10

// getNextChunkSize doubles the size unless the fast path has replayed more than a chunk.
func getNextChunkSize(size int, replayedBytes int64) int {
	if replayedBytes > minChunkBytes {
		return minChunkBytes
	}
	return min(2*size, maxChunkBytes)
}

func (d *document) readChunks() {
	for size := maxChunkBytes; d.mayContinue(); {
		var replayedBytes int64
		if s := d.selector.FindOnlyOpen(); s != nil && s.Body.stream != nil && len(s.Body.pending) == 0 {
			replayedBytes = s.Body.stream.runFastPath(&d.in)
		}
		size = getNextChunkSize(size, replayedBytes)
		chunk := d.in.PeekString(size + 1)
		isLast := len(chunk) <= size
		if !isLast {
			chunk = chunk[:section.FindCut(chunk[:size])]
		}
		d.hasNUL = d.hasNUL || strings.Contains(chunk, "\x00")
		d.selector.Add(d.cleaner.Clean(chunk), d.in.Line)
		if isLast {
			d.in.Consume(len(chunk))
			return
		}
		d.storePieces()
		d.in.Consume(len(chunk) - d.retractPending(chunk))
	}
}

// storePieces passes the latest chunk to the sections, before the input reuses its memory.
func (d *document) storePieces() {
	for _, s := range d.selector.ListLive() {
		if d.storePiece(s); s.Body.stream != nil && d.selector.Promote(s) {
			d.storePieces() // for the sections that remain
			return
		}
	}
}

// retractPending returns the text that waits for the only open section to the input, so that the fast
// path finds it there. It returns the size of that text.
func (d *document) retractPending(chunk string) int {
	s := d.selector.FindOnlyOpen()
	if s == nil || s.Body.stream == nil || !s.Body.stream.hasMasks() {
		return 0
	}
	pending := s.Body.pendingText()
	if len(pending) > len(chunk)/2 || !strings.HasSuffix(chunk, pending) || section.MayHaveMarker(pending) {
		return 0
	}
	d.selector.Retract(pending)
	s.Body.pending = s.Body.pending[:0]
	return len(pending)
}

// selectList returns the list of the first candidate that has one.
func (d *document) selectList() *list {
	var text string
	var firstLine int64
	for _, s := range d.selector.ListCandidates() {
		text, firstLine = s.Body.takeText(s.Piece), s.Line
		if l := d.finishSection(s, text); l != nil {
			if l.failure.fault == UnknownText && s.Body.stream == nil {
				d.suggestLabels(l, text, firstLine)
			}
			return l
		}
	}
	return d.newEmptyList(text, firstLine)
}
