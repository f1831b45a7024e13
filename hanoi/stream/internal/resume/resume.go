// Package resume compares a job's output with the existing output of an earlier run.
package resume

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/towers/hanoi"
)

// ErrMismatch means that the existing output cannot be continued.
var ErrMismatch = errors.New("existing output is not a prefix of the expected output")

// A PrefixVerifier compares existing output with new output.
type PrefixVerifier struct {
	Reader io.Reader // nil after its end
	Offset int64     // the number of bytes that have matched
	buffer []byte
}

// Skip returns how many bytes of output already exist. That is all of them until Reader ends.
func (v *PrefixVerifier) Skip(output []byte) (skipped int, err error) {
	const bufferSize = 128 << 10
	for v.Reader != nil && skipped < len(output) {
		if v.buffer == nil {
			v.buffer = make([]byte, bufferSize)
		}
		expected := output[skipped:min(skipped+bufferSize, len(output))]
		n, err := v.Reader.Read(v.buffer[:len(expected)])
		if !bytes.Equal(v.buffer[:n], expected[:n]) {
			equalBytes := 0
			for v.buffer[equalBytes] == expected[equalBytes] {
				equalBytes++
			}
			return skipped, fmt.Errorf("%w: first mismatch at byte %d", ErrMismatch, v.Offset+int64(equalBytes)+1)
		}
		skipped += n
		v.Offset += int64(n)
		if errors.Is(err, io.EOF) {
			v.Reader = nil
		} else if err != nil {
			return skipped, err
		}
	}
	return skipped, nil
}

// Finish returns ErrMismatch if the existing output is longer than the new output.
func (v *PrefixVerifier) Finish() error {
	if v.Reader == nil {
		return nil
	}
	_, err := io.CopyN(io.Discard, v.Reader, 1)
	if errors.Is(err, io.EOF) {
		return nil
	}
	return cmp.Or(err, fmt.Errorf("%w: it is longer than the expected %d bytes", ErrMismatch, v.Offset))
}

// TrySolutions calls resume with solution. After ErrMismatch it rewinds existing, if that is
// possible, and tries [hanoi.Solution.Alternative], which an earlier release may have written.
func TrySolutions(solution *hanoi.Solution, existing io.Reader, resume func(*hanoi.Solution) (int64, error)) (int64, error) {
	seeker, isSeekable := existing.(io.Seeker)
	if !isSeekable {
		return resume(solution)
	}
	start, seekErr := seeker.Seek(0, io.SeekCurrent)
	n, err := resume(solution)
	if seekErr != nil || !errors.Is(err, ErrMismatch) {
		return n, err
	}
	// The search has at most 3^13 positions, so it needs no cancellation.
	alternative, _ := solution.Alternative(context.Background())
	if alternative == nil {
		return n, err
	}
	if _, err := seeker.Seek(start, io.SeekStart); err != nil {
		return n, err
	}
	if n, retryErr := resume(alternative); !errors.Is(retryErr, ErrMismatch) {
		return n, retryErr
	}
	return n, err
}

// An ErrorWriter fails every write. As the destination of a job that is only verified, it detects
// that the existing output is incomplete.
type ErrorWriter struct{ Err error }

func (w ErrorWriter) Write([]byte) (int, error) { return 0, w.Err }
