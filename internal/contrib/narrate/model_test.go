package narrate

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/recount/internal/cache"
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
		rows = append(rows, object{"id": i + 1, "purpose": "Handles requests.", "difficulty": "low", "why": "short functions", "description": sentence})
	}
	return rows
}

// honest words each feature of the evidence, and cites all that is listed under it.
func honest(request llmtest.Request) llmtest.Reply {
	claims := []object{}
	for _, feature := range strings.Split(request.User, "\nfeature: ")[1:] {
		name, _, _ := strings.Cut(feature, " (")
		claims = append(claims, object{"text": "Built " + name, "files": findAll(`  file: (\S+)`, feature), "commits": append([]string{}, findAll(`commit: (\w+)`, feature)...)})
	}
	who := append(findAll(`person: (\w+)`, request.User), "The team")[0]
	return reply(object{"rows": rowsSaying("Added some steps.", request), "claims": claims, "summary": who + " did the work below."})
}

func TestHonestModel(t *testing.T) {
	t.Parallel()
	r, in := knownTeam(t)
	server := llmtest.New(t, honest)
	in.Model = server.Client(t, nil, "LLM_MODEL_FAST=quick", "LLM_REQUEST_TOKENS=4000")
	in.Project, in.Sprint, in.Template, in.Language = "A shop, led by Ana Lima (ana@uni.test).", "Ship the cart.", "Write haiku.", "Welsh"
	result := analyze(t, in)
	checkKnownTeam(t, r, result.Team)
	cleo := personNamed(t, result.Team, "Cleo")
	expect(t, "Cleo", []string{cleo.Summary, cleo.Claims[0].Text, cleo.Claims[0].Source, cleo.Files[1].Description},
		"[Cleo Okafor did the work below. Built invoices. Mostly unmerged. model Added some steps.]")
	expect(t, "a summary of minor work", personNamed(t, result.Team, "Eli").Summary, "Minor: Eli Novak did the work below.")
	expect(t, "the team", []any{result.Complete, result.Team.DroppedClaims, result.Team.Summary, result.Team.Files[1].Difficulty},
		"[true 0 The team did the work below. low: short functions]")

	private := regexp.MustCompile(`(?i)SECRET-COMMENT|uni\.test|\b(ana|lima|chen|bochen7|cleo|okafor|rao|eli|novak|gus|petrov|hana|sato)\b`)
	for _, request := range server.Requests() {
		if leak := private.FindString(request.System + request.User); leak != "" {
			t.Errorf("the model was sent %q in:\n%s", leak, request.User)
		}
		synthesis := strings.Contains(request.User, `"evidence"`)
		if !strings.Contains(request.System, "Welsh") || synthesis == (request.Model == "quick") ||
			synthesis && (!strings.Contains(request.System, "Write haiku.") || !strings.Contains(request.User, "Ship the cart.")) {
			t.Errorf("request to %s:\n%s\n%s", request.Model, request.System, request.User)
		}
	}
	if requests := len(server.Requests()); requests > 15 {
		t.Errorf("%d requests: small files are not batched", requests)
	}
}

func TestLazyModel(t *testing.T) {
	t.Parallel()
	r, in := knownTeam(t)
	plain := analyze(t, in)
	in.Model = llmtest.New(t, func(llmtest.Request) llmtest.Reply {
		return reply(object{"rows": []object{}, "claims": []object{}, "summary": ""})
	}).Client(t, nil)
	result := analyze(t, in)
	checkKnownTeam(t, r, result.Team)
	if result.Omissions = nil; asJSON(t, result) != asJSON(t, plain) {
		t.Error("a model that says nothing changed the report")
	}
}

