//go:build unix

package cmd_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Each page is followed as a reader would: a whole program is saved under its name,
// and each console command must print what the page shows.
func TestDocumentedExamples(t *testing.T) {
	t.Parallel()
	pages, err := filepath.Glob("../docs/*.md")
	requireNoError(t, err)
	clone, err := filepath.Abs("..")
	requireNoError(t, err)
	exampleCount := 0
	for _, page := range append(pages, "../README.md") {
		text, err := os.ReadFile(page)
		requireNoError(t, err)
		dir := filepath.Join(t.TempDir(), "demo")
		requireNoError(t, os.Mkdir(dir, 0o700))
		requireNoError(t, os.Symlink(clone, filepath.Join(dir, "..", "towers")))
		for _, block := range regexp.MustCompile("(?s)```(go|python|js|console)\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
			name := ""
			if comment := regexp.MustCompile(`^(?:#|//) (\w+\.\w+)\n`).FindStringSubmatch(block[2]); comment != nil {
				name = comment[1]
			}
			if strings.HasPrefix(block[2], "package main") {
				name = "main.go"
			}
			if name != "" {
				requireNoError(t, os.WriteFile(filepath.Join(dir, name), []byte(block[2]), 0o600))
			}
			for _, example := range regexp.MustCompile(`(?m)^\$ `).Split(block[2], -1)[1:] {
				line, expected, _ := strings.Cut(example, "\n")
				var stderr strings.Builder
				cmd := exec.Command("sh", "-c", line)
				cmd.Dir, cmd.Stderr = dir, &stderr
				actual, _ := cmd.Output()
				if string(actual) != expected || cmd.ProcessState.ExitCode() > 1 {
					t.Errorf("%s: %s\n%s%s", page, line, actual, &stderr)
				}
				exampleCount++
			}
		}
	}
	if exampleCount == 0 {
		t.Error("found no examples")
	}
}
