package analysis

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/contrib/wordlist"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/text"
	"example.com/recount/internal/text/names"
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

// The thresholds of roles, the same for every team. docs/contrib.md states them.
const (
	minRoleLines = 10
	leaderMerges = 5
	seniorLines  = 500
	seniorDays   = 5
)

var (
	securityWords = wordlist.New(`auth authentication authorization login logout password passwords senha
		permission permissions jwt oauth csrf crypto security secrets credentials acl rbac`)
	dataWords = wordlist.New(`db database etl dataset datasets analytics scraper crawler schema schemas
		migration migrations repository dao ml pipeline`)
	frontendWords = wordlist.New("frontend front client web ui static public components pages hooks screens widgets")
)

// RoleOfFile returns the role that a file's logic points to.
func RoleOfFile(file string) string {
	words := names.Words(file)
	area := lang.Of(file).Area
	switch {
	case area == lang.DevOps, classify.IsCI(file), classify.IsDeployment(file):
		return RoleDevOps
	case area == lang.Frontend, path.Ext(file) == ".jsx",
		area == lang.FrontendOrBackend && slices.ContainsFunc(words, frontendWords.Has):
		return RoleFrontend
	case slices.ContainsFunc(words, securityWords.Has):
		return RoleSecurity
	case area == lang.Data, classify.IsMigration(file), slices.ContainsFunc(words, dataWords.Has):
		return RoleData
	}
	return RoleBackend
}

// roleLines holds one person's lines by the role that they point to, and then by file.
type roleLines map[string]map[*file]float64

func (r roleLines) add(role string, file *file, lines float64) {
	if lines > 0 {
		files := r[role]
		sums.Increase(&files, file, lines)
		r[role] = files
	}
}

// largest returns the role with the most work, and its lines.
func (r roleLines) largest() (role string, lines float64) {
	totals := map[string]float64{}
	for role, files := range r {
		// A fixed order gives the same sum in every run.
		for _, file := range sums.KeysByValue(files, compareFiles) {
			totals[role] += files[file]
		}
	}
	weights := maps.Clone(totals)
	// Everybody who writes code writes some prose with it.
	weights[RoleDocumenter] /= 3
	role = sums.LargestFirst(weights)[0]
	return role, totals[role]
}

func (t *tally) assignRoles() {
	if t.in.Roles == contrib.RolesOff {
		return
	}
	work := map[*member]roleLines{}
	teamMerges := 0
	for _, m := range t.members {
		work[m] = roleLines{}
		teamMerges += m.mergesForOthers
	}
	for _, p := range t.pieces {
		work[p.member].add(RoleDocumenter, p.file, p.Docs+p.Comments)
		work[p.member].add(RoleFrontend, p.file, p.visual)
		work[p.member].add(RoleOfFile(p.file.Path), p.file, p.Written()-p.visual)
	}
	_, size := t.totals()
	t.eachPerson(func(m *member, p *contrib.Person) {
		role, lines := work[m].largest()
		if lines < minRoleLines {
			return
		}
		var files []string
		for _, file := range largestFiles(work[m][role], len(work[m][role])) {
			files = append(files, file.Path)
		}
		p.Role = role
		p.RoleEvidence = []string{
			fmt.Sprintf("%s of this kind, in %s", contrib.FormatLines(lines, "line"), text.ListSome(files, 3)),
		}
		makesMostMerges := m.mergesForOthers >= leaderMerges && m.mergesForOthers*2 > teamMerges
		if makesMostMerges && p.WrittenShare >= sums.Rounded(1/float64(size)) {
			p.Role = RoleLeader
			p.RoleEvidence = []string{
				fmt.Sprintf("made %d of the team's %d merges of a teammate's branch", m.mergesForOthers, teamMerges),
				fmt.Sprintf("has %s of all written lines", contrib.Percent(p.WrittenShare)),
			}
		}
		if t.in.Roles == contrib.RolesSeniority {
			addSeniority(p)
		}
	})
}

func addSeniority(p *contrib.Person) {
	lines := p.Written()
	level := "Junior "
	if p.Role == RoleDocumenter {
		lines = p.DocsLines + p.CommentLines
	}
	if lines >= seniorLines && p.ActiveDays >= seniorDays {
		level = "Senior "
	}
	p.Role = level + p.Role
	p.RoleEvidence = append(p.RoleEvidence, fmt.Sprintf("%s written on %s; Senior takes %d lines and %d days",
		contrib.FormatLines(lines, "line"), text.Count(p.ActiveDays, "day"), seniorLines, seniorDays))
}
