// Empty does nothing. No Go program starts and ends sooner.
package main

func main() {}
