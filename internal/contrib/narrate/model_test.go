package narrate

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/llm/llmtest"
)

type object = map[string]any

func reply(answer object) llmtest.Reply {
	data, _ := json.Marshal(answer)
	return llmtest.Reply{Text: string(data)}
}

func findAll(pattern, s string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(s, -1) {
		found = append(found, match[1])
	}
	return found
}

func rowsSaying(sentence string, request llmtest.Request) []object {
	rows := []object{}
	for i := range findAll(`\nid: (\d+)`, request.User) {
		rows = append(
			rows,
			object{
				"id":          i + 1,
				"purpose":     "Handles requests.",
				"difficulty":  "low",
				"why":         "short functions",
				"description": sentence,
			},
		)
	}
	return rows
}

// honest words each feature of the evidence, and cites all that is listed under it.
func honest(request llmtest.Request) llmtest.Reply {
	claims := []object{}
	for _, feature := range strings.Split(request.User, "\nfeature: ")[1:] {
		name, _, _ := strings.Cut(feature, " (")
		claims = append(
			claims,
			object{
				"text":    "Built " + name,
				"files":   findAll(`  file: (\S+)`, feature),
				"commits": append([]string{}, findAll(`commit: (\w+)`, feature)...),
			},
		)
	}
	who := append(findAll(`person: (\w+)`, request.User), "The team")[0]
	return reply(
		object{"rows": rowsSaying("Added some steps.", request), "claims": claims, "summary": who + " did the work below."},
	)
}

func TestHonestModel(t *testing.T) {
	t.Parallel()
	r, in := contribtest.KnownTeam(t)
	server := llmtest.New(t, honest)
	in.Model = server.Client(t, nil, "LLM_MODEL_FAST=quick", "LLM_REQUEST_TOKENS=4000")
	in.Project = "A shop, led by Ana Lima (ana@uni.test)."
	in.Sprint = "Ship the cart."
	in.Template = "Write haiku."
	in.Language = "Welsh"
	result := analyze(t, in)
	contribtest.CheckKnownTeam(t, r, result.Team)
	cleo := contribtest.PersonNamed(t, result.Team, "Cleo")
	contribtest.Expect(
		t,
		"Cleo",
		[]string{cleo.Summary, cleo.Claims[0].Text, cleo.Claims[0].Source, cleo.Files[1].Description},
		"[Cleo Okafor did the work below. Built invoice. Mostly unmerged. model Added some steps.]",
	)
	contribtest.Expect(
		t,
		"a summary of minor work",
		contribtest.PersonNamed(t, result.Team, "Eli").Summary,
		"Minor: Eli Novak did the work below.",
	)
	contribtest.Expect(
		t,
		"the team",
		[]any{result.Complete, result.Team.DroppedClaims, result.Team.Summary, result.Team.Files[1].Difficulty},
		"[true 0 The team did the work below. low: short functions]",
	)

	private := regexp.MustCompile(
		`(?i)SECRET-COMMENT|uni\.test|\b(ana|lima|chen|bochen7|cleo|okafor|rao|eli|novak|gus|petrov|hana|sato)\b`,
	)
	for _, request := range server.Requests() {
		if leak := private.FindString(request.System + request.User); leak != "" {
			t.Errorf("the model was sent %q in:\n%s", leak, request.User)
		}
		if request.Questions() != nil {
			continue
		}
		synthesis := strings.Contains(request.User, `"evidence"`)
		if !strings.Contains(request.System, "Welsh") || synthesis == (request.Model == "quick") ||
			synthesis &&
				(!strings.Contains(request.System, "Write haiku.") || !strings.Contains(request.User, "Ship the cart.")) {
			t.Errorf("request to %s:\n%s\n%s", request.Model, request.System, request.User)
		}
	}
	if requests := len(server.Requests()); requests > 30 {
		t.Errorf("%d requests: small files are not batched", requests)
	}
}

func TestLazyModel(t *testing.T) {
	t.Parallel()
	r, in := contribtest.KnownTeam(t)
	plain := analyze(t, in)
	in.Model = llmtest.New(t, func(llmtest.Request) llmtest.Reply {
		return reply(object{"rows": []object{}, "claims": []object{}, "summary": ""})
	}).Client(t, nil)
	result := analyze(t, in)
	contribtest.CheckKnownTeam(t, r, result.Team)
	result.Omissions = plain.Omissions
	if contribtest.JSON(t, result) != contribtest.JSON(t, plain) {
		t.Error("a model that says nothing changed the report")
	}
}

