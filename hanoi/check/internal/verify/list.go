package verify

import (
	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check/internal/counter"
	"example.com/towers/hanoi/check/internal/parse"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/token"
)

// A List is what holds for a whole list. In a long section, its start determines that.
type List struct {
	// MoveCount counts the list's moves, and TotalMoveCount also those of the drafts before it.
	MoveCount, TotalMoveCount int
	// IsTrusted is false if a guessed notation fails. That may be a misreading of the recurring
	// text, so such text is not explained then.
	IsTrusted         bool
	HasLetterDisks    bool
	StartsWithHeading bool

	// These are computed when they are first needed.
	recurrences    recurrences
	hasRecurrences bool
	madeMoves      map[replay.Move]bool // each also without its disk
	position       hanoi.Position
	hasPosition    bool

	remainder []token.Token
}

// Reset empties l, and reuses its memory.
func (l *List) Reset() { *l = List{recurrences: l.recurrences, remainder: l.remainder} }

// maxMoveTokens bounds the memory for one record. A move with more text around it is never explained.
const maxMoveTokens = 1 << 16

// appendRemainder returns the tokens of a record besides its move, valid until the next call.
func (l *List) appendRemainder(tokens []token.Token, record *parse.Record, omitsPrefix bool) []token.Token {
	l.remainder = l.remainder[:0]
	for i, t := range tokens[:min(len(tokens), maxMoveTokens)] {
		if i != record.Disk() && (i < record.First() && !omitsPrefix || i > record.Last()) {
			l.remainder = append(l.remainder, t)
		}
	}
	return l.remainder
}

// recurrences count the records from the first paragraph of a list to the last.
type recurrences struct {
	wordings  counter.Counter[wording] // of the records that could be a further move
	shapes    counter.Counter[token.Shape]
	diskCount int // of the moves that name their disk
}

// A wording is what text has in common with its recurrences: all but its numbers and punctuation.
type wording struct {
	words       token.Shape
	letterCount int
	hasMove     bool
}

func (v *Verifier) loadWording() wording {
	_, words := v.summarizeKeys(v.remainder, token.Token.IsWordOrArrow)
	return wording{words, token.CountKind(v.remainder, token.Letter) + token.CountKind(v.remainder, token.Label), v.record.IsMove()}
}

func (v *Verifier) loadRecurrences() *recurrences {
	r := &v.list.recurrences
	if v.list.hasRecurrences {
		return r
	}
	r.wordings.Reset()
	r.shapes.Reset()
	r.diskCount, v.list.hasRecurrences = 0, true
	defer v.selectRecord(v.index)
	for index := v.Low; index <= v.High; index++ {
		v.selectRecord(index)
		r.shapes.Add(v.record.Shape)
		if v.record.HasDisk() {
			r.diskCount++
		}
		if v.list.IsTrusted && v.mayBeMove() {
			r.wordings.Add(v.loadWording())
		}
	}
	return r
}

// recurs reports whether something that occurs count times does so beside half of the moves.
func (v *Verifier) recurs(count int) bool { return count > 1 && 2*count >= v.list.MoveCount }

func (v *Verifier) shapeRecurs() bool {
	return v.recurs(v.loadRecurrences().shapes.Count(v.record.Shape))
}

// Retain computes all that later parts of a long list need of this one.
func (v *Verifier) Retain() {
	if !v.list.hasRecurrences {
		v.index = v.Low
		v.loadRecurrences()
	}
	v.addMadeMoves()
}

func (v *Verifier) addMadeMoves() {
	if v.list.madeMoves == nil {
		v.list.madeMoves = map[replay.Move]bool{}
	}
	// Most moves repeat one of the few before them, so this cache saves most of the hashing.
	var recent [256]replay.Move
	for _, m := range v.board.TentativeMoves() {
		if slot := &recent[(int(m.Disk)*9+int(m.From)*3+int(m.To))%len(recent)]; *slot != m {
			*slot = m
			v.list.madeMoves[m], v.list.madeMoves[replay.Move{From: m.From, To: m.To}] = true, true
		}
	}
}

// currentPosition returns the position after the legal moves, and makes sure that madeMoves has them.
func (v *Verifier) currentPosition() hanoi.Position {
	if !v.list.hasPosition {
		v.addMadeMoves()
		v.list.position, v.list.hasPosition = v.board.Position(), true
	}
	return v.list.position
}
