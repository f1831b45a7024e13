package stream

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/big"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/internal/oracle"
	"example.com/towers/hanoi/notation"
)

func must[T interface {
	*hanoi.Solution | *notation.Format | *big.Int | hanoi.Position | Job
}](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// lineFormatters are independent implementations of some formats.
var lineFormatters = map[string]func(step int, m oracle.Move) string{
	"letters": func(_ int, m oracle.Move) string { return fmt.Sprintf("%c %c\n", 'A'+m.From, 'A'+m.To) },
	"rings": func(_ int, m oracle.Move) string {
		return fmt.Sprintf("Move ring %d from tower %c to tower %c\n", m.Disk, 'a'+m.From, 'a'+m.To)
	},
	"{step}. {from}{to}": func(step int, m oracle.Move) string {
		return fmt.Sprintf("%d. %c%c\n", step, 'A'+m.From, 'A'+m.To)
	},
}

// newClassicJob returns the job from A to C, and its text by plain recursion.
func newClassicJob(disks int, format string) (Job, []byte) {
	var expected []byte
	for i, m := range oracle.SolveTower(disks, 0, 2) {
		expected = append(expected, lineFormatters[format](i+1, m)...)
	}
	return Job{
		Solution: must(hanoi.NewSolution(disks, 3, hanoi.A, hanoi.C)),
		Format:   must(notation.NewFormat(format, 3)),
	}, expected
}

func renderJob(t rapid.TB, j Job) []byte { return renderIn(t, newEnvironment(), j) }

// newParallelEnvironment makes even a small job use several workers and many tasks.
func newParallelEnvironment() *environment {
	env := newEnvironment()
	env.maxWorkers, env.taskBytes = 3, 16<<10
	return env
}

func renderIn(t rapid.TB, env *environment, j Job) []byte {
	var out bytes.Buffer
	n, err := env.resume(j, &out, nil)
	if err != nil || n != int64(out.Len()) {
		t.Fatalf("WriteTo = %d, %v after writing %d bytes", n, err, out.Len())
	}
	return out.Bytes()
}

func expectSame(t rapid.TB, actual, expected []byte) {
	t.Helper()
	if !bytes.Equal(actual, expected) {
		i := 0
		for i < min(len(actual), len(expected)) && actual[i] == expected[i] {
			i++
		}
		t.Fatalf("actual %d bytes, expected %d; from byte %d: actual %.40q, expected %.40q", len(actual), len(expected), i, actual[i:], expected[i:])
	}
}

func TestEverySizeMatchesRecursion(t *testing.T) {
	t.Parallel()
	for format := range lineFormatters {
		for disks := range 19 {
			job, expected := newClassicJob(disks, format)
			expectSame(t, renderJob(t, job), expected)
		}
	}
}

func drawJob(t *rapid.T) Job {
	pegs := rapid.SampledFrom([]int{3, 3, 3, 4, 5, 8, 26}).Draw(t, "pegs")
	disks := rapid.SampledFrom([]int{17, 130, 65, 12, 64, 1100, 9, 2, 1, 0}).Draw(t, "disks")
	peg := rapid.Custom(func(t *rapid.T) hanoi.Peg { return hanoi.Peg(rapid.IntRange(0, pegs-1).Draw(t, "peg")) })
	from := peg.Draw(t, "from")
	job := Job{Solution: must(hanoi.NewSolution(disks, pegs, from, hanoi.Peg(pegs-1)-peg.Draw(t, "to")))}
	if pegs == 3 && rapid.Bool().Draw(t, "scattered") {
		scatter := rapid.SliceOfN(peg, disks, disks)
		start, goal := must(hanoi.NewPosition(3, scatter.Draw(t, "start")...)), must(hanoi.NewPosition(3, scatter.Draw(t, "goal")...))
		job.Solution = must(hanoi.Solve(start, goal))
	}
	if pegs == 3 && rapid.Bool().Draw(t, "under a rule") {
		rule, _ := notation.ParseRule(rapid.SampledFrom([]string{"adjacent", "cyclic", "AB,BC,CA,BA"}).Draw(t, "rule"), []string{"A", "B", "C"})
		s, err := rule.Solve(job.Solution.Start(), job.Solution.Goal())
		if err == nil {
			job.Solution = s
		}
	}
	var labels []string
	if rapid.Bool().Draw(t, "labelled") {
		for i := range pegs {
			labels = append(labels, rapid.SampledFrom([]string{"", "中央", `a "long", odd one`}).Draw(t, "label")+strconv.Itoa(i))
		}
	}
	formats := append(notation.FormatNames(), "{step}", "{to}", "{step}:{disk}{from}{disk}>{to}{to}#{step}", "{disk}", strings.Repeat("long ", 12)+"{step} {disk} {to}")
	job.Format = must(notation.NewFormat(rapid.SampledFrom(formats).Draw(t, "format"), pegs, labels...))

	length := job.Solution.Len()
	skipped := new(big.Int).SetBytes(rapid.SliceOfN(rapid.Byte(), 0, disks/8+1).Draw(t, "skipped"))
	skipped.Mod(skipped, new(big.Int).Add(length, one))
	count := big.NewInt(rapid.SampledFrom([]int64{40_000, 4097, 1000, 2, 1, 0}).Draw(t, "count"))
	job.First = new(big.Int).Add(skipped, one)
	last := count.Add(count, skipped)
	if last.Cmp(length) < 0 {
		job.Last = last
	}
	return job
}

// renderLineByLine renders a job without blocks.
func renderLineByLine(j Job) []byte {
	expected, k := []byte(j.Format.Header()), new(big.Int).Set(j.First)
	for m := range j.Solution.MovesFrom(j.First) {
		if j.Last != nil && k.Cmp(j.Last) > 0 {
			break
		}
		step := ""
		if j.Format.Numbered() {
			step = k.String()
		}
		expected = j.Format.AppendMove(expected, m, step)
		k.Add(k, one)
	}
	return expected
}

func TestRandomJobsMatchLineByLineRendering(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		job := drawJob(t)
		expected := renderLineByLine(job)
		reported := 0
		job.Progress = func(bytes int) { reported += bytes }
		expectSame(t, renderJob(t, job), expected)
		size := must(job.Size())
		if size.Int64() != int64(len(expected)) || reported != len(expected) {
			t.Fatalf("Size = %v and Progress adds up to %d, expected %d", size, reported, len(expected))
		}

		job.Progress = nil
		expectSame(t, renderIn(t, newParallelEnvironment(), job), expected)

		var joined []byte
		parts := rapid.IntRange(1, 5).Draw(t, "parts")
		for i := 1; i <= parts; i++ {
			joined = append(joined, renderJob(t, must(job.Shard(i, parts)))...)
		}
		expectSame(t, joined, expected)

		var rest bytes.Buffer
		prefixBytes := rapid.IntRange(0, len(expected)).Draw(t, "cut")
		if _, err := job.Resume(&rest, iotest.HalfReader(bytes.NewReader(expected[:prefixBytes]))); err != nil {
			t.Fatal(err)
		}
		expectSame(t, rest.Bytes(), expected[prefixBytes:])
	})
}

