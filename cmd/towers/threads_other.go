//go:build !linux

package main

func limitThreads() {}
