package ledger

import (
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/identity"
)

// Command is a shell command that prints a person's committed lines in a clone of one repository.
type Command struct {
	Repo    string `json:"repo"`
	Command string `json:"command"`
}

// logOptions follows the authors in a command. A user's settings could otherwise change the sum.
const logOptions = " --no-merges --no-mailmap --basic-regexp --diff-algorithm=myers --numstat -M --format= "

// Commands returns the command for each author in a history. personOf tells who a signature is.
func Commands[Person comparable](h *history.History, personOf func(identity.Signature) Person) map[Person]string {
	const tipLength = 12
	signatures := map[Person]map[identity.Signature]bool{}
	tips := map[Person]map[string]bool{}
	// An address will do for an author, unless several people use it.
	users := map[string]Person{}
	shared := map[string]bool{}
	for _, commit := range slices.Concat(h.Commits, h.Late) {
		if commit.IsMerge() {
			continue
		}
		person := personOf(commit.Author)
		if signatures[person] == nil {
			signatures[person] = map[identity.Signature]bool{}
			tips[person] = map[string]bool{}
		}
		signatures[person][commit.Author] = true
		tips[person][commit.Tip[:tipLength]] = true
		if user, used := users[commit.Author.Email]; used && user != person {
			shared[commit.Author.Email] = true
		}
		users[commit.Author.Email] = person
	}
	commands := map[Person]string{}
	for person := range signatures {
		authors := map[string]bool{}
		for signature := range signatures[person] {
			authors[authorOption(signature, shared[signature.Email])] = true
		}
		commands[person] = "git log " + joinSorted(authors) + logOptions + joinSorted(tips[person]) +
			" | awk '{n += $1} END {print n + 0}'"
	}
	return commands
}

// patternEscaper leaves dots, which match themselves too, so that an address stays readable.
var patternEscaper = strings.NewReplacer(`\`, `\\`, `[`, `\[`, `*`, `\*`, `^`, `\^`, `$`, `\$`)

func authorOption(author identity.Signature, byName bool) string {
	pattern := "<" + patternEscaper.Replace(author.Email) + ">"
	if byName {
		pattern = "^" + patternEscaper.Replace(author.Name) + " *" + pattern
	}
	return "--author='" + strings.ReplaceAll(pattern, "'", `'\''`) + "'"
}

func joinSorted(words map[string]bool) string {
	return strings.Join(slices.Sorted(maps.Keys(words)), " ")
}

// MaskAuthors returns the command with mask applied to its names and addresses.
func (c Command) MaskAuthors(mask func(string) string) string {
	end := max(0, strings.LastIndex(c.Command, logOptions))
	return mask(c.Command[:end]) + c.Command[end:]
}
