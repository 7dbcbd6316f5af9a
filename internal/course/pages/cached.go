package pages

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"html/template"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/student"
)

// staticTeam is all that one team's static pages are made from.
type staticTeam struct {
	Report      *course.TeamReport
	Title, Slug string
	// Alone is true for the only team of a report.
	Alone bool
}

// teamPages is a team's part of index.html, and its students' file.
type teamPages struct {
	views []template.HTML
	file  []byte
}

func (t staticTeam) render() (pages teamPages, err error) {
	links := staticLinks("", t.Slug)
	instructor, students := NewInstructorTeam(t.Report, links), NewTeam(student.NewTeam(t.Report), links)
	bodies := renderedBodies{}
	for _, team := range []*Team{instructor.team, students} {
		team.bodies = bodies
		for _, sprint := range team.sprints {
			sprint.pages.bodies = bodies
		}
	}
	pages.views = instructor.allViews(t.Title, t.Alone)
	pages.file, err = students.studentFile(t.Title)
	return pages, err
}

// renderCached spares a rerun the pages of the teams that have not changed, which would take most of its time.
func (t staticTeam) renderCached(store *cache.Store) (teamPages, error) {
	if store == nil {
		return t.render()
	}
	const kind = "pages"
	hash := sha256.New()
	if err := json.MarshalWrite(hash, t, json.Deterministic(true), jsontext.AllowInvalidUTF8(true)); err != nil {
		return teamPages{}, err
	}
	subject := []string{t.Title, t.Report.Name}
	for _, repo := range t.Report.Repos {
		subject = append(subject, repo.Name, repo.URL)
	}
	key, version := cache.Key(subject...), fmt.Sprintf("%s %x", graph.BuildKey(), hash.Sum(nil))
	stored, _ := store.GetVersion(kind, key, version)
	if size, start := binary.Uvarint(stored); start > 0 && size <= uint64(len(stored)-start) {
		end := start + int(size)
		return teamPages{file: stored[start:end], views: []template.HTML{template.HTML(stored[end:])}}, nil
	}
	pages, err := t.render()
	if err == nil {
		store.PutVersion(kind, key, version, pages.encode())
	}
	return pages, err
}

func (p teamPages) encode() []byte {
	size := binary.MaxVarintLen64 + len(p.file)
	for _, view := range p.views {
		size += len(view)
	}
	data := append(binary.AppendUvarint(make([]byte, 0, size), uint64(len(p.file))), p.file...)
	for _, view := range p.views {
		data = append(data, view...)
	}
	return data
}
