//go:build linux

package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"sync"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/responses"
	"example.com/towers/hanoi/notation"
)

// newInput returns the path of a file that is written when it is first needed.
func newInput(name string, write func(*bufio.Writer) error) func() (string, error) {
	return sync.OnceValues(func() (string, error) {
		file, err := os.Create(getTempPath(name))
		if err != nil {
			return "", err
		}
		out := bufio.NewWriter(file)
		return file.Name(), errors.Join(write(out), out.Flush(), file.Sync(), file.Close())
	})
}

func newLineInput(text string) func() (string, error) {
	return newInput("line-"+text, func(out *bufio.Writer) error {
		_, err := fmt.Fprintln(out, text)
		return err
	})
}

func newInputFromCommand(name string, c command) func() (string, error) {
	return newInput(name, func(out *bufio.Writer) error {
		cmd := exec.Command(c.args[0], c.args[1:]...)
		cmd.Stdout = out
		if c.input != nil {
			in, err := c.openInput()
			if err != nil {
				return err
			}
			defer func() { _ = in.Close() }()
			cmd.Stdin = in
		}
		return cmd.Run()
	})
}

// prepareInputs prepares the inputs that a measurement names in its arguments.
func prepareInputs(measure func() (float64, error), inputs ...func() (string, error)) func() (float64, error) {
	return func() (float64, error) {
		for _, prepare := range inputs {
			if _, err := prepare(); err != nil {
				return 0, err
			}
		}
		return measure()
	}
}

// writeRandomQueries writes a million move numbers, up to a limit unless that is 0.
func writeRandomQueries(limit uint64) func(*bufio.Writer) error {
	return func(out *bufio.Writer) (err error) {
		random := rand.New(rand.NewPCG(1, 1))
		for i := 0; i < 1e6 && err == nil; i++ {
			k := random.Uint64()
			if limit > 0 {
				k = k%limit + 1
			}
			_, err = fmt.Fprintln(out, k)
		}
		return err
	}
}

// writeMovesWithPositions writes the solution for 20 disks, with the position after each move.
func writeMovesWithPositions(out *bufio.Writer) error {
	tower, err := hanoi.NewTower(20, hanoi.A, hanoi.C)
	for k := uint64(1); k <= tower.Len() && err == nil; k++ {
		move, _ := tower.Move(k)
		position, _ := tower.Position(k)
		_, err = fmt.Fprintf(out, "%v to %v: %s\n", move.From, move.To, notation.Stacks(position))
	}
	return err
}

func drawPosition(random *rand.Rand, disks, pegs int) string {
	letters := make([]byte, disks)
	for i := range letters {
		letters[i] = byte('A' + random.IntN(pegs))
	}
	return string(letters)
}

// writeRandomRows writes a million rows of 20 disks: a move of the tower, or a hint from any
// position.
func writeRandomRows(op string) func(*bufio.Writer) error {
	return func(out *bufio.Writer) (err error) {
		random := rand.New(rand.NewPCG(5, 5))
		for i := 0; i < 1e6 && err == nil; i++ {
			key := fmt.Sprint(`"k":`, 1+random.IntN(1<<20-1))
			if op == "hint" {
				p, _ := notation.ParsePosition(drawPosition(random, 20, 3), 3)
				key = `"from":` + notation.Stacks(p)
			}
			_, err = fmt.Fprintf(out, `{"id":%d,"op":%q,"disks":20,%s}`+"\n", i, op, key)
		}
		return err
	}
}

// writeResponses writes 40,000 synthetic responses of a language model, to mixed puzzles.
func writeResponses(out *bufio.Writer) (err error) {
	random := rand.New(rand.NewPCG(6, 6))
	for i := 0; i < 40_000 && err == nil; i++ {
		r := responses.Random(random)
		err = json.NewEncoder(out).Encode(struct {
			ID int `json:"id"`
			responses.Response
		}{i, r})
	}
	return err
}

// writeRandomWalk writes 100 MB of legal moves of 20 disks.
func writeRandomWalk(template string) func(*bufio.Writer) error {
	return func(out *bufio.Writer) error {
		format, err := notation.NewFormat(template, 3)
		if err != nil {
			return err
		}
		random := rand.New(rand.NewPCG(2, 2))
		p, err := hanoi.Stacked(20, 3, hanoi.A)
		for size, step := 0, 1; size < 100e6 && err == nil; {
			m := hanoi.Move{From: hanoi.Peg(random.IntN(3)), To: hanoi.Peg(random.IntN(3))}
			m.Disk = p.Top(m.From)
			next, illegal := p.Apply(m)
			if illegal == nil {
				line := format.AppendMove(out.AvailableBuffer(), m, fmt.Sprint(step))
				_, err = out.Write(line)
				p, size, step = next, size+len(line), step+1
			}
		}
		return err
	}
}

// writeOneLineArray writes the solution for 24 disks as triples.
func writeOneLineArray(out *bufio.Writer) error {
	tower, err := hanoi.NewTower(24, hanoi.A, hanoi.C)
	if err != nil {
		return err
	}
	separator := "["
	for m := range tower.Moves() {
		_, err = fmt.Fprintf(out, "%s[%d,%d,%d]", separator, m.Disk, m.From, m.To)
		separator = ","
	}
	return errors.Join(err, out.WriteByte(']'))
}
