package hanoi_test

import (
	"fmt"
	"log"
	"math/big"

	"example.com/towers/hanoi"
)

func ExampleTower() {
	t, err := hanoi.NewTower(20, hanoi.A, hanoi.C)
	if err != nil {
		log.Fatal(err)
	}
	m, _ := t.Move(1000)
	p, _ := t.Position(1000)
	k, _ := t.Index(p)
	fmt.Println(t.Len(), m, p, k)
	// Output: 1048575 disk 4 from B to A CCCABCCCCCAAAAAAAAAA 1000
}

func ExampleTower_Move() {
	t, _ := hanoi.NewTower(64, hanoi.A, hanoi.C)
	m, _ := t.Move(1 << 63)
	fmt.Println(m)
	// Output: disk 64 from A to C
}

// In a Hanoi backup rotation, day k uses the tape numbered like the disk of move k.
func ExampleTower_MovesFrom() {
	inputs, _ := hanoi.NewTower(4, hanoi.A, hanoi.C)
	for m := range inputs.MovesFrom(8) {
		fmt.Print(m.Disk, " ")
	}
	// Output: 4 1 2 1 3 1 2 1
}

func ExampleSolve() {
	now, _ := hanoi.NewPosition(3, hanoi.C, hanoi.C, hanoi.A)
	goal, _ := hanoi.NewPosition(3, hanoi.A, hanoi.A, hanoi.C)
	s, err := hanoi.Solve(now, goal)
	if err != nil {
		log.Fatal(err)
	}
	hint, _ := s.Move(big.NewInt(1))
	fmt.Println(s.Len(), "moves left; try", hint)
	// Output: 5 moves left; try disk 3 from A to B
}

func ExampleNewSolution() {
	s, _ := hanoi.NewSolution(64, 4, hanoi.A, hanoi.Peg(3))
	fmt.Println(s.Len())
	// Output: 18433
}

func ExamplePosition_Apply() {
	p, _ := hanoi.Stacked(3, 3, hanoi.A)
	p, _ = p.Apply(hanoi.Move{From: hanoi.A, To: hanoi.C})
	_, err := p.Apply(hanoi.Move{From: hanoi.A, To: hanoi.C})
	fmt.Println(p.Stacks(), err)
	// Output: [[3 2] [] [1]] a larger disk cannot go on a smaller one: disk 2 on disk 1
}

func ExampleRule() {
	start, _ := hanoi.Stacked(3, 3, hanoi.A)
	goal, _ := hanoi.Stacked(3, 3, hanoi.C)
	s, _ := hanoi.Adjacent().Solve(start, goal)
	m, _ := s.Move(big.NewInt(9))
	fmt.Println(s.Len(), "moves; the ninth is", m)
	// Output: 26 moves; the ninth is disk 3 from A to B
}
