package check_test

import (
	"strings"
	"testing"

	"example.com/towers/hanoi/check"
)

// A ruleCase is a text whose verdict depends on one rule. In it, ⏎ is a line break, and the other names are
// those of ruleTexts.
type ruleCase struct {
	rule, text string
	verdict    check.Verdict
}

// ruleTexts expands solutions of two disks.
var ruleTexts = strings.NewReplacer(
	"⏎", "\n",
	"ARROWS", "A -> B\nA -> C\nB -> C",
	"PAIRS", "A B\nA C\nB C",
	"DIGITS", "1 2\n1 3\n2 3",
	"SENTENCES", "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C",
	"NUMBERED", "Move disk 1 from peg 1 to peg 2\nMove disk 2 from peg 1 to peg 3\nMove disk 1 from peg 2 to peg 3",
)

const (
	optimal    = check.Optimal
	unfinished = check.Unfinished
	illegal    = check.Illegal
	unreadable = check.Unreadable
)

func (p puzzle) expectRules(t *testing.T, cases []ruleCase) {
	t.Helper()
	for _, c := range cases {
		if r := p.grade(ruleTexts.Replace(c.text)); r.Verdict != c.verdict {
			t.Errorf("%s: %q is %s (%s), expected %s", c.rule, c.text, r.Verdict, r.Reason, c.verdict)
		}
	}
}

func TestRulesOfSections(t *testing.T) {
	t.Parallel()
	two.expectRules(t, []ruleCase{
		{"a heading needs a word boundary", "ARROWS⏎noanswer: C -> A, B -> A", unreadable},
		{"a heading has its colon nearby", "C -> A⏎C -> B⏎The answer ..... : ARROWS", illegal},
		{"a heading may be alone on its line", "C -> A⏎C -> B⏎** answer **⏎ARROWS", optimal},
		{"a heading is not the end of a sentence", "C -> A⏎C -> B⏎My answer⏎ARROWS", illegal},
		{"a box precedes a heading", `\boxed{ARROWS}⏎Answer: C -> A, C -> B`, optimal},
		{"a box has nested braces", `\boxed{\text{A -> B}, \text{A -> C}, \text{B -> C}} C -> A`, optimal},
		{"a comment does not close an array", "moves = [[1, 0, 1], # ]]⏎[2, 0, 2], [1, 1, 2]] [1, 2, 0]", optimal},
		{"an array may start with comments", "[2, 0, 1] [2, 0, 1] moves = [ # first⏎# second⏎(1, 0, 1), (2, 0, 2), (1, 1, 2)]", optimal},
		{"an array may have quoted pegs", "C -> A, C -> B, moves = [['A', 'B'], ['A', 'C'], ['B', 'C']]", optimal},
		{"a legend is no array", "moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]⏎Then 2 -> 0, as moves = [[disk, from, to]]", optimal},
		{"an array's name is a whole word", "moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]⏎old_moves = [[2, 0, 1], [2, 0, 1]]", optimal},
	})
}

