// Package action does what the server's forms and API share: it checks a change, stores it, and asks for the
// run that it needs. The caller has checked that the course may be opened. Bad input is reported as an *Error.
package action

import (
	"example.com/recount/internal/cache"
	"example.com/recount/internal/course/runner"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/llm"
)

// Config is what a Service works with.
type Config struct {
	// Config is the runner's, without its Plan, which the Service provides.
	runner.Config
	// NewModel returns the model for one run, or nil for none.
	NewModel func(*cache.Store) *llm.Client
}

// Service does the actions on one database.
type Service struct {
	config Config
	store  *store.Store
	runner *runner.Runner
}

// New returns a Service, with a runner that has not been started.
func New(db *store.Store, config Config) (s *Service, err error) {
	s = &Service{config: config, store: db}
	config.Plan = s.planForRun
	s.runner, err = runner.New(db, config.Config)
	return s, err
}

// Runner does the runs that the actions ask for.
func (s *Service) Runner() *runner.Runner { return s.runner }