func TestSizeAbove64Bits(t *testing.T) {
	t.Parallel()
	size := must(Job{Solution: must(hanoi.NewSolution(64, 3, hanoi.A, hanoi.C))}.Size())
	expected := "73786976294838206460"
	if size.String() != expected {
		t.Errorf("Size = %v, expected %s", size, expected)
	}
}

func TestResumeRejectsMismatch(t *testing.T) {
	t.Parallel()
	job, expected := newClassicJob(16, "letters")
	changed := func(i int) []byte { return append(bytes.Clone(expected[:i]), expected[i]^1) }
	for _, written := range [][]byte{changed(0), changed(100_000), changed(len(expected) - 1), append(bytes.Clone(expected), '\n')} {
		n, err := job.Resume(io.Discard, bytes.NewReader(written))
		if n != 0 || !errors.Is(err, ErrMismatch) {
			t.Errorf("Resume after %d bytes = %d, %v", len(written), n, err)
		}
	}
	_, err := job.Resume(io.Discard, iotest.ErrReader(io.ErrNoProgress))
	if !errors.Is(err, io.ErrNoProgress) {
		t.Errorf("Resume hid the read error: %v", err)
	}
}

func TestInvalidJobs(t *testing.T) {
	t.Parallel()
	s := must(hanoi.NewSolution(3, 3, hanoi.A, hanoi.C))
	for expected, job := range map[string]Job{
		"no solution":      {},
		"before move 1":    {Solution: s, First: new(big.Int)},
		"after the last":   {Solution: s, Last: big.NewInt(8)},
		"before it starts": {Solution: s, First: big.NewInt(5), Last: big.NewInt(3)},
		"has 4 pegs":       {Solution: s, Format: must(notation.NewFormat("csv", 4))},
	} {
		n, err := job.WriteTo(io.Discard)
		if n != 0 || err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("WriteTo = %d, %v; expected an error with %q", n, err, expected)
		}
	}
}

