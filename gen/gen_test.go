package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedFilesAreFresh(t *testing.T) {
	t.Parallel()
	config, err := readSettings(settingsPath)
	if err != nil {
		t.Fatal(err)
	}
	files, err := render(config)
	if err != nil {
		t.Fatal(err)
	}
	for name, expected := range files {
		actual, err := os.ReadFile(filepath.Join("../tables", name))
		if err != nil || !bytes.Equal(actual, expected) {
			t.Errorf("%s is stale (read error: %v); run go generate ./...", name, err)
		}
	}
}

func TestLargerCapExtendsTheTable(t *testing.T) {
	t.Parallel()
	for disks := minCap; disks < 18; disks++ {
		if !bytes.HasPrefix(packSources(disks+1), packSources(disks)) {
			t.Errorf("the table for %d disks does not start the next one", disks)
		}
	}
}

func TestBadSettings(t *testing.T) {
	t.Parallel()
	for text, expected := range map[string]string{
		"":              "cap must be set",
		"cap = 99":      "cap must be set",
		"cap = many":    "not an integer",
		"# x\nsize = 3": `:2: unknown setting "size"`,
	} {
		path := filepath.Join(t.TempDir(), "go.generate")
		err := os.WriteFile(path, []byte(text), 0o600)
		if err != nil {
			t.Fatal(err)
		}
		_, err = readSettings(path)
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: actual %v, expected %q", text, err, expected)
		}
	}
}
