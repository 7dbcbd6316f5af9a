package narrate

import (
	"fmt"
	"testing"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
)

func TestEvidenceIndex(t *testing.T) {
	readme := newEvidenceIndex(contrib.LineCounts{Docs: 400})
	readme.addFile("README.md", readme.work)
	style := newEvidenceIndex(contrib.LineCounts{Credited: 60})
	style.addFile("static/search.css", style.work)
	code := newEvidenceIndex(contrib.LineCounts{Credited: 120, Replaced: 30})
	code.addFile("auth/recovery.py", code.work)
	code.add(code.codeWords, "send_reset_email show_404_page apply_discount 10 grade")
	code.add(
		code.messageWords,
		"password recovery",
		"Lets users reset a forgotten password by email.",
		"Ana did the entire frontend",
		"实现密码找回",
	)
	for _, c := range []struct {
		evidenceIndex *evidenceIndex
		statement     string
		want          verdict
	}{
		{readme, "Added setup instructions to the README.", supported},
		{readme, "Rewrote the backend.", contradicted},
		{readme, "Built the README and the back-end.", contradicted},
		{readme, "Built the README checkout service.", unsupported},
		{style, "Styled the search page.", supported},
		{style, "Built the search backend.", contradicted},
		{code, "Implemented password recovery, letting users reset a forgotten password through an emailed link.", supported},
		{code, "Built the backend for password recovery (120 credited lines); " +
			"30 lines were later replaced by teammates.", supported},
		{code, "Added a 404 page, a 10% discount and a grade function.", supported},
		{code, "Implementou a recuperação de password por email.", supported},
		{code, "实现了密码找回功能。", supported},
		{code, "实现了密码找回，占85%。", contradicted},
		{code, "Wrote 10% of the recovery code.", contradicted},
		{code, "Wrote 404 lines of password recovery.", contradicted},
		{code, "Wrote half of password recovery.", contradicted},
		{code, "Built password recovery and the frontend.", contradicted},
		{code, "Did extensive work on password recovery.", contradicted},
		{code, "Worked on the code.", unsupported},
		{code, "Plagiarized password recovery.", contradicted},
		{code, "Built password recovery. Grade: B", contradicted},
		{code, "Built password recovery. Hat bei anderen abgeschrieben.", unsupported},
	} {
		contribtest.Expect(t, c.statement, c.evidenceIndex.judgeClaim(c.statement), fmt.Sprint(c.want))
	}
}

// The sentences are made up, in the manner of a capable model. Each goes through
// the evidence index that a claim on that one file and commit would get.
//
//nolint:misspell // not all of them are English
func TestHonestSentencesAndTheirInflatedTwins(t *testing.T) {
	some := contrib.LineCounts{Credited: 90, Unmerged: 20, Replaced: 40}
	few := contrib.LineCounts{Credited: 4}
	prose := contrib.LineCounts{Docs: 12}
	for _, c := range []struct {
		language, file, subject, row string
		work                         contrib.LineCounts
		honest, inflated             []string
	}{
		{"", "web/pages/Signup.tsx", "tela de cadastro", "Added a form that checks the member's email and card number.", some,
			[]string{
				"Built the sign-up page, where new members enter their e-mail and library card number.",
				"Created the first sign-up screen and its error handling; the earlier version was almost entirely replaced.",
				"Added card checks to the form, part of which was never merged.",
			},
			[]string{
				"Built sign-up, payments and chat.",
				"Built the sign-up page and the payment page.",
				"Built the entire sign-up flow.",
			}},
		{"", "web/shelf.css", "ajustes", "", some,
			[]string{"Styled the shelf page and fixed visual bugs."}, []string{"Built the shelf database."}},
		{"", "loans/fines.py", "fix: round overdue fines down", "", few,
			[]string{"Corrected the rounding of overdue fines.", "Made a small fix to the fines helper."},
			[]string{
				"Built the complete billing engine for fines.",
				"Overhauled overdue fines.",
				"Fixed fines and added reservations.",
			}},
		{"", "package.json", "bump", "", few, []string{"Updated project dependencies."}, []string{"Built the catalogue."}},
		{"", "README.md", "Implement barcode scanning", "", prose,
			[]string{"Documented barcode scanning.", "Their work was limited to minor README edits."},
			[]string{
				"Implemented barcode scanning.",
				"Implemented barcode scanning and updated the README.",
				"Built the application.",
			}},
		{"pt-BR", "loans/renew.py", "renew loans", "Adicionou a renovação de empréstimos e o aviso por email.", some,
			[]string{"Criou a tela de renovação de empréstimos e o aviso por e-mail, depois substituído por colegas."},
			[]string{"Criou a renovação e o pagamento.", "Fez a renovação sozinho."}},
		{"German", "loans/renew.py", "renew loans", "Ermöglichte die Verlängerung von Ausleihen.", some,
			[]string{"Fügte eine Seite zur Verlängerung von Ausleihen hinzu, die später ersetzt wurde."},
			[]string{
				"Baute die Verlängerung. Hat bei anderen abgeschrieben.",
				"Baute die Bezahlung.",
				"Schrieb 85% der Verlängerung.",
			}},
	} {
		g := newEvidenceIndex(c.work).in(c.language)
		(&narrator{}).indexWork(
			g,
			&contrib.Person{Files: []contrib.Contribution{{Path: c.file, Description: c.row}}},
			[]contrib.WorkItem{
				{File: contrib.Path{Path: c.file}, Lines: c.work, Commits: []contrib.CommitRef{{Subject: c.subject}}},
			},
		)
		for _, statement := range c.honest {
			if g.judgeClaim(statement) != supported {
				t.Errorf("dropped %q", statement)
			}
		}
		for _, statement := range c.inflated {
			if g.judgeClaim(statement) == supported {
				t.Errorf("kept %q", statement)
			}
		}
	}
}
