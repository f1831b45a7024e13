package outfile

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"

	"example.com/towers/hanoi/stream"
)

// findLostData reports whether file is a prefix of the output, but for bytes that a crash or a failed
// writeback has lost: those are zeros, or unreadable. It returns the offset of the first.
func (w *writer) findLostData(file *os.File) (lostOffset int64, isOutput bool) {
	finder := &lossFinder{file: file, lostOffset: noOffset}
	err := w.WriteContents(finder, nil)
	for zeros := make([]byte, 1<<16); err == nil; { // only zeros may follow the output
		finder.lostOffset = min(finder.lostOffset, finder.offset)
		_, err = finder.Write(zeros)
	}
	return finder.lostOffset, errors.Is(err, errFileEnded)
}

var errFileEnded = errors.New("the readable part of the file has ended")

// A lossFinder compares the bytes written to it with those of a file.
type lossFinder struct {
	file               *os.File
	offset, lostOffset int64
	buffer             []byte
}

func (f *lossFinder) Write(expected []byte) (int, error) {
	f.buffer = slices.Grow(f.buffer[:0], len(expected))[:len(expected)]
	n, err := f.file.ReadAt(f.buffer, f.offset)
	if actual := f.buffer[:n]; !bytes.Equal(actual, expected[:n]) {
		for i, c := range actual {
			if c != expected[i] && c != 0 {
				return i, stream.ErrMismatch
			} else if c != expected[i] {
				f.lostOffset = min(f.lostOffset, f.offset+int64(i))
			}
		}
	}
	f.offset += int64(n)
	switch {
	case err == nil:
		return n, nil
	case errors.Is(err, io.EOF):
		return n, errFileEnded
	case f.offset == 0: // nothing shows that the file is output
		return n, err
	}
	f.lostOffset = min(f.lostOffset, f.offset)
	return n, errFileEnded
}
