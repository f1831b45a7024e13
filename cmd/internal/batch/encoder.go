package batch

import (
	"bytes"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/notation"
)

// A moveEncoder formats moves as the JSON objects of the format jsonl.
type moveEncoder struct{ format *notation.Format }

// newMoveEncoder returns the encoder for labels, which must be valid for [notation.NewFormat].
func newMoveEncoder(labels []string) moveEncoder {
	format, _ := notation.NewFormat("jsonl", len(labels), labels...)
	return moveEncoder{format}
}

// appendMove appends the object for m, or null if m.Disk is 0.
func (e moveEncoder) appendMove(dst []byte, m hanoi.Move) []byte {
	if m.Disk == 0 {
		return append(dst, "null"...)
	}
	return append(e.appendOpenMove(dst, m), '}')
}

// appendOpenMove appends the object for m without its closing brace, so that more keys can follow.
func (e moveEncoder) appendOpenMove(dst []byte, m hanoi.Move) []byte {
	return bytes.TrimSuffix(e.format.AppendMove(dst, m, ""), []byte("}\n"))
}
