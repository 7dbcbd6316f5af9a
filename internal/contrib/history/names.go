package history

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold returns s in lower case and without accents.
func Fold(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(s)
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(s))
}

// Words returns the folded runs of letters and digits in s.
func Words(s string) []string {
	return strings.FieldsFunc(Fold(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// oneOf reports whether word is in a list that spaces separate.
func oneOf(word, list string) bool {
	for at := 0; word != "" && !strings.Contains(word, " "); at++ {
		i := strings.Index(list[at:], word)
		if i < 0 {
			break
		}
		if at += i; (at == 0 || list[at-1] == ' ') && (at+len(word) == len(list) || list[at+len(word)] == ' ') {
			return true
		}
	}
	return false
}

// IsPlaceholderName reports whether a name is one that a machine or a tutorial supplies.
func IsPlaceholderName(name string) bool {
	letters := strings.Join(Words(name), "")
	return letters == "" || oneOf(letters, "root user username admin administrator administrador unknown yourname yourusername "+
		"name myname seunome tunombre johndoe firstlast firstnamelastname student aluno alumno usuario guest ubuntu ec2user vagrant pi "+
		"test testuser none noname anonymous dev developer git github githubuser owner pc windows macbook macbookpro macbookair codespace")
}

// isPlaceholderEmail reports whether many people may commit under an address.
func isPlaceholderEmail(email string) bool {
	local, domain, found := strings.Cut(strings.ToLower(email), "@")
	if !found || local == "" || domain == "" || strings.HasPrefix(domain, "localhost") || strings.HasSuffix(domain, "(none)") {
		return true
	}
	local = strings.Join(Words(local), "")
	if oneOf(local, "root user you noreply none unknown student aluno alumno usuario guest ubuntu ec2user vagrant youremail yourname seuemail johndoe") {
		return true
	}
	madeUp := !strings.Contains(domain, ".") || oneOf(domain[strings.LastIndexByte(domain, '.')+1:], "local localdomain lan internal") ||
		oneOf(strings.Split(domain, ".")[0], "example exemplo email domain test mail gmail github")
	return madeUp && (IsPlaceholderName(local) || oneOf(local, "me email mail example"))
}

// Login returns the account in a GitHub or GitLab noreply address, and its number if given.
func Login(email string) (login, number string) {
	local, domain, _ := strings.Cut(strings.ToLower(email), "@")
	separator := "+"
	if domain == "users.noreply.gitlab.com" {
		separator = "-"
	} else if domain != "users.noreply.github.com" {
		return "", ""
	}
	if number, login, found := strings.Cut(local, separator); found && strings.Trim(number, "0123456789") == "" {
		return login, number + "@" + domain
	}
	return local, ""
}

// isFullName reports whether a name has two words beside any initials.
func isFullName(name string) bool {
	words := slices.DeleteFunc(Words(name), func(word string) bool { return len(word) < 2 })
	// Chinese, Japanese and Korean names are written without a space.
	unspaced := len(words) == 1 && utf8.RuneCountInString(name) >= 3 &&
		strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hangul) })
	return (len(words) >= 2 || unspaced) && !IsPlaceholderName(name)
}

// NameKey is equal for "Lima, Ana", "LIMA Ana" and "ana lima". Without a comma or
// capitals to mark the surname, order counts: João Pedro is not Pedro João.
func NameKey(name string) string {
	if last, first, found := strings.Cut(name, ","); found && !oneOf(strings.Join(Words(first), ""), "jr sr ii iii iv phd") {
		name = first + " " + last
	} else if parts := strings.Fields(name); len(parts) > 1 {
		first := slices.IndexFunc(parts, func(part string) bool {
			return len(part) < 2 || strings.Contains(part, ".") || part != strings.ToUpper(part)
		})
		if first > 0 && parts[first] != strings.ToUpper(parts[first]) {
			name = strings.Join(slices.Concat(parts[first:], parts[:first]), " ")
		}
	}
	return strings.Join(Words(name), " ")
}

// The kinds of Person that are not human.
const (
	Bot = "bot"
	AI  = "ai"
)

// machineKind tells bots and AI agents by their accounts, never by a first name alone.
func machineKind(who Signature) string {
	name, email := strings.ToLower(who.Name), strings.ToLower(who.Email)
	login, _ := Login(email)
	account := strings.TrimSuffix(login, "[bot]")
	marked := strings.Contains(name, "[bot]") || strings.Contains(email, "[bot]")
	switch {
	case oneOf(email, "noreply@anthropic.com claude@anthropic.com noreply@openai.com codex@openai.com copilot@github.com cursoragent@cursor.com "+
		"noreply@aider.chat aider@aider.chat openhands@all-hands.dev amp@ampcode.com agent@warp.dev noreply@opencode.ai junie@jetbrains.com"),
		account == "copilot", strings.HasPrefix(name, "claude") && strings.HasPrefix(email, "noreply@"), oneOf(strings.Join(Words(name), ""), "copilot githubcopilot chatgpt claudecode cursoragent geminicli"),
		marked && oneOf(account, "claude copilot-swe-agent cursor devin-ai-integration google-labs-jules gemini-code-assist gpt-engineer-app "+
			"lovable-dev v0 chatgpt-codex-connector coderabbitai"):
		return AI
	case marked, strings.HasSuffix(name, "-bot"), strings.HasSuffix(login, "-bot"), strings.HasPrefix(email, "bot@"),
		strings.HasSuffix(name, " bot") && strings.HasSuffix(strings.Split(email, "@")[0], "bot") && !strings.Contains(email, Words(name)[0]),
		oneOf(email, "action@github.com actions@github.com github-actions@github.com support@dependabot.com"),
		oneOf(strings.Join(Words(name), ""), "dependabot githubactions githubaction githubclassroom renovatebot imgbotapp gitlabci travisci"):
		return Bot
	}
	return ""
}

// mailmap gives the proper signature for an address, or for a name and an address.
type mailmap map[Signature]Signature

func (m mailmap) add(content []byte) {
	for line := range strings.Lines(string(content)) {
		var parts []Signature
		for rest := line; !strings.HasPrefix(strings.TrimSpace(rest), "#") && len(parts) < 2; {
			name, after, opened := strings.Cut(rest, "<")
			email, after, closed := strings.Cut(after, ">")
			if !opened || !closed {
				break
			}
			parts, rest = append(parts, newSignature(name, email)), after
		}
		switch len(parts) {
		case 1:
			key := Signature{Email: strings.ToLower(parts[0].Email)}
			m[key] = Signature{parts[0].Name, m[key].Email}
		case 2:
			m[Signature{strings.ToLower(parts[1].Name), strings.ToLower(parts[1].Email)}] = parts[0]
		}
	}
}

func (m mailmap) apply(who Signature) (proper Signature, mapped bool) {
	email := strings.ToLower(who.Email)
	if proper, mapped = m[Signature{strings.ToLower(who.Name), email}]; !mapped {
		proper, mapped = m[Signature{Email: email}]
	}
	if proper.Name == "" {
		proper.Name = who.Name
	}
	if proper.Email == "" {
		proper.Email = who.Email
	}
	return proper, mapped
}
