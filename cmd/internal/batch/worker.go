package batch

import (
	"encoding/json"
	"errors"
	"math/big"
	"strings"

	"example.com/towers/cmd/internal/lookup"
	"example.com/towers/cmd/internal/request"
	"example.com/towers/hanoi"
	"example.com/towers/hanoi/notation"
)

// A worker answers one row at a time, and caches the puzzles that may recur.
type worker struct {
	*sharedState
	chunk   *chunk
	decoder decoder
	row     row
	reply   []byte
	lookup  lookup.Lookup

	latestPuzzle *cachedPuzzle
	smallPuzzles map[request.PuzzleSpec]*cachedPuzzle
}

// A cachedPuzzle is a puzzle and the spec from which it was parsed.
type cachedPuzzle struct {
	spec request.PuzzleSpec
	*request.Puzzle
	encoder moveEncoder
}

func (w *worker) answerChunk(c *chunk) {
	w.chunk = c
	if c.err != nil {
		w.write("{")
		w.writeError(c.err)
	}
	for line := range strings.Lines(c.rows) {
		if line = trimRow(line); line != "" && w.ctx.Err() == nil {
			w.reply = c.publish(w.ctx, w.reply, false)
			w.answerRow(line)
		}
	}
	w.reply = c.publish(w.ctx, w.reply, true)
	w.chunk = nil
	if len(c.rows) > largeRowBytes {
		*w = worker{sharedState: w.sharedState} // release the grown buffers
	}
}

func (w *worker) answerRow(line string) {
	w.row = row{Defaults: w.defaults}
	err := w.decoder.decode(line, &w.row)
	w.write("{")
	if w.row.id != nil {
		w.write(`"id":`)
		w.reply = append(w.reply, w.row.id...)
		w.write(",")
	}
	start := len(w.reply)
	if err == nil {
		err = w.runOperation()
	}
	w.lookup.Solution = nil // a large solution must not stay reachable
	if err != nil {
		w.reply = w.reply[:start]
		w.writeError(err)
		return
	}
	w.write("}\n")
}

// runOperation appends the keys and values of the reply.
func (w *worker) runOperation() error {
	op, err := w.row.selectOperation()
	if err != nil {
		return err
	}
	if w.row.Disks == "" {
		return errors.New("disks is missing")
	}
	p, err := w.getPuzzle(w.row.PuzzleSpec)
	if err != nil {
		return err
	}
	return op.answer(w, p)
}

func (w *worker) getPuzzle(spec request.PuzzleSpec) (*cachedPuzzle, error) {
	const maxSmallPuzzles, maxSmallEndpointBytes = 512, 16
	if w.latestPuzzle != nil && w.latestPuzzle.spec == spec {
		return w.latestPuzzle, nil
	}
	if p := w.smallPuzzles[spec]; p != nil {
		w.latestPuzzle = p
		return p, nil
	}
	if p := w.largePuzzle.Load(); p != nil && p.spec == spec {
		w.chunk.waitForMemoryGate(w.ctx)
		return p, nil
	}
	parsed, err := spec.Parse()
	if err != nil {
		return nil, err
	}
	p := &cachedPuzzle{spec, parsed, newMoveEncoder(parsed.Labels)}
	if isLargePuzzle(parsed) {
		w.chunk.waitForMemoryGate(w.ctx)
		w.largePuzzle.Store(p)
		return p, nil
	}
	w.latestPuzzle = p
	if len(spec.From)+len(spec.To) <= maxSmallEndpointBytes && isSmallPuzzle(parsed) {
		if w.smallPuzzles == nil || len(w.smallPuzzles) == maxSmallPuzzles {
			w.smallPuzzles = map[request.PuzzleSpec]*cachedPuzzle{}
		}
		w.smallPuzzles[spec] = p
	}
	return p, nil
}

// isLargePuzzle reports whether the solution or the replies may take megabytes. Under a rule, a
// search can return a million moves for a dozen disks.
func isLargePuzzle(p *request.Puzzle) bool {
	diskCount := p.Start().Disks()
	mayHaveLongPath := len(p.Labels) > 3 && p.Rule() != hanoi.Rule{}
	return diskCount > 2000 || diskCount > 10 && mayHaveLongPath
}

// isSmallPuzzle reports whether hundreds of such puzzles take little memory.
func isSmallPuzzle(p *request.Puzzle) bool {
	diskCount := p.Start().Disks()
	return diskCount <= 7 || diskCount <= 64 && p.Rule() == hanoi.Rule{}
}

func (w *worker) write(text string) { w.reply = append(w.reply, text...) }

// writeCount writes null for nil, and otherwise a string, since count may be too large for a float.
func (w *worker) writeCount(count *big.Int) {
	if count == nil {
		w.write("null")
		return
	}
	w.write(`"`)
	w.reply = notation.AppendNumber(w.reply, count)
	w.write(`"`)
}

func (w *worker) writeError(err error) {
	w.hasBadRow.Store(true)
	message, _ := json.Marshal(err.Error()) // a string cannot fail
	w.write(`"error":` + string(message) + "}\n")
}
