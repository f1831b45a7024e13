//go:build linux

package main

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
)

// The rows have only hand-picked jobs. The sweep finds slow cases among random ones.

// A sweepJob is a "towers solve" and its measurements.
type sweepJob struct {
	args        []string // without the range
	first       int
	bytes       float64
	destination string
	millis      float64
	speedRatio  float64 // of the limit's speed
}

// runSweep prints the ten of some seeded random jobs that fall furthest below their limit.
func runSweep(count int) error {
	random := rand.New(rand.NewPCG(7, 7))
	jobs := make([]sweepJob, count)
	for i := range jobs {
		jobs[i] = drawJob(random)
		if err := jobs[i].measure(); err != nil {
			return fmt.Errorf("solve %q: %w", jobs[i].args, err)
		}
	}
	slices.SortFunc(jobs, func(a, b sweepJob) int { return cmp.Compare(a.speedRatio, b.speedRatio) })
	fmt.Printf("The median of %d jobs runs at %.2f of its limit.\n\n", count, jobs[count/2].speedRatio)
	fmt.Println("| `solve` | MB | Into | GB/s | Share of the limit |\n|---|--:|---|--:|--:|")
	for _, j := range jobs[:min(10, count)] {
		fmt.Printf("| `%s` | %.3g | %s | %.2f | %.2f |\n", strings.Join(j.args, " "), j.bytes/1e6, j.destination, j.bytes/j.millis/1e6, j.speedRatio)
	}
	return nil
}

func drawJob(random *rand.Rand) sweepJob {
	const smallest, largest = 10e3, 200e6
	choose := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	pegs, disks, rule := 3, 40+random.IntN(1000), choose("any", "any", "adjacent", "cyclic")
	if random.IntN(3) == 0 {
		// Up to eight pegs, this many disks make more moves than any job takes.
		pegs, disks, rule = 4+random.IntN(5), 500_000, "any"
	}
	format := choose("letters", "digits", "rings", "csv", "jsonl", "{from} -> {to}", "{disk}", "{step},{disk},{from},{to}", steps)
	args := []string{fmt.Sprint(disks), "--pegs", fmt.Sprint(pegs), "--rule", rule, "--format", format}
	if random.IntN(2) == 0 {
		labels := make([]string, pegs)
		for i := range labels {
			labels[i] = strings.Repeat(choose("x", "é", "中"), random.IntN(4)) + fmt.Sprint(i)
		}
		args = append(args, "--labels", strings.Join(labels, ","))
	}
	return sweepJob{
		args:        args,
		first:       1 + random.IntN(2)*random.IntN(1e8),
		bytes:       smallest * math.Pow(largest/smallest, random.Float64()),
		destination: choose("a pipe", "a file", "zstd"),
	}
}

// withMoves returns the job's options for a number of moves, and the size of their text.
func (j *sweepJob) withMoves(moves int) (args []string, bytes float64, err error) {
	args = append(slices.Clone(j.args), "--range", fmt.Sprintf("%d:%d", j.first, j.first+moves))
	count, err := exec.Command(getTempPath("towers"), append([]string{"count", "--bytes"}, args...)...).Output()
	if err != nil {
		return nil, 0, err
	}
	bytes, err = findNumber(count, `(\d+)`)
	return args, bytes, err
}

// measure compares the job with its limit. For plain text that is as many bytes of the classic
// puzzle in letters. For zstd it is the same text piped into zstd -3.
func (j *sweepJob) measure() error {
	const sample = 1000
	_, sampled, err := j.withMoves(sample)
	if err != nil {
		return err
	}
	args, bytes, err := j.withMoves(int(j.bytes / sampled * sample))
	if err != nil {
		return err
	}
	j.bytes = bytes
	solve := newTowersCommand(append([]string{"solve"}, args...)...)
	classic := newTowersCommand("solve", "40", "--range", fmt.Sprintf(":%.0f", bytes/4))
	contenders := []func() (float64, error){solve.measureTime, classic.measureTime}
	switch j.destination {
	case "a file":
		contenders = []func() (float64, error){solve.measureFileTime, classic.measureFileTime}
	case "zstd":
		contenders[0] = newCommand(append(slices.Clone(solve.args), "--compress")...).measureTime
		contenders[1] = newCommand(append([]string{"sh", "-c", `"$@" | zstd -3`, "sh"}, solve.args...)...).measureTime
	}
	medians, err := measureAlternately(*rounds, contenders...)
	if err != nil {
		return err
	}
	j.millis, j.speedRatio = medians[0], medians[1]/medians[0]
	return nil
}
