package compressed

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"math/big"
	"runtime"
	"slices"
	"sort"
	"sync"

	"github.com/klauspost/compress/zstd"

	"example.com/towers/hanoi/internal/tree"
	"example.com/towers/hanoi/stream"
)

// A fallbackEncoder compresses text that has no known repeats. It encodes several chunks
// concurrently, which does not change the output.
type fallbackEncoder struct {
	encoder *zstd.Encoder
	// batchBytes is a chunk for each compressor. It is computed once, since GOMAXPROCS can change.
	batchBytes int

	// State of the current call of encodeChunks.
	out      io.Writer
	progress func(bytes int)
	skip     int64
	text     []byte
}

// A numbered line recurs, but for its high digits, 30,000 or 300,000 lines later. With these sizes
// in bytes, the output is about as small as that of "zstd -3".
const fallbackWindowBytes, chunkSize = 4 << 20, 8 << 20

// countCompressors is at least 2, since with 1 the library would produce other bytes.
func countCompressors() int { return min(max(runtime.GOMAXPROCS(0), 2), 4) }

func newCompressor(extraOptions ...zstd.EOption) *zstd.Encoder {
	options := []zstd.EOption{zstd.WithWindowSize(fallbackWindowBytes), zstd.WithZeroFrames(true), zstd.WithEncoderConcurrency(countCompressors())}
	encoder, _ := zstd.NewWriter(nil, append(options, extraOptions...)...) // the options are valid
	return encoder
}

// writeSingleFrame compresses all the text into one frame.
func writeSingleFrame(out io.Writer, text stream.Job, progress func(bytes int)) error {
	size := computeTextSize(text)
	encoder := newCompressor(zstd.WithConcurrentBlocks(size > fallbackWindowBytes), zstd.WithSingleSegment(size <= fallbackWindowBytes))
	text.Progress = progress
	if size <= fallbackWindowBytes { // the stream API omits the content size from a very short frame
		var whole bytes.Buffer
		_, _ = text.WriteTo(&whole) // a Buffer never fails
		_, err := out.Write(encoder.EncodeAll(whole.Bytes(), nil))
		return err
	}
	relay := &relayWriter{encoder: encoder, out: out}
	encoder.ResetContentSize(&relay.compressed, size)
	defer func() { _ = encoder.Close() }() // it stops the encoder's goroutines, even after a panic
	if _, err := text.WriteTo(relay); err != nil {
		return err
	}
	return cmp.Or(encoder.Close(), relay.flush())
}

// encodeChunks compresses text after its first skip bytes, as one frame for each chunk, so that an
// interrupted run loses little.
func (e *fallbackEncoder) encodeChunks(out io.Writer, text stream.Job, skip int64, progress func(bytes int)) error {
	if e.encoder == nil {
		e.encoder, e.batchBytes = newCompressor(), countCompressors()*chunkSize
	}
	text, skip = dropLines(text, skip)
	e.out, e.progress, e.skip = out, progress, skip
	e.text = slices.Grow(e.text[:0], int(min(computeTextSize(text), int64(e.batchBytes))))
	if _, err := text.WriteTo(e); err != nil {
		return err
	}
	return e.flush()
}

// dropLines returns the job without the complete lines in its first skip bytes, and the number of
// bytes that remain to be skipped.
func dropLines(text stream.Job, skip int64) (stream.Job, int64) {
	firstLines := func(lines int) stream.Job {
		first := text
		first.Last = new(big.Int).Add(text.First, big.NewInt(int64(lines)-1))
		return first
	}
	moves, _ := text.Len() // the job is valid
	maxLines := int(min(tree.SaturateInt64(moves), skip, math.MaxInt-1))
	lines := sort.Search(maxLines, func(lines int) bool { return computeTextSize(firstLines(lines+1)) > skip })
	if lines == 0 {
		return text, skip
	}
	dropped := firstLines(lines)
	skip -= computeTextSize(dropped)
	text.First = new(big.Int).Add(dropped.Last, big.NewInt(1))
	text.OmitHeader = true
	return text, skip
}

func (e *fallbackEncoder) Write(p []byte) (int, error) {
	skipped := min(e.skip, int64(len(p)))
	e.skip -= skipped
	for rest := p[skipped:]; len(rest) > 0; {
		if len(e.text) == e.batchBytes {
			if err := e.flush(); err != nil {
				return len(p) - len(rest), err
			}
		}
		size := min(len(rest), e.batchBytes-len(e.text))
		e.text = append(e.text, rest[:size]...)
		rest = rest[size:]
	}
	return len(p), nil
}

func (e *fallbackEncoder) flush() error {
	chunks := slices.Collect(slices.Chunk(e.text, chunkSize))
	frames := make([][]byte, len(chunks))
	var workers sync.WaitGroup
	for i, chunk := range chunks {
		workers.Go(func() { frames[i] = e.encoder.EncodeAll(chunk, nil) })
	}
	workers.Wait()
	e.progress(len(e.text))
	e.text = e.text[:0]
	for _, frame := range frames {
		if _, err := e.out.Write(frame); err != nil {
			return err
		}
	}
	return nil
}
