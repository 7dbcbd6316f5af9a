package dispute

import (
	"strings"
	"testing"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/ledger"
)

const commit = "0123456789abcdef0123456789abcdef01234567"

var sample = &contrib.Team{
	Files: []contrib.File{
		{Repo: "api", Path: "src/main.go"}, {Repo: "web", Path: "src/main.go"}, {Repo: "web", Path: "app/my page.js"},
		{Repo: "web", Path: "deadbeef"},
	},
	People: []contrib.Person{{Ledger: &ledger.Ledger{Fates: []ledger.Fate{
		{Commits: []ledger.Commit{{Repo: "api", Commit: commit}}},
	}}}},
}

func TestParseTarget(t *testing.T) {
	page, known := Target{Repo: "web", Path: "app/my page.js"}, Target{Repo: "api", Commit: commit}
	for typed, want := range map[string]Target{
		" ": {}, "0123456": known, "`0123456789ABC`": known, "abcdef0": {Commit: "abcdef0"},
		"https://forge.test/o/api/-/commit/0123456#diff": known, "https://forge.test/o/api/pull/3/commits/" + commit: known,
		"My page.js": page, `.\app\my page.js`: page, "https://forge.test/o/web/blob/main/app/my%20page.js#L3": page,
		"web/src/main.go": {Repo: "web", Path: "src/main.go"}, "src/main.go": {Path: "src/main.go"},
		"deadbeef": {Repo: "web", Path: "deadbeef"}, "lost.py": {Path: "lost.py"},
	} {
		if got := ParseTarget(sample, typed); got != want {
			t.Errorf("%q gives %+v, want %+v", typed, got, want)
		}
	}
}

func FuzzParseTarget(f *testing.F) {
	f.Add("https://forge.test/o/api/commit/0123456")
	f.Fuzz(func(t *testing.T, typed string) {
		got := ParseTarget(sample, typed)
		if got.Commit != "" && (got.Path != "" || strings.Trim(got.Commit, "0123456789abcdef") != "") {
			t.Errorf("%q gives %+v", typed, got)
		}
	})
}

// person is on the roster if they have an id. Each account is an identity and an address.
func person(name, id string, accounts ...string) contrib.Person {
	p := contrib.Person{Name: name, ID: id}
	if id != "" {
		p.Listing = contrib.Listed
	}
	for _, account := range accounts {
		account, merged := strings.CutPrefix(account, "+")
		identity := contrib.Identity{Name: account, Email: account + "@school.test"}
		if merged {
			identity.Reason = "merged by the instructor"
		}
		p.Identities, p.Emails = append(p.Identities, identity), append(p.Emails, identity.Email)
	}
	return p
}

func TestALinkStaysWithItsStudent(t *testing.T) {
	type people = []contrib.Person
	for name, c := range map[string]struct {
		was  contrib.Person
		now  people
		want string
	}{
		"a roster names them": {person("bo", "", "bo"), people{person("Bo Chen", "2", "bo")}, "Bo Chen"},
		"the roster goes":     {person("Bo Chen", "2", "bo"), people{person("bo", "", "bo")}, "bo"},
		"they are merged":     {person("owl", "", "owl"), people{person("Bo", "2", "bo", "+owl")}, "Bo"},
		"a merge is undone":   {person("Ed", "3", "+owl"), people{person("owl", "", "owl"), person("Ed", "3")}, "Ed"},
		"and they leave":      {person("Ed Idle", "3", "+owl"), people{person("owl", "", "owl")}, ""},
		"a row is renamed":    {person("Ed Idle", "3"), people{person("Edward Idle", "3")}, "Edward Idle"},
		"an id is reused":     {person("Ed Idle", "3"), people{person("Ana Lima", "3")}, ""},
		"an address moves":    {person("Ana", "1", "bo"), people{person("Ana", "1"), person("Bo", "2", "bo")}, "Ana"},
		"as they leave":       {person("Ana", "1", "bo"), people{person("Bo", "2", "bo")}, ""},
		"a stranger's name":   {person("Bo", "", "bo"), people{person("Bo", "", "other")}, ""},
	} {
		got := ""
		if found := NewHolder(&c.was).In(&contrib.Team{People: c.now}); found != nil {
			got = found.Name
		}
		if got != c.want {
			t.Errorf("%s: the link opens %q, want %q", name, got, c.want)
		}
	}
}
