package main

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/towers/cmd/internal/exit"
	"example.com/towers/cmd/internal/outfile"
	"example.com/towers/hanoi/stream"
	"example.com/towers/hanoi/stream/compressed"
)

type solveOptions struct {
	jobOptions
	output                  string
	resume, compress, quiet bool
}

func newSolveCommand() *cobra.Command {
	var s solveOptions
	cmd := &cobra.Command{
		Use:   "solve N",
		Short: "Print every move",
		Long: `Print the moves that take N disks from the start to the goal, one a line. By default
the tower goes from peg A to peg C, and "A C" moves the top disk of A to C.

--range and --shard print part of the solution without computing the rest. With -o,
an interrupted job continues where it stopped when you run it again.`,
		Example: `  towers solve 3
  towers solve 20 --format csv --labels left,middle,right
  towers solve 8 --format 'Step {step}: Move disk {disk} from rod {from} to rod {to}'
  towers solve 4 --rule adjacent
  towers solve 100 --range "2^80:2^80+9"
  towers solve 40 -o moves.zst
  towers solve 36 --shard 2/8 -o part-2.txt --resume`,
	}
	cmd.Flags().StringVarP(&s.output, "output", "o", "", "write `FILE`.part or continue it, and rename it to FILE once complete")
	cmd.Flags().BoolVar(&s.resume, "resume", false, "verify a finished FILE instead of replacing it")
	cmd.Flags().BoolVar(&s.compress, "compress", false, "write zstd, as a FILE that ends in .zst does")
	cmd.Flags().BoolVarP(&s.quiet, "quiet", "q", false, "hide the progress bar")
	return s.bindJobCommand(cmd, s.run)
}

func (o *solveOptions) run(job stream.Job) error {
	extension := strings.ToLower(filepath.Ext(o.output))
	compressor, isOtherFormat := map[string]string{".gz": "gzip", ".xz": "xz", ".bz2": "bzip2"}[extension]
	if isOtherFormat {
		return fmt.Errorf("only zstd is built in: end the name in .zst, or use towers solve ... | %s > %s", compressor, o.output)
	}
	o.compress = o.compress || isZstdName(o.output)
	o.suggestFormat()
	if job.Solution.Start() == job.Solution.Goal() {
		exit.PrintError(program, errors.New("the start is already the goal, so there are no moves; --to selects another goal"))
	}
	toStdout := o.output == "" || o.output == "-"
	switch {
	case toStdout && o.resume:
		return errors.New("--resume needs -o FILE")
	case toStdout && o.compress && isTerminal(os.Stdout):
		return errors.New("compressed output is not for a terminal: redirect it, or use -o FILE.zst")
	case toStdout:
		return o.write(job, os.Stdout, nil)
	}
	return outfile.Write(o.output, outfile.Options{
		WriteContents: func(w io.Writer, existing io.Reader) error { return o.write(job, w, existing) },
		RequiredBytes: func(part *os.File, available *big.Int) (*big.Int, error) {
			return o.estimateDiskBytes(job, part, available)
		},
		VerifyExisting: o.resume,
		OnWriteStart:   reportInterruption,
	})
}

// suggestFormat names the format that matches the extension of the output, if none is given.
func (o *solveOptions) suggestFormat() {
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(o.output), ".zst"))
	if o.Format == "" && slices.Contains([]string{".csv", ".tsv", ".jsonl"}, extension) {
		exit.PrintError(program, fmt.Errorf(`%s gets lines such as "A C"; --format %s matches its name`, o.output, extension[1:]))
	}
}

func (o *solveOptions) write(job stream.Job, w io.Writer, existing io.Reader) (err error) {
	file, isFile := w.(*os.File)
	printsToTerminal := isFile && isTerminal(file)
	if !o.quiet && !printsToTerminal && isTerminal(os.Stderr) {
		var total int64 // stays 0 for a job that no run will finish
		size, err := job.Size()
		if err == nil && size.IsInt64() {
			total = size.Int64()
		}
		bar := showProgress(newByteFormatter(total))
		defer bar.finishBar()
		job.Progress = bar.add
	}
	if o.compress {
		_, err = compressed.Job(job).Resume(w, existing)
	} else {
		_, err = job.Resume(w, existing)
	}
	return err
}

// estimateDiskBytes returns the additional disk space that part needs.
func (o *solveOptions) estimateDiskBytes(job stream.Job, part *os.File, available *big.Int) (*big.Int, error) {
	if !o.compress {
		return job.RequiredDiskBytes(part)
	}
	size, err := job.Size()
	if err != nil || size.Cmp(available) <= 0 { // even the text would fit
		return size, err
	}
	info, err := part.Stat()
	if err != nil {
		return nil, err
	}
	size, err = estimateCompressedSize(job)
	if err != nil {
		return nil, err
	}
	return size.Sub(size, big.NewInt(info.Size())), nil
}

// estimateCompressedSize compresses a growing sample from the middle of job, until the output is
// minSampleBytes. It underestimates by a tenth, so that a job that would fit is not rejected.
func estimateCompressedSize(job stream.Job) (*big.Int, error) {
	const firstMoves, minSampleBytes = 1 << 10, 1 << 19
	job, err := job.Normalize()
	if err != nil {
		return nil, err
	}
	moves, _ := job.Len() // the job is valid
	for count := big.NewInt(firstMoves); ; count.Lsh(count, 2) {
		if count.Cmp(moves) > 0 {
			count.Set(moves)
		}
		sample := compressed.Job(job)
		before := new(big.Int).Sub(moves, count)
		sample.First = new(big.Int).Add(job.First, before.Rsh(before, 1))
		sample.Last = new(big.Int).Add(sample.First, count)
		sample.Last.Sub(sample.Last, big.NewInt(1))
		written, err := sample.WriteTo(io.Discard)
		if err != nil || count.Cmp(moves) == 0 {
			return big.NewInt(written), err
		}
		if written >= minSampleBytes {
			size := new(big.Int).Mul(moves, big.NewInt(written*9/10))
			return size.Quo(size, count), nil
		}
	}
}
