// Package feature names a team's work by what was built: its routes, screens, modules and report
// sections, then its files. Work that goes by the same name is one feature. A commit's subject or
// branch gives a name only as far as the code bears it out.
package feature

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history/graph"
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

// Place is one part of a file. All the changes to it must share one Place, since Group keeps what it finds out there.
type Place struct {
	File File
	// Part is the zero value for lines that are in none, or are no longer in the file.
	Part Part
	// Prose is true in a document.
	Prose bool

	facts *fileFacts
	// lines sums its changes, and topic is what the place alone says of them.
	lines float64
	topic *topic
}

// Change is what one person wrote in one commit, in one place.
type Change struct {
	*Place
	Commit *graph.Commit
	// Writer is the person's name, which is unique.
	Writer string
	Lines  float64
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
	// folderFiles counts the changed files below each folder.
	folderFiles map[File]int
	// known holds the topics of files, folders and routes, by key.
	known map[string]topic
	// topics and groupOf are parallel to changes.
	topics  []*topic
	groupOf []*group
	groups  map[string]*group
}

// fileFacts is what is worked out once for a file.
type fileFacts struct {
	// own is the topic of its name, and folder that of a folder small enough to be about one thing.
	own, folder topic
	lines       float64
	// symbols holds the stems of its parts' names, once they are needed.
	symbols map[string]bool
	// plain says only what kind of file it is, once that is needed.
	plain *topic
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
		folderFiles: map[File]int{},
		known:       map[string]topic{},
		topics:      make([]*topic, len(changes)),
		groups:      map[string]*group{},
	}
	g.readFiles()
	for i, change := range changes {
		if change.topic == nil {
			change.topic = g.topicByPlace(change.Place)
		}
		g.topics[i] = change.topic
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
	return g.groupOf[change].root().feature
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
	writers, repos := map[string]bool{}, map[string]bool{}
	for _, change := range g.changes {
		if !writers[change.Writer] {
			writers[change.Writer] = true
			g.addWriter(change.Writer)
		}
		if file := change.File; change.facts == nil {
			if g.files[file] == nil {
				g.files[file] = &fileFacts{}
				if !repos[file.Repo] {
					repos[file.Repo] = true
					g.addProject(file.Repo)
				}
				if !change.Prose {
					files = append(files, file)
				}
			}
			change.facts = g.files[file]
		}
		change.facts.lines += change.Lines
		change.lines += change.Lines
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

// topicByPlace goes by where a change is. It returns an empty topic if that says nothing.
func (g *Grouping) topicByPlace(place *Place) *topic {
	facts := place.facts
	if facts.own.key != "" && place.Part.Kind != Section && place.Part.Kind != Route {
		return &facts.own
	}
	isLarge := place.lines >= minPartLines
	var candidates []topic
	switch place.Part.Kind {
	case Section:
		hasNoName := !place.Prose && facts.own.key == ""
		if isLarge && (facts.lines >= longDocumentLines || hasNoName) {
			candidates = append(candidates, g.ofSection(place.Part.Name, place.File.Path))
		}
	case Route:
		segments := g.ofRoute(place.Part.Name)
		for _, segment := range slices.Backward(segments) {
			candidates = append(candidates, g.known[segment.key])
		}
		candidates = slices.Concat(candidates, []topic{facts.own}, segments)
	case Function, Class:
		function := g.ofFunction(place.Part.Name)
		candidates = append(candidates, g.knownIn(function), facts.folder)
		if isLarge {
			candidates = append(candidates, function)
		}
	}
	switch {
	case place.Prose && facts.lines >= minPartLines:
		candidates = append(candidates, g.ofDocument(place.File.Path), leftoverTopic(Documentation))
	case place.Prose:
		candidates = append(candidates, leftoverTopic(Documentation))
	}
	return new(firstTopic(append(candidates, facts.own, facts.folder)...))
}

func firstTopic(candidates ...topic) topic {
	for _, t := range candidates {
		if t.key != "" {
			return t
		}
	}
	return topic{}
}

// mainTopic is what most of a commit's named code is about. Its topic is nil if there is no such thing.
type mainTopic struct {
	*topic
	lines float64
}

func (g *Grouping) mainTopics() map[*graph.Commit]mainTopic {
	// first gives each commit's first named change, and next the one after each, or 0. Both count from 1.
	first, next := map[*graph.Commit]int32{}, make([]int32, len(g.changes)+1)
	for i, change := range slices.Backward(g.changes) {
		if !change.Prose && g.topics[i].key != "" {
			next[i+1], first[change.Commit] = first[change.Commit], int32(i+1)
		}
	}
	main := make(map[*graph.Commit]mainTopic, len(first))
	for commit, n := range first {
		var largest mainTopic
		var total float64
		lines := map[string]float64{}
		for ; n != 0; n = next[n] {
			t, added := g.topics[n-1], g.changes[n-1].Lines
			total += added
			sum := lines[t.key] + added
			lines[t.key] = sum
			if sum > largest.lines {
				largest = mainTopic{t, sum}
			}
		}
		if largest.lines > total/2 && len(lines) <= maxFeatureFiles {
			main[commit] = largest
		}
	}
	return main
}

// topicByCommit names work in a file that many features pass through, such as urls.py or main.c.
func (g *Grouping) topicByCommit(change Change, main mainTopic) *topic {
	if main.topic != nil && main.lines >= change.Lines/2 && main.stems != nil {
		return main.topic
	}
	facts := change.facts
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
		return new(said)
	}
	if facts.plain == nil {
		facts.plain = new(leftoverTopic(plainName(change.File.Path)))
	}
	return facts.plain
}
