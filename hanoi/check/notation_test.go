package check_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"example.com/towers/hanoi/check"
	"example.com/towers/hanoi/internal/oracle"
)

var linePatterns = []string{
	"$F $T", "$f $t", "$X $Y", "$x $y", "$F$T", "$F,$T", "$X;$Y", "$X\t$Y", "$X-$Y", "$F - $T", "$F|$T", "$X/$Y", `"$F","$T"`, "  $F   $T .",
	"$F->$T", "$X -> $Y", "$x --> $y", "$F => $T", "$F → $T", "$F > $T", "$F to $T", "$Fto$T", `\($F \rightarrow $T\)`, "Peg $x -> Peg $y",
	"$D $F $T", "$D $X $Y", "$D,$x,$y", "$D: $F -> $T", "$D : $X -> $Y", "$D $F-$T", "$F $T $D", "$D ($F, $T)", "$K $D $X $Y", "$K,$D,$F,$T", "$K: $D $x $y",
	"($X, $Y)", "[$D, $x, $y]", "('$F', '$T'),", "Move $K: [$D, $x, $y]", "$K. [$D, $x, $y]",
	"$K. $F $T", "$K) $X $Y", "($K) $F -> $T", "[$K] $F $T", "$K: $F -> $T", "$K: $X $Y", "$K $F $T", "#$K $F $T", "1. $X $Y", "0$K. $F $T", "Step $K - $F to $T",
	"- $F $T", "* $X $Y", "• $F → $T", "> $F $T", "**$F** -> **$T**", "`$F $T`", "<li>$F -> $T</li>", "$F $T # disk $D", "$X $Y // step $K", "$F -> $T (disk $D)",
	"Move disk $D from $F to $T", "move disc $D from peg $X to peg $Y.", "MOVE RING $D FROM TOWER $F TO TOWER $T!", "Move ring $D from tower $f to tower $t",
	"Move disk$D from Peg$X to Peg$Y", "Move disk $D from peg$F to peg$T;", "Move from pole $x to pole $y", "Move a disk from $F to $T", "Move $F to $T", "move $X $Y",
	"Move the top disk from rod $F to rod $T", "Move $D from $F to $T", "Move disk #$D from peg #$X to peg #$Y", "Move disk $D to $T from $F", "Move 1 disk from $F to $T",
	"Disk $D: $F -> $T", "Disk $D moved from $F to $T", "Disk $D moves from $F to $T", "Disk $D: $F $T", "From $F to $T", "Take disk $D from $F and put it on $T", "Move disk $D: $X to $Y",
	"Step $K: Move disk $D from rod $F to rod $T", "### Step $K: Move disk $D from $F to $T", "**Move #$K:** Transfer ring $D from tower $F to tower $T", "Move $K: $F -> $T",
	"Step $K of 7: $F -> $T", "$K/7: $F -> $T", "$K. **Move** _disk $D_ from `$F` to `$T`", "Now we can move disk $D from the peg $F to the other peg $T",
	"$K. Move disk $D from peg $x to peg $y: [$D, $x, $y]", "[$D, $x, $y] - move disk $D from $x to $y", "Move disk $D from $x to $y → [[$1], [$2], [$3]]",
	"Move disk $D from $F to $T (on top of a larger one)", "Move disk $D from $x to $y\n- Peg 0: [$1]\n- Peg 1: [$2]\n- Peg 2: [$3]\n", "Step $K:\n$F -> $T",
	`{"disk":$D,"from":"$F","to":"$T"}`, `{"to": $y, "time": 12, "from": $x, "disk": $D}`, `{'step': $K, 'source': '$F', 'target': '$T'}`, "{\n \"from_peg\": $X,\n \"to_peg\": $Y\n}",
	"Move(disk=$D, from=$F, to=$T)", "{$D, $x, $y},", "Disk $D: Peg $F, Peg $T", "$K/7 $F $T", "Move disk $D from the $F peg to the $T peg",
	"Move disk $D from source $F to column $T",
	"D$D: $F->$T", "move($F,$T)", "move($D,$f,$t).", "- [x] $F -> $T", `{"move":[$D,$x,$y]}`, "$T <- $F", "$F--$D-->$T", "$F -[$D]-> $T", "\x1b[1;32m$F\x1b[0m -> \x1b[31m$T\x1b[m",
	"Mueve el disco $D de $F a $T", "Mover de la torre $X a la torre $Y", "mover de $f a $t", "Sposta il disco $D da $F a $T", "Mova o disco $D da haste $F para a haste $T",
	"Déplacer le disque $D de $F vers $T", "Zug $K: Scheibe $D von Stab $f nach Stab $t", "Schritt $K: Scheibe $D von $X nach $Y", "Переложить $D-й диск с $X на $Y", "Przenieś krążek nr $D z $F na $T",
	"第$K次移动：$D号圆盘 $F->$T", "把$D从$F移到$T", "将$D号盘从$X柱移到$Y柱", "第 $K 步：$F → $T", "$D번 원반을 $F에서 $T로 이동", "$F の円盤を $T へ", "\xb0\xd1$D\xb4\xd3$F\xd2\xc6\xb5\xbd$T", "انقل القرص $D من $F إلى $T",
	"Chuyển đĩa $D từ cọc $F sang cọc $T", "$D. diski $F çubuğundan $T çubuğuna taşı", "Pindahkan cakram $D dari $F ke $T", "Move$Dfrom$Fto$T", "move sheet $D from $F to $T", "Moving 1 disk(s) from $X to $Y",
	"Move disk $D to peg $T", "disk $D -> $T", "Lege Scheibe $D auf $T", "Move disk $D to rod $Y", "Move $D from $F to $T using B", "[INFO] 12:30:01 - moved $D: $F => $T", "$F -> $T\n-----", "$X -> $Y\n1: $4\n2: $5\n3: $6",
	"Move disk $D from $X to $Y\nPeg 1: [$1]\nPeg 2: [$2]\nPeg 3: [$3]", "$F -> $T\nA: [$1]  B: [$2]  C: [$3]", "$F -> $T   A:[$1] B:[$2] C:[$3]", "$F -> $T\n  |   |   |\n  2   |   |\n  3   |   1\n  A   B   C",
	"Move disk $D from T$X to T$Y", "$X -> $Y\nPeg 1: [$1], Peg 2: [$2], Peg 3: [$3]", "$X $Y\nTower 1: $4\nTower 2: $5\nTower 3: $6", "$F -> $T\n$4 | $5 | $6",
	"$X $Y\n[[$1], [$2], [$3]]", "| $K | $F → $T | $1 | $2 | $3 |", "| $K | Disk $D: $X → $Y | $4 | $5 | $6 |", "$X $Y\n[$1]\n[$2]\n[$3]", "$F -> $T\n# so A is free, and B too", "$F -> $T\n## From A to B", "Move disk $D from $F to $T\nPress Enter to continue...",
}

