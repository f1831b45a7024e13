// These tests build the four programs and run them as users do.
package cmd_test

import (
	"errors"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain builds the programs, unless TOWERS_PROGRAMS names a directory that has them. That serves
// emulated systems, which have no compiler.
func TestMain(m *testing.M) {
	bin := os.Getenv("TOWERS_PROGRAMS")
	if bin == "" {
		bin = buildPrograms()
		defer func() { _ = os.RemoveAll(bin) }()
	}
	if err := os.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH")); err != nil {
		log.Panic(err)
	}
	m.Run()
}

func buildPrograms() (directory string) {
	directory, err := os.MkdirTemp("", "towers-test")
	if err != nil {
		log.Fatal(err)
	}
	out, err := exec.Command("go", "build", "-o", directory, "./...").CombinedOutput()
	if err != nil {
		log.Fatalf("%v\n%s", err, out)
	}
	return directory
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestScripts(t *testing.T) {
	t.Parallel()
	// The test cache tracks only the files that the test itself accesses.
	requireNoError(t, filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".go" {
			_, err = os.Stat(path)
		}
		return err
	}))
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// status CODE PROGRAM ARG... expects an exit status other than 0.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				err := ts.Exec(args[1], args[2:]...)
				exit, ok := errors.AsType[*exec.ExitError](err)
				if !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
					ts.Fatalf("actual %v, expected exit status %s", err, args[0])
				}
			},
			// write FILE TEXT writes text with Go's escapes.
			"write": func(ts *testscript.TestScript, _ bool, args []string) {
				text, err := strconv.Unquote(`"` + args[1] + `"`)
				ts.Check(err)
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
			},
		},
	})
}