func TestRulesOfTokens(t *testing.T) {
	t.Parallel()
	two.expectRules(t, []ruleCase{
		{"a left arrow reverses", "B <- A⏎C ← A⏎C \\gets B", optimal},
		{"a two-way arrow does not reverse", "A <-> B⏎A <-> C⏎B <-> C", optimal},
		{"all arrows are alike", `A ==>> B⏎A \longrightarrow C⏎B ⇒ C`, optimal},
		{"a negative number is no peg", "DIGITS⏎3 -1", illegal},
		{"a hyphen is no sign", "1-2⏎1-3⏎2-3", optimal},
		{"a padded number is no peg", "1 2⏎1 3⏎2 03", illegal},
		{"digits of any script number disks", "disk １: A -> B⏎disk ٢: A -> C⏎disk १: B -> C", optimal},
		{"a capital before a word is a peg", "AGoesB⏎AGoesC⏎BGoesC", optimal},
		{"an accented word is no peg", "ARROWS⏎Cé Aé", optimal},
		{"a label touches no letter", "left right⏎right middle⏎left right⏎middle right⏎leftover rightly", check.Solved},
		{"a comment after an element is dropped", "(A, B) # C -> A⏎(A, C) // C -> A⏎(B, C)", optimal},
		{"a comment elsewhere is text", "A -> B # C -> A⏎A -> C⏎B -> C", unreadable},
		{"a sentence is a clause", "A -> B⏎A -> C⏎B -> C. Of course C holds both", optimal},
		{"an alternative is a target", "Move disk 1 from A to B⏎Move disk 2 from A to C⏎Move disk 1 from B to C or else⏎⏎Walk it over to B or A", unreadable},
		{"on before from is to", "Put it on B from A⏎Put it on C from A⏎Put it on C from B", optimal},
		{"a noun cancels the role of a disk", "disk on A to B⏎disk on A to C⏎disk on B to C", optimal},
		{"fillers keep a role", "to the peg B from the peg A⏎to the peg C from the peg A⏎to the peg C from the peg B", optimal},
		{"a header labels its columns", "to;from⏎B;A⏎C;A⏎C;B", optimal},
		{"a header of tabs labels its columns", "to\tfrom⏎2\t1⏎3\t1⏎3\t2", optimal},
		{"a legend is no header", "(to, from)⏎A, B⏎A, C⏎B, C", optimal},
		{"a line without cells ends a table", "to,from⏎C,B⏎C,B⏎Sorry:⏎A,B⏎A,C⏎B,C", optimal},
		{"numbers in other columns are dropped", "from,to,cost⏎1,2,3⏎1,3,2⏎2,3,1", optimal},
		{"columns of pegs are stacks", "| Step | Move | A | B | C |⏎| 1 | A -> B | 2 | 1 | |⏎| 2 | A -> C | | 1 | 2 |⏎| 3 | B -> C | | | 2 1 |", optimal},
		{"a named step is removed", "Step 3 1 2⏎Step 1 1 3⏎Step 1 2 3", optimal},
		{"a number after move is a disk", "Move 1 from A to B⏎Move 1 from A to C⏎Move 2 from B to C", illegal},
		{"a bare step is removed", "2) A B⏎2) A C⏎1) B C", optimal},
		{"a fourth value that counts is a step", "1 1 1 2⏎2 2 1 3⏎3 1 2 3", optimal},
		{"a position is no move", "1 2⏎[2] [1] []⏎1 3⏎2 3", optimal},
		{"a position has every disk once", "1 2⏎[2] [2] []⏎1 3⏎2 3", unreadable},
		{"a position may have a line for each peg", "DIGITS⏎Peg 1:⏎Peg 2: empty⏎Peg 3: 2, 1", optimal},
		{"a position may have arrows", "ARROWS⏎Rod A ->⏎Rod B -> -⏎Rod C -> 2 1", optimal},

		{"a position may have subscripts", "DIGITS⏎peg[1] = [] peg[2] = [] peg[3] = [2, 1]", optimal},
		{"a position may be between bars", "1 2⏎2 | 1 |⏎1 3⏎2 3", optimal},
		{"the stacks of a position are adjacent", "1 2⏎[2] ; ; ; [1] []⏎1 3⏎2 3", unreadable},
	})
	three.expectRules(t, []ruleCase{
		{"a position may have indexes", "1 3⏎1 2⏎[1] 3⏎[2] 2⏎[3] 1⏎3 2⏎1 3⏎2 1⏎2 3⏎1 3", optimal},
		{"a judge's first line is dropped", "3 7⏎1 3⏎1 2⏎3 2⏎1 3⏎2 1⏎2 3⏎1 3", optimal},
		{"a row under a header is no position", "disk\tfrom\tto⏎1\t1\t3⏎2\t1\t2⏎1\t3\t2⏎3\t1\t3⏎1\t2\t1⏎2\t2\t3⏎1\t1\t3", optimal},
		{"a row between bars is no position", "disk|from|to⏎1|1|3⏎2|1|2⏎1|3|2⏎3|1|3⏎1|2|1⏎2|2|3⏎1|1|3", optimal},
	})
}

