// Package secret finds passwords and keys in text, and masks them.
package secret

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Placeholder stands in for a secret.
const Placeholder = "[secret]"

const mask = Placeholder

type secretPatterns struct {
	token, keyLine, urlPassword, header, named, dockerENV, typeName *regexp.Regexp
}

var secrets = sync.OnceValue(func() secretPatterns {
	return secretPatterns{
		token: regexp.MustCompile(`\b(?:(?:gh[pousr]_|github_pat_|glpat-|glrt-|xox[abeprs]-|xapp-|npm_|hf_|pypi-|dop_v1_|shpat_|whsec_|[sr]k_(?:live|test)_|GOCSPX-|AIza|sk-)[\w-]{20,}` +
			`|(?:AKIA|ASIA)[A-Z0-9]{16}\b|SG\.[\w-]{16,}\.[\w-]{16,}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}|hooks\.slack\.com/services/[\w/]{16,})`),
		// A hunk can show the middle of a private key without its first line.
		keyLine:     regexp.MustCompile(`^[-+ \t"']*([A-Za-z0-9+/]{60,}={0,2})(?:\\n)?["', +]*\s*$`),
		urlPassword: regexp.MustCompile(`://[^\s/:@"']*:([^\s/"']{3,})@`),
		header:      regexp.MustCompile(`\b(?:Bearer|Basic) ([\w.~+/-]*\d[\w.~+/=-]{11,})`),
		named: regexp.MustCompile(`(?i)(pass(?:word|wd|phrase)|[_.-]pass|pwd|senha|secret|token|credentials?|(?:api|access|private|secret|signing|encryption|account)[_.-]?key|[_.-]key)([_-]\w*)?` +
			`(?:\\?["']\]?)?(?:: ?(?:str|string))?[ \t]*(:=|=>|[:=>])[ \t]*(?:\\?"([^"\n]*?)\\?"|'([^'\n]*)'|([^\s"'<;,&]+))`),
		dockerENV: regexp.MustCompile(`^[-+ ]*ENV +\w*(?i:pass|secret|token|key)\w* +(\S+)`),
		typeName:  regexp.MustCompile(`(?i)^(?:str(?:ing)?|bytes|int(?:eger)?|number|bool(?:ean)?|true|false|none|null|nil|any|undefined|required|optional|write|read)[)|?]*$`),
	}
})

// Mask masks known token formats, private keys, passwords in URLs and the
// values of secret-like names. The result is never longer than s, so a request
// that fitted its budget still does.
func Mask(s string) string {
	var out strings.Builder
	out.Grow(len(s))
	inKey := false
	for line := range strings.Lines(s) {
		if inKey || strings.Contains(line, "PRIVATE KEY") {
			line, inKey = redactKey(line, inKey)
		}
		out.WriteString(redactLine(line))
	}
	return out.String()
}

// redactKey masks the base64 between a key's BEGIN and END marks. Any line
// without base64 ends the key, so that a lone mark in code hides nothing.
func redactKey(line string, inKey bool) (string, bool) {
	start := 0
	if begin := strings.Index(line, "-----BEGIN"); begin >= 0 {
		start = max(begin, strings.Index(line, "PRIVATE KEY"))
	} else if !inKey {
		return line, false
	}
	masked := base64Run().ReplaceAllString(line[start:], mask)
	goesOn := start > 0 || masked != line || len(strings.Trim(line, "+- \r\n")) == 0 || strings.Contains(line, ": ")
	return line[:start] + masked, goesOn && !strings.Contains(line, "-----END")
}

