package check

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check/internal/replay"
)

// A Verdict is the outcome of a move list.
type Verdict string

// The verdicts.
const (
	Optimal    Verdict = "optimal"
	Solved     Verdict = "solved"     // but not by a list known to be shortest
	Unfinished Verdict = "unfinished" // but every move is legal
	Illegal    Verdict = "illegal"
	Unreadable Verdict = "unreadable" // no moves, or a move that cannot be understood
)

// A Fault is a stable code for what is wrong with a list. It is also an error, for
// [errors.Is] to find in [Result.Err].
type Fault string

func (f Fault) Error() string { return string(f) }

// The faults of an unreadable list.
const (
	NoMoves       Fault = "no_moves"
	UnknownText   Fault = "unknown_text"
	NamedPegs     Fault = "named_pegs"
	AmbiguousPegs Fault = "ambiguous_pegs" // only in results that earlier releases saved
	WrongFormat   Fault = "wrong_format"
	Binary        Fault = "binary"
)

// The faults of an illegal list.
const (
	NoSuchPeg       Fault = "no_such_peg"
	NoSuchDisk      Fault = "no_such_disk"
	SamePeg         Fault = "same_peg"
	EmptyPeg        Fault = "empty_peg"
	NotOnTop        Fault = "not_on_top"
	LargerOnSmaller Fault = "larger_on_smaller"
	AgainstRule     Fault = "against_rule"
	NotOneMove      Fault = "not_one_move" // in a list of positions
)

// The faults of an unfinished list, and of one that is solved but known not to be optimal.
const (
	CutShort    Fault = "cut_short"
	EndsEarly   Fault = "ends_early"
	TooLong     Fault = "too_long"
	NotShortest Fault = "not_shortest"
)

// Common mistakes, which cause another fault.
const (
	Swapped       Fault = "swapped"        // source and target, throughout
	OtherDisks    Fault = "other_disks"    // the list is correct for another number of disks
	WrongGoal     Fault = "wrong_goal"     // it moves the tower to another peg
	ReversedDisks Fault = "reversed_disks" // it numbers the disks from the largest
)

// causes has the error behind each fault of an illegal list.
var causes = []struct {
	fault Fault
	err   error
}{
	{NoSuchPeg, hanoi.ErrNoSuchPeg}, {NoSuchDisk, replay.ErrNoSuchDisk}, {SamePeg, hanoi.ErrSamePeg},
	{EmptyPeg, hanoi.ErrEmptyPeg}, {NotOnTop, hanoi.ErrNotOnTop}, {LargerOnSmaller, hanoi.ErrLargerOnSmaller},
	{AgainstRule, hanoi.ErrAgainstRule}, {NotOneMove, replay.ErrNotOneMove},
}

func findFault(illegal error) Fault {
	for _, cause := range causes {
		if errors.Is(illegal, cause.err) {
			return cause.fault
		}
	}
	return ""
}

// A Section is the kind of text that was graded.
type Section uint8

// The sections. A block or a list in a marked answer counts as a block or a list.
const (
	EveryLine    Section = iota
	FencedBlock          // the list starts in a Markdown code block
	NamedList            // the last moves = [...]
	MarkedAnswer         // by <answer>, \boxed{} or a heading such as "Answer:"
)

// String returns "lines", "fence", "list" or "answer".
func (s Section) String() string {
	if s > MarkedAnswer {
		return fmt.Sprintf("Section(%d)", s)
	}
	return [...]string{"lines", "fence", "list", "answer"}[s]
}

// A Detour is the first move of a list that is on no shortest path.
type Detour struct {
	// Number counts from 1.
	Number int64
	// Better is an optimal move instead of Made. It is zero if the goal was reached.
	Made, Better hanoi.Move
}

// MaxTraceMoves is the limit on the length of [Result.Trace]. Above 500 disks the limit is lower,
// so that the distances take at most 256 MiB.
const MaxTraceMoves = 1 << 20

// A TraceStep is a legal move of a list.
type TraceStep struct {
	Move hanoi.Move
	Line int64
	// Remaining is the distance to the goal after the move, or nil if it is unknown.
	Remaining *big.Int
}

// A Result is a verdict and its evidence.
type Result struct {
	Verdict Verdict
	// Reason says why the verdict is not Optimal. It is safe to print.
	Reason string
	// Fault is empty unless something is known to be wrong. Mistake is empty unless it is Swapped,
	// OtherDisks, WrongGoal or ReversedDisks.
	Fault, Mistake Fault
	// Err is nil without a Fault. It matches Fault and Mistake, and for an illegal move
	// also the cause in package hanoi, such as [hanoi.ErrEmptyPeg]. JSON leaves it out, and
	// loading a result makes it again.
	Err error `json:"-"`
	// Line is where the list fails or is cut short, from 1; otherwise 0.
	Line int64
	// Moves is the number of legal moves made, and Position is where they lead.
	Moves    int64
	Position hanoi.Position
	// Shortest is the fewest moves from the start, and Remaining the fewest from Position
	// in an unfinished or illegal list. Each is nil where it is unknown.
	Shortest, Remaining *big.Int
	// IllegalMove is the move on Line of an illegal list, unless it has a peg that does not exist. Its Disk
	// is 0 if neither the list nor the position determines it.
	IllegalMove *hanoi.Move `json:",omitzero"`
	// Detour is nil if there is none, or if distances are unknown.
	Detour *Detour

	Section Section
	// FirstLine and LastLine bound the graded moves. They are 0 if there are none.
	FirstLine, LastLine int64
	// SkippedLines counts the lines that are neither blank nor graded.
	SkippedLines int64
	// Form is how the list writes a move, as a template such as "{from} -> {to}". It can be
	// given as [Options.Pattern].
	Form string
	// PegNames are the pegs as the list names them; with the fault NamedPegs, they are the labels
	// to give, in an order that is a guess. Pegs describes them: "letters", "labels", "names",
	// "numbers from 0" or "numbers from 1". All three are empty if no move was read.
	PegNames []string
	Pegs     string
	// DisksFromZero means that the list numbers the disks from 0, and so does Reason. Every other
	// field numbers them from 1.
	DisksFromZero bool `json:",omitzero"`

	// Trace has the first legal moves. It is nil without [Options.Trace].
	Trace []TraceStep `json:",omitzero"`
}

// UnmarshalJSON loads a result that encoding/json has saved.
func (r *Result) UnmarshalJSON(data []byte) error {
	type fields Result // without this method
	if err := json.Unmarshal(data, (*fields)(r)); err != nil {
		return err
	}
	var illegal error
	for _, cause := range causes {
		if cause.fault == r.Fault {
			illegal = cause.err
		}
	}
	r.setErr(illegal)
	return nil
}

func (r *Result) setErr(illegal error) {
	switch {
	case r.Mistake != "":
		r.Err = errors.Join(r.Fault, illegal, r.Mistake)
	case r.Fault != "":
		r.Err = errors.Join(r.Fault, illegal)
	default:
		r.Err = nil
	}
}