func TestRulesOfNotations(t *testing.T) {
	t.Parallel()
	two.expectRules(t, []ruleCase{
		{"pegs may be sides", "L M⏎L R⏎M R", optimal},
		{"pairs are split only if a line has nothing else", "play AB⏎play AC⏎play BC", unreadable},
		{"a label decides the role", "to A from B⏎to A from C⏎to B from C", illegal},
		{"a disk is no target", "A disk B⏎A disk C⏎B disk C", unreadable},
		{"a link does not span elements", "[B], [A], [B], [A], [C], [B], [C]", unreadable},
		{"disks may be letters", "disk a from 1 to 2⏎disk b from 1 to 3⏎disk a from 2 to 3", optimal},
		{"lettered disks are checked", "disk a from 1 to 2⏎disk a from 1 to 3⏎disk b from 2 to 3", illegal},
		{"unlabelled letters are disks", "a 1 2⏎a 1 3⏎b 2 3", illegal},
		{"a constant letter is no disk", "z 1 2⏎z 1 3⏎z 2 3", optimal},
		{"disks may count from 0", "disk 0: A B⏎disk 1: A C⏎disk 0: B C", optimal},
		{"a disk after the pegs is checked", "A B 1⏎A C 1⏎B C 2", illegal},
		{"two numbers after the pegs are no disk", "A B 1 9⏎A C 1 9⏎B C 2 9", optimal},
		{"a counter is no disk", "0 A B⏎1 A C⏎2 B C", optimal},
		{"a column of ones is no disk", "1 A B⏎1 A C⏎1 B C", optimal},
		{"a triple always has a disk", "[1, 0, 1], [1, 0, 2], [1, 1, 2]", illegal},
		{"a size is checked", "smallest from A to B⏎smallest from A to C⏎smallest from B to C", illegal},
		{"the largest is checked", "largest from A to B⏎largest from A to C⏎smallest from B to C", illegal},
		{"an ordinal size is not checked", "smallest from A to B⏎second smallest from A to C⏎smallest from B to C", optimal},
		{"a template may follow a prompt", "Enter the number here: go A B⏎go A C⏎go B C", optimal},
		{"prose is no move", "1. A -> B⏎2. A -> C⏎⏎I cannot play B -> C, so I give up.", unreadable},
		{"an enumerated item is a move", "1. A -> B⏎2. A -> C⏎3. At long last B -> C", optimal},
		{"a statement is no list", "It takes three moves (A -> C)", unreadable},
		{"one move among many values is no list", "A B⏎1 9 7 5", unreadable},
		{"a guessed list that soon fails must be dense", "B A⏎C A⏎⏎7 8⏎8 9⏎9 7", unreadable},
		{"a guessed list that soon fails is no sentence", "We compare B, A plus later B, A plus later C, A", unreadable},
		{"a guessed list that soon fails must be mostly valid", "B A⏎X Y⏎Y Z", unreadable},
		{"positions outnumber the moves", "[2] [1] []⏎[] [1] [2]⏎[] [] [2, 1]", optimal},
		{"positions may be top first", "[1, 2] [] []⏎[2] [1] []⏎[] [1] [2]⏎[] [] [1, 2]", optimal},
		{"a later list in another notation is the answer", "A C⏎C B⏎B A⏎⏎Better:⏎1 2⏎1 2", illegal},
		{"a later list that fails leaves a solution in doubt", "DIGITS⏎⏎Otherwise:⏎ac⏎ac", unreadable},
	})
	newTower(1).expectRules(t, []ruleCase{
		{"one sentence may be in an unspaced script", "把1从A移到C", optimal},
		{"one sentence of prose is no move", "I would never send A to C", unreadable},
	})
}

