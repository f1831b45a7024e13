//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
)

const (
	gibibyte = 1 << 30
	steps    = "Step {step}: Move disk {disk} from rod {from} to rod {to}"
)

var (
	measureEmptyProgram = func() (float64, error) { return newBuiltCommand("empty").measureTime() }
	measureOneLine      = func() (float64, error) { return newBuiltCommand("oneline").measureTime() }
	newBaselineCommand  = func(args ...string) command { return newBuiltCommand("baseline", args...) }
	queries             = newInput("queries", writeRandomQueries(0))
	newTowersCommand    = func(args ...string) command { return newBuiltCommand("towers", args...) }
)

func listRows() []row {
	return slices.Concat(listGradedRows(), listLibraryRows(), listCommandRows(), listRuleRows(), listPuzzleRows(), listReflinkRows(), listWorstCaseRows(), listCompressionRows(), listCheckRows(), listBatchRows())
}

func listGradedRows() (all []row) {
	endless := newCommand(*yesPath).withByteLimit(4 * gibibyte)
	zeros := newCommand("dd", "if=/dev/zero", "bs=1M", "count=1024", "status=none")
	for _, p := range []struct {
		name, format string
		disks        int // for 1 GiB or a little more
		command      func(disks int) command
	}{
		{"`hanoi_moves", "letters", 28, func(n int) command { return newBuiltCommand("hanoi_moves", fmt.Sprint(n)) }},
		{"`hanoi_rings", "rings", 25, func(n int) command { return newBuiltCommand("hanoi_rings").withInput(newLineInput(fmt.Sprint(n))) }},
	} {
		name := func(disks int) string { return fmt.Sprintf("%s`, %d disks", p.name, disks) }
		plain := func(program string) command { return newBaselineCommand(program, p.format, fmt.Sprint(p.disks)) }
		one, four := p.command(p.disks), p.command(p.disks+2)
		piped := name(p.disks) + ", pipe read"
		all = append(all,
			row{piped, "`fmt` over `bufio`", one.measureRate(read), plain("fmt").withByteLimit(gibibyte / 16).measureRate(read), rate},
			row{piped, "tuned recursion", one.measureRate(read), plain("tuned").measureRate(read), rate},
			row{piped, "memoised blocks", one.measureRate(read), plain("memo").measureRate(read), rate},
			row{name(p.disks+2) + ", pipe read", "`yes`", four.measureRate(read), endless.measureRate(read), rate},
			row{name(p.disks+2) + ", pipe spliced", "`yes`", four.measureRate(splice), endless.measureRate(splice), rate},
			row{name(p.disks) + ", file", "`dd`", one.measureFileRate, zeros.measureFileRate, rate},
			row{name(10) + ", whole process", "one line through `os`", p.command(10).measureTime, measureOneLine, startup},
			row{name(1e6) + ", peak memory", "", p.command(1e6).withByteLimit(16 * gibibyte).measurePeakMemory, nil, memory},
		)
	}
	return append(all,
		row{"`hanoi`, 10 disks, whole process", "one line through `os`", newBuiltCommand("hanoi").withInput(newLineInput("10")).measureTime, measureOneLine, startup},
		row{"`hanoi_moves`, 20 disks, whole process", "empty program", newBuiltCommand("hanoi_moves", "20").measureTime, measureEmptyProgram, startup},
		row{"For scale: one line through `os`", "empty program", measureOneLine, measureEmptyProgram, startup},
	)
}

func listLibraryRows() (all []row) {
	for _, r := range []struct{ call, baseline, referenceName string }{
		{"Move", "formula", "bare formula"},
		{"Position", "loop", "loop over disks"},
		{"Index", "loop", "loop over disks"},
		{"Moves", "recursion", "recursion with a callback"},
	} {
		time := func(contender string) func() (float64, error) {
			return measureGoBenchmark("hanoi", "^Benchmark"+r.call+"$/"+contender, "ns/op", 1)
		}
		all = append(all, row{"`Tower." + r.call + "`", r.referenceName, time("tower"), time(r.baseline), nanos})
	}
	for _, disks := range []string{"100000", "1000000"} {
		name := "^BenchmarkSolution$/^" + disks + "$/arbitrary/index"
		title := "`Solve` and `Index`, " + disks + " disks, random start and goal"
		all = append(all,
			row{title, "", measureGoBenchmark("hanoi", name, "ns/op", 1e6), nil, millis},
			row{title + ", allocated", "", measureGoBenchmark("hanoi", name, "B/op", 1<<20), nil, memory})
	}
	return all
}

