package compressed_test

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"log"
	"math/big"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/notation"
	"example.com/towers/hanoi/stream"
	"example.com/towers/hanoi/stream/compressed"
)

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type puzzle struct {
	from, to, rule, format string
	pegs                   int
	first, moves           int64
}

func (p puzzle) newJob(t *testing.T) stream.Job {
	format, err := notation.NewFormat(p.format, p.pegs)
	requireNoError(t, err)
	start, startErr := notation.ParsePosition(p.from, p.pegs)
	goal, goalErr := notation.ParsePosition(p.to, p.pegs)
	rule, ruleErr := notation.ParseRule(p.rule, format.Labels())
	s, err := rule.Solve(start, goal)
	requireNoError(t, errors.Join(startErr, goalErr, ruleErr, err))
	job := stream.Job{Solution: s, Format: format}
	if p.first > 0 {
		job.First, job.Last = big.NewInt(p.first), big.NewInt(p.first+p.moves-1)
	}
	return job
}

func newTowerPuzzle(disks, pegs int, rule, format string) puzzle {
	return puzzle{from: strings.Repeat("A", disks), to: strings.Repeat("C", disks), rule: rule, format: format, pegs: pegs}
}

func (p puzzle) withRange(first, moves int64) puzzle {
	p.first, p.moves = first, moves
	return p
}

func compress(t *testing.T, job stream.Job) []byte {
	var out bytes.Buffer
	n, err := compressed.Job(job).WriteTo(&out)
	requireNoError(t, err)
	if n != int64(out.Len()) || n == 0 {
		t.Fatalf("WriteTo = %d after writing %d bytes", n, out.Len())
	}
	return out.Bytes()
}

// decompress returns the size and the checksum of the text.
func decompress(data []byte) (int64, uint32, error) {
	decoder, err := zstd.NewReader(bytes.NewReader(data), zstd.WithDecoderMaxWindow(8<<20))
	if err != nil {
		return 0, 0, err
	}
	defer decoder.Close()
	sum := crc32.NewIEEE()
	size, err := io.Copy(sum, decoder)
	return size, sum.Sum32(), err
}

func TestEveryKindOfJobDecompressesToItsText(t *testing.T) {
	t.Parallel()
	for p, minRatio := range map[puzzle]int64{
		newTowerPuzzle(0, 3, "any", "letters"): 0, newTowerPuzzle(0, 3, "any", "csv"): 0, newTowerPuzzle(3, 3, "any", "csv"): 0,
		newTowerPuzzle(27, 3, "any", "letters"): 6000, newTowerPuzzle(22, 3, "any", "rings"): 3000,
		newTowerPuzzle(1000, 3, "any", "csv").withRange(1<<61-9_000_001, 20_000_003):     1000,
		newTowerPuzzle(15, 3, "adjacent", "jsonl"):                                       1000,
		newTowerPuzzle(30, 3, "cyclic", "letters").withRange(77, 5_000_000):              1000,
		newTowerPuzzle(140, 4, "any", "rings"):                                           50,
		newTowerPuzzle(5000, 8, "any", "letters"):                                        3,
		newTowerPuzzle(19, 3, "any", "{step} {from} {to}"):                               3,
		newTowerPuzzle(14, 3, "any", strings.Repeat("long ", 800)+"{disk}{from}{to}"):    100,
		{"CABBACCABACBBCAACBCABBA", "BBACABCCBAABACABBACCABC", "any", "digits", 3, 0, 0}: 1000,
		{"CABBACCAB", "BBACABCCB", "adjacent", "csv", 3, 0, 0}:                           3,
	} {
		t.Run(fmt.Sprintf("%d disks %.12s", len(p.from), p.format), func(t *testing.T) {
			t.Parallel()
			job, expected, reported := p.newJob(t), crc32.NewIEEE(), int64(0)
			size, err := job.WriteTo(expected)
			requireNoError(t, err)
			var joined []byte
			for i := 1; i <= 2; i++ {
				shard, err := job.Shard(i, 2)
				requireNoError(t, err)
				joined = append(joined, compress(t, shard)...)
			}
			job.Progress = func(bytes int) { reported += int64(bytes) }
			whole := compress(t, job)
			for _, data := range [][]byte{whole, joined} {
				actual, sum, err := decompress(data)
				if err != nil || actual != size || sum != expected.Sum32() {
					t.Errorf("actual %d bytes of %d, or other ones: %v", actual, size, err)
				}
			}
			var header zstd.Header
			requireNoError(t, header.Decode(whole))
			isSingleFrame := size > 0 && size <= 1<<30
			if isSingleFrame && (header.FrameContentSize != uint64(size) || !header.HasCheckSum) {
				t.Errorf("the first frame of %d bytes has the header %+v", size, header)
			}
			if reported != size || int64(len(whole))*minRatio > size {
				t.Errorf("%d bytes became %d, and Progress adds up to %d", size, len(whole), reported)
			}
		})
	}
}

