package token

import (
	"strings"

	"example.com/towers/hanoi"
)

// A Meaning is the function of an English word. All other words are opaque.
type Meaning uint8

// The meanings.
const (
	Opaque Meaning = iota
	FromWord
	ToWord
	DiskWord
	StepWord
	PegNoun
	Filler      // it leaves the role of the preceding label in force
	PluralDisks // the text is about several disks
	MoveWord    // it is usual in a move, and is no evidence of prose
	PuzzleWord  // it introduces a banner, a prompt or a phase
	SummaryWord // it introduces a recapitulation
	CountWord   // a number next to it is a count
	Above       // the disk after it is below the one that moves
	Smallest
	Largest
	Ordinal // it qualifies Smallest or Largest
)

// A pegName is a peg by its role in the puzzle, or by its side.
type pegName uint8

const (
	sourceName pegName = iota + 1
	spareName
	targetName
	leftName
	middleName
	rightName
)

// lookUpWord takes a word in lower case.
func lookUpWord(word []byte) (Meaning, pegName) {
	switch string(word) {
	case "from":
		return FromWord, 0
	case "to", "onto", "into":
		return ToWord, 0
	case "disk", "disc", "ring":
		return DiskWord, 0
	case "step":
		return StepWord, 0
	case "peg", "rod", "pole", "tower", "post", "pillar", "stack", "column":
		return PegNoun, 0
	case "the", "id", "no", "number", "other":
		return Filler, 0
	case "disks", "discs", "rings":
		return PluralDisks, 0
	case "move", "go", "take", "put", "then", "next", "now", "and", "also", "last", "finally", "lastly":
		return MoveWord, 0
	case "hanoi", "puzzle", "solve", "solving", "enter", "phase", "stage", "part", "pegs", "rods", "poles", "towers":
		return PuzzleWord, 0
	case "summary", "verify", "verification", "check", "trace", "explanation", "example", "recap", "plan", "strategy", "key", "works":
		return SummaryWord, 0
	case "moves", "steps", "total", "count", "minimum":
		return CountWord, 0
	case "on", "over", "above", "atop":
		return Above, 0
	case "smallest":
		return Smallest, 0
	case "largest", "biggest":
		return Largest, 0
	case "second", "third", "fourth", "nd", "rd", "th":
		return Ordinal, 0
	case "source", "src", "start", "origin", "beg", "begin":
		return FromWord, sourceName
	case "target", "destination", "dest", "dst", "des", "end", "tgt":
		return ToWord, targetName
	case "goal":
		return PuzzleWord, targetName
	case "auxiliary", "auxilary", "auxillary", "aux", "spare", "helper", "help", "temporary", "temp", "tmp", "buffer", "via", "intermediate", "inter": //nolint:misspell // lists have these spellings
		return Opaque, spareName
	case "left":
		return Opaque, leftName
	case "middle", "mid", "center", "centre":
		return Opaque, middleName
	case "right":
		return Opaque, rightName
	}
	return Opaque, 0
}

func startsWithPegNoun(text string) bool {
	text = strings.TrimLeft(text, " ")
	meaning, _ := lookUpWord([]byte(strings.ToLower(text[:measureWord(text)])))
	return meaning == PegNoun
}

func startsWithPreposition(text string) bool {
	return strings.HasPrefix(text, "from ") || strings.HasPrefix(text, "to ")
}

// NoPeg is the value of a name that does not apply to the puzzle.
const NoPeg = -1

// FindRolePegs returns the source, the spare and the target peg of a puzzle. One that is not unique
// is NoPeg.
func FindRolePegs(start, goal hanoi.Position) (source, spare, target int32) {
	from, isStartTower := start.Tower()
	to, isGoalTower := goal.Tower()
	switch {
	case !isStartTower || !isGoalTower || from == to:
		return NoPeg, NoPeg, NoPeg
	case start.Pegs() > 3:
		return int32(from), NoPeg, int32(to)
	}
	return int32(from), int32(3 - from - to), int32(to)
}