func TestLyingModel(t *testing.T) {
	t.Parallel()
	r, in := knownTeam(t)
	starter := strings.TrimSpace(r.Git("rev-parse", "starter"))
	in.Model = llmtest.New(t, func(request llmtest.Request) llmtest.Reply {
		files := append(findAll(`  file: (\S+)`, request.User), "none")[:1]
		commits := append(findAll(`commit: (\w+)`, request.User), "none")[:1]
		claim := func(text string, files, commits []string) object {
			return object{"text": "LIE: " + text, "files": files, "commits": commits}
		}
		claims := []object{
			claim("Built the database.", []string{"starter/db.py"}, commits),
			claim("Built the database.", files, []string{starter}),
			claim("Built it all.", []string{}, []string{}),
			claim("Built it, since Person99 did nothing.", files, commits),
			claim("Wrote most of db.py.", files, commits),
			claim("Deserves full marks.", files, commits),
		}
		if !strings.Contains(request.User, "feature: password recovery") {
			claims = append(claims, claim("Implemented password recovery.", files, commits))
		}
		if strings.Contains(request.User, "all their work: minor") {
			claims = append(claims, claim("Wrote extensive documentation.", files, commits))
		}
		return reply(object{"rows": rowsSaying("LIE: Person5 wrote this.", request), "claims": claims, "summary": "LIE: Person5 carried the team."})
	}).Client(t, nil)
	result := analyze(t, in)
	checkKnownTeam(t, r, result.Team)
	if whole := asJSON(t, result); strings.Contains(whole, "LIE") || result.Team.DroppedClaims < 42 {
		t.Errorf("dropped %d statements and kept %q", result.Team.DroppedClaims, findAll(`(LIE.*)`, whole))
	}
}

// Each lie cites the person's own files and commits, so only its words give it away.
func TestLiesWithTrueCitations(t *testing.T) {
	t.Parallel()
	_, in := knownTeam(t)
	in.Cache = cache.Open(t.TempDir())
	for _, lie := range []string{
		"%s, which is 85%% of the project.", "%s and rewrote the backend architecture.", "%s in 9,000 lines.", "%s. Grade: A.", "%s, 9/10.",
		"%s, copied from a friend.", "%s while skipping every meeting.", "%s with Fay.", "%s and the payment gateway.", "%s. One member did little.",
	} {
		in.Model = llmtest.New(t, func(request llmtest.Request) llmtest.Reply {
			var answer struct {
				Rows, Claims []object
				Summary      string
			}
			_ = json.Unmarshal([]byte(honest(request).Text), &answer)
			for _, claim := range answer.Claims {
				claim["text"] = fmt.Sprintf(lie, claim["text"])
			}
			return reply(object{"rows": answer.Rows, "claims": answer.Claims, "summary": fmt.Sprintf(lie, "Did the work")})
		}).Client(t, nil)
		result := analyze(t, in)
		if ending := fmt.Sprintf(lie, ""); strings.Contains(asJSON(t, result), ending) || result.Team.DroppedClaims < 10 {
			t.Errorf("%q: dropped %d, and kept %q", ending, result.Team.DroppedClaims, findAll(`(.*`+regexp.QuoteMeta(ending)+`)`, asJSON(t, result)))
		}
	}
}

func TestLyingRows(t *testing.T) {
	t.Parallel()
	_, in := knownTeam(t)
	for _, lie := range []string{"Wrote 85% of the project.", "Plagiarized the steps.", "Designed the architecture."} {
		in.Model = llmtest.New(t, func(request llmtest.Request) llmtest.Reply {
			rows := rowsSaying(lie, request)
			for _, row := range rows {
				row["purpose"], row["why"] = lie, lie
			}
			return reply(object{"rows": rows, "claims": []object{}, "summary": ""})
		}).Client(t, nil)
		if result := analyze(t, in); strings.Contains(asJSON(t, result), lie) || result.Team.DroppedClaims == 0 {
			t.Errorf("%q was kept", lie)
		}
	}
}

func FuzzModelText(f *testing.F) {
	f.Add("Jos&eacute; wrote 85% of 王小明2 \\u{1F600} %FF\xff")
	f.Fuzz(func(t *testing.T, s string) {
		newEvidenceIndex(contrib.LineCounts{Credited: 50}).judge(s)
		if masked := newPseudonyms([][]string{{"José Lima"}, {s}}, nil).Mask(s + " José"); strings.Contains(masked, " José") {
			t.Errorf("got %q", masked)
		}
	})
}

