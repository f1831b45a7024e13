// Package stream writes solutions as text, in constant memory and about as fast as the
// destination accepts bytes.
//
// Most solutions repeat a few blocks of moves, so each block is rendered once and written many
// times. Text that does not repeat, such as numbered lines, is rendered on several cores.
//
// On Linux, an [os.File] that is a pipe receives the text by vmsplice, and a regular file by large
// writes into preallocated space. If its file system supports reflinks, long repeats are cloned
// instead of written. Any other writer receives plain writes. The bytes and the errors are the
// same on every path.
package stream

// # Terms
//
// A block is the text of one transfer, of at most a few hundred KiB. A move sequence is the moves
// of a normalized transfer, which serves every choice of pegs and of the smallest disk. A chunk is
// a slice of rendered text that is queued for writing.
//
// # Outline
//
//	job.go, size.go    what to write, and its size in bytes
//	engine.go          selects one of the next three ways to produce the text
//	reflink.go         clones the ranges of a file that repeat
//	printer.go         renders each block once, and queues it for every occurrence
//	parallel.go        renders ranges of moves on several cores, and writes them in order
//	blocks.go          copies a cached block and patches its step numbers
//	renderer.go        renders a block line by line, from a move sequence
//	queue.go           collects the chunks of one system call
//	writer.go          writes chunks, by vectored_linux.go where possible
//
// # Example
//
// Thirty disks as letters are 4 GiB. The printer splits them into 65,536 transfers of 14 disks,
// each with the move after it, which makes 64 KiB. Only six of those blocks differ. Every later
// occurrence is a chunk that points at the first.
//
// With {step} no line repeats, but a block differs from its previous occurrence only in the low
// digits of its step numbers. A worker copies it, and overwrites those digits at recorded offsets.
