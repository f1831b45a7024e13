package check

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/check/internal/fastpath"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/internal/message"
	"example.com/towers/hanoi/internal/template"
	"example.com/towers/hanoi/internal/tree"
)

// newFormattedList returns a list whose pegs have the labels of the format.
func (d *document) newFormattedList() *list {
	l := d.newList(&d.replayer)
	switch l.pegNames, l.pegDescription = d.format.Labels(), "letters"; {
	case d.options.Labels != nil:
		l.pegDescription = "labels"
	case l.pegNames[0] == "1":
		l.pegDescription = "numbers from 1"
	}
	return l
}

// readStrictly accepts only the header and the lines of Options.Format, exactly as the solver prints
// them. Nothing is inferred, so nothing needs verifying.
func (d *document) readStrictly() *list {
	const maxLineBytes = 32 << 10
	l := d.newFormattedList()
	l.form = d.format.String()
	masks, mayCompare := new(fastpath.Masks), true
	masks.Reset(l.pegNames, l.firstDisk)
	for !l.replayer.IsStopped && l.mayContinue() {
		isFast := d.usesFastPath && l.replayer.LegalMoveCount >= minComparedMoves
		if isFast && mayCompare && !l.isTracing() {
			l.accountForRun(&d.in, fastpath.Compare(&d.in, d.format, l.replayer))
			mayCompare = false
		}
		if isFast {
			l.accountForRun(&d.in, l.replayMatchingLines(&d.in, masks, maxLineBytes))
		}
		window := d.in.Peek(maxLineBytes)
		if l.recordProgress(d.legalCount); len(window) == 0 {
			break
		}
		_, rest, _ := bytes.Cut(window, []byte("\n"))
		text := string(window[:len(window)-len(rest)])
		m, isMove := l.readFormattedLine(text, len(rest) == 0)
		// A mask would accept any step number, whereas the format accepts only the correct one.
		if isMove && isFast && !d.format.Numbered() && strings.HasSuffix(text, "\n") {
			masks.Add(fastpath.Example{Text: text, Fields: locateFields((*template.Template)(d.format), m), Move: m})
		}
		mayCompare = mayCompare || !isMove // after the header of a shard
		d.in.Consume(len(text))
		l.recordProgress(d.legalCount)
	}
	if d.isTooLong() {
		l.failTooLong()
	} else if l.firstLine == 0 && d.puzzle.Start() != d.puzzle.Goal() {
		l.fail(NoMoves, 0, "no moves were found: the answer is empty")
	}
	if d.hasStalled() {
		l.fail(UnknownText, d.in.Line, "the header repeats without a move")
	}
	return l
}

// readFormattedLine replays the line's move, and reports whether it has one.
func (l *list) readFormattedLine(text string, isLast bool) (replay.Move, bool) {
	line, number := strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r"), l.in.Line
	reject := func(example string) {
		l.fail(WrongFormat, number, message.Quote(line)+" is not in the format, which is like "+message.Quote(strings.TrimSuffix(example, "\n")))
	}
	if header := l.format.Header(); header != "" && !l.options.OmitHeader {
		if line+"\n" == header && (number == 1 || l.options.RepeatHeader) {
			l.gradedLines++
			return replay.Move{}, false
		} else if number == 1 {
			reject(header)
			return replay.Move{}, false
		}
	}
	step := strconv.FormatInt(l.replayer.TotalMoveCount+1, 10)
	parsed, err := l.format.ParseMove(line, step)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF) && line != "" && isLast:
		l.gradedLines++
		l.fail(CutShort, number, endsInsideMove)
		return replay.Move{}, false
	case err != nil:
		reject(string(l.format.AppendMove(nil, hanoi.Move{Disk: 1, To: hanoi.C}, step)))
		return replay.Move{}, false
	}
	if l.firstLine == 0 {
		l.firstLine = number
	}
	l.lastLine = number
	l.gradedLines++
	m := tree.NewMove(parsed.Disk, parsed.From, parsed.To)
	l.applyMove(m, number, func() string { return l.describePlainMove(m) })
	return m, true
}

// locateFields returns the fields that occur once in the line of m. A wildcard for a repeated field
// would not check that its occurrences are equal.
func locateFields(t *template.Template, m replay.Move) (fields []fastpath.Field) {
	sizes := [template.Step + 1]int{
		template.Disk: len(strconv.Itoa(int(m.Disk))), template.From: len(t.EscapedLabels()[m.From]), template.To: len(t.EscapedLabels()[m.To]),
	}
	offset := 0
	for _, segment := range t.Segments() {
		offset += len(segment.Literal)
		if segment.Field != template.None && t.Count(segment.Field) == 1 {
			fields = append(fields, fastpath.Field{Name: segment.Field, Start: offset, End: offset + sizes[segment.Field]})
		}
		offset += sizes[segment.Field]
	}
	return fields
}
