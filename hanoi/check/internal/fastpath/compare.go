package fastpath

import (
	"bytes"
	"errors"
	"math/big"
	"strings"

	"example.com/towers/hanoi/check/internal/input"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/internal/template"
	"example.com/towers/hanoi/notation"
	"example.com/towers/hanoi/stream"
)

// InferFormat returns the format that prints the example's line exactly, or nil.
func InferFormat(e Example, pegNames []string) *notation.Format {
	text, isLine := strings.CutSuffix(e.FormatTemplate(), "\n")
	format, err := notation.NewFormat(text, len(pegNames), pegNames...)
	if !isLine || err != nil || strings.Contains(text, "\n") || int(max(e.Move.From, e.Move.To)) >= len(pegNames) {
		return nil
	}
	step := ""
	for _, f := range e.Fields {
		if f.Name == template.Step {
			step = e.Text[f.Start:f.End]
		}
	}
	if string((*template.Template)(format).AppendMove(nil, e.Move, step)) != e.Text {
		return nil
	}
	return format
}

// Compare replays the input for as long as it equals the solver's output from the current move on,
// in the given format, which may be nil. It discards that text, so the run's Size is 0.
func Compare(in *input.Buffer, format *notation.Format, r *replay.Replayer) Run {
	solution := r.FindMatchingSolution()
	if format == nil || solution == nil {
		return Run{}
	}
	c := comparer{in: in}
	job := stream.Job{Solution: solution, Format: format, First: big.NewInt(r.LegalMoveCount + 1), OmitHeader: true}
	_, _ = job.WriteTo(&c) // it fails at the first difference
	r.SkipSolutionMoves(solution, c.lineCount)
	return Run{Newlines: c.lineCount, LineCount: c.lineCount, EndsLine: true}
}

// A comparer consumes the input that equals the complete lines written to it.
type comparer struct {
	in        *input.Buffer
	lineCount int64
}

var errMismatch = errors.New("the input differs")

func (c *comparer) Write(expected []byte) (int, error) {
	const minWindowBytes = 16 << 10 // more than a line
	for rest := expected; len(rest) > 0; {
		window := c.in.Peek(min(len(rest), minWindowBytes))
		size := bytes.LastIndexByte(rest[:min(len(rest), len(window))], '\n') + 1
		if size == 0 || !bytes.Equal(window[:size], rest[:size]) {
			return len(expected) - len(rest), errMismatch
		}
		c.in.Discard(size)
		c.lineCount += int64(bytes.Count(rest[:size], []byte{'\n'}))
		rest = rest[size:]
	}
	return len(expected), nil
}
