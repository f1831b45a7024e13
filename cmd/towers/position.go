package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/towers/cmd/internal/lookup"
	"example.com/towers/cmd/internal/message"
	"example.com/towers/cmd/internal/request"
	"example.com/towers/hanoi"
	"example.com/towers/hanoi/notation"
)

func newPositionCommand() *cobra.Command {
	var o puzzleOptions
	cmd := &cobra.Command{
		Use:     "position N K...",
		Short:   "Print the position after K moves",
		Long:    "Print the position after K moves; 0 is the start." + queriesHelp,
		Example: "  towers position 3 5\n  towers position 64 \"2^40\" --as letters\n  towers position 5 11 --as picture",
	}
	as := cmd.Flags().String("as", "stacks", "stacks, letters or picture")
	registerCompletions(cmd, "as", "stacks", "letters", "picture")
	return o.bindSolutionCommand(cmd, func(p *request.Puzzle, l *lookup.Lookup, queries []string) error {
		formatPosition, ok := map[string]func(hanoi.Position) string{
			"stacks": notation.Stacks, "letters": hanoi.Position.String, "picture": newRenderer(p).Draw,
		}[strings.ToLower(*as)]
		if !ok {
			return fmt.Errorf("--as is stacks, letters or picture, not %s", message.Quote(*as))
		}
		return answerAll(queries, func(dst []byte, query string) ([]byte, error) {
			position, err := l.FindPosition(query)
			if err != nil {
				return nil, err
			}
			dst = append(dst, formatPosition(position)...)
			return append(dst, '\n'), nil
		})
	})
}
