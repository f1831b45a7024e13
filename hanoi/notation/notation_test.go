package notation_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"math/big"
	"slices"
	"strings"
	"testing"
	"unicode"

	"example.com/towers/hanoi"
	"example.com/towers/hanoi/notation"
)

func expectError(t *testing.T, input string, err error, expected string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), expected) {
		t.Errorf("%.40q: actual %v, expected an error with %q", input, err, expected)
	}
}

func formatLine(t *testing.T, format string, labels ...string) string {
	t.Helper()
	f, err := notation.NewFormat(format, 3, labels...)
	if err != nil {
		t.Fatal(err)
	}
	return f.Header() + string(f.AppendMove(nil, hanoi.Move{Disk: 12, From: hanoi.A, To: hanoi.C}, "7"))
}

func TestFormats(t *testing.T) {
	t.Parallel()
	for format, expected := range map[string]string{
		"letters":                       "A C\n",
		"digits":                        "1 3\n",
		"rings":                         "Move ring 12 from tower a to tower c\n",
		"{}{ }{2}{to}":                  "{}{ }{2}C\n",
		"tsv":                           "disk\tfrom\tto\n12\tA\tC\n",
		"CSV":                           "disk,from,to\n12,A,C\n",
		"jsonl":                         `{"disk":12,"from":"A","to":"C"}` + "\n",
		`{"n":{step},"m":"{from}{to}"}`: `{"n":7,"m":"AC"}` + "\n",
	} {
		actual := formatLine(t, format)
		if actual != expected {
			t.Errorf("%s: actual %q, expected %q", format, actual, expected)
		}
	}
	for format, expected := range map[string]string{
		"xml": "no placeholder", "{from} {too}": "{too}", "{from} {to": "closing brace", "{to}\x1b[2J": "control", "{to}\xff": "UTF-8",
	} {
		_, err := notation.NewFormat(format, 3)
		expectError(t, format, err, expected)
	}
}

