package cmd_test

import (
	"encoding/xml"
	"errors"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

// A picture is the text and the number of each element of an SVG document.
type picture struct {
	text   string
	counts map[string]int
}

func drawPicture(t *testing.T, input string, args ...string) picture {
	t.Helper()
	cmd := exec.Command("towers", append([]string{"draw"}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	output, err := cmd.Output()
	requireNoError(t, err)
	p := picture{counts: map[string]int{}}
	for decoder := xml.NewDecoder(strings.NewReader(string(output))); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			p.text = strings.Join(strings.Fields(p.text), " ")
			return p
		}
		requireNoError(t, err)
		switch token := token.(type) {
		case xml.StartElement:
			p.counts[token.Name.Local]++
		case xml.CharData:
			p.text += " " + string(token)
		}
	}
}

func TestPicturesKeepLabelsAsText(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"steps", "animation", "graph"} {
		p := drawPicture(t, "", "2", "--as", kind, "--labels", `<script>,a&b,]]>`)
		if p.counts["script"] != 0 || p.counts["title"] != 1 || p.counts["desc"] != 1 || !strings.Contains(p.text, "<script>") {
			t.Errorf("%s: %v", kind, p)
		}
	}
}

func TestPicturesMarkMistakes(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"steps", "animation", "graph"} {
		p := drawPicture(t, "A C\nA C\n", "2", "-", "--as", kind)
		for _, expected := range []string{"illegal, 1 legal move", "Move 1: disk 1 from A to C", "optimal: disk 1 from A to B", "Move 2: disk 2 from A to C", "Illegal: larger on smaller"} {
			if !strings.Contains(p.text, expected) {
				t.Errorf("%s lacks %q: %s", kind, expected, p.text)
			}
		}
	}
}

func TestGraphHasEveryPosition(t *testing.T) {
	t.Parallel()
	for diskCount, expected := 0, 1; diskCount <= 7; diskCount, expected = diskCount+1, expected*3 {
		if actual := drawPicture(t, "", strconv.Itoa(diskCount), "--as", "graph").counts["circle"]; actual != expected {
			t.Errorf("%d disks have %d nodes, expected %d", diskCount, actual, expected)
		}
	}
}

// The pictures of the manual come from the directives in towers/pictures.go.
func TestManualPicturesAreCurrent(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile("towers/pictures.go")
	requireNoError(t, err)
	pictureCount := 0
	for line := range strings.Lines(string(source)) {
		command, isPicture := strings.CutPrefix(strings.TrimSpace(line), "//go:generate go run . ")
		if !isPicture {
			continue
		}
		args, path, _ := strings.Cut(command, " -o ")
		cmd := exec.Command("towers", strings.Fields(args)...)
		cmd.Dir = "towers"
		expected, err := cmd.Output()
		requireNoError(t, err)
		if actual, err := os.ReadFile("towers/" + path); string(actual) != string(expected) {
			t.Errorf("%s is stale: run go generate ./... (%v)", path, err)
		}
		pictureCount++
	}
	if pictureCount == 0 {
		t.Error("found no pictures")
	}
}