func TestEveryNotationOnLines(t *testing.T) {
	t.Parallel()
	for _, pattern := range linePatterns {
		for _, disks := range []int{1, 2, 3, 4, 10} {
			moves := oracle.SolveTower(disks, 0, 2)
			text := formatMoves(moves, strings.ReplaceAll(pattern, "7", fmt.Sprint(len(moves))), "\n")
			// One move is too little evidence in some wordings.
			if disks > 1 || isPass(newTower(disks).grade(text)) {
				newTower(disks).expectVerdict(t, text, check.Optimal, int64(len(moves)), "")
			}
		}
	}
}

func TestEveryLayout(t *testing.T) {
	t.Parallel()
	for _, layout := range [][4]string{
		{"", "Move $F to $T", "", ""}, {"", "$F $T", ", ", ""}, {"", "$X $Y", ", ", ""}, {"", "$X,$Y", " ", ""}, {"", "$D $x $y", "; ", ""}, {"", "$F $T", " ", ""}, {"", "$F$T", " ", ""},
		{"Solution: ", "$F->$T", ", ", "."}, {"", "$F -> $T", " ", ""}, {"", "($X,$Y)", ", ", ""}, {"", "Move disk $D from $F to $T", ". Then ", "."},
		{"[", "[$X,$Y]", ",", "]"}, {"[", "($D, '$F', '$T')", ", ", ""}, {"(", "($x, $y)", ", ", ")"}, {"[", `"$F->$T"`, ", ", "]"}, {"moves = [", `"$F $T"`, ", ", "]"},
		{"[\n", " [\n  \"$F\",\n  \"$T\"\n ]", ",\n", "\n]"}, {"moves =\n[\n", "[$D, $x, $y]", ", # move disk 1 from 0 to 2 [1, 0, 2]\n", "\n]"},
		{"moves = [ # [9, 9,\n", "[$D, $x, $y]", ", // ...\n", ",]"}, {"moves = [", "[$D, $x, $y]", ",\n", "\n\nThat completes it."},
		{`{"n": 3, "moves": [`, `{"disk": $D, "from": $x, "to": $y, "state": [[$1], [$2], [$3]]}`, ",", "]}"}, {"moves = [\n", `"Move disk $D from $F to $T"`, ",\n", "]"},
		{"moves = ", "[$D, $x, $y]", ", ", ""}, {"[[", "[$X, $Y]", "], [", "]]"},
		{"disk,from,to\n", "$D,$F,$T", "\n", "\n,,\n"}, {"to_peg;from_peg;disk_id\n", "$y;$x;$D", "\n", ""}, {"Step,From,To\n", "$K,$X,$Y", "\n", ""}, {"from to disk\n", "$X $Y $D", "\n", ""},
		{"| # | Disk | From | To | State |\n|---|---|---|---|---|\n", "| $K | $D | Peg $x | Peg $y | [$1], [$2], [$3] |", "\n", ""}, {"sep=;\n\"disk\";\"from\";\"to\"\n", `"$D";"$F";"$T"`, "\n", ""},
		{"Welcome to the Towers of Hanoi\nHow many disks do you have?\n", "$X $Y", "\n", ""}, {"How many rings? ", "Move ring $D from tower $f to tower $t", "\n", ""},
		{"7\n", "$X $Y", "\n", "\n7\nTotal moves: 1,023\n2^3 - 1 = 7\nTime: 0.02 s"}, {"January\n=====\nEnter a number: 3\n", "$X $Y", "\n\n", "\nDone."},
		{"Tower of Hanoi: A -> C\nFrom A to C in 7 moves\nGoal: move 3 disks from A to C.\n", "$F $T", "\n", "\nA fine result. In short, the trick was to move the largest disk from A to C."},
		{"Start: [[3, 2, 1], [], []]\n\n", "$F $T", "\n", "\nSee [1]."},
		{"1. Move 2 disks from A to B (via C).\n2. Move the largest disk from A to C.\n#### Move 1-7: the lot\n", "$F $T", "\n",
			"\n\nEach move names two pegs, and takes the top disk."},
		{"1. Move n-1 disks from A to B\n2. Move the largest disk from A to C\n3. Move the tower from B to C\n\n", "$F $T", "\n", ""},
		{"To solve a puzzle like this, go from left to right.\n```python\ndef move(a, c):\n  moves = []\n  print(f\"Move disk {n} from {a} to {c}\")\n  move(a, c)\n```\n", "$F $T", "\n", ""},
	} {
		for _, disks := range []int{3, 13} { // the last overflows the buffers
			moves := oracle.SolveTower(disks, 0, 2)
			newTower(disks).expectVerdict(t, layout[0]+formatMoves(moves, layout[1], layout[2])+layout[3], check.Optimal, int64(len(moves)), "")
		}
	}
}

