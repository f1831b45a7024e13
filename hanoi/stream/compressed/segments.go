package compressed

import (
	"math/big"
	"slices"

	"example.com/towers/hanoi/internal/template"
	"example.com/towers/hanoi/internal/tree"
	"example.com/towers/hanoi/stream"
)

// frameLimits are sizes in bytes of text.
type frameLimits struct {
	// Several common decoders stop after the first frame without an error, so a text that they could
	// hold in memory is never split.
	maxSingleFrameBytes int64
	// Hashing a segment takes milliseconds, and the first occurrences of its blocks take a few KiB.
	maxSegmentBytes int
}

func getDefaultLimits() frameLimits { return frameLimits{1 << 30, 64 << 20} }

// A segment is a range of the job's moves that gets its own frames, optionally with the header.
type segment struct {
	moveOffset, moveCount uint64
	hasHeader             bool
	transfers             []tree.Transfer // nil if the text is not expected to repeat
}

// getSegmentJob returns the job that prints a segment.
func (e *encoder) getSegmentJob(p segment) stream.Job {
	first := new(big.Int).Add(e.job.First, new(big.Int).SetUint64(p.moveOffset))
	last := new(big.Int).Add(first, new(big.Int).SetUint64(p.moveCount))
	last.Sub(last, big.NewInt(1))
	return stream.Job{Solution: e.job.Solution, Format: e.job.Format, First: first, Last: last, OmitHeader: !p.hasHeader}
}

// iterateSegments yields a segment for each long transfer, and one for the short transfers between
// two long ones. A segment's transfers are valid until the next is yielded.
func (e *encoder) iterateSegments(yield func(segment) bool) {
	const maxShortTransfers = 1 << 16
	hasHeader := e.job.Format.Header() != "" && !e.job.OmitHeader
	if e.template.Count(template.Step) > 0 || e.isSingleFrame {
		whole := segment{moveCount: e.moves, hasHeader: hasHeader}
		if e.template.Count(template.Step) == 0 {
			whole.transfers = slices.Collect(tree.LimitMoves(e.job.Solution.Transfers(e.job.First, 1<<30), e.moves))
		}
		yield(whole)
		return
	}
	if hasHeader && !yield(segment{hasHeader: true}) {
		return
	}
	limit := max(e.maxSegmentBytes/e.lineSize, 1)
	var p segment
	yieldSegment := func() bool {
		shouldContinue := p.moveCount == 0 || yield(p)
		p = segment{moveOffset: p.moveOffset + p.moveCount, transfers: p.transfers[:0]}
		return shouldContinue
	}
	for t := range tree.LimitMoves(e.job.Solution.Transfers(e.job.First, limit), e.moves) {
		isLong := t.Len() > uint64(limit/8)
		isFull := p.moveCount > uint64(limit) || len(p.transfers) == maxShortTransfers
		if (isLong || isFull) && !yieldSegment() {
			return
		}
		p.transfers = append(p.transfers, t)
		p.moveCount += t.Len()
		if isLong && !yieldSegment() {
			return
		}
	}
	yieldSegment()
}
