package identity

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/recount/internal/contrib/wordlist"
)

// Fold returns s in lower case and without accents.
func Fold(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(s))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func isSeparator(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// Words returns the folded runs of letters and digits in s.
func Words(s string) []string {
	return strings.FieldsFunc(Fold(s), isSeparator)
}

// compact returns the Words of s with nothing between them.
func compact(s string) string {
	return strings.Map(func(r rune) rune {
		if isSeparator(r) {
			return -1
		}
		return r
	}, Fold(s))
}

var (
	placeholderNames = wordlist.New(`root user username admin administrator administrador unknown yourname yourusername
		name myname seunome tunombre johndoe firstlast firstnamelastname student aluno alumno usuario guest ubuntu
		ec2user vagrant pi test testuser none noname anonymous dev developer git github githubuser owner pc windows
		macbook macbookpro macbookair codespace`)
	// placeholderMailboxes are placeholders at any domain.
	placeholderMailboxes = wordlist.New(`root user you noreply none unknown student aluno alumno usuario guest ubuntu
		ec2user vagrant youremail yourname seuemail johndoe`)
	// genericMailboxes are placeholders at a private or generic domain.
	genericMailboxes = wordlist.New(`me email mail example`)
	genericDomains   = wordlist.New(`example exemplo email domain test mail gmail github`)
	privateSuffixes  = wordlist.New(`local localdomain lan internal`)

	nameSuffixes = wordlist.New(`jr sr ii iii iv phd`)
)

// IsPlaceholderName reports whether a name is one that a machine or a tutorial supplies.
func IsPlaceholderName(name string) bool {
	letters := compact(name)
	return letters == "" || placeholderNames.Has(letters)
}

// isPlaceholderHandle takes in the numbered accounts of a lab, such as student01.
func isPlaceholderHandle(handle string) bool {
	letters := stem(handle)
	return IsPlaceholderName(handle) || placeholderNames.Has(letters)
}

// isPlaceholderEmail reports whether many people may commit under an address.
func isPlaceholderEmail(email string) bool {
	local, domain, _ := strings.Cut(strings.ToLower(email), "@")
	if local == "" || domain == "" || strings.HasPrefix(domain, "localhost") || strings.HasSuffix(domain, "(none)") {
		return true
	}
	mailbox := compact(local)
	if placeholderMailboxes.Has(mailbox) {
		return true
	}
	labels := strings.Split(domain, ".")
	generic := len(labels) == 1 || privateSuffixes.Has(labels[len(labels)-1]) || genericDomains.Has(labels[0])
	return generic && (IsPlaceholderName(mailbox) || genericMailboxes.Has(mailbox))
}

const githubNoreply = "users.noreply.github.com"

// Login returns the account in a GitHub or GitLab noreply address, and its number if given.
func Login(email string) (login, number string) {
	local, domain, _ := strings.Cut(strings.ToLower(email), "@")
	var separator string
	switch domain {
	case githubNoreply:
		separator = "+"
	case "users.noreply.gitlab.com":
		separator = "-"
	default:
		return "", ""
	}
	number, login, found := strings.Cut(local, separator)
	if found && strings.Trim(number, "0123456789") == "" {
		return login, number + "@" + domain
	}
	return local, ""
}

// NameKey is equal for "Lima, Ana", "LIMA Ana" and "ana lima". Without a comma or
// capitals to mark the surname, order counts: João Pedro is not Pedro João.
func NameKey(name string) string {
	return strings.Join(Words(surnameLast(name)), " ")
}

func surnameLast(name string) string {
	surname, given, found := strings.Cut(name, ",")
	if found && !nameSuffixes.Has(compact(given)) {
		return given + " " + surname
	}
	parts := strings.Fields(name)
	firstGiven := slices.IndexFunc(parts, func(part string) bool {
		return len(part) < 2 || strings.Contains(part, ".") || part != strings.ToUpper(part)
	})
	if firstGiven > 0 && parts[firstGiven] != strings.ToUpper(parts[firstGiven]) {
		return strings.Join(slices.Concat(parts[firstGiven:], parts[:firstGiven]), " ")
	}
	return name
}
