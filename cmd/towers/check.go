package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/towers/cmd/internal/exit"
	"example.com/towers/cmd/internal/request"
	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check"
	"example.com/towers/hanoi/stream/compressed"
)

type checkOptions struct {
	puzzleOptions
	json, csv, optimal bool
}

func newCheckCommand() *cobra.Command {
	var o checkOptions
	cmd := &cobra.Command{
		Use:   "check N [FILE...]",
		Short: "Grade move lists",
		Long: `Replay the moves in each file, or in standard input, and give a verdict: optimal,
solved, unfinished, illegal or unreadable. The notation is inferred from the list, in
any language; tables, JSON, arrays and lists of positions are read too. A marked
answer overrides a draft. Inference can err: if you know the notation, pass it as
--pattern. Only --format is exact. A FILE that ends in .zst is decompressed.

The exit status is 0 if every list is optimal or solved, 1 if not, and 2 if a file
cannot be read.`,
		Example: `  towers solve 10 | towers check 10
  towers check 8 --json --pattern '[{disk}, {from}, {to}]' answers/*.txt
  towers check 3 --format digits --optimal homework.txt
  towers check 5 --csv submissions/*.txt > grades.csv`,
	}
	o.addFormatFlags(cmd, "accept only this format or template")
	o.addCheckFlags(cmd)
	cmd.Flags().BoolVar(&o.json, "json", false, "print one JSON object a line; --trace implies it")
	cmd.Flags().BoolVar(&o.csv, "csv", false, "print a gradebook with one row a file")
	cmd.Flags().BoolVar(&o.optimal, "optimal", false, "succeed only if every list is optimal")
	return o.bindPuzzleCommand(cmd, func(p *request.Puzzle, paths []string) error { return o.run(cmd.Context(), p, paths) })
}

func (o *checkOptions) run(ctx context.Context, p *request.Puzzle, paths []string) error {
	if o.csv && (o.json || o.Trace) {
		return errors.New("--csv cannot be combined with --json or --trace")
	}
	checker, err := p.Checker()
	if err != nil {
		return err
	}
	if err := p.Solvable(ctx); errors.Is(err, hanoi.ErrUnreachable) {
		return err
	}
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	// out retains its first error, which Flush returns.
	out := bufio.NewWriterSize(os.Stdout, bufferSize)
	renderer, isInteractive := newRenderer(p), isTerminal(os.Stdout)
	var grades *gradebook
	if o.csv {
		grades = newGradebook(out)
	}
	status, totals := 0, verdictTotals{}
	for _, path := range paths {
		result, readErr := checkFile(ctx, checker, path)
		totals[result.Verdict]++
		switch {
		case o.csv:
			grades.addRow(path, result, readErr)
		case readErr != nil:
		case o.json || o.Trace:
			_, _ = out.Write(append(result.AppendReport(out.AvailableBuffer(), path), '\n'))
		default:
			_, _ = out.WriteString(formatReport(path, result, renderer))
		}
		if isInteractive || readErr != nil { // an error must follow the reports before it
			if err := out.Flush(); err != nil {
				return err
			}
		}
		if readErr != nil {
			exit.PrintError(program, readErr)
			status = exit.StatusError
		} else if !o.isPass(result) {
			status = max(status, exit.StatusNegative)
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	if o.csv && len(paths) > 1 {
		fmt.Fprintf(os.Stderr, "%d files: %v\n", len(paths), totals)
	}
	if status != 0 {
		return exitStatus(status)
	}
	return nil
}

func (o *checkOptions) isPass(r check.Result) bool {
	return r.Verdict == check.Optimal || r.Verdict == check.Solved && !o.optimal
}

func isZstdName(path string) bool { return strings.EqualFold(filepath.Ext(path), ".zst") }

func checkFile(ctx context.Context, checker *check.Checker, path string) (result check.Result, err error) {
	if path == "-" {
		return checker.CheckContext(ctx, os.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return result, err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	if !isZstdName(path) {
		return checker.CheckContext(ctx, file)
	}
	text, err := compressed.NewReader(file)
	if err != nil {
		return result, err
	}
	result, err = checker.CheckContext(ctx, text)
	if err := cmp.Or(err, text.Close()); err != nil {
		return result, fmt.Errorf("decompress %s: %w", path, err)
	}
	return result, nil
}
