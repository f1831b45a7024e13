package compressed

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"

	"example.com/towers/hanoi/stream"
	"example.com/towers/hanoi/stream/internal/resume"
)

type randomAccessReader interface {
	io.ReaderAt
	io.Seeker
}

// verify compares existing output with the job, and returns the point from which to continue. If a
// truncated frame follows that point, out is set up to compare with it.
func (e *encoder) verify(file randomAccessReader, out *output) (from resumePoint, isComplete bool, err error) {
	existing, err := openExistingFrames(file)
	if err != nil {
		return from, false, err
	}
	defer existing.decoder.Close()
	// A single frame is rewritten from its start, so verifying it is not progress.
	if !e.isSingleFrame {
		existing.progress = e.job.Progress
	}
	from, isComplete, err = e.compare(existing)
	if err != nil {
		return from, false, err
	}
	out.file, _ = out.destination.(truncater)
	if !isSameFile(out.destination, file) {
		out.file = nil
	}
	kept := existing.completeEnd
	isWholeFrame := isComplete && existing.completeFrameCount <= 1
	if e.isSingleFrame && out.file != nil && !isWholeFrame {
		from, isComplete, kept = resumePoint{}, false, existing.start
	}
	if e.isSingleFrame && isComplete {
		e.job.Progress(int(existing.completeTextBytes))
	}
	out.verifier = resume.PrefixVerifier{Reader: io.NewSectionReader(file, kept, existing.end-kept), Offset: kept}
	return from, isComplete, nil
}

func isSameFile(w io.Writer, r randomAccessReader) bool {
	both, ok := w.(randomAccessReader)
	return ok && both == r
}

// compare checks a segment by its compressed bytes if those can be produced from the tree, which is
// thousands of times faster. Otherwise, or if they differ, it checks the decompressed text.
func (e *encoder) compare(existing *existingFrameReader) (from resumePoint, isComplete bool, err error) {
	if existing.start == existing.end {
		return from, false, nil
	}
	index := 0
	for p := range e.iterateSegments {
		start := existing.textBytes
		frames, isEncoded := e.encodeFromTree(p)
		if !isEncoded || !existing.skipIfNext(frames) {
			err = existing.compareText(e.getSegmentJob(p))
		}
		if existing.completeTextBytes >= start {
			from = resumePoint{index, existing.completeTextBytes - start}
		}
		if errors.Is(err, errEnded) {
			return from, false, nil
		}
		if err != nil {
			return from, false, err
		}
		index++
	}
	_, err = existing.Read(make([]byte, 1))
	switch {
	case err == nil:
		return from, false, fmt.Errorf("%w: its text is longer than the job's", stream.ErrMismatch)
	case !errors.Is(err, io.EOF):
		return from, false, err
	}
	return from, existing.completeEnd == existing.end, nil
}

// An existingFrameReader decompresses existing output, one frame at a time.
type existingFrameReader struct {
	file       io.ReaderAt
	start, end int64
	decoder    *zstd.Decoder
	progress   func(bytes int)
	buffer     []byte

	frame     *bufio.Reader // the text of the current frame
	frameEnd  int64         // beyond end if the frame is truncated
	isInFrame bool
	textBytes int64 // decompressed bytes read so far

	// Totals for the frames that have been read completely.
	completeFrameCount             int
	completeEnd, completeTextBytes int64
}

// openExistingFrames leaves the file offset at the end, where writing continues.
func openExistingFrames(file randomAccessReader) (*existingFrameReader, error) {
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil, err
	}
	end, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderMaxWindow(1<<maxWindowLog))
	return &existingFrameReader{file: file, start: start, end: end, completeEnd: start, decoder: decoder, frame: bufio.NewReaderSize(nil, 128<<10), progress: func(int) {}}, err
}

// skipIfNext skips the given frames if they are next in the file, and reports whether they are.
func (r *existingFrameReader) skipIfNext(frames encodedFrames) bool {
	if r.isInFrame {
		return false
	}
	r.buffer = slices.Grow(r.buffer[:0], len(frames.bytes))[:len(frames.bytes)]
	n, _ := r.file.ReadAt(r.buffer, r.completeEnd)
	if !bytes.Equal(r.buffer[:n], frames.bytes) {
		return false
	}
	r.textBytes += int64(frames.textBytes)
	r.endFrame(r.completeEnd + int64(len(frames.bytes)))
	return true
}

