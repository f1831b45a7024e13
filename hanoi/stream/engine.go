package stream

import (
	"io"
	"iter"
	"math"
	"math/big"
	"os"
	"runtime"
	"strconv"

	"example.com/towers/hanoi/internal/template"
	"example.com/towers/hanoi/internal/tree"
	"example.com/towers/hanoi/stream/internal/resume"
)

// Sizes in bytes. docs/performance.md gives the reasons.
const (
	smallJobBytes = 64 << 10 // up to here, one plain write is faster than any setup
	hugeJobBytes  = 1 << 30  // all larger jobs get the same settings
)

// maxUsefulWorkers render text as fast as a single writer can pass it on.
const maxUsefulWorkers = 4

// An environment is the system calls and thresholds that jobs use. Tests substitute their own.
type environment struct {
	systemCalls
	minReflinkBytes int64
	maxWorkers      int
	taskBytes       int
}

func newEnvironment() *environment {
	return &environment{systemCalls: newSystemCalls(), minReflinkBytes: 64 << 20, maxWorkers: min(runtime.GOMAXPROCS(0), runtime.NumCPU(), maxUsefulWorkers), taskBytes: 1020 << 10}
}

// An engine produces the text of one normalized job.
type engine struct {
	*environment
	job       Job
	template  *template.Template
	moveCount uint64 // saturated at 2^63-1
	sequences *sequenceCache
	out       *writer

	hasDisk, hasStep, hasPegs bool
	diskFieldCount            int
	hasUniformLabels          bool // all have the same size
	hasFixedWidth             bool // all lines have the same size

	maxBytesWithoutNumbers int
	typicalLineBytes       int // for disks of one digit
	maxLineBytes           int
}

func (env *environment) newEngine(j Job) (*engine, error) {
	j, err := j.Normalize()
	if err != nil {
		return nil, err
	}
	t := j.template()
	e := &engine{
		environment: env, job: j, template: t, moveCount: uint64(tree.SaturateInt64(j.countMoves())), sequences: &sequenceCache{pegCount: len(t.Labels())},
		hasDisk: t.Count(template.Disk) > 0, hasStep: t.Count(template.Step) > 0, hasPegs: t.Count(template.From)+t.Count(template.To) > 0,
	}
	// A job writes fewer than 2^63 moves, and log10(2) is less than 0.302.
	stepBits := min(j.Last.BitLen(), max(j.First.BitLen(), 63)+1)
	stepBytes := t.Count(template.Step) * (stepBits*302/1000 + 1)
	minBytes, maxBytes := t.LineSizeRange()
	e.typicalLineBytes = maxBytes + stepBytes + t.Count(template.Disk)
	e.maxLineBytes = maxBytes + stepBytes + t.Count(template.Disk)*len(strconv.Itoa(j.Solution.Start().Disks()))
	e.diskFieldCount, e.maxBytesWithoutNumbers, e.hasUniformLabels = t.Count(template.Disk), maxBytes, minBytes == maxBytes
	e.hasFixedWidth = e.maxLineBytes == minBytes
	return e, nil
}

// estimateMaxBytes returns an upper bound on the size of moveCount lines, up to hugeJobBytes.
func (e *engine) estimateMaxBytes(moveCount uint64) int {
	return int(min(float64(moveCount)*float64(e.maxLineBytes), hugeJobBytes))
}

// iterateTransfers yields moveCount moves from move first on, in transfers of at most limit moves.
func (e *engine) iterateTransfers(first *big.Int, moveCount uint64, limit int) iter.Seq[tree.Transfer] {
	return tree.LimitMoves(e.job.Solution.Transfers(first, limit), moveCount)
}

func (env *environment) resume(j Job, w io.Writer, existing io.Reader) (int64, error) {
	e, err := env.newEngine(j)
	if err != nil {
		return 0, err
	}
	e.out = &writer{destination: w, verifier: resume.PrefixVerifier{Reader: existing}, progress: e.job.Progress, remainingBytes: math.MaxInt64}
	if e.estimateMaxBytes(e.moveCount) > smallJobBytes {
		e.out.vectored = env.openVectoredWriter(w)
	}
	if err := e.writeOutput(); err != nil {
		return e.out.count, err
	}
	return e.out.count, e.out.verifier.Finish()
}

// writeOutput selects the fastest way to produce the text.
func (e *engine) writeOutput() error {
	// A clone can refer to existing output only if that is in the destination file itself.
	file, isFile := e.out.destination.(*os.File)
	hasAllOutput := isFile && (e.out.verifier.Reader == nil || e.out.verifier.Reader == io.Reader(file))
	if hasAllOutput && e.hasFixedWidth && int64(e.estimateMaxBytes(e.moveCount)) >= e.minReflinkBytes {
		if c := e.openCloner(file); c != nil {
			defer c.close()
			if plan := e.planReflinks(c.blockSize); plan != nil {
				return e.writeWithReflinks(plan, c)
			}
		}
	}
	if e.isRepetitive() {
		return e.printBlocks(e.job.header(), e.job.First, e.moveCount)
	}
	return e.renderInParallel()
}

// isRepetitive reports whether few distinct blocks make up the text. Each further peg multiplies
// their number, and so do disk numbers.
func (e *engine) isRepetitive() bool {
	maxPegs := 12
	if e.hasDisk {
		maxPegs = 7
	}
	return !e.hasStep && (len(e.template.Labels()) <= maxPegs || !e.hasPegs)
}

// simplifyTransfer returns a transfer with the same text as t, which all such transfers share.
func (e *engine) simplifyTransfer(t tree.Transfer) tree.Transfer {
	if !e.hasPegs {
		base := t.Base
		t = t.Normalize()
		t.Base = base
	}
	return e.template.MakeCacheKey(t)
}
