//go:build linux

package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/llm/llmtest"
	"example.com/recount/internal/text"
)

// filler is the answer for a section on which a case says nothing. It is not scored.
const filler = "Nothing more is said."

var (
	rowPattern       = text.LazyRegexp(`(?s)<data name="row">\nid: (\d+)\npath: ([^\n]+)\n(.*?)</data>`)
	pseudonymPattern = text.LazyRegexp(`person: (\w+)`)
	commitPattern    = text.LazyRegexp(`commit: (\w+)`)
)

// recordedWriter answers the writing requests of one run with a case's statements.
type recordedWriter struct {
	*claimCase
	lock sync.Mutex
	// served holds the statements that were asked for.
	served map[string]bool
}

// writtenAnswer has the members of all of contrib's answers.
type writtenAnswer struct {
	Rows    []writtenRow   `json:"rows"`
	Claims  []writtenClaim `json:"claims"`
	Summary string         `json:"summary"`
}

type writtenRow struct {
	ID          int    `json:"id"`
	Purpose     string `json:"purpose"`
	Difficulty  string `json:"difficulty"`
	Why         string `json:"why"`
	Description string `json:"description"`
}

type writtenClaim struct {
	Text    string   `json:"text"`
	Files   []string `json:"files"`
	Commits []string `json:"commits"`
}

// say joins the statements of one place.
func (w *recordedWriter) say(place, person, path string) string {
	var sentences []string
	for _, s := range w.Statements {
		if s.In == place && s.Person == person && s.Path == path {
			sentences = append(sentences, s.Text)
			w.served[s.Text] = true
		}
	}
	return strings.Join(sentences, " ")
}

func (w *recordedWriter) reply(request llmtest.Request) llmtest.Reply {
	var answer writtenAnswer
	switch {
	case strings.Contains(request.System, "technical writer"):
		return llmtest.Reply{Text: cmp.Or(w.say("summary", "", ""), filler)}
	case strings.Contains(request.System, "software architect"):
		return llmtest.Reply{Text: cmp.Or(w.say("architecture", "", ""), filler)}
	case w.Job == "summarize":
		return llmtest.Reply{Text: filler}
	case rowPattern().MatchString(request.User):
		answer.Rows = w.rows(request)
	case pseudonymPattern().MatchString(request.User):
		answer = w.person(request)
	default:
		answer.Summary = w.say("team", "", "")
	}
	data, _ := json.Marshal(answer)
	return llmtest.Reply{Text: string(data)}
}

func (w *recordedWriter) rows(request llmtest.Request) []writtenRow {
	var rows []writtenRow
	for _, match := range rowPattern().FindAllStringSubmatch(request.User, -1) {
		id, _ := strconv.Atoi(match[1])
		path := match[2]
		row := writtenRow{ID: id, Difficulty: "low"}
		if strings.Contains(request.System, "parts of files") {
			row.Description = w.say("part", w.authorOf(path, match[3]), path)
		} else {
			row.Purpose = w.say("file", "", path)
		}
		rows = append(rows, row)
	}
	return rows
}

// authorOf returns who first wrote most of some lines of a file.
func (w *recordedWriter) authorOf(path, code string) string {
	lines := map[string]int{}
	best := ""
	for line := range strings.SplitSeq(code, "\n") {
		first := slices.IndexFunc(w.Commits, func(c caseCommit) bool {
			return c.Files[path] != nil && strings.Contains(*c.Files[path], line)
		})
		if first < 0 {
			continue
		}
		author := w.Commits[first].Author
		lines[author] += len(strings.TrimSpace(line))
		if lines[author] > lines[best] {
			best = author
		}
	}
	return best
}

func (w *recordedWriter) person(request llmtest.Request) writtenAnswer {
	var answer writtenAnswer
	commit := commitPattern().FindStringSubmatch(request.User)
	if commit == nil {
		return answer
	}
	index := slices.IndexFunc(w.commitIDs, func(id string) bool { return strings.HasPrefix(id, commit[1]) })
	person := w.Commits[index].Author
	named := strings.NewReplacer(nameMark, pseudonymPattern().FindStringSubmatch(request.User)[1])
	answer.Summary = named.Replace(w.say("person", person, ""))
	for _, s := range w.Statements {
		if s.In == "claim" && s.Person == person && !w.served[s.Text] {
			said := named.Replace(w.say("claim", person, s.Path))
			answer.Claims = append(answer.Claims, writtenClaim{Text: said, Files: []string{s.Path}})
		}
	}
	return answer
}
