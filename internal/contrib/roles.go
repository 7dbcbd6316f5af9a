package contrib

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

// The roles.
const (
	RoleLeader     = "Technical Leader"
	RoleData       = "Data Engineer"
	RoleSecurity   = "Security Engineer"
	RoleDevOps     = "DevOps Engineer"
	RoleBackend    = "Backend Engineer"
	RoleFrontend   = "Frontend Engineer"
	RoleDocumenter = "Documenter"
)

// The thresholds of roles, the same for every team. docs/contrib-flags.md states them.
const (
	minRoleLines = 10
	leaderMerges   = 5
	seniorLines    = 500
	seniorDays     = 5
)

var (
	securityWords = wordlist.New("auth authentication authorization login logout password passwords senha permission permissions jwt oauth " +
		"csrf crypto security secrets credentials acl rbac")
	dataWords     = wordlist.New("db database etl dataset datasets analytics scraper crawler schema schemas migration migrations repository dao ml pipeline")
	frontendWords = wordlist.New("frontend front client web ui static public components pages hooks screens widgets")
)

// RoleOfFile returns the role that a file's logic points to.
func RoleOfFile(file string) string {
	words := names.Words(file)
	has := func(set map[string]bool) bool {
		return slices.ContainsFunc(words, func(word string) bool { return set[word] })
	}
	language := classify.Language(file)
	switch {
	case classify.IsCI(file), classify.IsDeployment(file), language == "Makefile", language == "Shell":
		return RoleDevOps
	case slices.Contains([]string{"TSX", "Vue", "Svelte", "HTML", "Template", "Dart"}, language), path.Ext(file) == ".jsx",
		strings.HasSuffix(language, "Script") && has(frontendWords()):
		return RoleFrontend
	case has(securityWords()):
		return RoleSecurity
	case slices.Contains([]string{"SQL", "R", "Jupyter Notebook", "Prisma"}, language), classify.IsMigration(file), has(dataWords()):
		return RoleData
	}
	return RoleBackend
}

func (t *tally) assignRoles() {
	if t.in.Roles == RolesOff {
		return
	}
	areas := map[*member]map[string]map[Path]float64{}
	for _, p := range t.pieces {
		for role, lines := range map[string]float64{RoleDocumenter: p.Docs + p.Comments, RoleFrontend: p.visual} {
			addArea(areas, p, role, lines)
		}
		addArea(areas, p, RoleOfFile(p.file.Path), p.Written()-p.visual)
	}
	merges := 0
	for _, m := range t.members {
		merges += m.mergesForOthers
	}
	_, size := t.totals()
	t.eachPerson(func(m *member, p *Person) {
		lines, weights := map[string]float64{}, map[string]float64{}
		for role, files := range areas[m] {
			for _, file := range largestFiles(files) {
				lines[role] += files[file]
			}
			weights[role] = lines[role]
		}
		// Everybody who writes code writes some prose with it.
		weights[RoleDocumenter] /= 3
		role := largestFirst(weights)[0]
		if lines[role] < minRoleLines {
			return
		}
		var files []string
		for _, file := range largestFiles(areas[m][role]) {
			files = append(files, file.Path)
		}
		p.RoleEvidence = []string{fmt.Sprintf("%s of this kind, in %s", FormatLines(lines[role], "line"), text.ListSome(files, 3))}
		if m.mergesForOthers >= leaderMerges && m.mergesForOthers*2 > merges && p.WrittenShare >= rounded(1/float64(size)) {
			role = RoleLeader
			p.RoleEvidence = []string{
				fmt.Sprintf("made %d of the team's %d merges of a teammate's branch", m.mergesForOthers, merges),
				fmt.Sprintf("has %s of all written lines", Percent(p.WrittenShare)),
			}
		}
		if p.Role = role; t.in.Roles == RolesSeniority {
			addSeniority(p)
		}
	})
}

func addArea(areas map[*member]map[string]map[Path]float64, p *piece, role string, lines float64) {
	if lines > 0 {
		roles := areas[p.member]
		files := roles[role]
		increase(&files, p.file, lines)
		put(&roles, role, files)
		areas[p.member] = roles
	}
}

func addSeniority(p *Person) {
	lines, level := p.Written(), "Junior "
	if p.Role == RoleDocumenter {
		lines = p.DocsLines + p.CommentLines
	}
	if lines >= seniorLines && p.ActiveDays >= seniorDays {
		level = "Senior "
	}
	p.Role = level + p.Role
	p.RoleEvidence = append(p.RoleEvidence, fmt.Sprintf("%s written on %s; Senior takes %d lines and %d days",
		FormatLines(lines, "line"), text.Count(p.ActiveDays, "day"), seniorLines, seniorDays))
}
