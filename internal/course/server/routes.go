package server

import (
	"net/http"
	"strings"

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

// pageRoutes need the instructor's session.
func (s *Server) pageRoutes() []route {
	const course = "/courses/{course}"
	const team = course + "/teams/{team}"
	return []route{
		{"GET /{$}", s.coursesPage},
		{"POST /logout", s.postLogout},
		{"POST /courses", withForm(s.postCourse, s.coursesPage)},
		{"GET " + course, s.coursePage},
		{"GET " + course + "/settings", s.settingsPage},
		{"POST " + course + "/settings", withForm(s.postSettings, s.settingsPage)},
		{"POST " + course + "/webhook-secret", s.postWebhookSecret},
		{"POST " + course + "/delete", withForm(s.postDeleteCourse, s.settingsPage)},
		{"GET " + course + "/teams", s.teamsPage},
		{"POST " + course + "/teams", withForm(s.postTeam, s.teamsPage)},
		{"POST " + course + "/import", withForm(s.postImport, s.teamsPage)},
		{"POST " + course + "/roster", withForm(s.postRoster, s.teamsPage)},
		{"POST " + course + "/roster/delete", s.postDeleteRoster},
		{"GET " + course + "/links.csv", s.linksFile},
		{"GET " + team + "/edit", s.editTeamPage},
		{"POST " + team + "/edit", withForm(s.postTeam, s.editTeamPage)},
		{"POST " + team + "/delete", withForm(s.postDeleteTeam, s.editTeamPage)},
		{"POST " + team + "/link", s.postLink},
		{"POST " + team + "/merges", withForm(s.postMerge, s.editTeamPage)},
		{"POST " + team + "/merges/{merge}/delete", s.postUnmerge},
		// A report outlives its team, so these do not look the team up.
		{"GET " + course + "/teams/{reported}", s.teamPage},
		{"GET " + course + "/teams/{reported}/people/{person}", s.teamPage},
		{"GET " + course + "/runs", s.runsPage},
		{"POST " + course + "/runs", withForm(s.postRun, s.teamsPage)},
		{"POST " + course + "/runs/{run}/stop", s.postStop},
		{"GET " + course + "/progress", s.progressFragment},
		{"GET " + course + "/runs/{run}/files/{file...}", s.reportFile},
		{"GET " + course + "/answers", s.answersPage},
		{"GET " + course + "/answers.csv", s.answersFile},
	}
}

// apiRoutes need the instructor's token. openapi.yaml describes each.
func (s *Server) apiRoutes() []route {
	const course = "/api/v1/courses/{course}"
	const team = course + "/teams/{team}"
	return []route{
		{"GET /api/v1/openapi.json", s.apiDescription},
		{"GET /api/v1/courses", s.apiCourses},
		{"POST /api/v1/courses", s.apiCreateCourse},
		{"GET " + course, s.apiCourse},
		{"PATCH " + course, s.apiUpdateCourse},
		{"DELETE " + course, s.apiDeleteCourse},
		{"POST " + course + "/webhook-secret", s.apiRenewWebhookSecret},
		{"PUT " + course + "/roster", s.apiSetRoster},
		{"DELETE " + course + "/roster", s.apiDeleteRoster},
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
		{"POST /t/{link}/people/{person}", withForm(s.postAnswer, s.studentPage)},
		{"GET /t/{link}/report.html", s.studentFile},
	}
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	add := func(limit int64, authorize func(*request) error, routes ...route) {
		for _, r := range routes {
			mux.Handle(r.pattern, s.serve(limit, authorize, r.handle))
		}
	}
	add(maxUploadBytes, s.requireSession, s.pageRoutes()...)
	add(maxUploadBytes, s.requireToken, s.apiRoutes()...)
	add(maxPublicBytes, s.requireTeamLink, s.linkRoutes()...)
	add(maxPublicBytes, s.parseForm, route{"GET /login", s.loginPage})
	add(maxPublicBytes, s.parseForm, route{"POST /login", withForm(s.postLogin, s.loginPage)})
	add(maxWebhookBytes, s.loadCourseAndTeam, route{"POST /hooks/{course}", s.webhook})
	allowAll := func(*request) error { return nil }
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
	return httpErrorf(http.StatusMethodNotAllowed, "this address takes only %s", strings.Join(allowed, ", "))
}
