package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// A smaller table would slow down printing, and a larger one compilation.
const minCap, maxCap = 8, 24

type settings struct {
	cap int // disks in the move table
}

// readSettings reads "name = value" lines; # starts a comment.
func readSettings(path string) (settings, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return settings{}, err
	}
	var config settings
	for i, line := range strings.Split(string(text), "\n") {
		line, _, _ = strings.Cut(line, "#")
		name, value, _ := strings.Cut(line, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		switch name {
		case "":
		case "cap":
			config.cap, err = strconv.Atoi(value)
			if err != nil {
				return settings{}, fmt.Errorf("%s:%d: cap %q is not an integer", path, i+1, value)
			}
		default:
			return settings{}, fmt.Errorf("%s:%d: unknown setting %q", path, i+1, name)
		}
	}
	if config.cap < minCap || config.cap > maxCap {
		return settings{}, fmt.Errorf("%s: cap must be set from %d to %d", path, minCap, maxCap)
	}
	return config, nil
}
