package server

import (
	"bytes"
	"cmp"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/store"
)

// Every form has a random field, "once". The first request with that value and those contents claims
// them in the database, and any other, to whichever server, is given the first one's response.

const (
	submissionLifetime = time.Hour
	// submissionWait is how long a repeat waits for the first request, whose server may have died.
	submissionWait = time.Minute
	submissionPoll = 50 * time.Millisecond
)

// submission is a form as it was sent.
type submission struct {
	digest string
	// cipher has a key that only the same form yields, since a response may hold a token or a cookie.
	cipher cipher.AEAD
}

// submissionOf returns nil for a request that is not one of our forms.
func submissionOf(r *http.Request) (*submission, error) {
	if r.PostForm.Get("once") == "" {
		return nil, nil
	}
	contents := r.URL.RequestURI() + " " + r.PostForm.Encode()
	if r.MultipartForm != nil {
		for _, file := range r.MultipartForm.File["file"] {
			contents += fmt.Sprintf(" %q %d", file.Filename, file.Size)
		}
	}
	key := sha256.Sum256([]byte(contents))
	block, err := aes.NewCipher(key[:])
	if err != nil {
		return nil, err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	return &submission{digest("submission", contents), aead}, err
}

// once parses a form, and runs authorize and handle unless the same form has had its effect.
func (s *Server) once(authorize, handle func(*request) error) func(*request) error {
	return func(req *request) error {
		if err := s.parseForm(req); err != nil {
			return err
		}
		form, err := submissionOf(req.r)
		if err != nil {
			return err
		}
		for deadline := time.Now().Add(submissionWait); time.Now().Before(deadline); time.Sleep(submissionPoll) {
			// The first request may have caused a refusal, by signing out or by deleting the course.
			refusal := authorize(req)
			if form == nil && refusal == nil {
				return handle(req)
			}
			if form == nil {
				return refusal
			}
			if done, err := s.tryOnce(req, form, refusal, handle); done || err != nil {
				return err
			}
		}
		return action.Errorf(http.StatusConflict,
			"this form was sent twice, and the first has not finished; load its page again to see whether it was saved")
	}
}

// tryOnce handles the form or repeats its response. It returns false while another request is handling it.
func (s *Server) tryOnce(req *request, form *submission, refusal error, handle func(*request) error) (bool, error) {
	now := s.config.Now()
	sealed, err := s.store.Submission(req.ctx, form.digest, now)
	switch {
	case err == nil && len(sealed) > 0:
		return true, form.repeat(req.w, sealed)
	case !errors.Is(err, store.ErrNotFound):
		return false, err
	case refusal != nil:
		return true, refusal
	}
	// The second click makes the browser drop the first request, which must still finish.
	ctx := context.WithoutCancel(req.ctx)
	claimed, err := s.store.ClaimSubmission(ctx, form.digest, now, now.Add(submissionLifetime))
	if !claimed {
		return false, err
	}
	client, response := req.w, &savedResponse{Headers: http.Header{}}
	req.ctx, req.w = ctx, response
	err = handle(req)
	req.w = client
	if err != nil {
		return true, errors.Join(err, s.store.DropSubmission(ctx, form.digest))
	}
	if err := s.endSubmission(ctx, form, response); err != nil {
		s.config.Log.Error("recording a form", "route", req.r.Pattern, "error", err)
	}
	response.send(client)
	return true, nil
}

func (s *Server) endSubmission(ctx context.Context, form *submission, response *savedResponse) error {
	if response.Status >= http.StatusBadRequest {
		return s.store.DropSubmission(ctx, form.digest)
	}
	plain, err := json.Marshal(response)
	if err != nil {
		return err
	}
	return s.store.EndSubmission(ctx, form.digest, form.cipher.Seal(nil, nil, plain, nil))
}

func (form *submission) repeat(w http.ResponseWriter, sealed []byte) error {
	plain, err := form.cipher.Open(nil, nil, bytes.Clone(sealed), nil)
	if err != nil {
		return err
	}
	var response savedResponse
	if err := json.Unmarshal(plain, &response); err != nil {
		return err
	}
	response.send(w)
	return nil
}

// savedResponse is an http.ResponseWriter that keeps what it is given.
type savedResponse struct {
	Status  int         `json:"status"`
	Headers http.Header `json:"headers"`
	Body    []byte      `json:"body"`
}

func (r *savedResponse) Header() http.Header    { return r.Headers }
func (r *savedResponse) WriteHeader(status int) { r.Status = status }

func (r *savedResponse) Write(content []byte) (int, error) {
	r.Body = append(r.Body, content...)
	return len(content), nil
}

func (r *savedResponse) send(w http.ResponseWriter) {
	maps.Copy(w.Header(), r.Headers)
	w.WriteHeader(cmp.Or(r.Status, http.StatusOK))
	_, _ = w.Write(r.Body) // fails only if the client has disconnected
}

// confirmation asks before a step that cannot be undone.
type confirmation struct {
	Question, Consequence, Button string
	// Back is the page to return to without it.
	Back string
}

// confirmed reports whether the form came from the page that ask shows.
func (req *request) confirmed() bool { return req.field("confirmed") != "" }

// ask shows a page that sends the same form again, confirmed.
func (req *request) ask(c confirmation) error {
	fields := maps.Clone(req.r.PostForm)
	fields.Del("csrf")
	fields.Del("once")
	return show(req, c.Question, "confirm", struct {
		confirmation
		Fields map[string][]string
	}{c, fields})
}
