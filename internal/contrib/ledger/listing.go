package ledger

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/git"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

// Listing is a file of the default branch, by writer.
type Listing struct {
	Team string `json:"team"`
	Repo string `json:"repo"`
	Path string `json:"path"`
	// Excluded is the reason why the file earns no credit, or empty. Such a file has no Lines.
	Excluded string `json:"excluded"`
	Lines    []Line `json:"lines"`
}

// Line is one line of a Listing.
type Line struct {
	Number int `json:"line"`
	// Commit first wrote the line. Writers have its credit or, if it earns none, made that commit.
	Commit  string   `json:"commit"`
	Writers []string `json:"writers"`
	Fate    string   `json:"fate"`
	// Via is the later commit that moved, copied or reformatted it, if any, and ViaAuthor made that one.
	Via       string `json:"via"`
	ViaAuthor string `json:"via_author"`
	// Text has its secrets masked.
	Text string `json:"text"`
}

// Judge says what a report makes of a history.
type Judge interface {
	// Author returns the name of a commit's author.
	Author(*graph.Commit) string
	// Fate returns the fate of some lines, and who has the credit for them.
	Fate(*history.Work) (fate string, holders []string)
}

// FindFiles returns the file of that path. If there is none, it returns those whose paths end with it,
// which may include the repository's name, and those that it matches as a folder or glob.
func FindFiles(h *history.History, repo, wanted string) []history.File {
	wanted = path.Clean(strings.ReplaceAll(wanted, `\`, "/"))
	if i := slices.IndexFunc(h.Files, func(file history.File) bool { return file.Path == wanted }); i >= 0 {
		return h.Files[i : i+1]
	}
	return slices.DeleteFunc(slices.Clone(h.Files), func(file history.File) bool {
		endsWithIt := strings.HasSuffix("/"+repo+"/"+file.Path, "/"+wanted)
		return wanted != "." && !endsWithIt && !filefilter.Matches(wanted, file.Path)
	})
}

// List returns some of a history's files by writer. It leaves Team and Repo to the caller.
func List(repo *git.Repo, h *history.History, files []history.File, judge Judge) ([]Listing, error) {
	surviving := map[graph.PathID][]*history.Work{}
	for i := range h.Work {
		if work := &h.Work[i]; work.Fate == history.Surviving {
			surviving[work.Path] = append(surviving[work.Path], work)
		}
	}
	var listings []Listing
	for _, file := range files {
		listing := Listing{Path: file.Path, Excluded: file.Excluded}
		if file.Excluded == "" {
			content, err := repo.Blob(file.Blob, filefilter.SizeLimit(file.Path))
			if err != nil {
				return nil, err
			}
			listing.Lines = listLines(h, file, content, surviving[file.ID], judge)
		}
		listings = append(listings, listing)
	}
	return listings, nil
}

func listLines(h *history.History, file history.File, content []byte, surviving []*history.Work, judge Judge) []Line {
	texts := maskedLines(file.Path, string(filefilter.Text(file.Path, content)))
	countedAt := map[int32]*history.Work{}
	for _, work := range surviving {
		if h.Blob(work) == file.Blob {
			for _, at := range h.At(work) {
				countedAt[at] = work
			}
		}
	}
	var lines []Line
	for i, traced := range h.Lines(file) {
		line := describe(h, traced, countedAt[int32(i)], judge)
		line.Number = i + 1
		line.Text = strings.TrimRight(texts[i], "\r")
		lines = append(lines, line)
	}
	return lines
}

// describe takes the Work that is counted at the line's place, which may be nil.
func describe(h *history.History, traced history.Line, counted *history.Work, judge Judge) Line {
	line := Line{Fate: history.BlankLines}
	first := traced.Commit
	switch {
	case counted != nil:
		first = h.Commits[counted.Commit]
		line.Fate, line.Writers = judge.Fate(counted)
	case traced.Origin != nil:
		first = h.Commits[traced.Origin.Commit]
		line.Fate, _ = judge.Fate(traced.Work)
		_, line.Writers = judge.Fate(traced.Origin)
	case traced.Work != nil:
		line.Fate, line.Writers = judge.Fate(traced.Work)
		// The line is in several places, and counts in another.
		if traced.Work.Fate == history.Surviving && Earns(line.Fate) {
			line.Fate = Copied
		}
	}
	line.Commit = first.ID
	unknown := traced.Work != nil && traced.Work.Fate == history.Unknown && counted == nil
	if len(line.Writers) == 0 && !unknown {
		line.Writers = []string{judge.Author(first)}
	}
	if first != traced.Commit {
		line.Via = traced.Commit.ID
		line.ViaAuthor = judge.Author(traced.Commit)
	}
	return line
}

// maskedLines hides secrets, and keeps each line at its number.
func maskedLines(file, content string) []string {
	content = text.Valid(content)
	masked := strings.Split(secret.MaskFile(file, content), "\n")
	if len(masked) == strings.Count(content, "\n")+1 {
		return masked
	}
	// A secret of several lines became one mask.
	kept := map[string]bool{}
	for _, line := range masked {
		kept[line] = true
	}
	lines := strings.Split(content, "\n")
	for i, line := range lines {
		if !kept[line] {
			lines[i] = secret.Placeholder
		}
	}
	return lines
}
