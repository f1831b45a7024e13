// Package token splits a section into clauses of tokens, and gives each value the role that the text
// labels it with. A clause is a sentence of a line. The line
//
//  2. **Move** disk 1 from peg A to C
//
// is a clause with the step 2 and the tokens "move", "disk", a number, "from", "peg", a letter, "to"
// and a letter. The three values have the roles Disk, From and To. Nothing here decides which values
// form a move.
package token

// # Outline
//
// [Tokenizer.Split] runs these passes in order.
//
//	lines.go      splits the text into lines, and joins the lines of an indented JSON element
//	scan.go       splits a line into tokens
//	table.go      labels the cells of a table by its header
//	steps.go      removes the numbers that enumerate lines
//	positions.go  replaces the stacks of a position by one token
//	pattern.go    marks the matches of the user's pattern, in place of table.go
//	roles.go      gives each value its role

import (
	"slices"
)

// A Kind is the lexical class of a token.
type Kind uint8

// The kinds. Those from Number on are values.
const (
	Mark Kind = iota // any other character
	Word
	Arrow
	LeftArrow
	Ellipsis
	Position
	deleted
	Number
	Letter // a Latin letter on its own
	Label  // a peg's name of any other form
)

// NotInteger is the code of a number that is negative or has a fraction.
const NotInteger = -1

// A Token is a part of [Text.Source]. It is small, since a section may have two million. The zero
// Token is a mark that equals no character.
type Token struct {
	// Code is the character of a mark, the hash of a word in lower case, the value of a number, the
	// index of a letter in the alphabet, the peg of a label, or the index of a position.
	Code  int32
	Start int32
	attributes
}

// attributes are a struct of their own, since the compiler keeps only structs of up to four fields in registers.
type attributes struct {
	Size    uint8 // saturated; 0 if the tokenizer inserted the token
	Kind    Kind
	meaning Keyword // the role of a value, or the keyword of any other token
	flags   flags
}

type flags uint8

const (
	isLowerCase flags = 1 << iota // of a word or a letter
	isASCII                       // of a word
	isCanonical                   // of a number: ASCII digits without a leading zero
	followsPegWord
	isMatched
	isStepField
)

// NewValue returns a value that stands for other text at the offset start.
func NewValue(kind Kind, code int, role Keyword, start int32) Token {
	return Token{int32(code), start, attributes{Kind: kind, meaning: role, flags: isCanonical}}
}

func newToken(kind Kind, code int32, flags flags) Token {
	return Token{Code: code, attributes: attributes{Kind: kind, flags: flags}}
}

func newMark(character, start int32) Token { return Token{Code: character, Start: start} }

// At returns tokens[i], or the zero Token if i is out of range.
func At(tokens []Token, i int) Token {
	if uint(i) < uint(len(tokens)) {
		return tokens[i]
	}
	return Token{}
}

// End returns the offset after t.
func (t Token) End() int { return int(t.Start) + int(t.Size) }

// IsValue reports whether t could be a disk or a peg.
func (t Token) IsValue() bool { return t.Kind.IsValue() }

// IsValue is [Token.IsValue] for hot loops, where copying the token would cost more than the test.
func (k Kind) IsValue() bool { return k >= Number }

// IsInteger reports whether t is a number without a sign or a fraction.
func (t Token) IsInteger() bool { return t.Kind == Number && t.Code != NotInteger }

// IsNumber reports whether t is the usual spelling of n.
func (t Token) IsNumber(n int32) bool { return t.Kind == Number && t.Code == n && t.IsCanonical() }

// IsCanonical reports whether a number is ASCII digits without a leading zero.
func (t Token) IsCanonical() bool { return t.flags&isCanonical != 0 }

// IsLowerCase reports whether a word or a letter has no capital.
func (t Token) IsLowerCase() bool { return t.flags&isLowerCase != 0 }

// IsASCIIWord reports whether t is a word that could be English.
func (t Token) IsASCIIWord() bool { return t.Kind == Word && t.flags&isASCII != 0 }

// IsWordOrArrow reports whether t belongs to the wording of a clause.
func (t Token) IsWordOrArrow() bool { return t.Kind == Word || t.Kind == Arrow || t.Kind == LeftArrow }

// FollowsPegWord reports whether a word such as "peg" introduces the value t.
func (t Token) FollowsPegWord() bool { return t.flags&followsPegWord != 0 }

// IsMatched reports whether t is in a match of the user's pattern.
func (t Token) IsMatched() bool { return t.flags&isMatched != 0 }

// IsStepField reports whether t matches {step} in the user's pattern.
func (t Token) IsStepField() bool { return t.flags&isStepField != 0 }

// IsMark reports whether t is one of the given characters.
func (t Token) IsMark(characters string) bool {
	if t.Kind == Mark {
		for _, c := range characters {
			if c == t.Code {
				return true
			}
		}
	}
	return false
}

// Keyword returns the meaning of a word or an arrow.
func (t Token) Keyword() Keyword {
	if t.IsValue() {
		return None
	}
	return t.meaning
}

// Role returns Disk, From or To for a value that the text labels so, and otherwise None.
func (t Token) Role() Keyword {
	if t.IsValue() {
		return t.meaning
	}
	return None
}

// Count returns how many of tokens satisfy the predicate.
func Count(tokens []Token, predicate func(Token) bool) (count int) {
	for _, t := range tokens {
		if predicate(t) {
			count++
		}
	}
	return count
}

// CountKind returns how many of tokens have the given kind.
func CountKind(tokens []Token, kind Kind) int {
	return Count(tokens, func(t Token) bool { return t.Kind == kind })
}

// HasKeyword reports whether one of tokens has the given keyword.
func HasKeyword(tokens []Token, keyword Keyword) bool {
	return slices.ContainsFunc(tokens, func(t Token) bool { return t.Keyword() == keyword })
}

// HasRole reports whether one of tokens has the given role.
func HasRole(tokens []Token, role Keyword) bool {
	return slices.ContainsFunc(tokens, func(t Token) bool { return t.Role() == role })
}

// HasMark reports whether one of tokens is one of the given characters.
func HasMark(tokens []Token, characters string) bool {
	return slices.ContainsFunc(tokens, func(t Token) bool { return t.IsMark(characters) })
}

// TrimPunctuation returns tokens without the marks and ellipses at either end.
func TrimPunctuation(tokens []Token) []Token {
	for len(tokens) > 0 && tokens[0].IsPunctuation() {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && tokens[len(tokens)-1].IsPunctuation() {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}

// IsPunctuation reports whether t is a mark or an ellipsis.
func (t Token) IsPunctuation() bool { return t.Kind == Mark || t.Kind == Ellipsis }
