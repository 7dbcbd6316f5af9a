package pages

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/student"
	"example.com/recount/internal/report"
)

// forStudents lists the report's texts that students may see. Every other
// text, including one that is added later, is planted with a canary.
var forStudents = strings.Fields(`
	Name Summary Since Until Timezone Repos.Name Repos.Branch Repos.URL Bots.Name Bots.Kind
	People.Name People.Summary People.Role People.RoleEvidence People.Identities.Name People.Identities.Email
	People.ByRepo.Repo People.ByFolder.Repo People.ByFolder.Folder People.Branches.Repo People.Branches.Name
	People.Claims.Text People.Claims.Feature People.Claims.Size
	People.Claims.Evidence.Repo People.Claims.Evidence.Commit People.Claims.Evidence.Path
	People.Files.Repo People.Files.Path People.Files.Description People.Files.Functions.Name
	People.NotCounted.Reason People.NotCounted.Text People.NotCounted.Examples.Repo People.NotCounted.Examples.Path
	People.OtherWork.Kind People.OtherWork.Examples.Repo People.OtherWork.Examples.Path
	People.Ledger.Fates.Fate People.Ledger.Fates.Text People.Ledger.Fates.Holders.Name People.Ledger.Fates.RemovedBy.Name
	People.Ledger.Fates.Commits.Repo People.Ledger.Fates.Commits.Commit
	People.Ledger.Fates.Files.Repo People.Ledger.Fates.Files.Path
	People.Ledger.Credit.Text People.Ledger.Credit.Commits.Repo People.Ledger.Credit.Commits.Commit
	People.Ledger.Credit.Commits.Between People.Ledger.Commands.Repo People.Ledger.Commands.Command Corrections.Text
	Features.Name Features.People.Name Weeks.Start Weeks.People.Name Months.Start Months.People.Name Text
	Weekly.Since Weekly.Until Weekly.Summary Weekly.People.Name Weekly.People.Summary
	Files.Repo Files.Path Files.Functionality Files.Difficulty Excluded.Repo Excluded.Path Excluded.Reason`)

func plantCanaries(v reflect.Value, path string) {
	switch v.Kind() {
	case reflect.String:
		// A sprint shows what the whole report does, and its Text.
		if !slices.Contains(forStudents, strings.TrimPrefix(path, "Sprints.")) {
			v.SetString("canary-" + path)
		}
	case reflect.Slice:
		plantCanaries(v.Index(0), path)
	case reflect.Pointer:
		plantCanaries(v.Elem(), path)
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.Anonymous {
				plantCanaries(value, path)
			} else {
				plantCanaries(value, strings.TrimPrefix(path+"."+field.Name, "."))
			}
		}
	}
}

// studentsPages returns all that the owls' students are given, and the instructor's file.
func studentsPages(t *testing.T, owls course.TeamReport) (given map[string]string, index string) {
	t.Helper()
	files := static(t, &course.Report{
		Teams:  []course.TeamReport{owls, filled("canary foxes")},
		Failed: []course.Failure{{Name: "canary bats"}},
		Absent: []course.Absentee{{Name: "canary absentee"}},
	})
	download, err := TeamFile(student.NewTeam(&owls), "Course")
	if err != nil {
		t.Fatal(err)
	}
	page := NewInstructorTeam(&owls, staticLinks("", "owls")).Page(Options{Extra: "canary extra"})
	screen, handout, _ := strings.Cut(string(page), `<div class="on-paper">`)
	if !strings.HasPrefix(strings.TrimSpace(screen), `<div class="instructor">`) {
		t.Error("the instructor's part of the page would be printed")
	}
	given = map[string]string{"file": string(files["teams/owls.html"]), "download": string(download), "handout": handout}
	return given, string(files["index.html"])
}

