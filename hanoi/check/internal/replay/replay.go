// Package replay applies the moves of a list, and diagnoses a list that fails. It sees no text.
//
// A [Board] applies moves in constant time. A [Replayer] follows one list on a board, and keeps its
// recent moves. From those it finds the first non-optimal move, and common mistakes.
//
// For example, A C, C B, A C, B C solves two disks in four moves where three suffice. After its first
// move the distance is still three, so that move is on no shortest path.
package replay

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/tree"
)

// The reasons why a move is illegal, besides those of package hanoi.
var (
	ErrNoSuchDisk = errors.New("no such disk")
	ErrNotOneMove = errors.New("the position does not differ from the previous one by exactly one move")
)

// A Puzzle is the immutable state that all lists for a puzzle share.
type Puzzle struct {
	*hanoi.Puzzle
	adjacency   [pegSlots]uint32 // for each peg, the bit set of allowed targets
	start, goal Board
}

// NewPuzzle prepares puzzle for replay.
func NewPuzzle(puzzle *hanoi.Puzzle) *Puzzle {
	p := &Puzzle{Puzzle: puzzle}
	for _, m := range p.Rule().Moves(p.Start().Pegs()) {
		p.adjacency[m.From] |= 1 << m.To
	}
	p.start.SetPosition(p, p.Start())
	p.goal.SetPosition(p, p.Goal())
	return p
}

// A Replayer follows one list. The zero Replayer needs a call of Reset.
type Replayer struct {
	// Board shows the position after the legal moves. Tentative moves on it must be rolled back.
	Board Board
	// LegalMoveCount counts the moves before the replay stopped, and TotalMoveCount all of them.
	LegalMoveCount, TotalMoveCount int64
	IsStopped                      bool

	ctx    context.Context // for the distances that a long list needs during the replay
	puzzle *Puzzle
	history

	unknownDistancePosition *hanoi.Position // the latest whose distance is unknown
}

// Reset returns r to the start of p. For a short list of the same puzzle, its cost is independent
// of the disk count.
func (r *Replayer) Reset(ctx context.Context, p *Puzzle) {
	if r.puzzle == p && r.initialMoves == nil {
		r.Board.undo(r.recentMoves[:r.LegalMoveCount])
	} else {
		r.Board.SetPosition(p, p.Start())
	}
	*r = Replayer{Board: r.Board, ctx: ctx, puzzle: p, recentMoves: r.recentMoves[:0], recentPosition: p.Start()}
}

// ApplyLegal applies moves up to the first illegal one, and returns their number. Once the replay
// has stopped, it only counts them.
func (r *Replayer) ApplyLegal(moves []Move) int {
	r.flushHistoryIfFull()
	if !r.IsStopped {
		moves = moves[:r.Board.apply(moves)]
		r.LegalMoveCount += int64(len(moves))
	}
	r.recentMoves = append(r.recentMoves, moves...)
	r.TotalMoveCount += int64(len(moves))
	return len(moves)
}

// Apply applies one move. If it is illegal, the replay stops and the error says why. firstDisk is
// the number of the smallest disk in that message.
func (r *Replayer) Apply(m Move, firstDisk int) error {
	if m.From == UnspecifiedPeg {
		m = r.Board.Complete(m)
	}
	if r.ApplyLegal([]Move{m}) == 1 {
		return nil
	}
	r.IsStopped = true
	r.ApplyLegal([]Move{m})
	return r.explainIllegalMove(ToPublicMove(m), firstDisk-1)
}

func (r *Replayer) explainIllegalMove(m hanoi.Move, diskOffset int) error {
	position := r.Board.Position()
	if m.Disk < 0 || m.Disk > position.Disks() {
		return fmt.Errorf("%w: the disks are numbered %d to %d", ErrNoSuchDisk, 1+diskOffset, position.Disks()+diskOffset)
	}
	if m.From == hanoi.Peg(UnspecifiedPeg) {
		m.From = position.Peg(m.Disk)
	}
	if int(max(m.From, m.To)) >= position.Pegs() {
		return hanoi.ErrNoSuchPeg
	}
	_, err := r.puzzle.Rule().Apply(position, m)
	top := position.Top(m.From) + diskOffset
	switch {
	case errors.Is(err, hanoi.ErrNotOnTop):
		return fmt.Errorf("%w: the top disk there is %d, not %d", hanoi.ErrNotOnTop, top, m.Disk+diskOffset)
	case errors.Is(err, hanoi.ErrLargerOnSmaller):
		return fmt.Errorf("%w: disk %d on disk %d", hanoi.ErrLargerOnSmaller, top, position.Top(m.To)+diskOffset)
	}
	return err
}

// IsSolved reports whether every move was legal and the last one reached the goal.
func (r *Replayer) IsSolved() bool { return !r.IsStopped && r.Board.IsAtGoal() }

// FindMatchingSolution returns the puzzle's solution if it has the current position after as many
// moves, and otherwise nil.
func (r *Replayer) FindMatchingSolution() *hanoi.Solution {
	s, err := r.puzzle.Solution(r.ctx)
	if err != nil || r.IsStopped {
		return nil
	}
	if position, ok := s.Position(big.NewInt(r.LegalMoveCount)); !ok || position != r.Board.Position() {
		return nil
	}
	return s
}

// SkipSolutionMoves applies the next moveCount moves of s, which FindMatchingSolution returned.
func (r *Replayer) SkipSolutionMoves(s *hanoi.Solution, moveCount int64) {
	if moveCount == 0 {
		return
	}
	r.LegalMoveCount += moveCount - 1
	r.TotalMoveCount += moveCount - 1
	position, _ := s.Position(big.NewInt(r.LegalMoveCount))
	r.Board.SetPosition(r.puzzle, position)
	r.flushHistory(true)
	last, _ := s.Move(big.NewInt(r.LegalMoveCount + 1))
	r.ApplyLegal([]Move{tree.NewMove(last.Disk, last.From, last.To)})
}

// ComputeDistance returns the distance from a position to the goal, or nil if it is unknown. A
// search can take seconds to fail, so the latest failure is cached.
func (r *Replayer) ComputeDistance(from hanoi.Position) *big.Int {
	if r.unknownDistancePosition != nil && *r.unknownDistancePosition == from {
		return nil
	}
	distance, _ := r.puzzle.Distance(r.ctx, from) // the report only says that it is unknown
	if distance == nil {
		r.unknownDistancePosition = &from
	}
	return distance
}
