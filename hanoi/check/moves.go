package check

import (
	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/internal/tree"
)

// readMoves returns the list of moves that come without text.
func (d *document) readMoves(moves []hanoi.Move) *list {
	const movesPerCancellationCheck = 1 << 16
	l, start := d.newFormattedList(), d.puzzle.Start()
	l.firstLine, l.lastLine = int64(min(len(moves), 1)), int64(len(moves))
	toReplayPeg := func(peg hanoi.Peg) tree.Peg {
		if int(peg) >= start.Pegs() {
			return replay.InvalidPeg
		}
		return tree.Peg(peg)
	}
	for i, given := range moves {
		if i%movesPerCancellationCheck == 0 && d.ctx.Err() != nil {
			break
		}
		m := tree.NewMove(given.Disk, toReplayPeg(given.From), toReplayPeg(given.To))
		if given.Disk < 0 || given.Disk > start.Disks() {
			m.Disk = replay.InvalidDisk
		}
		l.applyMove(m, int64(i+1), func() string {
			if m.Disk == replay.InvalidDisk || max(m.From, m.To) == replay.InvalidPeg {
				return ", " + given.String()
			}
			return l.describePlainMove(m)
		})
	}
	return l
}
