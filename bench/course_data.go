//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

func init() {
	usage := "DIR TEAMS   (writes the made-up course that `course` measures)"
	register("course-data", usage, func(b *bench, args []string) error {
		if len(args) != 2 {
			return errors.New("give a folder and a number of teams")
		}
		teams, err := strconv.Atoi(args[1])
		if err != nil {
			return err
		}
		return b.writeCourse(args[0], teams)
	})
}

// A made-up team makes 30 branches of 4 commits, and merges each.
const (
	teamPeople   = 5
	teamBranches = 30
	branchLength = 4
	// functionsPerCommit, at 11 lines each, is the least; it gives a team over 5,000 lines.
	functionsPerCommit = 4
)

// writeCourse writes repos/, teams.csv and roster.csv into dir. No two teams
// share a source file, so one team's cache is of no use to another.
func (b *bench) writeCourse(dir string, teams int) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	list := "team,repo\n"
	roster := "name,email,team\n"
	for number := 1; number <= teams; number++ {
		team := newMadeUpTeam(number)
		repo := filepath.Join(dir, "repos", fmt.Sprintf("team-%d.git", number))
		if err := os.MkdirAll(repo, 0o755); err != nil {
			return err
		}
		steps := [][]string{
			{"init", "-q", "--bare", "-b", "main", "--template="}, {"fast-import", "--quiet"}, {"repack", "-adfq"},
		}
		for _, args := range steps {
			cmd := b.command(repo, "git", args...)
			if args[0] == "fast-import" {
				cmd.Stdin = team.history()
			}
			if out, err := cmd.CombinedOutput(); err != nil {
				return fmt.Errorf("git %s: %w\n%s", args[0], err, out)
			}
		}
		list += fmt.Sprintf("Team %d,file://%s\n", number, repo)
		for _, name := range team.names {
			roster += fmt.Sprintf("%s,%s,Team %d\n", name, team.email(name), number)
		}
	}
	return errors.Join(os.WriteFile(filepath.Join(dir, "teams.csv"), []byte(list), 0o644),
		os.WriteFile(filepath.Join(dir, "roster.csv"), []byte(roster), 0o644))
}

type madeUpTeam struct {
	number int
	random *rand.Rand
	names  []string
	// turns holds each person's place as often as they are likely to take a branch.
	turns  []int
	files  map[string]string
	stream bytes.Buffer
	marks  int
	clock  time.Time
}

func newMadeUpTeam(number int) *madeUpTeam {
	t := &madeUpTeam{number: number, random: rand.New(rand.NewPCG(uint64(number), 1)), files: map[string]string{},
		clock: time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)}
	first := strings.Fields(`Ana Bruno Chen Dara Elif Femi Greta Hugo Imani Jonas Keiko Luis Maya Nikhil Olga Pablo
		Quinn Rosa Sami Tariq Uma Viktor Wen Ximena Yusuf Zoe Amir Bea Ivo Noor Lena`)
	last := strings.Fields(`Lima Okafor Novak Haddad Sato Moreau Silva Berg Rao Kim Duarte Weiss Adeyemi Costa Ito
		Petrov Nair Olsen Reyes Tanaka Mensah Rossi Khan Park Vega Larsen Mori Diaz Aydin Cruz Holm Bose Pinto Zhou
		Abara Roth Soto Nowak Ali Ford Gill`)
	name := func(i int) string {
		place := (number-1)*(teamPeople+1) + i
		return first[place%len(first)] + " " + last[place%len(last)]
	}
	for i := range teamPeople {
		t.names = append(t.names, name(i))
		weight := 3 + t.random.IntN(4)
		if i == 0 && number%7 == 3 {
			weight = 60
		}
		for range weight {
			t.turns = append(t.turns, i)
		}
	}
	if number%9 == 5 {
		t.names = append(t.names, name(teamPeople)) // on the roster, and never commits
	}
	return t
}

func (t *madeUpTeam) email(name string) string {
	return strings.ToLower(strings.ReplaceAll(name, " ", ".")) + "@example.edu"
}

