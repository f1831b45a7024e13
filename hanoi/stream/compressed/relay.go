package compressed

import (
	"cmp"
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// A relayWriter passes text to an encoder, and the encoder's output to out. The encoder writes from its own
// goroutines, whereas out must be called like the destination of any job.
type relayWriter struct {
	encoder    *zstd.Encoder
	out        io.Writer
	compressed lockedBuffer
	spare      []byte
}

func (w *relayWriter) Write(text []byte) (int, error) {
	n, err := w.encoder.Write(text)
	return n, cmp.Or(err, w.flush())
}

func (w *relayWriter) flush() error {
	w.spare = w.compressed.swap(w.spare[:0])
	if len(w.spare) == 0 {
		return nil
	}
	_, err := w.out.Write(w.spare)
	return err
}

type lockedBuffer struct {
	mutex sync.Mutex
	bytes []byte
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.bytes = append(b.bytes, p...)
	return len(p), nil
}

// swap returns the contents of b, and replaces them by next.
func (b *lockedBuffer) swap(next []byte) []byte {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	contents := b.bytes
	b.bytes = next
	return contents
}
