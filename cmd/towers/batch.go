package main

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/towers/cmd/internal/batch"
	"example.com/towers/cmd/internal/exit"
	"example.com/towers/cmd/internal/message"
)

func newBatchCommand() *cobra.Command {
	var o puzzleOptions
	cmd := &cobra.Command{
		Use:   "batch [FILE]",
		Short: "Answer rows of JSON, each with its own puzzle",
		Long: `Answer JSON Lines from FILE or standard input, with one line for each row, in order.
A client may wait for each reply. Rows that are already queued are answered in
parallel, and their replies are sent together.

A row has disks, and may have pegs, from, to, labels, rule, format, id and op. The
options give the defaults. Op move and position also take k, locate takes position,
check takes text and may take pattern and "trace":true, and solve may take
"positions":true. Op hint and next start from the key from.

An invalid row gets {"error":"..."}, later rows are still answered, and the exit status is 2.`,
		Example: `  echo '{"op":"hint","disks":3,"from":[[3],[2],[1]]}' | towers batch
  towers random 6 --count 100 | towers batch --op solve`,
	}
	op := cmd.Flags().String("op", "", strings.Join(batch.ListOperations(), ", ")+" (default check for a row with text, else count)")
	registerCompletions(cmd, "op", batch.ListOperations()...)
	cmd.Flags().StringVar(&o.Disks, "disks", "", "the `number` of disks")
	o.addFormatFlags(cmd, "the only format that check accepts; it also names the pegs")
	o.addCheckFlags(cmd)
	return o.bindPuzzleFlags(cmd, func(args []string) error {
		if *op != "" && !slices.Contains(batch.ListOperations(), strings.ToLower(*op)) {
			return fmt.Errorf("--op is one of %s, not %s", strings.Join(batch.ListOperations(), ", "), message.Quote(*op))
		}
		in := os.Stdin
		if len(args) > 0 && args[0] != "-" {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			in = file
		}
		if os.Getenv("GOGC") == "" {
			debug.SetGCPercent(800) // rows allocate much and retain little
		}
		ctx, cancel := context.WithCancelCause(cmd.Context())
		defer cancel(nil)
		go func() {
			if waitForBrokenPipe() {
				cancel(syscall.EPIPE)
			}
		}()
		allValid, err := batch.Run(ctx, in, os.Stdout, batch.Defaults{PuzzleSpec: o.PuzzleSpec, Op: *op})
		if err == nil && !allValid {
			return exitStatus(exit.StatusError)
		}
		return err
	})
}
