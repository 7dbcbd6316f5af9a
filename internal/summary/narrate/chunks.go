package narrate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/summary/prose"
)

const (
	maxChunks = 12
	// The bounds of the note on one chunk, in bytes. A shorter one would say nothing.
	minNoteBytes = 200
	maxNoteBytes = 900
	bytesPerWord = 7
)

// takeNotesInChunks has the fast model take notes on files whose outlines do not fit
// in one request. The notes fit in three quarters of room.
func (p *promptFiles) takeNotesInChunks(
	ctx context.Context, in *Input, model *llm.Client, entries []*entry, room int,
) (string, error) {
	notesRoom := room * 3 / 4
	for _, e := range entries {
		e.showName()
	}
	count := chunkCount(in, model, notesRoom)
	if count == 0 {
		return p.withoutNotes(entries, notesRoom), nil
	}
	chunkSize := usableBytes(model.RequestTokens())
	// Files are not split, so each chunk may end short by one outline.
	capacity := count * max(chunkSize-2*outlineSize, chunkSize/3)
	entries = p.keepWithin(entries, capacity)
	showShortOutlines(entries, capacity)
	chunks := splitIntoChunks(entries, chunkSize)

	const noteOverhead = len("Part 10: \n") + 8
	noteSize := min(notesRoom/len(chunks)-noteOverhead, maxNoteBytes)
	notes := make([]string, len(chunks))
	group, ctx := errgroup.WithContext(ctx)
	for i, chunk := range chunks {
		group.Go(func() error {
			note, err := askForNote(ctx, model, i+1, chunk, noteSize)
			notes[i] = fmt.Sprintf("Part %d: %s", i+1, strings.TrimSpace(truncate(note, noteSize)))
			return err
		})
	}
	err := group.Wait()
	return llm.Data("notes on the parts", strings.Join(notes, "\n")), err
}

func askForNote(ctx context.Context, model *llm.Client, number int, chunk []*entry, size int) (string, error) {
	words := size / bytesPerWord
	request := llm.Request{
		Label:     fmt.Sprintf("piece %02d", number),
		Fast:      true,
		System:    systemPrompt(chunkPrompt, words),
		User:      llm.Data("files", joinEntries(chunk)) + "\nNow write your notes on this part.",
		MaxTokens: answerTokens(words),
	}
	note, err := model.AskText(ctx, request, prose.NewCleaner("").Paragraph)
	if errors.Is(err, llm.ErrDryRun) {
		// A placeholder as long as a real note keeps the token estimate true.
		return strings.Repeat("(the fast model's note) ", size), nil
	}
	return note, err
}

// keepWithin drops the least important entries until the rest fit in capacity.
func (p *promptFiles) keepWithin(entries []*entry, capacity int) []*entry {
	if sizeOf(entries) <= capacity {
		return entries
	}
	var kept []*entry
	for _, e := range byImportance(entries) {
		capacity -= len(e.text)
		if capacity < 0 {
			break
		}
		kept = append(kept, e)
	}
	p.omitNames(len(entries) - len(kept))
	slices.SortFunc(kept, func(a, b *entry) int { return a.index - b.index })
	return kept
}

// chunkCount bounds the chunks by the run's budget, by the room for their
// notes, and by a sixth of the diff, so that a large diff stays cheap.
func chunkCount(in *Input, model *llm.Client, notesRoom int) int {
	size := 0
	for _, file := range in.Changes.Files {
		size += file.Size() + 4*len(file.Path) + 50 // with git's header
	}
	request := model.RequestTokens()
	const minTokens = 32_000
	byDiffSize := max(max(size/llm.BytesPerToken/6, minTokens)/request, 1)
	byBudget := writingTokens(model)/request - 2 // the two sections need a request each
	byRoom := notesRoom / minNoteBytes
	return max(min(maxChunks, byDiffSize, byBudget, byRoom), 0)
}

// withoutNotes is the last resort, for a budget that allows no chunks.
func (p *promptFiles) withoutNotes(entries []*entry, room int) string {
	if sizeOf(entries) > room {
		p.omitNames(len(entries))
		return ""
	}
	showShortOutlines(entries, room)
	return llm.Data("files", joinEntries(entries))
}

// showShortOutlines prefers short outlines of all files to longer ones of some.
func showShortOutlines(entries []*entry, room int) {
	const minOutlineSize = 200
	share := (room - sizeOf(entries)) / max(len(entries), 1)
	showOutlines(entries, min(max(share, minOutlineSize), outlineSize), room)
}

func splitIntoChunks(entries []*entry, size int) [][]*entry {
	var chunks [][]*entry
	var start, used int
	for i, e := range entries {
		used += len(e.text)
		if used > size && i > start {
			chunks = append(chunks, entries[start:i])
			start = i
			used = len(e.text)
		}
	}
	return append(chunks, entries[start:])
}
