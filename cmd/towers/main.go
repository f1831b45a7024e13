// Towers prints, looks up, grades, draws and plays solutions of the Tower of Hanoi.
// Run "towers help" for its commands.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"example.com/towers/cmd/internal/exit"
	"example.com/towers/cmd/internal/message"
)

const program = "towers"

// defaultMemoryLimit makes the garbage collector keep the largest search under 1 GiB.
const defaultMemoryLimit = 800 << 20

// version is set when a release is built.
var version string

// An exitStatus is an error whose cause has already been printed.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() {
	info, ok := debug.ReadBuildInfo()
	if ok && version == "" {
		version = info.Main.Version
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(defaultMemoryLimit)
	}
	limitThreads()
	root := &cobra.Command{
		Use:   program,
		Short: "Print, look up, grade, draw and play solutions of the Tower of Hanoi",
		Long: `Print, look up, grade, draw and play solutions of the Tower of Hanoi.

N is the number of disks, up to 1,000,000. Move numbers have any size and may be
typed 1000000, 1,000,000, 1_000_000, "2^40" or "2^64-1"; keep the quotes, since
cmd.exe removes a bare ^. A position is stacks, bottom first ([[3,2],[],[1]]), or
a peg for each disk, smallest first (CAA or [2,0,0]).

The exit status is 0 for success, 1 for a negative answer, and 2 for bad usage or
an I/O failure.`,
		Example:       "  towers solve 3\n  towers move 64 \"2^63\"\n  towers check 3 answer.txt\n  towers play 5",
		Version:       version,
		SilenceErrors: true, SilenceUsage: true, SuggestionsMinimumDistance: 2,
		Args: rejectUnknownCommand,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		// The flags of a mistyped command must not hide the suggestion.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: len(os.Args) > 1 && !strings.HasPrefix(os.Args[1], "-")},
	}
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		// The flag parser reports -3 as an unknown flag.
		_, flag, _ := strings.Cut(err.Error(), "' in -")
		if flag != "" && flag[0]-'0' < 10 {
			return fmt.Errorf("-%s is negative", flag)
		}
		return err
	})
	root.AddCommand(newSolveCommand(), newCountCommand(), newMoveCommand(), newPositionCommand(), newLocateCommand(), newCheckCommand(),
		newDrawCommand(), newBatchCommand(), newRandomCommand(), newPlayCommand())
	rejectUnknownTopics(root)
	root.SetUsageFunc(printUsage)
	err := root.Execute()
	if err == nil {
		err = os.Stdout.Close() // some file systems report a write error only on close
	}
	status, ok := errors.AsType[exitStatus](err)
	if ok {
		os.Exit(int(status))
	}
	if err != nil {
		exit.Fail(program, exit.StatusError, err)
	}
}

// printUsage is cobra's usage without the values of switches, which only add noise.
func printUsage(cmd *cobra.Command) error {
	cmd.Root().SetUsageFunc(nil)
	cmd.Print(strings.ReplaceAll(cmd.UsageString(), "[=true|false]", strings.Repeat(" ", len("[=true|false]"))))
	return nil
}

// rejectUnknownTopics makes help and completion fail for an unknown name, where cobra would print
// help and succeed.
func rejectUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, topic []string) error {
				_, rest, err := root.Find(topic)
				if err != nil || len(rest) > 0 {
					return fmt.Errorf("there is no help on %s", message.Quote(strings.Join(topic, " ")))
				}
				return nil
			}
		case "completion": // only a command that runs has its arguments checked
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
}

// rejectUnknownCommand gives its suggestion on one line, unlike cobra's default.
func rejectUnknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	advice := `"towers help" lists the commands`
	if suggestions := root.SuggestionsFor(args[0]); len(suggestions) > 0 {
		advice = "did you mean " + strings.Join(suggestions, " or ") + "?"
	}
	return fmt.Errorf("unknown command %s: %s", message.Quote(args[0]), advice)
}
