// Package request parses a puzzle as the options of a command or the keys of a batch row give it.
package request

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"sync"

	"example.com/towers/cmd/internal/message"
	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check"
	"example.com/towers/hanoi/notation"
)

// A PuzzleSpec is the unparsed options. An empty field has its default, except Disks.
type PuzzleSpec struct {
	Disks, Pegs, From, To, Rule, Format, Header, Pattern string
	// Labels is one row of CSV.
	Labels            string
	StepColumn, Trace bool
}

// A FieldError is an invalid value of one field of a [PuzzleSpec].
type FieldError struct {
	Field string
	Err   error
}

func (e FieldError) Error() string { return e.Field + ": " + e.Err.Error() }
func (e FieldError) Unwrap() error { return e.Err }

// A Puzzle is a hanoi.Puzzle with the user's notation. It is safe for concurrent use.
type Puzzle struct {
	*hanoi.Puzzle
	Format                   *notation.Format
	Labels                   []string
	OmitHeader, RepeatHeader bool
	// Checker returns the checker for the puzzle's move lists.
	Checker func() (*check.Checker, error)
}

// ListHeaderModes returns the valid values of the field Header.
func ListHeaderModes() []string { return []string{"first", "each", "none"} }

// Parse validates the spec and returns its puzzle, which is not yet solved.
func (s PuzzleSpec) Parse() (*Puzzle, error) {
	diskCount, err := ParseCount(s.Disks, hanoi.MaxDisks)
	if err != nil {
		return nil, fmt.Errorf("the number of disks: %w", err)
	}
	format, customLabels, err := s.parseFormat()
	if err != nil {
		return nil, err
	}
	header := strings.ToLower(s.Header)
	if header != "" && !slices.Contains(ListHeaderModes(), header) {
		return nil, FieldError{"header", fmt.Errorf("%s is not first, each or none", message.Quote(s.Header))}
	}
	p := &Puzzle{Format: format, Labels: format.Labels(), OmitHeader: header == "none", RepeatHeader: header == "each"}
	start, err := parseEndpoint(s.From, diskCount, p.Labels, hanoi.A)
	if err != nil {
		return nil, FieldError{"from", err}
	}
	goal, err := parseEndpoint(s.To, diskCount, p.Labels, hanoi.Peg(len(p.Labels)-1))
	if err != nil {
		return nil, FieldError{"to", err}
	}
	rule, err := notation.ParseRule(cmp.Or(s.Rule, "any"), p.Labels)
	if err != nil {
		return nil, FieldError{"rule", err}
	}
	p.Checker = sync.OnceValues(func() (*check.Checker, error) {
		return check.NewForPuzzle(p.Puzzle, check.Options{
			Labels: customLabels, Format: s.Format, Pattern: s.Pattern, Trace: s.Trace,
			StepColumn: s.StepColumn, OmitHeader: p.OmitHeader, RepeatHeader: p.RepeatHeader,
		})
	})
	p.Puzzle, err = hanoi.NewPuzzle(start, goal, rule)
	return p, err
}

// parseFormat also returns the labels that the user gave, if any.
func (s PuzzleSpec) parseFormat() (format *notation.Format, customLabels []string, err error) {
	var pegs big.Int
	if err := notation.ParseNumber(&pegs, cmp.Or(s.Pegs, "3")); err != nil {
		return nil, nil, FieldError{"pegs", err}
	}
	if !pegs.IsInt64() || pegs.Int64() < 3 || pegs.Int64() > hanoi.MaxPegs {
		return nil, nil, FieldError{"pegs", fmt.Errorf("the number must be from 3 to %d, not %s", hanoi.MaxPegs, message.AbbreviateNumber(&pegs))}
	}
	if customLabels, err = SplitLabels(s.Labels); err != nil {
		return nil, nil, FieldError{"labels", err}
	}
	format, err = notation.NewFormat(cmp.Or(s.Format, "letters"), int(pegs.Int64()), customLabels...)
	if err == nil && s.StepColumn {
		if format, err = format.WithStepColumn(); err != nil {
			err = FieldError{"step-column", err}
		}
	}
	return format, customLabels, err
}

func parseEndpoint(text string, diskCount int, labels []string, defaultPeg hanoi.Peg) (hanoi.Position, error) {
	if text == "" {
		return hanoi.Stacked(diskCount, len(labels), defaultPeg)
	}
	return notation.ParseEndpoint(text, diskCount, labels)
}

// ParseCount parses an integer from 0 to limit.
func ParseCount(text string, limit int) (int, error) {
	var n big.Int
	if err := notation.ParseNumber(&n, text); err != nil {
		return 0, err
	}
	if !n.IsInt64() || n.Int64() > int64(limit) {
		return 0, fmt.Errorf("%s is above the limit of %d", message.Quote(text), limit)
	}
	return int(n.Int64()), nil
}