// A limitedWriter accepts a fixed number of bytes, and then returns err.
type limitedWriter struct {
	written []byte
	limit   int
	err     error
}

func (w *limitedWriter) Write(p []byte) (int, error) {
	n := min(len(p), w.limit-len(w.written))
	w.written = append(w.written, p[:n]...)
	if n < len(p) {
		return n, w.err
	}
	return n, nil
}

type writeBoundaryRecorder []int

func (b *writeBoundaryRecorder) Write(p []byte) (int, error) {
	*b = append(*b, (*b)[len(*b)-1]+len(p))
	return len(p), nil
}

func TestShortAndFailingWritesAroundEveryBoundary(t *testing.T) {
	t.Parallel()
	for format := range lineFormatters {
		job, expected := newClassicJob(15, format)
		ends := writeBoundaryRecorder{0}
		if _, err := job.WriteTo(&ends); err != nil {
			t.Fatal(err)
		}
		for _, end := range ends[:min(len(ends), 12)] {
			for limit := max(end-1, 0); limit <= end+1 && limit < len(expected); limit++ {
				for writeErr, expectedErr := range map[error]error{nil: io.ErrShortWrite, io.ErrClosedPipe: io.ErrClosedPipe} {
					w := &limitedWriter{limit: limit, err: writeErr}
					n, err := job.WriteTo(w)
					if n != int64(limit) || !errors.Is(err, expectedErr) {
						t.Fatalf("%s with a limit of %d bytes: WriteTo = %d, %v", format, limit, n, err)
					}
					expectSame(t, w.written, expected[:limit])
				}
			}
		}
	}
}

func TestLargestPuzzleStreams(t *testing.T) {
	t.Parallel()
	_, expected := newClassicJob(18, "rings") // every even disk count starts with the same moves
	job := Job{Solution: must(hanoi.NewSolution(hanoi.MaxDisks, 3, hanoi.A, hanoi.C)), Format: must(notation.NewFormat("rings", 3))}
	w := &limitedWriter{limit: len(expected)}
	_, err := job.WriteTo(w)
	if !errors.Is(err, io.ErrShortWrite) {
		t.Fatal(err)
	}
	expectSame(t, w.written, expected)
}

// A pageOffsetRecorder records the page offset of each long chunk.
type pageOffsetRecorder map[*byte]int

func (p pageOffsetRecorder) Write(chunk []byte) (int, error) {
	if len(chunk) >= pageSize {
		p[&chunk[0]] = int(reflect.ValueOf(&chunk[0]).Pointer() % pageSize)
	}
	return len(chunk), nil
}

func TestUnalignedBlocksHaveDistinctPageOffsets(t *testing.T) {
	t.Parallel()
	s := must(hanoi.NewSolution(24, 3, hanoi.A, hanoi.C))
	for labels, distinct := range map[string]int{"left,middle,right": 6, "1,22,333": 6} {
		starts := pageOffsetRecorder{}
		_, err := (Job{Solution: s, Format: must(notation.NewFormat("letters", 3, strings.Split(labels, ",")...))}).WriteTo(starts)
		if err != nil {
			t.Fatal(err)
		}
		offsets := slices.Compact(slices.Sorted(maps.Values(starts)))
		for i := 1; i < len(offsets); i++ {
			if offsets[i]-offsets[i-1] < 32 {
				t.Errorf("%s: blocks start at %v", labels, offsets)
			}
		}
		if len(offsets) < distinct {
			t.Errorf("%s: blocks start at %v", labels, offsets)
		}
	}
}

