package parse

import (
	"slices"

	"example.com/towers/hanoi/check/internal/counter"
	"example.com/towers/hanoi/check/internal/token"
)

// Templates are the shapes that most moves have.
type Templates struct {
	All []Template

	matchCount int
	knownWords []token.Key // sorted; those of every shape that recurs
	shapes     counter.Counter[token.Shape]
	examples   []int32 // for each entry of shapes, the index of its shortest record
	keys       []token.Key
	isRetained bool
}

// A Template is the wording of a move.
type Template struct {
	Shape token.Shape
	// Keys are those of the shape. Literals are those of the example that are not values, without
	// a final comma or full stop.
	Keys, Literals []token.Key
	// Size and NumberCount count the example's tokens.
	Size, NumberCount int

	count int
}

// Retain keeps t valid when its reading parses another text.
func (t *Templates) Retain() *Templates {
	t.isRetained = true
	return t
}

// findTemplates takes the most frequent shape of a single disk's move, and every shape that a quarter
// of them have.
func (r *Reading) findTemplates() {
	if r.Templates == nil || r.Templates.isRetained {
		r.Templates = new(Templates)
	}
	t := r.Templates
	t.shapes.Reset()
	t.All, t.knownWords, t.examples, t.keys, t.matchCount = t.All[:0], t.knownWords[:0], t.examples[:0], t.keys[:0], len(r.Moves)
	singularCount := r.countShapes()
	getExample := func(i int) []token.Token { return r.Tokens(&r.Records[t.examples[i]]) }
	top := 0
	for i, entry := range t.shapes.Entries {
		topCount := t.shapes.Entries[top].Count
		if entry.Count > topCount || entry.Count == topCount && i > top && token.CountKind(getExample(i), token.Number) > token.CountKind(getExample(top), token.Number) {
			top = i
		}
	}
	for i, entry := range t.shapes.Entries {
		if i == top || entry.Count > 1 && 4*entry.Count >= singularCount {
			t.add(getExample(i), entry.Count)
		}
		if entry.Count == 1 {
			continue
		}
		for _, word := range getExample(i) {
			if word.Kind == token.Word {
				t.knownWords = append(t.knownWords, word.Key())
			}
		}
	}
	slices.Sort(t.knownWords)
	if r.Pattern != nil && len(r.Moves) > 0 {
		first := r.Move(0)
		t.add(r.Tokens(first)[first.First():first.Last()+1], len(r.Moves))
	}
}

// countShapes counts the shapes of the matches that move a single disk, and returns their number.
func (r *Reading) countShapes() (singularCount int) {
	t := r.Templates
	for _, index := range r.Moves {
		record := &r.Records[index]
		tokens := r.Tokens(record)
		if NamesSeveralDisks(tokens[:record.Last()]) {
			continue
		}
		if singularCount++; singularCount == 1 {
			r.openingEnd = int(index) + 1
		}
		switch i := t.shapes.Add(record.Shape); {
		case i == len(t.examples):
			t.examples = append(t.examples, index)
		case i >= 0 && len(tokens) <= len(r.Tokens(&r.Records[t.examples[i]])):
			t.examples[i] = index
		}
	}
	return singularCount
}

func (t *Templates) add(example []token.Token, count int) {
	const maxKeys = 1 << 12 // a longer line is no wording that others could resemble
	shape, size, numberCount := token.ComputeShape(token.TrimPunctuation(example)), len(example), token.CountKind(example, token.Number)
	example = example[:min(len(example), maxKeys)]
	trimmed, start := token.TrimPunctuation(example), len(t.keys)
	for _, each := range trimmed {
		t.keys = append(t.keys, each.Key())
	}
	for _, each := range example {
		if !each.IsValue() {
			t.keys = append(t.keys, each.Key())
		}
	}
	keys, literals := t.keys[start:][:len(trimmed)], t.keys[start+len(trimmed):]
	for len(literals) > 0 && (literals[len(literals)-1] == ',' || literals[len(literals)-1] == '.') {
		literals = literals[:len(literals)-1]
	}
	t.All = append(t.All, Template{shape, keys, literals, size, numberCount, count})
}

// HasShape reports whether shape is that of a template that has occurred minCount times.
func (t *Templates) HasShape(shape token.Shape, minCount int) bool {
	for i := range t.All {
		if t.All[i].Shape == shape && t.All[i].count >= minCount {
			return true
		}
	}
	return false
}

// HasTemplate reports whether a record has the shape of a template that has occurred minCount times.
// Up to the first match, that shape may follow a prompt.
func (r *Reading) HasTemplate(index, minCount int) bool {
	const maxPromptTokens = 30
	record := &r.Records[index]
	if r.Templates.HasShape(record.Shape, minCount) {
		return true
	}
	if index >= r.openingEnd {
		return false
	}
	tokens := r.Tokens(record)
	limit := min(len(tokens), maxPromptTokens)
	if record.IsMove() {
		limit = record.First() + 1
	}
	end := len(tokens)
	for end > 0 && tokens[end-1].IsPunctuation() {
		end--
	}
	for _, template := range r.Templates.All {
		start := end - len(template.Keys)
		if start < 1 || template.count < minCount || token.ComputeShape(tokens[start:end]) != template.Shape {
			continue
		}
		// The prompt may end anywhere in the punctuation before the template.
		for i := start; i > 0 && (i == start || tokens[i].IsPunctuation()); i-- {
			endsPrompt := tokens[i-1].IsMark(":?：>=-") || record.First()-i > 1 && tokens[i].Kind == token.Word
			if i < limit && endsPrompt {
				return true
			}
		}
	}
	return false
}

// StartsTemplate reports whether record, without its last token, is the beginning of a template.
func (r *Reading) StartsTemplate(record *Record) bool {
	tokens := token.TrimPunctuation(r.Tokens(record))
	tokens = tokens[:max(len(tokens)-1, 0)]
	return slices.ContainsFunc(r.Templates.All, func(t Template) bool {
		return len(tokens)+1 < len(t.Keys) && slices.EqualFunc(tokens, t.Keys[:len(tokens)], func(a token.Token, key token.Key) bool { return a.Key() == key })
	})
}
