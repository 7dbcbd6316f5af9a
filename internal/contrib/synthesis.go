package contrib

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

const (
	evidenceTokens = 5000
	commitsPerFile = 2
	// mostPeople bounds those whose reports a model words, the largest shares first.
	mostPeople = 30
)

type personAnswer struct {
	Claims  []claimAnswer
	Summary string
}

type claimAnswer struct {
	Text           string
	Files, Commits []string
}

// synthesize asks about each person alone. A request that holds nobody else's
// work gives the model nothing to misattribute.
func (n *narrator) synthesize() {
	var people []int
	for i := range n.Team.People {
		if len(n.Dossiers[i].Items) > 0 {
			people = append(people, i)
		}
	}
	if len(people) == 0 {
		return
	}
	if len(people) > mostPeople {
		slices.SortStableFunc(people, func(a, b int) int { return cmp.Compare(n.Team.People[b].written(), n.Team.People[a].written()) })
		n.omit("model", fmt.Sprintf("it words the reports of the %d people who wrote most; the other %d give the facts", mostPeople, len(people)-mostPeople))
		people = people[:mostPeople]
	}
	template := "\nTemplate:\n" + n.given("template", cmp.Or(strings.TrimSpace(n.in.Template), prompt("template"))) + "\n"
	background := ""
	for _, part := range []struct{ name, content string }{{"project", n.in.Project}, {"sprint", n.in.Sprint}} {
		if strings.TrimSpace(part.content) != "" {
			background += llm.Data(part.name, n.given(part.name, part.content)) + "\n"
		}
	}
	n.inParallel(len(people)+1, func(i int) {
		if i == len(people) {
			n.synthesizeTeam(llm.Request{System: n.system("team") + template, User: background})
		} else {
			n.synthesizePerson(people[i], llm.Request{System: n.system("person") + template, User: background})
		}
	})
}

// given prepares one of the user's texts, which may take a sixth of a request.
func (n *narrator) given(name, content string) string {
	tokens := n.in.Model.RequestTokens() / 6
	content, whole := fit(n.people.mask(secret.Mask(text.Printable(content))), tokens)
	if !whole {
		n.omit("--"+name, fmt.Sprintf("the model was given only its first %s tokens; shorten it, or raise LLM_REQUEST_TOKENS", text.Number(tokens)))
	}
	return content
}

// withEvidence adds as much of the evidence, which starts with the largest work, as fits.
func (n *narrator) withEvidence(request llm.Request, evidence string) llm.Request {
	evidence, _ = fit(evidence, min(evidenceTokens, n.in.Model.RequestTokens()-request.Tokens()-100))
	request.User += llm.Data("evidence", evidence)
	return request
}

func (n *narrator) synthesizePerson(i int, request llm.Request) {
	person, items := &n.Team.People[i], n.Dossiers[i].Items
	if slices.ContainsFunc(items, func(it item) bool { return n.unfinished[it.File] }) {
		n.noteFailure("summary", 1, errWaiting)
		return
	}
	list := llm.Array(llm.String(""))
	claim := llm.Object(llm.Field{Name: "text", Schema: llm.String("")}, llm.Field{Name: "files", Schema: list}, llm.Field{Name: "commits", Schema: list})
	request.Schema = llm.Object(llm.Field{Name: "claims", Schema: llm.Array(claim)}, llm.Field{Name: "summary", Schema: llm.String("")})
	request.Label, request.MaxTokens = n.Team.Name+": "+pseudonym(i+1), 400+200*min(len(byFeature(items)), mostFeatures)
	evidence := n.personEvidence(i)
	var answer personAnswer
	if err := n.in.Model.AskJSON(n.ctx, n.withEvidence(request, evidence), &answer); err != nil {
		n.noteFailure("summary", 1, err)
		return
	}
	judge := &verifier{narrator: n, number: i + 1, person: person, items: items, own: newVocabulary(person, items), evidence: evidence}
	judge.apply(answer)
}

