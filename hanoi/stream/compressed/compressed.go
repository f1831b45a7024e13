// Package compressed writes a [stream.Job] as standard zstd, many times faster than a
// compressor could read the text.
//
// The solver knows where its text repeats, so no search for matches is needed. A text of up to 1 GiB is one
// frame, with its size and checksum. A longer one is many, and each frame that recurs is made only
// once. The bytes are the same on every run, and the outputs of a job's shards, one after another,
// decompress to the job's text.
package compressed

// # Terms
//
// A frame is the unit of zstd: it can be decoded alone, and has a checksum. It consists of literal
// bytes, and matches with earlier text in the window, which is the last 8 MiB. A segment is a range
// of the job's moves that gets its own frames.
//
// # Outline
//
//	segments.go  splits the job into segments
//	encoder.go   encodes each transfer as a match or by its parts, and caches frames that recur
//	frame.go     serializes literals and matches
//	fallback.go  passes text without such repeats to a general compressor
//	resume.go    verifies existing output from any encoder
//
// # Example
//
// Five disks from A to C are disks 1-4 to B, one move, and disks 1-4 to C. The first of those is in
// turn disks 1-3 from A to C, one move, and 1-3 from C to B. Nothing has recurred so far, so all of
// that is literals. The last part of all is 1-3 from A to C again: a match of 28 bytes, at a
// distance of 96.

import (
	"bufio"
	"cmp"
	"errors"
	"io"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/stream"
	"example.com/towers/hanoi/stream/internal/resume"
)

// A Job is a [stream.Job] to compress. Its Progress counts uncompressed bytes, whose total is
// [stream.Job.Size]. Nil fields have the same defaults.
type Job stream.Job

// WriteTo writes the job to w, and returns the number of bytes written.
func (j Job) WriteTo(w io.Writer) (int64, error) { return j.Resume(w, nil) }

// Resume is [stream.Job.Resume] for the compressed bytes.
//
// If existing supports random access, as a file does, it is verified by its text, so any encoder
// may have written it. Its complete frames are kept. A truncated frame is encoded again, and if its
// bytes then differ, w must be that same file, so that it can be truncated.
func (j Job) Resume(w io.Writer, existing io.Reader) (int64, error) {
	return resume.TrySolutions(j.Solution, existing, func(solution *hanoi.Solution) (int64, error) {
		j.Solution = solution
		return j.resumeWithLimits(w, existing, getDefaultLimits())
	})
}

func (j Job) resumeWithLimits(w io.Writer, existing io.Reader, limits frameLimits) (int64, error) {
	e, err := newEncoder(stream.Job(j), limits)
	if err != nil {
		return 0, err
	}
	out := &output{destination: w, verifier: resume.PrefixVerifier{Reader: existing}}
	var from resumePoint
	file, ok := existing.(randomAccessReader)
	if ok {
		var isComplete bool
		from, isComplete, err = e.verify(file, out)
		if isComplete || err != nil {
			return 0, err
		}
	}
	buffered := bufio.NewWriterSize(out, 1<<20)
	err = e.encode(buffered, from)
	if err := cmp.Or(err, buffered.Flush()); err != nil {
		return out.count, err
	}
	return out.count, out.truncateOnMismatch(out.verifier.Finish())
}

// An output is a writer that skips the bytes that already exist.
type output struct {
	destination io.Writer
	verifier    resume.PrefixVerifier
	file        truncater // nil unless the existing bytes have the correct text and may be truncated
	count       int64
}

type truncater interface {
	io.Seeker
	Truncate(size int64) error
}

func (o *output) Write(p []byte) (int, error) {
	skipped, err := o.verifier.Skip(p)
	err = o.truncateOnMismatch(err)
	if err != nil || skipped == len(p) {
		return skipped, err
	}
	n, err := o.destination.Write(p[skipped:])
	o.count += int64(n)
	return skipped + n, err
}

// truncateOnMismatch recovers from a mismatch by truncating the file to the bytes that matched, if
// that is allowed.
func (o *output) truncateOnMismatch(err error) error {
	if o.file == nil || !errors.Is(err, stream.ErrMismatch) {
		return err
	}
	o.verifier.Reader = nil
	if err := o.file.Truncate(o.verifier.Offset); err != nil {
		return err
	}
	_, err = o.file.Seek(o.verifier.Offset, io.SeekStart)
	return err
}
