// Package check replays a list of moves, in whatever notation it is written, and gives a verdict.
// It reads any amount of text in bounded memory.
//
// The replay chooses only the notation and the start of the list. The list runs to the end of the
// answer, and from its first move on, whatever could be a move is replayed or explained. Otherwise the
// verdict is unreadable, with the line. No reader of free text is exact, but [Options.Format] is.
package check

// # Outline
//
// The stages are packages under internal/, and each imports only those above it.
//
//	replay    applies moves, and diagnoses failures
//	input     decodes the text, and buffers a window of it
//	token     splits a section into clauses and tokens
//	section   selects the sections that may be the answer, by their markers
//	parse     finds the moves of one notation
//	verify    accounts for everything that is not a move
//	grade     proposes notations, and selects the best
//	fastpath  replays text like that already verified
//
// This package drives them. document.go reads the chunks of a text, body.go grades a section in memory,
// and stream.go the rest of a long one. list.go replays the moves, and verdict.go and report.go describe
// the outcome.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check/internal/grade"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/internal/template"
	"example.com/towers/hanoi/notation"
)

// Options say how a list is written, and which moves it may make. With the zero value, the notation
// is inferred from the list, and every move is allowed.
type Options struct {
	// Labels name the pegs.
	Labels []string
	// Format, a name or template for [notation.NewFormat], is the only form that a line may have.
	Format string
	// Rule says which moves are allowed. For [NewForPuzzle] it must be zero or the puzzle's.
	Rule hanoi.Rule
	// Pattern is a template such as "[{disk}, {from}, {to}]". The moves are its matches, and the
	// text after the first is verified as usual. It may omit {from} if it has {disk}, and {step}
	// matches any number. Letter case, white space and quotes do not matter.
	Pattern string

	// StepColumn applies [notation.Format.WithStepColumn] to Format. With OmitHeader the list must
	// not have that format's header, and with RepeatHeader it may have it again, as joined shards do.
	StepColumn, OmitHeader, RepeatHeader bool
	// Trace fills in [Result.Trace].
	Trace bool
}

// A Checker grades lists for one puzzle. It is safe for concurrent use. Only [New] and
// [NewForPuzzle] return a usable one.
type Checker struct {
	puzzle  *replay.Puzzle
	config  *grade.Config
	pattern []template.Segment
	options Options
	format  *notation.Format // it names the pegs, and with Options.Format it is the only one allowed

	// Tests change these.
	usesFastPath bool
	maxHeadBytes int
	// maxBytesWithoutProgress is how much text may pass without extending a legal list.
	maxBytesWithoutProgress int64
	// maxLegalMoves ends an endless list of legal moves.
	maxLegalMoves int64
}

// New returns a checker for the lists that lead from start to goal. It never searches. It fails with
// [hanoi.ErrUnreachable] if a formula shows that there can be no such list.
func New(start, goal hanoi.Position, options Options) (*Checker, error) {
	puzzle, err := hanoi.NewPuzzle(start, goal, options.Rule)
	if err != nil {
		return nil, err
	}
	return NewForPuzzle(puzzle, options)
}

