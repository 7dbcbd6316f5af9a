package pages

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/student"
)

// filled returns a team in which every string is word, every number is 3 and
// every list has one item, so that a field added later is tested too.
func filled(word string) course.TeamReport {
	var fill func(reflect.Value)
	fill = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.String:
			v.SetString(word)
		case reflect.Int:
			v.SetInt(3)
		case reflect.Float64:
			v.SetFloat(3)
		case reflect.Slice:
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
			fill(v.Index(0))
		case reflect.Pointer:
			v.Set(reflect.New(v.Type().Elem()))
			fill(v.Elem())
		case reflect.Struct:
			for _, field := range v.Fields() {
				fill(field)
			}
		}
	}
	var team course.TeamReport
	fill(reflect.ValueOf(&team).Elem())
	return team
}

func static(t *testing.T, report *course.Report) map[string][]byte {
	t.Helper()
	files, err := Static(report, "Course")
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestUsersTextStaysText(t *testing.T) {
	const hostile = `javascript:x"'><marquee onstart=x></style></script></noscript>`
	report := &course.Report{Teams: []course.TeamReport{filled(hostile), filled("plain")},
		Failed: []course.Failure{{Name: hostile, Reason: hostile}}, Absent: []course.Absentee{{Name: hostile, Team: hostile}}}
	for name, page := range static(t, report) {
		if found := regexp.MustCompile(`.{0,40}(<marquee|x"'|href="javascript)`).Find(page); found != nil {
			t.Errorf("%s holds markup: %s", name, found)
		}
		if bytes.Count(page, []byte("</script>")) != 1 ||
			bytes.Count(page, []byte("</noscript>")) != bytes.Count(page, []byte("<noscript>")) ||
			name != "teams/plain.html" && !bytes.Contains(page, []byte("&lt;marquee")) {
			t.Errorf("%s does not show the text as text", name)
		}
	}
}

func TestFilesAreSelfContained(t *testing.T) {
	teams := []course.TeamReport{filled("A b"), filled("a-b"), filled("中")}
	teams[0].Repos[0].URL = "https://forge.test/shop"
	files := static(t, &course.Report{Teams: teams})
	if len(files) != 4 || !bytes.Contains(files["index.html"], []byte(`href="https://forge.test/shop/commit/A%20b"`)) {
		t.Fatalf("want index.html with links to commits and a file for each team; got %d files", len(files))
	}
	for name, page := range files {
		if found := regexp.MustCompile(`src=|url\(|@import|<link rel="stylesheet`).Find(page); found != nil {
			t.Errorf("%s loads something: %s", name, found)
		}
		for _, link := range regexp.MustCompile(`href="#([^"]+)"`).FindAllSubmatch(page, -1) {
			if count := bytes.Count(page, fmt.Appendf(nil, ` id="%s"`, link[1])); count != 1 {
				t.Errorf("%s: the link to %s has %d targets", name, link[1], count)
			}
		}
	}
}

func TestATeamWithNoWorkHasPages(t *testing.T) {
	people := []contrib.Person{{Name: "Ana Lima"}}
	team := course.TeamReport{Complete: true, Team: contrib.Team{Name: "Idle", People: people}}
	page := string(static(t, &course.Report{Teams: []course.TeamReport{team}})["index.html"])
	if !strings.Contains(page, "no counted work") || strings.Contains(page, "NaN%") ||
		strings.Contains(page, "Balance of work") {
		t.Error("one idle team must open at its own page, and say that there is no work")
	}
}

func TestBriefReportsGiveTheSameCoursePage(t *testing.T) {
	options := CourseOptions{Links: func(string) TeamLinks { return staticLinks("", "owls") }, SprintURL: staticCourseURL}
	team := filled("owls")
	brief := Course(&course.Report{Teams: []course.TeamReport{team.Brief()}}, options)
	whole := Course(&course.Report{Teams: []course.TeamReport{team}}, options)
	if whole != brief {
		t.Error("the course page uses something that Brief drops")
	}
}

func TestTheHandoutHoldsEverybodyAndNamesTheCourse(t *testing.T) {
	team := course.TeamReport{Complete: true, Team: contrib.Team{Name: "Large"}}
	for letter := 'A'; letter <= 'Z'; letter++ {
		team.People = append(team.People, contrib.Person{Name: "Person " + string(letter), Summary: "Built a part."})
	}
	page := NewInstructorTeam(&team, staticLinks("", "large")).Page(Options{Course: Link{Text: "Spring", URL: "#"}})
	screen, handout, _ := strings.Cut(string(page), `<div class="on-paper">`)
	shown, printed := strings.Count(screen, "Built a part."), strings.Count(handout, "Built a part.")
	if shown != maxFeatured || printed != 26 || !strings.Contains(handout, "Spring. <span data-printed>") {
		t.Errorf("the screen has %d people, and the handout %d:\n%.600s", shown, printed, handout)
	}
}

func TestSquarifyTilesInProportion(t *testing.T) {
	for seed := range 200 {
		sizes := rapid.SliceOfN(rapid.Float64Range(0.25, 1e5), 1, 40).Example(seed)
		slices.Sort(sizes)
		slices.Reverse(sizes)
		total := 0.0
		for _, size := range sizes {
			total += size
		}
		const slack = 1e-6
		boxes := squarify(sizes, 0.5+float64(seed%5))
		for i, b := range boxes {
			if !(math.Abs(b.width*b.height-sizes[i]/total) < slack) || b.left+b.width > 1+slack || b.top+b.height > 1+slack {
				t.Fatalf("%v: box %d is %v", sizes, i, b)
			}
			for _, a := range boxes[:i] {
				overlapX := min(a.left+a.width, b.left+b.width) - max(a.left, b.left)
				overlapY := min(a.top+a.height, b.top+b.height) - max(a.top, b.top)
				if overlapX > slack && overlapY > slack {
					t.Fatalf("%v: %v overlaps %v", sizes, a, b)
				}
			}
		}
	}
}

func TestLongHistoriesAreChartedByLongerPeriods(t *testing.T) {
	for count, unit := range map[int]string{20: "week", 21: "month", 150: "quarter", 800: "year"} {
		var team student.Team
		for i := range count {
			monday := time.Date(2010, 1, 4+7*i, 0, 0, 0, 0, time.UTC)
			people := []student.Activity{{Name: "Ana", Commits: 1}}
			team.Weeks = append(team.Weeks, student.Week{Start: monday.Format(time.DateOnly), People: people})
			team.Months = append(team.Months, student.Week{Start: monday.Format("2006-01") + "-01", People: people})
		}
		chart := newActivityChart(&team, []*member{{Person: &student.Person{Name: "Ana"}}})
		commits := 0
		for _, cell := range chart.Rows[0].Cells {
			commits += cell.Commits
		}
		if chart.Unit != unit || commits != count {
			t.Errorf("%d weeks are charted by %s, with %d commits", count, chart.Unit, commits)
		}
	}
}
