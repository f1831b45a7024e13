package stream

import "sync"

// A sequencer writes the text of tasks in order, whichever order they finish in. The worker that
// submits the next task writes it, and all that are ready after it, so that no other must wait.
type sequencer struct {
	write func(renderedTask) error

	mutex        sync.Mutex
	progress     sync.Cond
	ready        map[int64]renderedTask
	writtenIndex int64 // after an error, tasks count as written once they are discarded
	err          error
}

type renderedTask struct {
	text     []byte
	isMapped bool
}

func newSequencer(write func(renderedTask) error) *sequencer {
	s := &sequencer{write: write, ready: map[int64]renderedTask{}}
	s.progress.L = &s.mutex
	return s
}

// submit takes the text of a task, which must stay valid until it is written. It reports whether
// every write so far has succeeded.
func (s *sequencer) submit(index int64, t renderedTask) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.ready[index] = t
	for isNext := index == s.writtenIndex+1; isNext; t, isNext = s.ready[s.writtenIndex+1] {
		if s.err == nil {
			s.err = s.writeUnlocked(t)
		}
		s.writtenIndex++
		delete(s.ready, s.writtenIndex)
		s.progress.Broadcast()
	}
	return s.err == nil
}

func (s *sequencer) writeUnlocked(t renderedTask) error {
	s.mutex.Unlock()
	defer s.mutex.Lock()
	return s.write(t)
}

func (s *sequencer) waitUntilWritten(index int64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for s.writtenIndex < index {
		s.progress.Wait()
	}
}
