//go:build !linux

package stream

import (
	"io"
	"os"
)

// Other systems have nothing faster than Write.

type (
	systemCalls    struct{}
	vectoredWriter struct{ isPipe bool }
	mapping        struct{}
	cloner         struct{ existingBytes, blockSize int64 }
)

func newSystemCalls() systemCalls { return systemCalls{} }

func (*systemCalls) openVectoredWriter(io.Writer) *vectoredWriter { return nil }
func (*vectoredWriter) write([][]byte, bool) (n int, ok bool)     { return 0, false }

func (*systemCalls) newMapping(bool) mapping { return mapping{} }
func (*mapping) replacePages(int) []byte     { return nil }
func (*mapping) unmap()                      {}

func (*systemCalls) openCloner(*os.File) *cloner        { return nil }
func (*cloner) clone(cloneExtent) (bool, error)         { return false, nil }
func (*cloner) alignToBlocks(_, _ int64) (int64, int64) { return 0, 0 }
func (*cloner) close()                                  {}
