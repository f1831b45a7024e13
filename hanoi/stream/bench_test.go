package stream

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"io"
	"net"
	"testing"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/notation"
)

func dialLoopback(b *testing.B) io.Writer {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		b.Skip(err)
	}
	go func() {
		conn, err := listener.Accept()
		if err == nil {
			for buffer := make([]byte, 128<<10); err == nil; {
				_, err = conn.Read(buffer)
			}
			_ = conn.Close()
		}
	}()
	conn, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _, _ = conn.Close(), listener.Close() })
	return conn
}

// BenchmarkWriters sets each job beside the most that its writer can take: as many
// ready-made bytes, in writes of 128 KiB.
func BenchmarkWriters(b *testing.B) {
	buffer := bytes.NewBuffer(bytes.Repeat([]byte{1}, 256<<20)) // its pages are in memory
	buffer.Reset()
	writers := []struct {
		name string
		io.Writer
	}{{"buffer", buffer}, {"crc32", crc32.NewIEEE()}, {"sha256", sha256.New()}, {"socket", dialLoopback(b)}}
	for _, p := range []struct {
		format      string
		disks, pegs int
	}{{"letters", 24, 3}, {"rings", 21, 3}, {"rings", 150, 4}, {"rings", 5000, 8}} {
		job := Job{Solution: must(hanoi.NewSolution(p.disks, p.pegs, hanoi.A, hanoi.C)), Format: must(notation.NewFormat(p.format, p.pegs))}
		size, block := must(job.Size()).Int64(), make([]byte, 128<<10)
		for _, w := range writers {
			run := func(contender string, write func() error) {
				b.Run(fmt.Sprintf("%s/%s-%dpegs/%s", w.name, p.format, p.pegs, contender), func(b *testing.B) {
					for b.SetBytes(size); b.Loop(); buffer.Reset() {
						if err := write(); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
			run("job", func() error {
				_, err := job.WriteTo(w.Writer)
				return err
			})
			run("limit", func() (err error) {
				for left := size; left > 0 && err == nil; left -= int64(len(block)) {
					_, err = w.Write(block[:min(left, int64(len(block)))])
				}
				return err
			})
		}
	}
}
