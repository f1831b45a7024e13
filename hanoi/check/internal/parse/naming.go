package parse

import (
	"slices"
	"strings"

	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/token"
	"example.com/towers/hanoi/internal/tree"
)

// A Naming says which tokens are pegs.
type Naming struct {
	// Kind is that of the tokens that may be pegs.
	Kind token.Kind
	// Names has the text of each peg, and Description says for a report what they are.
	Names       []string
	Description string
	// IgnoresCase makes letters of either case pegs. Otherwise only those in the case of Names are.
	IgnoresCase bool

	isLowerCase bool
	pegByCode   [maxTabulatedCode]tree.Peg // of letters, and of small canonical numbers
	numbers     []token.Token              // of each peg, for other numbers
}

const maxTabulatedCode = 32

// NewNaming returns the naming whose pegs are names, which are all tokens of the given kind.
func NewNaming(kind token.Kind, names []string, description string) *Naming {
	n := &Naming{Kind: kind, Names: names, Description: description, isLowerCase: names[0] == strings.ToLower(names[0])}
	for code := range n.pegByCode {
		n.pegByCode[code] = replay.InvalidPeg
	}
	for peg, name := range names {
		t := token.ScanValue(kind, name)
		if kind == token.Number {
			n.numbers = append(n.numbers, t)
		}
		if kind != token.Label && isTabulated(t) {
			n.pegByCode[t.Code] = tree.Peg(peg)
		}
	}
	return n
}

func isTabulated(t token.Token) bool {
	return t.Kind == token.Letter || t.IsCanonical() && uint32(t.Code) < maxTabulatedCode
}

// HasPegType reports whether t is written like a peg. It need not be one that exists.
func (n *Naming) HasPegType(t token.Token) bool {
	return t.Kind == n.Kind && (t.Kind != token.Letter || t.IsLowerCase() == n.isLowerCase || n.IgnoresCase)
}

// ResolvePeg returns the peg that t names, or [replay.InvalidPeg].
func (n *Naming) ResolvePeg(t token.Token) tree.Peg {
	switch {
	case !n.HasPegType(t):
		return replay.InvalidPeg
	case isTabulated(t):
		return n.pegByCode[t.Code%maxTabulatedCode]
	}
	return n.resolveOther(t)
}

func (n *Naming) resolveOther(t token.Token) tree.Peg {
	if t.Kind == token.Label {
		return tree.Peg(t.Code)
	}
	if peg := slices.IndexFunc(n.numbers, func(name token.Token) bool { return name.Code == t.Code && name.Size == t.Size }); peg >= 0 {
		return tree.Peg(peg)
	}
	return replay.InvalidPeg
}

// IsPeg reports whether t names a peg that exists.
func (n *Naming) IsPeg(t token.Token) bool { return n.ResolvePeg(t) != replay.InvalidPeg }

// IsLowerCase reports whether the pegs' letters are in lower case.
func (n *Naming) IsLowerCase() bool { return n.isLowerCase }
