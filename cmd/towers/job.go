package main

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"example.com/towers/cmd/internal/lookup"
	"example.com/towers/cmd/internal/message"
	"example.com/towers/cmd/internal/request"
	"example.com/towers/hanoi/notation"
	"example.com/towers/hanoi/stream"
)

// jobOptions are the flags that select the moves to print, and their format.
type jobOptions struct {
	puzzleOptions
	moveRange, shard string
}

func (o *jobOptions) bindJobCommand(cmd *cobra.Command, run func(stream.Job) error) *cobra.Command {
	o.addFormatFlags(cmd, formatUsage)
	addRangeFlag(cmd, &o.moveRange)
	cmd.Flags().StringVar(&o.shard, "shard", "", "only part `I/K` of K near-equal parts, from 1")
	return o.bindSolutionCommand(cmd, func(p *request.Puzzle, l *lookup.Lookup, _ []string) error {
		job := stream.Job{Solution: l.Solution, Format: p.Format, OmitHeader: p.OmitHeader, RepeatHeader: p.RepeatHeader}
		if err := o.applyRange(&job); err != nil {
			return fmt.Errorf("--range: %w", err)
		}
		job, err := o.selectShard(job)
		if err != nil {
			return fmt.Errorf("--shard: %w", err)
		}
		return run(job)
	})
}

func addRangeFlag(cmd *cobra.Command, moveRange *string) {
	cmd.Flags().StringVar(moveRange, "range", "", "only moves `FIRST:LAST`, inclusive; either bound is optional")
}

// parseMoveRange parses the value of --range.
func parseMoveRange(text string) (first, last *big.Int, err error) {
	if text != "" && !strings.Contains(text, ":") {
		return nil, nil, fmt.Errorf("%s is not FIRST:LAST", message.Quote(text))
	}
	return parseRange(text)
}

func (o *jobOptions) applyRange(job *stream.Job) (err error) {
	job.First, job.Last, err = parseMoveRange(o.moveRange)
	if err != nil || job.First == nil && job.Last == nil {
		return err
	}
	moveCount, err := job.Len()
	if err == nil && moveCount.Sign() == 0 { // valid in the library, but here most likely a typo
		return errors.New("the range ends before it starts")
	}
	return err
}

// parseRange parses LOW:HIGH. An omitted bound is nil.
func parseRange(text string) (low, high *big.Int, err error) {
	lowText, highText, _ := strings.Cut(text, ":")
	if low, err = parseOptionalNumber(lowText); err != nil {
		return nil, nil, err
	}
	high, err = parseOptionalNumber(highText)
	return low, high, err
}

// parseOptionalNumber returns nil for "".
func parseOptionalNumber(text string) (*big.Int, error) {
	if text == "" {
		return nil, nil
	}
	n := new(big.Int)
	return n, notation.ParseNumber(n, text)
}

func (o *jobOptions) selectShard(job stream.Job) (stream.Job, error) {
	if o.shard == "" {
		return job, nil
	}
	indexText, countText, _ := strings.Cut(o.shard, "/")
	index, indexErr := request.ParseCount(indexText, math.MaxInt32)
	count, countErr := request.ParseCount(countText, math.MaxInt32)
	if indexErr != nil || countErr != nil {
		return job, fmt.Errorf("%s is not I/K, such as 2/8, with K below 2^31", message.Quote(o.shard))
	}
	return job.Shard(index, count)
}
