package pages

import (
	"bytes"
	"maps"
	"testing"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/student"
)

func TestCachedPagesFollowTheReport(t *testing.T) {
	store := cache.Open(t.TempDir())
	report := &course.Report{Teams: []course.TeamReport{filled("one"), filled("two")}}
	for i, change := range []func(){
		func() {},
		func() {},
		func() { report.Teams[0].People[0].Summary = "Another summary" },
		func() { report.Teams[0].Sprints = nil },
		func() { report.Teams = report.Teams[:1] },
	} {
		change()
		got, err := staticFiles(report, "Course", store)
		if err != nil || !maps.EqualFunc(got, static(t, report), bytes.Equal) {
			t.Errorf("after change %d, the cached pages differ from fresh ones, with the error %v", i, err)
		}
	}
}

func TestStudentsGetTheSamePagesBesideTheInstructorsAsAlone(t *testing.T) {
	// In the second, the instructor knows somebody by an address that students do not see.
	for _, team := range []course.TeamReport{filled("one"), filled("s1234567@example.com")} {
		files := static(t, &course.Report{Teams: []course.TeamReport{team}})
		want, err := TeamFile(student.NewTeam(&team), "Course")
		if err != nil || !bytes.Equal(files[course.TeamPage(course.Slug(team.Name))], want) {
			t.Errorf("the pages of %s differ, with the error %v", team.Name, err)
		}
	}
}
