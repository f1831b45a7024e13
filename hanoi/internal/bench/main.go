//go:build linux

// Bench times the programs and the library beside their baselines, and prints
// the table for docs/performance.md. Run it from the top of the repository.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

var (
	rowPattern       = flag.String("run", "", "time only the rows that match this regular expression")
	rounds           = flag.Int("rounds", 7, "runs of each contender; start-up rows take 100 times as many")
	sweepCount       = flag.Int("sweep", 0, "time this many random jobs instead of the rows, and print the ten worst")
	reflinkDirectory = flag.String("reflink", "", "a directory on XFS or btrfs, for the row on reflinks")
	yesPath          = flag.String("yes", "yes", "the yes to compare with; that of coreutils 9.11 is zero-copy")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run() (err error) {
	rowFilter, err := regexp.Compile(*rowPattern)
	if err != nil {
		return err
	}
	tempDirectory, err = os.MkdirTemp("", "towers-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(tempDirectory) }()
	for _, args := range [][]string{
		{"build", "-tags", "netgo", "-o", tempDirectory, "./cmd/...", "./hanoi/internal/bench/baseline", "./hanoi/internal/bench/empty", "./hanoi/internal/bench/oneline"},
		{"test", "-c", "-o", tempDirectory, "./hanoi", "./hanoi/check"},
	} {
		out, err := exec.Command("go", args...).CombinedOutput()
		if err != nil {
			return fmt.Errorf("go %s: %w\n%s", args[0], err, out)
		}
	}
	fmt.Printf("%s, %d cores; %s; %s\n\n", runtime.Version(), runtime.NumCPU(), getVersion(*yesPath), getVersion("dd"))
	if *sweepCount > 0 {
		return runSweep(*sweepCount)
	}
	fmt.Println("| Work | Towers | Baseline name | Baseline | Ratio |\n|---|--:|---|--:|--:|")
	for _, r := range listRows() {
		if rowFilter.MatchString(r.title + " against " + r.referenceName) {
			if err := r.print(); err != nil {
				return fmt.Errorf("%s: %w", r.title, err)
			}
		}
	}
	return nil
}

// tempDirectory holds the built programs, the inputs and the output file.
var tempDirectory string

func getTempPath(name string) string { return filepath.Join(tempDirectory, name) }

func getVersion(program string) string {
	out, err := exec.Command(program, "--version").Output()
	if err != nil {
		return filepath.Base(program) + " of no known version"
	}
	first, _, _ := strings.Cut(string(out), "\n")
	return first
}

// A row compares two measurements, or gives one alone if reference is nil.
type row struct {
	title, referenceName string
	subject, reference   func() (float64, error)
	unit                 unit
}

type unit struct {
	name   string
	repeat int // times the rounds; 0 for what needs measuring only once
	// inverse means that the ratio is reference to subject, as for a speedup.
	inverse bool
}

var (
	rate    = unit{"GB/s", 1, false}
	startup = unit{"ms", 100, false}
	millis  = unit{"ms", 1, false}
	speedup = unit{"ms", 1, true}
	nanos   = unit{"ns", 1, true}
	memory  = unit{"MiB", 1, false}
)

// measureAlternately returns each contender's median. They alternate, so that noise affects all equally.
func measureAlternately(rounds int, contenders ...func() (float64, error)) (medians []float64, err error) {
	samples := make([][]float64, len(contenders))
	for range rounds {
		for i, measure := range contenders {
			sample, err := measure()
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], sample)
		}
	}
	for _, s := range samples {
		medians = append(medians, computeMedian(s))
	}
	return medians, nil
}

func (r row) print() error {
	contenders := []func() (float64, error){r.subject}
	if r.reference != nil {
		contenders = append(contenders, r.reference)
	}
	medians, err := measureAlternately(max(*rounds*r.unit.repeat, 1), contenders...)
	if isMissing(err) {
		fmt.Printf("| %s | | %s | not installed | |\n", r.title, r.referenceName)
		return nil
	}
	if err != nil {
		return err
	}
	subject := medians[0]
	if r.reference == nil {
		fmt.Printf("| %s | %s | | | |\n", r.title, r.unit.format(subject))
		return nil
	}
	reference := medians[1]
	ratio, meaning := subject/reference, "as fast"
	switch {
	case r.unit.inverse:
		ratio = 1 / ratio
	case r.unit.repeat == 0:
		meaning = "as small"
	case r.unit != rate:
		meaning = "the time"
	}
	fmt.Printf("| %s | %s | %s | %s | %.2f× %s |\n",
		r.title, r.unit.format(subject), r.referenceName, r.unit.format(reference), ratio, meaning)
	return nil
}

func (u unit) format(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f %s", value, u.name)
	}
	return fmt.Sprintf("%.3g %s", value, u.name)
}

func computeMedian(samples []float64) float64 {
	slices.Sort(samples)
	return samples[len(samples)/2]
}
