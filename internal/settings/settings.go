// Package settings reads variables from the environment and from a .env file,
// and knows where each came from.
//
// The environment is the user's own. A .env may have come with somebody else's
// folder, so it can never choose where a key from the environment goes. Its
// values are not exported, so they reach neither git nor the proxy settings.
package settings

import (
	"fmt"
	"slices"
	"strings"
)

// Origin is where a value came from.
type Origin string

// The origins, in the words that users see.
const (
	Environment Origin = "environment"
	File        Origin = ".env"
	Default     Origin = "default"
)

// CacheDir is read from the environment only. A cache holds verdicts, and
// clones whose git configuration can name programs and credential helpers.
const CacheDir = "RECOUNT_CACHE_DIR"

// service is something that takes a key.
type service struct {
	// keys are the names of its key, the preferred one first.
	keys []string
	// addresses are the variables that decide where the key goes.
	addresses []string
	// standard is the service's own address, which a file may repeat. A forge has
	// none: naming it would lift the guard on a token for a self-hosted one.
	standard string
}

// Ollama takes no key, and a Slack webhook is its own key.
var services = []service{
	{[]string{"ANTHROPIC_API_KEY"}, []string{"ANTHROPIC_BASE_URL"}, "https://api.anthropic.com"},
	{[]string{"OPENAI_API_KEY"}, []string{"OPENAI_BASE_URL"}, "https://api.openai.com/v1"},
	{[]string{"GITHUB_TOKEN", "GH_TOKEN"}, []string{"GITHUB_API_URL", "GITHUB_REPOSITORY"}, ""},
	{[]string{"GITLAB_TOKEN", "CI_JOB_TOKEN"}, []string{"CI_API_V4_URL", "CI_PROJECT_ID"}, ""},
}

// Settings are the environment, and below it a .env file.
type Settings struct {
	lookupEnv func(name string) (string, bool)
	file      map[string]string
}

// New takes a function like os.LookupEnv, and what Parse read, if anything.
func New(lookupEnv func(name string) (string, bool), file map[string]string) *Settings {
	return &Settings{lookupEnv: lookupEnv, file: file}
}

// Get returns a variable, or "". A key whose address comes from the file comes
// from the file too, or is "".
func (s *Settings) Get(name string) string {
	value, _ := s.lookup(name)
	return value
}

// Origin says where the value that Get returns came from.
func (s *Settings) Origin(name string) Origin {
	value, origin := s.lookup(name)
	if value == "" {
		return Default
	}
	return origin
}

// Ignored reports whether the file sets, in vain, a variable that only the
// environment may set.
func (s *Settings) Ignored(name string) bool {
	_, inEnvironment := s.lookupEnv(name)
	return name == CacheDir && !inEnvironment && s.file[name] != ""
}

// CheckKey fails if the only key for the service is one from the environment
// that Get holds back.
func (s *Settings) CheckKey(name string) error {
	owner := serviceOf(name)
	address := s.addressFromFile(owner)
	if address == "" || slices.ContainsFunc(owner.keys, func(key string) bool { return s.Get(key) != "" }) {
		return nil
	}
	for _, key := range owner.keys {
		if value, _ := s.lookupEnv(key); strings.TrimSpace(value) != "" {
			return fmt.Errorf("%[1]s comes from the environment, so it is not sent to the %[2]s that .env names. "+
				"If that .env is yours, set both in the same place; if not, remove it", key, address)
		}
	}
	return nil
}

func (s *Settings) lookup(name string) (string, Origin) {
	value, inEnvironment := s.lookupEnv(name)
	if name == CacheDir || inEnvironment && s.addressFromFile(serviceOf(name)) == "" {
		return strings.TrimSpace(value), Environment
	}
	return strings.TrimSpace(s.file[name]), File
}

// addressFromFile names a variable by which the file steers the service, or is "".
func (s *Settings) addressFromFile(owner service) string {
	for _, name := range owner.addresses {
		value, origin := s.lookup(name)
		isStandard := value == owner.standard || owner.standard != "" && value == owner.standard+"/"
		if origin == File && value != "" && !isStandard {
			return name
		}
	}
	return ""
}

// serviceOf is empty for a name that is no key.
func serviceOf(key string) service {
	for _, candidate := range services {
		if slices.Contains(candidate.keys, key) {
			return candidate
		}
	}
	return service{}
}
