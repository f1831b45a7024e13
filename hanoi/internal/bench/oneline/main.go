// Oneline prints one line. No Go program that uses package os ends sooner.
package main

import "os"

func main() {
	_, err := os.Stdout.WriteString("A C\n")
	if err != nil {
		os.Exit(1)
	}
}
