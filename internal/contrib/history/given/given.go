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
	// Edits is what was done to it afterwards, under any name.
	Edits   *Edits
	Verdict Verdict

	// foreign is true if its notice names no member, and is not one that the team puts on its own files.
	foreign bool
}

// Edits counts the later commits that wrote code in a file, and their lines.
type Edits struct{ Commits, Lines int }

// Arrival is the files that one commit created.
type Arrival struct {
	Year  int
	Files []*File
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
		vendors := map[string]bool{}
		for _, file := range arrival.Files {
			if file.Verdict == Vendored && file.foreign && file.Notice != "" {
				vendors[file.holder()] = true
			}
		}
		for _, file := range arrival.Files {
			if file.Verdict == Own && file.Lines > 0 && !file.isWorkedOn() && !members.namedIn(file.Notice) {
				file.Verdict = judgeFile(file, arrival.Year, vendors[file.holder()])
			}
		}
	}
}

// judgeFile weighs the signs of a single file that was hardly edited.
func judgeFile(file *File, arrivedIn int, vendorIsKnown bool) Verdict {
	const longFile, hugeFile = 300, 1000
	extension := strings.ToLower(path.Ext(file.Path))
	if file.Marks&Skeleton != 0 || extension == ".html" {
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
		points(hint, file.Lines >= hugeFile) + points(hint, file.foreign && file.predates(arrivedIn))
	if total >= enough {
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
	type usage struct{ files, workedOn int }
	byHolder := map[string]usage{}
	var licensed []*File
	for _, arrival := range arrivals {
		for _, file := range arrival.Files {
			if file.Marks&Licensed == 0 || file.Lines == 0 || members.namedIn(file.Notice) {
				continue
			}
			licensed = append(licensed, file)
			used := byHolder[file.holder()]
			used.files++
			used.workedOn += points(1, file.isWorkedOn() && file.Marks&Skeleton == 0)
			byHolder[file.holder()] = used
		}
	}
	for _, file := range licensed {
		used := byHolder[file.holder()]
		file.foreign = used.workedOn*3 <= used.files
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