func (n *narrator) personEvidence(i int) string {
	const filesPerFeature = 8
	person, items := &n.Team.People[i], n.Dossiers[i].Items
	rows := map[Path]Contribution{}
	for _, c := range person.Files {
		rows[Path{c.Repo, c.Path}] = c
	}
	var out strings.Builder
	fmt.Fprintf(&out, "person: %s\nall their work: %s, %s\n", pseudonym(i+1), sizeOf(sumOf(items)), sumOf(items).describe())
	described := map[Path]bool{}
	groups := byFeature(items)
	for _, group := range groups[:min(len(groups), mostFeatures)] {
		fmt.Fprintf(&out, "\nfeature: %s (%s: %s)\n", n.people.maskName(group[0].Feature), sizeOf(sumOf(group)), sumOf(group).describe())
		for _, it := range group[:min(len(group), filesPerFeature)] {
			fmt.Fprintf(&out, "  file: %s\n    size: %s\n", n.shown(it.File), it.Amounts.describe())
			// A row describes all their work in a file, which may serve several features.
			c := rows[it.File]
			mainPart := it.Amounts.written() >= max(leastPartLines, c.amounts().written()/2)
			if mainPart && !described[it.File] && !n.withheld(it.File) {
				described[it.File] = true
				if place, ok := n.places[it.File]; ok {
					fmt.Fprintf(&out, "    the whole file, by anybody: %s\n", n.people.mask(n.Team.Files[place].Functionality))
				}
				fmt.Fprintf(&out, "    their part: %s\n", n.people.mask(c.Description))
				if complexity := c.soleComplexity(); complexity > 0 {
					fmt.Fprintf(&out, "    complexity of the functions that they wrote alone: %d\n", complexity)
				}
			}
			for _, cited := range it.Commits[:min(len(it.Commits), commitsPerFile)] {
				fmt.Fprintf(&out, "    commit: %s %s\n", git.Short(cited.ID), text.Shorten(n.people.mask(cited.Subject), 100))
			}
		}
	}
	return out.String()
}

func (c Contribution) soleComplexity() (sum int) {
	for _, f := range c.Functions {
		if f.SoleAuthor {
			sum += f.Complexity
		}
	}
	return sum
}

func (n *narrator) synthesizeTeam(request llm.Request) {
	if len(n.unfinished) > 0 {
		n.noteFailure("summary", 1, errWaiting)
		return
	}
	work := map[string]amounts{}
	var total amounts
	for _, person := range n.Dossiers {
		for _, it := range person.Items {
			sum := work[it.Feature]
			sum.add(it.Amounts)
			total.add(it.Amounts)
			work[it.Feature] = sum
		}
	}
	var evidence strings.Builder
	var files []Path
	for _, feature := range n.Team.Features[:min(len(n.Team.Features), 20)] {
		fmt.Fprintf(&evidence, "feature: %s (%s: %s)\n", n.people.maskName(feature.Name), feature.Size, work[feature.Name].describe())
		for _, file := range feature.Files[:min(len(feature.Files), 3)] {
			purpose := "not on the default branch"
			if n.withheld(file) {
				purpose = "not shown"
			} else if place, ok := n.places[file]; ok {
				purpose = n.Team.Files[place].Functionality
			}
			files = append(files, file)
			fmt.Fprintf(&evidence, "  file: %s: %s\n", n.shown(file), n.people.mask(purpose))
		}
	}
	request.Label, request.Schema = n.Team.Name+": the team", llm.Object(llm.Field{Name: "summary", Schema: llm.String("")})
	var answer struct{ Summary string }
	if err := n.in.Model.AskJSON(n.ctx, n.withEvidence(request, evidence.String()), &answer); err != nil {
		n.noteFailure("summary", 1, err)
		return
	}
	// The team's evidence names nobody, so a name in the answer is made up.
	summary := n.restorePaths(text.Shorten(text.OneLine(answer.Summary), 3000), files...)
	if !isSentence(summary) {
		return
	}
	g := newGrounds(total).in(n.in.Language)
	for i := range n.Dossiers {
		n.ground(g, &n.Team.People[i], n.Dossiers[i].Items)
	}
	if sizeOf(total) != Minor {
		g.add(g.hearsay, n.in.Template, n.in.Project, n.in.Sprint)
	}
	if n.guessesName(answer.Summary) || pseudonymPattern().MatchString(summary) || g.judge(summary) != supported {
		n.drop(1)
	} else {
		n.Team.Summary = summary
	}
}
