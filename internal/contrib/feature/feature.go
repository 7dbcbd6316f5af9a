// Package feature names a team's work by what was built: its routes, screens, modules and report
// sections, then its files. Work that goes by the same name is one feature. A commit's subject or
// branch gives a name only as far as the code bears it out.
package feature

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/pseudonym"
)

// The features that any project may have.
const (
	// Documentation is prose that has no name of its own.
	Documentation = "documentation"
	Setup         = "project set-up"
	// Other is the code that is too small to name, in a project with many features.
	Other = "other code"
)

const (
	// maxFeatureFiles bounds the folders and the commits that are taken to be about one thing.
	maxFeatureFiles = 12
	// A function, route, section or document needs minPartLines to be a feature by itself.
	minPartLines = 15
	// A topic of less than minorLines may be counted with another.
	minorLines = 25
	// A document or notebook goes by its sections from this size on.
	longDocumentLines = 100
)

// File names a file in one of the team's repositories.
type File struct {
	Repo, Path string
}

// Change is what one person wrote in one commit, in one file or one part of it.
type Change struct {
	File File
	// Part is the zero value for lines that are in none, or are no longer in the file.
	Part   Part
	Commit *history.Commit
	// Writer is the person's name, which is unique.
	Writer string
	Lines  float64
	// Prose is true in a document.
	Prose bool
}

// Feature is work that goes by one name.
type Feature struct {
	Name string
	// Within holds the features that it is a kind of, as "login form" is of "login".
	Within []*Feature
	// Leftover is true for what remains of some kind of file, such as "styles", once the rest has been named.
	Leftover bool
}

// Grouping holds the features of one team.
type Grouping struct {
	vocabulary
	changes []Change
	parts   func(File) []Part
	files   map[File]*fileFacts
	// partLines sums the changes of each part, and folderFiles counts the changed files below each folder.
	partLines   map[filePart]float64
	folderFiles map[File]int
	// known holds the topics of files, folders and routes, by key.
	known map[string]topic
	// topics is parallel to changes.
	topics []topic
	groups map[string]*group
}

type filePart struct {
	file File
	part Part
}

// fileFacts is what is worked out once for a file.
type fileFacts struct {
	// own is the topic of its name, and folder that of a folder small enough to be about one thing.
	own, folder topic
	lines       float64
	// symbols holds the stems of its parts' names, once they are needed.
	symbols map[string]bool
}

// Group finds the feature of each change. parts gives those of a file's latest version.
// No name holds a word in which masker finds a person.
func Group(changes []Change, parts func(File) []Part, masker *pseudonym.Masker) *Grouping {
	g := &Grouping{
		vocabulary: vocabulary{
			masker: masker, project: map[string]bool{}, initials: map[string]bool{}, isPerson: map[string]bool{},
		},
		changes:     changes,
		parts:       parts,
		files:       map[File]*fileFacts{},
		partLines:   map[filePart]float64{},
		folderFiles: map[File]int{},
		known:       map[string]topic{},
		topics:      make([]topic, len(changes)),
		groups:      map[string]*group{},
	}
	g.readFiles()
	byPart := map[filePart]topic{}
	for i, change := range changes {
		place := filePart{change.File, change.Part}
		if _, done := byPart[place]; !done {
			byPart[place] = g.topicByPlace(change)
		}
		g.topics[i] = byPart[place]
	}
	mainTopics := g.mainTopics()
	for i, change := range changes {
		if g.topics[i].key == "" {
			g.topics[i] = g.topicByCommit(change, mainTopics[change.Commit])
		}
	}
	g.join(mainTopics)
	return g
}

// Of returns the feature of the change with that index.
func (g *Grouping) Of(change int) *Feature {
	return g.groups[g.topics[change].key].root().feature
}

// OfUnchanged returns the feature that a file without changes belongs to by its name, or nil.
func (g *Grouping) OfUnchanged(file File) *Feature {
	t := g.ofFile(file.Path)
	if t.key == "" {
		t, _ = g.ofFolder(file.Path)
	}
	for _, key := range t.within() {
		if found := g.groups[key]; found != nil {
			return found.root().feature
		}
	}
	return nil
}

