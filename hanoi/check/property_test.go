package check_test

import (
	"io"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	"pgregory.net/rapid"

	"example.com/towers/hanoi/check"
	"example.com/towers/hanoi/internal/oracle"
)

// A list starts as the solution, continues at random, and may then have an illegal move. Its lengths
// fall on both sides of where each fast path starts.
func TestAgreesWithAPlainReplay(t *testing.T) {
	t.Parallel()
	const disks = 16
	solution := oracle.SolveTower(disks, 0, 2)
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		moves := slices.Clone(solution[:rapid.SampledFrom([]int{50_000, 5, 300, 4097, len(solution)}).Draw(t, "optimal")])
		position := newTower(disks).start
		for _, m := range moves {
			position, _ = oracle.ApplyMove(position, m)
		}
		for range rapid.SampledFrom([]int{700, 0, 2}).Draw(t, "random moves") {
			legal := oracle.ListLegalMoves(position, 3)
			moves = append(moves, legal[random.IntN(len(legal))])
			position, _ = oracle.ApplyMove(position, moves[len(moves)-1])
		}
		legal, illegalLine := int64(len(moves)), int64(0)
		if rapid.Bool().Draw(t, "illegal") {
			last := moves[len(moves)-1]
			moves, illegalLine = append(append(moves, last), solution[:400]...), legal+1
		}
		p := newTower(disks)
		patterns := map[string]string{"letters": "$F $T", "digits": "$X $Y", "rings": "Move ring $D from tower $f to tower $t", "{step}. {disk} {from} {to}": "$K. $D $F $T", "": "$D,$x,$y"}
		format := rapid.SampledFrom([]string{"letters", "digits", "rings", "{step}. {disk} {from} {to}", ""}).Draw(t, "format")
		if rapid.Bool().Draw(t, "strict") {
			p.Format = format
		}
		lineEnd := rapid.SampledFrom([]string{"\n", "\n", "\r\n"}).Draw(t, "line end")
		text := formatMoves(moves, patterns[format], lineEnd) + lineEnd
		if format == "" && rapid.Bool().Draw(t, "array") {
			text = "moves = [" + formatMoves(moves, "[$D, $x, $y]", ","+lineEnd)
		}
		r := p.gradeWithAndWithoutFastPath(t, text)
		if r.Moves != legal || r.Position.String() != position || r.Line != illegalLine || (r.Verdict == check.Illegal) != (illegalLine > 0) || r.SkippedLines != 0 {
			t.Fatalf("actual %+v, expected %d moves to %s", r, legal, position)
		}
	})
}

// A truncated legal list neither passes nor is accused, once it is long enough to show its notation.
func TestEveryTruncationIsUnfinished(t *testing.T) {
	t.Parallel()
	moves := oracle.SolveTower(4, 0, 2)
	texts := []string{"moves = [" + formatMoves(moves, "[$D, $x, $y]", ", "), "[" + formatMoves(moves, `{"disk":$D,"from":"$F","to":"$T"}`, ",\n")}
	for _, pattern := range []string{
		"$F $T", "$X $Y", "$D,$x,$y", "$F -> $T", "$K. $X $Y", "$D: $X -> $Y", "($X, $Y)", `{"disk":$D,"from":"$F","to":"$T"}`,
		"Move ring $D from tower $F to tower $T", "**Step $K:** Move disk $D from Peg $x to Peg $y",
	} {
		texts = append(texts, formatMoves(moves, pattern, "\n"))
	}
	for _, text := range texts {
		for end := len(text) / 2; end <= strings.LastIndexAny(text, "C23"); end++ {
			if r := newTower(4).grade(text[:end]); r.Verdict != check.Unfinished {
				t.Errorf("...%q is %s: %s", text[max(end-30, 0):end], r.Verdict, r.Reason)
			}
		}
	}
}

// A repeater repeats a text. It records the live heap size when it ends.
type repeater struct {
	text          string
	index, length int
	liveBytes     uint64
}

