package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/towers/cmd/internal/lines"
	"example.com/towers/cmd/internal/lookup"
	"example.com/towers/cmd/internal/message"
	"example.com/towers/cmd/internal/request"
	"example.com/towers/hanoi/notation"
	"example.com/towers/hanoi/textio"
)

// puzzleOptions are the flags that describe a puzzle, which every subcommand has.
type puzzleOptions struct{ request.PuzzleSpec }

// bindSolutionCommand is bindPuzzleCommand for a subcommand that always needs the solution.
func (o *puzzleOptions) bindSolutionCommand(cmd *cobra.Command, run func(p *request.Puzzle, l *lookup.Lookup, args []string) error) *cobra.Command {
	return o.bindPuzzleCommand(cmd, func(p *request.Puzzle, args []string) error {
		solution, err := p.Solution(cmd.Context())
		if err != nil {
			return err
		}
		return run(p, &lookup.Lookup{Solution: solution, Labels: p.Labels}, args)
	})
}

// bindPuzzleCommand is bindPuzzleFlags for a subcommand whose first argument is the number of disks.
// run receives the puzzle and the other arguments.
func (o *puzzleOptions) bindPuzzleCommand(cmd *cobra.Command, run func(p *request.Puzzle, args []string) error) *cobra.Command {
	return o.bindPuzzleFlags(cmd, func(args []string) error {
		o.Disks = args[0]
		p, err := o.Parse()
		if fieldErr, ok := errors.AsType[request.FieldError](err); ok {
			return fmt.Errorf("--%w", fieldErr)
		}
		if err != nil {
			return err
		}
		return run(p, args[1:])
	})
}

// bindPuzzleFlags adds the flags to cmd, and makes it call run with all its arguments.
func (o *puzzleOptions) bindPuzzleFlags(cmd *cobra.Command, run func(args []string) error) *cobra.Command {
	flags := cmd.Flags()
	flags.StringVar(&o.Pegs, "pegs", "", "the `number` of pegs, 3 (the default) to 26")
	flags.StringVar(&o.From, "from", "", "the start: a peg, a position or @FILE (default the first peg)")
	flags.StringVar(&o.To, "to", "", "the goal: a peg, a position or @FILE (default the last peg)")
	flags.StringVar(&o.Labels, "labels", "", "names for the pegs, such as left,middle,right")
	flags.StringVar(&o.Rule, "rule", "", "the moves allowed: adjacent, cyclic, or a list such as AB,BC,CA (default any)")
	registerCompletions(cmd, "rule", "adjacent", "cyclic")
	if !strings.Contains(cmd.Use, "FILE") {
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := checkUsage(cmd, args); err != nil {
			return err
		}
		if err := o.expandFileArgument(&o.From); err != nil {
			return fmt.Errorf("--from: %w", err)
		}
		if err := o.expandFileArgument(&o.To); err != nil {
			return fmt.Errorf("--to: %w", err)
		}
		return run(args)
	}
	return cmd
}

// checkUsage compares the arguments with those that the usage line names.
func checkUsage(cmd *cobra.Command, args []string) (err error) {
	usage := strings.Fields(cmd.Use)[1:]
	if len(args) < len(usage) && usage[len(args)][0] != '[' {
		return fmt.Errorf("%s is missing: the usage is %s %s", strings.TrimRight(usage[len(args)], "."), program, cmd.Use)
	}
	if len(args) > len(usage) && !strings.Contains(cmd.Use, "...") {
		return fmt.Errorf("unexpected argument %s: the usage is %s %s", message.Quote(args[len(usage)]), program, cmd.Use)
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Value.String() == "" { // an unset shell variable must not silently select the default
			err = fmt.Errorf("--%s is empty", flag.Name)
		}
	})
	return err
}

func (o *puzzleOptions) addPatternFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.Pattern, "pattern", "", "read the moves by a `template` such as '[{disk}, {from}, {to}]'")
}

func (o *puzzleOptions) addCheckFlags(cmd *cobra.Command) {
	o.addPatternFlag(cmd)
	cmd.Flags().BoolVar(&o.Trace, "trace", false, "add each legal move, and the distance after it, to the JSON report")
}

func (o *puzzleOptions) addFormatFlags(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVar(&o.Format, "format", "", usage)
	cmd.Flags().BoolVar(&o.StepColumn, "step-column", false, "csv, tsv and jsonl have the move number first, as step")
	cmd.Flags().StringVar(&o.Header, "header", "", "which shards of csv and tsv have a header: first (the default), each or none")
	registerCompletions(cmd, "format", notation.FormatNames()...)
	registerCompletions(cmd, "header", request.ListHeaderModes()...)
}

const formatUsage = "letters (the default), digits, rings, csv, tsv, jsonl, or a template with {disk}, {from}, {to} and {step}"

func registerCompletions(cmd *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// expandFileArgument replaces @FILE by the peg or the position in that file.
func (o *puzzleOptions) expandFileArgument(value *string) error {
	labels, _ := request.SplitLabels(o.Labels) // Parse reports invalid labels
	path, isFile := strings.CutPrefix(*value, "@")
	if !isFile || slices.Contains(labels, *value) {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	text, err := io.ReadAll(io.LimitReader(textio.NewBOMReader(file), lines.MaxLineBytes+1))
	if len(text) > lines.MaxLineBytes {
		err = fmt.Errorf("%s is larger than %d MiB", path, lines.MaxLineBytes>>20)
	}
	*value = cmp.Or(o.TrimTitle(strings.TrimSpace(string(text))), " ") // "" would select the default
	return cmp.Or(err, file.Close())
}