func TestRulesOfStarts(t *testing.T) {
	t.Parallel()
	two.expectRules(t, []ruleCase{
		{"a heading starts a list", "B -> A⏎Again:⏎ARROWS", optimal},
		{"a rule starts a list", "B -> A⏎---⏎ARROWS", optimal},
		{"an equals sign starts a list", "B -> A⏎n = two⏎ARROWS", optimal},
		{"a fence starts a list", "B -> A⏎C -> A⏎```⏎ARROWS", optimal},
		{"a tag starts a list", "B -> A⏎C -> A⏎<list>⏎ARROWS", optimal},
		{"a bold line starts a list", "B -> A⏎**Once more**⏎ARROWS", optimal},
		{"a comment starts a list", "B -> A⏎// once more⏎ARROWS", optimal},
		{"other text does not", "B -> A⏎Oh well⏎ARROWS", illegal},
		{"one move and a blank line do not", "B -> A⏎⏎ARROWS", illegal},
		{"consecutive steps do not", "1. B -> A⏎Then:⏎2. A -> B⏎3. A -> C⏎4. B -> C", illegal},
		{"a recurring break does not", "Step 1:⏎B -> A⏎Step 2:⏎A -> B⏎Step 3:⏎A -> C⏎Step 4:⏎B -> C", illegal},
		{"a recurring heading does not", "B -> A⏎Next:⏎A -> B⏎Next:⏎A -> C⏎Next:⏎B -> C", illegal},
		{"moves after a solution and a break leave it in doubt", "ARROWS⏎⏎C -> A", unreadable},
		{"a move after an ellipsis is not accused", "A -> B⏎...⏎C -> A", unfinished},
	})
}

