package check

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"math/big"
	"strconv"

	"example.com/towers/hanoi/notation"
)

// report is the JSON of "towers check --json", except for the trace.
type report struct {
	File         string         `json:"file,omitempty"`
	Verdict      Verdict        `json:"verdict"`
	Moves        int64          `json:"moves"`
	Shortest     *string        `json:"shortest"`
	Remaining    *string        `json:"remaining"`
	Line         *int64         `json:"line"`
	Reason       *string        `json:"reason"`
	Fault        *Fault         `json:"fault"`
	Mistake      *Fault         `json:"mistake"`
	Detour       *detourReport  `json:"detour"`
	Position     jsontext.Value `json:"position"`
	SkippedLines int64          `json:"skipped_lines"`
	Read         readingReport  `json:"read"`
}

type readingReport struct {
	Section   string   `json:"section"`
	FirstLine *int64   `json:"first_line"`
	LastLine  *int64   `json:"last_line"`
	Pegs      *string  `json:"pegs"`
	Names     []string `json:"names"`
	Form      *string  `json:"form"`
}

type detourReport struct {
	Number int64          `json:"move"`
	Made   jsontext.Value `json:"made"`
	Better jsontext.Value `json:"better"`
}

// AppendReport appends the JSON object that "towers check --json" prints for r, without a newline.
// The key "file" is omitted if file is empty. To save a Result and load it again, use encoding/json
// instead.
func (r Result) AppendReport(dst []byte, file string) []byte {
	fields := report{
		File: file, Verdict: r.Verdict, Moves: r.Moves, Shortest: formatDecimal(r.Shortest), Remaining: formatDecimal(r.Remaining),
		Line: nullIfZero(r.Line), Reason: nullIfZero(r.Reason), Fault: nullIfZero(r.Fault), Mistake: nullIfZero(r.Mistake),
		Position: []byte(notation.Stacks(r.Position)), SkippedLines: r.SkippedLines,
		Read: readingReport{r.Section.String(), nullIfZero(r.FirstLine), nullIfZero(r.LastLine), nullIfZero(r.Pegs), r.PegNames, nullIfZero(r.Form)},
	}
	var jsonl *notation.Format
	if r.Detour != nil || len(r.Trace) > 0 {
		jsonl, _ = notation.NewFormat("jsonl", len(r.PegNames), r.PegNames...) // the list was read with these names
	}
	if d := r.Detour; d != nil {
		fields.Detour = &detourReport{Number: d.Number, Made: jsonl.AppendMove(nil, d.Made, "")}
		if d.Better.Disk > 0 {
			fields.Detour.Better = jsonl.AppendMove(nil, d.Better, "")
		}
	}
	object, _ := json.Marshal(&fields) // these types cannot fail
	if r.Trace == nil {
		return append(dst, object...)
	}
	// A trace has up to a million elements, which reflection would take several times as long for.
	dst = append(append(dst, object[:len(object)-1]...), `,"trace":[`...)
	for i, step := range r.Trace {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = append(bytes.TrimSuffix(jsonl.AppendMove(dst, step.Move, ""), []byte("}\n")), `,"line":`...)
		dst = append(strconv.AppendInt(dst, step.Line, 10), `,"remaining":`...)
		if step.Remaining == nil {
			dst = append(dst, "null}"...)
		} else {
			dst = append(notation.AppendNumber(append(dst, '"'), step.Remaining), `"}`...)
		}
	}
	return append(dst, "]}"...)
}

func formatDecimal(n *big.Int) *string {
	if n == nil {
		return nil
	}
	return new(n.String())
}

func nullIfZero[T int64 | ~string](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
