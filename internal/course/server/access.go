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
	"example.com/recount/internal/course/store"
)

const (
	// MinTokenLength keeps a token that the operator chose beyond guessing.
	MinTokenLength = 20
	sessionLife    = 30 * 24 * time.Hour
)

// errAnswered ends a request whose answer has been written.
var errAnswered = errors.New("answered")

// digest is what is stored of a secret. Secrets are long and random, so a fast hash does.
func digest(purpose, secret string) string {
	return cache.Key(purpose, secret)
}

// same compares secrets in constant time.
func same(a, b string) bool {
	return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1
}

func (s *Server) loadToken(ctx context.Context) error {
	stored, err := s.store.TokenDigest(ctx)
	switch token := s.config.Token; {
	case err != nil:
		return err
	case token != "" && len(token) < MinTokenLength:
		return fmt.Errorf("the instructor's token must have at least %d characters", MinTokenLength)
	case token != "":
		s.tokenDigest = digest("token", token)
	case stored == "" || s.config.NewToken:
		s.newToken = store.NewSecret()
		s.tokenDigest = digest("token", s.newToken)
	default:
		s.tokenDigest = stored
	}
	if s.tokenDigest == stored {
		return nil
	}
	return s.store.SetTokenDigest(ctx, s.tokenDigest)
}

// admitToken takes no cookie, so another site cannot make a browser use the API.
func (s *Server) admitToken(x *exchange) error {
	scheme, token, _ := strings.Cut(x.r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") || !same(digest("token", token), s.tokenDigest) {
		x.w.Header().Set("WWW-Authenticate", "Bearer")
		return refusal(http.StatusUnauthorized, "send the instructor's token as: Authorization: Bearer TOKEN")
	}
	return s.loadSubjects(x)
}

// cookieName differs between servers, since cookies do not tell ports apart.
func (s *Server) cookieName() string {
	return "recount_" + digest("cookie", s.tokenDigest)[:8]
}

func (s *Server) admitSession(x *exchange) error {
	if cookie, err := x.r.Cookie(s.cookieName()); err == nil {
		current, err := s.store.HasSession(x.ctx, digest("session", cookie.Value), s.config.Now())
		if err != nil {
			return err
		}
		if current {
			x.session = cookie.Value
		}
	}
	switch {
	case x.session == "" && x.r.Method == http.MethodPost:
		return refusal(http.StatusUnauthorized, "you are signed out, so nothing was saved; sign in in another tab, then go back and send the form again")
	case x.session == "" && x.r.URL.Path == "/":
		return errors.Join(x.redirect("/login"), errAnswered)
	case x.session == "":
		return errors.Join(x.redirect("/login?next="+url.QueryEscape(x.r.URL.RequestURI())), errAnswered)
	}
	if err := s.admitForm(x); err != nil {
		return err
	}
	if x.r.Method == http.MethodPost && !same(x.field("csrf"), x.formToken()) {
		return refusal(http.StatusForbidden, "this form is out of date or comes from another site; load its page again")
	}
	return s.loadSubjects(x)
}

// formToken ties a form to the session, for browsers that do not say where a request comes from.
func (x *exchange) formToken() string {
	return digest("form", x.session)
}

// admitForm refuses a form that another site sent, and reads any other.
func (s *Server) admitForm(x *exchange) error {
	if x.r.Method != http.MethodPost {
		return nil
	}
	protection := http.NewCrossOriginProtection()
	if s.config.URL != "" {
		// A proxy may change the Host header.
		if err := protection.AddTrustedOrigin(s.config.URL); err != nil {
			return err
		}
	}
	if protection.Check(x.r) != nil {
		return refusal(http.StatusForbidden, "this form comes from another site")
	}
	err := x.r.ParseForm()
	if err == nil {
		err = x.r.ParseMultipartForm(maxUploadBytes)
	}
	if errors.Is(err, http.ErrNotMultipart) {
		return nil
	}
	return unreadable(err)
}

func (s *Server) admitLink(x *exchange) (err error) {
	x.team, err = s.store.TeamByLink(x.ctx, x.r.PathValue("link"))
	if errors.Is(err, store.ErrNotFound) {
		return refusal(http.StatusNotFound, "this link is mistyped or has been revoked; ask your instructor for your team's link")
	}
	if err != nil {
		return err
	}
	whole, err := s.store.Course(x.ctx, x.team.Course)
	if err != nil {
		return err
	}
	// Templates can read x.course, so it gets only what students may see.
	x.course = store.Course{ID: whole.ID}
	x.course.Name, x.course.Timezone = whole.Name, whole.Timezone
	return s.admitForm(x)
}

func (s *Server) loginPage(x *exchange) error {
	return show(x, "Sign in", "login", x.r.FormValue("next"))
}

func (s *Server) postLogin(x *exchange) error {
	if !same(digest("token", x.field("token")), s.tokenDigest) {
		return refusal(http.StatusUnauthorized, "that is not the instructor's token")
	}
	session := store.NewSecret()
	now := s.config.Now()
	if err := s.store.StartSession(x.ctx, digest("session", session), now, now.Add(sessionLife)); err != nil {
		return err
	}
	s.setCookie(x, session, int(sessionLife.Seconds()))
	// Only a path of ours is followed.
	if next := x.field("next"); strings.HasPrefix(next, "/courses/") && !strings.ContainsAny(next, `\`) && !strings.Contains(next, "..") {
		return x.redirect(next)
	}
	return x.redirect("/")
}

func (s *Server) postLogout(x *exchange) error {
	if err := s.store.EndSession(x.ctx, digest("session", x.session)); err != nil {
		return err
	}
	s.setCookie(x, "", -1)
	return x.redirect("/login")
}

func (s *Server) setCookie(x *exchange, session string, seconds int) {
	http.SetCookie(x.w, &http.Cookie{
		Name: s.cookieName(), Value: session, Path: "/", MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(s.config.URL, "https:"),
	})
}
