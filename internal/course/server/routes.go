package server

import (
	"net/http"
	"strings"

	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/pages"
)

// Limits of request bodies.
const (
	maxUploadBytes = 10 << 20
	// maxPublicBytes is for the forms that need no token: signing in, and answering.
	maxPublicBytes = 64 << 10
	// maxWebhookBytes is the most that GitHub sends.
	maxWebhookBytes = 25 << 20
)

// route is one method and path. Its group decides how requests are authorized.
type route struct {
	pattern string
	handle  func(*request) error
}

// pageRoutes need a session that opens the course in the path.
func (s *Server) pageRoutes() []route {
	const course = "/courses/{course}"
	const team = course + "/teams/{team}"
	const answer = course + "/teams/{reported}/answers/{answer}"
	return []route{
		{"GET /{$}", s.coursesPage},
		{"POST /logout", s.postLogout},
		{"POST /courses", instructorOnly(withForm(s.postCourse, s.coursesPage))},
		{"GET /staff", instructorOnly(s.staffPage)},
		{"POST /staff", instructorOnly(withForm(s.postStaff, s.staffPage))},
		{"POST /staff/{staff}", instructorOnly(withForm(s.postStaffCourses, s.staffPage))},
		{"POST /staff/{staff}/revoke", instructorOnly(s.postRevokeStaff)},
		{"GET " + course, s.coursePage},
		{"GET " + course + "/settings", s.settingsPage},
		{"POST " + course + "/settings", withForm(s.postSettings, s.settingsPage)},
		{"POST " + course + "/webhook-secret", s.postWebhookSecret},
		{"POST " + course + "/delete", instructorOnly(withForm(s.postDeleteCourse, s.settingsPage))},
		{"GET " + course + "/sprints", s.sprintsPage},
		{"POST " + course + "/sprints", withForm(s.postSprints, s.sprintsPage)},
		{"POST " + course + "/sprints/import", withForm(s.postSprintsImport, s.sprintsPage)},
		{"GET " + course + "/teams", s.teamsPage},
		{"POST " + course + "/teams", withForm(s.postTeam, s.teamsPage)},
		{"POST " + course + "/import", withForm(s.postImport, s.teamsPage)},
		{"POST " + course + "/roster", withForm(s.postRoster, s.teamsPage)},
		{"POST " + course + "/roster/delete", s.postDeleteRoster},
		{"GET " + course + "/links.csv", s.linksFile},
		{"GET " + course + "/student-links.csv", s.studentLinksFile},
		{"GET " + team + "/edit", s.editTeamPage},
		{"POST " + team + "/edit", withForm(s.postTeam, s.editTeamPage)},
		{"POST " + team + "/delete", withForm(s.postDeleteTeam, s.editTeamPage)},
		{"POST " + team + "/link", s.postLink},
		{"POST " + team + "/students/{student}/link", s.postStudentLink},
		{"POST " + team + "/merges", withForm(s.postMerge, s.editTeamPage)},
		{"POST " + team + "/merges/{merge}/delete", s.postUnmerge},
		{"POST " + team + "/corrections", withForm(s.postCorrection, s.editTeamPage)},
		{"POST " + team + "/corrections/{correction}/delete", s.postUndoCorrection},
		// Reports and answers outlive their team, so these do not look the team up.
		{"GET " + course + "/teams/{reported}", s.teamPage},
		{"GET " + course + "/teams/{reported}/people/{person}", s.teamPage},
		{"GET " + answer, s.answerPage},
		{"POST " + answer + "/reply", withForm(s.postReply, s.answerPage)},
		{"POST " + answer + "/correction", withForm(s.postSettlement, s.answerPage)},
		{"GET " + course + "/runs", s.runsPage},
		{"POST " + course + "/runs", withForm(s.postRun, s.teamsPage)},
		{"POST " + course + "/runs/{run}/stop", s.postStop},
		{"GET " + course + "/progress", s.progressFragment},
		{"GET " + course + "/runs/{run}/files/{file...}", s.reportFile},
		{"GET " + course + "/answers", s.answersPage},
		{"GET " + course + "/answers.csv", s.answersFile},
	}
}

