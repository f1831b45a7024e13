package stream_test

import (
	"log"
	"math/big"
	"os"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/stream"
)

func Example() {
	solution, err := hanoi.NewSolution(100, 3, hanoi.A, hanoi.C)
	if err != nil {
		log.Fatal(err)
	}
	job := stream.Job{Solution: solution, First: big.NewInt(1000), Last: big.NewInt(1002)}
	if _, err := job.WriteTo(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// B A
	// C A
	// C B
}
