package server

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/text"
)

const (
	// MinTokenLength keeps a token that the operator chose beyond guessing.
	MinTokenLength  = 20
	sessionLifetime = 30 * 24 * time.Hour
)

// errResponded ends a request whose response has already been written.
var errResponded = errors.New("answered")

// digest is the form in which a secret is stored. Secrets are long and random, so a fast hash is enough.
func digest(purpose, secret string) string {
	return cache.Key(purpose, secret)
}

// secretsEqual compares secrets in constant time.
func secretsEqual(a, b string) bool {
	return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1
}

func (s *Server) loadToken(ctx context.Context) error {
	stored, err := s.store.TokenDigest(ctx)
	token, current := s.config.Token, stored
	switch {
	case err != nil:
		return err
	case token != "" && len(token) < MinTokenLength:
		return fmt.Errorf("the instructor's token must have at least %d characters", MinTokenLength)
	case token != "":
		current = digest("token", token)
	case stored == "" || s.config.NewToken:
		s.newToken = store.NewSecret()
		current = digest("token", s.newToken)
	}
	s.token.Store(&current)
	if current == stored {
		return nil
	}
	return s.store.SetTokenDigest(ctx, current)
}

func (s *Server) tokenDigest() string { return *s.token.Load() }

// holderOf returns whose token it is, which is zero for the instructor's, or store.ErrNotFound.
func (s *Server) holderOf(ctx context.Context, token string) (store.Staff, error) {
	given := digest("token", token)
	if secretsEqual(given, s.tokenDigest()) {
		return store.Staff{}, nil
	}
	return s.store.StaffByToken(ctx, given)
}

