package settings

import (
	"cmp"
	"net"
	"net/url"

	"example.com/recount/internal/llm"
)

// Model reads the model's settings. It fails if .env could not be read.
func (s *Settings) Model() (llm.Settings, error) {
	if s.fileErr != nil {
		return llm.Settings{}, s.fileErr
	}
	return llm.LoadSettings(s.Get)
}

// CheckModelKey fails if the model needs a key and has none that may be sent to it.
func (s *Settings) CheckModelKey(model llm.Settings) error {
	return cmp.Or(s.CheckKey(model.KeyVariable()), model.CheckKey())
}

// FileNamesRemoteModel reports whether .env sends prompts to another machine.
// The user should be told, since the file may be somebody else's.
func (s *Settings) FileNamesRemoteModel(model llm.Settings) bool {
	return s.Origin(model.URLVariable()) == File && !isLoopback(model.BaseURL)
}

func isLoopback(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (parsed.Hostname() == "localhost" || net.ParseIP(parsed.Hostname()).IsLoopback())
}