func TestEncodingsAndLineEnds(t *testing.T) {
	t.Parallel()
	text := "Title\n\nA → B\nA → C\nA → B\n"
	var little, big []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		little, big = append(little, byte(unit), byte(unit>>8)), append(big, byte(unit>>8), byte(unit))
	}
	for _, saved := range []string{text, "\ufeff" + text, string(little), string(big), strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), strings.ReplaceAll(text, "\n", "\n\r")} {
		r := two.gradeReader(iotest.OneByteReader(strings.NewReader(saved)))
		if r.Verdict != check.Illegal || r.Line != 5 || r.SkippedLines != 1 {
			t.Errorf("%q: %+v", saved, r)
		}
	}
	two.expectVerdict(t, "A\x00 \x00B\x00\n\x00A\x00 \x00C\x00\n\x00", check.Unfinished, 2, "")
	two.expectVerdict(t, "\x7fELF\x00\x00", check.Unreadable, 0, "binary")
}

func TestPegNumbering(t *testing.T) {
	t.Parallel()
	fromB := puzzle{start: "B", goal: "C", pegs: 3}
	scattered := puzzle{start: "AB", goal: "CC", pegs: 3}
	for _, c := range []struct {
		puzzle
		text, pegs string
		moves      int64
	}{
		{fromB, "1 2", "numbers from 0", 1},
		{fromB, "2 3", "numbers from 1", 1},
		{scattered, "1 2\n0 2", "numbers from 0", 2},
		{scattered, "2 3\n1 3", "numbers from 1", 2},
		{scattered, "2 1 2\n1 0 2", "numbers from 0", 2},
	} {
		r := c.expectVerdict(t, c.text, check.Optimal, c.moves, "")
		if r.Pegs != c.pegs {
			t.Errorf("%q read as %s", c.text, r.Pegs)
		}
	}
	scattered.withOptions(check.Options{Labels: []string{"0", "1", "2"}}).expectVerdict(t, "1 2", check.Unfinished, 1, "")
}

