package main

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"

	"example.com/towers/cmd/internal/exit"
	"example.com/towers/hanoi/check"
	"example.com/towers/hanoi/notation"
)

// readErrorVerdict is the gradebook's verdict for a file that cannot be read.
const readErrorVerdict = "error"

// A gradebook writes a row of CSV for each file. It leaves error handling to its buffered writer.
type gradebook struct{ writer *csv.Writer }

// newGradebook writes the header. csv.NewWriter uses out itself as its buffer, so flushing out
// flushes the gradebook.
func newGradebook(out *bufio.Writer) *gradebook {
	g := &gradebook{csv.NewWriter(out)}
	g.writeCells("file", "verdict", "moves", "shortest", "fault", "mistake", "line", "reason")
	return g
}

func (g *gradebook) addRow(path string, r check.Result, readErr error) {
	if readErr != nil {
		g.writeCells(path, readErrorVerdict, "", "", "", "", "", readErr.Error())
		return
	}
	var shortest, line string
	if r.Shortest != nil {
		shortest = r.Shortest.String()
	}
	if r.Line > 0 {
		line = strconv.FormatInt(r.Line, 10)
	}
	g.writeCells(path, string(r.Verdict), strconv.FormatInt(r.Moves, 10), shortest, string(r.Fault), string(r.Mistake), line, r.Reason)
}

func (g *gradebook) writeCells(cells ...string) {
	for i, cell := range cells {
		cells[i] = notation.EscapeFormula(exit.EscapeControlCharacters(cell))
	}
	_ = g.writer.Write(cells)
}

// verdictTotals counts files by verdict. A file that cannot be read has the verdict "".
type verdictTotals map[check.Verdict]int

func (t verdictTotals) String() string {
	var totals []string
	for _, verdict := range []check.Verdict{check.Optimal, check.Solved, check.Unfinished, check.Illegal, check.Unreadable, ""} {
		if t[verdict] > 0 {
			totals = append(totals, fmt.Sprint(t[verdict], " ", cmp.Or(verdict, readErrorVerdict)))
		}
	}
	return strings.Join(totals, ", ")
}