// history returns the team's commits for git fast-import. Two branches are open
// at a time, so that merges join lines of work that really differ.
func (t *madeUpTeam) history() *bytes.Buffer {
	features := strings.Fields(`login password_recovery search checkout orders
		reviews profile notifications inventory reports`)
	main := t.commit("main", t.names[0], "Start the project", 0, 0, map[string]string{
		"README.md":         fmt.Sprintf("# Shop %d\n\nAn online shop.\n", t.number),
		"package-lock.json": strings.Repeat(fmt.Sprintf("{\"package\": \"1.0.%d\"}\n", t.number), 3000),
	})
	for round := range teamBranches / 2 {
		base := main
		picks := t.random.Perm(len(features))
		for i, feature := range []string{features[picks[0]], features[picks[1]]} {
			author := t.names[t.turns[t.random.IntN(len(t.turns))]]
			tip := base
			touched := map[string]string{}
			if turn := 2*round + i; turn < teamPeople {
				author = t.names[turn] // so that everyone has a branch
			}
			branch := "feature/" + strings.ReplaceAll(feature, "_", "-")
			for step := range branchLength {
				path := t.work(feature, step)
				touched[path] = t.files[path]
				subject := []string{"Add %s routes", "Store %s records", "Add the %s page", "Test %s"}[step]
				message := fmt.Sprintf(subject, strings.ReplaceAll(feature, "_", " "))
				tip = t.commit(branch, author, message, tip, 0, map[string]string{path: t.files[path]})
			}
			main = t.commit("main", author, "Merge branch '"+branch+"'", main, tip, touched)
		}
	}
	return &t.stream
}

// work adds functions to one of a feature's files, changes an old line, and returns the file's path.
func (t *madeUpTeam) work(feature string, step int) string {
	path := fmt.Sprintf([]string{"api/%s_routes.py", "models/%s.py", "web/src/%s.js", "tests/test_%s.py"}[step], feature)
	content := strings.Replace(t.files[path], "limit = 1", "limit = 2", 1)
	words := strings.Fields("total price status owner amount label count score weight rank size stock")
	for range functionsPerCommit + t.random.IntN(10+t.number%4)/9 {
		t.marks++
		name := fmt.Sprintf("%s_%s_%d", []string{"list", "save", "show", "test"}[step], feature, t.marks)
		form := "def %[1]s(items, %[2]s_floor):\n    limit = 1%[4]d\n    found_%[3]s = []\n    for item in items[:%[5]d]:\n" +
			"        if item.%[2]s > %[2]s_floor and item.%[3]s < %[4]d:\n            found_%[3]s.append(item.%[3]s * %[5]d)\n" +
			"        elif item.%[2]s == %[5]d:\n            log(\"%[1]s skipped\", item.%[3]s)\n" +
			"    found_%[3]s.sort(key=lambda value: value %% %[4]d)\n" +
			"    return found_%[3]s[:limit + %[5]d]\n\n"
		if step == 2 {
			form = "export function %[1]s(items, %[2]sFloor) {\n  const limit = 1%[4]d;\n" +
				"  const %[3]sRows = items.slice(0, %[5]d);\n" +
				"  for (const row of %[3]sRows) {\n    if (row.%[2]s > %[2]sFloor && row.%[3]s < %[4]d) draw(row, %[5]d);\n" +
				"    else warn(\"%[1]s skipped\", row.%[3]s);\n  }\n  %[3]sRows.sort((a, b) => a.%[2]s - b.%[2]s + %[4]d);\n" +
				"  return %[3]sRows.slice(0, limit + %[5]d);\n}\n\n"
		}
		content += fmt.Sprintf(form, name, words[t.random.IntN(len(words))], words[t.random.IntN(len(words))],
			t.random.IntN(9000), t.random.IntN(9000))
	}
	t.files[path] = content
	return path
}

// commit writes a commit, and returns its mark. A parent of 0 is none.
func (t *madeUpTeam) commit(branch, author, subject string, parent, merged int, files map[string]string) int {
	t.marks++
	// Each week has a pace of its own, and the work takes about eight.
	_, week := t.clock.ISOWeek()
	t.clock = t.clock.Add(time.Duration(60+t.random.IntN(600+300*((week*week+t.number*week)%4))) * time.Minute)
	fmt.Fprintf(&t.stream, "commit refs/heads/%s\nmark :%d\ncommitter %s <%s> %d +0000\ndata %d\n%s\n",
		branch, t.marks, author, t.email(author), t.clock.Unix(), len(subject), subject)
	if parent != 0 {
		fmt.Fprintf(&t.stream, "from :%d\n", parent)
	}
	if merged != 0 {
		fmt.Fprintf(&t.stream, "merge :%d\n", merged)
	}
	for path, content := range files {
		fmt.Fprintf(&t.stream, "M 100644 inline %s\ndata %d\n%s\n", path, len(content), content)
	}
	return t.marks
}
