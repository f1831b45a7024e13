package check_test

import (
	"fmt"
	"strings"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check"
)

func Example() {
	start, _ := hanoi.Stacked(2, 3, hanoi.A)
	goal, _ := hanoi.Stacked(2, 3, hanoi.C)
	checker, _ := check.New(start, goal, check.Options{})
	result, _ := checker.Check(strings.NewReader("Sure!\n1. A -> B\n2. A -> B\n"))
	fmt.Println(result.Verdict, "on line", result.Line)
	fmt.Println(result.Reason)
	// Output:
	// illegal on line 3
	// move 2, from A to B: a larger disk cannot go on a smaller one: disk 2 on disk 1
}
