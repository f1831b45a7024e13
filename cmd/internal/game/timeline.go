package game

import (
	"context"
	"errors"
	"math/big"
	"time"

	"example.com/towers/hanoi"
)

// A timeline is the moves made so far, followed by the solution from there. Each
// move of the player's own that leaves the solution starts a branch.
type timeline struct {
	puzzle    *hanoi.Puzzle
	original  *hanoi.Solution // nil until it is found
	branches  []branch
	moveCount *big.Int // moves made
	position  hanoi.Position

	solveTimeout time.Duration

	// The last branch has a solution or an error, or neither while a search is pending.
	solution     *hanoi.Solution
	solveErr     error
	search       chan searchResult // the result of the running search; nil if none is running
	cancelSearch func()            // cancels that search, if it is only for the last branch
}

// A branch keeps only its first position, since a solution is much larger.
type branch struct {
	position hanoi.Position
	first    *big.Int // moves made when it starts
	skipped  *big.Int // moves of its solution that lie before position
}

// A searchResult is the outcome of a search.
type searchResult struct {
	from     hanoi.Position
	solution *hanoi.Solution
	err      error
}

var one = big.NewInt(1)

func newTimeline(p *hanoi.Puzzle) timeline {
	zero := new(big.Int)
	return timeline{puzzle: p, solveTimeout: defaultSolveTimeout, moveCount: zero, position: p.Start(), branches: []branch{{p.Start(), zero, zero}}}
}

func (t *timeline) lastBranch() *branch { return &t.branches[len(t.branches)-1] }

// toSolutionIndex converts a count of moves made to an index in the current solution.
func (t *timeline) toSolutionIndex(moves *big.Int) *big.Int {
	k := new(big.Int).Sub(moves, t.lastBranch().first)
	return k.Add(k, t.lastBranch().skipped)
}

// countRemainingMoves returns the number of moves to the goal, or nil if it is unknown.
func (t *timeline) countRemainingMoves() *big.Int {
	if t.solution == nil {
		return nil
	}
	return new(big.Int).Sub(t.solution.Len(), t.toSolutionIndex(t.moveCount))
}

func (t *timeline) nextMove() (hanoi.Move, bool) {
	if t.solution == nil {
		return hanoi.Move{}, false
	}
	return t.solution.Move(t.toSolutionIndex(new(big.Int).Add(t.moveCount, one)))
}

func (t *timeline) isSearching() bool { return t.solution == nil && t.solveErr == nil }

// defaultSolveTimeout is how long the game blocks on a search before it continues without a
// solution.
const defaultSolveTimeout = 200 * time.Millisecond

// solve finds the solution from the last branch, waiting at most solveTimeout. It reports whether
// it left a new search running.
func (t *timeline) solve() (started bool) {
	for t.isSearching() && !t.rejoinSolution() && t.search == nil {
		if !t.waitForSearch(t.startSearch()) {
			return true
		}
	}
	return false
}

// waitForSearch reports whether search finishes within solveTimeout. Otherwise it keeps running.
func (t *timeline) waitForSearch(search chan searchResult) bool {
	select {
	case outcome := <-search:
		t.applySearchResult(outcome)
		return true
	case <-time.After(t.solveTimeout):
		t.search = search
		return false
	}
}

// rejoinSolution switches to the original solution if the last branch starts on it.
func (t *timeline) rejoinSolution() bool {
	if t.original == nil {
		return false
	}
	k, ok := t.original.Index(t.lastBranch().position)
	if ok {
		t.solution = t.original
		t.lastBranch().skipped = k
	}
	return ok
}

// startSearch solves the puzzle itself first, since the score needs that, and later the branches.
func (t *timeline) startSearch() chan searchResult {
	p, ctx := t.puzzle, context.Background()
	if t.original != nil {
		p, _ = hanoi.NewPuzzle(t.lastBranch().position, p.Goal(), p.Rule()) // the sizes are equal
		ctx, t.cancelSearch = context.WithCancel(ctx)
	}
	search := make(chan searchResult, 1)
	go func() {
		s, err := p.Solution(ctx)
		search <- searchResult{p.Start(), s, err}
	}()
	return search
}

// resetSolution must be called when the last branch changes.
func (t *timeline) resetSolution() {
	t.solution, t.solveErr = nil, nil
	if t.cancelSearch != nil {
		t.cancelSearch()
	}
}

// applySearchResult ends a search, which may be for a position that the player has left.
func (t *timeline) applySearchResult(outcome searchResult) {
	t.search = nil
	if t.original == nil {
		t.original = outcome.solution
	}
	isForLastBranch := outcome.from == t.lastBranch().position || t.original == nil
	if t.isSearching() && isForLastBranch && !errors.Is(outcome.err, context.Canceled) {
		t.solution, t.solveErr = outcome.solution, outcome.err
		t.lastBranch().skipped = new(big.Int)
	}
}

// discardBranchesAfter discards the player's moves after the given move count.
func (t *timeline) discardBranchesAfter(moves *big.Int) {
	for moves.Sign() >= 0 && moves.Cmp(t.lastBranch().first) < 0 {
		t.branches = t.branches[:len(t.branches)-1]
		t.resetSolution()
		t.moveCount, t.position = t.lastBranch().first, t.lastBranch().position
	}
}

// goTo goes to the position after moves, and reports whether that position is known.
func (t *timeline) goTo(moves *big.Int) bool {
	position, ok := t.lastBranch().position, moves.Cmp(t.lastBranch().first) == 0
	if t.solution != nil && moves.Sign() >= 0 {
		position, ok = t.solution.Position(t.toSolutionIndex(moves))
	}
	if ok {
		t.moveCount, t.position = moves, position
	}
	return ok
}

func (t *timeline) playMove(from, to hanoi.Peg) error {
	position, err := t.puzzle.Rule().Apply(t.position, hanoi.Move{From: from, To: to})
	if err != nil {
		return err
	}
	hint, ok := t.nextMove()
	t.moveCount, t.position = new(big.Int).Add(t.moveCount, one), position
	if !ok || hint.From != from || hint.To != to {
		t.branches = append(t.branches, branch{position: position, first: t.moveCount})
		t.resetSolution()
	}
	return nil
}
