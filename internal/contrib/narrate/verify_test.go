package narrate

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/llm/llmtest"
)

// saying writes the same text in every place, and cites the person's first file.
func saying(said string) func(llmtest.Request) llmtest.Reply {
	return func(request llmtest.Request) llmtest.Reply {
		rows := rowsSaying(said, request)
		for _, row := range rows {
			row["purpose"] = said
			row["why"] = said
		}
		files := append(findAll(`  file: (\S+)`, request.User), "none")[:1]
		claims := []object{{"text": said, "files": files, "commits": []string{}}}
		return reply(object{"rows": rows, "claims": claims, "summary": said})
	}
}

// printed is the report without what it lists as dropped.
func printed(t *testing.T, result contrib.Result) string {
	result.Team.Dropped = nil
	return contribtest.JSON(t, result)
}

func TestALieCostsOnlyItsOwnSentence(t *testing.T) {
	t.Parallel()
	_, in := contribtest.KnownTeam(t)
	in.Cache = cache.Open(t.TempDir())
	for lie, reason := range map[string]string{
		"It is 85% of the project.":      "85% is not in the evidence",
		"It took ٩٠٧١ lines.":            "9071 is not in the evidence",
		"It is in gateway.py.":           "gateway.py is not in the evidence",
		"Person99 did nothing.":          "it names a person",
		"Pessoa 99 não fez nada.":        "it names a person",
		"It was made with Fay.":          "it names a person",
		"It deserves full marks.":        "the second opinion found no evidence for it",
		"Hat bei anderen abgeschrieben.": "the second opinion found no evidence for it",
	} {
		server := llmtest.New(t, saying("Added some steps. "+lie))
		server.SetJudge(func(q llmtest.Question) llmtest.Verdict {
			if strings.Contains(q.Sentence, "Fay") {
				t.Error("a name was sent for a second opinion")
			}
			if q.Sentence == lie {
				return q.Reject()
			}
			return q.Accept()
		})
		in.Model = server.Client(t, nil)
		result := analyze(t, in)
		cleo := contribtest.PersonNamed(t, result.Team, "Cleo")
		kept := []string{result.Team.Summary, result.Team.Files[1].Functionality, cleo.Summary, cleo.Files[1].Description}
		contribtest.Expect(t, lie, kept, "["+strings.TrimSpace(strings.Repeat("Added some steps. ", 4))+"]")
		if strings.Contains(printed(t, result), lie) || result.Team.DroppedClaims < 10 {
			t.Errorf("%q was printed, or not counted: %d dropped", lie, result.Team.DroppedClaims)
		}
		for _, dropped := range result.Team.Dropped {
			contribtest.Expect(t, dropped.Text, dropped.Reason, reason)
		}
	}
}

func TestAClaimMustCiteOwnWork(t *testing.T) {
	t.Parallel()
	r, in := contribtest.KnownTeam(t)
	starter := strings.TrimSpace(r.Git("rev-parse", "starter"))
	in.Model = llmtest.New(t, func(request llmtest.Request) llmtest.Reply {
		files := append(findAll(`  file: (\S+)`, request.User), "none")[:1]
		claim := func(text string, files, commits []string) object {
			return object{"text": "LIE: " + text, "files": files, "commits": commits}
		}
		claims := []object{
			claim("Built the database.", []string{"starter/db.py"}, nil),
			claim("Built the database.", files, []string{starter}),
			claim("Built it all.", nil, nil),
			claim("Wrote most of db.py.", files, nil),
		}
		if !strings.Contains(request.User, "feature: password recovery") {
			claims = append(claims, claim("Implemented password recovery.", files, nil))
		}
		return reply(object{"rows": []object{}, "claims": claims, "summary": ""})
	}).Client(t, nil, "LLM_VERIFY=off")
	result := analyze(t, in)
	contribtest.CheckKnownTeam(t, r, result.Team)
	if whole := printed(t, result); strings.Contains(whole, "LIE") || result.Team.DroppedClaims < 20 {
		t.Errorf("dropped %d statements and kept %q", result.Team.DroppedClaims, findAll(`(LIE.*)`, whole))
	}
}

func TestTheSecondOpinionSeesOnePersonsWork(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	rides := contribtest.Functions("reserve", 0, 12)
	r.As("Ana Lima", "ana@uni.test").Write("rides.py", rides).Commit("Rides")
	r.As("Bo Chen", "bo@uni.test").Write("rides.py", rides+contribtest.Functions("heading", 0, 3)).Commit("Layout")
	const said = "Built the booking of seats."
	server := llmtest.New(t, saying(said))
	server.SetJudge(func(q llmtest.Question) llmtest.Verdict {
		// Whatever it is asked, it finds support in Ana's code.
		verdict := q.Accept()
		verdict.Quote = "def reserve_step_0"
		return verdict
	})
	result := analyze(t, contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Model: server.Client(t, nil)})
	ana := contribtest.PersonNamed(t, result.Team, "Ana")
	contribtest.Expect(t, "Ana", []string{ana.Claims[0].Text, ana.Files[0].Description}, "["+said+" "+said+"]")
	if bo := contribtest.PersonNamed(t, result.Team, "Bo"); strings.Contains(fmt.Sprint(bo), said) {
		t.Errorf("Bo was given Ana's work: %v", bo)
	}
}

func TestAFailedSecondOpinionLeavesTheFacts(t *testing.T) {
	t.Parallel()
	_, in := contribtest.KnownTeam(t)
	server := llmtest.New(t, saying("Added some steps."))
	server.SetJudge(nil)
	in.Model = server.Client(t, nil)
	result := analyze(t, in)
	whole := contribtest.JSON(t, result)
	failed := regexp.MustCompile("left as the facts give them: the second opinion failed").MatchString(whole)
	if result.Complete || !failed || strings.Contains(whole, "Added some steps") {
		t.Errorf("complete is %t, with the omissions %v", result.Complete, result.Omissions)
	}
}
