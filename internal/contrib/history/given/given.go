// Package given tells, by evidence, which files a team was given or had generated.
//
// No one sign decides, since people's own files bear copied headers and stand in folders
// of any name. A file must have arrived whole, be hardly edited since, and show further signs.
// The package sees no git: only which files came together, and how much they were worked on.
package given

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/recount/internal/text"
)

// Verdict is what a file turned out to be.
type Verdict uint8

// The verdicts.
const (
	Own Verdict = iota
	Vendored
	Generated
)

// File is a file as it was when a commit created it.
type File struct {
	Path string
	Clues
	// Lines counts the code that it came with. It is 0 for a file that earns no credit anyway.
	Lines int
	// Art is true for a picture, a sound, or what an engine's editor saved.
	Art bool
	// Edits is what was done to it afterwards, under any name.
	Edits   *Edits
	Verdict Verdict

	// foreign is true if its notice names no member, and is not one that the team puts on its own files.
	foreign bool
	// confined is true if most files with that notice came together with this one.
	confined bool
	// old is true if that notice is dated well before the file came.
	old bool
}

// Edits counts the later commits that wrote code in a file, and their lines.
type Edits struct{ Commits, Lines int }

// Arrival is the files that one commit created.
type Arrival struct {
	Year    int
	Subject string
	Files   []*File
}

// isWorkedOn tells development from the odd fix that a library needs.
func (f *File) isWorkedOn() bool {
	return f.Lines > 0 && (f.Edits.Lines*5 > f.Lines || f.Edits.Commits >= 3 && f.Edits.Lines*20 > f.Lines)
}

// A sign is worth some points, and it takes enough of them to call something given.
const (
	hint   = 1
	sign   = 2
	enough = 4
)

// bulkLines is more code than people write before they first commit it.
const bulkLines = 3000

func points(worth int, holds bool) int {
	if holds {
		return worth
	}
	return 0
}

// Judge sets the Verdict of each file. Arrivals come oldest first.
// names holds the names and accounts of those who committed.
func Judge(arrivals []Arrival, names []string) {
	members := newMembers(names)
	markForeign(arrivals, members)
	judgeFolders(arrivals, members)
	for _, arrival := range arrivals {
		judgeSites(arrival)
		judgeBatch(arrival, members)
		judgeSingles(arrival, members)
	}
}

// saysGiven matches the subject of a commit whose author says that its files are not theirs.
var saysGiven = text.LazyRegexp(`(?i)\b((starter|provided|given|supplied|distribution) (code|files)|handouts?|` +
	`third.party|(course|lab|assignment) template|(cloned|vendored)( \S+){0,3} (lib|library|libraries|sdk))\b`)

// judgeBatch finds code from elsewhere that came without a folder of its own: several files with
// notices that come with no other commit, or much code that its committer calls given.
func judgeBatch(arrival Arrival, members members) {
	const minFiles, minLines = 5, 500
	var noticed, untouched []*File
	lines := 0
	for _, file := range arrival.Files {
		if file.Lines == 0 || file.Marks&Skeleton != 0 || members.namedIn(file.Notice) {
			continue
		}
		if file.foreign && file.confined {
			noticed = append(noticed, file)
		}
		if !file.isWorkedOn() {
			untouched = append(untouched, file)
			lines += file.Lines
		}
	}
	if len(noticed) >= minFiles {
		markVendored(noticed)
	}
	if len(untouched) >= minFiles && lines >= minLines && saysGiven().MatchString(arrival.Subject) {
		markVendored(untouched)
	}
}

func markVendored(files []*File) {
	for _, file := range files {
		file.Verdict = Vendored
	}
}

// judgeSingles judges files one by one, and then the headers and sources that go with those that were given.
func judgeSingles(arrival Arrival, members members) {
	vendors, paths := map[string]bool{}, map[string]bool{}
	var open []*File
	for _, file := range arrival.Files {
		paths[file.Path] = true
		if file.Verdict == Vendored && file.foreign && file.Notice != "" {
			vendors[file.holder()] = true
		}
		if file.Verdict == Own && file.Lines > 0 && file.Marks&Skeleton == 0 && !file.isWorkedOn() &&
			!members.namedIn(file.Notice) {
			open = append(open, file)
		}
	}
	for _, file := range open {
		extension := path.Ext(file.Path)
		if paths[strings.TrimSuffix(file.Path, extension)+".min"+extension] {
			file.Verdict = Vendored
		} else {
			file.Verdict = judgeFile(file, vendors[file.holder()])
		}
	}
	units := map[string]bool{}
	for _, file := range arrival.Files {
		if file.Verdict == Vendored && file.foreign {
			units[file.unit()] = true
		}
	}
	for _, file := range open {
		if file.Verdict == Own && file.unit() != "" && units[file.unit()] {
			file.Verdict = Vendored
		}
	}
}