// apiRoutes need a token that opens the course in the path. openapi.yaml describes each.
func (s *Server) apiRoutes() []route {
	const course = "/api/v1/courses/{course}"
	const team = course + "/teams/{team}"
	const answer = course + "/teams/{reported}/answers/{answer}"
	return []route{
		{"GET /api/v1/openapi.json", s.apiDescription},
		{"GET /api/v1/staff", instructorOnly(s.apiStaff)},
		{"POST /api/v1/staff", instructorOnly(s.apiAddStaff)},
		{"PATCH /api/v1/staff/{staff}", instructorOnly(s.apiUpdateStaff)},
		{"DELETE /api/v1/staff/{staff}", instructorOnly(s.apiRevokeStaff)},
		{"GET /api/v1/courses", s.apiCourses},
		{"POST /api/v1/courses", instructorOnly(s.apiCreateCourse)},
		{"GET " + course, s.apiCourse},
		{"PATCH " + course, s.apiUpdateCourse},
		{"DELETE " + course, instructorOnly(s.apiDeleteCourse)},
		{"POST " + course + "/webhook-secret", s.apiRenewWebhookSecret},
		{"PUT " + course + "/roster", s.apiSetRoster},
		{"DELETE " + course + "/roster", s.apiDeleteRoster},
		{"GET " + course + "/sprints", s.apiSprints},
		{"PUT " + course + "/sprints", s.apiSetSprints},
		{"DELETE " + course + "/sprints", s.apiDeleteSprints},
		{"GET " + course + "/teams", s.apiTeams},
		{"POST " + course + "/teams", s.apiSaveTeam},
		{"POST " + course + "/import", s.apiImportTeams},
		{"GET " + team, s.apiTeam},
		{"PATCH " + team, s.apiSaveTeam},
		{"DELETE " + team, s.apiDeleteTeam},
		{"POST " + team + "/link", s.apiSetLink},
		{"DELETE " + team + "/link", s.apiSetLink},
		{"GET " + team + "/merges", s.apiMerges},
		{"POST " + team + "/merges", s.apiMerge},
		{"DELETE " + team + "/merges/{merge}", s.apiUnmerge},
		{"GET " + team + "/students", s.apiStudents},
		{"POST " + team + "/students/{student}/link", s.apiSetStudentLink},
		{"DELETE " + team + "/students/{student}/link", s.apiSetStudentLink},
		{"GET " + team + "/corrections", s.apiCorrections},
		{"POST " + team + "/corrections", s.apiCorrect},
		{"DELETE " + team + "/corrections/{correction}", s.apiUndoCorrection},
		{"GET " + answer, s.apiAnswer},
		{"PUT " + answer + "/reply", s.apiReply},
		{"GET " + course + "/runs", s.apiRuns},
		{"POST " + course + "/runs", s.apiRun},
		{"GET " + course + "/runs/{run}", s.apiRunState},
		{"POST " + course + "/runs/{run}/stop", s.apiStop},
		{"GET " + course + "/runs/{run}/files/{file...}", s.reportFile},
		{"GET " + course + "/answers", s.apiAnswers},
	}
}

// linkRoutes need a team's link, and reach only that team.
func (s *Server) linkRoutes() []route {
	return []route{
		{"GET /t/{link}", s.studentPage},
		{"GET /t/{link}/people/{person}", s.studentPage},
		{"POST /t/{link}/people/{person}", refuseAnswer},
		{"GET /t/{link}/report.html", s.studentFile},
	}
}

// ownRoutes need a student's own link, and reach only that student.
func (s *Server) ownRoutes() []route {
	return []route{
		{"GET /s/{link}", s.ownPage},
		{"POST /s/{link}", withForm(s.postAnswer, s.ownPage)},
		{"GET /s/{link}/code", s.ownCodePage},
	}
}

// ownAPIRoutes take a student's own link as their token.
func (s *Server) ownAPIRoutes() []route {
	return []route{
		{"GET /api/v1/student/answers", s.apiOwnAnswers},
		{"POST /api/v1/student/answers", s.apiAddOwnAnswer},
	}
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	addPages := func(limit int64, authorize func(*request) error, routes ...route) {
		for _, r := range routes {
			mux.Handle(r.pattern, s.serve(limit, s.once(authorize, r.handle)))
		}
	}
	add := func(limit int64, authorize func(*request) error, routes ...route) {
		for _, r := range routes {
			mux.Handle(r.pattern, s.serve(limit, func(req *request) error {
				if err := authorize(req); err != nil {
					return err
				}
				return r.handle(req)
			}))
		}
	}
	allowAll := func(*request) error { return nil }
	addPages(maxUploadBytes, s.requireSession, s.pageRoutes()...)
	addPages(maxPublicBytes, s.requireTeamLink, s.linkRoutes()...)
	addPages(maxPublicBytes, s.requireOwnLink, s.ownRoutes()...)
	addPages(maxPublicBytes, allowAll, route{"GET /login", s.loginPage})
	addPages(maxPublicBytes, allowAll, route{"POST /login", withForm(s.postLogin, s.loginPage)})
	add(maxUploadBytes, s.requireToken, s.apiRoutes()...)
	add(maxPublicBytes, s.requireOwnToken, s.ownAPIRoutes()...)
	add(maxWebhookBytes, s.loadCourseAndTeam, route{"POST /hooks/{course}", s.webhook})
	add(0, allowAll, route{"/", func(req *request) error { return s.noRoute(req, mux) }})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", pages.ContentPolicy()+"; frame-ancestors 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		// A team's link is in the address, and must not follow a click to the forge.
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	})
}

// noRoute responds with 405 or 404. mux cannot tell them apart, since the catch-all route matches both.
func (s *Server) noRoute(req *request, mux *http.ServeMux) error {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		probe := *req.r
		probe.Method = method
		if _, pattern := mux.Handler(&probe); pattern != "/" {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		return errNotFound
	}
	req.w.Header().Set("Allow", strings.Join(allowed, ", "))
	return action.Errorf(http.StatusMethodNotAllowed, "this address takes only %s", strings.Join(allowed, ", "))
}
