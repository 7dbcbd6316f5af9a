package summary

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
)

var setting = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:export|const|let|var|final|static|public|private) )*["']?([A-Za-z_][\w.-]*)["']?(?:: \w+)? ?[:=] ?("[^"]*"|'[^']*'|[\w./-]+)[,;]?$`)
})

// changedValues finds the values that change in one kind of file: in source,
// constants and tables of defaults; in config, any setting.
func (f *facts) changedValues(kind classify.Kind) []string {
	var items []string
	var secrets func() map[string]bool
	add := func(key, before, after string) {
		words := splitWords(key)
		last := words[max(len(words)-1, 0):]
		ownVersion := slices.Equal(last, []string{"version"}) && len(words) <= 2 && !slices.Contains(words, "min")
		bookkeeping := ownVersion || slices.ContainsFunc(words, func(word string) bool {
			return slices.Contains([]string{"rev", "revision", "sha", "sha256", "checksum"}, word)
		})
		switch {
		case bookkeeping, unquote(before) == unquote(after):
		case secrets()[unquote(before)], secrets()[unquote(after)]:
			items = append(items, name(key)+secretChange)
		default:
			items = append(items, name(key)+valueChange(key, before, after, "nothing"))
		}
	}
	for _, file := range f.change.Files {
		isConfig := file.Kind == classify.Config && !classify.IsCI(file.Path) && !manifest.Supported(file.Path) && !strings.HasPrefix(file.Path, ".")
		if file.Kind != kind || kind == classify.Config && !isConfig || f.withholds(file) || file.Added == 0 || file.Removed == 0 || file.Size() > largestContext {
			continue
		}
		secrets = sync.OnceValue(func() map[string]bool { return secretsIn(f.change, file) })
		constants := map[string]bool{}
		for _, constant := range file.Constants {
			constants[bundle.ShortName(constant.Name)] = true
			if max(len(constant.Before), len(constant.After)) <= 40 {
				add(constant.Name, constant.Before, constant.After)
			}
		}
		for _, hunk := range file.Hunks {
			inDefaults := isConfig || strings.Contains(strings.ToLower(hunk.Section), "default")
			for _, value := range replacedValues(hunk) {
				named := value.Name == strings.ToUpper(value.Name) || strings.Contains(strings.ToLower(value.Name), "default")
				if (inDefaults || named) && !constants[value.Name] && (isConfig || isLiteral(value.Before) && isLiteral(value.After)) {
					add(value.Name, value.Before, value.After)
				}
			}
		}
	}
	return items
}

// replacedValues finds "name = value" lines that a hunk replaces in place.
func replacedValues(hunk diff.Hunk) []bundle.ConstantChange {
	const longestLine = 160
	var changes []bundle.ConstantChange
	removed := map[string]string{}
	for mark, line := range hunk.Lines() {
		if mark == ' ' {
			clear(removed)
		}
		if mark == ' ' || mark == '+' && len(removed) == 0 || len(line) > longestLine || !bytes.ContainsAny(line, ":=") {
			continue
		}
		match := setting().FindSubmatch(bytes.TrimSpace(line))
		if match == nil {
			continue
		}
		key, value := string(match[1]), string(match[2])
		if before, seen := removed[key]; mark == '-' && seen {
			removed[key] = "" // repeated, so it cannot be paired
		} else if mark == '-' {
			removed[key] = value
		} else if before != "" && before != value {
			changes = append(changes, bundle.ConstantChange{Name: key, Before: before, After: value})
			delete(removed, key)
		}
	}
	return changes
}

func isLiteral(value string) bool {
	return strings.ContainsAny(value[:1], `"'0123456789-`) || strings.Contains(" true false none null nil ", " "+strings.ToLower(value)+" ")
}