// NewForPuzzle is [New] for an existing puzzle, whose cached results it shares.
func NewForPuzzle(puzzle *hanoi.Puzzle, options Options) (*Checker, error) {
	start := puzzle.Start()
	if options.Rule != (hanoi.Rule{}) && !slices.Equal(options.Rule.Moves(start.Pegs()), puzzle.Rule().Moves(start.Pegs())) {
		return nil, errors.New("the Rule of the options differs from that of the puzzle: leave it zero")
	}
	if puzzle.Rule() != (hanoi.Rule{}) {
		if _, err := puzzle.KnownDistance(start); errors.Is(err, hanoi.ErrUnreachable) {
			return nil, err
		}
	}
	format, err := notation.NewFormat(cmp.Or(options.Format, "letters"), start.Pegs(), options.Labels...)
	if err == nil && options.StepColumn {
		format, err = format.WithStepColumn()
	}
	if err != nil {
		return nil, err
	}
	if err := validateFormat((*template.Template)(format)); err != nil {
		return nil, err
	}
	const extraMoves = 1 << 28
	positionCount := min(math.Pow(float64(start.Pegs()), float64(start.Disks())), 1<<62)
	c := &Checker{
		puzzle: replay.NewPuzzle(puzzle), options: options, format: format,
		usesFastPath: true, maxHeadBytes: maxHeadBytes, maxBytesWithoutProgress: 64 << 20, maxLegalMoves: int64(math.Round(positionCount)) + extraMoves,
	}
	if c.options.Labels = nil; len(options.Labels) > 0 {
		c.options.Labels = format.Labels()
	}
	if c.pattern, err = parsePattern(options); err != nil {
		return nil, err
	}
	if c.config, err = grade.NewConfig(c.puzzle, c.options.Labels, c.pattern); err != nil {
		return nil, err
	}
	return c, nil
}

func parsePattern(options Options) ([]template.Segment, error) {
	switch {
	case options.Pattern == "":
		return nil, nil
	case options.Format != "":
		return nil, errors.New("a list is checked by a format or by a pattern, not both")
	}
	format, err := notation.NewFormat(options.Pattern, 3)
	if err != nil {
		return nil, fmt.Errorf("the pattern: %w", err)
	}
	return (*template.Template)(format).Segments(), nil
}

func validateFormat(t *template.Template) error {
	if t.Count(template.From) == 0 || t.Count(template.To) == 0 {
		return errors.New("a format needs {from} and {to} to be checked")
	}
	if strings.ContainsAny(strings.TrimRight(t.String(), "\r\n")+strings.Join(t.EscapedLabels(), ""), "\r\n") {
		return errors.New("a move must fit on one line to be checked")
	}
	return nil
}

// documentPool reuses the memory of finished checks, since allocating it takes longer than
// checking a short list.
var documentPool = sync.Pool{New: func() any { return new(document) }}

// Check grades one list. Invalid text gets a verdict, not an error. The error is that of r, or
// [hanoi.ErrUnreachable] if a search shows that the puzzle has no solution.
func (c *Checker) Check(r io.Reader) (Result, error) { return c.CheckContext(context.Background(), r) }

// CheckContext is [Checker.Check], but returns the context's error once it is done, even while a
// Read of r blocks. On more than three pegs, the distances in a result can take a search.
func (c *Checker) CheckContext(ctx context.Context, r io.Reader) (Result, error) {
	return c.grade(ctx, makeCancellable(ctx, r), (*document).read)
}

// CheckMoves is [Checker.CheckContext] for moves without text. A move whose Disk is 0 takes the top disk of
// its source. The result's lines are the numbers of the moves.
func (c *Checker) CheckMoves(ctx context.Context, moves []hanoi.Move) (Result, error) {
	return c.grade(ctx, nil, func(d *document) *list { return d.readMoves(moves) })
}

// grade returns the result of the list that read makes of r, which may be nil.
func (c *Checker) grade(ctx context.Context, r io.Reader, read func(*document) *list) (Result, error) {
	if err := c.puzzle.Solvable(ctx); errors.Is(err, hanoi.ErrUnreachable) {
		return Result{}, err
	}
	d := documentPool.Get().(*document)
	defer documentPool.Put(d)
	d.reset(ctx, c, r)
	defer d.in.Reset(nil)
	l := read(d)
	if err := cmp.Or(ctx.Err(), d.in.Err()); err != nil {
		return Result{}, err
	}
	result := l.buildResult()
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	return result, nil
}

// MarshalText fails, so that a Checker is not silently saved as {}.
func (Checker) MarshalText() ([]byte, error) {
	return nil, errors.New("a check.Checker cannot be saved: save its Puzzle and its Options")
}
