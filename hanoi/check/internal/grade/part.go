package grade

import (
	"fmt"
	"slices"
	"strings"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check/internal/parse"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/token"
)

// A ProblemKind is a reason to stop a replay, other than an illegal move.
type ProblemKind uint8

// The kinds. The first three after NoProblem make a list unreadable, and the others unfinished.
const (
	NoProblem     ProblemKind = iota
	Unexplained               // the text could be a move
	AfterSolution             // further moves follow the goal and a break
	LateStart                 // another list starts after the notation and the start were fixed
	Ellipsis
	TruncatedMove
)

// A Problem is the text at which a replay must stop.
type Problem struct {
	Kind ProblemKind
	// MoveCount is the number of the part's legal moves before it.
	MoveCount int
	Line      int64
	Text      string
}

// A Part is the moves of a list in one text: all of them, unless the section continues.
type Part struct {
	*parse.Reading
	// The part has the reading's moves from Start to End.
	Start, End int
	// Size is the number of bytes of the text that the part accounts for.
	Size int
	// FirstDisk is the number that the text gives the smallest disk.
	FirstDisk int
	Problem   Problem
	// IsSolved means that the part ends at the goal, as far as the text shows.
	IsSolved bool
	// LegalCount is the number of legal moves from Start on, in the first part of a list.
	LegalCount int

	puzzle          *replay.Puzzle
	firstLine       int64
	recurringBreaks []parse.Gap
}

func (g *Grader) newPart(c *candidate, firstLine int64) *Part {
	r := &g.reading
	p := &Part{Reading: r, Start: c.start, End: len(r.Moves), Size: len(g.source), FirstDisk: c.firstDisk, IsSolved: c.verdict == solved, LegalCount: c.legalCount, puzzle: g.puzzle, firstLine: firstLine}
	end := len(r.Records)
	if !g.isComplete {
		p.End--
		end, p.Size = findCommitPoint(r)
	}
	if c.problem.record < end {
		p.Problem = p.describeProblem(c.problem, c.legalCount)
	}
	return p
}

func (p *Part) describeProblem(found problem, legalCount int) Problem {
	if found.kind == NoProblem {
		return Problem{}
	}
	record := &p.Records[found.record]
	tokens := p.Tokens(record)
	text := p.Text.Slice(tokens)
	// A short line is quoted whole, with its step and its table's cells.
	const maxLineBytes = 60
	if line := getLineAround(p.Text.Source, int(tokens[0].Start)); len(line) <= maxLineBytes || len(text) < 2 {
		text = strings.TrimSpace(line)
	}
	moveCount, _ := slices.BinarySearch(p.Moves[p.Start:], int32(found.record))
	if found.kind == TruncatedMove { // what there is of it may be a legal move
		moveCount = legalCount
	}
	return Problem{found.kind, min(moveCount, legalCount), p.firstLine + int64(p.Clause(record).Line), strings.Clone(text)}
}

// IsReadable reports whether all the text of the part is accounted for.
func (p *Part) IsReadable() bool { return p.Problem.Kind == NoProblem || p.Problem.Kind >= Ellipsis }

// DescribeStart returns the first move as a problem of the given kind.
func (p *Part) DescribeStart(kind ProblemKind) Problem {
	return p.describeProblem(problem{kind, int(p.Moves[p.Start])}, 0)
}

func getLineAround(text string, offset int) string {
	line, _, _ := strings.Cut(text[strings.LastIndexByte(text[:offset], '\n')+1:], "\n")
	return line
}

// Resolve returns move k of the reading.
func (p *Part) Resolve(k int) replay.Move { return p.ResolveMove(p.Move(k), p.FirstDisk) }

// Line returns the line of move k.
func (p *Part) Line(k int) int64 { return p.firstLine + int64(p.Clause(p.Move(k)).Line) }

// IsDerived reports whether move k is derived from a position.
func (p *Part) IsDerived(k int) bool { return p.Tokens(p.Move(k))[p.Move(k).Target()].Size == 0 }

// FindPositionError returns why move k is invalid if it is derived from an invalid position, and otherwise nil.
func (p *Part) FindPositionError(k int) error {
	switch target := p.Tokens(p.Move(k))[p.Move(k).Target()]; {
	case p.IsDerived(k) && target.Code == severalDisksMoved:
		return replay.ErrNotOneMove
	case p.IsDerived(k) && target.Code == unorderedStack:
		return fmt.Errorf("%w, as it does in the position", hanoi.ErrLargerOnSmaller)
	}
	return nil
}

