// Package server keeps courses' reports current, and serves them with forms
// and a JSON API.
package server

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/runner"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/llm"
)

// Config is what the operator chooses.
type Config struct {
	// Database is the URL of a PostgreSQL database. Without one, SQLite is used in DataDir.
	Database, DataDir string
	// Worker is for a process that will Work and not Serve. It leaves the instructor's token alone.
	Worker bool
	// URL is where others reach the server, without a path. If it is empty,
	// links are made from each request's own address.
	URL string
	// Token, if set, is the instructor's token. Otherwise one is made at the
	// first start, and again under NewToken.
	Token    string
	NewToken bool
	// Policy says which repositories may be added.
	Policy    course.Policy
	ClonesDir string
	// PushDelay is how long a run waits after a push, for more pushes to join it.
	PushDelay time.Duration
	Cache     *cache.Store
	// NewModel returns the model for one run, or nil for none. Each run has its
	// own, so that a provider's outage does not outlast the run.
	NewModel func(*cache.Store) *llm.Client
	Log      *slog.Logger
	Now      func() time.Time
}

// Server is an open database, ready to serve.
type Server struct {
	config  Config
	store   *store.Store
	actions *action.Service
	runner  *runner.Runner

	// token holds the digest of the instructor's token, which another server may replace.
	token    atomic.Pointer[string]
	newToken string
}

// Open opens the database. The Server must be closed.
func Open(ctx context.Context, config Config) (*Server, error) {
	db, err := openStore(ctx, config)
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, store: db}
	s.actions, err = action.New(db, action.Config{NewModel: config.NewModel, Config: runner.Config{
		Policy: &s.config.Policy, ClonesDir: config.ClonesDir, Cache: config.Cache, PushDelay: config.PushDelay,
		Follow: s.followToken, Log: config.Log, Now: config.Now,
	}})
	s.runner = s.actions.Runner()
	if err == nil && !config.Worker {
		err = s.loadToken(ctx)
	}
	if err != nil {
		db.Close()
		return nil, err
	}
	return s, nil
}

func openStore(ctx context.Context, config Config) (*store.Store, error) {
	if config.Database != "" {
		return store.Connect(ctx, config.Database)
	}
	return store.Open(ctx, config.DataDir)
}

// NewToken is the instructor's token if Open made one, and otherwise "". Only
// its digest is kept, so it cannot be shown again.
func (s *Server) NewToken() string { return s.newToken }

// Location names the data folder or the database, without its password.
func (s *Server) Location() string { return s.store.Location() }

// Close releases the database.
func (s *Server) Close() error { return s.store.Close() }

// followToken takes up the instructor's token, if another server has replaced it.
func (s *Server) followToken(ctx context.Context) error {
	token, err := s.store.TokenDigest(ctx)
	if token != "" {
		s.token.Store(&token)
	}
	return err
}

// Work works on runs until ctx ends.
func (s *Server) Work(ctx context.Context) error { return s.runner.Work(ctx) }

// Serve answers requests, and does what Work does, until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return s.Work(ctx) })
	group.Go(func() error { return s.serveWeb(ctx, listener) })
	return group.Wait()
}

func (s *Server) serveWeb(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler:           s.handler(),
		ErrorLog:          slog.NewLogLogger(s.config.Log.Handler(), slog.LevelWarn),
		MaxHeaderBytes:    64 << 10,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       2 * time.Minute,
		WriteTimeout:      5 * time.Minute,
		IdleTimeout:       2 * time.Minute,
	}
	ended := make(chan error, 1)
	go func() { ended <- web.Serve(listener) }()
	var err error
	select {
	case err = <-ended:
	case <-ctx.Done():
	}
	// Browsers hold spare connections open, which Shutdown would wait for.
	shutdownCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if web.Shutdown(shutdownCtx) != nil {
		web.Close()
	}
	return err
}
