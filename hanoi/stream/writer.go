package stream

import (
	"io"

	"example.com/towers/hanoi/stream/internal/resume"
)

// A writer writes a job's text to its destination, except for the prefix that already exists.
type writer struct {
	destination io.Writer
	vectored    *vectoredWriter // nil if only Write is available
	verifier    resume.PrefixVerifier
	count       int64
	progress    func(bytes int)

	// These select a byte range of the rendered lines: skipBytes are discarded, and then at most
	// remainingBytes are written.
	skipBytes, remainingBytes int64
}

func (w *writer) canSplice() bool { return w.vectored != nil && w.vectored.isPipe }

// countWritten records size bytes of output, which may exceed the range of an int.
func (w *writer) countWritten(size int64) {
	w.count += size
	for ; size > 0; size -= hugeJobBytes {
		w.progress(int(min(size, hugeJobBytes)))
	}
}

// write writes the chunks in order, and may modify the slice but not the bytes. isMapped permits
// splicing; see [buffer].
func (w *writer) write(chunks [][]byte, isMapped bool) error {
	chunks = w.trimToRange(chunks)
	for w.verifier.Reader != nil && len(chunks) > 0 {
		n, err := w.verifier.Skip(chunks[0])
		if err != nil {
			return err
		}
		w.progress(n)
		chunks = dropBytes(chunks, n)
	}
	// The vectored writer may stop at any byte, for any reason. Write then continues, or fails
	// in the way that the caller expects, including SIGPIPE on standard output.
	for w.vectored != nil && len(chunks) > 0 {
		n, ok := w.vectored.write(chunks, isMapped)
		if !ok {
			break
		}
		w.countWritten(int64(n))
		chunks = dropBytes(chunks, n)
	}
	for _, chunk := range chunks {
		n, err := w.destination.Write(chunk)
		w.countWritten(int64(n))
		if err != nil {
			return err
		}
		if n < len(chunk) {
			return io.ErrShortWrite
		}
	}
	return nil
}

func (w *writer) trimToRange(chunks [][]byte) [][]byte {
	for w.skipBytes > 0 && len(chunks) > 0 {
		size := min(w.skipBytes, int64(len(chunks[0])))
		chunks = dropBytes(chunks, int(size))
		w.skipBytes -= size
	}
	for i, chunk := range chunks {
		if w.remainingBytes == 0 {
			return chunks[:i]
		}
		chunks[i] = chunk[:min(w.remainingBytes, int64(len(chunk)))]
		w.remainingBytes -= int64(len(chunks[i]))
	}
	return chunks
}

// dropBytes removes the first n bytes from chunks.
func dropBytes(chunks [][]byte, n int) [][]byte {
	for len(chunks) > 0 && n >= len(chunks[0]) {
		n -= len(chunks[0])
		chunks = chunks[1:]
	}
	if n > 0 {
		chunks[0] = chunks[0][n:]
	}
	return chunks
}
