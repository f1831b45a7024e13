package main

import (
	"github.com/spf13/cobra"

	"example.com/towers/cmd/internal/exit"
	"example.com/towers/cmd/internal/lookup"
	"example.com/towers/cmd/internal/request"
	"example.com/towers/hanoi/notation"
)

func newLocateCommand() *cobra.Command {
	var o puzzleOptions
	cmd := &cobra.Command{
		Use:   "locate N POSITION...",
		Short: "Print after how many moves a position is reached",
		Long: `Print after how many moves a position is reached. If the solution does not pass
through it, the answer is "never", and the exit status is 1.` + queriesHelp,
		Example: "  towers locate 3 '[[1],[2],[3]]'\n  towers locate 3 ABC CAA",
	}
	return o.bindSolutionCommand(cmd, func(_ *request.Puzzle, l *lookup.Lookup, queries []string) error {
		hasUnreached := false
		err := answerAll(queries, func(dst []byte, query string) ([]byte, error) {
			k, err := l.FindIndex(query)
			if k == nil {
				hasUnreached = true
				return append(dst, "never\n"...), err
			}
			return append(notation.AppendNumber(dst, k), '\n'), nil
		})
		if err == nil && hasUnreached {
			return exitStatus(exit.StatusNegative)
		}
		return err
	})
}
