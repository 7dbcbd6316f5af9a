package course

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/recount/internal/cache"
)

const maxSlugBytes = 60

// Slug turns a name into lower-case ASCII that is safe in a file name and a
// URL. A name with no such letters becomes a digest of itself.
func Slug(name string) string {
	var slug []byte
	for _, r := range norm.NFKD.String(strings.ToLower(name)) {
		switch {
		case len(slug) >= maxSlugBytes, unicode.Is(unicode.Mn, r):
		case r >= 'a' && r <= 'z', r >= '0' && r <= '9':
			slug = append(slug, byte(r))
		case len(slug) > 0 && slug[len(slug)-1] != '-':
			slug = append(slug, '-')
		}
	}
	if len(slug) == 0 {
		return digest(name)
	}
	return strings.TrimSuffix(string(slug), "-")
}

// Slugs gives each name a slug of its own, whatever their order.
func Slugs(names []string) map[string]string {
	slugs := map[string]string{}
	uses := map[string]int{}
	for _, name := range names {
		if _, seen := slugs[name]; !seen {
			slugs[name] = Slug(name)
			uses[slugs[name]]++
		}
	}
	for name, slug := range slugs {
		if uses[slug] > 1 {
			slugs[name] = slug + "--" + digest(name)
		}
	}
	return slugs
}

// TeamPage is the file of --output-dir that is for the students of the team with that slug.
func TeamPage(slug string) string {
	return "teams/" + slug + ".html"
}

func digest(name string) string {
	return cache.Key(name)[:8]
}

// CompareNames orders names as people do: without regard to case, and with
// "Team 2" before "Team 10".
func CompareNames(a, b string) int {
	if order := strings.Compare(sortKey(a), sortKey(b)); order != 0 {
		return order
	}
	return strings.Compare(a, b)
}

func sortKey(name string) string {
	var key strings.Builder
	for rest := norm.NFD.String(strings.ToLower(name)); rest != ""; {
		digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
		if digits > 0 {
			key.WriteString(strings.Repeat("0", max(0, 12-digits)))
		}
		key.WriteString(rest[:max(digits, 1)])
		rest = rest[max(digits, 1):]
	}
	return key.String()
}