// ListPegNames returns the name of each peg. Of the English names, it takes the kind that the first move has.
func (p *Part) ListPegNames() []string {
	if p.Naming.Description != englishNames {
		return slices.Clone(p.Naming.Names)
	}
	first := p.Move(p.Start)
	name := strings.ToLower(p.Text.Slice(p.Tokens(first)[first.Target():][:1]))
	spellings, pegs := token.SideNames, [3]hanoi.Peg{hanoi.A, hanoi.B, hanoi.C}
	if !slices.Contains(strings.Fields(strings.Join(spellings[:], " ")), name) {
		spellings = token.RoleNames
		pegs, _ = findRolePegs(p.puzzle.Puzzle)
	}
	names := make([]string, len(pegs))
	for i, peg := range pegs {
		names[peg], _, _ = strings.Cut(spellings[i], " ")
	}
	return names
}

// IsUniform reports whether every move has a template, only punctuation is between the moves, and none has
// an unread value that more text could show to be its disk.
func (p *Part) IsUniform() bool {
	for k := p.Start; k < p.End; k++ {
		if p.HasUnreadDisk(p.Move(k)) {
			return false
		}
	}
	return isUniform(p.Reading, p.Start, p.End)
}

func isUniform(r *parse.Reading, start, end int) bool {
	if start == end {
		return true
	}
	first := int(r.Moves[start])
	if r.IsContinuation() {
		first = 0
	}
	for index := first; index <= int(r.Moves[end-1]); index++ {
		if record := &r.Records[index]; record.IsMove() && !r.HasTemplate(index, 1) || !record.IsMove() && !isPunctuation(r.Tokens(record)) {
			return false
		}
	}
	return true
}

func isPunctuation(tokens []token.Token) bool {
	return token.CountKind(tokens, token.Mark) == len(tokens)
}

// FindRepeatableText returns the range of the source from the end of the previous move to the end of move
// k. It reports whether the same text with other values would be verified the same way, wherever it stood.
func (p *Part) FindRepeatableText(k int) (start, end int, isRepeatable bool) {
	record := p.Move(k)
	if k == 0 && !p.IsContinuation() || k+1 >= len(p.Moves) || !p.Templates.HasShape(record.Shape, 2) || p.Clause(record).IsHeading || token.CountKind(p.Tokens(record), token.Position) > 0 {
		return 0, 0, false
	}
	firstIndex := 0
	if k > 0 {
		firstIndex, start = findMoveEnd(p.Reading, k-1)
	}
	endIndex, end := findMoveEnd(p.Reading, k)
	for index := firstIndex; index < endIndex; index++ {
		if other := &p.Records[index]; other != record && !isPunctuation(p.Tokens(other)) {
			return 0, 0, false
		}
	}
	gap := p.DescribeGap(k)
	return start, end, start < end && (!gap.IsBreak || slices.Contains(p.recurringBreaks, gap))
}

// IsFreeNumber reports whether the digits at a source offset of move k could be any others without
// changing the verdict. That holds for those that are no token, such as the step, and for a step field.
// It also holds for a number that is too large for a disk or a peg, since its shape recurs.
func (p *Part) IsFreeNumber(k, offset int) bool {
	for _, t := range p.Tokens(p.Move(k)) {
		if int(t.Start) <= offset && offset < t.End() {
			return t.IsStepField() || t.IsInteger() && int(t.Code) > max(p.DiskCount, p.PegCount) && p.Templates.All[0].Shape == p.Move(k).Shape && len(p.Templates.All) == 1
		}
	}
	return true
}

// findCommitPoint returns where the text can be cut if the section continues: before the last move, which
// may be incomplete, or the heading of the next.
func findCommitPoint(r *parse.Reading) (recordIndex, offset int) {
	if len(r.Moves) < 2 {
		return 0, 0
	}
	return findMoveEnd(r, len(r.Moves)-2)
}

// findMoveEnd returns the record index and the source offset after move k. If no later move is on its
// line, that is the end of the line.
func findMoveEnd(r *parse.Reading, k int) (recordIndex, offset int) {
	source, line := r.Text.Source, r.Clause(r.Move(k)).Line
	endsLine := k+1 == len(r.Moves) || r.Clause(r.Move(k+1)).Line > line
	for recordIndex = int(r.Moves[k]); recordIndex < len(r.Records) && r.Clause(&r.Records[recordIndex]).Line == line; {
		for _, t := range r.Tokens(&r.Records[recordIndex]) {
			offset = max(offset, t.End())
		}
		if recordIndex++; !endsLine {
			return recordIndex, len(source) - len(strings.TrimLeft(source[offset:], " "))
		}
	}
	_, rest, _ := strings.Cut(source[offset:], "\n")
	return recordIndex, len(source) - len(rest)
}
