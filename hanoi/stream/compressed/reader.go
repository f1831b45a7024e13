package compressed

import (
	"errors"
	"fmt"
	"io"
	"math/bits"

	"github.com/klauspost/compress/zstd"
)

// maxWindowLog is that of zstd --long=31, the largest that the reference encoder offers. The decoder
// allocates twice the window, which limits it on 32-bit systems.
const maxWindowLog = min(31, bits.UintSize-4)

var errWindowTooLarge = fmt.Errorf("its zstd window is above the limit of %d MiB: decompress it with zstd -d --long=31", 1<<(maxWindowLog-20))

func newDecoder(r io.Reader) (*zstd.Decoder, error) {
	return zstd.NewReader(r, zstd.WithDecoderMaxWindow(1<<maxWindowLog))
}

// NewReader returns the text of r, which has zstd frames from any encoder.
func NewReader(r io.Reader) (io.ReadCloser, error) {
	decoder, err := newDecoder(r)
	if err != nil {
		return nil, err
	}
	return textReader{decoder.IOReadCloser()}, nil
}

type textReader struct{ io.ReadCloser }

func (r textReader) Read(p []byte) (int, error) {
	n, err := r.ReadCloser.Read(p)
	if isWindowError(err) {
		err = errWindowTooLarge
	}
	return n, err
}

func isWindowError(err error) bool {
	return errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded)
}
