package declared

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
	"example.com/recount/internal/source/surface/setting"
	"example.com/recount/internal/text"
)

var toolSettingsPattern = text.LazyRegexp(`^(?:Makefile|[Jj]ustfile|Taskfile\.ya?ml|tox\.ini|noxfile\.py|mypy\.ini|` +
	`renovate\.json5?|codecov\.ya?ml|CODEOWNERS|(?:eslint|prettier|jest|vitest|playwright)\.config\.\w+)$`)

// choreOfPath returns the routine work that a file belongs to, or "" if it is part of the product.
func choreOfPath(file string) Chore {
	kind := classify.Path(file)
	switch {
	case kind == classify.Test:
		return Tests
	case classify.IsCI(file), strings.HasPrefix(file, ".github/") && kind != classify.Docs:
		return Build
	case kind == classify.Lock, kind == classify.Vendored, manifest.Supported(file):
		return Dependencies
	case setting.IsTranslation(file):
		return Translations
	case kind == classify.Docs, isChangelog(file):
		return Docs
	case toolSettingsPattern().MatchString(path.Base(file)):
		return Build
	case strings.HasPrefix(file, ".") && !strings.HasPrefix(path.Base(file), ".env"):
		return Maintenance // the settings of editors and linters
	}
	return ""
}

// choreOfPaths returns the routine work that most of the files belong to, or "" if
// any is part of the product.
func choreOfPaths(paths []string) Chore {
	counts := map[Chore]int{}
	var commonest Chore
	for _, file := range paths {
		chore := choreOfPath(file)
		if chore == "" {
			return ""
		}
		counts[chore]++
		// A changelog's entry or a document comes with any sort of work.
		if commonest == "" || chore != Docs && (commonest == Docs || counts[chore] > counts[commonest]) {
			commonest = chore
		}
	}
	if counts[Dependencies] > 0 {
		return Dependencies
	}
	return commonest
}

// countPaths counts the product's files, and the tests and documents that support them.
func countPaths(paths []string) (product, supporting int) {
	const enough = 200
	for _, file := range paths[:min(len(paths), enough)] {
		switch choreOfPath(file) {
		case "":
			product++
		case Tests, Docs:
			supporting++
		}
	}
	return product, supporting
}

// weighPaths corrects a commit's kind by the files that it changes: "Fix the login"
// is a chore if it changes only tests.
func (d *draft) weighPaths() {
	chore := choreOfPaths(d.paths)
	switch {
	case chore == "", d.Kind == Breaking:
	case chore == Dependencies:
		// A manifest also holds the platforms and the packaging, which users do notice.
		isPlatform := minimumPattern().MatchString(d.sentence) || slices.Contains(lettersOf(d.sentence), "support")
		isRoutine := d.isGuess && d.Kind != Fixed && d.Chore != Release && !isPlatform &&
			!ownVersionPattern().MatchString(d.sentence)
		if d.Kind == Security {
			d.Chore = Dependencies
		} else if isRoutine {
			d.Kind = Internal
			d.Chore = Dependencies
		}
	case d.Kind == Internal && d.Chore != Maintenance:
	case d.Kind == Security && chore == Build:
		// A pipeline can be attacked too.
	case d.isGuess, d.Kind == Security, d.Kind == Internal, chore == Tests:
		d.Kind = Internal
		d.Chore = chore
	}
}
