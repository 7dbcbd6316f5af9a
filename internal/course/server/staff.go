package server

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"example.com/recount/internal/course"
	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/store"
)

// The instructor's token opens everything. A staff token opens the courses that were chosen for it.

func instructorOnly(handle func(*request) error) func(*request) error {
	return func(req *request) error {
		if !req.staff.IsInstructor() {
			return action.Errorf(http.StatusForbidden, "this needs the instructor's token; yours is for working in its courses")
		}
		return handle(req)
	}
}

// courses returns those that the request may open.
func (s *Server) courses(req *request) ([]store.Course, error) {
	courses, err := s.store.Courses(req.ctx)
	return slices.DeleteFunc(courses, func(c store.Course) bool { return !req.staff.MayOpen(c.ID) }), err
}

// newStaff has the token, which is shown once: only its digest is kept.
type newStaff struct {
	store.Staff
	Token string `json:"token"`
}

func (s *Server) addStaff(req *request, settings store.StaffSettings) (added newStaff, err error) {
	if err := s.checkStaff(req, &settings); err != nil {
		return added, err
	}
	if len(settings.Courses) == 0 {
		return added, action.BadRequest("choose at least one course for the token")
	}
	token := store.NewSecret()
	staff, err := s.store.AddStaff(req.ctx, settings, digest("token", token), s.config.Now())
	return newStaff{staff, token}, staffError(settings, err)
}

func (s *Server) updateStaff(req *request, staff *store.Staff) error {
	if err := s.checkStaff(req, &staff.StaffSettings); err != nil {
		return err
	}
	return staffError(staff.StaffSettings, s.store.UpdateStaff(req.ctx, *staff))
}

func (s *Server) checkStaff(req *request, settings *store.StaffSettings) (err error) {
	if settings.Name, err = course.CleanName(settings.Name); err != nil {
		return action.BadRequest("name: %v", err)
	}
	if strings.EqualFold(settings.Name, store.InstructorName) {
		return staffError(*settings, store.ErrNameTaken)
	}
	settings.Courses = slices.Compact(slices.Sorted(slices.Values(settings.Courses)))
	for _, id := range settings.Courses {
		if _, err := s.store.Course(req.ctx, id); errors.Is(err, store.ErrNotFound) {
			return action.BadRequest("no course has the id %q; list the courses again", id)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func staffError(settings store.StaffSettings, err error) error {
	if errors.Is(err, store.ErrNameTaken) {
		return action.Errorf(http.StatusConflict,
			"a token has the name %q already; revoke that one, or choose another name", settings.Name)
	}
	return err
}

func (s *Server) staffPage(req *request) error { return s.showStaff(req, newStaff{}) }

func (s *Server) showStaff(req *request, added newStaff) error {
	staff, err := s.store.AllStaff(req.ctx)
	courses, coursesErr := s.store.Courses(req.ctx)
	if err := errors.Join(err, coursesErr); err != nil {
		return err
	}
	return show(req, "Staff", "staff", struct {
		Staff   []store.Staff
		Courses []store.Course
		Added   newStaff
	}{staff, courses, added})
}

func (s *Server) postStaff(req *request) error {
	added, err := s.addStaff(req, store.StaffSettings{Name: req.field("name"), Courses: req.r.PostForm["courses"]})
	if err != nil {
		return err
	}
	return s.showStaff(req, added)
}

func (s *Server) postStaffCourses(req *request) error {
	staff, err := s.store.Staff(req.ctx, req.r.PathValue("staff"))
	if err == nil {
		staff.Courses = req.r.PostForm["chosen"]
		err = s.updateStaff(req, &staff)
	}
	return req.redirectIfOK("/staff?done=saved", err)
}

func (s *Server) postRevokeStaff(req *request) error {
	staff, err := s.store.Staff(req.ctx, req.r.PathValue("staff"))
	if err != nil {
		return err
	}
	if !req.confirmed() {
		return req.ask(confirmation{"Revoke the token of " + staff.Name + "?",
			"They are signed out at once. Their corrections, merges and replies stay, under their name.",
			"Revoke", "/staff"})
	}
	return req.redirectIfOK("/staff?done=token", s.store.RevokeStaff(req.ctx, staff.ID))
}

func (s *Server) apiStaff(req *request) error {
	staff, err := s.store.AllStaff(req.ctx)
	return reply(req, http.StatusOK, map[string][]store.Staff{"staff": staff}, err)
}

func (s *Server) apiAddStaff(req *request) error {
	var settings store.StaffSettings
	if err := readJSON(req, &settings); err != nil {
		return err
	}
	added, err := s.addStaff(req, settings)
	return reply(req, http.StatusCreated, added, err)
}

func (s *Server) apiUpdateStaff(req *request) error {
	staff, err := s.store.Staff(req.ctx, req.r.PathValue("staff"))
	if err == nil {
		err = readJSON(req, &staff.StaffSettings)
	}
	if err == nil {
		err = s.updateStaff(req, &staff)
	}
	return reply(req, http.StatusOK, staff, err)
}

func (s *Server) apiRevokeStaff(req *request) error {
	return noContent(req, s.store.RevokeStaff(req.ctx, req.r.PathValue("staff")))
}