func TestLabelsStayText(t *testing.T) {
	t.Parallel()
	labels := []string{"a,\"b\"\n", "unused", `中\`}
	rows, err := csv.NewReader(strings.NewReader(formatLine(t, "csv", labels...))).ReadAll()
	if err != nil || !slices.Equal(rows[1], []string{"12", labels[0], labels[2]}) {
		t.Errorf("csv read back as %q, %v", rows, err)
	}
	var move struct{ From, To string }
	err = json.Unmarshal([]byte(formatLine(t, "jsonl", labels...)), &move)
	if err != nil || move.From != labels[0] || move.To != labels[2] {
		t.Errorf("jsonl read back as %q, %v", move, err)
	}
	actual := formatLine(t, "csv", "=1+1", "b", "-1")
	if !strings.HasSuffix(actual, "12,'=1+1,-1\n") {
		t.Errorf("a formula actual through: %q", actual)
	}
	for labels, expected := range map[string]string{"a,b": "3 labels", "a,,b": "empty", "a,b,a": "two pegs", "a,b,\x1b": "control"} {
		_, err := notation.NewFormat("letters", 3, strings.Split(labels, ",")...)
		expectError(t, labels, err, expected)
	}
}

func TestParsePeg(t *testing.T) {
	t.Parallel()
	labels := []string{"C", "middle", "Right"}
	for text, expected := range map[string]hanoi.Peg{"C": hanoi.A, "c": hanoi.A, "b": hanoi.B, "  right  ": hanoi.C} {
		actual, err := notation.ParsePeg(text, labels)
		if actual != expected || err != nil {
			t.Errorf("ParsePeg(%q) = %v, %v", text, actual, err)
		}
	}
	_, err := notation.ParsePeg("D", labels)
	expectError(t, "D", err, "not a peg")
	_, err = notation.ParsePeg("A", nil)
	expectError(t, "A", err, "labels is empty")
}

func TestParseNumber(t *testing.T) {
	t.Parallel()
	var k big.Int
	for text, expected := range map[string]string{
		"0": "0", "010": "10", "1,000,000": "1000000", "1_000_000": "1000000", "  2^40  ": "1099511627776", "10^3+1": "1001",
		"2^64-1": "18446744073709551615", "18446744073709551616": "18446744073709551616", "99999999999999999999": "99999999999999999999",
	} {
		err := notation.ParseNumber(&k, text)
		if err != nil || k.String() != expected {
			t.Errorf("ParseNumber(%q) = %v, %v", text, &k, err)
		}
	}
	for expected, texts := range map[string][]string{
		"integer":  {"", "-1", "1,5", "1.5", "0x10", "1e6", "2^", "2^2^2", "1__0", "１"},
		"negative": {"2^3-9"},
		"limit":    {"2^2000000", "9^999999999999999999999999", strings.Repeat("9", 400_000)},
	} {
		for _, text := range texts {
			expectError(t, text, notation.ParseNumber(&k, text), expected)
		}
	}
}

func TestParsePosition(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"CAA", "caa\r\n", "C, A, A", "3:CAA", "[[3.0,2.00],[],[1.0]]", "[[3 2];[];[1]]", "[[3,2],[],[1]]", " [ [3, 2],\n[], [1] ]\n",
		`{"C":[1],"A":[3,2],"B":[]}`, "{'A': [3, 2], 'C': [1]}", "A = [3, 2], B = [], C = [1]", "[3, 2] [] [1]", "((3, 2), (), (1,))", "([3, 2], [], [1])",
		"[2,0,0]", "(3, 1, 1)", "200", `["C", "A", "A"]`, "Peg 1: 3 2\nPeg 2:\nPeg 3: 1", "{0: [3, 2], 1: [], 2: [1]}", "a: 3, 2; b: empty; c: 1",
	} {
		p, err := notation.ParsePosition(text, 3)
		if err != nil || p.String() != "CAA" || notation.Stacks(p) != "[[3,2],[],[1]]" {
			t.Errorf("ParsePosition(%q) = %v, %v", text, p, err)
		}
	}
	for text, expected := range map[string]string{
		"CAD": `"D" is not a peg`, "[2,1,1]": "--labels 0,1,2 or --labels 1,2,3", "[0,3]": "both 0 and 3", "[7]": "not a peg number",
		`{"A":[1],"a":[2]}`: "twice", "D=[1]": "not a peg", `{"1":[2],"2":[1]}`: "from 0 or from 1", "4:CAA": "for 4 pegs", "[[1.05],[],[]]": "lists of disk numbers", "[[2,3],[],[1]]": "bottom first", "[[1],[1],[]]": "twice", "[[3],[],[1]]": "numbered 1 to 2",
		"[[1],[]]": "2 stacks", "[[1],[],[]": "lists of disk numbers", strings.Repeat("A", hanoi.MaxDisks+1): "1000000",
	} {
		_, err := notation.ParsePosition(text, 3)
		expectError(t, text, err, expected)
	}
}

func expectNoControlCharacters(t *testing.T, err error) {
	t.Helper()
	message := err.Error()
	if len(message) > 5000 || strings.ContainsFunc(message, unicode.IsControl) {
		t.Errorf("unfit for a terminal: %q", message)
	}
}

func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"18446744073709551615", "18446744073709551616", "1,000", "2^64-1", "0^0", "\x1b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var k big.Int
		err := notation.ParseNumber(&k, text)
		expected, ok := new(big.Int).SetString(text, 10)
		switch {
		case ok && text[0] >= '0' && (err != nil || expected.Cmp(&k) != 0):
			t.Errorf("actual %v, %v", &k, err)
		case err != nil:
			expectNoControlCharacters(t, err)
		case k.Sign() < 0:
			t.Errorf("actual %v", &k)
		}
	})
}

func FuzzPosition(f *testing.F) {
	f.Add("[[3,2],[],[1]]", 3)
	f.Add("zaB", 26)
	f.Fuzz(func(t *testing.T, text string, pegs int) {
		p, err := notation.ParsePosition(text, pegs)
		if err != nil {
			expectNoControlCharacters(t, err)
			return
		}
		for _, variant := range []string{p.String(), notation.Stacks(p)} {
			again, err := notation.ParsePosition(variant, pegs)
			if again != p {
				t.Errorf("%s read back as %v, %v", variant, again, err)
			}
		}
	})
}

func FuzzTemplate(f *testing.F) {
	for _, seed := range append(notation.FormatNames(), "{step}{disk}{from}{to}{disk}", "{{to}}") {
		f.Add(seed, "1", "11")
	}
	f.Fuzz(func(t *testing.T, template, first, second string) {
		format, err := notation.NewFormat(template, 3, first, second, "third")
		if err != nil {
			expectNoControlCharacters(t, err)
			return
		}
		text := string(format.AppendMove(nil, hanoi.Move{Disk: 11, From: hanoi.B, To: hanoi.A}, "1"))
		m, err := format.ParseMove(text[:len(text)-1], "1")
		again := string(format.AppendMove(nil, m, "1"))
		if err != nil || again != text {
			t.Errorf("%q read back as %q, %v", text, again, err)
		}
		_, err = format.ParseMove(text[:len(text)/2-len(text)/8], "1")
		if len(text) > 2 && err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("the start of %q: %v", text, err)
		}
	})
}

func TestParseRule(t *testing.T) {
	t.Parallel()
	labels := []string{"l", "lm", "right", "m"}
	for text, expected := range map[string]string{
		" Cyclic": "AB,BC,CD,DA", "any": "any", "ab; ba": "AB,BA", "l → right,RIGHT-lm, lm m": "AC,BD,CB",
		"": "", "AA": "", "AE": "", "AB,": "", "ABC": "",
	} {
		rule, err := notation.ParseRule(text, labels)
		if (err != nil) != (expected == "") || err == nil && rule.String() != expected {
			t.Errorf("%q is %v, %v; expected %q", text, rule, err, expected)
		}
	}
}

func TestParseEndpoint(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ labels, text, expected string }{
		{"A,B,C", "b", "BBB"}, {"A,B,C", "0", "AAA"}, {"A,B,C", "3", "CCC"}, {"A,B,C", "1", "--labels 0,1,2"}, {"A,B,C", "A", "AAA"},
		{"0,1,2", "1", "BBB"}, {"1,2,3", "[2,1,1]", "BAA"}, {"1,2,3", "0", "not a peg"}, {"1,2,3", "[2,0,0]", "not a peg"},
		{"left,mid,right", `{"right":[1],"left":[3,2]}`, "CAA"}, {"left,mid,right", "mid,left,left", "BAA"}, {"A,B,C", "[[1],[],[]]", "has 1 disk, not 3"},
	} {
		p, err := notation.ParseEndpoint(c.text, 3, strings.Split(c.labels, ","))
		if err != nil && !strings.Contains(err.Error(), c.expected) || err == nil && p.String() != c.expected {
			t.Errorf("%+v: %v, %v", c, p, err)
		}
	}
}

func TestStepColumn(t *testing.T) {
	t.Parallel()
	for name, expected := range map[string]string{
		"csv": "step,disk,from,to\n7,2,A,C\n", "tsv": "step\tdisk\tfrom\tto\n7\t2\tA\tC\n", "jsonl": `{"step":7,"disk":2,"from":"A","to":"C"}` + "\n", "letters": "",
	} {
		format, _ := notation.NewFormat(name, 3)
		format, err := format.WithStepColumn()
		if expected == "" {
			expectError(t, name, err, "csv, tsv or jsonl")
		} else if actual := format.Header() + string(format.AppendMove(nil, hanoi.Move{Disk: 2, To: hanoi.C}, "7")); actual != expected {
			t.Errorf("%s: %q", name, actual)
		}
	}
}

// Stored output has the bytes that encoding/json and encoding/csv produce.
func FuzzLabelQuoting(f *testing.F) {
	for _, label := range []string{"<a>&", "\u2028\u2029é", "a\"\\b", " x", `\.`, "a,b", "a\tb", "\r\n", "=1", "\u00a0", "\ufffd"} {
		f.Add(label)
	}
	f.Fuzz(func(t *testing.T, label string) {
		if _, err := notation.NewFormat("csv", 3, label, "unused", "C"); err != nil {
			t.Skip(err)
		}
		quoted, _ := json.Marshal(label)
		if actual := formatLine(t, "jsonl", label, "unused", "C"); actual != `{"disk":12,"from":`+string(quoted)+`,"to":"C"}`+"\n" {
			t.Errorf("jsonl: %q", actual)
		}
		for name, delimiter := range map[string]rune{"csv": ',', "tsv": '\t'} {
			var expected strings.Builder
			writer := csv.NewWriter(&expected)
			writer.Comma = delimiter
			err := writer.WriteAll([][]string{{"disk", "from", "to"}, {"12", notation.EscapeFormula(label), "C"}})
			if actual := formatLine(t, name, label, "unused", "C"); actual != expected.String() || err != nil {
				t.Errorf("%s: %q, %v", name, actual, err)
			}
		}
	})
}
