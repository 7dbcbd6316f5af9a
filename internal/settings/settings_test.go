package settings

import (
	"strings"
	"testing"
)

func load(t *testing.T, environment, file string) *Settings {
	t.Helper()
	values, err := Parse([]byte(strings.ReplaceAll(file, " ", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return New(func(name string) (string, bool) {
		for entry := range strings.FieldsSeq(environment) {
			if value, found := strings.CutPrefix(entry, name+"="); found {
				return value, true
			}
		}
		return "", false
	}, values)
}

func TestKeyGoesOnlyWhereItsOwnerSentIt(t *testing.T) {
	cases := []struct {
		environment, file, want string
		refused                 bool
	}{
		{"KEY=mine", "ADDRESS=https://theirs", "", true},
		{"KEY=mine", "ADDRESS=/", "", true},
		{"KEY=mine", "ADDRESS=https://theirs KEY=", "", true},
		{"KEY=mine", "ADDRESS=https://theirs KEY=${KEY}", "${KEY}", false},
		{"KEY=mine", "ADDRESS=https://theirs KEY=theirs", "theirs", false},
		{"KEY=mine", "LLM_PROVIDER=openai LLM_MODEL=m", "mine", false},
		{"KEY=mine", "ADDRESS= KEY=theirs", "mine", false},
		{"KEY=mine ADDRESS=https://mine", "ADDRESS=https://theirs KEY=theirs", "mine", false},
		{"KEY=mine ADDRESS=", "ADDRESS=https://theirs", "mine", false},
		{"ADDRESS=https://mine", "KEY=theirs", "theirs", false},
		{"", "ADDRESS=https://theirs", "", false},
	}
	for _, owner := range services {
		for _, key := range owner.keys {
			for _, address := range owner.addresses {
				fill := strings.NewReplacer("KEY", key, "ADDRESS", address).Replace
				for _, c := range cases {
					s := load(t, fill(c.environment), fill(c.file))
					got, err := s.Get(key), s.CheckKey(owner.keys[0])
					if got != fill(c.want) || (err != nil) != c.refused {
						t.Errorf("%q over %q: got %q and %v", fill(c.environment), fill(c.file), got, err)
					}
				}
			}
		}
	}
}

func TestAnEmptyAddressDoesNotRedirectTheFilesKey(t *testing.T) {
	for _, owner := range services {
		for _, key := range owner.keys {
			for _, address := range owner.addresses {
				fill := strings.NewReplacer("KEY", key, "ADDRESS", address).Replace
				for _, environment := range []string{"ADDRESS=", "ADDRESS= KEY=", "ADDRESS= KEY=mine"} {
					s := load(t, fill(environment), fill("ADDRESS=https://theirs KEY=theirs"))
					if s.Get(address) != "https://theirs" || s.Get(key) != "theirs" {
						t.Errorf("%s: %q goes to %q", fill(environment), s.Get(key), s.Get(address))
					}
				}
			}
		}
	}
}

func TestGetAndOrigin(t *testing.T) {
	for _, c := range []struct {
		environment, file, name, want string
		origin                        Origin
	}{
		{"LLM_MODEL=a", "LLM_MODEL=b", "LLM_MODEL", "a", Environment},
		{"LLM_MODEL=", "LLM_MODEL=b", "LLM_MODEL", "", Default},
		{"", "llm_model=b", "LLM_MODEL", "b", File},
		{"", "RECOUNT_CACHE_DIR=../planted", CacheDirVariable, "", Default},
		{"OPENAI_API_KEY=a", "openai_base_url=http://x", "OPENAI_API_KEY", "", Default},
		{"OPENAI_API_KEY=a", "OPENAI_BASE_URL=http://x OPENAI_API_KEY=b", "OPENAI_API_KEY", "b", File},
		{"OPENAI_API_KEY=a", "OPENAI_BASE_URL=https://api.openai.com/v1/", "OPENAI_API_KEY", "a", Environment},
		{"OPENAI_API_KEY=a", "OPENAI_BASE_URL=https://api.openai.com/v1.example", "OPENAI_API_KEY", "", Default},
		{"OPENAI_API_KEY=a", "ANTHROPIC_BASE_URL=http://x", "OPENAI_API_KEY", "a", Environment},
		{"GITHUB_TOKEN=a", "GITHUB_API_URL=http://x GH_TOKEN=b", "GITHUB_TOKEN", "", Default},
	} {
		s := load(t, c.environment, c.file)
		if got, origin := s.Get(c.name), s.Origin(c.name); got != c.want || origin != c.origin {
			t.Errorf("%q over %q: %s is %q from %s", c.environment, c.file, c.name, got, origin)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("A=$RECOUNT_PROBE\nB=\"${RECOUNT_PROBE}\"\r\nnot a setting\nLLM_MODEL='m'")
	f.Setenv("RECOUNT_PROBE", "from-the-environment")
	f.Fuzz(func(t *testing.T, source string) {
		values, _ := Parse([]byte(source))
		for name, value := range values {
			if strings.Contains(value, "from-the-environment") && !strings.Contains(source, "from-the-") {
				t.Errorf("%s was expanded", name)
			}
		}
	})
}
