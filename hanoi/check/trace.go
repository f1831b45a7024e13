package check

import "example.com/towers/hanoi/check/internal/replay"

// A tracedMove is a legal move as the text gives it, perhaps without its disk or its source.
type tracedMove struct {
	move replay.Move
	line int64
}

// isTracing reports whether the next legal move belongs in the trace. A distance has up to one
// decimal digit for every two disks, and all of them together are limited too.
func (l *list) isTracing() bool {
	const maxDistanceBytes = 256 << 20
	return l.options.Trace && !l.replayer.IsStopped && len(l.trace) < min(MaxTraceMoves, maxDistanceBytes/(1+l.puzzle.Start().Disks()/2))
}

func (l *list) addToTrace(m replay.Move, line int64) {
	if l.isTracing() {
		l.trace = append(l.trace, tracedMove{m, line})
	}
}

func (l *list) completeTrace() []TraceStep {
	var board replay.Board
	board.SetPosition(l.puzzle, l.puzzle.Start())
	steps, moves := make([]TraceStep, len(l.trace)), make([]replay.Move, len(l.trace))
	for i, traced := range l.trace {
		moves[i] = board.Complete(traced.move)
		board.ApplyTentatively(moves[i])
		steps[i] = TraceStep{Move: replay.ToPublicMove(moves[i]), Line: traced.line}
	}
	for i, distance := range l.puzzle.ComputeDistances(l.ctx, moves) {
		steps[i].Remaining = distance
	}
	return steps
}
