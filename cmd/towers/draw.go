package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/towers/cmd/internal/draw"
	"example.com/towers/cmd/internal/exit"
	"example.com/towers/cmd/internal/message"
	"example.com/towers/cmd/internal/request"
	"example.com/towers/hanoi/check"
)

type drawOptions struct {
	puzzleOptions
	kind, moveRange, output string
}

func newDrawCommand() *cobra.Command {
	var o drawOptions
	cmd := &cobra.Command{
		Use:   "draw N [FILE]",
		Short: "Draw the solution, or a graded move list",
		Long: `Draw the solution. With FILE, or - for standard input, draw the moves that check
reads, with the first non-optimal move and the illegal move marked.

  --as steps      an SVG sheet of the position after each move; 1,024 moves, 64 disks
  --as animation  a looping SVG without a script; 1,024 moves, 64 disks
  --as graph      an SVG graph of all positions, with the path; three pegs, 7 disks
  --as text       captioned pictures for a terminal, without a limit

The exit status is 1 if FILE has no moves.`,
		Example: `  towers draw 4 -o handout.svg
  towers draw 5 --as animation -o hanoi.svg
  towers draw 3 answer.txt --as graph -o answer.svg
  towers draw 20 --range 1000:1003 --as text`,
	}
	cmd.Flags().StringVar(&o.kind, "as", "steps", "steps, animation, graph or text")
	registerCompletions(cmd, "as", "steps", "animation", "graph", "text")
	addRangeFlag(cmd, &o.moveRange)
	cmd.Flags().StringVarP(&o.output, "output", "o", "-", "write to `FILE`")
	o.addPatternFlag(cmd)
	o.Trace = true
	return o.bindPuzzleCommand(cmd, func(p *request.Puzzle, paths []string) error { return o.run(cmd.Context(), p, paths) })
}

func (o *drawOptions) run(ctx context.Context, p *request.Puzzle, paths []string) (err error) {
	o.kind = strings.ToLower(o.kind)
	write, ok := map[string]func(draw.Drawing, io.Writer) error{
		"steps": draw.Drawing.WriteSheet, "animation": draw.Drawing.WriteAnimation, "graph": draw.Drawing.WriteGraph, "text": draw.Drawing.WriteText,
	}[o.kind]
	switch diskCount := p.Start().Disks(); {
	case !ok:
		return fmt.Errorf("--as is steps, animation, graph or text, not %s", message.Quote(o.kind))
	case o.kind == "graph" && (diskCount > draw.MaxGraphDisks || p.Start().Pegs() != 3):
		return fmt.Errorf("a graph has three pegs and at most %d disks: use --as steps, with --range for part of the moves", draw.MaxGraphDisks)
	case o.kind != "text" && diskCount > draw.MaxDisks:
		return fmt.Errorf("a picture has at most %d disks: use --as text, with --range for part of the moves", draw.MaxDisks)
	case len(paths) == 0 && o.Pattern != "":
		return errors.New("--pattern needs a FILE to read")
	}
	d := &draw.Drawing{Puzzle: p.Puzzle, Renderer: newPlainRenderer(p)}
	if o.kind != "text" {
		d.Renderer.MaxLabelWidth = 60
	} else if o.output == "-" {
		d.Renderer = newRenderer(p)
	}
	if len(paths) == 0 {
		err = o.loadSolution(ctx, d)
	} else {
		err = o.loadList(ctx, d, p, paths[0])
	}
	if err != nil {
		return err
	}
	if o.output == "-" {
		return write(*d, os.Stdout)
	}
	file, err := os.Create(o.output)
	if err != nil {
		return err
	}
	return cmp.Or(write(*d, file), file.Close())
}

func (o *drawOptions) loadSolution(ctx context.Context, d *draw.Drawing) error {
	solution, err := d.Puzzle.Solution(ctx)
	if err != nil {
		return err
	}
	if err := o.selectMoves(d, solution.Len()); err != nil {
		return err
	}
	d.SetSolution(solution)
	return nil
}

func (o *drawOptions) loadList(ctx context.Context, d *draw.Drawing, p *request.Puzzle, path string) error {
	if isSameFile(path, o.output) {
		return fmt.Errorf("-o would overwrite the move list %s", path)
	}
	checker, err := p.Checker()
	if err != nil {
		return err
	}
	result, err := checkFile(ctx, checker, path)
	if err != nil {
		return err
	}
	stepCount := draw.CountSteps(result)
	if stepCount == 0 && result.Fault != "" {
		exit.PrintError(program, errors.New(result.Reason))
		return exitStatus(exit.StatusNegative)
	}
	if err := o.selectMoves(d, big.NewInt(stepCount)); err != nil {
		return err
	}
	if min(d.Last.Int64(), result.Moves) > int64(len(result.Trace)) {
		return fmt.Errorf("only the first %d moves of a list can be drawn: select some with --range", len(result.Trace))
	}
	d.Renderer = adoptNotation(d.Renderer, result)
	d.SetResult(result)
	if o.kind == "graph" && result.Verdict != check.Optimal {
		d.Shortest, err = p.Solution(ctx)
	}
	return err
}

func isSameFile(first, second string) bool {
	firstInfo, firstErr := os.Stat(first)
	secondInfo, secondErr := os.Stat(second)
	return firstErr == nil && secondErr == nil && firstInfo.Mode().IsRegular() && os.SameFile(firstInfo, secondInfo)
}

// selectMoves applies --range to moveCount moves, and enforces the limit of the picture.
func (o *drawOptions) selectMoves(d *draw.Drawing, moveCount *big.Int) error {
	first, last, err := parseMoveRange(o.moveRange)
	if err != nil {
		return fmt.Errorf("--range: %w", err)
	}
	d.First, d.Last = cmp.Or(first, big.NewInt(1)), cmp.Or(last, moveCount)
	if (first != nil || last != nil) && (d.First.Sign() == 0 || d.First.Cmp(d.Last) > 0 || d.Last.Cmp(moveCount) > 0) {
		return fmt.Errorf("--range: %s is not a range within moves 1 to %s", message.Quote(o.moveRange), message.AbbreviateNumber(moveCount))
	}
	count := new(big.Int).Sub(d.Last, d.First)
	if count.Add(count, big.NewInt(1)).Cmp(big.NewInt(draw.MaxMoves)) > 0 && (o.kind == "steps" || o.kind == "animation") {
		return fmt.Errorf("%s are above the limit of %d for --as %s: select some with --range, such as --range 1:%[2]d",
			message.FormatCount(count, "move"), draw.MaxMoves, o.kind)
	}
	return nil
}
