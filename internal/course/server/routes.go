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

// route is one method and path. Whoever may use it is decided by its group.
type route struct {
	pattern string
	handle  func(*exchange) error
}

// pageRoutes need the instructor's session.
func (s *Server) pageRoutes() []route {
	const course, team = "/courses/{course}", "/courses/{course}/teams/{team}"
	return []route{
		{"GET /{$}", s.coursesPage},
		{"POST /logout", s.postLogout},
		{"POST /courses", form(s.postCourse, s.coursesPage)},
		{"GET " + course, s.coursePage},
		{"GET " + course + "/settings", s.settingsPage},
		{"POST " + course + "/settings", form(s.postSettings, s.settingsPage)},
		{"POST " + course + "/webhook-secret", s.postWebhookSecret},
		{"POST " + course + "/delete", form(s.postDeleteCourse, s.settingsPage)},
		{"GET " + course + "/teams", s.teamsPage},
		{"POST " + course + "/teams", form(s.postTeam, s.teamsPage)},
		{"POST " + course + "/import", form(s.postImport, s.teamsPage)},
		{"POST " + course + "/roster", form(s.postRoster, s.teamsPage)},
		{"POST " + course + "/roster/delete", s.postDeleteRoster},
		{"GET " + course + "/links.csv", s.linksFile},
		{"GET " + team + "/edit", s.editTeamPage},
		{"POST " + team + "/edit", form(s.postTeam, s.editTeamPage)},
		{"POST " + team + "/delete", form(s.postDeleteTeam, s.editTeamPage)},
		{"POST " + team + "/link", s.postLink},
		{"POST " + team + "/merges", form(s.postMerge, s.editTeamPage)},
		{"POST " + team + "/merges/{merge}/delete", s.postUnmerge},
		// A report outlives its team, so these do not look the team up.
		{"GET " + course + "/teams/{reported}", s.teamPage},
		{"GET " + course + "/teams/{reported}/people/{person}", s.teamPage},
		{"GET " + course + "/runs", s.runsPage},
		{"POST " + course + "/runs", form(s.postRun, s.teamsPage)},
		{"GET " + course + "/progress", s.progressPart},
		{"GET " + course + "/runs/{run}/files/{file...}", s.reportFile},
		{"GET " + course + "/answers", s.answersPage},
		{"GET " + course + "/answers.csv", s.answersFile},
	}
}

// apiRoutes need the instructor's token. openapi.yaml describes each.
func (s *Server) apiRoutes() []route {
	const course, team = "/api/v1/courses/{course}", "/api/v1/courses/{course}/teams/{team}"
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
		{"GET " + course + "/runs/{run}/files/{file...}", s.reportFile},
		{"GET " + course + "/answers", s.apiAnswers},
	}
}

// linkRoutes need a team's link, and reach only that team.
func (s *Server) linkRoutes() []route {
	return []route{
		{"GET /t/{link}", s.ownPage},
		{"GET /t/{link}/people/{person}", s.ownPage},
		{"POST /t/{link}/people/{person}", form(s.postAnswer, s.ownPage)},
		{"GET /t/{link}/report.html", s.ownFile},
	}
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	add := func(limit int64, admit func(*exchange) error, routes ...route) {
		for _, r := range routes {
			mux.Handle(r.pattern, s.serve(limit, admit, r.handle))
		}
	}
	add(maxUploadBytes, s.admitSession, s.pageRoutes()...)
	add(maxUploadBytes, s.admitToken, s.apiRoutes()...)
	add(maxPublicBytes, s.admitLink, s.linkRoutes()...)
	add(maxPublicBytes, s.admitForm, route{"GET /login", s.loginPage}, route{"POST /login", form(s.postLogin, s.loginPage)})
	add(maxWebhookBytes, s.loadSubjects, route{"POST /hooks/{course}", s.webhook})
	add(0, func(*exchange) error { return nil }, route{"/", func(x *exchange) error { return s.noRoute(x, mux) }})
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

// noRoute tells a wrong method from a wrong path, which the catch-all hides from mux.
func (s *Server) noRoute(x *exchange, mux *http.ServeMux) error {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		probe := *x.r
		probe.Method = method
		if _, pattern := mux.Handler(&probe); pattern != "/" {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		return errNoPage
	}
	x.w.Header().Set("Allow", strings.Join(allowed, ", "))
	return refusal(http.StatusMethodNotAllowed, "this address takes only %s", strings.Join(allowed, ", "))
}