var base64Run = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Za-z0-9/][A-Za-z0-9+/=]{11,}`) })

func redactLine(line string) string {
	patterns := secrets()
	if longestWord(line) >= 16 {
		line = patterns.token.ReplaceAllString(line, mask)
		line = maskGroup(patterns.keyLine, line)
		line = maskGroup(patterns.header, line)
	}
	if strings.Contains(line, "://") {
		line = maskGroup(patterns.urlPassword, line)
	}
	lower := strings.ToLower(line)
	if !slices.ContainsFunc([]string{"pass", "pwd", "senha", "secret", "token", "credential", "key"}, func(word string) bool { return strings.Contains(lower, word) }) {
		return line
	}
	return maskMatches(patterns.named, maskGroup(patterns.dockerENV, line), namedSecret)
}

// namedSecret returns the value in a match of the named pattern, if it is a secret.
func namedSecret(line string, m []int) (start, end int) {
	const name, suffix, separator, doubleQuoted, singleQuoted, bare = 2, 4, 6, 8, 10, 12
	for _, group := range []int{doubleQuoted, singleQuoted, bare} {
		if m[group] >= 0 {
			start, end = m[group], m[group+1]
		}
	}
	word, value := strings.ToLower(line[m[name]:m[name+1]]), line[start:end]
	// token_type and sort_key are no secrets, but SECRET_KEY_PROD and STRIPE_KEY
	// are. Under such names, the value must look like one.
	doubtful := m[suffix] >= 0 || word[1:] == "key"
	looksRandom := len(value) >= 8 && strings.ContainsAny(value, "0123456789") && strings.ContainsFunc(value, unicode.IsLetter) && !strings.Contains(value, "://")
	switch {
	case doubtful && !looksRandom:
	case m[bare] >= 0:
		if isBareSecret(value, line[m[separator]:m[separator+1]], line[max(m[name+1], m[suffix+1]):start], line[end:]) {
			return start, end
		}
	case strings.HasPrefix(word, "pass") || !strings.Contains(value, " "): // a sentence under "token" is a label
		return start, end
	}
	return 0, 0
}

// isBareSecret tells an unquoted value in a settings file from an expression in code.
func isBareSecret(value, separator, gap, rest string) bool {
	switch {
	case strings.ContainsAny(value[:1], "$={[|>*") || strings.ContainsAny(value, "([") || secrets().typeName.MatchString(value):
		return false
	case separator == ">":
		return strings.HasPrefix(rest, "</")
	case strings.ContainsAny(value, "0123456789!@#%^"):
		return len(value) >= 6
	}
	endsLine := strings.TrimSpace(rest) == ""
	return !strings.ContainsAny(value, ".)") && (gap == "=" && !strings.HasPrefix(rest, ",") || separator == ":" && endsLine)
}

func longestWord(line string) int {
	longest, length := 0, 0
	for i := range len(line) {
		if length++; line[i] <= ' ' || line[i] == '(' || line[i] == ',' {
			length = 0
		}
		longest = max(longest, length)
	}
	return longest
}

func maskGroup(pattern *regexp.Regexp, line string) string {
	return maskMatches(pattern, line, func(_ string, m []int) (int, int) { return m[2], m[3] })
}

func maskMatches(pattern *regexp.Regexp, line string, secret func(line string, match []int) (start, end int)) string {
	var out strings.Builder
	done := 0
	for _, match := range pattern.FindAllStringSubmatchIndex(line, -1) {
		start, end := secret(line, match)
		if end-start < 3 {
			continue
		}
		out.WriteString(line[done:start])
		if done = end; end-start < len(mask) {
			out.WriteString("***")
		} else {
			out.WriteString(mask)
		}
	}
	if done == 0 {
		return line
	}
	return out.String() + line[done:]
}

// IsFile reports whether a file holds secrets by its nature. Callers give
// a model its name only.
func IsFile(file string) bool {
	name := strings.ToLower(path.Base(file))
	extension := path.Ext(name)
	if slices.Contains([]string{".example", ".sample", ".template", ".pub"}, extension) {
		return false
	}
	return strings.HasPrefix(name, ".env.") ||
		slices.Contains([]string{".env", ".envrc", ".pem", ".key", ".p8", ".p12", ".pfx", ".jks", ".keystore", ".ppk", ".tfvars", ".tfstate",
			".netrc", ".npmrc", ".pypirc", ".pgpass", ".htpasswd", ".git-credentials"}, extension) ||
		slices.Contains([]string{"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "credentials", "credentials.json", "secrets.json",
			"secrets.yaml", "secrets.yml", "secrets.toml", "kubeconfig"}, name)
}

// MaskFile is Mask for the text of the file at this path.
func MaskFile(file, content string) string {
	if IsFile(file) {
		return Placeholder
	}
	return Mask(content)
}

// MaskValue masks one value, given its name or dotted key path.
func MaskValue(name, value string) string {
	if line := name + ` = "` + value + `"`; Mask(line) != line {
		return Placeholder
	}
	return value
}
