package check

import (
	"strings"
	"unsafe"

	"example.com/towers/hanoi/check/internal/grade"
	"example.com/towers/hanoi/check/internal/input"
	"example.com/towers/hanoi/check/internal/token"
)

// A section within these limits is graded in memory. In a longer one, that much text is the head, which
// fixes the notation, the start and what recurs. The rest is streamed.
const maxHeadBytes, maxHeadDelimiters = 2 << 20, 400_000

// countDelimiters counts the characters that may start a line or a stack. In dense text, these determine
// the memory more than the bytes do.
func countDelimiters(text string) (count int) {
	for _, delimiter := range [...]string{"\n", "|", "[", "(", ":", "="} {
		count += strings.Count(text, delimiter)
	}
	return count
}

// Most long lists are nothing but moves. A section above minProbedBytes is first read as a stream whose
// head is probeBytes, which the fast path makes many times as fast.
const probeBytes, minProbedBytes = 4 << 10, 16 << 10

// A body is the text of a section that has not been graded yet.
type body struct {
	pending        []byte
	delimiterCount int     // of pending, until there is a stream
	stream         *stream // nil until the section is found to be long, and to have a list
}

// pendingText returns the pending text without a copy. It is valid until that changes.
func (b *body) pendingText() string {
	return unsafe.String(unsafe.SliceData(b.pending), len(b.pending))
}

// takeText returns all the text that is left, of which lastPiece is the end.
func (b *body) takeText(lastPiece string) string {
	if len(b.pending) == 0 && !strings.Contains(lastPiece, token.EscapePrefix) {
		return lastPiece
	}
	b.pending = token.Unescape(append(b.pending, lastPiece...))
	return b.pendingText()
}

// storePiece adds the section's piece of the latest chunk to its body, and grades what it can.
func (d *document) storePiece(s *candidate) {
	b := &s.Body
	if s.Piece == "" {
		return
	}
	if b.stream == nil && len(b.pending) > 0 && cap(b.pending) < maxHeadBytes { // growing by steps would take more memory
		b.pending = append(make([]byte, 0, maxHeadBytes+2*maxChunkBytes), b.pending...)
	}
	if b.stream == nil {
		b.delimiterCount += countDelimiters(s.Piece)
	}
	b.pending, s.Piece = append(b.pending, s.Piece...), ""
	if b.stream == nil && len(b.pending) <= d.maxHeadBytes && b.delimiterCount <= maxHeadDelimiters {
		return
	}
	b.pending = token.Unescape(b.pending)
	text := b.pendingText()
	if b.stream == nil {
		b.stream, text = d.startStream(s, text)
	}
	if b.stream != nil {
		text = text[b.stream.read(text, false):]
	}
	if b.stream == nil {
		b.delimiterCount = countDelimiters(text)
	}
	b.pending = append(b.pending[:0], text...)
}

// startStream grades the head of a long section, and returns the text after the graded part. If no list
// starts early enough to fix its notation, it only drops the beginning of the text.
func (d *document) startStream(s *candidate, text string) (started *stream, rest string) {
	if started, rest = d.probe(s, text, false); started != nil {
		return started, rest
	}
	keptStart := len(grade.TrimIncomplete(text[:len(text)-len(text)/8]))
	if part := d.grader.Grade(grade.TrimIncomplete(text), s.Line, false); part != nil && part.End > 0 && getMoveOffset(part, 0) < keptStart {
		return d.newStream(s, part), text[part.Size:]
	}
	s.Line += int64(strings.Count(text[:keptStart], "\n"))
	return nil, text[keptStart:]
}

func getMoveOffset(part *grade.Part, k int) int { return int(part.Tokens(part.Move(k))[0].Start) }

// probe streams text with a short head. It returns nil unless that gives what grading all of it in
// memory would: the list is uniform and legal, and if the section ends here, it solves the puzzle.
func (d *document) probe(s *candidate, text string, isComplete bool) (started *stream, rest string) {
	const minLegalMoves = 16
	if !d.usesFastPath || len(text) < minProbedBytes {
		return nil, ""
	}
	part := d.grader.Grade(grade.TrimIncomplete(text[:probeBytes]), s.Line, false)
	if part == nil || !part.IsSolved || part.Start > 0 || part.End < minLegalMoves {
		return nil, ""
	}
	legalCount, progressOffset := d.legalCount, d.progressOffset
	started = d.newStream(s, part)
	var in input.Buffer
	in.ResetToString(text[part.Size:], started.line)
	for size := minChunkBytes; started.isUniform && !started.replayer.IsStopped; {
		size = getNextChunkSize(size, started.runFastPath(&in))
		rest = in.PeekString(0)
		if len(rest) <= size && !isComplete {
			return started, rest
		}
		if len(rest) <= size {
			if started.finish(rest); started.isUniform && started.replayer.IsSolved() {
				return started, ""
			}
			break
		}
		readBytes := started.read(rest[:size], false)
		if in.Consume(readBytes); readBytes == 0 && size == maxChunkBytes {
			break
		}
	}
	d.legalCount, d.progressOffset = legalCount, progressOffset
	return nil, ""
}

// finishSection grades the last text of a section, and returns its list or nil.
func (d *document) finishSection(s *candidate, text string) *list {
	if stream := s.Body.stream; stream != nil {
		if d.mayContinue() { // otherwise the text is cut off at an arbitrary point
			stream.finish(text)
		}
		return stream.list
	}
	if stream, _ := d.probe(s, text, true); stream != nil {
		return stream.list
	}
	part := d.grader.Grade(text, s.Line, true)
	if part == nil {
		return nil
	}
	l := d.newList(&d.replayer)
	l.describeNotation(s, part)
	l.replayPart(part)
	return l
}
