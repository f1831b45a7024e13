package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/towers/hanoi"
)

// KeyHelp lists the keys that are not pegs.
const KeyHelp = `h      show the next move
u      undo
space  run or pause the solution
← →    one move back or forward
+ -    faster or slower
g      go to a move number
q      quit`

// paginateHelp splits the help into pages that fit the screen.
func (g *game) paginateHelp() (pages []string) {
	lines := strings.Split(ansi.Wrap(g.formatHelp(), g.renderer.Width, ""), "\n")
	for page := range slices.Chunk(lines, max(g.renderer.Height-1, 1)) {
		pages = append(pages, strings.Join(page, "\n")+"\n(any key continues)")
	}
	return pages
}

// formatHelp returns the rules and the keys, the most important first.
func (g *game) formatHelp() string {
	from, to := g.examplePegs()
	pegKeys := "A peg's key is its letter, or its number from 1."
	if g.puzzle.Start().Pegs() > 'f'-'a'+1 {
		pegKeys += " Type G, H, Q and U as capitals."
	}
	return fmt.Sprintf(`Goal: %s.
Move one disk at a time, from the top of one peg to another, never onto a smaller disk. %s

To move, type the peg to take from and then the peg to put on: %s then %s. %s
%s`, g.describeGoal(), g.describeRule(), from, to, pegKeys, KeyHelp)
}

func (g *game) describeRule() string {
	pegs := g.puzzle.Start().Pegs()
	var moves []string
	for _, m := range g.puzzle.Rule().Moves(pegs) {
		moves = append(moves, g.renderer.Label(m.From)+" to "+g.renderer.Label(m.To))
	}
	switch {
	case len(moves) == pegs*(pegs-1):
		return "A disk may go to any peg."
	case g.puzzle.Rule() == hanoi.Adjacent():
		return "A disk may only go to a neighbouring peg."
	}
	return "A disk may only go from " + strings.Join(moves, ", ") + "."
}
