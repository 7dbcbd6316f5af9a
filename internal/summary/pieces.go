package summary

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/llm"
)

const (
	mostPieces = 12
	// A piece's note, in bytes: under the least, it would say nothing.
	shortestNote, longestNote = 200, 900
	bytesPerWord              = 7
)

// readInPieces has the fast model take notes on files whose outlines do not fit
// in one request. The notes fit in three quarters of room.
func (p *presentation) readInPieces(ctx context.Context, known *facts, model *llm.Client, entries []*entry, room int) (string, error) {
	pieceSize := model.RequestTokens()*llm.BytesPerToken*19/20 - promptOverhead
	count := pieceCount(known, model, room)
	if count == 0 {
		return p.namesOnly(entries, room*3/4), nil
	}
	// Files are not split, so each piece may end short by one outline.
	capacity := count * max(pieceSize-2*outlineSize, pieceSize/3)
	for _, e := range entries {
		e.showName()
	}
	if sizeOf(entries) > capacity {
		worthiest := byWorth(entries)
		kept, size := 0, 0
		for ; size+len(worthiest[kept].text) <= capacity; kept++ {
			size += len(worthiest[kept].text)
		}
		p.omitNames(len(entries) - kept)
		entries = slices.SortedFunc(slices.Values(worthiest[:kept]), func(a, b *entry) int { return a.index - b.index })
	}
	squeeze(entries, capacity)
	pieces := split(entries, pieceSize)
	noteSize := min(room*3/4/max(len(pieces), 1)-len("Part 10: \n")-8, longestNote)
	notes := make([]string, len(pieces))
	group, ctx := errgroup.WithContext(ctx)
	for i, piece := range pieces {
		group.Go(func() error {
			note, err := model.AskText(ctx, llm.Request{
				Label: fmt.Sprintf("piece %02d", i+1), Fast: true, System: systemPrompt(piecePrompt, noteSize/bytesPerWord),
				User: llm.Data("files", join(piece)) + "\nNow write your notes on this part.", MaxTokens: answerTokens(noteSize / bytesPerWord),
			}, cleaner{}.prose)
			if errors.Is(err, llm.ErrDryRun) {
				// A stand-in of the same size keeps the estimate true.
				note, err = strings.Repeat("(the fast model's note) ", noteSize), nil
			}
			notes[i] = fmt.Sprintf("Part %d: %s", i+1, strings.TrimSpace(cutBytes(note, noteSize)))
			return err
		})
	}
	err := group.Wait()
	return llm.Data("notes on the parts", strings.Join(notes, "\n")), err
}

// pieceCount bounds the pieces by the run's budget, by the room for their
// notes, and by a sixth of the diff, so that a large diff stays cheap.
func pieceCount(known *facts, model *llm.Client, room int) int {
	size := 0
	for _, file := range known.change.Files {
		size += file.Size() + 4*len(file.Path) + 50 // with git's header
	}
	request := model.RequestTokens()
	worthwhile := max(size/llm.BytesPerToken/6, 32_000) / request
	return max(min(mostPieces, max(worthwhile, 1), model.Settings().RunTokens/request-2, room*3/4/shortestNote), 0)
}

// namesOnly is the last resort, for a budget that allows no pieces.
func (p *presentation) namesOnly(entries []*entry, room int) string {
	for _, e := range entries {
		e.showName()
	}
	if sizeOf(entries) > room {
		p.omitNames(len(entries))
		return ""
	}
	squeeze(entries, room)
	return llm.Data("files", join(entries))
}

// squeeze prefers short outlines of all files to longer ones of some.
func squeeze(entries []*entry, room int) {
	const shortest = 200
	share := (room - sizeOf(entries)) / max(len(entries), 1)
	outline(entries, min(max(share, shortest), outlineSize), room)
}

func split(entries []*entry, size int) [][]*entry {
	var pieces [][]*entry
	start, used := 0, 0
	for i, e := range entries {
		if used += len(e.text); used > size && i > start {
			pieces, start, used = append(pieces, entries[start:i]), i, len(e.text)
		}
	}
	return append(pieces, entries[start:])
}