func (r *repeater) Read(p []byte) (int, error) {
	if r.length > 0 && r.index >= r.length {
		r.liveBytes = measureLiveMemory()
		return 0, io.EOF
	}
	for i := range p {
		p[i] = r.text[(r.index+i)%len(r.text)]
	}
	r.index += len(p)
	return len(p), nil
}

func measureLiveMemory() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// It measures the whole process, so it does not run in parallel.
func TestMemoryIsConstant(t *testing.T) {
	c, _ := three.newChecker()
	check.SetHeadBytes(c, 1<<16)
	for _, text := range []string{"[1,2],[2,1],", "A->B B->A ", "x", "[", "{", "1 ", "\xf0\x01", "A B\rB A\r", "```\nA B\n"} {
		var liveBytes [2]uint64
		for i, length := range []int{1 << 20, 3 << 20} {
			in := &repeater{text: text, length: length}
			_, _ = c.Check(io.MultiReader(strings.NewReader("["), in))
			liveBytes[i] = in.liveBytes
		}
		if liveBytes[0] == 0 || liveBytes[1] > liveBytes[0]+1<<19 {
			t.Errorf("%q repeated took %d bytes, and three times as much of it %d", text, liveBytes[0], liveBytes[1])
		}
	}
}

func TestEndlessInputEndsAfterAFailure(t *testing.T) {
	t.Parallel()
	c, _ := three.newChecker()
	check.SetHeadBytes(c, 1<<15)
	check.SetLimits(c, 1<<19, 1<<20)
	for _, text := range []string{"A C\n", "A->C, ", "[1,0,2],", "Move disk 1 from A to C\nWait.\n", "\x00"} {
		r, _ := c.Check(&repeater{text: text})
		if r.Verdict != check.Illegal && r.Fault != check.Binary {
			t.Errorf("%q: %+v", text, r)
		}
	}
	for _, text := range []string{"Hello\n", "<think>", "<answer>A C</answer>\n", "A C\nA B\nOnce more:\n"} {
		r, _ := c.Check(&repeater{text: text})
		if isPass(r) {
			t.Errorf("%q: %+v", text, r)
		}
	}
	late := strings.Repeat("A C\n", 25_000) + "<answer>" + formatMoves(oracle.SolveTower(3, 0, 2), "$F $T", "\n")
	r, _ := c.Check(strings.NewReader(late))
	if r.Verdict != check.Optimal || r.FirstLine != 25_001 {
		t.Errorf("a late answer: %+v", r)
	}
}

// gradeWithAndWithoutFastPath fails if the fast path changes the result.
func (p puzzle) gradeWithAndWithoutFastPath(t rapid.TB, text string) check.Result {
	c, err := p.newChecker()
	if err != nil {
		t.Skip(err)
	}
	fast, _ := c.Check(strings.NewReader(text))
	check.DisableFastPath(c)
	slow, _ := c.Check(iotest.HalfReader(strings.NewReader(text)))
	if !reflect.DeepEqual(fast, slow) {
		t.Fatalf("%.500q\n%+v, but without the fast path\n%+v", text, fast, slow)
	}
	return fast
}

func FuzzCheck(f *testing.F) {
	for _, pattern := range linePatterns {
		f.Add(formatMoves(oracle.SolveTower(3, 0, 2), pattern, "\n"), "", uint8(0))
	}
	f.Add("```\nmoves = [[1,0,2], [2,0,1], [1,2,1], /* */ {\"to\":1}, ...\n```\nfrom,to\n1,2", "", uint8(0))
	f.Add("<think>A C</think>Final answer: \\boxed{A \\to C}<answer>1 3\n1 2\n3 2\n", "", uint8(0))
	f.Add("Move disk 1 from left to 2\nleft,x y", "left,x y,2", uint8(0))
	f.Fuzz(func(t *testing.T, text, labels string, selector uint8) {
		puzzles := []puzzle{three, newTower(1), newTower(0), {start: "BA", goal: "DC", pegs: 4}, {start: "AA", goal: "ZZ", pegs: 26}}
		p := puzzles[int(selector)%len(puzzles)].withOptions(check.Options{Labels: strings.FieldsFunc(labels, func(r rune) bool { return r == ',' })})
		r := p.gradeWithAndWithoutFastPath(t, text)
		if isPass(r) && (r.Position.String() != p.goal || r.Shortest.Int64() > r.Moves) || r.Verdict == "" || strings.ContainsFunc(r.Reason, unicode.IsControl) || len(r.Reason) > 1500 {
			t.Errorf("%+v", r)
		}
	})
}

