package server

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/dispute"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/course/student"
)

// The links of teams and of students, as staff see and change them.

// linkedStudent is a person of a team's latest report, with the address of their own page.
type linkedStudent struct {
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	RosterID string   `json:"roster_id"`
	Emails   []string `json:"emails"`
	// URL is empty once revoked.
	URL string `json:"link"`
	// others holds the ids of the links that were made for people who have since been joined to them.
	others []string
}

// students lists those who take a share in the team's latest report, and makes a link for any who never had one.
// Somebody whom the report has lost is listed for as long as their link works, so that it can be revoked.
func (s *Server) students(req *request, team store.Team) ([]linkedStudent, error) {
	report, _, err := s.store.CurrentReport(req.ctx, team, 0)
	if errors.Is(err, store.ErrNotFound) {
		report, err = &course.TeamReport{}, nil
	}
	if err != nil {
		return nil, err
	}
	shown := student.NamesOf(report)
	stored, err := s.store.Students(req.ctx, team.ID, func(existing []store.Student) (missing []dispute.Holder) {
		linked := byPerson(existing, report)
		for _, person := range course.Members(&report.Team) {
			holder := dispute.NewHolder(person)
			if linked[person] == nil && shown[person.Name] != "" && holder.In(&report.Team) == person {
				missing = append(missing, holder)
			}
		}
		return missing
	})
	var listed []linkedStudent
	for person, links := range byPerson(stored, report) {
		if person != nil {
			listed = append(listed, s.linkedStudent(req, dispute.NewHolder(person), links))
			continue
		}
		for _, link := range links {
			if link.Link != "" {
				listed = append(listed, s.linkedStudent(req, link.Holder, []store.Student{link}))
			}
		}
	}
	slices.SortFunc(listed, func(a, b linkedStudent) int { return course.CompareNames(a.Name+" "+a.ID, b.Name+" "+b.ID) })
	return listed, err
}

// byPerson groups links by whose page they open, which is nil if nobody's.
func byPerson(links []store.Student, report *course.TeamReport) map[*contrib.Person][]store.Student {
	groups := map[*contrib.Person][]store.Student{}
	for _, link := range links {
		person := link.Holder.In(&report.Team)
		groups[person] = append(groups[person], link)
	}
	return groups
}

// linkedStudent shows the one of a person's links that was made for them as they are now.
func (s *Server) linkedStudent(req *request, now dispute.Holder, links []store.Student) linkedStudent {
	own := slices.IndexFunc(links, func(link store.Student) bool { return link.Holder.Name == now.Name })
	if own < 0 {
		own = max(0, slices.IndexFunc(links, func(link store.Student) bool { return link.Holder.Signature == now.Signature }))
	}
	linked := linkedStudent{ID: links[own].ID, Name: now.Name, RosterID: now.RosterID, Emails: now.Emails}
	if links[own].Link != "" {
		linked.URL = s.origin(req) + "/s/" + links[own].Link
	}
	for _, link := range links {
		if link.ID != linked.ID {
			linked.others = append(linked.others, link.ID)
		}
	}
	return linked
}

// studentInPath returns the student of req.team whom the path names.
func (s *Server) studentInPath(req *request) (linkedStudent, error) {
	students, err := s.students(req, req.team)
	if err != nil {
		return linkedStudent{}, err
	}
	i := slices.IndexFunc(students, func(linked linkedStudent) bool { return linked.ID == req.r.PathValue("student") })
	if i < 0 {
		return linkedStudent{}, errNotFound
	}
	return students[i], nil
}

// changeLink asks for a confirmation if a link is to stop working, and then calls set with the new link or "".
func (req *request) changeLink(whose string, works bool, set func(link string) error) error {
	back := req.teamPath() + "/edit"
	question := confirmation{"Replace the link of " + whose + "?",
		"The present link stops working at once, and you will need to send them the new one.", "Replace", back}
	link, done := store.NewSecret(), "link"
	if req.field("revoke") != "" {
		question = confirmation{"Revoke the link of " + whose + "?",
			"It stops working at once, for good. Answers are kept, and you can make a new link later.", "Revoke", back}
		link, done = "", "revoked"
	}
	if works && !req.confirmed() {
		return req.ask(question)
	}
	return req.redirectIfOK(back+"?done="+done, set(link))
}

func (s *Server) postLink(req *request) error {
	return req.changeLink(req.team.Name, req.team.Link != "", func(link string) error {
		return s.store.SetLink(req.ctx, req.team.ID, link)
	})
}

func (s *Server) postStudentLink(req *request) error {
	linked, err := s.studentInPath(req)
	if err != nil {
		return err
	}
	return req.changeLink(linked.Name, linked.URL != "", func(link string) error {
		return s.store.SetStudentLink(req.ctx, linked.ID, link, linked.others)
	})
}

func (s *Server) apiStudents(req *request) error {
	students, err := s.students(req, req.team)
	return reply(req, http.StatusOK, map[string][]linkedStudent{"students": students}, err)
}

func (s *Server) apiSetStudentLink(req *request) error {
	linked, err := s.studentInPath(req)
	if err != nil {
		return err
	}
	if req.r.Method == http.MethodDelete {
		return noContent(req, s.store.SetStudentLink(req.ctx, linked.ID, "", linked.others))
	}
	link := store.NewSecret()
	linked.URL = s.origin(req) + "/s/" + link
	return reply(req, http.StatusOK, linked, s.store.SetStudentLink(req.ctx, linked.ID, link, linked.others))
}

// studentLinksFile lists each student's link, ready for a mail merge.
func (s *Server) studentLinksFile(req *request) error {
	teams, err := s.store.Teams(req.ctx, req.course.ID)
	if err != nil {
		return err
	}
	class, _, err := s.actions.Roster(req.ctx, req.course.ID)
	if err != nil {
		return err
	}
	rows := [][]string{{"team", "name", "id", "email", "link", "team_link", "git_emails"}}
	for _, team := range teams {
		students, err := s.students(req, team)
		if err != nil {
			return err
		}
		for _, linked := range students {
			listed, inGit := linked.splitEmails(class)
			rows = append(rows, []string{
				team.Name, linked.Name, linked.RosterID, listed, linked.URL, s.linkURL(req, team), inGit,
			})
		}
		if len(students) == 0 {
			rows = append(rows, []string{team.Name, "(no report yet)", "", "", "", s.linkURL(req, team), ""})
		}
	}
	return req.downloadTable("student-links.csv", rows)
}

// splitEmails keeps the roster's addresses apart from those that only git has, which may be a teammate's.
func (l linkedStudent) splitEmails(class *roster.Roster) (listed, inGit string) {
	var onRoster, others []string
	for _, email := range l.Emails {
		hasIt := func(entry roster.Entry) bool { return entry.HasEmail([]string{email}) }
		if class != nil && slices.ContainsFunc(class.Entries, hasIt) {
			onRoster = append(onRoster, email)
		} else {
			others = append(others, email)
		}
	}
	return strings.Join(onRoster, "; "), strings.Join(others, "; ")
}
