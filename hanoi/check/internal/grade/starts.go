package grade

import (
	"cmp"
	"slices"

	"example.com/towers/hanoi/check/internal/buffer"
	"example.com/towers/hanoi/check/internal/parse"
	"example.com/towers/hanoi/check/internal/replay"
)

// A run is the replay of a reading from one of its moves. Moves count from 0.
type run struct {
	start     int
	column    parse.DiskColumn
	firstDisk int // the number of the smallest disk

	legalCount int
	// endsAtGoal means that every move is legal, and that the last reaches the goal.
	endsAtGoal bool
	// extra is the first possible start of another list that the run reaches at the goal, or 0. The moves
	// from there on may be a summary or a correction, so neither verdict is safe.
	extra int
}

func (r *run) isSolved() bool { return r.endsAtGoal && r.extra == 0 }

func compareRuns(a, b *run) int {
	return cmp.Or(compareBool(a.isSolved(), b.isSolved()), cmp.Compare(a.extra, b.extra), cmp.Compare(a.legalCount, b.legalCount),
		cmp.Compare(a.start, b.start), cmp.Compare(a.firstDisk, b.firstDisk))
}

// A startFinder replays a reading from each possible start.
type startFinder struct {
	starts  []int32
	columns []parse.DiskColumn
	runs    []run // for each of starts
}

// findBestRun returns the run that solves the puzzle, or else has the most legal moves. It leaves that
// run's disks in the records, and its legal moves on the board.
func (f *startFinder) findBestRun(r *parse.Reading, board *replay.Board) (best run) {
	board.ReserveTentative(len(r.Moves))
	f.starts = r.AppendStarts(f.starts[:0])
	f.columns = r.AppendDiskColumns(f.columns[:0], f.starts)
	f.runs = append(buffer.Reset(f.runs, len(f.starts)), make([]run, len(f.starts))...)
	firstDisks := []int{0, 1}
	if !r.HasZero() {
		firstDisks = firstDisks[1:]
	}
	best.legalCount = -1
	for _, firstDisk := range firstDisks {
		for i := range slices.Backward(f.starts) {
			if f.replayFrom(r, board, i, firstDisk); compareRuns(&f.runs[i], &best) > 0 {
				best = f.runs[i]
			}
		}
	}
	replayedCount := len(board.TentativeMoves())
	if best != f.runs[0] {
		board.Rollback()
		replayedCount = 0
	}
	for k := best.start + replayedCount; k < len(r.Moves); k++ {
		r.AssignDisk(r.Move(k), best.column)
		if k < best.start+best.legalCount {
			board.ApplyTentatively(r.ResolveMove(r.Move(k), best.firstDisk))
		}
	}
	return best
}

// replayFrom computes run i. The later runs must be known.
func (f *startFinder) replayFrom(r *parse.Reading, board *replay.Board, i, firstDisk int) {
	board.Rollback()
	current := &f.runs[i]
	*current = run{start: int(f.starts[i]), column: f.columns[i], firstDisk: firstDisk}
	next := i + 1
	for k := current.start; k < len(r.Moves); k++ {
		if next < len(f.starts) && k == int(f.starts[next]) {
			if current.extra == 0 && board.IsAtGoal() {
				current.extra = k
			}
			// Back at the start, it continues as that later run does. This keeps the time linear.
			if later := &f.runs[next]; later.column == current.column && board.IsAtStart() {
				current.legalCount, current.endsAtGoal, current.extra = current.legalCount+later.legalCount, later.endsAtGoal, cmp.Or(current.extra, later.extra)
				return
			}
			next++
		}
		r.AssignDisk(r.Move(k), current.column)
		if !board.ApplyTentatively(r.ResolveMove(r.Move(k), firstDisk)) {
			return
		}
		current.legalCount++
	}
	current.endsAtGoal = board.IsAtGoal()
}