func TestModelThatFailsMidway(t *testing.T) {
	t.Parallel()
	r, in := contribtest.KnownTeam(t)
	var allowed atomic.Int32
	answered := map[string]int{}
	server := llmtest.New(t, func(request llmtest.Request) llmtest.Reply {
		if allowed.Add(-1) < 0 {
			return llmtest.Reply{Status: 400, Text: `{"error": "out of order"}`}
		}
		answered[request.User]++
		if request.Questions() != nil {
			return llmtest.Opinion(request, llmtest.Question.Accept)
		}
		return honest(request)
	})
	server.SetJudge(nil)
	in.Cache = cache.Open(t.TempDir())
	for _, calls := range []int32{1, 4, 100, 0} {
		allowed.Store(calls)
		in.Model = server.Client(t, in.Cache, "LLM_CONCURRENCY=1")
		result := analyze(t, in)
		contribtest.CheckKnownTeam(t, r, result.Team)
		if failed := strings.Contains(
			fmt.Sprint(result.Omissions),
			"out of order",
		); failed == result.Complete ||
			failed != (calls == 1 || calls == 4) {
			t.Errorf("with %d calls: complete is %t, and the omissions are %v", calls, result.Complete, result.Omissions)
		}
	}
	in.Cache = nil
	in.Model = llmtest.New(t, honest).Client(t, nil)
	analyze(t, in)
	if len(answered) != in.Model.Usage().Calls {
		t.Errorf("the runs together paid for %d answers, and one whole run for %d", len(answered), in.Model.Usage().Calls)
	}
}

// A small model's prose may all be dropped. This proves that a real provider takes
// our requests, that the report accounts for its answers, and that nothing it says
// moves a figure or gives anybody another's work.
func TestLiveModelChangesOnlyWording(t *testing.T) {
	// The live model is too small to give a second opinion.
	model := llmtest.Live(t, "LLM_REQUEST_TOKENS=1800", "LLM_VERIFY=off")
	r, in := contribtest.KnownTeam(t)
	factual := analyze(t, in)
	in.Model = model
	result := analyze(t, in)
	t.Logf("dropped %d; usage %+v; omissions %v", result.Team.DroppedClaims, *model.Usage(), result.Omissions)
	contribtest.CheckKnownTeam(t, r, result.Team)

	if !result.Complete && !strings.Contains(fmt.Sprint(result.Omissions), "left as the facts give them") {
		t.Errorf("the report is incomplete, and does not say what the model left out: %v", result.Omissions)
	}
	if !reflect.DeepEqual(withoutWording(result.Team), withoutWording(factual.Team)) {
		t.Error("the model changed more than the wording")
	}
	if reflect.DeepEqual(result.Team, factual.Team) {
		t.Skip("no answer could be used, and the facts stood; the checking of statements is not proved")
	}
}

// withoutWording clears, in place, all that a model may write.
func withoutWording(team contrib.Team) contrib.Team {
	team.Summary = ""
	team.DroppedClaims = 0
	team.Dropped = nil
	for i := range team.Files {
		team.Files[i].Functionality = ""
		team.Files[i].Difficulty = ""
	}
	for i := range team.People {
		p := &team.People[i]
		p.Summary = ""
		p.Claims = nil
		for j := range p.Files {
			p.Files[j].Description = ""
		}
	}
	return team
}

// analyze counts and then narrates, as package course does.
func analyze(t *testing.T, in contrib.Input) contrib.Result {
	t.Helper()
	result := contribtest.Count(t, in)
	if err := Run(t.Context(), in, &result); err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAModelChangesOnlyWording(t *testing.T) {
	t.Parallel()
	for name, answer := range map[string]func(llmtest.Request) llmtest.Reply{
		"honest":  honest,
		"cut off": func(llmtest.Request) llmtest.Reply { return llmtest.Reply{CutOff: true} },
	} {
		_, in := contribtest.KnownTeam(t)
		factual := analyze(t, in)
		in.Model = llmtest.New(t, answer).Client(t, nil, "LLM_REQUEST_TOKENS=1800")
		result := analyze(t, in)
		if !result.Complete && !strings.Contains(fmt.Sprint(result.Omissions), "left as the facts give them") {
			t.Errorf("%s: the report does not say what the model left out: %v", name, result.Omissions)
		}
		if !reflect.DeepEqual(withoutWording(result.Team), withoutWording(factual.Team)) {
			t.Errorf("%s: the model changed more than the wording", name)
		}
	}
}
