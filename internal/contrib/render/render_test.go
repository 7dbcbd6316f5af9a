package render

import (
	"bytes"
	"encoding/csv"
	"strings"
	"testing"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/report/document"
)

func TestUsersTextStaysText(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("=cmd|calc *Zo\xeb*", "z@uni.test").Write("@caf\xe9 [x](y).py", "name = 'caf\xe9'\n")
	r.Commit("Add <b>bold\x1b[31m things")
	result := contribtest.Count(t, contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}})
	full := &Report{Teams: []Team{{Team: &result.Team}}}
	tables, err := Tables(full)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(bytes.NewReader(tables["contribution.csv"])).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	contribtest.Expect(t, "cells", []string{rows[1][1], rows[1][3]}, "['=cmd|calc *Zoë* '@café [x](y).py]")
	var out document.Markdown
	Full(&out, full)
	page := out.String()
	if !strings.Contains(page, `=cmd\|calc \*Zoë\*`) || strings.Contains(page, " <b>") || strings.Contains(page, "\x1b") {
		t.Error(page)
	}
}
