package check_test

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/towers/hanoi/check"
	"example.com/towers/hanoi/internal/oracle"
)

// A program prints a list in a synthetic language.
type program struct {
	puzzle
	moves             []oracle.Move
	pattern, forDisk1 string
	before, after     string
}

var scripts = []string{"abklmnuvz", "абвгдеиклмнорст", "αβγδεικλμνοπ", "移动盘子从到柱把第号", "원반을에서로이동", "ابتثجحخدر"}

func drawProgram(t *rapid.T) program {
	letters := []rune(rapid.SampledFrom(scripts).Draw(t, "script"))
	// The words are distinct, as those of a sentence are, and none is English.
	wordCount := 0
	drawWord := func() string {
		wordCount++
		suffix := []rune{letters[wordCount%len(letters)], letters[wordCount/len(letters)%len(letters)]}
		return string(append(rapid.SliceOfN(rapid.SampledFrom(letters), 1, 2).Draw(t, "letters"), suffix...))
	}
	space := rapid.SampledFrom([]string{" ", " ", ""}).Draw(t, "space")
	pegs := rapid.SampledFrom([][]string{{"$F", "$T", "A", "C"}, {"$X", "$Y", "1", "3"}, {"$x", "$y", "0", "2"}, {"$f", "$t", "a", "c"}}).Draw(t, "pegs")
	disks := rapid.IntRange(1, 6).Draw(t, "disks")
	isLatin := letters[0] == 'a'
	if isLatin && pegs[2] == "A" || pegs[2] == "a" {
		space = " " // a letter inside a word is no peg
	}
	orders := [][]string{{pegs[0], pegs[1]}}
	if disks > 2 { // three lines cannot show whether a number is the step or the disk
		orders = append(orders, []string{"$K", pegs[0], pegs[1]}, []string{"$D", pegs[0], pegs[1]}, []string{"$K", "$D", pegs[0], pegs[1]}, []string{pegs[0], pegs[1], "$D"}, []string{pegs[0], "$D", pegs[1]})
	}
	// Two wordings of numbers could be one list and its annotations.
	twoWordings := disks > 2 && pegs[2] >= "A" && rapid.Bool().Draw(t, "second wording")
	wording := func(slots []string) (pattern string) {
		for _, slot := range slots {
			pattern += drawWord() + space + slot + space
		}
		return pattern + rapid.SampledFrom([]string{drawWord(), "", "."}).Draw(t, "ending")
	}
	p := program{puzzle: newTower(disks), moves: oracle.SolveTower(disks, 0, 2)}
	p.pattern = drawWord() + space + wording(rapid.SampledFrom(orders).Draw(t, "order"))
	p.forDisk1 = p.pattern
	if twoWordings {
		p.forDisk1 = drawWord() + " " + pegs[0] + " " + drawWord() + " " + pegs[1]
	}
	long := func() string { return drawWord() + drawWord() + drawWord() }
	task := func() string {
		return fmt.Sprintf("%s %s %s %s %s %s\n", long(), long(), pegs[2], long(), pegs[3], long())
	}
	p.before = rapid.SampledFrom([]string{"", long() + "\n\n", long() + "? ", task()}).Draw(t, "banner")
	if strings.Contains(p.pattern, "$K") && strings.HasSuffix(p.before, "? ") {
		p.before += "\n" // a step counts only after the same words as the others
	}
	p.after = rapid.SampledFrom([]string{"", fmt.Sprintln(long(), len(p.moves)), task()}).Draw(t, "summary")
	return p
}

func (p program) formatLines(moves []oracle.Move) []string {
	lines, forDisk1 := strings.Split(formatMoves(moves, p.pattern, "\n"), "\n"), strings.Split(formatMoves(moves, p.forDisk1, "\n"), "\n")
	for i, m := range moves {
		if m.Disk == 1 {
			lines[i] = forDisk1[i]
		}
	}
	return lines
}

func (p program) formatText(lines []string) string {
	return p.before + strings.Join(lines, "\n") + "\n" + p.after
}

func TestGeneratedFormsAreRead(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		for range 4 {
			p := drawProgram(t)
			r := p.gradeWithAndWithoutFastPath(t, p.formatText(p.formatLines(p.moves)))
			// In a language that it does not know, it cannot always tell a second wording from a remark.
			mayRefuse := (p.forDisk1 != p.pattern || len(p.moves) == 1) && r.Verdict == check.Unreadable
			if r.Verdict != check.Optimal && !mayRefuse {
				t.Fatalf("%s%+v", p.formatText(p.formatLines(p.moves)), r)
			}
		}
	})
}

