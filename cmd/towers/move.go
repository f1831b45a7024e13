package main

import (
	"github.com/spf13/cobra"

	"example.com/towers/cmd/internal/lookup"
	"example.com/towers/cmd/internal/request"
	"example.com/towers/hanoi/notation"
)

func newMoveCommand() *cobra.Command {
	var o puzzleOptions
	cmd := &cobra.Command{
		Use:     "move N K...",
		Short:   "Print move K",
		Long:    "Print move K, counting from 1." + queriesHelp,
		Example: "  towers move 64 \"2^63\"\n  towers move 20 1 1,000 --format jsonl\n  seq 7 | towers move 3 -",
	}
	o.addFormatFlags(cmd, formatUsage)
	return o.bindSolutionCommand(cmd, func(p *request.Puzzle, l *lookup.Lookup, queries []string) error {
		header, numbered := p.Format.Header(), p.Format.Numbered()
		if p.OmitHeader {
			header = ""
		}
		return answerAll(queries, func(dst []byte, query string) ([]byte, error) {
			m, err := l.FindMove(query)
			if err != nil {
				return nil, err
			}
			step := ""
			if numbered { // formatting k costs more than finding its move
				step = string(notation.AppendNumber(nil, &l.K))
			}
			dst = append(dst, header...)
			header = ""
			return p.Format.AppendMove(dst, m, step), nil
		})
	})
}
