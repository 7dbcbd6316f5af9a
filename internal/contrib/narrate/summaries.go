package narrate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

const (
	evidenceTokens = 5000
	commitsPerFile = 2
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
	claim := llm.Object(
		llm.Field{Name: "text", Schema: llm.String("")},
		llm.Field{Name: "files", Schema: llm.Array(llm.String(""))},
		llm.Field{Name: "commits", Schema: llm.Array(llm.String(""))},
	)
	request.Schema = llm.Object(
		llm.Field{Name: "claims", Schema: llm.Array(claim)},
		llm.Field{Name: "summary", Schema: llm.String("")},
	)
	request.Label = n.Team.Name + ": " + pseudonym.Name(i+1)
	request.MaxTokens = 400 + 200*min(len(contrib.ByFeature(items)), contrib.MaxFeatureClaims)
	evidence := n.personEvidence(i)
	var answer personAnswer
	if err := n.in.Model.AskJSON(n.ctx, n.withEvidence(request, evidence), &answer); err != nil {
		n.noteFailure("summary", 1, err)
		return
	}
	v := &verifier{
		narrator: n,
		number:   i + 1,
		person:   person,
		items:    items,
		own:      newPersonTerms(person, items),
		evidence: evidence,
	}
	v.apply(answer)
}

// personEvidence writes out the largest work of one of Team.People, for the model.
func (n *narrator) personEvidence(i int) string {
	const filesPerFeature = 8
	items := n.Evidence.People[i].Items
	rows := contributionsByFile(&n.Team.People[i])
	var out strings.Builder
	total := contrib.Total(items)
	fmt.Fprintf(&out, "person: %s\n", pseudonym.Name(i+1))
	fmt.Fprintf(&out, "all their work: %s, %s\n", contrib.SizeOf(total), total.Describe())
	described := map[contrib.Path]bool{}
	groups := contrib.ByFeature(items)
	for _, group := range groups[:min(len(groups), contrib.MaxFeatureClaims)] {
		sum := contrib.Total(group)
		feature := n.masker.MaskName(group[0].Feature)
		fmt.Fprintf(&out, "\nfeature: %s (%s: %s)\n", feature, contrib.SizeOf(sum), sum.Describe())
		for _, item := range group[:min(len(group), filesPerFeature)] {
			fmt.Fprintf(&out, "  file: %s\n    size: %s\n", n.maskedPath(item.File), item.Lines.Describe())
			// A row describes all their work in a file, which may serve several features.
			c := rows[item.File]
			mainPart := item.Lines.Written() >= max(minContributionLines, c.Lines().Written()/2)
			if mainPart && !described[item.File] && !n.isPrivate(item.File) {
				described[item.File] = true
				n.writeContribution(&out, c)
			}
			for _, commit := range item.Commits[:min(len(item.Commits), commitsPerFile)] {
				subject := text.Shorten(n.masker.Mask(commit.Subject), 100)
				fmt.Fprintf(&out, "    commit: %s %s\n", git.Short(commit.ID), subject)
			}
		}
	}
	return out.String()
}

func (n *narrator) writeContribution(out *strings.Builder, c contrib.Contribution) {
	if i, ok := n.fileIndex[pathOf(&c)]; ok {
		fmt.Fprintf(out, "    the whole file, by anybody: %s\n", n.masker.Mask(n.Team.Files[i].Functionality))
	}
	fmt.Fprintf(out, "    their part: %s\n", n.masker.Mask(c.Description))
	if complexity := c.SoleComplexity(); complexity > 0 {
		fmt.Fprintf(out, "    complexity of the functions that they wrote alone: %d\n", complexity)
	}
}

func (n *narrator) summarizeTeam(request llm.Request) {
	if len(n.unfinished) > 0 {
		n.noteFailure("summary", 1, errWaiting)
		return
	}
	byFeature := map[string]contrib.LineCounts{}
	var total contrib.LineCounts
	for _, person := range n.Evidence.People {
		for _, item := range person.Items {
			sum := byFeature[item.Feature]
			sum.Add(item.Lines)
			byFeature[item.Feature] = sum
			total.Add(item.Lines)
		}
	}
	evidence, files := n.teamEvidence(byFeature)
	request.Label = n.Team.Name + ": the team"
	request.Schema = llm.Object(llm.Field{Name: "summary", Schema: llm.String("")})
	var answer struct{ Summary string }
	if err := n.in.Model.AskJSON(n.ctx, n.withEvidence(request, evidence), &answer); err != nil {
		n.noteFailure("summary", 1, err)
		return
	}
	summary := n.restorePaths(text.Shorten(text.OneLine(answer.Summary), 3000), files...)
	if !isSentence(summary) {
		return
	}
	index := newEvidenceIndex(total).in(n.in.Language)
	for i, person := range n.Evidence.People {
		n.indexWork(index, &n.Team.People[i], person.Items)
	}
	if contrib.SizeOf(total) != contrib.Minor {
		index.add(index.messageWords, n.in.Template, n.in.Project, n.in.Sprint)
	}
	// The team's evidence names nobody, so a name in the answer is made up.
	if n.guessesName(answer.Summary) || pseudonym.Pattern().MatchString(summary) || index.judge(summary) != supported {
		n.drop(1)
		return
	}
	n.Team.Summary = summary
}

// teamEvidence writes out the largest features for the model, and returns the files that it names.
func (n *narrator) teamEvidence(byFeature map[string]contrib.LineCounts) (string, []contrib.Path) {
	const maxFeatures, filesPerFeature = 20, 3
	var out strings.Builder
	var files []contrib.Path
	for _, feature := range n.Team.Features[:min(len(n.Team.Features), maxFeatures)] {
		fmt.Fprintf(&out, "feature: %s (%s: %s)\n",
			n.masker.MaskName(feature.Name), feature.Size, byFeature[feature.Name].Describe())
		for _, file := range feature.Files[:min(len(feature.Files), filesPerFeature)] {
			purpose := n.purposeOf(file)
			if n.isPrivate(file) {
				purpose = "not shown"
			}
			files = append(files, file)
			fmt.Fprintf(&out, "  file: %s: %s\n", n.maskedPath(file), n.masker.Mask(purpose))
		}
	}
	return out.String(), files
}