// isSolvedBy replays by the oracle. A list need not name its disks.
func (p puzzle) isSolvedBy(moves []oracle.Move) bool {
	position := p.start
	for _, m := range moves {
		var legal bool
		m.Disk = strings.IndexByte(position, byte('A'+m.From)) + 1
		position, legal = oracle.ApplyMove(position, m)
		if !legal {
			return false
		}
	}
	return position == p.goal
}

func TestGeneratedMistakesNeverPass(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p := drawProgram(t)
		for i := 0; i < 2 && len(p.moves) > 1; i++ {
			index := rapid.IntRange(0, len(p.moves)-1).Draw(t, "index")
			swapped, exchanged := slices.Clone(p.moves), slices.Clone(p.moves)
			swapped[index].From, swapped[index].To = swapped[index].To, swapped[index].From
			exchanged[index], exchanged[max(index-1, 0)] = exchanged[max(index-1, 0)], exchanged[index]
			extra := oracle.Move{Disk: rapid.IntRange(1, len(p.start)).Draw(t, "disk"), From: rapid.IntRange(0, 2).Draw(t, "from"), To: rapid.IntRange(0, 3).Draw(t, "to")}
			inserted := slices.Insert(slices.Clone(p.moves), index+rapid.IntRange(0, 1).Draw(t, "after"), extra)
			for _, moves := range [][]oracle.Move{slices.Delete(slices.Clone(p.moves), index, index+1), swapped, exchanged, inserted} {
				text := p.formatText(p.formatLines(moves))
				statesPuzzle := strings.HasSuffix(p.before, "? ") && moves[0].From == 0 && moves[0].To == 2 // after a prompt
				if !p.isSolvedBy(moves) && !statesPuzzle && isPass(p.gradeWithAndWithoutFastPath(t, text)) {
					t.Fatalf("this passes:\n%s", text)
				}
			}
			// The line keeps its wording, but its target is damaged.
			if p.forDisk1 != p.pattern {
				continue // the line may then have neither template
			}
			damaged := p
			character := " " + string(rapid.SampledFrom([]rune("#x7 [>Aé\x00-/")).Draw(t, "character")) + " "
			damaged.pattern = strings.NewReplacer("$T", character, "$t", character, "$Y", character, "$y", character).Replace(p.pattern)
			damaged.forDisk1 = damaged.pattern
			index, extra.From, extra.To = max(index, 1), 0, 0
			lines := slices.Insert(p.formatLines(p.moves), index, damaged.formatLines(slices.Repeat([]oracle.Move{extra}, index+1))[index])
			if isPass(p.gradeWithAndWithoutFastPath(t, p.formatText(lines))) {
				t.Fatalf("this passes, with line %d damaged:\n%s", index+1, p.formatText(lines))
			}
		}
	})
}

// knownPasses has the damaged lines that the rules do not take for a move, since they have lost a peg or the
// link, and do not resemble the template. Each is a Go string.
//
//go:embed testdata/damaged_lines.txt
var knownPasses string

func TestADamagedIllegalLineDoesNotPass(t *testing.T) {
	t.Parallel()
	known := strings.Split(knownPasses, "\n")
	moves := oracle.SolveTower(3, 0, 2)
	moves = slices.Insert(moves, 3, oracle.Move{Disk: 2, From: 1, To: 0})
	for _, pattern := range linePatterns {
		lines := strings.Split(formatMoves(moves, pattern, "\x00"), "\x00")
		illegal, rest, _ := strings.Cut(lines[3], "\n")
		for i := range []rune(illegal) {
			for _, c := range "#x7 :[>A-/?" {
				damaged := []rune(illegal)
				damaged[i] = c
				if lines[3] = string(damaged) + "\n" + rest; isPass(three.grade(strings.Join(lines, "\n"))) && !slices.Contains(known, strconv.Quote(string(damaged))) {
					t.Errorf("%q passes in place of %q", string(damaged), illegal)
				}
			}
		}
	}
}

// drawPuzzle returns a puzzle with a random start and goal, and its solution.
func drawPuzzle(t *rapid.T) (puzzle, []oracle.Move) {
	pegs, disks := rapid.IntRange(3, 4).Draw(t, "pegs"), rapid.IntRange(2, 4).Draw(t, "disks")
	end := rapid.StringOfN(rapid.RuneFrom([]rune("ABCD"[:pegs])), disks, disks, -1)
	p := puzzle{start: end.Draw(t, "start"), goal: end.Draw(t, "goal"), pegs: pegs}
	distances := oracle.ComputeDistances(p.goal, pegs)
	var moves []oracle.Move
	for position := p.start; position != p.goal; {
		for _, m := range oracle.ListLegalMoves(position, pegs) {
			next, _ := oracle.ApplyMove(position, m)
			if distances[next] < distances[position] {
				moves = append(moves, m)
				position = next
				break
			}
		}
	}
	return p, moves
}

