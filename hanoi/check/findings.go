package check

import (
	"slices"

	"example.com/towers/hanoi/check/internal/record"
	"example.com/towers/hanoi/check/internal/replay"
	"example.com/towers/hanoi/check/internal/token"
	"example.com/towers/hanoi/check/internal/verify"
	"example.com/towers/hanoi/internal/message"
)

// This file turns the findings of the verifier into failures.

// An excerpt is quoted text and its line. The line is 0 if there is none.
type excerpt struct {
	line int64
	text string
}

func (r *listReader) quoteClause(i int, tokens []token.Token) excerpt {
	return excerpt{r.getLine(i, tokens[0].Start), message.Quote(r.peek(i).GetText(tokens))}
}

func (r *listReader) failUnknown(e excerpt) {
	r.fail(UnknownText, e.line, e.text+" looks like a move but cannot be understood")
}

// handleFinding fails the list for rejected tokens of clause i, and counts provisional ones.
func (r *listReader) handleFinding(finding verify.Finding, i int, tokens []token.Token) {
	switch {
	case r.replayer.IsStopped:
	case finding == verify.Rejected:
		r.failUnknown(r.quoteClause(i, tokens))
	case finding == verify.Provisional:
		if r.provisionalCount++; r.provisionalCount == 1 {
			r.firstProvisional = r.quoteClause(i, tokens)
		}
	}
}

// checkProvisional fails the list if its provisional text is sporadic.
func (r *listReader) checkProvisional() {
	if r.provisionalCount > 0 && !r.verifier.IsHabit(r.provisionalCount) {
		r.failUnknown(r.firstProvisional)
	}
}

// mayBeTruncated reports whether the text ends inside the brackets of rec, or inside a noun whose
// first letter was taken for the target.
func mayBeTruncated(c *token.Clause, rec *record.Record) bool {
	target := &rec.Tokens[rec.Target]
	lacksNoun := rec.Source != record.None && rec.Tokens[rec.Source].FollowsNoun && !target.FollowsNoun
	return c.IsUnclosed && rec.CoreEnd == len(rec.Tokens) || lacksNoun && rec.Move.To == replay.InvalidPeg && int(target.End) == len(c.Text)
}

// checkBlame fails the list as unreadable if rec is illegal and the cause may be misread text.
func (r *listReader) checkBlame(rec *record.Record) {
	isDoubtful := !rec.IsUsual && rec.Disk == record.None
	if r.replayer.IsStopped || !isDoubtful && r.provisionalCount == 0 && r.firstAside.line == 0 || r.isLegal(rec.Move) {
		return
	}
	if r.checkProvisional(); r.firstAside.line > 0 {
		r.failUnknown(r.firstAside)
	} else if isDoubtful {
		r.handleFinding(verify.Rejected, 0, rec.Tokens)
	}
}

// isInParentheses reports whether tokens end inside parentheses that start with a word.
func isInParentheses(tokens []token.Token) bool {
	for i, t := range slices.Backward(tokens) {
		if t.IsPunctuation("()") {
			return t.Value == '(' && (i+1 == len(tokens) || tokens[i+1].Kind == token.Word)
		}
	}
	return false
}
