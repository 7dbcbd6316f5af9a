// Recount reads git and says what a change does, whether it follows the rules,
// and who did what.
package main

import "example.com/recount/internal/cli"

func main() {
	cli.Main()
}
