package declared

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

var (
	versionPattern    = text.LazyRegexp(`\d+(?:\.\d+)+(?:[-.]?(?:alpha|beta|rc|dev|pre|a|b)[.\d]*)?`)
	unreleasedPattern = text.LazyRegexp(`(?i)unreleased|not (?:yet )?released|upcoming|in development|` +
		`latest changes|-dev\b|snapshot|\b(?:tbd|tba|next|wip)\b`)
	// creditsPattern matches a heading over names or links rather than changes.
	creditsPattern = text.LazyRegexp(`(?i)contributors|\bthanks\b|thank you|credits|acknowledg|committers|sponsors|` +
		`checksums|^\W*(?:authors|links|downloads?|contents|table of contents)\W*$`)
	introductionPattern = text.LazyRegexp(`(?i)^(?:in )?this (?:is an? )?(?:\S+ ){0,2}(?:release|version)\b`)
	// boilerplatePattern matches a paragraph about the changelog or the release itself.
	boilerplatePattern = text.LazyRegexp(`(?i)^(?:released?\b[^.]{0,30}\d{4}|release date|unreleased|` +
		`full (?:change ?log|diff)|(?:many |special )?thanks|all notable changes|no (?:\w+ )?changes|nothing\b|` +
		`(?:none|n/a|tbd)\W*$|\S+ v?\d[\w.-]*$|https?://\S+$|[\d\W]+$|\d+ total changes|:::|!!!)|` +
		`keep a changelog|semantic versioning`)
)

// readChangelogs returns the entries that a change adds to its changelogs, in the files' order.
func readChangelogs(changes *code.Diff, withholds func(*code.File) bool) ([]*draft, []report.Omission) {
	var logs []*changelogFile
	var omissions []report.Omission
	old := &oldEntries{all: newIndex(), editable: newIndex()}
	for _, file := range changes.Files {
		isOwn := file.Kind != classify.Vendored && file.Kind != classify.Test
		if !isOwn || !isChangelog(file.Path) || withholds != nil && withholds(file) {
			continue
		}
		log, err := readChangelogFile(changes, file)
		if err != nil {
			reason := "not read as a changelog: " + text.OneLine(err.Error())
			omissions = append(omissions, report.Omission{Subject: file.Path, Reason: reason})
			continue
		}
		// What one file loses, another may gain: fragments are joined, and old releases archived.
		log.isPast = log.pastVersions(len(changes.Commits))
		old.remember(log, log.before.entries)
		logs = append(logs, log)
	}
	var drafts []*draft
	for _, log := range logs {
		if !log.isAboutReleases() {
			continue
		}
		for _, e := range log.after.entries {
			if log.after.touchesAny(e) && !log.isPast[versionOf(e.headings)] {
				drafts = append(drafts, old.newIn(log, e)...)
			}
		}
	}
	return drafts, omissions
}

func (s changelogSide) touchesAny(e entry) bool {
	return s.touches(e) || slices.ContainsFunc(e.children, s.touchesAny)
}

// isAboutReleases tells a changelog from a page that only has a name like one, such as history.md.
func (log *changelogFile) isAboutReleases() bool {
	namesRelease := func(s string) bool { return versionPattern().MatchString(s) || unreleasedPattern().MatchString(s) }
	return !log.isWhole || inFragmentFolder(log.Path) || namesRelease(log.Path) ||
		strings.Contains(strings.ToLower(path.Base(log.Path)), "change") ||
		path.Dir(log.Path) == "." || slices.ContainsFunc(log.after.headings, namesRelease)
}

// versionOf returns the version in the outermost heading that has one, or "".
func versionOf(headings []string) string {
	for _, title := range headings {
		title, _, _ = strings.Cut(title, "](")
		if version := versionPattern().FindString(title); version != "" {
			return version
		}
		if unreleasedPattern().MatchString(title) {
			break
		}
	}
	return ""
}

