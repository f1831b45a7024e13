package lookup

import (
	"fmt"
	"testing"

	"example.com/towers/hanoi"
)

func TestErrorsNameTheValidRange(t *testing.T) {
	solution, _ := hanoi.NewSolution(3, 3, hanoi.A, hanoi.C)
	l := Lookup{Solution: solution}
	m, _ := l.FindMove("2^2")
	_, zeroErr := l.FindMove("0")
	_, rangeErr := l.FindPosition("8")
	actual := fmt.Sprint(m, "; ", zeroErr, "; ", rangeErr)
	if actual != "disk 3 from A to C; there is no move 0: moves count from 1; there is no position 8: the last is 7" {
		t.Error(actual)
	}
}