func (g *Grouping) readFiles() {
	var files []File
	writers := map[string]bool{}
	for _, change := range g.changes {
		if !writers[change.Writer] {
			writers[change.Writer] = true
			g.addWriter(change.Writer)
		}
		file := change.File
		if g.files[file] == nil {
			g.files[file] = &fileFacts{}
			g.addProject(file.Repo)
			if !change.Prose {
				files = append(files, file)
			}
		}
		g.files[file].lines += change.Lines
		g.partLines[filePart{file, change.Part}] += change.Lines
	}
	for _, file := range files {
		for folder := path.Dir(file.Path); folder != "." && folder != "/"; folder = path.Dir(folder) {
			g.folderFiles[File{file.Repo, folder}]++
		}
	}
	// The package that holds most of the code is named for the product.
	for folder, count := range g.folderFiles {
		if name := path.Base(folder.Path); count > maxFeatureFiles && 3*count > 2*len(files) {
			g.project[strings.Join(wordsOf(name), "")] = true
		}
	}
	for _, file := range files {
		facts := g.files[file]
		if facts.own = g.ofFile(file.Path); facts.own.key != "" {
			g.addKnown(facts.own)
		} else if t, folder := g.ofFolder(file.Path); g.folderFiles[File{file.Repo, folder}] <= maxFeatureFiles {
			facts.folder = t
			g.addKnown(t)
		}
	}
}

func (g *Grouping) addKnown(t topic) {
	if t.stems != nil {
		t.words = slices.DeleteFunc(slices.Clone(t.words), func(word string) bool {
			return !slices.Contains(t.stems, stem(word))
		})
		g.known[t.key] = t
	}
}

// knownIn returns the longest topic of a file or folder that t holds.
func (g *Grouping) knownIn(t topic) topic {
	for _, key := range t.within() {
		if known, found := g.known[key]; found {
			return known
		}
	}
	return topic{}
}

// topicByPlace goes by where a change is. It returns no topic if that says nothing.
func (g *Grouping) topicByPlace(change Change) topic {
	facts := g.files[change.File]
	isLarge := g.partLines[filePart{change.File, change.Part}] >= minPartLines
	var candidates []topic
	switch change.Part.Kind {
	case Section:
		hasNoName := !change.Prose && facts.own.key == ""
		if isLarge && (facts.lines >= longDocumentLines || hasNoName) {
			candidates = append(candidates, g.ofSection(change.Part.Name, change.File.Path))
		}
	case Route:
		segments := g.ofRoute(change.Part.Name)
		for _, segment := range slices.Backward(segments) {
			candidates = append(candidates, g.known[segment.key])
		}
		candidates = slices.Concat(candidates, []topic{facts.own}, segments)
	case Function, Class:
		function := g.ofFunction(change.Part.Name)
		candidates = append(candidates, facts.own, g.knownIn(function), facts.folder)
		if isLarge {
			candidates = append(candidates, function)
		}
	}
	switch {
	case change.Prose && facts.lines >= minPartLines:
		candidates = append(candidates, g.ofDocument(change.File.Path), leftoverTopic(Documentation))
	case change.Prose:
		candidates = append(candidates, leftoverTopic(Documentation))
	}
	return firstTopic(append(candidates, facts.own, facts.folder)...)
}

func firstTopic(candidates ...topic) topic {
	for _, t := range candidates {
		if t.key != "" {
			return t
		}
	}
	return topic{}
}

// mainTopic is what most of a commit's named code is about.
type mainTopic struct {
	topic
	lines float64
}

func (g *Grouping) mainTopics() map[*history.Commit]mainTopic {
	byCommit := map[*history.Commit][]int{}
	for i, change := range g.changes {
		if !change.Prose && g.topics[i].key != "" {
			byCommit[change.Commit] = append(byCommit[change.Commit], i)
		}
	}
	main := map[*history.Commit]mainTopic{}
	for commit, changes := range byCommit {
		var largest mainTopic
		var total float64
		lines := map[string]float64{}
		for _, i := range changes {
			t := g.topics[i]
			total += g.changes[i].Lines
			lines[t.key] += g.changes[i].Lines
			if lines[t.key] > largest.lines {
				largest = mainTopic{t, lines[t.key]}
			}
		}
		if largest.lines > total/2 && len(lines) <= maxFeatureFiles {
			main[commit] = largest
		}
	}
	return main
}

// topicByCommit names work in a file that many features pass through, such as urls.py or main.c.
func (g *Grouping) topicByCommit(change Change, main mainTopic) topic {
	if main.lines >= change.Lines/2 && main.stems != nil {
		return main.topic
	}
	facts := g.files[change.File]
	if facts.symbols == nil {
		var symbols []string
		for _, part := range g.parts(change.File) {
			symbols = append(symbols, part.Name)
		}
		facts.symbols = stemsOf(symbols...)
	}
	said := g.describedBy(change.Commit, facts.symbols)
	if known := g.knownIn(said); known.key != "" || change.Lines < minPartLines {
		said = known
	}
	if said.key != "" {
		return said
	}
	return leftoverTopic(plainName(change.File.Path))
}