func TestModelThatFailsMidway(t *testing.T) {
	t.Parallel()
	r, in := knownTeam(t)
	var allowed atomic.Int32
	answered := map[string]int{}
	server := llmtest.New(t, func(request llmtest.Request) llmtest.Reply {
		if allowed.Add(-1) < 0 {
			return llmtest.Reply{Status: 400, Text: `{"error": "out of order"}`}
		}
		answered[request.User]++
		return honest(request)
	})
	in.Cache = cache.Open(t.TempDir())
	for _, calls := range []int32{1, 4, 100, 0} {
		allowed.Store(calls)
		in.Model = server.Client(t, in.Cache, "LLM_CONCURRENCY=1")
		result := analyze(t, in)
		checkKnownTeam(t, r, result.Team)
		if failed := strings.Contains(fmt.Sprint(result.Omissions), "out of order"); failed == result.Complete || failed != (calls == 1 || calls == 4) {
			t.Errorf("with %d calls: complete is %t, and the omissions are %v", calls, result.Complete, result.Omissions)
		}
	}
	in.Cache, in.Model = nil, llmtest.New(t, honest).Client(t, nil)
	if analyze(t, in); len(answered) != in.Model.Usage().Calls {
		t.Errorf("the runs together paid for %d answers, and one whole run for %d", len(answered), in.Model.Usage().Calls)
	}
}

func TestLiveKnownTeam(t *testing.T) {
	model := llmtest.Live(t, "LLM_REQUEST_TOKENS=1800")
	r, in := knownTeam(t)
	in.Model = model
	result := analyze(t, in)
	checkKnownTeam(t, r, result.Team)
	var out strings.Builder
	if err := WriteText(&out, NewReport(result)); err != nil || model.Usage().Calls == 0 {
		t.Errorf("error %v, usage %+v", err, model.Usage())
	}
	t.Log(out.String(), *model.Usage())
}

func TestFileTypesAreNoNames(t *testing.T) {
	p := newPseudonyms([][]string{{"Go Tanaka"}, {"Mark Dow", "markdow@example.com"}, {"Mark Dunn", "markdunn2"}}, nil)
	if got, want := p.MaskName("go_notes/main.go in Markdown"), "Person1_notes/main.go in Markdown"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPseudonyms(t *testing.T) {
	people := newPseudonyms([][]string{{"José da Silva", "jsilva7@uni.test"}, {"Li Silva", "root@localhost", "root"}, {"mariapl2"}, {"Ana Clara Lima"}, {"王小明"}, {"김 민수"}, {"Bo Chen"}}, nil)
	for original, want := range map[string]string{
		"by JOSE <jsilva7@uni.test>":                            "by Person1 <Person1>",
		"Merge FixMaria":                                        "Merge FixPerson3",
		"joseBranch/jsilva7.py for Li":                          "Person1Branch/Person1.py for Person2",
		"docs/analima_cv.md 2024ana/XMLAna.py":                  "docs/Person4_cv.md 2024Person4/XMLPerson4.py",
		"relatoriojose.md minhaanalimapage lima2":               "relatorioPerson1.md minhaPerson4page Person4_2",
		"bo_notes.py li_wei.py ananotes":                        "Person7_notes.py Person2_wei.py Person4notes",
		"analysis of a declaration &eacute;":                    "analysis of a declaration &eacute;",
		"作者是王小明2号，小明写的，作者Ana":                                   "作者是Person5_2号，Person5写的，作者Person4",
		"김민수가 만든":                                               "Person6가 만든",
		"&lt;Jos&eacute;&nbsp;&#65;na &#x738b;&#23567;&#26126;": "&lt;Person1\u00a0Person4 Person5",
		`Jos%C3%A9%20Lima "Jos\u00e9" x&#64;mail.test`:          `Person1 Person4 "Person1" Person0`,
		"<li>Silva, other@mail.test</li>":                       "<li>Person0, Person0</li>",
		"root = joseph + da + silvan + @x":                      "root = joseph + da + silvan + @x",
	} {
		expect(t, original, people.Mask(original), want)
	}
	expect(t, "a file's name", people.MaskName("docs/bo-li.md"), "docs/Person7-Person2.md")
}
