package student

import (
	"cmp"
	"slices"

	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/course"
)

// Code is a file, or some of its lines, by writer.
type Code struct {
	Repo, Path string
	Blocks     []Block
}

// Block is neighbouring lines that one commit wrote.
type Block struct {
	Commit  string
	Writers []string
	// Fate is empty for code that is credited, and otherwise says what the lines are.
	Fate string
	// Via is the commit that moved, copied or reformatted them, if any, and ViaAuthor made it.
	Via, ViaAuthor string
	Lines          []Line
}

// Line is one line of a file.
type Line struct {
	Number int
	Text   string
}

// NewCode returns what the team's students may see of a file. The listing may be later than the report.
func NewCode(report *course.TeamReport, listing ledger.Listing) Code {
	names, ids := NamesOf(report), newIDHider(report.People)
	for _, bot := range report.Bots {
		names[bot.Name] = bot.Name
	}
	// Who moved or reformatted a line changes no credit, and would cut the file into pieces on a phone.
	listing.Lines = each(listing.Lines, func(line ledger.Line) ledger.Line {
		line.Via, line.ViaAuthor = "", ""
		return line
	})
	return newCode(listing, ids, func(name string) string { return cmp.Or(names[name], "Somebody else") })
}

// NewCodeForStaff is NewCode with the report's names, with ids, and with who moved each line.
func NewCodeForStaff(listing ledger.Listing) Code {
	return newCode(listing, idHider{}, func(name string) string { return name })
}

func newCode(listing ledger.Listing, ids idHider, rename func(string) string) Code {
	code := Code{Repo: listing.Repo, Path: listing.Path}
	var first ledger.Line
	for i, line := range listing.Lines {
		adjacent := i > 0 && listing.Lines[i-1].Number == line.Number-1
		if !adjacent || line.Text != "" && !alike(first, line) {
			first = line
			block := Block{Commit: line.Commit, Writers: each(line.Writers, rename), Via: line.Via}
			if line.Fate != ledger.Credited {
				block.Fate = ledger.Label(line.Fate)
			}
			if line.Via != "" {
				block.ViaAuthor = rename(line.ViaAuthor)
			}
			code.Blocks = append(code.Blocks, block)
		}
		block := &code.Blocks[len(code.Blocks)-1]
		block.Lines = append(block.Lines, Line{line.Number, ids.inText(line.Text)})
	}
	return code
}

func alike(a, b ledger.Line) bool {
	return a.Commit == b.Commit && a.Via == b.Via && a.Fate == b.Fate && slices.Equal(a.Writers, b.Writers)
}
