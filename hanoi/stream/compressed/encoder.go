package compressed

import (
	"bytes"
	"io"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/template"
	"example.com/towers/hanoi/internal/tree"
	"example.com/towers/hanoi/stream"
	"example.com/towers/hanoi/stream/internal/repeat"
)

// encodedFrames is complete frames, and the size of their text.
type encodedFrames struct {
	bytes     []byte
	textBytes int
}

// An encoder produces the frames of a job's segments, and caches those that may recur.
type encoder struct {
	frameLimits
	job           stream.Job
	template      *template.Template
	moves         uint64
	isSingleFrame bool
	lineSize      int // of a typical line

	fallback   fallbackEncoder
	cache      map[tree.Transfer]encodedFrames
	cacheBytes int
}

func newEncoder(job stream.Job, limits frameLimits) (*encoder, error) {
	job, err := job.Normalize()
	if err != nil {
		return nil, err
	}
	moves, _ := job.Len() // the job is valid
	t := (*template.Template)(job.Format)
	e := &encoder{
		frameLimits: limits, job: job, template: t, moves: uint64(tree.SaturateInt64(moves)), cache: map[tree.Transfer]encodedFrames{},
		lineSize: t.MeasureLine(t.EscapedLabels()[hanoi.A], t.EscapedLabels()[hanoi.C]) + t.Count(template.Disk),
	}
	e.isSingleFrame = e.moves <= uint64(e.maxSingleFrameBytes) && computeTextSize(job) <= e.maxSingleFrameBytes
	return e, nil
}

func computeTextSize(text stream.Job) int64 {
	size, _ := text.Size() // it is a range of a valid job
	return tree.SaturateInt64(size)
}

// A resumePoint is a byte offset in the text of a segment.
type resumePoint struct {
	segmentIndex int // from 0
	textOffset   int64
}

// encode writes the frames from the given point on.
func (e *encoder) encode(out io.Writer, from resumePoint) error {
	index := 0
	for p := range e.iterateSegments {
		var err error
		switch {
		case index == from.segmentIndex && from.textOffset > 0:
			err = e.fallback.encodeChunks(out, e.getSegmentJob(p), from.textOffset, e.job.Progress)
		case index >= from.segmentIndex:
			err = e.write(out, p)
		}
		if err != nil {
			return err
		}
		index++
	}
	return nil
}

func (e *encoder) write(out io.Writer, p segment) error {
	frames, ok := e.encodeFromTree(p)
	switch {
	case ok:
		e.job.Progress(frames.textBytes)
		_, err := out.Write(frames.bytes)
		return err
	case e.isSingleFrame:
		return writeSingleFrame(out, e.getSegmentJob(p), e.job.Progress)
	case len(p.transfers) != 1:
		return e.fallback.encodeChunks(out, e.getSegmentJob(p), 0, e.job.Progress)
	}
	var kept bytes.Buffer
	text := e.getSegmentJob(p)
	err := e.fallback.encodeChunks(io.MultiWriter(out, &kept), text, 0, e.job.Progress)
	e.addToCache(p, encodedFrames{kept.Bytes(), int(computeTextSize(text))})
	return err
}

// addToCache stores the frames of a segment that is one transfer.
func (e *encoder) addToCache(p segment, frames encodedFrames) {
	const maxCacheBytes, entrySize = 32 << 20, 128
	if len(p.transfers) != 1 {
		return
	}
	e.cacheBytes += cap(frames.bytes) + entrySize
	if e.cacheBytes > maxCacheBytes {
		clear(e.cache)
		e.cacheBytes = cap(frames.bytes)
	}
	e.cache[e.template.MakeCacheKey(p.transfers[0])] = frames
}

// encodeFromTree returns the frames of a segment if they are cached, or if the matches that the
// tree provides compress it well.
func (e *encoder) encodeFromTree(p segment) (encodedFrames, bool) {
	// Below this ratio, a compressor that searches for matches does better.
	const minRatio = 100
	if len(p.transfers) == 0 {
		return encodedFrames{}, false
	}
	frames, ok := e.cache[e.template.MakeCacheKey(p.transfers[0])]
	if ok && len(p.transfers) == 1 {
		return frames, true
	}
	m := &matcher{encoder: e, frame: newFrame(), budget: int(p.moveCount) * e.lineSize / minRatio}
	if p.hasHeader {
		m.frame.appendLiterals([]byte(e.job.Format.Header()))
	}
	finder := repeat.NewFinder(m)
	for _, t := range p.transfers {
		finder.Walk(t)
	}
	if m.isOverBudget() {
		return encodedFrames{}, false
	}
	frames = m.frame.finalizeFrame(e.getSegmentJob(p))
	e.addToCache(p, frames)
	return frames, true
}

// A matcher encodes each transfer as a match with its latest occurrence if that is within the
// window, and otherwise by its parts.
type matcher struct {
	*encoder
	frame  *frame
	budget int // in compressed bytes
	line   []byte
}

func (m *matcher) isOverBudget() bool { return m.frame.countBytes() > m.budget }

func (m *matcher) MakeKey(t tree.Transfer, _ int64) tree.Transfer { return m.template.MakeCacheKey(t) }

func (m *matcher) Totals() (size, cost int64) { return int64(m.frame.contentSize), 0 }

// Visit encodes t as a match or as one line, or else descends into it.
func (m *matcher) Visit(t tree.Transfer, previous repeat.Occurrence) repeat.Action {
	switch distance := m.frame.contentSize - int(previous.Offset); {
	case m.isOverBudget():
		return repeat.Skip
	case previous.Size >= minMatchLength && distance < windowBytes: // the format forbids a distance of the full window
		m.frame.appendMatch(distance, int(previous.Size))
	case t.Node == nil && t.Height == 1:
		m.line = m.template.AppendMove(m.line[:0], t.Move(), "")
		m.frame.appendLiterals(m.line)
	default:
		return repeat.Descend
	}
	return repeat.Record
}