func TestStudentsSeeNoStaffOnlyField(t *testing.T) {
	staffOnly := regexp.MustCompile(`(?i)canary[^<]*|Rewrite\.|Needs attention|doubts|bear out|roster`)
	for _, complete := range []bool{true, false} {
		for _, listing := range []contrib.Listing{"", contrib.Listed, contrib.ListedAsStaff, contrib.ListedInOtherTeam} {
			owls := filled("owls")
			plantCanaries(reflect.ValueOf(&owls).Elem(), "")
			owls.Complete, owls.OnlyUnworded = complete, false
			owls.SharesReliable = new(false)
			owls.People[0].Listing = listing
			owls.People[0].Standing = contrib.Unlisted
			given, index := studentsPages(t, owls)
			for name, page := range given {
				if found := staffOnly.FindString(page); found != "" {
					t.Errorf("the %s shows %q", name, found)
				}
				if strings.Contains(page, "This report is incomplete.") == complete {
					t.Errorf("the %s is wrong on whether the report is complete (%t)", name, complete)
				}
			}
			for _, field := range strings.Fields(`Omissions.Reason Rewrites.Text Doubts.Text People.Flags.Text
				People.Identities.Reason Unmatched.RosterLine`) {
				if !strings.Contains(index, "canary-"+field) {
					t.Errorf("the instructor does not see %s", field)
				}
			}
		}
	}
}

func TestStudentsSeeNoIDsAndNoOtherTeamsNames(t *testing.T) {
	person := func(name, id, gitName string, listing contrib.Listing) contrib.Person {
		p := contrib.Person{Name: name, ID: id, Listing: listing, Emails: []string{"canary@school.test"}}
		p.Summary = name + " built it."
		p.Claims = []contrib.Claim{{Text: name + " tested it."}}
		if gitName != "" {
			p.Identities = []contrib.Identity{{Name: gitName, Email: strings.ToUpper(id) + "@school.test"}}
		}
		return p
	}
	owls := course.TeamReport{Team: contrib.Team{Name: "owls", People: []contrib.Person{
		person("Ana Lima (canary1)", "canary1", "ana", contrib.Listed),
		person("Ana Lima (canary2)", "canary2", "lima", contrib.Listed),
		person("Bo Chen (canary@school.test)", "", "bo", contrib.Listed),
		person("Cy Canary", "canary3", "nightowl", contrib.ListedInOtherTeam),
		person("Ed Idle", "canary4", "", contrib.Listed),
	}}}
	visitor := course.WeekPerson{Name: "Cy Canary (canary3)", Summary: "Cy Canary began."}
	owls.Weekly = []course.WeekReport{{People: []course.WeekPerson{visitor}}}
	check := func(shown []string, hidden string) {
		t.Helper()
		given, _ := studentsPages(t, owls)
		for name, page := range given {
			if found := regexp.MustCompile("(?i).{0,30}(" + hidden + ")").FindString(page); found != "" {
				t.Errorf("the %s shows %q", name, found)
			}
			for _, want := range shown {
				if !strings.Contains(page, ">"+want+" built it.") {
					t.Errorf("the %s lacks %s", name, want)
				}
			}
		}
	}
	check([]string{"Ana Lima", "Ana Lima (2)", "Bo Chen", "nightowl", "Ed Idle"}, "canary")

	owls.Omissions = []report.Omission{{Subject: "roster", Reason: `only the rows of team "Foxes" are expected in owls`}}
	check([]string{"ana", "lima", "bo", "nightowl"}, "canary|Foxes|Ana Lima|Bo Chen|Ed Idle")
}

func TestStudentsSeeNoIDInAnybodysAccount(t *testing.T) {
	unlisted := func(name, email string) contrib.Person {
		identities := []contrib.Identity{{Name: name, Email: email}}
		return contrib.Person{Name: name, Summary: name + " built it.", Standing: contrib.Unlisted, Identities: identities}
	}
	owls := course.TeamReport{Team: contrib.Team{Name: "owls", People: []contrib.Person{
		{Name: "Bo Chen", ID: "bc4471", Listing: contrib.Listed, Branches: []contrib.Branch{{Name: "bc4471-cart"}}},
		unlisted("bo", "BC4471@school.test"),
		unlisted("20231190", "s20231190@school.test"),
	}}}
	given, index := studentsPages(t, owls)
	for name, page := range given {
		if found := regexp.MustCompile(`(?i).{0,30}(bc4471|20231190)`).FindString(page); found != "" {
			t.Errorf("the %s shows %q", name, found)
		}
	}
	if !strings.Contains(index, "20231190") {
		t.Error("the instructor does not see the account")
	}
}
