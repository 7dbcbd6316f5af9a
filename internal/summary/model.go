package summary

import (
	"context"
	_ "embed"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/text"
)

var (
	//go:embed prompts/summary.md
	summaryPrompt string
	//go:embed prompts/architecture.md
	architecturePrompt string
	//go:embed prompts/chunk.md
	chunkPrompt string
)

// modelFailed starts the reason of an omission that a failed model caused.
const modelFailed = "written from the facts, because "

// promptOverhead is the bytes of a request that are not about the change: the system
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

// usableBytes converts a token limit to the bytes left for the change, with a
// twentieth to spare.
func usableBytes(tokens int) int {
	return tokens*llm.BytesPerToken*19/20 - promptOverhead
}

// askModel has the model write the two sections. One that it fails to write
// keeps the text that was computed from the facts.
func askModel(ctx context.Context, r *Report, known *facts, options Options) {
	model := options.Model
	// The run's budget has to cover both sections.
	tokens := min(model.RequestTokens(), model.Settings().RunTokens/2)
	room := max(usableBytes(tokens), promptOverhead)
	intro := newPromptContext(known, r, room)
	files, err := fitFiles(ctx, known, model, room-len(intro.shared)-len(intro.comments))
	if err != nil {
		r.Fail("summary and architecture impact", modelFailed+err.Error())
		return
	}
	cleaner := newCleaner(known, intro.shared+files.forSummary+files.forArchitecture)

	var summary, architecture string
	var summaryErr, architectureErr error
	var requests sync.WaitGroup
	requests.Go(func() {
		request := summaryRequest(intro.shared+intro.comments+files.forSummary, options.SummaryWords)
		summary, summaryErr = model.AskText(ctx, request, cleaner.Summary)
	})
	if !known.cannotAffectDesign() {
		request := architectureRequest(intro.shared+files.forArchitecture, options.ArchitectureWords)
		architecture, architectureErr = model.AskText(ctx, request, cleaner.Architecture)
	}
	requests.Wait()

	r.recordFailure("summary", summaryErr)
	r.recordFailure("architecture impact", architectureErr)
	if summary != "" {
		r.Summary = prose.LimitWords(summary, options.SummaryWords)
		r.SummaryBy = ByModel
	}
	if architecture != "" {
		r.ArchitectureImpact = prose.LimitWords(architecture, options.ArchitectureWords)
		r.ArchitectureBy = ByModel
	}
	// What the model was not shown matters only if its words are used.
	if summary != "" || architecture != "" {
		r.Omit(slices.Concat(intro.omissions, files.omissions)...)
		r.recordDropped(cleaner.Dropped())
		r.recordShown(known, files.entries)
	}
}

func summaryRequest(material string, words int) llm.Request {
	return llm.Request{
		Label:     "summary",
		System:    systemPrompt(summaryPrompt, words),
		User:      material + "\nNow explain this change to the product manager, in one short paragraph.",
		MaxTokens: answerTokens(words),
	}
}

func architectureRequest(material string, words int) llm.Request {
	return llm.Request{
		Label:     "architecture impact",
		System:    systemPrompt(architecturePrompt, words),
		User:      material + "\nNow describe the effect of this change on the design, in one short paragraph.",
		MaxTokens: answerTokens(words),
	}
}

func newCleaner(known *facts, prompt string) *prose.Cleaner {
	const maxSymbols = 20_000
	input := prose.Input{Prompt: prompt, AssetChanges: known.assets[:min(len(known.assets), maxNamesInReport)]}
	symbols := known.changes.Symbols
	for _, c := range symbols[:min(len(symbols), maxSymbols)] {
		input.Symbols = append(input.Symbols, c.Symbol().Name)
	}
	for _, file := range known.changes.Files {
		input.Files = append(input.Files, file.Path)
	}
	return prose.NewCleaner(input)
}

func (r *Report) recordFailure(section string, err error) {
	if err != nil && !errors.Is(err, llm.ErrDryRun) {
		r.Fail(section, modelFailed+err.Error())
	}
}

func (r *Report) recordDropped(sentences int) {
	if sentences > 0 {
		r.Omit(report.Omission{
			Subject: text.Count(sentences, "sentence") + " of the architecture impact",
			Reason:  "dropped for naming code that is not in the change",
		})
	}
}

// recordShown notes how much of each file the model saw, and why not more.
func (r *Report) recordShown(known *facts, entries []*entry) {
	counts := map[string]int{}
	for _, e := range entries {
		r.Files[e.index].Shown = e.shown
		switch {
		case e.shown == ShownFull:
		case e.shown == ShownOutline:
			counts["in outline, to fit the token budget"]++
		case e.maxShown != ShownName:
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
