// Package token is the third stage of the checker. It splits text into clauses, and each clause into
// tokens. A clause is a line, or one element of an array. The line
//
//	Move disk 1 from peg A to peg C  # the smallest
//
// has the tokens "move", "disk", a number, "from", a letter, "to" and a letter. White space, quotes,
// emphasis, colours, comments and the noun before a peg are dropped. A few English words label the
// next value with a role, but this stage does not decide which values form a move.
package token

// A Kind is the lexical class of a token.
type Kind uint8

// The kinds. Those from Number on are values.
const (
	Word Kind = iota + 1
	Punctuation
	RightArrow
	LeftArrow
	Ellipsis
	Stacks // a position, or the disks of one peg
	Number
	Letter // a Latin letter on its own
	Label  // one of the user's labels
	Name   // an English name of a peg, such as "spare" or "left"
)

// A Role is what a label in the text says about the value after it.
type Role uint8

// The roles.
const (
	NoRole Role = iota
	From
	To
	Disk
	Step
)

// Invalid is the value of a number that is negative or has a fraction.
const Invalid = -1

// A Token is Clause.Text[Start:End].
type Token struct {
	// Key is equal for equal literals, ignoring case, and for all values of one class.
	Key        uint32
	Start, End int32
	// Value is a number, the index of a letter in the alphabet, the peg of a label or a name, or the
	// character of punctuation.
	Value   int32
	Kind    Kind
	Role    Role    // of a value
	Meaning Meaning // of a word

	FollowsSpace bool
	FollowsNoun  bool // such as "peg"
	IsLowerCase  bool
}

// The keys of values. Letters and labels are one class.
const (
	NumberKey = iota + 1
	LetterKey
	NameKey
	stacksKey
	rightArrowKey
	leftArrowKey
	ellipsisKey
)

// IsValue reports whether t could be a disk, a peg or a step.
func (t *Token) IsValue() bool { return t.Kind >= Number }

// IsPunctuation reports whether t is one of the given ASCII characters.
func (t *Token) IsPunctuation(characters string) bool {
	return t.Kind == Punctuation && t.Value < 0x80 && isOneOf(byte(t.Value), characters)
}

// MayBeWord reports whether tokens[i] is a letter that is more likely "a" or "I" in prose.
func MayBeWord(tokens []Token, i int) bool {
	t := &tokens[i]
	if t.Kind != Letter || t.FollowsNoun || t.Value != 0 && t.Value != 'i'-'a' || i+1 == len(tokens) {
		return false
	}
	next := &tokens[i+1]
	return (t.IsLowerCase || t.Value != 0 || i == 0) && next.Kind == Word && next.Meaning != ToWord && t.Role != From && t.Role != To
}

// A Type is what a whole clause is, as far as its syntax shows.
type Type uint8

// The types.
const (
	Plain   Type = iota
	Blank        // it has no tokens
	Fence        // it opens or closes a Markdown code block
	Comment      // it starts with "#" or "//", as a Markdown heading does too
	Code         // it belongs to the definition or the call of a function, or to a traceback
	Header       // it names the columns of a table
)

// A Clause is a line, an element of an array, or part of a very long line.
type Clause struct {
	Text   string // with its line ending or separator
	Tokens []Token
	Type   Type
	// Position is the disks on each peg, in the order of the text, if a token lists every peg.
	Position [][]int

	// State is that of the tokenizer before the clause.
	State State

	IsEmphasized bool
	IsPartial    bool // it was split at its maximum size, perhaps inside a move
	IsUnclosed   bool // it ends inside an element's brackets
}

// GetText returns the text from the first to the last of tokens, which must not be empty.
func (c *Clause) GetText(tokens []Token) string {
	start, end := tokens[0].Start, tokens[0].End
	for _, t := range tokens { // the cells of a table's row are reordered
		start, end = min(start, t.Start), max(end, t.End)
	}
	return c.Text[start:end]
}

// Trim returns tokens without the bullets, brackets, separators and positions at either end.
func Trim(tokens []Token) []Token {
	isTrimmed := func(t *Token) bool { return t.Kind == Stacks || t.Kind == Punctuation && t.Value != '?' }
	for len(tokens) > 0 && isTrimmed(&tokens[0]) {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && isTrimmed(&tokens[len(tokens)-1]) {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}

// A Shape is equal for token sequences that differ only in their values.
type Shape uint64

// ComputeShape returns the shape of tokens.
func ComputeShape(tokens []Token) (shape Shape) {
	for i := range tokens {
		shape = ((shape<<5 | shape>>59) ^ Shape(tokens[i].Key)) * 0x9e3779b97f4a7c15
	}
	return shape
}
