package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/spf13/cobra"

	"example.com/towers/cmd/internal/game"
	"example.com/towers/cmd/internal/request"
)

func newPlayCommand() *cobra.Command {
	var o puzzleOptions
	cmd := &cobra.Command{
		Use:   "play N",
		Short: "Watch the solution, or play the puzzle yourself",
		Long: `Show the puzzle in the terminal. Run or step through the solution, with an
explanation of each move, or make your own moves and ask for hints.

To move, type the peg to take from and then the peg to put on. The other keys are:

` + game.KeyHelp + "\n?      show the rules and these keys",
		Example: "  towers play 5\n  towers play 8 --pegs 4\n  towers play 3 --from CCA --to AAC\n  towers play 3 --rule adjacent",
	}
	return o.bindPuzzleCommand(cmd, func(p *request.Puzzle, _ []string) error {
		if !isTerminal(os.Stdin) || !isTerminal(os.Stdout) {
			return errors.New("play needs a terminal for its input and output")
		}
		model, err := game.New(p.Puzzle, newRenderer(p))
		if err != nil {
			return err
		}
		// Bubble Tea restores the terminal after SIGINT and SIGTERM, but does not handle SIGHUP.
		ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGHUP)
		defer stop()
		_, err = tea.NewProgram(model, tea.WithContext(ctx)).Run()
		if ctx.Err() != nil {
			return exitStatus(128 + syscall.SIGHUP)
		}
		if errors.Is(err, tea.ErrInterrupted) {
			return nil
		}
		return err
	})
}
