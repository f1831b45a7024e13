//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// listPuzzleRows are for scrambled puzzles: large ones, and many queries with one goal.
func listPuzzleRows() (all []row) {
	random := rand.New(rand.NewPCG(8, 8))
	from, to := drawPosition(random, 10_000, 3), drawPosition(random, 10_000, 3)
	for _, rule := range []string{"cyclic", "AB,BA,BC,CA"} {
		move := newTowersCommand("move", "10000", "3^4000", "--rule", rule, "--from", from, "--to", to)
		all = append(all, row{"`move`, 10,000 scrambled disks, " + rule, "", move.measureTime, nil, millis})
	}
	near := newTowersCommand("solve", "18", "--pegs", "4", "--from", "BAACCCCBBBBBAAAAAA", "--to", "BBBBBBBBBBBBCADCCD")
	prefixCheck := newTowersCommand("check", "20", "--pegs", "4").withInput(newInputFromCommand("hundred", newTowersCommand("solve", "20", "--pegs", "4", "--range", ":100")))
	all = append(all,
		row{"`solve`, 18 disks on 4 pegs, 58 moves apart", "", near.measureTime, nil, millis},
		row{"`check`, the first 100 moves of 20 disks on 4 pegs", "", prefixCheck.measureTime, nil, millis})
	for _, op := range []string{"hint", "next"} {
		rows := newInput("guided-"+op, func(out *bufio.Writer) (err error) {
			for i := 0; i < 100_000 && err == nil; i++ {
				_, err = fmt.Fprintf(out, `{"op":%q,"disks":12,"pegs":4,"from":%q}`+"\n", op, drawPosition(random, 12, 4))
			}
			return err
		})
		all = append(all, row{"`batch`, 100,000 `" + op + "` rows, 12 disks on 4 pegs", "", newTowersCommand("batch").withInput(rows).measureTime, nil, millis})
	}
	return all
}

// listReflinkRows need a directory on a file system with reflinks. Both contenders sync.
func listReflinkRows() []row {
	if *reflinkDirectory == "" {
		return nil
	}
	path := filepath.Join(*reflinkDirectory, "towers-bench")
	measureRate := func(c command) func() (float64, error) {
		return func() (float64, error) {
			millis, runErr := c.measureTime()
			info, err := os.Stat(path)
			if runErr != nil || err != nil {
				return 0, errors.Join(runErr, err)
			}
			return float64(info.Size()) / millis / 1e6, os.Remove(path)
		}
	}
	zeros := newCommand(append(strings.Fields("dd if=/dev/zero bs=1M count=1024 conv=fsync status=none"), "of="+path)...)
	return []row{{"`solve 36 -o FILE`, reflinks", "`dd` with `fsync`", measureRate(newTowersCommand("solve", "36", "-o", path)), measureRate(zeros), rate}}
}
