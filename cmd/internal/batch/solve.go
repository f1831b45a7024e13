package batch

import (
	"bytes"
	"fmt"
	"math/big"

	"example.com/towers/cmd/internal/message"
	"example.com/towers/hanoi"
	"example.com/towers/hanoi/notation"
	"example.com/towers/hanoi/stream"
)

// minJobMoves is the length from which a solution repays the setup of a stream.Job.
const minJobMoves = 128

// answerSolve writes the lines of the format jsonl as the elements of an array.
func (w *worker) answerSolve(p *cachedPuzzle) error {
	s, err := p.Solution(w.ctx)
	if err != nil {
		return err
	}
	moveCount, hasPositions := s.Len(), w.row.keys&positionsKey != 0
	if moveCount.Cmp(big.NewInt(maxReplyMoves)) > 0 {
		return newSizeError(s)
	}
	w.write(`"solution":[`)
	if hasPositions || moveCount.Int64() < minJobMoves {
		err = w.writeEachMove(s, p.encoder, hasPositions)
	} else {
		err = w.writeJob(stream.Job{Solution: s, Format: p.encoder.format})
	}
	w.closeArray()
	return err
}

func newSizeError(s *hanoi.Solution) error {
	return fmt.Errorf("the solution has %s moves, and a reply holds at most %d moves and %d MiB: use towers solve",
		message.AbbreviateNumber(s.Len()), maxReplyMoves, maxReplyBytes>>20)
}

func (w *worker) writeJob(job stream.Job) error {
	size, err := job.Size()
	if err != nil {
		return err
	}
	if size.Int64() > maxReplyBytes {
		return newSizeError(job.Solution)
	}
	w.reserveReplyBuffer(size.Int64())
	_, err = job.WriteTo(arrayWriter{w})
	return err
}

// writeEachMove estimates the size from the first label and the start, and so checks it again as it
// writes: other labels may be much longer.
func (w *worker) writeEachMove(s *hanoi.Solution, encoder moveEncoder, hasPositions bool) error {
	position, bytesPerMove := s.Start(), len(encoder.appendMove(nil, hanoi.Move{Disk: 1}))
	if hasPositions {
		bytesPerMove += len(notation.Stacks(position))
	}
	estimatedBytes := s.Len().Int64() * int64(bytesPerMove)
	if estimatedBytes > maxReplyBytes {
		return newSizeError(s)
	}
	w.reserveReplyBuffer(estimatedBytes)
	start, isLarge := len(w.reply), false
	for m := range s.Moves() {
		w.reply = encoder.appendOpenMove(w.reply, m)
		if hasPositions {
			position, _ = position.Apply(m) // it is legal
			w.write(`,"position":`)
			w.write(notation.Stacks(position))
		}
		w.write("},")
		switch size := len(w.reply) - start; {
		case size > maxReplyBytes:
			return newSizeError(s)
		case size > largeRowBytes && !isLarge:
			isLarge = true
			w.chunk.waitForMemoryGate(w.ctx)
		}
	}
	return nil
}

// An arrayWriter appends JSON Lines to the reply, with a comma for each newline.
type arrayWriter struct{ *worker }

func (w arrayWriter) Write(text []byte) (int, error) {
	start := len(w.reply)
	w.reply = append(w.reply, text...)
	for rest := w.reply[start:]; ; {
		i := bytes.IndexByte(rest, '\n')
		if i < 0 {
			return len(text), nil
		}
		rest[i], rest = ',', rest[i+1:]
	}
}
