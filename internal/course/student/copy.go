package student

import (
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
)

// NewTeam returns what the team's students may see of its report.
func NewTeam(report *course.TeamReport) *Team {
	return newTeam(report, NamesOf(report), newIDHider(report.People))
}

// NewTeamWithNames is NewTeam with the caller's choice of people and names, and
// with ids, for the instructor's pages to build on.
func NewTeamWithNames(report *course.TeamReport, names Names) *Team {
	return newTeam(report, names, idHider{})
}

func newTeam(report *course.TeamReport, names Names, ids idHider) *Team {
	c := copier{names.replacer(report.People), ids}
	team := &Team{
		Name:          report.Name,
		Summary:       c.rename(report.Summary),
		Since:         report.Since,
		Until:         report.Until,
		Timezone:      report.Zone(),
		Complete:      report.FiguresComplete(),
		SharesInDoubt: report.SharesInDoubt(),
		Repos:         each(report.Repos, copyRepo),
		Corrections:   each(report.Corrections, c.correction),
		Bots:          each(report.Bots, copyBot),
		Features:      each(report.Features, c.feature),
		Weeks:         each(report.Weeks, c.week),
		Months:        each(report.Months, c.week),
		Weekly:        each(report.Weekly, c.weekReport),
		Files:         each(report.Files, copyFile),
		Excluded:      each(report.Excluded, copyExcluded),
	}
	for _, sprint := range report.Sprints {
		part := newTeam(report.InSprint(sprint.Name), names, ids)
		team.Sprints = append(team.Sprints, Sprint{sprint.Name, sprint.Text, part})
	}
	for _, person := range course.Members(&report.Team) {
		if name, shown := names[person.Name]; shown {
			team.Members = append(team.Members, c.person(person, name))
		}
	}
	for i := range report.People {
		person := &report.People[i]
		if name, shown := names[person.Name]; shown && !person.TakesShare() {
			team.Others = append(team.Others, c.person(person, name))
		}
	}
	return team
}

func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// copier copies the parts of a report that may hold people's names.
type copier struct {
	names *strings.Replacer
	ids   idHider
}

func (c copier) rename(text string) string { return c.ids.inText(c.names.Replace(text)) }

func (c copier) person(p *contrib.Person, name string) Person {
	return Person{
		Name:              name,
		Summary:           c.rename(p.Summary),
		StarterOnly:       p.Standing == contrib.StarterAuthor,
		Role:              p.Role,
		RoleEvidence:      p.RoleEvidence,
		Commits:           p.Commits,
		CoAuthoredCommits: p.CoAuthoredCommits,
		ActiveDays:        p.ActiveDays,
		CreditedLines:     p.CreditedLines,
		UnmergedLines:     p.UnmergedLines,
		ReplacedLines:     p.ReplacedLines,
		DocsLines:         p.DocsLines,
		CommentLines:      p.CommentLines,
		Share:             p.Share,
		WrittenShare:      p.WrittenShare,
		ByKind:            ByKind{p.ByKind.Logic, p.ByKind.Markup, p.ByKind.Style, p.ByKind.Tests},
		ByRepo: each(p.ByRepo, func(r contrib.RepoCredit) Credit {
			return Credit{Repo: r.Repo, CreditedLines: r.CreditedLines, Share: r.Share}
		}),
		ByFolder: each(p.ByFolder, func(f contrib.FolderCredit) Credit {
			return Credit{Repo: f.Repo, Folder: f.Folder, CreditedLines: f.CreditedLines, Share: f.Share}
		}),
		Identities: each(p.Identities, func(i contrib.Identity) Identity {
			return Identity{Name: c.ids.inAccount(i.Name), Email: c.ids.inAccount(i.Email), Commits: i.Commits}
		}),
		Branches: each(p.Branches, func(b contrib.Branch) Branch {
			return Branch{Repo: b.Repo, Name: c.ids.inText(b.Name), UnmergedLines: b.UnmergedLines}
		}),
		Claims:     each(p.Claims, c.claim),
		Files:      each(p.Files, c.contribution),
		NotCounted: each(p.NotInLedger(), copyNotCounted),
		OtherWork:  each(p.OtherWork, copyOtherWork),
		Ledger:     c.ledger(p.Ledger),
	}
}