func (r *existingFrameReader) endFrame(end int64) {
	for remaining := r.textBytes - r.completeTextBytes; remaining > 0; remaining -= math.MaxInt32 {
		r.progress(int(min(remaining, math.MaxInt32)))
	}
	r.isInFrame = false
	r.completeFrameCount++
	r.completeEnd = end
	r.completeTextBytes = r.textBytes
}

// errEnded means that the existing text is a proper prefix of the expected text.
var errEnded = errors.New("the existing text has ended")

func (r *existingFrameReader) compareText(text stream.Job) error {
	start := r.textBytes
	_, err := text.Resume(resume.ErrorWriter{Err: errEnded}, io.LimitReader(r, computeTextSize(text)))
	if errors.Is(err, stream.ErrMismatch) && start > 0 && !errors.Is(err, errDamaged) {
		return fmt.Errorf("%w, counting from byte %d of its text", err, start+1)
	}
	return err
}

var errDamaged = errors.New("it is not zstd, or it is damaged")

// Read returns io.EOF at the end of the file, even within a frame.
func (r *existingFrameReader) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil {
		if !r.isInFrame {
			if r.completeEnd == r.end {
				return 0, io.EOF
			}
			if err := r.openFrame(); err != nil {
				return 0, err
			}
		}
		n, err = r.frame.Read(p)
		r.textBytes += int64(n)
		// Peeking detects the end of the frame, and so verifies its checksum, without another call.
		if err == nil {
			_, err = r.frame.Peek(1)
		}
		err = r.translateError(err)
	}
	return n, err
}

// translateError converts an error of the frame's decoder to one of the whole stream.
func (r *existingFrameReader) translateError(err error) error {
	isAtEnd := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	_, isReadError := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil || isReadError:
		return err
	case isAtEnd && r.frameEnd > r.end:
		return io.EOF
	case errors.Is(err, io.EOF):
		r.endFrame(r.frameEnd)
		return nil
	}
	if isWindowError(err) {
		return newWindowError(maxWindowLog)
	}
	return r.newDamageError(err)
}

func (r *existingFrameReader) newDamageError(cause error) error {
	return fmt.Errorf("%w: %w after byte %d: %w", stream.ErrMismatch, errDamaged, r.completeEnd-r.start, cause)
}

func (r *existingFrameReader) openFrame() (err error) {
	r.frameEnd, err = r.findFrameEnd()
	if err != nil {
		return err
	}
	frame := io.NewSectionReader(r.file, r.completeEnd, min(r.frameEnd, r.end)-r.completeEnd)
	if err := r.decoder.Reset(frame); err != nil {
		return err
	}
	r.frame.Reset(r.decoder)
	r.isInFrame = true
	return nil
}

// findFrameEnd walks the block headers of the next frame. The end of a truncated frame is beyond
// that of the file.
func (r *existingFrameReader) findFrameEnd() (int64, error) {
	const blockHeaderSize, checksumSize, rleBlock = 3, 4, 1 << 1
	start := make([]byte, zstd.HeaderMaxSize)
	n, _ := r.file.ReadAt(start, r.completeEnd) // the decoder reports a read error
	var header zstd.Header
	err := header.Decode(start[:n])
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF) && strings.HasPrefix(magic, string(start[:min(n, len(magic))])):
		return r.end + 1, nil
	case err != nil:
		return 0, r.newDamageError(err)
	case header.Skippable:
		return r.completeEnd + int64(header.HeaderSize) + int64(header.SkippableSize), nil
	}
	at := r.completeEnd + int64(header.HeaderSize)
	for block := 0; block&lastBlock == 0; {
		n, _ := r.file.ReadAt(start[:blockHeaderSize], at)
		if n < blockHeaderSize {
			return r.end + 1, nil
		}
		block = int(start[0]) | int(start[1])<<8 | int(start[2])<<16
		size := block >> 3
		if block&(3<<1) == rleBlock { // an RLE block stores one byte
			size = 1
		}
		at += blockHeaderSize + int64(size)
	}
	if header.HasCheckSum {
		at += checksumSize
	}
	return at, nil
}
