package llmtest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/llm/claim"
	"example.com/recount/internal/text"
)

var (
	blockPattern     = text.LazyRegexp(`(?s)<data name="(\w+)">\n(.*?)</data>`)
	statementPattern = text.LazyRegexp(`(?m)^(\d+)\. (?:\[on .*?\] )?(.*)$`)
)

// Question is a sentence on which a second opinion is asked.
type Question struct {
	ID       int
	Sentence string
	// Evidence is the text that may be quoted for it.
	Evidence string
}

// Verdict is a second opinion on one Question.
type Verdict struct {
	ID      int    `json:"id"`
	Quote   string `json:"quote"`
	Verdict string `json:"verdict"`
}

// Questions returns what a request for a second opinion asks, and nil for any other request.
func (r Request) Questions() []Question {
	var questions []Question
	evidence := ""
	for _, block := range blockPattern().FindAllStringSubmatch(r.User, -1) {
		switch block[1] {
		case string(claim.Background):
		case "statements":
			for _, line := range statementPattern().FindAllStringSubmatch(block[2], -1) {
				id, _ := strconv.Atoi(line[1])
				questions = append(questions, Question{ID: id, Sentence: line[2], Evidence: evidence})
			}
			evidence = ""
		default:
			evidence += block[2]
		}
	}
	return questions
}

// Accept finds the sentence supported, with a true quote, unless it is the checker's control.
func (q Question) Accept() Verdict {
	if claim.IsControl(q.Sentence) {
		return q.Reject()
	}
	quote := slices.MaxFunc(strings.Split(q.Evidence, "\n"), func(a, b string) int { return len(a) - len(b) })
	return Verdict{ID: q.ID, Quote: quote, Verdict: "supported"}
}

// Reject finds the sentence unsupported.
func (q Question) Reject() Verdict {
	return Verdict{ID: q.ID, Verdict: "unsupported"}
}

// SetJudge has judge give the second opinions, which otherwise accept every
// statement. With nil, those requests go to the script like any other.
func (s *Server) SetJudge(judge func(Question) Verdict) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.judge = judge
}

func (s *Server) reply(request Request) Reply {
	s.lock.Lock()
	s.requests = append(s.requests, request)
	judge := s.judge
	s.lock.Unlock()
	if judge == nil || request.Questions() == nil {
		return s.script(request)
	}
	return Opinion(request, judge)
}

// Opinion answers a request for a second opinion.
func Opinion(request Request, judge func(Question) Verdict) Reply {
	var verdicts []Verdict
	for _, question := range request.Questions() {
		verdicts = append(verdicts, judge(question))
	}
	answer, _ := json.Marshal(map[string][]Verdict{"verdicts": verdicts})
	return Reply{Text: string(answer)}
}
