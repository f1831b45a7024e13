package batch

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/towers/cmd/internal/message"
	"example.com/towers/hanoi/notation"
)

type operation struct {
	name               string
	required, optional keySet
	answer             func(*worker, *cachedPuzzle) error
}

var operations = []operation{
	{"count", 0, 0, (*worker).answerCount},
	{"move", kKey, 0, (*worker).answerMove},
	{"position", kKey, 0, (*worker).answerPosition},
	{"locate", positionKey, 0, (*worker).answerLocate},
	{"hint", 0, 0, (*worker).answerHint},
	{"next", 0, 0, (*worker).answerNext},
	{"solve", 0, positionsKey, (*worker).answerSolve},
	{"check", textKey, patternKey | traceKey, (*worker).answerCheck},
}

// ListOperations returns the names of the operations.
func ListOperations() (names []string) {
	for _, op := range operations {
		names = append(names, op.name)
	}
	return names
}

// selectOperation returns the row's operation, if the row has exactly the keys for it.
func (r *row) selectOperation() (*operation, error) {
	name := strings.ToLower(r.Op)
	if r.hasNullText && (name == "" || name == "check") {
		r.keys |= textKey
	}
	switch {
	case name != "":
	case r.keys&(textKey|patternKey|traceKey) != 0:
		name = "check"
	case r.keys != 0:
		return nil, errors.New("op is missing")
	default:
		name = "count"
	}
	i := slices.IndexFunc(operations, func(op operation) bool { return op.name == name })
	if i < 0 {
		return nil, fmt.Errorf("unknown op %s: use one of %s", message.Quote(name), strings.Join(ListOperations(), ", "))
	}
	op := &operations[i]
	missing, unused := op.required&^r.keys, r.keys&^(op.required|op.optional)
	switch {
	case missing != 0:
		return nil, fmt.Errorf("%v is missing, which op %s takes", missing, name)
	case unused == positionKey:
		return nil, fmt.Errorf("op %s does not use position: it starts from the key from", name)
	case unused != 0:
		return nil, fmt.Errorf("op %s does not use %v", name, unused)
	}
	return op, nil
}

func (w *worker) answerCount(p *cachedPuzzle) error {
	count, err := p.Len(w.ctx)
	w.write(`"count":`)
	w.writeCount(count)
	return err
}

func (w *worker) prepareLookup(p *cachedPuzzle) (err error) {
	w.lookup.Labels = p.Labels
	w.lookup.Solution, err = p.Solution(w.ctx)
	return err
}

func (w *worker) answerMove(p *cachedPuzzle) error {
	if err := w.prepareLookup(p); err != nil {
		return err
	}
	m, err := w.lookup.FindMove(w.row.k)
	w.write(`"move":`)
	w.reply = p.encoder.appendMove(w.reply, m)
	return err
}

func (w *worker) answerPosition(p *cachedPuzzle) error {
	if err := w.prepareLookup(p); err != nil {
		return err
	}
	position, err := w.lookup.FindPosition(w.row.k)
	w.write(`"position":`)
	w.write(notation.Stacks(position))
	return err
}

func (w *worker) answerLocate(p *cachedPuzzle) error {
	if err := w.prepareLookup(p); err != nil {
		return err
	}
	k, err := w.lookup.FindIndex(w.row.position)
	w.write(`"k":`)
	w.writeCount(k)
	return err
}

func (w *worker) answerHint(p *cachedPuzzle) error {
	m, remaining, err := p.BestMove(w.ctx, p.Start())
	w.write(`"move":`)
	w.reply = p.encoder.appendMove(w.reply, m)
	w.write(`,"remaining":`)
	w.writeCount(remaining)
	return err
}

// The limits on one reply.
const maxReplyMoves, maxReplyBytes = 1 << 20, 64 << 20

// reserveReplyBuffer passes the memory gate if size is large, and grows the reply buffer.
func (w *worker) reserveReplyBuffer(size int64) {
	if size > largeRowBytes {
		w.chunk.waitForMemoryGate(w.ctx)
		w.reply = slices.Grow(w.reply, int(size+size/8))
	}
}

func (w *worker) closeArray() { w.reply = append(bytes.TrimSuffix(w.reply, []byte(",")), ']') }

func (w *worker) answerNext(p *cachedPuzzle) error {
	size := int64(len(p.Moves(p.Start()))) * int64(len(notation.Stacks(p.Start())))
	if size > maxReplyBytes {
		return fmt.Errorf("the positions take %d MiB, and a reply holds at most %d", size>>20, maxReplyBytes>>20)
	}
	w.reserveReplyBuffer(size)
	steps, err := p.Next(w.ctx, p.Start())
	w.write(`"next":[`)
	for _, step := range steps {
		w.reply = p.encoder.appendOpenMove(w.reply, step.Move)
		w.write(`,"position":` + notation.Stacks(step.Position) + `,"remaining":`)
		w.writeCount(step.Remaining)
		w.write("},")
	}
	w.closeArray()
	return err
}

func (w *worker) answerCheck(p *cachedPuzzle) error {
	checker, err := p.Checker()
	if err != nil {
		return err
	}
	if p.spec.Trace {
		const maxExpansion = 20 // from "AC " to an element of the trace
		if len(w.row.text)*maxExpansion > 16*largeRowBytes {
			w.chunk.waitForMemoryGate(w.ctx)
		}
	}
	result, err := checker.CheckContext(w.ctx, bytes.NewReader(w.row.text))
	if err != nil {
		return err
	}
	// Splice the report's keys into the reply's object.
	start := len(w.reply)
	w.reply = result.AppendReport(w.reply, "")
	w.reply = slices.Delete(w.reply[:len(w.reply)-1], start, start+1)
	return nil
}
