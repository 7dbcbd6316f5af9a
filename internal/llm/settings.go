package llm

import (
	"cmp"
	"fmt"
	"net/url"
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
	// Verify asks the fast model for a second opinion on a model's statements.
	Verify bool
}

// LoadSettings reads and checks the settings. A missing key is left to CheckKey,
// since a dry run needs none.
func LoadSettings(get func(name string) string) (Settings, error) {
	s := Settings{Provider: strings.ToLower(get("LLM_PROVIDER")), Model: get("LLM_MODEL")}
	s.FastModel = cmp.Or(get("LLM_MODEL_FAST"), s.Model)
	chosen, known := findProvider(s.Provider)
	if !known && s.Provider != "" {
		names := providerNames()
		return s, fmt.Errorf("LLM_PROVIDER is %q; did you mean %s? The providers are %s",
			s.Provider, text.Nearest(s.Provider, names), text.List(names))
	}
	var seconds int
	for _, limit := range s.limits(&seconds) {
		var err error
		*limit.value, err = WholeNumber(get, limit.variable, limit.defaultValue, limit.minimum)
		if err != nil {
			return s, err
		}
	}
	s.Timeout = time.Duration(seconds) * time.Second
	verify := strings.ToLower(cmp.Or(get("LLM_VERIFY"), "on"))
	if verify != "on" && verify != "off" {
		return s, fmt.Errorf("LLM_VERIFY is %q; set it to on or off, or unset it for on", get("LLM_VERIFY"))
	}
	s.Verify = verify == "on"
	if !known {
		return s, nil
	}
	if chosen.keyVariable != "" {
		s.APIKey = get(chosen.keyVariable)
	}
	s.BaseURL = strings.TrimRight(cmp.Or(get(chosen.urlVariable), chosen.defaultURL), "/")
	if !isWebAddress(s.BaseURL) {
		return s, fmt.Errorf("%s is not an http or https address; write it like %s",
			chosen.urlVariable, chosen.defaultURL)
	}
	if s.Model == "" {
		return s, fmt.Errorf("LLM_PROVIDER is %s, but LLM_MODEL is not set; "+
			"set it to a model of that provider, or pass --no-model", s.Provider)
	}
	return s, nil
}

// limit is a numeric setting and the field that holds it.
type limit struct {
	variable     string
	value        *int
	defaultValue int
	minimum      int
}

// limits lists the numeric settings. The timeout's field is a Duration, so the
// caller supplies a place for its seconds.
func (s *Settings) limits(timeoutSeconds *int) []limit {
	chosen := s.provider()
	return []limit{
		{"LLM_REQUEST_TOKENS", &s.RequestTokens, 16_000, 1_000},
		{"LLM_RUN_TOKENS", &s.RunTokens, 400_000, 1},
		{"LLM_THINKING_TOKENS", &s.ThinkingTokens, cmp.Or(chosen.thinkingTokens, openAI.thinkingTokens), 0},
		{"LLM_CONCURRENCY", &s.Concurrency, cmp.Or(chosen.concurrency, openAI.concurrency), 1},
		{"LLM_TIMEOUT_SECONDS", timeoutSeconds, 300, 1},
	}
}

func isWebAddress(s string) bool {
	address, err := url.Parse(s)
	return err == nil && address.Host != "" && (address.Scheme == "http" || address.Scheme == "https")
}

// WholeNumber reads a numeric setting.
func WholeNumber(get func(name string) string, name string, defaultValue, minimum int) (int, error) {
	if get(name) == "" {
		return defaultValue, nil
	}
	value, err := strconv.ParseInt(get(name), 10, 32)
	if err != nil || int(value) < minimum {
		return 0, fmt.Errorf("%s is %q; set it to a whole number of at least %d, or unset it for %d",
			name, get(name), minimum, defaultValue)
	}
	return int(value), nil
}

// Variable is a setting with its value, fit to be shown.
type Variable struct {
	Name  string
	Value string
}

// Variables lists the settings in force, with the key hidden.
func (s Settings) Variables() []Variable {
	variables := []Variable{{"LLM_PROVIDER", s.Provider}, {"LLM_MODEL", s.Model}, {"LLM_MODEL_FAST", s.FastModel}}
	chosen := s.provider()
	if chosen.keyVariable != "" {
		hidden := ""
		if s.APIKey != "" {
			hidden = fmt.Sprintf("******** (%d characters)", len(s.APIKey))
		}
		variables = append(variables, Variable{chosen.keyVariable, hidden})
	}
	if chosen.urlVariable != "" {
		variables = append(variables, Variable{chosen.urlVariable, s.Endpoint()})
	}
	seconds := int(s.Timeout.Seconds())
	for _, limit := range s.limits(&seconds) {
		variables = append(variables, Variable{limit.variable, strconv.Itoa(*limit.value)})
	}
	verify := "off"
	if s.Verify {
		verify = "on"
	}
	return append(variables, Variable{"LLM_VERIFY", verify})
}

// Service names a provider's settings, for code that guards where keys are sent.
type Service struct {
	// KeyVariable is "" for a provider that needs no key.
	KeyVariable string
	URLVariable string
	DefaultURL  string
}

// Services describes every provider.
func Services() []Service {
	var services []Service
	for _, p := range providers {
		services = append(services, Service{p.keyVariable, p.urlVariable, p.defaultURL})
	}
	return services
}

// provider is the chosen provider, or the zero value if there is none.
func (s Settings) provider() provider {
	chosen, _ := findProvider(s.Provider)
	return chosen
}

// KeyVariable names the setting that holds the provider's key, or "" if it needs none.
func (s Settings) KeyVariable() string {
	return s.provider().keyVariable
}

// URLVariable names the setting that holds the provider's address.
func (s Settings) URLVariable() string {
	return s.provider().urlVariable
}

// CheckKey fails if the provider needs a key and has none that can be sent.
func (s Settings) CheckKey() error {
	variable := s.KeyVariable()
	if variable != "" && s.APIKey == "" {
		return fmt.Errorf("LLM_PROVIDER is %s, but %s is not set; "+
			"set it in the environment or in .env, or pass --no-model", s.Provider, variable)
	}
	if strings.ContainsFunc(s.APIKey, func(r rune) bool { return r < ' ' || r > '~' }) {
		return fmt.Errorf("%s holds a line break or another character that no %s key has; paste it again",
			variable, s.Provider)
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