func TestResumingAndDamage(t *testing.T) {
	t.Parallel()
	for _, p := range []puzzle{newTowerPuzzle(20, 3, "any", "csv"), newTowerPuzzle(14, 3, "any", "{step}{from}{to}")} {
		job := p.newJob(t)
		expected := compress(t, job)
		for _, prefixBytes := range []int{0, 5, len(expected) / 2, len(expected)} {
			rest := bytes.NewBuffer(bytes.Clone(expected[:prefixBytes]))
			_, err := compressed.Job(job).Resume(rest, bytes.NewReader(expected[:prefixBytes]))
			requireNoError(t, err)
			if !bytes.Equal(rest.Bytes(), expected) {
				t.Errorf("resuming after %d bytes gives others", prefixBytes)
			}
		}
		expected[len(expected)-1] ^= 1
		_, _, err := decompress(expected)
		if !errors.Is(err, zstd.ErrCRCMismatch) {
			t.Errorf("damage gives %v", err)
		}
		n, err := compressed.Job(job).Resume(io.Discard, bytes.NewReader(expected))
		if n != 0 || !errors.Is(err, stream.ErrMismatch) {
			t.Errorf("resuming damaged output gives %d, %v", n, err)
		}
	}
}

func Example() {
	solution, err := hanoi.NewSolution(30, 3, hanoi.A, hanoi.C)
	if err != nil {
		log.Fatal(err)
	}
	job := stream.Job{Solution: solution}
	text, _ := job.Size()
	written, _ := compressed.Job(job).WriteTo(new(bytes.Buffer))
	fmt.Println(text, "bytes in under a megabyte:", written < 1e6)
	// Output: 4294967292 bytes in under a megabyte: true
}

// compressWithOtherEncoder returns text as frames of frameSize, with other bytes than this package
// writes.
func compressWithOtherEncoder(t *testing.T, text []byte, frameSize int) (data []byte) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest))
	requireNoError(t, err)
	for chunk := range slices.Chunk(text, frameSize) {
		data = encoder.EncodeAll(chunk, data)
	}
	return data
}

// resumeFile resumes a file that contains data, and returns its final contents.
func resumeFile(t *testing.T, job stream.Job, data []byte) ([]byte, error) {
	path := filepath.Join(t.TempDir(), "part")
	requireNoError(t, os.WriteFile(path, data, 0o600))
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	requireNoError(t, err)
	_, resumeErr := compressed.Job(job).ResumeWithSmallFrames(file, file)
	requireNoError(t, file.Close())
	data, err = os.ReadFile(path)
	requireNoError(t, err)
	return data, resumeErr
}

func TestExistingOutputIsVerifiedByText(t *testing.T) {
	t.Parallel()
	for _, p := range []puzzle{newTowerPuzzle(15, 3, "any", "csv"), newTowerPuzzle(20, 3, "any", "csv"), newTowerPuzzle(19, 3, "any", "{step} {from} {to}"), newTowerPuzzle(2500, 7, "any", "letters")} {
		job := p.newJob(t)
		var text bytes.Buffer
		_, err := job.WriteTo(&text)
		requireNoError(t, err)
		var buffer bytes.Buffer
		_, err = compressed.Job(job).ResumeWithSmallFrames(&buffer, nil)
		requireNoError(t, err)
		ours := buffer.Bytes()
		for i, whole := range [][]byte{ours, compressWithOtherEncoder(t, text.Bytes(), 100_003), compressWithOtherEncoder(t, text.Bytes(), text.Len())} {
			n, err := compressed.Job(job).ResumeWithSmallFrames(io.Discard, bytes.NewReader(whole))
			if n != 0 || err != nil {
				t.Errorf("%s by encoder %d is not accepted: %d, %v", p.format, i, n, err)
			}
			for _, prefixBytes := range []int{3, len(whole) / 2, len(whole) - 2} {
				actual, err := resumeFile(t, job, whole[:prefixBytes])
				requireNoError(t, err)
				size, sum, err := decompress(actual)
				if err != nil || size != int64(text.Len()) || sum != crc32.ChecksumIEEE(text.Bytes()) {
					t.Errorf("%s by encoder %d, continued after %d bytes, has %d of text (%v)", p.format, i, prefixBytes, size, err)
				}
				if i == 0 && !bytes.Equal(actual, ours) {
					t.Errorf("%s, continued after %d bytes, differs from one run", p.format, prefixBytes)
				}
				// Of a text in many frames, the whole ones are kept.
				hasWholeFrames := i == 1 && prefixBytes > 3 && text.Len() > 1<<20
				if hasWholeFrames && !bytes.HasPrefix(actual, whole[:prefixBytes/2]) {
					t.Errorf("%s was written again from its start", p.format)
				}
			}
		}
		other := bytes.Clone(text.Bytes())
		other[len(other)/2] ^= 1
		for _, wrong := range [][]byte{compressWithOtherEncoder(t, other, 100_003), slices.Concat(ours, ours), []byte("notes")} {
			actual, err := resumeFile(t, job, wrong)
			if !errors.Is(err, stream.ErrMismatch) || !bytes.Equal(actual, wrong) {
				t.Errorf("another part was changed: %v", err)
			}
		}
	}
}

