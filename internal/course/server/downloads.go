package server

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"time"

	"example.com/recount/internal/course"
	"example.com/recount/internal/course/pages"
	"example.com/recount/internal/text"
)

// reportFile answers with one of the files that contrib --output-dir writes,
// or with all of them as report.zip.
func (s *Server) reportFile(req *request) error {
	run, err := s.run(req, req.r.PathValue("run"))
	if err != nil {
		return err
	}
	report, err := s.store.Report(req.ctx, run)
	if err != nil {
		return err
	}
	var files map[string][]byte
	name := req.r.PathValue("file")
	switch path.Ext(name) {
	case ".zip":
		files, err = pages.Outputs(report.Report, req.course.Name)
	case ".html":
		files, err = pages.Static(report.Report, req.course.Name)
	default:
		files, err = report.Outputs()
	}
	switch {
	case err != nil:
		return err
	case name == "report.zip":
		archive, err := zipFiles(files, run.EndedAt)
		if err != nil {
			return err
		}
		return req.download(fmt.Sprintf("%s-%d.zip", course.Slug(req.course.Name), run.Number), archive)
	case files[name] == nil:
		return errNotFound
	}
	return req.download(name, files[name])
}

func zipFiles(files map[string][]byte, modified time.Time) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
		if err == nil {
			_, err = entry.Write(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// linksFile lists each team's link, ready for a mail merge.
func (s *Server) linksFile(req *request) error {
	teams, err := s.store.Teams(req.ctx, req.course.ID)
	if err != nil {
		return err
	}
	rows := [][]string{{"team", "link"}}
	for _, team := range teams {
		rows = append(rows, []string{team.Name, s.linkURL(req, team)})
	}
	return req.downloadTable("links.csv", rows)
}

func (s *Server) answersFile(req *request) error {
	answers, err := s.store.Answers(req.ctx, req.course.ID, "")
	if err != nil {
		return err
	}
	rows := [][]string{{"created_at", "team", "person", "run", "verdict", "note", "summary", "superseded",
		"sprint", "commit", "path", "reply", "replied_by", "corrected"}}
	for _, a := range answers {
		rows = append(rows, []string{a.CreatedAt.Format(time.RFC3339), a.Team, a.Person, strconv.Itoa(a.Run),
			string(a.Verdict), a.Note, a.Summary, strconv.FormatBool(a.Superseded),
			a.Sprint, a.Commit, a.Path, a.Reply, a.RepliedBy, strconv.FormatBool(a.Correction != "")})
	}
	return req.downloadTable("answers.csv", rows)
}

func (req *request) downloadTable(name string, rows [][]string) error {
	for _, row := range rows {
		for i, cell := range row {
			row[i] = text.Cell(cell)
		}
	}
	// Without a byte order mark, Excel misreads accented names.
	out := bytes.NewBufferString("\ufeff")
	if err := csv.NewWriter(out).WriteAll(rows); err != nil {
		return err
	}
	return req.download(name, out.Bytes())
}