func isPass(r check.Result) bool { return r.Verdict == check.Optimal || r.Verdict == check.Solved }

// FuzzFastPath inserts some text into a list, on either side of where each fast path starts.
func FuzzFastPath(f *testing.F) {
	for i, text := range []string{"", "\n", "A C\n", "Halfway.\n", "...", "1", "# ", "<answer>", "[1, 0, 2], ", "\n\n", "Answer:", "moves = [["} {
		f.Add(text, uint16(300*i+77), uint8(i))
	}
	var lists []string
	for _, layout := range [][3]string{
		{"", "$F $T", "\n"}, {"", "$K: disk $D from $X to $Y", "\r\n"}, {"", "[$D, $x, $y]", ", "}, {"", "$D,$f,$t", "\n"},
		{"", "$F -> $T", "\n\n"}, {"step,disk,from,to\n", "$K,$D,$F,$T", "\n"}, {`\boxed{`, "{$D, $X, $Y}", ",\n"},
	} {
		lists = append(lists, layout[0]+formatMoves(oracle.SolveTower(9, 0, 2), layout[1], layout[2]))
	}
	f.Fuzz(func(t *testing.T, text string, position uint16, selector uint8) {
		list := lists[int(selector)%len(lists)]
		if !strings.Contains(list, "\n") && strings.ContainsAny(text, "#/") {
			t.Skip("the comment would be longer than a clause")
		}
		offset := int(position) % len(list)
		newTower(9).gradeWithAndWithoutFastPath(t, list[:offset]+text+list[offset:])
	})
}

func TestManyShortListsDoNotEachCostTheDiskCount(t *testing.T) {
	t.Parallel()
	newTower(100_000).expectVerdict(t, strings.Repeat("<answer>A B</answer>\n", 5000), check.Unfinished, 1, "")
	newTower(100_000).expectVerdict(t, strings.Repeat("A B\nA C\nNo:\n", 2000), check.Illegal, 2, "")
}

func TestAnExtraMoveFailsAfterAnyAmountOfComments(t *testing.T) {
	t.Parallel()
	for _, lineCount := range []int{0, 10, 300_000} {
		text := "A B\nA C\nB C\n" + strings.Repeat("# comment\n", lineCount) + "C A\n"
		if r := two.grade(text); isPass(r) {
			t.Errorf("after %d comments: %+v", lineCount, r)
		}
	}
}

func TestAnEndlessLegalListEnds(t *testing.T) {
	t.Parallel()
	c, _ := three.newChecker()
	check.SetHeadBytes(c, 1<<15)
	check.SetLimits(c, 1<<20, 100_000)
	r, err := c.Check(&repeater{text: "A C\nC A\n"})
	if err != nil || r.Verdict != check.Unfinished || r.Fault != check.TooLong {
		t.Errorf("%+v, %v", r, err)
	}
}

// While only disk 1 moves, a column of disks looks like a constant.
func TestTheFastPathDoesNotHideAnUnreadColumn(t *testing.T) {
	t.Parallel()
	for _, roundTrips := range []int{10, 100} {
		moves := append(slices.Repeat([]oracle.Move{{Disk: 1, To: 1}, {Disk: 1, From: 1}}, roundTrips), oracle.SolveTower(6, 0, 2)...)
		moves[len(moves)-8].Disk = 2
		if r := newTower(6).gradeWithAndWithoutFastPath(t, formatMoves(moves, "$K,$D,$F,$T", "\n")); isPass(r) {
			t.Errorf("after %d round trips: %+v", roundTrips, r)
		}
	}
}