// unit is the name that a file of C or C++ shares with its header, or "".
func (f *File) unit() string {
	stem, extension, _ := strings.Cut(path.Base(f.Path), ".")
	if stem == "main" || !slices.Contains([]string{"c", "cc", "cpp", "h", "hpp"}, extension) {
		return ""
	}
	return stem
}

// judgeFile weighs the signs of a single file that was hardly edited.
func judgeFile(file *File, vendorIsKnown bool) Verdict {
	const longFile, hugeFile = 300, 500
	extension := strings.ToLower(path.Ext(file.Path))
	if extension == ".html" { // people fill a theme's pages before they first commit them
		return Own
	}
	if file.Marks&Generator != 0 && (file.Lines >= longFile || file.Edits.Commits == 0 && file.foreign) {
		return Generated
	}
	released := file.Marks&Released != 0
	// Nobody gives a page's script or style sheet a version and a home page, unless to publish it.
	isForBrowser := slices.Contains([]string{".js", ".css", ".scss", ".less"}, extension)
	total := points(sign, file.foreign) + points(sign, released) + points(sign, released && isForBrowser) +
		points(sign, file.foreign && vendorIsKnown) +
		points(sign, isInLibraryFolder(file.Path) && isCopiedAsFiles(extension)) +
		points(hint, file.Lines >= hugeFile) + points(hint, file.Lines >= bulkLines) +
		points(hint, file.foreign && file.old) +
		points(hint, file.foreign && file.confined && file.Marks&SelfNamed != 0)
	if total >= enough || file.Marks&Stock != 0 || file.isScriptLibrary() {
		return Vendored
	}
	return Own
}

// predates reports whether the notice's latest year is well before that in which the file came.
func (f *File) predates(arrivedIn int) bool {
	years := year().FindAllString(f.Notice, -1)
	return len(years) > 0 && slices.Max(years) < strconv.Itoa(arrivedIn-1)
}

// holder is the first line of the notice, without what differs between one maker's files.
func (f *File) holder() string {
	first, _, _ := strings.Cut(f.Notice, "\n")
	isFiller := func(word string) bool {
		return slices.Contains([]string{"c", "copy", "copyright", "all", "rights", "reserved", "h", "center"}, word)
	}
	return strings.Join(slices.DeleteFunc(words(first), isFiller), " ")
}

func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) })
}

// markForeign finds the notices that say something. One that is on many of the files that the
// team works on, as a template's or a framework's is, says nothing.
func markForeign(arrivals []Arrival, members members) {
	// Files go by their names, since a library is often committed again in another place.
	type usage struct {
		names           map[string]bool
		files, workedOn int
	}
	byHolder := map[string]*usage{}
	licensed := make([]map[string][]*File, len(arrivals))
	for i, arrival := range arrivals {
		licensed[i] = map[string][]*File{}
		for _, file := range arrival.Files {
			file.old = file.predates(arrival.Year)
			// Xcode signs each new file for its user, whose name need not be the one in git.
			isNewlySigned := strings.Contains(file.Notice, "created by") && !file.old
			namesOthers := file.Notice != "" && !members.namedIn(file.Notice) && !isNewlySigned
			// A bare name may be a member's nickname, but not if it is dated years before.
			isClaimed := file.Marks&Licensed != 0 || file.old
			if !isClaimed || file.Lines == 0 || !namesOthers {
				continue
			}
			holder := file.holder()
			licensed[i][holder] = append(licensed[i][holder], file)
			if byHolder[holder] == nil {
				byHolder[holder] = &usage{names: map[string]bool{}}
			}
			used := byHolder[holder]
			used.names[path.Base(file.Path)] = true
			used.files++
			used.workedOn += points(1, file.isWorkedOn() && file.Marks&Skeleton == 0)
		}
	}
	for _, inArrival := range licensed {
		for holder, files := range inArrival {
			used := byHolder[holder]
			for _, file := range files {
				file.foreign = used.workedOn*3 <= used.files
				file.confined = len(files)*3 >= len(used.names)*2
			}
		}
	}
}

// members holds the words of the team's names and accounts.
type members map[string]bool

// commonWords stand in accounts' names and in notices alike.
var commonWords = []string{
	"the", "and", "team", "user", "users", "admin", "root", "github", "name", "your", "author", "com", "dev", "inc",
	"software", "project", "group", "bot", "all", "code", "web", "mit", "for", "actions", "action",
}

func newMembers(names []string) members {
	found := members{}
	for _, name := range names {
		for _, word := range words(name) {
			if len(word) >= 3 && !slices.Contains(commonWords, word) {
				found[word] = true
			}
		}
	}
	return found
}

// namedIn also finds an account that is two words of the notice run together.
func (m members) namedIn(notice string) bool {
	previous := ""
	for _, word := range words(notice) {
		if m[word] || m[previous+word] || previous != "" && m[previous[:1]+word] && len(word) > 3 {
			return true
		}
		previous = word
	}
	return false
}
