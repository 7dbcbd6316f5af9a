package narrate

import (
	"context"
	"fmt"
	"slices"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

// promptFiles is the files' part of the two prompts.
type promptFiles struct {
	forSummary, forArchitecture string
	entries                     []*entry
	omissions                   []report.Omission
}

// fitFiles fits every file into room bytes, in as much detail as that allows.
func fitFiles(ctx context.Context, in *Input, model *llm.Client, room int) (promptFiles, error) {
	p := promptFiles{entries: newEntries(in)}
	listed := p.entries
	folders := ""
	// A committed node_modules has more names than anybody wants to pay for.
	nameOnly := slices.DeleteFunc(slices.Clone(listed), func(e *entry) bool { return !e.file.ByNameOnly() })
	if sizeOf(nameOnly) > room/2 {
		listed = slices.DeleteFunc(slices.Clone(listed), func(e *entry) bool { return e.file.ByNameOnly() })
		folders = byFolder(nameOnly, room/8)
		p.omitNames(len(nameOnly))
	}
	room -= len(folders)
	if !showOutlines(listed, outlineSize, room) {
		notes, err := p.takeNotesInChunks(ctx, in, model, listed, room)
		p.forSummary = notes + llm.Data("folders", byFolder(listed, min(room-len(notes), room/4))+folders)
		p.forArchitecture = p.forSummary
		return p, err
	}
	addDetail(listed, room)
	p.forSummary = llm.Data("files", joinEntries(listed)+folders)
	p.forArchitecture = llm.Data("files", shortenForArchitecture(listed)+folders)
	return p, nil
}

// shortenForArchitecture shortens the files for the architecture request, which has the facts
// to go by, so that a change is not paid for twice. Tests and documents go by name, and
// the rest get a quarter of their size, or their outlines if those are longer.
func shortenForArchitecture(entries []*entry) string {
	const minBytes = 3000
	shorter := make([]*entry, len(entries))
	for i, e := range entries {
		shorter[i] = new(*e)
		shorter[i].showName()
		if e.file.Kind == classify.Test || e.file.Kind == classify.Docs {
			shorter[i].maxShown = ByName
		}
	}
	room := sizeOf(entries)
	showOutlines(shorter, outlineSize, room)
	addDetail(shorter, min(room, max(room/4, minBytes)))
	for i, e := range shorter {
		if e.shown == InFull {
			entries[i].shown = InFull
		}
	}
	return joinEntries(shorter)
}

func (p *promptFiles) omitNames(count int) {
	p.omissions = append(p.omissions, report.Omission{
		Subject: fmt.Sprintf("the names of %s", text.Count(count, "file")),
		Reason:  "too many to list, so the model was given their folders and counts",
	})
}
