//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// These rows are for rules, worst cases, compression and batch.

func listRuleRows() (all []row) {
	moves := newBuiltCommand("hanoi_moves", "40").withByteLimit(4 * gibibyte).measureRate(read)
	for _, rule := range []string{"adjacent", "cyclic"} {
		solve := newTowersCommand("solve", "40", "--rule", rule).withByteLimit(4 * gibibyte)
		all = append(all, row{"`solve`, " + rule, "`hanoi_moves`", solve.measureRate(read), moves, rate})
	}
	classic := newInput("classic", writeRandomQueries(1<<39))
	adjacent := newInput("adjacent", writeRandomQueries(4052555153018976267)) // 3^39
	for _, lookup := range []string{"move", "position"} {
		inLibrary := func(rule string) func() (float64, error) {
			return measureGoBenchmark("hanoi", "^BenchmarkLookup$/^"+rule+"$/"+lookup, "ns/op", 1)
		}
		all = append(all,
			row{"`" + lookup + " 40 -`, adjacent, a million queries", "classic", newTowersCommand(lookup, "40", "-", "--rule", "adjacent").withInput(adjacent).measureTime,
				newTowersCommand(lookup, "40", "-").withInput(classic).measureTime, millis},
			row{"`Solution`, " + lookup + ", 40 disks, adjacent", "classic", inLibrary("adjacent"), inLibrary("classic"), unit{"ns", 1, false}},
			row{"`" + lookup + " 10000`, cyclic, whole process", "", newTowersCommand(lookup, "10000", "7^5000", "--rule", "cyclic").measureTime, nil, millis})
	}
	all = append(all, row{"`solve`, 10000 disks, cyclic, peak memory", "", newTowersCommand("solve", "10000", "--rule", "cyclic", "--shard", "2/3").withByteLimit(4 * gibibyte).measurePeakMemory, nil, memory})
	random := rand.New(rand.NewPCG(3, 3))
	for disks := 12; disks <= 14; disks++ {
		var subject, reference []command
		for range 5 {
			from, to := drawPosition(random, disks, 4), drawPosition(random, disks, 4)
			subject = append(subject, newTowersCommand("solve", fmt.Sprint(disks), "--pegs", "4", "--from", from, "--to", to))
			reference = append(reference, newBaselineCommand("search", from+to, fmt.Sprint(disks)))
		}
		all = append(all, row{fmt.Sprintf("`solve`, 5 random pairs, 4 pegs, %d disks", disks), "search with a byte a position", measureInSequence(subject), measureInSequence(reference), speedup})
	}
	return all
}

func listWorstCaseRows() (all []row) {
	for _, r := range []struct {
		format, disks string // of the baseline
		args          []string
	}{
		{"letters", "28", []string{"solve", "40", "--format", "{step} {from} {to}"}},
		{"letters", "28", []string{"solve", "40", "--format", "csv", "--step-column"}},
		{"letters", "28", []string{"solve", "1000000", "--pegs", "26", "--format", "csv"}},
		{"rings", "25", []string{"solve", "1000000", "--pegs", "26", "--format", "rings"}},
		{"letters", "28", []string{"solve", "100000", "--pegs", "8"}},
		{"rings", "25", []string{"solve", "20000", "--pegs", "6", "--format", "rings"}},
	} {
		all = append(all, row{"`" + strings.Join(r.args, " ") + "`", "memoised blocks", newTowersCommand(r.args...).withByteLimit(2 * gibibyte).measureRate(read), newBaselineCommand("memo", r.format, r.disks).measureRate(read), rate})
	}
	const lineCount = "100000000"
	all = append(all, row{"`solve 40 --format {step}`", "`seq`",
		newTowersCommand("solve", "40", "--format", "{step}", "--range", ":"+lineCount).measureRate(read), newCommand("seq", lineCount).measureRate(read), rate})
	moves := newTowersCommand("move", "64", "-").withInput(queries).measureTime
	letters := newTowersCommand("position", "64", "-", "--as", "letters").withInput(queries)
	scrambled := drawPosition(rand.New(rand.NewPCG(4, 4)), 63, 3) + "A"
	for _, r := range []struct {
		title string
		command
	}{
		{"`position 64 - --as letters`", letters},
		{"`position 64 -`", newTowersCommand("position", "64", "-").withInput(queries)},
		{"`locate 64 -`", newTowersCommand("locate", "64", "-").withInput(newInputFromCommand("positions", letters))},
		{"`move 64 -`, scrambled start", newTowersCommand("move", "64", "-", "--from", scrambled).withInput(newInput("scrambled", writeRandomQueries(1<<63)))},
		{"`move 1000 - --pegs 4`", newTowersCommand("move", "1000", "-", "--pegs", "4").withInput(newInput("fourpegs", writeRandomQueries(1<<49)))},
	} {
		all = append(all, row{r.title + ", a million queries", "`move 64 -`", r.measureTime, moves, millis})
	}
	return all
}

// listCompressionRows give zstd a smaller job, since it would take a quarter of an hour.
func listCompressionRows() (all []row) {
	for _, r := range []struct{ format, disks, referenceDisks string }{{"letters", "38", "29"}, {"rings", "34", "26"}} {
		solve := func(disks string, options ...string) []string {
			return append([]string{getTempPath("towers"), "solve", disks, "--format", r.format}, options...)
		}
		subject := compression{solve(r.disks), newCommand(solve(r.disks, "-o", getTempPath("output.zst"))...)}
		reference := compression{solve(r.referenceDisks), newCommand("sh", "-c", strings.Join(solve(r.referenceDisks), " ")+" | zstd -3 > "+getTempPath("output.zst"))}
		title := "`solve " + r.disks + " -o FILE.zst`, " + r.format
		all = append(all,
			row{title, "a pipe into `zstd -3`", subject.measureRate, reference.measureRate, rate},
			row{title + ", size", "a pipe into `zstd -3`", subject.measureRatio, reference.measureRatio, unit{"to 1", 0, false}})
	}
	return append(all, row{"`solve --compress`, `{step}`, peak memory", "", newTowersCommand("solve", "40", "--compress", "--format", steps).withByteLimit(16 << 20).measurePeakMemory, nil, memory})
}

func listBatchRows() (all []row) {
	graded := newInput("responses", writeResponses)
	all = append(all, row{"`batch`, 40,000 responses to check", "a Python script for one notation",
		newTowersCommand("batch").withInput(graded).measureTime, newCommand("python3", "hanoi/internal/bench/baseline/grade.py").withInput(graded).measureTime, speedup})
	for _, op := range []string{"move", "hint"} {
		rows := newInput(op+"-rows", writeRandomRows(op))
		all = append(all, row{"`batch`, a million `" + op + "` rows", "decoding them on one core", newTowersCommand("batch").withInput(rows).measureTime, newBaselineCommand("decode", "-", "20").withInput(rows).measureTime, millis})
	}
	return all
}
