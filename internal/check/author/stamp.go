package author

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"example.com/recount/internal/check/rule"
)

// codeStamp precedes the hash of a compiled script's code, on its second line.
// Committed files depend on it, so it may not change.
const codeStamp = "# recount: code "

// withStamps returns a rule's script under the hashes of its prose and its code.
func withStamps(r *rule.Rule, code string) string {
	_, code, _ = strings.Cut(r.Stamp(code), "\n")
	return r.Stamp(codeStamp + codeHash(code) + " (delete both lines to keep this script by hand)\n" + code)
}

// codeHash leaves out the white space that editors add to the ends of lines.
func codeHash(code string) string {
	hash := sha256.New()
	for line := range strings.Lines(code) {
		line = strings.TrimRight(line, " \t\r\n")
		if line != "" {
			fmt.Fprintln(hash, line)
		}
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// editedByHand reports whether a compiled script differs from what compile wrote.
func editedByHand(script string) bool {
	_, rest, found := strings.Cut(script, codeStamp)
	recorded, code, _ := strings.Cut(rest, "\n")
	return found && !strings.HasPrefix(recorded, codeHash(code))
}
