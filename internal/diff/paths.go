package diff

import (
	"strconv"
	"strings"

	"example.com/recount/internal/text"
)

const devNull = "/dev/null"

// headerName splits a --- or +++ line into the name and what follows its tab.
func headerName(line string) (name, stamp string) {
	name, stamp, found := strings.Cut(line[min(len(line), 4):], "\t")
	if !found {
		name = strings.TrimRight(name, " ")
		if at := spacedStamp().FindStringIndex(name); at != nil {
			name, stamp = name[:at[0]], strings.TrimSpace(name[at[0]:])
		}
	}
	return unquoted(name), stamp
}

// spacedStamp is what follows a name whose tab became spaces, as when a diff is copied from
// a terminal: a date as GNU or BSD diff writes it, or Subversion's note.
var spacedStamp = text.LazyRegexp(` +(\d{4}-\d\d-\d\d \d\d:\d\d(:\d\d(\.\d+)?)?( [+-]\d\d:?\d\d)?` +
	`|[A-Z][a-z]{2} [A-Z][a-z]{2} +\d\d? \d\d:\d\d:\d\d \d{4}( [+-]\d{4})?` +
	`|\((revision \d+|working copy|nonexistent)\))$`)

// prefixPairs are the prefixes that git gives two files that it compares outside a
// repository. The second pair is that of diff.mnemonicPrefix, and -R swaps them.
var prefixPairs = [][2]string{{"a/", "b/"}, {"1/", "2/"}, {"b/", "a/"}, {"2/", "1/"}}

// cutPrefixes takes one of prefixPairs off two names, and reports whether they had one.
func cutPrefixes(oldName, newName string) (oldPath, newPath string, found bool) {
	for _, pair := range prefixPairs {
		oldPath, isOld := strings.CutPrefix(oldName, pair[0])
		newPath, isNew := strings.CutPrefix(newName, pair[1])
		if isOld && isNew {
			return oldPath, newPath, true
		}
	}
	return oldName, newName, false
}

// unquoted undoes git's C-style quoting. Unlike strconv.Unquote, it keeps
// bytes that are not UTF-8.
func unquoted(name string) string {
	if len(name) < 2 || name[0] != '"' || name[len(name)-1] != '"' {
		return name
	}
	var out []byte
	for rest := name[1 : len(name)-1]; rest != ""; {
		if rest[0] != '\\' {
			out = append(out, rest[0])
			rest = rest[1:]
			continue
		}
		value, _, tail, err := strconv.UnquoteChar(rest, '"')
		if err != nil {
			return name
		}
		out = append(out, byte(value))
		rest = tail
	}
	return string(out)
}

// gitPath finds the path of a file that was not renamed. names is the rest of
// the "diff --git" line; the other two come from the --- and +++ lines.
func (p *parser) gitPath(names, oldName, newName string) string {
	if oldName == "" || oldName == devNull || newName == devNull {
		oldName, newName = splitNames(strings.TrimRight(names, "\t"), " ")
	}
	if shared := sharedPath(oldName, newName); shared != "" {
		oldRoot, newRoot, found := cutPrefixes(strings.TrimSuffix(oldName, shared), strings.TrimSuffix(newName, shared))
		if found && oldRoot != newRoot {
			p.oldRoot = oldRoot
			p.newRoot = newRoot
			p.noIndex = true
		}
		return shared
	}
	return withoutStandardPrefix(oldName, newName)
}

// splitNames cuts two names that may themselves hold the separator, at the
// index where they share the longest path.
func splitNames(names, separator string) (oldName, newName string) {
	const maxTries = 256
	best := -1
	from := 0
	for range maxTries {
		i := strings.Index(names[from:], separator)
		if i < 0 {
			break
		}
		left := unquoted(names[:from+i])
		right := unquoted(names[from+i+len(separator):])
		score := 2 * len(sharedPath(left, right))
		if strings.HasPrefix(right, "b/") || strings.HasPrefix(right, "2/") {
			score++
		}
		if score > best {
			oldName = left
			newName = right
			best = score
		}
		from += i + 1
	}
	if best < 0 {
		return names, names
	}
	return oldName, newName
}

// sharedPath is the path that two names end in. What comes before it is their
// prefixes, whichever those are, so no prefix needs to be known.
func sharedPath(a, b string) string {
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	shared := a[len(a)-n:]
	whole := func(name string) bool { return n == len(name) || name[len(name)-1-n] == '/' }
	if whole(a) && whole(b) {
		return shared
	}
	if i := strings.IndexAny(shared, "/:"); i >= 0 {
		return strings.TrimLeft(shared[i+1:], "/")
	}
	return ""
}

// withoutStandardPrefix names the new one of two unrelated files, as compared
// by diff -u or git diff --no-index.
func withoutStandardPrefix(oldName, newName string) string {
	_, newPath, _ := cutPrefixes(oldName, newName)
	return newPath
}

// trimRoots takes the compared folders off the paths of git diff --no-index.
// Only a file that is on both sides shows which they are.
func (p *parser) trimRoots() {
	if !p.noIndex {
		return
	}
	for _, file := range p.files {
		switch file.Status {
		case Modified:
		// gitPath has trimmed it.
		case Removed:
			file.Path = strings.TrimPrefix(file.Path, p.oldRoot)
		default:
			file.Path = strings.TrimPrefix(file.Path, p.newRoot)
			file.OldPath = strings.TrimPrefix(file.OldPath, p.oldRoot)
		}
	}
}
