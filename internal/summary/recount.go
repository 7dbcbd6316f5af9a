package summary

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

var (
	//go:embed prompts/summary.md
	summaryPrompt string
	//go:embed prompts/architecture.md
	architecturePrompt string
	//go:embed prompts/piece.md
	piecePrompt string
)

const modelFailed = "written from the facts, because "

// promptOverhead is the bytes of a request that are not material: the system
// prompt, the data tags and the closing line.
const promptOverhead = 1400

func systemPrompt(prompt string, words int) string {
	return strings.ReplaceAll(prompt, "{words}", strconv.Itoa(words)) + "\n" + llm.DataNotice
}

// answerTokens leaves room to run over the word limit, since a long answer can
// be cut but one that the provider cut off is lost.
func answerTokens(words int) int {
	return 3*words + 300
}

// recount has the model tell the facts. Sections that it fails to write keep
// their plain wording.
func recount(ctx context.Context, r *Report, known *facts, options Options) {
	model := options.Model
	room := min(model.RequestTokens(), model.Settings().RunTokens/2)*llm.BytesPerToken*19/20 - promptOverhead
	room = max(room, promptOverhead)
	brief := newBriefing(known, r, room)
	files, err := presentFiles(ctx, known, model, room-len(brief.shared)-len(brief.comments))
	if err != nil {
		r.Fail("summary and architecture impact", modelFailed+err.Error())
		return
	}
	cleaner := newCleaner(known, brief.shared+files.forSummary+files.forArchitecture)
	var summary, architecture string
	var summaryErr, architectureErr error
	var both sync.WaitGroup
	both.Go(func() {
		summary, summaryErr = model.AskText(ctx, llm.Request{
			Label: "summary", System: systemPrompt(summaryPrompt, options.SummaryWords), MaxTokens: answerTokens(options.SummaryWords),
			User: brief.shared + brief.comments + files.forSummary + "\nNow explain this change to the product manager, in one short paragraph.",
		}, cleaner.summary)
	})
	if !known.leavesDesignAlone() {
		architecture, architectureErr = model.AskText(ctx, llm.Request{
			Label: "architecture impact", System: systemPrompt(architecturePrompt, options.ArchitectureWords), MaxTokens: answerTokens(options.ArchitectureWords),
			User: brief.shared + files.forArchitecture + "\nNow describe the effect of this change on the design, in one short paragraph.",
		}, cleaner.architecture)
	}
	both.Wait()
	if summary != "" {
		r.Summary, r.SummaryBy = limitWords(summary, options.SummaryWords), ByModel
	}
	if architecture != "" {
		r.ArchitectureImpact, r.ArchitectureBy = limitWords(architecture, options.ArchitectureWords), ByModel
	}
	for subject, err := range map[string]error{"summary": summaryErr, "architecture impact": architectureErr} {
		if err != nil && !errors.Is(err, llm.ErrDryRun) {
			r.Fail(subject, modelFailed+err.Error())
		}
	}
	if summary != "" || architecture != "" {
		r.Omit(append(brief.omissions, files.omissions...)...)
		r.Omit(cleaner.omissions()...)
		r.recordShown(known, files.entries)
	}
}

func (r *Report) recordShown(known *facts, entries []*entry) {
	counts := map[string]int{}
	for _, e := range entries {
		switch r.Files[e.index].Shown = e.shown; {
		case e.shown == ShownFull:
		case e.shown == ShownOutline:
			counts["in outline, to fit the token budget"]++
		case e.most != ShownName:
			counts["by name only, to fit the token budget"]++
		case known.withholds(e.file):
			counts["by name only, as secrets and private lists are"]++
		default:
			counts["by name only, as lock, generated, vendored and binary files are"]++
		}
	}
	for how, count := range counts {
		r.Omit(report.Omission{Subject: text.Count(count, "file"), Reason: "shown to the model " + how})
	}
}

// presentation is the files' part of the two prompts.
type presentation struct {
	forSummary, forArchitecture string
	entries                     []*entry
	omissions                   []report.Omission
}

// presentFiles fits every file into room bytes, at the most depth that allows.
func presentFiles(ctx context.Context, known *facts, model *llm.Client, room int) (presentation, error) {
	p := presentation{entries: newEntries(known)}
	listed, folders := p.entries, ""
	// A committed node_modules has more names than anybody wants to pay for.
	unwritten := slices.DeleteFunc(slices.Clone(listed), func(e *entry) bool { return !e.file.ByNameOnly() })
	if sizeOf(unwritten) > room/2 {
		listed = slices.DeleteFunc(slices.Clone(listed), func(e *entry) bool { return e.file.ByNameOnly() })
		folders = byFolder(unwritten, room/8)
		p.omitNames(len(unwritten))
	}
	if room -= len(folders); !outline(listed, outlineSize, room) {
		notes, err := p.readInPieces(ctx, known, model, listed, room)
		p.forSummary = notes + llm.Data("folders", byFolder(listed, min(room-len(notes), room/4))+folders)
		p.forArchitecture = p.forSummary
		return p, err
	}
	deepen(listed, room)
	p.forSummary = llm.Data("files", join(listed)+folders)
	p.forArchitecture = llm.Data("files", forDesign(listed)+folders)
	return p, nil
}

// forDesign shortens the files for the architect, who has the facts to go by,
// so that a change is not paid for twice. Tests and documents go by name, and
// the rest get a quarter of their size, or their outlines if those are longer.
func forDesign(entries []*entry) string {
	const alwaysAffordable = 3000
	shorter := make([]*entry, len(entries))
	for i, e := range entries {
		shorter[i] = new(*e)
		if shorter[i].showName(); e.file.Kind == classify.Test || e.file.Kind == classify.Docs {
			shorter[i].most = ShownName
		}
	}
	room := sizeOf(entries)
	outline(shorter, outlineSize, room)
	deepen(shorter, min(room, max(room/4, alwaysAffordable)))
	for i, e := range shorter {
		if e.shown == ShownFull {
			entries[i].shown = ShownFull
		}
	}
	return join(shorter)
}

func (p *presentation) omitNames(count int) {
	p.omissions = append(p.omissions, report.Omission{
		Subject: fmt.Sprintf("the names of %s", text.Count(count, "file")), Reason: "too many to list, so the model was given their folders and counts",
	})
}
