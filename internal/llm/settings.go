package llm

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/recount/internal/text"
)

// Settings choose the model and bound its use.
type Settings struct {
	// Provider is "" when no model is set.
	Provider  string
	Model     string
	FastModel string
	APIKey    string
	BaseURL   string
	// RequestTokens and RunTokens bound the input of one request and one run.
	RequestTokens int
	RunTokens     int
	// ThinkingTokens is room for reasoning, on top of each answer's own limit.
	ThinkingTokens int
	Concurrency    int
	Timeout        time.Duration
}

// LoadSettings reads and checks the settings. A missing key is left to CheckKey,
// since a dry run needs none.
func LoadSettings(get func(name string) string) (Settings, error) {
	s := Settings{Provider: strings.ToLower(get("LLM_PROVIDER")), Model: get("LLM_MODEL")}
	s.FastModel = cmp.Or(get("LLM_MODEL_FAST"), s.Model)
	chosen, known := providers()[s.Provider]
	if !known && s.Provider != "" {
		names := slices.Sorted(maps.Keys(providers()))
		return s, fmt.Errorf("LLM_PROVIDER is %q; did you mean %s? The providers are %s",
			s.Provider, text.Nearest(s.Provider, names), text.List(names))
	}
	var seconds int
	for _, number := range []struct {
		name            string
		value           *int
		standard, least int
	}{
		{"LLM_REQUEST_TOKENS", &s.RequestTokens, 16_000, 1_000},
		{"LLM_RUN_TOKENS", &s.RunTokens, 400_000, 1},
		{"LLM_THINKING_TOKENS", &s.ThinkingTokens, 4_096, 0},
		{"LLM_CONCURRENCY", &s.Concurrency, 4, 1},
		{"LLM_TIMEOUT_SECONDS", &seconds, 300, 1},
	} {
		var err error
		if *number.value, err = WholeNumber(get, number.name, number.standard, number.least); err != nil {
			return s, err
		}
	}
	s.Timeout = time.Duration(seconds) * time.Second
	if !known {
		return s, nil
	}
	if chosen.keyVariable != "" {
		s.APIKey = get(chosen.keyVariable)
	}
	s.BaseURL = strings.TrimRight(cmp.Or(get(chosen.urlVariable), chosen.defaultURL), "/")
	if address, err := url.Parse(s.BaseURL); err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return s, fmt.Errorf("%s is not an http or https address; write it like %s", chosen.urlVariable, chosen.defaultURL)
	}
	if s.Model == "" {
		return s, fmt.Errorf("LLM_PROVIDER is %s, but LLM_MODEL is not set; set it to a model of that provider, or pass --no-model", s.Provider)
	}
	return s, nil
}

// WholeNumber reads a numeric setting.
func WholeNumber(get func(name string) string, name string, standard, least int) (int, error) {
	if get(name) == "" {
		return standard, nil
	}
	value, err := strconv.ParseInt(get(name), 10, 32)
	if err != nil || int(value) < least {
		return 0, fmt.Errorf("%s is %q; set it to a whole number of at least %d, or unset it for %d", name, get(name), least, standard)
	}
	return int(value), nil
}

// KeyVariable names the setting that holds the provider's key, or "" if it needs none.
func (s Settings) KeyVariable() string {
	return providers()[s.Provider].keyVariable
}

// URLVariable names the setting that holds the provider's address.
func (s Settings) URLVariable() string {
	return providers()[s.Provider].urlVariable
}

// CheckKey fails if the provider needs a key and has none that can be sent.
func (s Settings) CheckKey() error {
	switch variable := s.KeyVariable(); {
	case variable != "" && s.APIKey == "":
		return fmt.Errorf("LLM_PROVIDER is %s, but %s is not set; set it in the environment or in .env, or pass --no-model", s.Provider, variable)
	case strings.ContainsFunc(s.APIKey, func(r rune) bool { return r < ' ' || r > '~' }):
		return fmt.Errorf("%s holds a line break or another character that no %s key has; paste it again", variable, s.Provider)
	}
	return nil
}

// Endpoint is BaseURL without any password or query, fit to be shown.
func (s Settings) Endpoint() string {
	address, err := url.Parse(s.BaseURL)
	if err != nil {
		return ""
	}
	return address.Scheme + "://" + address.Host + address.Path
}
