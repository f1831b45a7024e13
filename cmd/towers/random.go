package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/towers/cmd/internal/exit"
	"example.com/towers/cmd/internal/message"
	"example.com/towers/cmd/internal/request"
	"example.com/towers/hanoi"
	"example.com/towers/hanoi/notation"
)

type randomOptions struct {
	puzzleOptions
	count, distance, seed string
	unique                bool
}

func newRandomCommand() *cobra.Command {
	var g randomOptions
	cmd := &cobra.Command{
		Use:   "random N",
		Short: "Print random puzzles as rows for batch",
		Long: `Print random puzzles as JSON Lines that "towers batch" takes. Without --from the
start is random, and without --to the goal is. The exit status is 1 if no puzzle has
the --distance, or if too few exist for --unique.`,
		Example: "  towers random 6 --count 100 --seed 1\n  towers random 64 --to C --distance 1000\n  towers random 8 --pegs 4\n  towers random 4 --count 50 --distance 1: --unique",
	}
	cmd.Flags().StringVar(&g.count, "count", "", "the `number` of puzzles (default 1)")
	cmd.Flags().StringVar(&g.distance, "distance", "", "the length of a shortest solution: D, or `MIN:MAX` with either bound optional")
	cmd.Flags().BoolVar(&g.unique, "unique", false, "never repeat a puzzle")
	cmd.Flags().StringVar(&g.seed, "seed", "", "a `number` that gives the same rows on every system")
	return g.bindPuzzleCommand(cmd, func(p *request.Puzzle, _ []string) error { return g.run(cmd.Context(), p) })
}

type randomRow struct {
	ID       int            `json:"id"`
	Disks    int            `json:"disks"`
	Pegs     int            `json:"pegs"`
	From     jsontext.Value `json:"from"`
	To       jsontext.Value `json:"to"`
	Labels   []string       `json:"labels,omitempty"`
	Rule     string         `json:"rule,omitempty"`
	Shortest string         `json:"shortest,omitempty"`
}

func (o *randomOptions) run(ctx context.Context, p *request.Puzzle) error {
	count, err := request.ParseCount(cmp.Or(o.count, "1"), math.MaxInt32)
	if err != nil {
		return fmt.Errorf("--count: %w", err)
	}
	options := hanoi.RandomOptions{KeepStart: o.From != "", KeepGoal: o.To != "", Unique: o.unique}
	if strings.Contains(o.distance, ":") {
		options.MinDistance, options.MaxDistance, err = parseRange(o.distance)
	} else {
		options.Distance, err = parseOptionalNumber(o.distance)
	}
	if err == nil && options.MinDistance != nil && options.MaxDistance != nil && options.MinDistance.Cmp(options.MaxDistance) > 0 {
		err = errors.New("MIN is greater than MAX")
	}
	if err != nil {
		return fmt.Errorf("--distance: %w", err)
	}
	source, err := o.newSource()
	if err != nil {
		return fmt.Errorf("--seed: %w", err)
	}
	if count == 0 {
		return nil
	}
	puzzles := p.Random(ctx, source, options)
	err = o.printRows(p, puzzles, count)
	if errors.Is(err, hanoi.ErrNoPuzzle) {
		exit.PrintError(program, err)
		return exitStatus(exit.StatusNegative)
	}
	return err
}

// printRows flushes after flushInterval, so that a slow search does not delay earlier rows.
func (o *randomOptions) printRows(p *request.Puzzle, puzzles iter.Seq2[hanoi.RandomPuzzle, error], count int) error {
	const flushInterval = 100 * time.Millisecond
	bar := showProgress(func(done int64, elapsed time.Duration) string {
		return fmt.Sprintf("generating %s: %d after %v", message.FormatCount(big.NewInt(int64(count)), "puzzle"), done, elapsed.Truncate(time.Second))
	})
	defer bar.finishBar()
	out := bufio.NewWriterSize(bar.wrapOutput(os.Stdout), bufferSize)
	encoder := json.NewEncoder(out)
	row := randomRow{Disks: p.Start().Disks(), Pegs: p.Start().Pegs(), Rule: o.Rule}
	if o.Labels != "" {
		row.Labels = p.Labels
	}
	flushTime := time.Now()
	for next, err := range puzzles {
		if err != nil {
			return cmp.Or(out.Flush(), err)
		}
		row.ID++
		row.From, row.To = []byte(notation.Stacks(next.Start())), []byte(notation.Stacks(next.Goal()))
		row.Shortest = ""
		if next.Shortest != nil {
			row.Shortest = next.Shortest.String()
		}
		bar.add(1)
		err = encoder.Encode(row)
		if err != nil || row.ID == count {
			return cmp.Or(err, out.Flush())
		}
		if time.Since(flushTime) > flushInterval {
			_ = out.Flush() // the next write returns its error
			flushTime = time.Now()
		}
	}
	return nil
}

func (o *randomOptions) newSource() (*rand.Rand, error) {
	seed, err := parseOptionalNumber(o.seed)
	switch {
	case err != nil:
		return nil, err
	case seed == nil:
		seed = big.NewInt(int64(rand.Uint32()))
		fmt.Fprintf(os.Stderr, "%s: the seed is %v\n", program, seed)
	case !seed.IsUint64():
		return nil, errors.New("it must be below 2^64")
	}
	return rand.New(rand.NewPCG(seed.Uint64(), 0)), nil
}