func listCommandRows() (all []row) {
	moves := newBuiltCommand("hanoi_moves", "40").withByteLimit(4 * gibibyte).measureRate(read)
	for _, r := range []struct {
		title string
		args  []string
	}{
		{"letters", []string{"40"}},
		{"left,middle,right", []string{"40", "--labels", "left,middle,right"}},
		{"left,mid,right", []string{"40", "--labels", "left,mid,right"}},
		{"1,22,333", []string{"40", "--labels", "1,22,333"}},
		{"csv", []string{"40", "--format", "csv"}},
		{"jsonl, unequal labels", []string{"40", "--format", "jsonl", "--labels", "left,中央,the right one"}},
		{"rings, shard of 1000 disks", []string{"1000", "--format", "rings", "--shard", "5/7"}},
		{"position to position", []string{"33", "--from", "CABBACCABACBBCAACBCABBACABCCBAABA", "--to", "BBACABCCBAABACABBACCABACBBCAACBCC"}},
	} {
		solve := newTowersCommand(append([]string{"solve"}, r.args...)...).withByteLimit(4 * gibibyte)
		all = append(all, row{"`solve`, " + r.title, "`hanoi_moves`", solve.measureRate(read), moves, rate})
	}
	numbered := newTowersCommand("solve", "1000", "--format", steps).withByteLimit(gibibyte)
	return append(all,
		row{"`solve`, with `{step}`", "`fmt` over `bufio`", numbered.measureRate(read), newBaselineCommand("steps", "-", "22").measureRate(read), rate},
		row{"`solve`, 4 pegs, 296 disks", "tuned recursion", newTowersCommand("solve", "296", "--pegs", "4").measureRate(read),
			newBaselineCommand("fourpegs", "letters", "296").measureRate(read), rate},
		row{"`move 64 -`, a million queries", "`Fscan` and `Fprintf`", newTowersCommand("move", "64", "-").withInput(queries).measureTime,
			newBaselineCommand("lookup", "-", "64").withInput(queries).measureTime, speedup},
		row{"`draw`, the largest sheet", "", newTowersCommand("draw", "64", "--range", "1:1024", "-o", getTempPath("sheet")).measureTime, nil, millis},
		row{"`move`, whole process", "one line through `os`", newTowersCommand("move", "64", "2^63").measureTime, measureOneLine, startup},
		row{"`solve`, 1000 disks, `{step}`, peak memory", "", numbered.measurePeakMemory, nil, memory},
		row{"`solve`, 1000 disks, 5 pegs, peak memory", "",
			newTowersCommand("solve", "1000", "--pegs", "5", "--format", steps).withByteLimit(gibibyte / 16).measurePeakMemory, nil, memory},
	)
}

func listCheckRows() (all []row) {
	for _, r := range []struct{ format, disks string }{{"letters", "28"}, {"rings", "25"}, {"arrows", "27"}} {
		solve := newTowersCommand("solve", r.disks, "--format", strings.Replace(r.format, "arrows", "{from} ==> {to}", 1))
		original, duplicate := newInputFromCommand(r.format, solve), newInputFromCommand(r.format+"-copy", solve)
		compare := newCommand("cmp", "-s", getTempPath(r.format), getTempPath(r.format+"-copy"))
		all = append(all, row{"`check`, 1 GiB of optimal " + r.format, "`cmp -s`",
			newTowersCommand("check", r.disks).withInput(original).measureTime, prepareInputs(compare.measureTime, original, duplicate), speedup})
	}
	for _, r := range []struct{ name, template string }{
		{"pairs", "letters"},
		{"sentences", "Move disk {disk} from peg {from} to peg {to}"},
	} {
		walk := newInput(r.name, writeRandomWalk(r.template))
		all = append(all, row{"`check`, 100 MB of random " + r.name, "`Fscan` checker",
			newTowersCommand("check", "20").withInput(walk).measureTime, newBaselineCommand("check", r.name, "20").withInput(walk).measureTime, speedup})
	}
	learned := newInput("learned", writeRandomWalk("Leg schijf {disk} van paal {from} op paal {to}"))
	all = append(all, row{"`check`, 100 MB of random sentences in Dutch", "`Fscan` checker",
		newTowersCommand("check", "20").withInput(learned).measureTime, newBaselineCommand("check", "sentences", "20").withInput(learned).measureTime, speedup})
	answers := measureGoBenchmark("check", "^BenchmarkAnswers$", "MB/s", 1e3)
	all = append(all, row{"`Checker.Check`, answers with reasoning and drafts", "", answers, nil, rate})
	many := newTowersCommand("check", "5")
	var files []func() (string, error)
	for i := range 1000 {
		name := fmt.Sprint("small-", i)
		files = append(files, newInputFromCommand(name, newTowersCommand("solve", "5", "--format", []string{"letters", "rings", steps}[i%3])))
		many.args = append(many.args, getTempPath(name))
	}
	numbered := newTowersCommand("check", "20").withInput(newInput("numbered", writeRandomWalk(steps)))
	array := newInput("array", writeOneLineArray)
	return append(all,
		row{"`check`, 100 MB of random numbered sentences", "", numbered.measureTime, nil, millis},
		row{"`check`, 20 disks with a position after each move", "",
			newTowersCommand("check", "20").withInput(newInput("positions", writeMovesWithPositions)).measureTime, nil, millis},
		row{"`check`, one array of 16 million moves", "", newTowersCommand("check", "24").withInput(array).measureTime, nil, millis},
		row{"`check`, 1000 files of 5 disks", "empty program", prepareInputs(many.measureTime, files...), measureEmptyProgram, millis},
		row{"`check`, peak memory", "", numbered.measureMemoryAfterInput, nil, memory},
	)
}