func (req *request) bearer() string {
	scheme, token, _ := strings.Cut(req.r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return text.Printable(text.Valid(token))
}

func (req *request) needsBearer(what string) error {
	req.w.Header().Set("WWW-Authenticate", "Bearer")
	return action.Errorf(http.StatusUnauthorized, "send %s as: Authorization: Bearer TOKEN", what)
}

// requireToken accepts only a bearer token and no cookie, so another site cannot make a browser use the API.
func (s *Server) requireToken(req *request) (err error) {
	req.staff, err = s.holderOf(req.ctx, req.bearer())
	if errors.Is(err, store.ErrNotFound) {
		return req.needsBearer("the instructor's token, or a staff token that is not revoked,")
	}
	if err != nil {
		return err
	}
	return s.loadCourseAndTeam(req)
}

// cookieName differs between servers, since browsers share cookies across ports.
func (s *Server) cookieName() string {
	return "recount_" + digest("cookie", s.tokenDigest())[:8]
}

// loadSession sets req.session and req.staff, or returns store.ErrNotFound.
func (s *Server) loadSession(req *request) error {
	req.session = ""
	cookie, err := req.r.Cookie(s.cookieName())
	if err != nil {
		return store.ErrNotFound
	}
	staff, err := s.store.Session(req.ctx, digest("session", cookie.Value), s.config.Now())
	if err == nil && staff != "" {
		req.staff, err = s.store.Staff(req.ctx, staff)
	}
	if err == nil {
		req.session = cookie.Value
	}
	return err
}

func (s *Server) requireSession(req *request) error {
	if err := store.IgnoreNotFound(s.loadSession(req)); err != nil {
		return err
	}
	switch {
	case req.session == "" && req.r.Method == http.MethodPost:
		return action.Errorf(http.StatusUnauthorized,
			"you are signed out, so nothing was saved; sign in in another tab, then go back and send the form again")
	case req.session == "" && req.r.URL.Path == "/":
		return errors.Join(req.redirect("/login"), errResponded)
	case req.session == "":
		return errors.Join(req.redirect("/login?next="+url.QueryEscape(req.r.URL.RequestURI())), errResponded)
	}
	if req.r.Method == http.MethodPost && !secretsEqual(req.field("csrf"), req.csrfToken()) {
		return action.Errorf(http.StatusForbidden, "this form is out of date or comes from another site; load its page again")
	}
	return s.loadCourseAndTeam(req)
}

// csrfToken is the session's CSRF token. It protects browsers that send no Origin header.
func (req *request) csrfToken() string {
	return digest("form", req.session)
}

// parseForm rejects a cross-origin POST, and parses the form of any other POST.
func (s *Server) parseForm(req *request) error {
	if req.r.Method != http.MethodPost {
		return nil
	}
	protection := http.NewCrossOriginProtection()
	if s.config.URL != "" {
		// A proxy may change the Host header.
		if err := protection.AddTrustedOrigin(s.config.URL); err != nil {
			return err
		}
	}
	if protection.Check(req.r) != nil {
		return action.Errorf(http.StatusForbidden, "this form comes from another site")
	}
	err := req.r.ParseForm()
	if err == nil {
		err = req.r.ParseMultipartForm(maxUploadBytes)
	}
	if errors.Is(err, http.ErrNotMultipart) {
		return nil
	}
	return bodyError(err)
}

func (req *request) link() string { return text.Printable(text.Valid(req.r.PathValue("link"))) }

var errDeadLink = action.Errorf(http.StatusNotFound,
	"this link is mistyped or has been revoked, or its team was removed; ask your instructor for a new one")

func (s *Server) requireTeamLink(req *request) (err error) {
	req.team, err = s.store.TeamByLink(req.ctx, req.link())
	if errors.Is(err, store.ErrNotFound) {
		return errDeadLink
	}
	if err != nil {
		return err
	}
	return s.loadCourseForStudents(req)
}

func (s *Server) requireOwnLink(req *request) error {
	err := s.loadStudent(req, req.link())
	if errors.Is(err, store.ErrNotFound) {
		return errDeadLink
	}
	return err
}

// requireOwnToken takes the end of a student's own link as a bearer token.
func (s *Server) requireOwnToken(req *request) error {
	err := s.loadStudent(req, req.bearer())
	if errors.Is(err, store.ErrNotFound) {
		return req.needsBearer("the last part of your own link")
	}
	return err
}

func (s *Server) loadStudent(req *request, link string) (err error) {
	if req.student, req.team, err = s.store.StudentByLink(req.ctx, link); err != nil {
		return err
	}
	return s.loadCourseForStudents(req)
}

// loadCourseForStudents gives req.course, which templates can read, only what students may see.
func (s *Server) loadCourseForStudents(req *request) error {
	whole, err := s.store.Course(req.ctx, req.team.Course)
	req.course = store.Course{ID: whole.ID}
	req.course.Name = whole.Name
	req.course.Timezone = whole.Timezone
	return err
}

func (s *Server) loginPage(req *request) error {
	return show(req, "Sign in", "login", req.r.FormValue("next"))
}

func (s *Server) postLogin(req *request) error {
	staff, err := s.holderOf(req.ctx, req.field("token"))
	if errors.Is(err, store.ErrNotFound) {
		return action.Errorf(http.StatusUnauthorized, "that token is mistyped or has been revoked")
	}
	if err != nil {
		return err
	}
	session := store.NewSecret()
	now := s.config.Now()
	err = s.store.StartSession(req.ctx, digest("session", session), staff.ID, now, now.Add(sessionLifetime))
	if err != nil {
		return err
	}
	s.setCookie(req, session, int(sessionLifetime.Seconds()))
	// Redirect only within this server.
	next := req.field("next")
	if strings.HasPrefix(next, "/courses/") && !strings.Contains(next, `\`) && !strings.Contains(next, "..") {
		return req.redirect(next)
	}
	return req.redirect("/")
}

func (s *Server) postLogout(req *request) error {
	if err := s.store.EndSession(req.ctx, digest("session", req.session)); err != nil {
		return err
	}
	s.setCookie(req, "", -1)
	return req.redirect("/login")
}

func (s *Server) setCookie(req *request, session string, seconds int) {
	http.SetCookie(req.w, &http.Cookie{
		Name: s.cookieName(), Value: session, Path: "/", MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(s.config.URL, "https:"),
	})
}
