package token

import (
	"cmp"
	"slices"
	"strings"

	"example.com/towers/hanoi/check/internal/buffer"
)

// A Config is what the tokenizer knows about the puzzle and the notation.
type Config struct {
	DiskCount, PegCount int
	// SplitsPairs makes a word of two letters, such as "AC", two values.
	SplitsPairs bool
	// JoinsOuterElements also joins the lines of a JSON value that is in no array, as jq prints it.
	JoinsOuterElements bool
	// Pattern is nil unless the user gave one.
	Pattern *Pattern

	labels []PegName // in lower case, longest first
}

// A PegName is a text that stands for a peg.
type PegName struct {
	Text string
	Peg  int
}

// WithLabels returns c with names as its tokens of the kind Label.
func (c Config) WithLabels(names []PegName) *Config {
	c.labels = make([]PegName, len(names))
	for i, name := range names {
		c.labels[len(names)-1-i] = PegName{strings.ToLower(name.Text), name.Peg} // of equal names, the last counts
	}
	slices.SortStableFunc(c.labels, func(a, b PegName) int { return cmp.Compare(len(b.Text), len(a.Text)) })
	return &c
}

// Values of [Clause.Step] that are not numbers.
const (
	Bullet = -1
	NoStep = -2
)

// A Clause is a sentence of a line.
type Clause struct {
	Start, End int32 // indexes into [Text.Tokens]
	Line       int32 // from 0
	// Step is the number that enumerated the line, Bullet or NoStep.
	Step int32
	// LineCount is the number of non-blank lines that the clause was joined from.
	LineCount uint8
	IsHeading bool
	IsBlank   bool // or a code fence, or a tag
	IsInTable bool // under a header
}

// A Text is a tokenized section, or a part of one.
type Text struct {
	Source    string
	Tokens    []Token
	Clauses   []Clause
	Positions Positions
	// PegNameCount is the number of words that are among SideNames and RoleNames.
	PegNameCount int
	// HasZero means that the source has the number 0.
	HasZero bool
}

// ClauseTokens returns the tokens of c.
func (t *Text) ClauseTokens(c *Clause) []Token { return t.Tokens[c.Start:c.End] }

// IsUnspaced reports whether word is a character of a script without spaces, such as Chinese.
func (t *Text) IsUnspaced(word Token) bool { return isUnspaced(getFirstRune(t.Source[word.Start:])) }

// Slice returns the source from the first to the last of tokens.
func (t *Text) Slice(tokens []Token) string {
	if len(tokens) == 0 {
		return ""
	}
	return t.Source[tokens[0].Start:max(tokens[len(tokens)-1].End(), int(tokens[0].Start))]
}

// A Layout is what the start of a long section determines about the rest.
type Layout struct {
	isTSV       bool
	stepColumns map[Shape]bool // by the tokens before the number
	table       table
}

// A Tokenizer makes one Text at a time, and reuses its memory.
type Tokenizer struct {
	Text
	scanner scanner
	layout  Layout
	tables  []tableChange
	steps   stepFinder
	stacks  []stack
	scratch []Token
	spare   []Token // for a pass that cannot rewrite Tokens in place
}

// Split tokenizes source. layout is nil at the start of a section, and otherwise that of the text
// before source. isComplete is false if the section continues after source.
func (t *Tokenizer) Split(source string, config *Config, layout *Layout, isComplete bool) {
	maxClauses := strings.Count(source, "\n") + strings.Count(source, ".") + 1
	t.Text = Text{Source: source, Tokens: buffer.Reset(t.Tokens, len(source)), Clauses: buffer.Reset(t.Clauses, maxClauses), Positions: t.Positions.reset(config.DiskCount, len(source))}
	if t.tables = t.tables[:0]; layout != nil {
		t.layout = *layout
	} else {
		t.layout = Layout{isTSV: config.Pattern == nil && hasTSVHeader(source)}
	}
	t.scanner = scanner{Config: config, vocabulary: getVocabulary(), tokens: t.Tokens, isTSV: t.layout.isTSV}
	t.scanLines(layout == nil)
	t.Tokens, t.PegNameCount, t.HasZero = t.scanner.tokens, t.scanner.pegNameCount, t.scanner.hasZero
	if config.Pattern == nil {
		t.removeStepNumbers(layout == nil)
		t.replacePositions(isComplete)
	} else { // a match may include the step
		t.replacePositions(isComplete)
		t.markMatches(config.Pattern)
		t.removeStepNumbers(layout == nil)
	}
	t.finishClauses()
}

// LayoutAfter returns the layout for the text that follows the given line.
func (t *Tokenizer) LayoutAfter(line int32) *Layout {
	layout := t.layout
	for _, change := range slices.Backward(t.tables) {
		if change.line > line {
			layout.table = change.previous
		}
	}
	return &layout
}

// finishClauses assigns the roles, and splits each line into sentences.
func (t *Tokenizer) finishClauses() {
	lineCount, extraCount := len(t.Clauses), 0
	hasFullStops := strings.Contains(t.Source, ".") || strings.Contains(t.Source, "!")
	for i := range t.Clauses {
		line := &t.Clauses[i]
		tokens := t.ClauseTokens(line)
		assignRoles(tokens)
		line.IsHeading = line.IsHeading && CountKind(tokens, Word) > 0
		for j := minSentenceTokens; j < len(tokens) && hasFullStops; j++ {
			if startsSentence(tokens, j) {
				extraCount++
			}
		}
	}
	// Filling in from the end needs no second slice.
	t.Clauses = append(t.Clauses, make([]Clause, extraCount)...)
	for i, next := lineCount-1, len(t.Clauses)-1; next > i; i, next = i-1, next-1 {
		line := t.Clauses[i]
		tokens := t.ClauseTokens(&line)
		for j := len(tokens) - 1; j >= minSentenceTokens; j-- {
			if startsSentence(tokens, j) {
				sentence := line
				sentence.Start, sentence.Step = line.Start+int32(j), NoStep
				t.Clauses[next], line.End = sentence, sentence.Start
				next--
			}
		}
		t.Clauses[next] = line
	}
}

// minSentenceTokens includes the full stop, so that "a. Move" is one sentence.
const minSentenceTokens = 3

func startsSentence(tokens []Token, i int) bool {
	return tokens[i].Kind == Word && tokens[i-1].IsMark(".!") && !tokens[i-1].IsMatched()
}