// pastVersions returns the versions that were released before the change. What it writes
// under them corrects the record, and does not describe the change.
func (log *changelogFile) pastVersions(commits int) map[string]bool {
	versions := versionsIn(log.before.headings)
	// A new file with more releases than the change has commits tells the project's history.
	if all := versionsIn(log.after.headings); log.Status == diff.Added && len(all) > max(commits, 1) {
		versions = all
	}
	if len(versions) == 0 {
		return nil
	}
	isPast := map[string]bool{}
	for _, version := range versions {
		isPast[version] = true
	}
	// Notes for the next release are often written under its number, at one end of the file.
	delete(isPast, slices.MaxFunc([]string{versions[0], versions[len(versions)-1]}, compareVersions))
	for _, title := range log.before.headings {
		if unreleasedPattern().MatchString(title) {
			delete(isPast, versionOf([]string{title}))
		}
	}
	for _, e := range log.before.entries {
		if !e.isItem && len(e.paragraphs) == 1 && len(e.paragraphs[0]) < 40 &&
			unreleasedPattern().MatchString(e.paragraphs[0]) {
			delete(isPast, versionOf(e.headings))
		}
	}
	return isPast
}

func versionsIn(headings []string) []string {
	var versions []string
	for _, title := range headings {
		if version := versionOf([]string{title}); version != "" {
			versions = append(versions, version)
		}
	}
	return versions
}

func compareVersions(a, b string) int {
	return slices.CompareFunc(strings.Split(a, "."), strings.Split(b, "."), func(x, y string) int {
		return cmp.Or(len(x)-len(y), strings.Compare(x, y))
	})
}

// oldEntries are those that a change takes out of its changelogs, or edits.
type oldEntries struct {
	all *index
	// editable leaves out past releases. A new entry is no rewording of theirs, however alike.
	editable *index
}

func (old *oldEntries) remember(log *changelogFile, entries []entry) {
	for _, e := range entries {
		if !log.before.touchesAny(e) {
			continue
		}
		if d := draftOfEntry(log.Path, e); d != nil && log.before.touches(e) {
			old.all.add(d)
			if !log.isPast[versionOf(e.headings)] {
				old.editable.add(d)
			}
		}
		old.remember(log, e.children)
	}
}

// newIn returns the entry if it is new, and otherwise those of its children that are.
func (old *oldEntries) newIn(log *changelogFile, e entry) []*draft {
	if !log.after.touchesAny(e) {
		return nil
	}
	if log.after.touches(e) {
		d := draftOfEntry(log.Path, e)
		if d == nil {
			return nil
		}
		if !old.has(d) {
			return []*draft{d}
		}
	}
	var drafts []*draft
	for _, child := range e.children {
		drafts = append(drafts, old.newIn(log, child)...)
	}
	return drafts
}

// has reports whether an entry was there before, in these or nearly these words.
// An entry that gains a warning is new.
func (old *oldEntries) has(d *draft) bool {
	const reworded = 0.6
	earlier := cmp.Or(old.all.same(d), old.editable.nearest(d, reworded), old.misspelt(d))
	if earlier == nil {
		return false
	}
	return earlier.Is(Breaking) == d.Is(Breaking) && earlier.Is(Security) == d.Is(Security) || !d.isWarning()
}

// misspelt returns the old entry that differs from d by a typo, which in a short one changes many of its words.
func (old *oldEntries) misspelt(d *draft) *draft {
	const maxBytes, maxTypos = 80, 2
	earlier := old.editable.nearest(d, 0.1)
	if earlier == nil || len(d.key) > maxBytes || text.Distance(d.key, earlier.key) > maxTypos {
		return nil
	}
	return earlier
}

// draftOfEntry words and classifies an entry. It returns nil for one that tells of no change.
func draftOfEntry(file string, e entry) *draft {
	parts := plainParts(e.whole())
	headings := plainParts(e.headings)
	if len(parts) == 0 || slices.ContainsFunc(headings, isCredits) {
		return nil
	}
	if (!e.isItem || len(parts[0]) < 20) && boilerplatePattern().MatchString(parts[0]) && !namesAdvisory(parts[0]) {
		return nil
	}
	d := newDraft(parts[0], FromChangelog)
	d.Path = file
	d.Line = e.line
	d.isProse = !e.isItem
	if len(headings) > 0 {
		d.Heading = text.Shorten(strings.TrimSuffix(headings[len(headings)-1], ":"), 100)
	}
	d.addDetails(parts[1:])
	d.classify(labelOfHeadings(headings))
	isIntroduction := e.introducesList || d.isGuess && introductionPattern().MatchString(d.Text)
	if d.isProse && isIntroduction && !d.isWarning() && d.Kind != Internal {
		d.Kind = Other
		d.Chore = ""
	}
	if d.Text == "" || d.isProse && d.Kind == Other && len(strings.Fields(d.Text)) < 3 {
		return nil
	}
	return d
}

func isCredits(heading string) bool {
	return len(strings.Fields(heading)) <= 5 && creditsPattern().MatchString(heading)
}
