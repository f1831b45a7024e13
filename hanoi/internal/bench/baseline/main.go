// Baseline holds the plain Go programs that the benchmark compares with.
//
//	baseline fmt|tuned|memo|fourpegs letters|rings N    print N disks
//	baseline steps - N                                  print numbered sentences
//	baseline lookup - 64                                answer move numbers on standard input
//	baseline check pairs|sentences N                    replay standard input
//	baseline search STARTGOAL N                         print a distance on four pegs
//	baseline decode - N                                 decode rows of JSON
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"strconv"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: baseline PROGRAM FORMAT DISKS")
	}
	program, format := os.Args[1], os.Args[2]
	disks, err := strconv.Atoi(os.Args[3])
	exitOnError(err)
	in, out := bufio.NewReaderSize(os.Stdin, bufferSize), bufio.NewWriterSize(os.Stdout, bufferSize)
	p := printer{rings: format == "rings", buffer: make([]byte, 0, 2*bufferSize)}
	to, via := byte(2), byte(1)
	if p.rings {
		to, via = via, to
	}
	switch program {
	case "fmt":
		printWithFmt(out, p.rings, disks, 0, to, via)
	case "steps":
		printSteps(out, new(int), disks, 0, to, via)
	case "tuned":
		p.printRecursively(0, disks, 0, to, via)
	case "memo":
		p.printMemoized(disks, 0, to, via)
	case "fourpegs":
		p.printFourPegs(computeBestSplits(disks), disks, 0, 3, 1, 2)
	case "lookup":
		answerQueries(in, out)
	case "check":
		fmt.Println(replayMoves(in, format == "sentences", disks), "legal moves")
	case "search":
		fmt.Println(computeDistance(format[:disks], format[disks:]))
	case "decode":
		fmt.Println(decodeRows(in), "rows")
	default:
		log.Fatal("unknown program ", program)
	}
	p.flush()
	exitOnError(out.Flush())
}

func exitOnError(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