// In this job, some transfers recur exactly a window apart.
func TestMatchDistanceIsBelowWindowSize(t *testing.T) {
	t.Parallel()
	const windowSize, repeatCodes = 8 << 20, 3
	p := newTowerPuzzle(210, 4, "any", "letters")
	p.to = strings.Repeat("D", 210)
	data := compress(t, p.newJob(t))
	var header zstd.Header
	requireNoError(t, header.Decode(data))
	farthest := uint64(0)
	for rest, isLast := data[header.HeaderSize:], false; !isLast; {
		head := int(rest[0]) | int(rest[1])<<8 | int(rest[2])<<16
		block := rest[3:][:head>>3]
		rest, isLast = rest[3+len(block):], head&1 == 1
		if head>>1&3 == 0 {
			continue // only literals
		}
		literals := 1 + int(block[0])>>3
		if block[0]&0b100 != 0 {
			literals = 3 + (int(block[0])|int(block[1])<<8|int(block[2])<<16)>>4
		}
		// After the count, the modes and three codes, the top bits are the offset.
		offsetCode, extra := block[literals+3], new(big.Int)
		for _, b := range slices.Backward(block[literals+5:]) {
			extra.Lsh(extra, 8).Or(extra, big.NewInt(int64(b)))
		}
		farthest = max(farthest, extra.Rsh(extra, uint(extra.BitLen()-1-int(offsetCode))).Uint64()-repeatCodes)
	}
	if farthest >= windowSize || farthest < windowSize/2 {
		t.Errorf("the farthest copy is from %d bytes back", farthest)
	}
}

func TestLargeWindowIsReadOrNamed(t *testing.T) {
	t.Parallel()
	job := newTowerPuzzle(1, 3, "any", "letters").newJob(t)
	for windowLog, isSupported := range map[byte]bool{27: true, 28: true, 30: bits.UintSize == 64, 32: false} {
		// A frame without a content size or a checksum, and one raw block.
		data := append([]byte{0x28, 0xb5, 0x2f, 0xfd, 0, (windowLog - 10) << 3, 4<<3 | 1, 0, 0}, "A C\n"...)
		_, resumeErr := compressed.Job(job).Resume(io.Discard, bytes.NewReader(data))
		reader, err := compressed.NewReader(bytes.NewReader(data))
		requireNoError(t, err)
		_, readErr := io.ReadAll(reader)
		requireNoError(t, reader.Close())
		for i, err := range []error{resumeErr, readErr} {
			if isSupported := isSupported && (i == 0 || windowLog <= 27); isSupported && err != nil || !isSupported && !strings.Contains(fmt.Sprint(err), "window is above the limit") {
				t.Errorf("a window of 2^%d: %v", windowLog, err)
			}
		}
	}
}

// A callCounter counts its calls without synchronization, so the race detector finds any that overlap.
type callCounter struct{ count int }

func (c *callCounter) Write(p []byte) (int, error) {
	if c.count++; len(p) > 0 && c.count > 12 {
		panic("full")
	}
	return len(p), nil
}

func TestTheWriterAndProgressAreCalledByTheJobItself(t *testing.T) {
	t.Parallel()
	job, calls := newTowerPuzzle(22, 3, "any", "{step} {from} {to}").newJob(t), new(callCounter)
	job.Progress = func(int) { calls.count++ }
	defer func() {
		if recovered := recover(); recovered != "full" {
			t.Errorf("recovered %v", recovered)
		}
	}()
	_, err := compressed.Job(job).WriteTo(calls)
	t.Errorf("the job returned %v", err)
}