func TestStepsAcrossEveryDigitCount(t *testing.T) {
	t.Parallel()
	tower := must(hanoi.NewSolution(90, 3, hanoi.A, hanoi.C))
	solutions := []*hanoi.Solution{tower, must(hanoi.Cyclic(3).Solve(tower.Start(), tower.Goal())), must(hanoi.NewSolution(4000, 4, hanoi.A, hanoi.C))}
	boundaries := []*big.Int{new(big.Int).Lsh(one, 64), big.NewInt(3e8), big.NewInt(199e8)}
	for exponent := range int64(22) {
		boundaries = append(boundaries, new(big.Int).Exp(big.NewInt(10), big.NewInt(exponent+1), nil))
	}
	for i, boundary := range boundaries {
		for _, solution := range solutions {
			format := []string{"{step},{disk},{from},{to}", "{step}", "{to}{step}{step}"}[i%3]
			job := Job{Solution: solution, Format: must(notation.NewFormat(format, solution.Start().Pegs())), First: one}
			if first := new(big.Int).Sub(boundary, big.NewInt(6001)); first.Sign() > 0 {
				job.First = first
			}
			job.Last = new(big.Int).Add(boundary, big.NewInt(6000))
			expected := renderLineByLine(job)
			expectSame(t, renderJob(t, job), expected)
			expectSame(t, renderIn(t, newParallelEnvironment(), job), expected)
		}
	}
}

func TestWorkersStopAtFirstFailedWrite(t *testing.T) {
	t.Parallel()
	job, expected := newClassicJob(15, "{step}. {from}{to}")
	job.Solution = must(hanoi.NewSolution(99, 3, hanoi.A, hanoi.C)) // every odd disk count starts with the same moves
	w := &limitedWriter{limit: len(expected), err: io.ErrClosedPipe}
	n, err := newParallelEnvironment().resume(job, w, nil)
	if n != int64(len(expected)) || !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("resume = %d, %v", n, err)
	}
	expectSame(t, w.written, expected)
}

func TestRepeatHeaderGivesEveryShardOne(t *testing.T) {
	t.Parallel()
	job := Job{Solution: must(hanoi.NewSolution(2, 3, hanoi.A, hanoi.C)), Format: must(must(notation.NewFormat("csv", 3)).WithStepColumn()), RepeatHeader: true}
	shard := must(job.Shard(3, 3))
	expectSame(t, renderJob(t, shard), []byte("step,disk,from,to\n3,1,B,C\n"))
	if size := must(shard.Size()); size.Int64() != 26 {
		t.Errorf("Size = %v", size)
	}
}

// Format version 2 printed another of the shortest solutions for this puzzle.
func TestOutputOfVersion2Continues(t *testing.T) {
	t.Parallel()
	const version2, version3 = "A C\nA B\nC A\nA B\nA C\nB A\nB C\nA B\nC A\n", "A C\nA B\nC A\nA B\nA C\nB C\nB A\nC A\nA B\n"
	rule, _ := notation.ParseRule("AB,AC,BA,BC,CA", []string{"A", "B", "C"})
	job := Job{Solution: must(rule.Solve(must(notation.ParsePosition("AAA", 3)), must(notation.ParsePosition("BAC", 3))))}
	expectSame(t, renderJob(t, job), []byte(version3))
	for _, expected := range []string{version2, version3} {
		for _, size := range []int{len(expected) - 3, len(expected)} {
			rest := bytes.NewBufferString(expected[:size])
			if _, err := job.Resume(rest, strings.NewReader(expected[:size])); err != nil || rest.String() != expected {
				t.Errorf("%q was continued as %q, %v", expected[:size], rest, err)
			}
		}
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestAWriterThatDoesNotReturnEndsTheJob(t *testing.T) {
	t.Parallel()
	job := Job{Solution: must(hanoi.NewSolution(30, 3, hanoi.A, hanoi.C)), Format: must(notation.NewFormat("{step}", 3))}
	env := newEnvironment()
	env.maxWorkers = 3
	for expected, abort := range map[string]func(){"<nil>": runtime.Goexit, "full": func() { panic("full") }} {
		recovered := make(chan string)
		go func() {
			defer func() { recovered <- fmt.Sprint(recover()) }()
			callCount := 0
			_, err := env.resume(job, writerFunc(func(p []byte) (int, error) {
				if callCount++; callCount == 3 {
					abort()
				}
				return len(p), nil
			}), nil)
			t.Errorf("the job returned %v", err)
		}()
		if actual := <-recovered; actual != expected {
			t.Errorf("recovered %s, expected %s", actual, expected)
		}
	}
}