// isSolution replays moves with their disks, and with their pegs counted from some number.
func (p puzzle) isSolution(moves []oracle.Move, firstPeg int) bool {
	position, legal := p.start, true
	for i := 0; i < len(moves) && legal; i++ {
		m := oracle.Move{Disk: moves[i].Disk, From: moves[i].From - firstPeg, To: moves[i].To - firstPeg}
		position, legal = oracle.ApplyMove(position, m)
		legal = legal && m.To >= 0 && m.To < p.pegs
	}
	return legal && position == p.goal
}

// isSolvedByOtherColumns reports whether the puzzle is solved with the column of the disks as the sources.
func (p puzzle) isSolvedByOtherColumns(moves []oracle.Move) bool {
	for variant := range 4 {
		var pegs []oracle.Move
		for _, m := range moves {
			pegs = append(pegs, oracle.Move{From: m.Disk - variant%2, To: []int{m.From, m.To}[variant/2] - variant%2})
		}
		if p.isSolvedBy(pegs) {
			return true
		}
	}
	return false
}

func TestAnyOneIncorrectFieldInTriplesFails(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p, moves := drawPuzzle(t)
		c, _ := p.newChecker()
		for i := range 3 * len(moves) {
			for value := range 6 {
				changed := slices.Clone(moves)
				m := &changed[i/3]
				*[]*int{&m.Disk, &m.From, &m.To}[i%3] = value
				text := "moves = [" + formatMoves(changed, "[$D, $x, $y]", ", ") + "]"
				r, _ := c.Check(strings.NewReader(text))
				fromZero := slices.Clone(changed)
				for j := range fromZero {
					fromZero[j].Disk++
				}
				isCorrect := p.isSolution(changed, 0) || p.isSolution(changed, 1) || (p.isSolution(fromZero, 0) || p.isSolution(fromZero, 1)) && strings.Contains(text, "0")
				if isPass(r) != isCorrect && (isCorrect || !p.isSolvedByOtherColumns(changed)) {
					t.Fatalf("%s to %s: %s is %s", p.start, p.goal, text, r.Verdict)
				}
			}
		}
	})
}

func TestAPlanADraftAndASummaryChangeNoVerdict(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		disks := rapid.IntRange(3, 6).Draw(t, "disks")
		pattern := rapid.SampledFrom([]string{"Move disk $D from $F to $T", "$K. Move disk $D from peg $X to peg $Y", "- Disk $D: $F → $T", "[$D, $x, $y]"}).Draw(t, "pattern")
		moves := oracle.SolveTower(disks, 0, 2)
		index := rapid.IntRange(4, len(moves)-1).Draw(t, "index")
		switch rapid.IntRange(0, 3).Draw(t, "mistake") {
		case 1:
			moves = slices.Delete(moves, index, index+1)
		case 2:
			moves[index].From, moves[index].To = moves[index].To, moves[index].From
		case 3:
			moves = slices.Insert(moves, index, moves[index], oracle.Move{Disk: moves[index].Disk, From: moves[index].To, To: moves[index].From})
		}
		list := formatMoves(moves, pattern, "\n")
		plan := fmt.Sprintf("The plan:\n1. Move the top %d disks from A to B.\n2. Move disk %d from A to C.\n3. Move those disks from B to C.\n\n", disks-1, disks)
		draft := "Let me try:\n" + formatMoves([]oracle.Move{{Disk: 2, From: 0, To: 1}, {Disk: 1, From: 2, To: 1}}, pattern, "\n") + "\nThat is wrong, so once more:\n"
		summary := fmt.Sprintf("\n\nIn short, the trick was to get the %d smaller disks out of the way.\n", disks-1)
		bare, wrapped := newTower(disks).grade(list), newTower(disks).grade(plan+draft+list+summary)
		if bare.Verdict != wrapped.Verdict || bare.Moves != wrapped.Moves {
			t.Fatalf("%s\nis %s after %d moves, but without its wrapping %s after %d", plan+draft+list+summary, wrapped.Verdict, wrapped.Moves, bare.Verdict, bare.Moves)
		}
	})
}
