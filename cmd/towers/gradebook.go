package main

import (
	"bufio"
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/towers/cmd/internal/exit"
	"example.com/towers/hanoi/check"
)

// readErrorVerdict is the gradebook's verdict for a file that cannot be read.
const readErrorVerdict = "error"

// A gradebook writes a row of CSV for each file. It leaves error handling to its buffered writer.
type gradebook struct{ out *bufio.Writer }

// newGradebook writes the header.
func newGradebook(out *bufio.Writer) *gradebook {
	g := &gradebook{out}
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

// writeCells also quotes a semicolon, at which spreadsheets may split. encoding/csv would not.
func (g *gradebook) writeCells(cells ...string) {
	for i, cell := range cells {
		cells[i] = escapeFormulas(exit.EscapeControlCharacters(cell))
		if strings.ContainsAny(cells[i], `,;"`) || strings.HasPrefix(cells[i], " ") {
			cells[i] = `"` + strings.ReplaceAll(cells[i], `"`, `""`) + `"`
		}
	}
	_, _ = g.out.WriteString(strings.Join(cells, ",") + "\n")
}

// escapeFormulas puts an apostrophe before any text that a spreadsheet could evaluate: at the start of a
// cell without control characters, or after a semicolon, since one that splits only there ignores the quotes.
func escapeFormulas(cell string) string {
	if cell == "-" { // standard input
		return cell
	}
	pieces := strings.Split(cell, ";")
	for i, piece := range pieces {
		first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(piece, func(r rune) bool { return r == '"' || unicode.IsSpace(r) }))
		if strings.ContainsRune("=+-@＝＋－＠", first) {
			pieces[i] = "'" + piece
		}
	}
	return strings.Join(pieces, ";")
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