func (c copier) claim(claim contrib.Claim) Claim {
	return Claim{
		Text:    c.rename(claim.Text),
		Feature: c.ids.inText(claim.Feature),
		Size:    string(claim.Size),
		Lines:   claim.Lines,
		Evidence: each(claim.Evidence, func(e contrib.Evidence) Evidence {
			return Evidence{Repo: e.Repo, Commit: e.Commit, Path: e.Path}
		}),
	}
}

func (c copier) contribution(file contrib.Contribution) Contribution {
	return Contribution{
		Repo:          file.Repo,
		Path:          file.Path,
		Description:   c.rename(file.Description),
		LinesOwned:    file.LinesOwned,
		CreditedLines: file.CreditedLines,
		UnmergedLines: file.UnmergedLines,
		ReplacedLines: file.ReplacedLines,
		DocsLines:     file.DocsLines,
		Functions: each(file.Functions, func(f contrib.Function) Function {
			return Function{Name: f.Name, Complexity: f.Complexity, SoleAuthor: f.SoleAuthor}
		}),
	}
}

func (c copier) feature(feature contrib.Feature) Feature {
	return Feature{
		Name:      c.ids.inText(feature.Name),
		Lines:     feature.Lines,
		FileCount: len(feature.Files),
		People: each(feature.People, func(p contrib.FeaturePerson) FeaturePerson {
			return FeaturePerson{Name: c.rename(p.Name), Lines: p.Lines}
		}),
	}
}

func (c copier) week(week contrib.Week) Week {
	return Week{
		Start: week.Start,
		People: each(week.People, func(a contrib.Activity) Activity {
			return Activity{Name: c.rename(a.Name), Commits: a.Commits, Lines: a.Lines}
		}),
	}
}

func (c copier) weekReport(week course.WeekReport) WeekReport {
	return WeekReport{
		Since:   week.Since,
		Until:   week.Until,
		Summary: c.rename(week.Summary),
		People:  each(week.People, c.weekPerson),
	}
}

func (c copier) weekPerson(p course.WeekPerson) WeekPerson {
	return WeekPerson{
		Name:              c.rename(p.Name),
		Summary:           c.rename(p.Summary),
		Commits:           p.Commits,
		CoAuthoredCommits: p.CoAuthoredCommits,
		CreditedLines:     p.CreditedLines,
		UnmergedLines:     p.UnmergedLines,
		ReplacedLines:     p.ReplacedLines,
		Share:             p.Share,
	}
}

func copyRepo(repo contrib.Repo) Repo {
	return Repo{Name: repo.Name, Branch: repo.Branch, URL: repo.URL}
}

func copyBot(bot contrib.Bot) Bot {
	return Bot{Name: bot.Name, Kind: bot.Kind, Commits: bot.Commits, CoAuthoredCommits: bot.CoAuthoredCommits}
}

func copyNotCounted(item contrib.NotCounted) NotCounted {
	return NotCounted{Reason: item.Reason, Text: item.Text, Examples: each(item.Examples, copyPath)}
}

func copyOtherWork(work contrib.OtherWork) OtherWork {
	return OtherWork{Kind: work.Kind, Files: work.Files, Commits: work.Commits, Examples: each(work.Examples, copyPath)}
}

func copyPath(file contrib.Path) Path {
	return Path{Repo: file.Repo, Path: file.Path}
}

func copyFile(file contrib.File) File {
	return File{
		Repo:          file.Repo,
		Path:          file.Path,
		Functionality: file.Functionality,
		Difficulty:    file.Difficulty,
		Lines:         file.Lines,
		Complexity:    file.Complexity,
		HTMLTags:      file.HTMLTags,
	}
}

func copyExcluded(file contrib.Excluded) Excluded {
	return Excluded{Repo: file.Repo, Path: file.Path, Reason: file.Reason, Lines: file.Lines}
}