func TestLabels(t *testing.T) {
	t.Parallel()
	for labels, text := range map[string]string{
		"left|middle|right":    "Move disk 1 from LEFT to middle\nMove disk 2 from left to right\nMove disk 1 from Middle to right",
		"source|spare|target":  "source spare\nsource target\nspare target",
		"peg 1|peg 10|peg 100": "peg 1 -> peg 10\npeg 1 -> peg 100\npeg 10 -> peg 100",
		"左|中|右":                "左→中\n左→右\n中→右",
		"vänster|mitt|höger":   "va\u0308nster mitt\nva\u0308nster ho\u0308ger\nmitt höger",
		"C|B|A":                "CB\nCA\nBA",
		"5|6|7":                "1 5 6\n2 5 7\n1 6 7",
		`x"1|y|é`:              "disk,from,to\n1,\"x\"\"1\",y\n2,\"x\"\"1\",é\n1,y,é",
		`x|a"b|é`:              `{"from":"x","to":"a\"b"}` + "\n" + `{"from":"x","to":"\u00e9"}` + "\n" + `{"from":"a\"b","to":"\u00e9"}`,
	} {
		two.withOptions(check.Options{Labels: strings.Split(labels, "|")}).expectVerdict(t, text, check.Optimal, 3, "")
	}
	two.withOptions(check.Options{Labels: []string{"B", "C", "D"}}).expectVerdict(t, "B -> C\nA -> C", check.Illegal, 1, "no such peg")
}

func TestCaseChangesNothing(t *testing.T) {
	t.Parallel()
	two.expectVerdict(t, "a -> b\nA -> c\nB -> C", check.Optimal, 3, "")
	two.expectVerdict(t, "A B\nA C\nB C\nc a", check.Unreadable, 3, "")
	two.expectVerdict(t, "Here's a solution:\nA B\nA C\nB C", check.Optimal, 3, "")
}

func TestUnknownPegNamesAreSuggestedAsLabels(t *testing.T) {
	t.Parallel()
	for names, line := range map[string]string{
		"gauche,milieu,droite": "$K. Move disk $D from {$F} to {$T}",
		"links,mitte,rechts":   "Scheibe <$D> von {$F} nach {$T}",
		"лево,центр,право":     "{$F} -> {$T}",
		"red,green,blue":       "move {$F} to {$T}",
		"左,中,右":                "把$D号盘从{$F}移到{$T}",
		"ひだり,まんなか,みぎ":          "{$F} → {$T}",
		"بداية,وسط,نهاية":      "انقل $D من {$F} إلى {$T}",
		"Quelle,Ablage,Ziel":   "{$F}->{$T}, ",
	} {
		labels := strings.Split(names, ",")
		text := strings.NewReplacer("{A}", labels[0], "{B}", labels[1], "{C}", labels[2], "<1>", "klein", "<2>", "mittel", "<3>", "groß", ", \n", ", ").
			Replace(formatMoves(oracle.SolveTower(3, 0, 2), line, "\n"))
		three.expectVerdict(t, text, check.Unreadable, 0, "--labels "+names+", listed in the puzzle's order")
		three.withOptions(check.Options{Labels: labels}).expectVerdict(t, text, check.Optimal, 7, "")
	}
}

func TestALineLongerThanTheBufferIsOneLine(t *testing.T) {
	t.Parallel()
	moves := oracle.SolveTower(17, 0, 2)
	for _, text := range []string{"[" + formatMoves(moves, "[$D,$x,$y]", ",") + "]", formatMoves(moves, "$F>$T", " ")} {
		r := newTower(17).gradeWithAndWithoutFastPath(t, "Title\n"+text)
		if r.Verdict != check.Optimal || r.LastLine != 2 || r.SkippedLines != 1 {
			t.Errorf("%.20q: %+v", text, r)
		}
	}
}

func TestLabelsAreSuggestedOnlyIfTheyFindAList(t *testing.T) {
	t.Parallel()
	text := "look on disk\nlook on disk\nlook disk peg\nlook peg on\nlook on peg\n"
	if r := three.grade(text); r.Verdict != check.Unreadable || strings.Contains(r.Reason, "--labels") {
		t.Errorf("%+v", r)
	}
}

func TestNoMovesQuotesALine(t *testing.T) {
	t.Parallel()
	for text, expected := range map[string]string{
		"Traceback (most recent call last):\n  File \"hanoi.py\"\nNameError: name 'n' is not defined\n": "NameError",
		strings.Repeat("Move disk {n} from {first} to {last}\n", 7) + "Done\n":                          "{n}",
	} {
		if r := three.expectVerdict(t, text, check.Unreadable, 0, expected); r.Fault != check.NoMoves || r.Line == 0 {
			t.Errorf("%+v", r)
		}
	}
}
