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

	"example.com/recount/internal/llm"
	"example.com/recount/internal/publish/forge"
)

// Origin is where a value came from.
type Origin string

// The origins, in the words that users see.
const (
	Environment Origin = "environment"
	File        Origin = ".env"
	Default     Origin = "default"
)

// CacheDirVariable is read from the environment only. A cache holds verdicts, and
// clones whose git configuration can name programs and credential helpers.
const CacheDirVariable = "RECOUNT_CACHE_DIR"

// CacheSizeVariable is read from the environment only, since one cache serves all repositories.
const CacheSizeVariable = "RECOUNT_CACHE_SIZE"

// service is something that takes a key.
type service struct {
	// keys are the names of its key, the preferred one first.
	keys []string
	// addresses are the variables that decide where the key goes.
	addresses []string
	// standard is the service's default address, which .env may name without losing
	// the key. A forge has none, since the token may be for a self-hosted one.
	standard string
}

// services leaves out Slack, whose address is its key.
var services = append(modelServices(), forgeServices()...)

func modelServices() []service {
	var all []service
	for _, provider := range llm.Services() {
		if provider.KeyVariable == "" {
			continue
		}
		all = append(all, service{
			keys:      []string{provider.KeyVariable},
			addresses: []string{provider.URLVariable},
			standard:  provider.DefaultURL,
		})
	}
	return all
}

func forgeServices() []service {
	var all []service
	for _, each := range forge.All {
		keys := slices.Clone(each.TokenVariables)
		if each.JobTokenVariable != "" {
			keys = append(keys, each.JobTokenVariable)
		}
		all = append(all, service{keys: keys, addresses: []string{each.APIVariable, each.ProjectVariable}})
	}
	return all
}

// Settings are the environment, and below it a .env file.
type Settings struct {
	lookupEnv func(name string) (string, bool)
	file      map[string]string
	// fileErr says why .env could not be read.
	fileErr error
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

// CheckKey fails if the service's only key is in the environment, and Get withholds
// it because .env names the service's address.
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
	withheld := inEnvironment && s.addressFromFile(serviceOf(name)) != ""
	if strings.TrimSpace(value) == "" && s.fileHasKeyFor(name) {
		// An empty address would send the file's key to the default host.
		inEnvironment = false
	}
	if name == CacheDirVariable || name == CacheSizeVariable || (inEnvironment && !withheld) {
		return strings.TrimSpace(value), Environment
	}
	return strings.TrimSpace(s.file[name]), File
}

// fileHasKeyFor reports whether a variable is the address of a service whose key is in .env.
func (s *Settings) fileHasKeyFor(address string) bool {
	inFile := func(key string) bool { return strings.TrimSpace(s.file[key]) != "" }
	return slices.ContainsFunc(services, func(owner service) bool {
		return slices.Contains(owner.addresses, address) && slices.ContainsFunc(owner.keys, inFile)
	})
}

// addressFromFile names the variable with which .env sets the service's address, or is "".
func (s *Settings) addressFromFile(owner service) string {
	for _, name := range owner.addresses {
		value, origin := s.lookup(name)
		isStandard := owner.standard != "" && strings.TrimSuffix(value, "/") == owner.standard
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
