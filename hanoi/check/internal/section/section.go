// Package section is the second stage of the checker. It splits a text at the markers that set off
// an answer, and skips thinking. It knows nothing of moves. The text
//
//	<think>A B</think> Try A C. Final answer: moves = [[1, 0, 2]]
//
// has an unmarked section, an empty one under a heading, and a named list under that heading.
package section

import (
	"strings"

	"example.com/towers/hanoi/check/internal/input"
)

// A Zone is how a section is marked as the answer. A higher one overrides a lower.
type Zone uint8

// The zones.
const (
	Unmarked Zone = iota
	Headed        // after "Answer:"
	Boxed         // in \boxed{}
	Tagged        // after <answer>
)

// A Section is the text between two markers.
type Section struct {
	Zone    Zone
	IsNamed bool // as in moves = [...]
}

// Rank orders sections by precedence.
func (s Section) Rank() int {
	if s.IsNamed {
		return 2*int(s.Zone) + 1
	}
	return 2 * int(s.Zone)
}

// scanBytes is how much text is searched for markers at once.
const scanBytes = 16 << 10

// A Reader returns the text of one section at a time.
type Reader struct {
	Section
	// MinRank is the lowest rank that can be the answer. MinOffset is where the text that can contain
	// it starts: the end of the thinking, or the latest <answer> that was closed.
	MinRank   int
	MinOffset int64
	TagOffset int64 // of the latest <answer>

	in         *input.Buffer
	isThinking bool
	isExcluded bool // after </answer>
	outerZone  Zone // around a box
	boxDepth   int

	scannedOffset int64  // there is no marker before it
	next          marker // the one that ends the section, once it is found
}

// Reset starts on the first section of in.
func (r *Reader) Reset(in *input.Buffer) { *r = Reader{in: in} }

// IsSkipped reports whether the section cannot contain the answer. That includes text before an
// overriding tag that is already buffered, which saves reading drafts.
func (r *Reader) IsSkipped() bool {
	if r.isThinking || r.isExcluded {
		return true
	}
	tag := findTag(r.in.PeekString(scanBytes))
	return r.Zone != Tagged && (tag.kind == answerStart || tag.kind == thinkingEnd)
}

// Peek returns the section's text from offset on. It has at least minBytes, unless isLast.
func (r *Reader) Peek(offset int64, minBytes int) (text string, isLast bool) {
	start := int(offset - r.in.Offset)
	r.scannedOffset = max(r.scannedOffset, r.in.Offset)
	for r.next.kind == noMarker && r.scannedOffset < offset+int64(minBytes) {
		r.scan()
	}
	if r.next.kind != noMarker {
		// The fast path can consume a final line ending that a marker starts with.
		return r.in.PeekString(0)[start:max(int(r.next.start-r.in.Offset), start)], true
	}
	return r.in.PeekString(0)[start : r.scannedOffset-r.in.Offset], false
}

func (r *Reader) scan() {
	start := int(r.scannedOffset - r.in.Offset)
	window := r.in.PeekString(start + scanBytes + maxMarkerBytes)
	text, end := window[:min(len(window), start+scanBytes+maxMarkerBytes)], start+scanBytes
	isLast := len(text) < end+maxMarkerBytes
	if isLast {
		end = len(text)
	}
	m := r.findMarker(text, start, end)
	if m.kind == noMarker && isLast {
		m = marker{inputEnd, int64(end), int64(end)}
	}
	r.next = marker{m.kind, r.in.Offset + m.start, r.in.Offset + m.end}
	r.scannedOffset = r.in.Offset + int64(end)
}

// findMarker returns the first marker that starts in text[start:end].
func (r *Reader) findMarker(text string, start, end int) marker {
	first := marker{start: int64(end)}
	consider := func(m marker, base int) {
		if m.kind != noMarker && m.start+int64(base) < first.start {
			first = marker{m.kind, max(m.start+int64(base), int64(start)), m.end + int64(base)}
		}
	}
	consider(findTag(text[start:]), start)
	if r.isThinking || r.isExcluded {
		return first
	}
	text = text[:min(len(text), int(first.start)+maxMarkerBytes)]
	consider(findListName(text, start), 0)
	if r.IsNamed {
		consider(findListEnd(text, start), 0)
	}
	switch r.Zone {
	case Unmarked, Headed:
		consider(findHeading(text, start), 0)
		if i := strings.Index(text[start:], boxOpener); i >= 0 {
			consider(marker{boxStart, int64(i), int64(i + len(boxOpener))}, start)
		}
	case Boxed:
		consider(findBoxEnd(text[start:first.start], &r.boxDepth), start)
	}
	return first
}

// Next consumes the marker that ends the section, whose text must have been consumed. It reports
// false at the end of the input.
func (r *Reader) Next() bool {
	m := r.next
	r.in.Consume(int(max(m.end-r.in.Offset, 0)))
	r.next, r.scannedOffset, r.IsNamed = marker{}, r.in.Offset, m.kind == listName
	switch {
	case m.kind == thinkingEnd:
		*r = Reader{in: r.in, MinOffset: r.in.Offset}
	case r.isThinking:
	case m.kind == thinkingStart:
		r.isThinking = true
	case m.kind == answerStart:
		r.Zone, r.isExcluded, r.TagOffset = Tagged, false, r.in.Offset
		r.MinRank = r.Rank()
	case m.kind == answerEnd && r.Zone == Tagged && !r.isExcluded:
		r.isExcluded, r.MinOffset = true, r.TagOffset
	case m.kind == heading:
		r.Zone = Headed
	case m.kind == boxStart:
		r.Zone, r.outerZone, r.boxDepth = Boxed, r.Zone, 1
	case m.kind == boxEnd:
		r.Zone = r.outerZone
	}
	return m.kind != inputEnd
}
