// Package section selects the text to grade, by markers alone. In
//
//	<think>A B</think> Try A C. Final answer: moves = [[1, 0, 2]]
//
// the candidates are the array, the text after the heading, the array again, and all the text after the
// thinking. The first that has a list is graded. Unless it is tagged, boxed or an array, a section runs
// to the end of the text, so it includes any answer that failed to parse.
//
// The text arrives in chunks, and each candidate that a chunk extends receives its piece.
package section

import (
	"slices"
	"strings"
)

// A Section is a candidate for the answer. Body holds what the caller makes of its text.
type Section[Body any] struct {
	Body Body
	// IsMarked means that a tag, a box or a heading starts the section, or the one around it.
	IsMarked bool
	// IsArray means that it is the contents of "moves = [...]".
	IsArray bool
	// Line is the line on which it starts.
	Line int64
	// Piece is its text in the latest chunk. IsClosed means that no more follows.
	Piece    string
	IsClosed bool

	brackets bracketCounter // of an array
}

// An outer is a section, and the last array in it.
type outer[Body any] struct {
	whole, array *Section[Body]
	isClosed     bool
	braces       bracketCounter // of a box
}

// A Selector follows the markers of one text. The zero Selector is at the start of a text.
type Selector[Body any] struct {
	isThinking bool
	// Once a tag has opened an answer, only the last closed one counts, or else the open one.
	closedAnswer, openAnswer *outer[Body]
	box, heading, unmarked   *outer[Body]

	// These describe the latest chunk.
	chunk string
	line  int64
	live  [10]*Section[Body]
}

// Add reads the next chunk, which starts on the given line, and must end where [FindCut] allows.
func (s *Selector[Body]) Add(chunk string, line int64) {
	for _, section := range s.ListLive() {
		section.Piece = ""
	}
	s.chunk, s.line = chunk, line
	start, end := 0, len(chunk)
	thinkingEnd, thinkingStart := findThinkingTags(chunk)
	if thinkingEnd > 0 {
		*s = Selector[Body]{chunk: chunk, line: line}
		start = thinkingEnd
	}
	if s.isThinking {
		return
	}
	if thinkingStart >= 0 {
		s.isThinking, end = true, thinkingStart
	}
	if s.addAnswers(start, end); s.closedAnswer == nil && s.openAnswer == nil {
		s.addUntagged(start, end)
	}
}

func (s *Selector[Body]) newOuter(offset int, isMarked bool) *outer[Body] {
	return &outer[Body]{whole: &Section[Body]{IsMarked: isMarked, Line: s.getLine(offset)}}
}

func (s *Selector[Body]) getLine(offset int) int64 {
	return s.line + int64(strings.Count(s.chunk[:offset], "\n"))
}

// addAnswers follows the answer tags in chunk[start:end].
func (s *Selector[Body]) addAnswers(start, end int) {
	closed, open := findAnswers(s.chunk[:end], start, s.openAnswer != nil)
	getAnswer := func(found answer) *outer[Body] {
		o := s.openAnswer
		if !found.isContinued {
			o = s.newOuter(found.start, true)
		}
		s.extend(o, found.start, found.end)
		return o
	}
	if closed.isFound {
		s.closedAnswer = getAnswer(closed)
		s.closedAnswer.close()
	}
	if open.isFound {
		s.openAnswer = getAnswer(open)
	} else {
		s.openAnswer = nil
	}
	if closed.isFound || open.isFound {
		s.box, s.heading, s.unmarked = nil, nil, nil
	}
}

// addUntagged follows the boxes and headings in chunk[start:end].
func (s *Selector[Body]) addUntagged(start, end int) {
	if s.unmarked == nil {
		s.unmarked = s.newOuter(start, false)
	}
	s.extend(s.unmarked, start, end)
	headingStart, boxStart := start, start
	if offset := findLastHeading(s.chunk[start:end]); offset >= 0 {
		headingStart += offset
		s.heading = s.newOuter(headingStart, true)
	}
	s.extend(s.heading, headingStart, end)
	if offset := findLastBox(s.chunk[start:end]); offset >= 0 {
		boxStart += offset
		s.box = s.newOuter(boxStart, true)
		s.box.braces = bracketCounter{opener: '{', closer: '}', depth: 1}
	}
	s.extend(s.box, boxStart, end)
}

// extend adds chunk[start:end] to o, which may be nil, as far as its brackets reach.
func (s *Selector[Body]) extend(o *outer[Body], start, end int) {
	if o == nil || o.isClosed {
		return
	}
	piece, isClosed := o.braces.cut(s.chunk[start:end])
	o.whole.add(piece)
	if offset := findLastArray(piece); offset >= 0 {
		o.array = &Section[Body]{IsMarked: o.whole.IsMarked, IsArray: true, Line: s.getLine(start + offset), brackets: bracketCounter{opener: '[', closer: ']', depth: 1}}
		piece = piece[offset:]
	}
	if o.array != nil {
		o.array.add(piece)
	}
	if isClosed {
		o.close()
	}
}

func (s *Section[Body]) add(text string) {
	if !s.IsClosed {
		s.Piece, s.IsClosed = s.brackets.cut(text)
	}
}

func (o *outer[Body]) close() {
	o.isClosed, o.whole.IsClosed = true, true
	if o.array != nil {
		o.array.IsClosed = true
	}
}

func (s *Selector[Body]) listOuters() [5]*outer[Body] {
	return [...]*outer[Body]{s.closedAnswer, s.openAnswer, s.box, s.heading, s.unmarked}
}

func appendSections[Body any](sections []*Section[Body], o *outer[Body]) []*Section[Body] {
	switch {
	case o == nil:
		return sections
	case o.array == nil:
		return append(sections, o.whole)
	}
	return append(sections, o.array, o.whole)
}

// ListLive returns the sections that may become the answer, in order of precedence. The slice is valid until
// the next call of a method of s.
func (s *Selector[Body]) ListLive() []*Section[Body] {
	sections := s.live[:0]
	for _, o := range s.listOuters() {
		sections = appendSections(sections, o)
	}
	return sections
}

// ListCandidates returns the sections in order of precedence, at the end of the text.
func (s *Selector[Body]) ListCandidates() []*Section[Body] {
	if s.closedAnswer != nil {
		return appendSections(s.live[:0], s.closedAnswer)
	}
	return s.ListLive()
}

// FindOnlyOpen returns the section that the next chunk extends, if there is exactly one.
func (s *Selector[Body]) FindOnlyOpen() *Section[Body] {
	open := slices.DeleteFunc(s.ListLive(), func(section *Section[Body]) bool { return section.IsClosed })
	if len(open) != 1 || s.isThinking {
		return nil
	}
	return open[0]
}

// Promote puts a section that is known to have a list in place of those of lower precedence, so that a
// long text is graded once. It reports whether there were any.
func (s *Selector[Body]) Promote(section *Section[Body]) bool {
	liveCount := len(s.ListLive())
	for _, o := range s.listOuters() {
		if o == nil || o.array != section && o.whole != section {
			continue
		}
		if o.array == section {
			o.whole, o.array = section, nil
		}
		switch o {
		case s.box:
			s.box, s.heading, s.unmarked = nil, nil, o
		case s.heading:
			s.heading, s.unmarked = nil, o
		}
	}
	return len(s.ListLive()) < liveCount
}

// Retract takes back the end of the latest chunk, which the next chunk will repeat. It must have no marker.
func (s *Selector[Body]) Retract(text string) {
	for _, o := range s.listOuters() {
		if o != nil && !o.isClosed {
			o.braces.retract(text)
			o.whole.brackets.retract(text)
		}
	}
}
