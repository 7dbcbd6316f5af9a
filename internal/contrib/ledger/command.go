package ledger

import (
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/text"
)

// Command is a shell command that prints a person's committed lines in a clone of one repository.
type Command struct {
	Repo    string `json:"repo"`
	Command string `json:"command"`
}

const tipLength = 12

// logOptions follows the authors in a command. A user's settings could otherwise change the sum.
const logOptions = " --no-merges --no-mailmap --basic-regexp --diff-algorithm=myers --numstat -M --format= "

// Commands returns the command for each person who has commits, merges aside, in one repository.
func Commands[Person comparable](commits map[Person][]*graph.Commit, refs *graph.Refs) map[Person]string {
	signatures := map[Person]map[identity.Signature]bool{}
	tips := map[Person]map[string]bool{}
	// An address will do for an author, unless several people use it.
	users := map[string]Person{}
	shared := map[string]bool{}
	for person, own := range commits {
		ownSignatures, ownTips := map[identity.Signature]bool{}, map[string]bool{}
		for _, commit := range own {
			if !commit.IsMerge() {
				ownSignatures[commit.Author], ownTips[commit.Tip[:tipLength]] = true, true
			}
		}
		for signature := range ownSignatures {
			signatures[person], tips[person] = ownSignatures, ownTips
			if user, used := users[signature.Email]; used && user != person {
				shared[signature.Email] = true
			}
			users[signature.Email] = person
		}
	}
	requests := requestHeads(refs)
	commands := map[Person]string{}
	for person := range signatures {
		authors := map[string]bool{}
		for signature := range signatures[person] {
			authors[authorOption(signature, shared[signature.Email])] = true
		}
		commands[person] = fetchCommand(tips[person], requests) + "git log " + joinSorted(authors) + logOptions +
			joinSorted(tips[person]) + " | awk '{n += $1} END {print n + 0}'"
	}
	return commands
}

// requestHeads gives the ref of each tip that is the head of a pull request, and of no branch.
func requestHeads(refs *graph.Refs) map[string]string {
	heads := map[string]string{}
	for _, request := range refs.Requests {
		heads[request.Commit[:tipLength]] = request.Ref
	}
	for _, branch := range slices.Concat([]graph.Ref{refs.Default}, refs.Branches) {
		delete(heads, branch.Commit[:tipLength])
	}
	return heads
}

// fetchCommand fetches those of the tips that an ordinary clone lacks. It is empty if there are none.
func fetchCommand(tips map[string]bool, requests map[string]string) string {
	needed := map[string]bool{}
	for tip := range tips {
		if ref := requests[tip]; ref != "" {
			needed[quoted(ref)] = true
		}
	}
	if len(needed) == 0 {
		return ""
	}
	return "git fetch -q origin " + joinSorted(needed) + "; "
}

// accountNumber starts a GitHub noreply address. The login will do, and students' pages hide long numbers.
var accountNumber = text.LazyRegexp(`^<\d+(\+[^@]+@users\.noreply\.github\.com>)$`)

// patternEscaper leaves dots, which match themselves too, so that an address stays readable.
var patternEscaper = strings.NewReplacer(`\`, `\\`, `[`, `\[`, `*`, `\*`, `^`, `\^`, `$`, `\$`)

func authorOption(author identity.Signature, byName bool) string {
	pattern := "<" + patternEscaper.Replace(author.Email) + ">"
	if byName {
		pattern = "^" + patternEscaper.Replace(author.Name) + " *" + pattern
	}
	return "--author=" + quoted(accountNumber().ReplaceAllString(pattern, "$1"))
}

func quoted(word string) string {
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func joinSorted(words map[string]bool) string {
	return strings.Join(slices.Sorted(maps.Keys(words)), " ")
}

// MaskAuthors returns the command with mask applied to its names and addresses.
func (c Command) MaskAuthors(mask func(string) string) string {
	end := max(0, strings.LastIndex(c.Command, logOptions))
	start := max(0, strings.Index(c.Command[:end], "git log "))
	return c.Command[:start] + mask(c.Command[start:end]) + c.Command[end:]
}
