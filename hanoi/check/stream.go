package check

import (
	"strings"

	"example.com/towers/hanoi/check/internal/fastpath"
	"example.com/towers/hanoi/check/internal/grade"
	"example.com/towers/hanoi/check/internal/input"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/section"
)

// minComparedMoves is the length from which a list repays a comparison with the solver's output.
const minComparedMoves = 256

// A stream reads a long list in parts. Between them, the fast path replays text like that which the
// parts have verified.
type stream struct {
	*list
	tail      *grade.Tail
	line      int64 // of the text after the parts
	isUniform bool

	masks fastpath.Masks
	// solverExample is a line that the solver might print too. comparedInput is the latest input that was
	// compared with the solver's output, which is worth one attempt.
	solverExample *fastpath.Example
	comparedInput *input.Buffer
}

func (d *document) newStream(c *candidate, head *grade.Part) *stream {
	s := &stream{list: d.newList(new(replay.Replayer)), tail: d.grader.NewTail(head), line: c.Line, isUniform: true}
	s.describeNotation(c, head)
	s.masks.Reset(s.listMaskPegs(head), s.firstDisk)
	s.addPart(head)
	return s
}

// listMaskPegs returns the names of the pegs as the text has them.
func (s *stream) listMaskPegs(head *grade.Part) []string {
	if head.Naming.Description != "labels" || len(strings.Join(s.pegNames, "")) > len(s.pegNames) {
		return s.pegNames
	}
	// Labels that are letters may be written in the other case.
	if head.Naming.IsLowerCase() {
		return strings.Split(strings.ToLower(strings.Join(s.pegNames, "")), "")
	}
	return strings.Split(strings.ToUpper(strings.Join(s.pegNames, "")), "")
}

// read grades the start of text, and returns its size.
func (s *stream) read(text string, isLast bool) int {
	part := s.grader.GradeTail(s.tail, text, s.line, isLast, s.replayer)
	s.addPart(part)
	return part.Size
}

// finish grades the end of the section.
func (s *stream) finish(text string) {
	firstLine := s.line
	s.read(text, true)
	// Letter pairs and the like are no values in this notation, so they may hide another list.
	for ; firstLine <= s.lastLine && text != ""; firstLine++ {
		_, text, _ = strings.Cut(text, "\n")
	}
	if later := s.grader.Grade(text, firstLine, true); later != nil && s.replayer.IsSolved() {
		if later.End-later.Start > 1 && later.IsReadable() && !later.IsSolved {
			s.failAt(later.DescribeStart(grade.AfterSolution))
		}
	}
}

func (s *stream) addPart(part *grade.Part) {
	legalCount := s.replayer.LegalMoveCount
	s.replayPart(part)
	s.recordProgress(legalCount)
	s.line += int64(strings.Count(part.Text.Source[:min(part.Size, len(part.Text.Source))], "\n"))
	if part.Size > len(part.Text.Source) { // the line ending after the text
		s.line++
	}
	s.isUniform = s.isUniform && part.IsUniform()
	if s.usesFastPath {
		s.learnMasks(part)
	}
}

// learnMasks adds the masks of the part's first moves, where the fast path has stopped.
func (s *stream) learnMasks(part *grade.Part) {
	const maxExamples, maxExampleBytes = 64, 256
	for k := part.Start; k < min(part.End, part.Start+maxExamples); k++ {
		start, end, isRepeatable := part.FindRepeatableText(k)
		if !isRepeatable || end-start > maxExampleBytes || s.masks.Matches(part.Text.Source[start:end]) {
			continue
		}
		text := part.Text.Source[start:end]
		// The gap is the lines before that of the move.
		gapSize := strings.LastIndexByte(part.Text.Source[start:getMoveOffset(part, k)], '\n') + 1
		fields := listFields(part, k, start+gapSize, end, func(offset int) bool { return part.IsFreeNumber(k, offset) })
		// A mask that ended in a field would match the start of a longer value.
		if fields == nil || gapSize+fields[len(fields)-1].End == len(text) || !section.IsNeutral(text) {
			continue
		}
		example := fastpath.Example{Gap: text[:gapSize], Text: strings.Clone(text[gapSize:]), Fields: fields, Move: part.Resolve(k)}
		if !s.hasMasks() && gapSize == 0 && s.firstDisk == 1 {
			s.solverExample = &example
		}
		s.masks.Add(example)
	}
}

func (s *stream) hasMasks() bool { return s.masks.Len() > 0 }

// runFastPath replays the input for as long as it matches what the stream has learned, and returns the
// number of bytes.
func (s *stream) runFastPath(in *input.Buffer) int64 {
	offset, line := in.Offset, in.Line
	for s.hasMasks() && s.mayContinue() {
		legalCount := s.replayer.LegalMoveCount
		if s.solverExample != nil && s.comparedInput != in && legalCount >= minComparedMoves && !s.isTracing() {
			s.accountForRun(in, fastpath.Compare(in, fastpath.InferFormat(*s.solverExample, s.masks.PegNames()), s.replayer))
			s.comparedInput = in
		}
		run := s.replayMatchingLines(in, &s.masks, minChunkBytes)
		s.accountForRun(in, run)
		if s.recordProgress(legalCount); run.Size == 0 {
			break
		}
	}
	s.line += in.Line - line
	return in.Offset - offset
}
