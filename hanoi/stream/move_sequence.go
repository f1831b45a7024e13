package stream

import (
	"sync"

	"example.com/towers/hanoi/internal/tree"
)

// maxSequenceMoves keeps the disks of a move sequence within a uint16.
const maxSequenceMoves = 1<<16 - 1

// A moveSequence is the moves of a normalized transfer. Decoding moves from the tree takes much
// longer than rendering them, so it is done once for all transfers with that normal form.
type moveSequence struct {
	pegPairs [][2]tree.Peg // each distinct source and target, as roles
	moves    []sequenceMove
}

type sequenceMove struct {
	pegPair uint16 // index into pegPairs
	disk    uint16 // from 0
}

func newMoveSequence(t tree.Transfer, pegCount int) *moveSequence {
	s := &moveSequence{moves: make([]sequenceMove, 0, t.Len())}
	pairIndexes := make([]uint16, pegCount*pegCount) // from 1
	for m := range t.Moves() {
		index := &pairIndexes[int(m.From)*pegCount+int(m.To)]
		if *index == 0 {
			s.pegPairs = append(s.pegPairs, [2]tree.Peg{m.From, m.To})
			*index = uint16(len(s.pegPairs))
		}
		s.moves = append(s.moves, sequenceMove{*index - 1, uint16(m.Disk - 1)})
	}
	return s
}

// A sequenceCache shares the move sequences of a job among its workers.
type sequenceCache struct {
	pegCount int

	mutex     sync.Mutex
	sequences map[tree.Transfer]*moveSequence
}

func (c *sequenceCache) getSequence(t tree.Transfer) *moveSequence {
	t = t.Normalize()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	s := c.sequences[t]
	if s == nil {
		if c.sequences == nil {
			c.sequences = map[tree.Transfer]*moveSequence{}
		}
		s = newMoveSequence(t, c.pegCount)
		c.sequences[t] = s
	}
	return s
}
