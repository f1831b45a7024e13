package outfile

import (
	"fmt"
	"math/big"
	"os"

	"example.com/towers/cmd/internal/message"
)

type filesystemInfo struct {
	freeBytes           uint64
	maxCompressionRatio int64 // 0 if it does not compress
}

// Btrfs compresses at most 128 KiB into a block of 4 KiB. ZFS has larger records and smaller blocks.
const btrfsCompressionRatio, zfsCompressionRatio = 32, 2048

func (w *writer) checkFreeSpace(part *os.File) error {
	info, err := part.Stat()
	if err != nil {
		return err
	}
	filesystem, isKnown := w.getFilesystemInfo(part)
	if !isKnown {
		return nil
	}
	// Blocks that an earlier run preallocated are not free, but they are available to this file.
	available := new(big.Int).SetUint64(filesystem.freeBytes + uint64(max(getAllocatedBytes(info)-info.Size(), 0)))
	available.Mul(available, big.NewInt(max(filesystem.maxCompressionRatio, 1)))
	required, err := w.RequiredBytes(part, available)
	if err != nil || required.Cmp(available) <= 0 {
		return err
	}
	if info.Size() == 0 {
		_ = os.Remove(part.Name()) // it holds no data
	}
	return fmt.Errorf("the output needs %s bytes of disk space, but %v are available", message.AbbreviateNumber(required), available)
}
