package narrate

import (
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/llm/llmtest"
)

func TestEachSprintIsWordedFromItsOwnTextAndWork(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("Ana Lima", "ana@uni.test")
	r.Write("login.py", contribtest.Functions("login", 0, 20)).Commit("Add login")
	r.Date = r.Date.AddDate(0, 0, 14)
	r.Write("cart.py", contribtest.Functions("cart", 0, 20)).Commit("Add cart")
	server := llmtest.New(t, honest)
	result := analyze(t, contrib.Input{
		Repos: []contrib.Source{{Dir: r.Dir}}, Model: server.Client(t, nil), Sprint: "Build a shop.", Weekly: true,
		Sprints: []contrib.Sprint{
			{Name: "One", Until: "2026-03-08", Text: "Ana Lima lets people in."}, {Name: "Two", Since: "2026-03-09"},
		},
	})
	var got []string
	for _, period := range slices.Concat(result.Sprints, result.Weekly) {
		for _, claim := range period.Team.People[0].Claims {
			got = append(got, claim.Source+" "+claim.Evidence[0].Path)
		}
	}
	contribtest.Expect(t, "the claims", got, "[model login.py model cart.py model login.py model cart.py]")
	asked := 0
	for _, request := range server.Requests() {
		if !strings.Contains(request.User, "lets people in") {
			continue
		}
		asked++
		for _, unwanted := range []string{"cart", "Build a shop", "Lima"} {
			if strings.Contains(request.User, unwanted) {
				t.Errorf("a request on the first sprint holds %q:\n%s", unwanted, request.User)
			}
		}
	}
	if asked == 0 || !result.Complete {
		t.Errorf("%d requests had the first sprint's text; the omissions are %v", asked, result.Omissions)
	}
}
