package compressed

import (
	"errors"
	"fmt"
	"io"
	"math/bits"

	"github.com/klauspost/compress/zstd"
)

// The limits on a decoder's window, as logarithms.
const (
	// defaultWindowLog is that of the zstd program. A frame of a few bytes can demand its whole window.
	defaultWindowLog = 27
	// maxWindowLog is that of zstd --long=31, the largest that the program offers. It applies to a job's own
	// output. The decoder allocates twice the window, which limits it on 32-bit systems.
	maxWindowLog = min(31, bits.UintSize-4)
)

// NewReader returns the text of r, which has zstd frames from any encoder with a window of up to 128 MiB.
func NewReader(r io.Reader) (io.ReadCloser, error) {
	decoder, err := zstd.NewReader(r, zstd.WithDecoderMaxWindow(1<<defaultWindowLog))
	if err != nil {
		return nil, err
	}
	return textReader{decoder.IOReadCloser()}, nil
}

type textReader struct{ io.ReadCloser }

func (r textReader) Read(p []byte) (int, error) {
	n, err := r.ReadCloser.Read(p)
	if isWindowError(err) {
		err = newWindowError(defaultWindowLog)
	}
	return n, err
}

func isWindowError(err error) bool {
	return errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded)
}

func newWindowError(windowLog int) error {
	return fmt.Errorf("its zstd window is above the limit of %d MiB: decompress it with zstd -d --long=31", 1<<(windowLog-20))
}