func TestRulesOfVerification(t *testing.T) {
	t.Parallel()
	two.expectRules(t, []ruleCase{
		{"text before the first paragraph is free", "First from B⏎⏎ARROWS", optimal},
		{"text before a heading is free", "First from B⏎Moves:⏎ARROWS", optimal},
		{"text in the first paragraph is verified", "First from B⏎ARROWS", unreadable},
		{"a directed peg may be a move", "SENTENCES⏎⏎Finally, move disk 1 from C to A.", unreadable},
		{"a peg before an arrow is directed", "PAIRS⏎⏎C -> somewhere", unreadable},
		{"two pegs may be a move", "SENTENCES⏎also C, A", unreadable},
		{"a peg and a disk may be a move", "ARROWS⏎disk 1 lands at A", unreadable},
		{"a peg and a size may be a move", "ARROWS⏎the smallest lands at A", unreadable},
		{"one peg is no move", "ARROWS⏎Everything rests at C", optimal},
		{"a capital is a peg in any naming", "DIGITS⏎back to A", unreadable},
		{"a directed number is a peg in any naming", "ARROWS⏎back to 1", unreadable},
		{"a count is no peg", "DIGITS⏎That came to 3 moves", optimal},
		{"a power is no peg", "DIGITS⏎2^2 - 1 = 3", optimal},
		{"a number among words is no peg", "DIGITS⏎We needed 3 and not 2", optimal},
		{"a number after a noun is a peg", "DIGITS⏎We needed peg 3 and peg 2", unreadable},
		{"an article is no peg", "ARROWS⏎A tower rose at C", optimal},
		{"a move lacks no field", "Move disk 1 from A to B⏎Move it from A to C⏎Move disk 1 from B to C", unreadable},
		{"a disk and a target have no source", "disk 1 to B⏎disk 2 from Q to C⏎disk 1 to C", unreadable},
		{"a template is a move with any values", "DIGITS⏎7 x", unreadable},
		{"text that resembles a template is a move", "SENTENCES⏎Move disk 1 from nowhere to nowhere", unreadable},
		{"much longer text is not", "SENTENCES⏎Move disk 1 from here to there only if you really want", optimal},
		{"text without pegs after the list is not", "SENTENCES⏎⏎Move disk 1 from nowhere to nowhere", optimal},
		{"a total is not", "DIGITS⏎Total 3", optimal},
		{"a fragment is a move", "A -> B⏎then B⏎A -> C⏎B -> C", unreadable},
		{"no value touches a move", "A -> B⏎A -> C⏎B -> C/Z", unreadable},
		{"no fragment precedes a move", "A -> B⏎9 A -> C⏎B -> C", unreadable},
		{"the subject of a state does not touch a move", "A -> B⏎A -> C, A is free⏎B -> C", optimal},
		{"a truncated move is no doubt", "Move disk 1 from A to B⏎Move disk 2 from A to C⏎Move disk 1 from B", unfinished},
		{"an accusation is verified", "A -> B⏎and from C⏎A -> B", unreadable},
		{"text after an illegal move is not", "A -> B⏎A -> B⏎and from C", illegal},

		{"a subgoal is explained", "A -> B⏎Both disks must get from A to C⏎A -> C⏎B -> C", optimal},
		{"a whole tower is a subgoal", "A -> B⏎Shift the tower away from B⏎A -> C⏎B -> C", optimal},
		{"one disk is no subgoal", "A -> B⏎Of both disks, one disk leaves from B⏎A -> C⏎B -> C", unreadable},
		{"an outline is explained", "- Move the upper disks to B⏎- Move disk 2 from A to C⏎- Move those disks to C⏎SENTENCES", optimal},
		{"recurring text is explained", "A -> B⏎seen A B⏎A -> C⏎seen B C⏎B -> C⏎seen C C", optimal},
		{"rare text is not", "A -> B⏎seen A B⏎A -> C⏎B -> C", unreadable},
		{"recurring text after the list is not", "A -> B⏎seen A B⏎A -> C⏎seen B C⏎B -> C⏎⏎seen C A", unreadable},
		{"a statement of the puzzle is explained", "We must bring everything from A over to C⏎PAIRS", optimal},
		{"a call is a statement", "hanoi(A, C, B)⏎ARROWS", optimal},
		{"a statement starts at the start", "We must bring everything from B over to C⏎PAIRS", unreadable},
		{"a statement names the goal", "We must bring everything from A over to B⏎PAIRS", unreadable},
		{"a statement names no peg twice", "We bring everything from A over to C and to A⏎PAIRS", unreadable},
		{"a statement names no disk", "We must bring disk 1 from A over to C⏎PAIRS", unreadable},
		{"a statement is not inside the list", "A B⏎We must bring everything from A over to C⏎A C⏎B C", unreadable},
		{"commentary is explained", "SENTENCES⏎⏎Clearly both B and A ended up bare", optimal},
		{"commentary follows a blank line", "SENTENCES⏎Clearly both B and A ended up bare", unreadable},
		{"commentary may place a disk where it is", "SENTENCES⏎⏎Clearly disk 1 ended up at C", optimal},
		{"commentary does not place it elsewhere", "SENTENCES⏎⏎Clearly disk 1 ended up at B", unreadable},
		{"commentary may name a past move", "SENTENCES⏎⏎The tricky part was getting disk 1 from A to B", optimal},
		{"commentary names no other move", "SENTENCES⏎⏎The tricky part was getting disk 2 from A to B", unreadable},
		{"commentary names no move that is possible", "A C⏎C B⏎A C⏎B C⏎⏎The tricky part was getting it from C to B", unreadable},
		{"commentary may list the pegs", "SENTENCES⏎⏎A B C", optimal},
		{"a heading may announce the next move", "A -> B⏎**Disk 2 belongs at C**⏎A -> C⏎B -> C", optimal},
		{"a heading may repeat the next move", "A -> B⏎### Now A -> C⏎A -> C⏎B -> C", optimal},
		{"a heading announces no other target", "A -> B⏎**Disk 2 belongs at B**⏎A -> C⏎B -> C", unreadable},
		{"a heading announces no other disk", "A -> B⏎**Disk 1 belongs at C**⏎A -> C⏎B -> C", unreadable},
		{"a state is explained", "A -> B⏎Now disk 1 is at B⏎A -> C⏎B -> C", optimal},
		{"a state has no direction", "A -> B⏎Now disk 1 is going to C⏎A -> C⏎B -> C", unreadable},
		{"a state is no row of a table", "A -> B⏎| disk 1 | B | is | fine |⏎A -> C⏎B -> C", unreadable},
	})
}
