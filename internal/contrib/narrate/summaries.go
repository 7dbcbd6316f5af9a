package narrate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/llm/claim"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

const (
	evidenceTokens = 5000
	// maxPeople bounds those whose reports a model words, the largest shares first.
	maxPeople = 30
)

type personAnswer struct {
	Claims  []claimAnswer
	Summary string
}

type claimAnswer struct {
	Text           string
	Files, Commits []string
}

// writeSummaries asks about the team, and about each person alone. A request that
// holds nobody else's work gives the model nothing to misattribute.
func (n *narrator) writeSummaries() {
	people := n.peopleToSummarize()
	if len(people) == 0 {
		return
	}
	template := cmp.Or(strings.TrimSpace(n.in.Template), prompt("template"))
	template = "\nTemplate:\n" + n.prepareUserText("template", template) + "\n"
	background := n.backgroundPart("project", n.in.Project) + n.backgroundPart("sprint", n.in.Sprint)
	n.inParallel(len(people)+1, func(i int) {
		if i == len(people) {
			n.summarizeTeam(llm.Request{System: n.system("team") + template, User: background})
		} else {
			n.summarizePerson(people[i], llm.Request{System: n.system("person") + template, User: background})
		}
	})
}

// peopleToSummarize returns indexes into Team.People.
func (n *narrator) peopleToSummarize() []int {
	var people []int
	for i, evidence := range n.Evidence.People {
		if len(evidence.Items) > 0 {
			people = append(people, i)
		}
	}
	if len(people) <= maxPeople {
		return people
	}
	slices.SortStableFunc(people, func(a, b int) int {
		return cmp.Compare(n.Team.People[b].Written(), n.Team.People[a].Written())
	})
	n.Omit("model", fmt.Sprintf("it words the reports of the %d people who wrote most; the other %d give the facts",
		maxPeople, len(people)-maxPeople))
	return people[:maxPeople]
}

func (n *narrator) backgroundPart(flag, content string) string {
	if strings.TrimSpace(content) == "" {
		return ""
	}
	return llm.Data(flag, n.prepareUserText(flag, content)) + "\n"
}

// prepareUserText masks the text that a flag gave, and cuts it to a sixth of a request.
func (n *narrator) prepareUserText(flag, content string) string {
	tokens := n.in.Model.RequestTokens() / 6
	content, whole := fit(n.masker.Mask(secret.Mask(text.Printable(content))), tokens)
	if !whole {
		n.Omit("--"+flag, fmt.Sprintf(
			"the model was given only its first %s tokens; shorten it, or raise LLM_REQUEST_TOKENS",
			text.Number(tokens)))
	}
	return content
}

// withEvidence adds as much of the evidence, which starts with the largest work, as fits.
func (n *narrator) withEvidence(request llm.Request, evidence string) llm.Request {
	evidence, _ = fit(evidence, min(evidenceTokens, n.in.Model.RequestTokens()-request.Tokens()-100))
	request.User += llm.Data("evidence", evidence)
	return request
}

func (n *narrator) summarizePerson(i int, request llm.Request) {
	person := &n.Team.People[i]
	items := n.Evidence.People[i].Items
	if slices.ContainsFunc(items, func(item contrib.WorkItem) bool { return n.unfinished[item.File] }) {
		n.noteFailure("summary", 1, errWaiting)
		return
	}
	claimSchema := llm.Object(
		llm.Field{Name: "text", Schema: llm.String("")},
		llm.Field{Name: "files", Schema: llm.Array(llm.String(""))},
		llm.Field{Name: "commits", Schema: llm.Array(llm.String(""))},
	)
	request.Schema = llm.Object(
		llm.Field{Name: "claims", Schema: llm.Array(claimSchema)},
		llm.Field{Name: "summary", Schema: llm.String("")},
	)
	request.Label = n.Team.Name + ": " + pseudonym.Name(i+1)
	request.MaxTokens = 400 + 200*min(len(contrib.ByFeature(items)), contrib.MaxFeatureClaims)
	evidence := n.personEvidence(i)
	var answer personAnswer
	if err := n.in.Model.AskJSON(n.ctx, n.withEvidence(request, evidence.text.String()), &answer); err != nil {
		n.noteFailure("summary", 1, err)
		return
	}
	v := &verifier{
		narrator: n,
		person:   person,
		items:    items,
		subject: subject{
			number: i + 1,
			files:  evidence.files,
			own:    new(newPersonTerms(person, items)),
			given:  evidence.text.String(),
		},
		evidence: n.forChecking(evidence, request.User),
	}
	n.noteFailure("summary", 1, v.apply(answer))
}

func (n *narrator) summarizeTeam(request llm.Request) {
	if len(n.unfinished) > 0 {
		n.noteFailure("summary", 1, errWaiting)
		return
	}
	evidence := n.teamEvidence()
	request.Label = n.Team.Name + ": the team"
	request.Schema = llm.Object(llm.Field{Name: "summary", Schema: llm.String("")})
	var answer struct{ Summary string }
	if err := n.in.Model.AskJSON(n.ctx, n.withEvidence(request, evidence.text.String()), &answer); err != nil {
		n.noteFailure("summary", 1, err)
		return
	}
	results, err := n.check(claim.Statement{
		Text:      answer.Summary,
		About:     "the whole team",
		Evidence:  n.forChecking(evidence, request.User),
		Objection: n.objection(subject{files: evidence.files}),
	})
	if n.noteFailure("summary", 1, err) {
		return
	}
	n.drop(results[0].Dropped...)
	if summary := results[0].Text; isSentence(summary) {
		n.Team.Summary = text.Shorten(n.restorePaths(summary, evidence.files...), 2*maxSummaryLength)
	}
}
