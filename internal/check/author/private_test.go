package author

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/llm/llmtest"
)

// marker is in every entry of the two lists, and nowhere else.
const marker = "zanzibar"

func listsConfig(private bool) string {
	return fmt.Sprintf(`
assets:
  event: {files: ["events/*.yaml"], select: "$.*", name: "{@key}"}
  person: {files: ["staff/*.yaml"], select: "$.*", name: "{@key}"}
reference:
  people: {file: people.txt, private: %[1]t}
  staff: {assets: person, private: %[1]t}
`, private)
}

func repoWithLists(t *testing.T, private bool, rules string) *gittest.Repo {
	return gittest.New(t).
		Write(".recount/config.yaml", listsConfig(private)).
		Write(".recount/rules.yaml", rules).
		Write("events/a.yaml", "Lead Added: {owner: a}\n").
		Write("people.txt", marker+"-one\n").
		Write("staff/a.yaml", marker+"-two: {desk: "+marker+"-three}\n")
}

// checkGuard runs a command twice. With public lists the marker must reach the
// model, which shows that the case can leak. With private lists it must not.
// section is the text after which the public run must show it.
func checkGuard(t *testing.T, section, answer string, run func(t *testing.T, private bool, model *llmtest.Server)) {
	t.Helper()
	for _, private := range []bool{false, true} {
		server := llmtest.New(t, func(llmtest.Request) llmtest.Reply { return llmtest.Reply{Text: answer} })
		run(t, private, server)
		if len(server.Requests()) == 0 {
			t.Fatal("the model was not asked")
		}
		var sent strings.Builder
		for _, request := range server.Requests() {
			if private {
				sent.WriteString(request.Body)
			} else if _, rest, found := strings.Cut(request.User, section); found {
				sent.WriteString(rest)
			}
		}
		if reached := strings.Contains(strings.ToLower(sent.String()), marker); reached == private {
			t.Errorf("with private: %t, the model was sent:\n%s", private, sent.String())
		}
	}
}

func TestCompileKeepsPrivateListsFromTheModel(t *testing.T) {
	const breaking = "{name: A, after: {}, findings: 1}"
	const copied = "{name: A, after: {}, reference: {people: [" + marker + "-one]}, findings: 1}"
	for name, test := range map[string]struct{ assetType, example, body, section string }{
		"a list's first entries":   {"event", breaking, "return []", "Reference list people"},
		"sample assets":            {"person", breaking, "return []", "real_asset"},
		"entries in an example":    {"event", copied, "return []", "# Examples that must pass"},
		"an error that quotes one": {"event", breaking, `fail(ctx.reference["people"][0].upper())`, "It failed:"},
		"an asset that fails": {
			"person", breaking, `return [{}] if not change.after else fail(change.after["desk"])`, "It failed:",
		},
	} {
		t.Run(name, func(t *testing.T) {
			rules := fmt.Sprintf(`checks:
  - {id: r, handler: deterministic, asset_type: %s, severity: MINOR, finding: Wrong, implementation: Report it.,
     examples: [%s]}`, test.assetType, test.example)
			script := "def check(change, ctx):\n    " + test.body
			checkGuard(t, test.section, script, func(t *testing.T, private bool, model *llmtest.Server) {
				author := open(t, repoWithLists(t, private, rules))
				author.Model = model.Client(t, nil)
				if _, _, err := author.Compile(t.Context(), CompileOptions{Tries: 2}); err != nil {
					t.Fatal(err)
				}
			})
		})
	}
}

func TestDraftKeepsPrivateListsFromTheModel(t *testing.T) {
	const noRuleCovers = `{"asset": "none", "reason": "None does.", "covered_by": "none"}`
	for name, test := range map[string]struct {
		note, section string
		edit          func(repo *gittest.Repo)
	}{
		"lists and samples": {"Wrong.", "# The catalog", func(*gittest.Repo) {}},
		"a changed asset": {"Wrong.", "# The assets", func(repo *gittest.Repo) {
			repo.Write("staff/a.yaml", marker+"-two: {desk: none}\n")
		}},
		"an asset that the note names": {"Look at boss.", "# The assets", func(*gittest.Repo) {}},
		"a change that drops the mark": {"Wrong.", "# The assets", func(repo *gittest.Repo) {
			repo.Write(".recount/config.yaml", listsConfig(false))
			repo.Write("staff/a.yaml", marker+"-two: {desk: none}\n")
		}},
	} {
		t.Run(name, func(t *testing.T) {
			checkGuard(t, test.section, noRuleCovers, func(t *testing.T, private bool, model *llmtest.Server) {
				repo := repoWithLists(t, private, ownerRule).Write("staff/b.yaml", "boss: {desk: "+marker+"-four}\n")
				base := repo.Commit("Start")
				test.edit(repo)
				head := repo.Write("events/b.yaml", "Lead Lost: {}\n").Commit("Edit")
				author := open(t, repo)
				author.Model = model.Client(t, nil)
				options := DraftOptions{Note: test.note, Range: git.Range{Base: base, Head: head}, Tries: 1}
				if _, err := author.Draft(t.Context(), options); err != nil {
					t.Fatal(err)
				}
			})
		})
	}
}
