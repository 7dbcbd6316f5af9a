// Package narrate has a model write a change's summary and architecture impact.
// It fits the change into the token budget, and checks what the model says of it.
package narrate

import (
	"context"
	_ "embed"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/llm/claim"
	"example.com/recount/internal/report"
	"example.com/recount/internal/summary/attention"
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

// Input is what a model may be told of a change. Its texts have their secrets masked.
type Input struct {
	Changes *code.Diff
	// Withholds reports whether a file's content must not be shown.
	Withholds func(*code.File) bool
	// Hunks returns a reader of about size bytes, at least, of each side of a file's hunks.
	Hunks func(*code.File) func(size int) []Line

	Title       string
	Description string
	Commits     []Commit
	Changelog   []string
	Comments    string
	// Facts returns what code computed, in about room bytes.
	Facts     func(room int) string
	Attention []attention.Item

	SummaryWords, ArchitectureWords int
	SkipArchitecture                bool
}

// Commit is a commit's message.
type Commit struct {
	Subject, Body string
}

// Line is a line of a hunk.
type Line struct {
	// Mark is '+', '-' or ' ', or '@' for the hunk's heading.
	Mark byte
	Text string
	// Number is its place in the new file. A removed line has that of the line after it.
	Number int
}

// Detail says how much of a file the model was given.
type Detail string

// The levels of detail.
const (
	InFull    Detail = "full"
	InOutline Detail = "outline"
	ByName    Detail = "name"
)

// Result holds what the model wrote that passed the checks. A section may be empty.
type Result struct {
	Summary, Architecture string
	Attention             []attention.Item
	Dropped               []claim.Dropped
	Failures              []Failure
	Omissions             []report.Omission
	// Shown is parallel to the change's files, or nil if none of the model's words are used.
	Shown []Detail
}

// Failure is a section that the model failed to write.
type Failure struct {
	Section string
	Err     error
}

func (r *Result) fail(section string, err error) {
	if err != nil && !errors.Is(err, llm.ErrDryRun) {
		r.Failures = append(r.Failures, Failure{section, err})
	}
}

const bothSections = "summary and architecture impact"

// promptOverhead is the bytes of a request that are not about the change: the system
// prompt, the data tags and the closing line.
const promptOverhead = 1700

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

// writingTokens is the run's budget, less what the second opinion needs.
func writingTokens(model *llm.Client) int {
	return model.Settings().RunTokens - opinionTokens(model)
}

// draft is what the model wrote, before it is checked.
type draft struct {
	summary, architecture string
	items                 []proposedItem
}

// Write asks for the two sections at once, and then checks them.
func Write(ctx context.Context, model *llm.Client, in *Input) Result {
	var result Result
	// The run's budget has to cover both sections.
	const minRoom = 1000
	room := max(usableBytes(min(model.RequestTokens(), writingTokens(model)/2)), minRoom)
	intro := newPromptContext(in, room)
	files, err := fitFiles(ctx, in, model, room-len(intro.shared)-len(intro.comments))
	if err != nil {
		result.fail(bothSections, err)
		return result
	}
	cleaner := prose.NewCleaner(files.forSummary + files.forArchitecture)

	var said draft
	var summaryErr, architectureErr error
	var requests sync.WaitGroup
	requests.Go(func() {
		request := summaryRequest(intro.shared+intro.comments+files.forSummary, in.SummaryWords)
		said.summary, summaryErr = model.AskText(ctx, request, cleaner.Paragraph)
	})
	if !in.SkipArchitecture {
		request := architectureRequest(intro.shared+files.forArchitecture, in.ArchitectureWords)
		said.architecture, architectureErr = model.AskText(ctx, request, func(answer string) (string, error) {
			answer, said.items = cutProposedItems(answer)
			if said.items != nil && strings.TrimSpace(answer) == "" {
				return "", nil
			}
			return cleaner.Paragraph(answer)
		})
	}
	requests.Wait()
	result.fail("summary", summaryErr)
	result.fail("architecture impact", architectureErr)

	if err := result.check(ctx, model, in, said, intro, files); err != nil {
		return Result{Failures: append(result.Failures, Failure{bothSections, err})}
	}
	// What the model was not shown matters only if its words are used.
	if result.Summary != "" || result.Architecture != "" || result.Attention != nil {
		result.Omissions = slices.Concat(intro.omissions, files.omissions)
		result.recordShown(in, files.entries)
	}
	return result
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
	const wordsPerItem = 40
	return llm.Request{
		Label:     "architecture impact",
		System:    systemPrompt(architecturePrompt, words),
		User:      material + "\nNow describe the effect of this change on the design, in one short paragraph.",
		MaxTokens: answerTokens(words + maxModelItems*wordsPerItem),
	}
}

// recordShown notes how much of each file the model saw, and why not more.
func (r *Result) recordShown(in *Input, entries []*entry) {
	r.Shown = make([]Detail, len(entries))
	counts := map[string]int{}
	for _, e := range entries {
		r.Shown[e.index] = e.shown
		switch {
		case e.shown == InFull:
		case e.shown == InOutline:
			counts["in outline, to fit the token budget"]++
		case e.maxShown != ByName:
			counts["by name only, to fit the token budget"]++
		case in.Withholds(e.file):
			counts["by name only, as secrets and private lists are"]++
		default:
			counts["by name only, as lock, generated, vendored and binary files are"]++
		}
	}
	for how, count := range counts {
		r.Omissions = append(r.Omissions,
			report.Omission{Subject: text.Count(count, "file"), Reason: "shown to the model " + how})
	}
}
