package stream

import (
	"errors"
	"fmt"
	"io"
	"math/big"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/message"
	"example.com/towers/hanoi/internal/template"
	"example.com/towers/hanoi/notation"
	"example.com/towers/hanoi/stream/internal/resume"
)

// ErrMismatch is returned by [Job.Resume] if the existing output is not a prefix of the job's.
var ErrMismatch = resume.ErrMismatch

// A Job is the text of a solution, or of a range of its moves. Only Solution must be set.
//
// A job calls Progress and the Write method of its destination only from the goroutine that runs it.
type Job struct {
	Solution *hanoi.Solution
	// Format is the letters format if nil.
	Format *notation.Format
	// First and Last are the numbers of the moves to write; nil is the solution's
	// own first or last. Last is First-1 for no moves.
	First, Last *big.Int
	// OmitHeader leaves out the format's header line.
	OmitHeader bool
	// Progress, if set, receives the number of bytes as they are written, or verified by
	// [Job.Resume].
	Progress func(bytes int)
	// RepeatHeader makes [Job.Shard] keep the header in every part, not only in the first.
	RepeatHeader bool
}

var one = big.NewInt(1)

// Normalize returns the job with the default of every nil field filled in, or an error if the job
// is invalid.
func (j Job) Normalize() (Job, error) {
	if j.Solution == nil {
		return j, errors.New("the job has no solution")
	}
	pegs, length := j.Solution.Start().Pegs(), j.Solution.Len()
	if j.Format == nil {
		j.Format, _ = notation.NewFormat("letters", pegs) // the solution's peg count is valid
	}
	if j.Progress == nil {
		j.Progress = func(int) {}
	}
	if j.First == nil {
		j.First = big.NewInt(1)
	}
	if j.Last == nil {
		j.Last = length
	}
	switch labelCount := len(j.template().Labels()); {
	case labelCount != pegs:
		return j, fmt.Errorf("the format has %d pegs, but the solution has %d", labelCount, pegs)
	case j.First.Sign() < 1:
		return j, errors.New("the range starts before move 1: moves count from 1")
	case j.Last.Cmp(length) > 0:
		return j, fmt.Errorf("the range ends after the last move, which is %s", message.AbbreviateNumber(length))
	case j.countMoves().Sign() < 0:
		return j, errors.New("the range ends before it starts")
	}
	return j, nil
}

// Len returns the number of moves that the job writes, or an error if the job is invalid.
func (j Job) Len() (*big.Int, error) {
	j, err := j.Normalize()
	if err != nil {
		return nil, err
	}
	return j.countMoves(), nil
}

func (j Job) countMoves() *big.Int {
	moves := new(big.Int).Sub(j.Last, j.First)
	return moves.Add(moves, one)
}

func (j Job) template() *template.Template { return (*template.Template)(j.Format) }

func (j Job) header() string {
	if j.OmitHeader {
		return ""
	}
	return j.Format.Header()
}

// Shard returns part i, from 1, of the job split into parts that differ by at most one move.
// Unless RepeatHeader is set, the parts in order are exactly the job's bytes. The result is
// normalized.
func (j Job) Shard(i, parts int) (Job, error) {
	j, err := j.Normalize()
	if err != nil {
		return j, err
	}
	if i < 1 || i > parts {
		return j, fmt.Errorf("there is no shard %d of %d: they count from 1", i, parts)
	}
	getFirstMove := func(part int) *big.Int {
		k := j.countMoves()
		k.Mul(k, big.NewInt(int64(part)))
		k.Quo(k, big.NewInt(int64(parts)))
		return k.Add(k, j.First)
	}
	first, next := getFirstMove(i-1), getFirstMove(i)
	j.First = first
	j.Last = next.Sub(next, one)
	j.OmitHeader = j.OmitHeader || i > 1 && !j.RepeatHeader
	return j, nil
}

// WriteTo writes the job to w, and returns the number of bytes written.
func (j Job) WriteTo(w io.Writer) (int64, error) { return j.Resume(w, nil) }

// Resume completes an interrupted job. It reads the existing output to its end, verifies that it
// is a prefix of the job's, and writes the rest to w. If it is not, the error is [ErrMismatch]
// and nothing is written. A nil reader is empty.
//
// If existing is an [io.Seeker], it may also be a prefix of the text of
// [hanoi.Solution.Alternative], which is then continued.
func (j Job) Resume(w io.Writer, existing io.Reader) (int64, error) {
	return resume.TrySolutions(j.Solution, existing, func(solution *hanoi.Solution) (int64, error) {
		j.Solution = solution
		return newEnvironment().resume(j, w, existing)
	})
}
