// Gen writes the generated files: package tables, and a copy of package message. It imports nothing
// of this module, so it still runs when they are missing or broken.
//
// "go generate ./..." runs it in the tables directory.
package main

import (
	"log"
	"os"
)

const settingsPath = "../go.generate"

func main() {
	log.SetFlags(0)
	log.SetPrefix("gen: ")
	config, err := readSettings(settingsPath)
	if err != nil {
		log.Fatal(err)
	}
	files, err := render(config)
	if err != nil {
		log.Fatal(err)
	}
	for name, source := range files {
		if err := os.WriteFile(name, source, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
