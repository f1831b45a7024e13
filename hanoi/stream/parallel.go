package stream

import (
	"errors"
	"iter"
	"sync"

	"example.com/towers/hanoi/internal/tree"
)

// Sizes in multiples of environment.taskBytes. docs/performance.md gives the reasons.
const (
	minTasksPerWorker = 4
	tasksPerBuffer    = 2
)

// A task is a range of moves that one worker renders.
type task struct {
	index      int64 // from 1
	transfers  []tree.Transfer
	moveOffset uint64 // within the job
	moveCount  uint64
}

// A worker renders tasks in increasing order. It alternates between two buffers, so that it can
// continue while earlier text waits to be written.
type worker struct {
	*blockRenderer
	moveOffset    uint64 // of the step counter
	current, idle workerBuffer
}

type workerBuffer struct {
	*buffer
	lastTaskIndex int64
}

// renderInParallel writes a job whose text hardly repeats.
func (e *engine) renderInParallel() error {
	if header := e.job.header(); header != "" {
		if err := e.out.write([][]byte{[]byte(header)}, false); err != nil {
			return err
		}
	}
	var counter stepCounter
	if e.hasStep {
		counter = newStepCounter(e.job.First)
	}
	workerCount := min(e.estimateMaxBytes(e.moveCount)/(minTasksPerWorker*e.taskBytes), e.maxWorkers)
	if workerCount <= 1 {
		output := newSequencer(e.writeTask)
		e.newWorker(counter).run(e.iterateTasks(), output)
		return output.err
	}
	// The writes are made here, so that a panic or runtime.Goexit in the destination reaches the caller.
	requests, results := make(chan renderedTask), make(chan error)
	output := newSequencer(func(t renderedTask) error {
		requests <- t
		return <-results
	})
	// The caller's goroutine may be locked to its thread, and others could then not use its iterator.
	go func() {
		defer close(requests)
		sharedTasks, stop := shareTasks(e.iterateTasks())
		defer stop()
		var workers sync.WaitGroup
		for range workerCount {
			workers.Go(func() { e.newWorker(counter).run(sharedTasks, output) })
		}
		workers.Wait()
	}()
	isWriting := false
	defer func() {
		if isWriting { // the workers stop after an error
			results <- errWriteAborted
			<-requests
		}
	}()
	for t := range requests {
		isWriting = true
		results <- e.writeTask(t)
		isWriting = false
	}
	return output.err
}

var errWriteAborted = errors.New("the destination did not return")

func (e *engine) writeTask(t renderedTask) error { return e.out.write([][]byte{t.text}, t.isMapped) }

// shareTasks returns an iterator that gives each task to one of its concurrent users.
func shareTasks(tasks iter.Seq[task]) (shared iter.Seq[task], stop func()) {
	var mutex sync.Mutex
	next, stop := iter.Pull(tasks)
	return func(yield func(task) bool) {
		for {
			mutex.Lock()
			t, ok := next()
			mutex.Unlock()
			if !ok || !yield(t) {
				return
			}
		}
	}, stop
}

// iterateTasks splits the job into tasks of at most taskBytes, or of one line if that is longer.
func (e *engine) iterateTasks() iter.Seq[task] {
	return func(yield func(task) bool) {
		maxMoves := max(e.taskBytes/e.maxLineBytes, 1)
		current := task{index: 1}
		for t := range e.iterateTransfers(e.job.First, e.moveCount, maxMoves/2) {
			if current.moveCount+t.Len() > uint64(maxMoves) {
				if !yield(current) {
					return
				}
				current = task{current.index + 1, make([]tree.Transfer, 0, len(current.transfers)), current.moveOffset + current.moveCount, 0}
			}
			current.transfers = append(current.transfers, t)
			current.moveCount += t.Len()
		}
		if current.moveCount > 0 {
			yield(current)
		}
	}
}

func (e *engine) newWorker(counter stepCounter) *worker {
	jobBytes := e.estimateMaxBytes(e.moveCount)
	capacity := tasksPerBuffer * (e.taskBytes + linePadding)
	usesHugePages := jobBytes >= 2*capacity
	capacity = min(capacity, jobBytes+linePadding)
	return &worker{
		blockRenderer: e.newBlockRenderer(counter),
		current:       workerBuffer{buffer: e.newBuffer(capacity, usesHugePages)},
		idle:          workerBuffer{buffer: e.newBuffer(capacity, usesHugePages)},
	}
}

// run renders tasks until they end or a write fails.
func (w *worker) run(tasks iter.Seq[task], output *sequencer) {
	defer w.current.release()
	defer w.idle.release()
	for t := range tasks {
		if size := int(t.moveCount)*w.maxLineBytes + linePadding; w.current.countAvailable() < size {
			w.current, w.idle = w.idle, w.current
			output.waitUntilWritten(w.current.lastTaskIndex)
			w.current.reset(size)
		}
		w.counter.advance(t.moveOffset - w.moveOffset)
		w.moveOffset = t.moveOffset + t.moveCount
		b, start := &w.current, len(w.current.text)
		for _, transfer := range t.transfers {
			b.text = w.appendNext(b.text, transfer)
		}
		b.lastTaskIndex = t.index
		if !output.submit(t.index, renderedTask{b.text[start:], b.isMapped}) {
			break
		}
	}
	output.waitUntilWritten(w.current.lastTaskIndex)
}
