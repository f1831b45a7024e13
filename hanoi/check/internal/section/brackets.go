package section

import "strings"

// A bracketCounter finds the bracket that closes a section. The zero value never finds one.
type bracketCounter struct {
	opener, closer byte
	depth          int
	isInComment    bool // only an array has comments
}

// cut returns the text before the closing bracket, and whether it has found that.
func (c *bracketCounter) cut(text string) (before string, isClosed bool) {
	for i := 0; i < len(text) && c.depth > 0; i++ {
		switch b := text[i]; {
		case c.isInComment:
			c.isInComment = b != '\n'
		case b == c.opener:
			c.depth++
		case b == c.closer:
			if c.depth--; c.depth == 0 {
				return text[:i], true
			}
		case b == '#':
			c.isInComment = c.opener == '['
		}
	}
	return text, false
}

// measureDepthChange returns by how much text deepens the brackets, and whether it ends in a comment.
func measureDepthChange(text string, opener, closer byte) (change int, isInComment bool) {
	depth := len(text) + 1
	c := bracketCounter{opener: opener, closer: closer, depth: depth}
	c.cut(text)
	return c.depth - depth, c.isInComment
}

// retract undoes the effect of text, which began outside a comment.
func (c *bracketCounter) retract(text string) {
	if c.depth > 0 {
		change, _ := measureDepthChange(text, c.opener, c.closer)
		c.depth, c.isInComment = c.depth-change, false
	}
}

// IsNeutral reports whether a [Selector] may skip text: it has no marker, and closes just the brackets
// that it opens.
func IsNeutral(text string) bool {
	for _, pair := range []string{"[]", "{}"} {
		change, isInComment := measureDepthChange(text, pair[0], pair[1])
		if first := strings.IndexAny(text, pair); change != 0 || isInComment || first >= 0 && text[first] == pair[1] {
			return false
		}
	}
	return !MayHaveMarker(text)
}
