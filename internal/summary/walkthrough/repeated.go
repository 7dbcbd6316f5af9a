package walkthrough

import (
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

const (
	// minRepeats is how many files must share an edit for it to count as repeated.
	minRepeats = 4
	// maxRepeatedBytes is the largest diff of one file that is compared with others.
	maxRepeatedBytes = 32 << 10
)

// groupRepeatedEdits finds the files that get one and the same edit, as in a rename. The first
// of them keeps its role, so that the edit is read once, and the rest become repeated.
func groupRepeatedEdits(entries []*entry) []Group {
	byEdit := map[string][]*entry{}
	var edits []string
	for _, e := range entries {
		if e.role.skim || e.withheld || e.file.Status != diff.Modified || e.file.Size() > maxRepeatedBytes {
			continue
		}
		edit := editOf(e)
		if edit != "" && byEdit[edit] == nil {
			edits = append(edits, edit)
		}
		byEdit[edit] = append(byEdit[edit], e)
	}
	var groups []Group
	for _, edit := range edits {
		alike := byEdit[edit]
		if len(alike) < minRepeats {
			continue
		}
		sample := max(slices.IndexFunc(alike, func(e *entry) bool { return e.role == productCode }), 0)
		first := alike[sample]
		rest := slices.Delete(alike, sample, sample+1)
		first.addNote("The same edit is made in " + text.Count(len(rest), "other file") + ".")
		for _, e := range rest {
			e.role = repeated
		}
		groups = append(groups, newGroup("The same edit as in "+fact.Code(first.Path), true, rest))
	}
	return groups
}

var token = text.LazyRegexp(`[\pL\pN_]+|\S`)

// editOf lists the words and signs that a file loses and gains. It is "" if any hunk only
// reorders or indents, since two such edits need have nothing in common.
func editOf(e *entry) string {
	changed := map[string]bool{}
	for _, hunk := range e.file.Hunks {
		balance := map[string]int{}
		for mark, line := range hunk.Lines() {
			if mark == ' ' {
				continue
			}
			for _, word := range token().FindAll(line, -1) {
				if mark == '+' {
					balance[string(word)]++
				} else {
					balance[string(word)]--
				}
			}
		}
		maps.DeleteFunc(balance, func(_ string, count int) bool { return count == 0 })
		if len(balance) == 0 {
			return ""
		}
		for word, count := range balance {
			if count > 0 {
				changed["+"+word] = true
			} else {
				changed["-"+word] = true
			}
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(changed)), " ")
}
