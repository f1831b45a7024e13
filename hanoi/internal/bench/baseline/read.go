package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"log"
)

// answerQueries prints move k of 64 disks for each k that it reads.
func answerQueries(in *bufio.Reader, out *bufio.Writer) {
	for {
		var k uint64
		_, err := fmt.Fscan(in, &k)
		if err != nil {
			return
		}
		_, _ = fmt.Fprintf(out, "%c %c\n", "ABC"[k&(k-1)%3], "ABC"[((k|(k-1))%3+1)%3])
	}
}

// replayMoves returns how many moves it has read, and exits at an illegal one.
func replayMoves(in *bufio.Reader, sentences bool, disks int) (moves int) {
	var pegs [3][]int
	for disk := disks; disk > 0; disk-- {
		pegs[0] = append(pegs[0], disk)
	}
	var word, from, to string
	for ; ; moves++ {
		var disk int
		var err error
		if sentences {
			_, err = fmt.Fscan(in, &word, &word, &disk, &word, &word, &from, &word, &word, &to)
		} else {
			_, err = fmt.Fscan(in, &from, &to)
		}
		if err != nil {
			return moves
		}
		source, target := &pegs[from[0]|' '-'a'], &pegs[to[0]|' '-'a']
		top := (*source)[len(*source)-1]
		coversSmaller := len(*target) > 0 && (*target)[len(*target)-1] < top
		if sentences && disk != top || coversSmaller {
			log.Fatal("illegal move ", moves+1)
		}
		*source, *target = (*source)[:len(*source)-1], append(*target, top)
	}
}

// decodeRows returns how many rows it has decoded.
func decodeRows(in *bufio.Reader) (rows int) {
	for decoder := json.NewDecoder(in); decoder.More(); rows++ {
		var row struct {
			ID, Disks, K int
			Op           string
			From         [][]int
		}
		exitOnError(decoder.Decode(&row))
	}
	return rows
}
