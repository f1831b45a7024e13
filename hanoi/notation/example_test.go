package notation_test

import (
	"fmt"
	"log"

	"example.com/towers/hanoi/notation"
)

func Example() {
	format, err := notation.NewFormat("disk {disk}: {from} -> {to}", 3, "left", "middle", "right")
	if err != nil {
		log.Fatal(err)
	}
	start, _ := notation.ParsePosition("[[2],[1],[]]", 3)
	goal, _ := notation.ParsePosition("CC", 3)
	rule, _ := notation.ParseRule("left->right,middle->right,right->left", format.Labels())
	solution, _ := rule.Solve(start, goal)
	for m := range solution.Moves() {
		fmt.Printf("%s", format.AppendMove(nil, m, ""))
	}
	// Output:
	// disk 2: left -> right
	// disk 1: middle -> right
}
