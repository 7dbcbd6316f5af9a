package settings

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"example.com/recount/internal/text"
)

// ownPrefixes start the names of recount's settings.
var ownPrefixes = []string{"LLM_", "ANTHROPIC_", "OPENAI_", "OLLAMA_", "RECOUNT_", "SUMMARY_", "ARCH_"}

// Parse reads a .env file. Values are literal: a key may hold a dollar sign,
// and expanding one would copy the environment's secrets into the file's values.
func Parse(data []byte) (map[string]string, error) {
	const dollar = "\uf8ff"
	source := strings.ReplaceAll(text.UnixLines(string(text.Decode(data))), "$", dollar)
	values, err := godotenv.Unmarshal(source)
	if err != nil {
		values, err = parseLines(source)
	}
	if err != nil {
		return nil, err
	}
	settings := map[string]string{}
	for name, value := range values {
		upper := strings.ToUpper(name)
		if _, shadowed := values[upper]; !shadowed || name == upper {
			settings[upper] = strings.ReplaceAll(value, dollar, "$")
		}
	}
	return settings, nil
}

// parseLines is for a file that is another program's too, where only our own
// lines must parse. The library's message is not shown, as it quotes secrets.
func parseLines(source string) (map[string]string, error) {
	values := map[string]string{}
	for i, line := range strings.Split(source, "\n") {
		parsed, err := godotenv.Unmarshal(line)
		if err != nil && isOwnSetting(line) {
			return nil, fmt.Errorf(".env, line %d: write it as NAME=value, and close any quote", i+1)
		}
		maps.Copy(values, parsed)
	}
	return values, nil
}

func isOwnSetting(line string) bool {
	name := strings.TrimPrefix(strings.TrimSpace(line), "export ")
	return slices.ContainsFunc(ownPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
