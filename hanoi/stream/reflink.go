package stream

import (
	"math/big"
	"os"

	"example.com/towers/hanoi/internal/template"
	"example.com/towers/hanoi/internal/tree"
	"example.com/towers/hanoi/stream/internal/repeat"
)

// A file system with reflinks lets two ranges of a file share their disk blocks, if both are
// block-aligned. With lines of a fixed width, the tree shows which transfers recur at a distance of
// whole blocks. A few leaf ranges are then written, and the rest of the file is cloned from them.
//
// The file system stores an extent for each reference to a leaf, and the cost of a clone is
// proportional to its extents. Larger leaves mean fewer extents but more bytes to write, so several
// leaf sizes are planned and the cheapest is used.

// A cloneExtent is a byte range of the job that equals an earlier one.
type cloneExtent struct{ offset, sourceOffset, size int64 }

// A reflinkPlan lists the ranges of a job to clone.
type reflinkPlan struct {
	jobBytes    int64
	clones      []cloneExtent
	clonedBytes int64
	extentCount int64
}

// estimateCost returns the time that the plan takes, in units of the time to write one byte.
func (p *reflinkPlan) estimateCost() int64 {
	const costPerExtent, costPerClone = 32 << 10, 256 << 10
	return p.jobBytes - p.clonedBytes + p.extentCount*costPerExtent + int64(len(p.clones))*costPerClone
}

// planReflinks returns nil unless cloning saves at least half of the time.
func (e *engine) planReflinks(blockSize int64) *reflinkPlan {
	size := new(big.Int).Mul(e.job.countMoves(), big.NewInt(int64(e.maxLineBytes)))
	if !e.hasFixedWidth || !size.IsInt64() || size.Int64() < e.minReflinkBytes {
		return nil
	}
	var best *reflinkPlan
	for leafBytes := e.minReflinkBytes; leafBytes >= e.minReflinkBytes/256; leafBytes /= 4 {
		p := &reflinkPlanner{template: e.template, lineBytes: int64(e.maxLineBytes), blockSize: blockSize, maxLeafBytes: leafBytes, jobBytes: int64(len(e.job.header()))}
		finder := repeat.NewFinder(p)
		for t := range e.iterateTransfers(e.job.First, e.moveCount, 1<<30) {
			finder.Walk(t)
			if p.exceedsBudget() {
				return best // smaller leaves would be more numerous
			}
		}
		if p.estimateCost() < p.jobBytes/2 && (best == nil || p.estimateCost() < best.estimateCost()) {
			best = &p.reflinkPlan
		}
	}
	return best
}

// A reflinkPlanner traverses the tree. During the traversal, jobBytes is its current offset.
type reflinkPlanner struct {
	reflinkPlan
	lineBytes, blockSize, maxLeafBytes int64
	template                           *template.Template
	visitCount                         int
}

// An alignedTransfer is a transfer and its start offset modulo the block size.
type alignedTransfer struct {
	transfer    tree.Transfer
	blockOffset int64
}

// exceedsBudget bounds the time and the memory of planning.
func (p *reflinkPlanner) exceedsBudget() bool { return p.visitCount > 1<<18 }

func (p *reflinkPlanner) MakeKey(t tree.Transfer, offset int64) alignedTransfer {
	return alignedTransfer{p.template.MakeCacheKey(t), offset % p.blockSize}
}

func (p *reflinkPlanner) Totals() (size, cost int64) { return p.jobBytes, p.extentCount }

// Visit plans t as a clone or as a leaf, or else descends into it.
func (p *reflinkPlanner) Visit(t tree.Transfer, source repeat.Occurrence) repeat.Action {
	const minBlocks, extentsPerLeaf = 16, 2 // its own extent, and one for the partial blocks
	size, action := int64(t.Len())*p.lineBytes, repeat.Skip
	if size >= minBlocks*p.blockSize && !p.exceedsBudget() {
		switch p.visitCount++; {
		case source.Size > 0:
			p.clones = append(p.clones, cloneExtent{p.jobBytes, source.Offset, size})
			p.clonedBytes += size - p.blockSize // the partial blocks at its ends are written
			p.extentCount += source.Cost
		case size <= p.maxLeafBytes || t.Len() == 1:
			p.extentCount, action = p.extentCount+extentsPerLeaf, repeat.Record
		default:
			return repeat.Descend
		}
	}
	p.jobBytes += size
	return action
}

// writeWithReflinks clones the planned ranges and writes the bytes between them. Once the file
// system refuses a clone, it writes all the rest.
func (e *engine) writeWithReflinks(plan *reflinkPlan, c *cloner) error {
	var offset int64
	printUpTo := func(end int64) error {
		err := e.printByteRange(offset, end)
		offset = end
		return err
	}
	// Existing output is verified first. One more byte makes the verifier reach its end.
	if e.out.verifier.Reader != nil {
		if err := printUpTo(min(c.existingBytes+1, plan.jobBytes)); err != nil {
			return err
		}
	}
	for _, extent := range plan.clones {
		start, end := c.alignToBlocks(max(offset, extent.offset), extent.offset+extent.size)
		if start >= end {
			continue
		}
		if err := printUpTo(start); err != nil {
			return err
		}
		if e.out.verifier.Reader != nil {
			break
		}
		isCloned, err := c.clone(cloneExtent{start, extent.sourceOffset + start - extent.offset, end - start})
		if err != nil {
			return err
		}
		if !isCloned {
			break
		}
		e.out.countWritten(end - start)
		offset = end
	}
	return printUpTo(plan.jobBytes)
}

// printByteRange writes bytes start to end of a job whose lines have a fixed width.
func (e *engine) printByteRange(start, end int64) error {
	if start == end {
		return nil
	}
	header, lineBytes := e.job.header(), int64(e.maxLineBytes)
	firstLine := max(start-int64(len(header)), 0) / lineBytes
	endLine := (max(end-int64(len(header)), 0) + lineBytes - 1) / lineBytes
	e.out.skipBytes, e.out.remainingBytes = start, end-start
	if start >= int64(len(header)) {
		e.out.skipBytes -= int64(len(header)) + firstLine*lineBytes
		header = ""
	}
	return e.printBlocks(header, new(big.Int).Add(e.job.First, big.NewInt(firstLine)), uint64(endLine-firstLine))
}

// RequiredDiskBytes estimates the additional disk space that file needs to hold the job, assuming
// that its contents are a prefix of the job. That is the rest of [Job.Size], unless the file system
// supports reflinks.
func (j Job) RequiredDiskBytes(file *os.File) (*big.Int, error) {
	return newEnvironment().estimateDiskBytes(j, file)
}

func (env *environment) estimateDiskBytes(j Job, file *os.File) (*big.Int, error) {
	const metadataBytesPerExtent = 256
	e, err := env.newEngine(j)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	size, _ := j.Size() // the job is valid
	size.Sub(size, big.NewInt(min(info.Size(), tree.SaturateInt64(size))))
	c := e.openCloner(file)
	if c == nil {
		return size, nil
	}
	defer c.close()
	plan := e.planReflinks(c.blockSize)
	if plan == nil {
		return size, nil
	}
	remainingBytes := size.Int64()
	savedBytes := -int64(float64(plan.extentCount*metadataBytesPerExtent) * float64(remainingBytes) / float64(plan.jobBytes))
	for _, extent := range plan.clones {
		start, end := c.alignToBlocks(max(info.Size(), extent.offset), extent.offset+extent.size)
		savedBytes += max(end-start, 0)
	}
	return big.NewInt(remainingBytes - max(savedBytes, 0)), nil
}
