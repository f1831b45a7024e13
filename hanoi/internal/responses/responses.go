// Package responses generates responses like those of a language model, for benchmarks.
package responses

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/towers/hanoi"
)

// A Response is a puzzle and its answer, as a row of "towers batch".
type Response struct {
	Disks int    `json:"disks"`
	Pegs  int    `json:"pegs"`
	From  string `json:"from"`
	To    string `json:"to"`
	Text  string `json:"text"`
}

const plan = `This is a Tower of Hanoi with %[1]d disks, which have to get from Peg %[2]d to Peg %[3]d.

The usual plan has three stages:
1. Clear the %[4]d smaller disks off Peg %[2]d, and leave Peg %[3]d empty.
2. Move disk %[1]d from Peg %[2]d to Peg %[3]d
3. Bring the %[4]d smaller disks back on top of it, by the same plan.

No disk may ever rest on a smaller one, so I will keep track of each peg as I go.

`

// Random returns a response with a plan, often a draft, and a tagged answer. Half of the
// answers leave the shortest path, and half of those go on to break a rule.
func Random(random *rand.Rand) Response {
	disks, pegs := 3+random.IntN(5), 3+random.IntN(2)
	pegOrder := random.Perm(pegs)
	from, to := hanoi.Peg(pegOrder[0]), hanoi.Peg(pegOrder[1])
	s, _ := hanoi.NewSolution(disks, pegs, from, to) // it is a valid puzzle
	moves := slices.Collect(s.Moves())
	index := random.IntN(len(moves))
	if random.IntN(2) == 0 {
		moves = slices.Insert(moves, index, moves[index], moves[index].Reverse())
		later := index + 2 + random.IntN(len(moves)-index-2)
		if random.IntN(2) == 0 {
			moves = slices.Delete(moves, later, later+1)
		}
	}
	var text, lines strings.Builder
	for _, m := range moves {
		fmt.Fprintf(&lines, "Move disk %d from Peg %d to Peg %d\n", m.Disk, m.From+1, m.To+1)
	}
	fmt.Fprintf(&text, plan, disks, from+1, to+1, disks-1)
	if random.IntN(3) == 0 {
		text.WriteString(strings.ReplaceAll(lines.String(), "Move", "- Move"))
	}
	fmt.Fprintf(&text, "\n<answer>\n%s</answer>", &lines)
	return Response{disks, pegs, from.String(), to.String(), text.String()}
}
