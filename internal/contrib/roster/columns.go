package roster

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/wordlist"
	"example.com/recount/internal/table"
	"example.com/recount/internal/table/heading"
	"example.com/recount/internal/text"
)

func knownColumns() []table.Column {
	return []table.Column{
		{Name: "name", Aliases: slices.Concat(
			[]string{"full name", "student name", "display name", "Author's Display Name", "student"},
			heading.Name.List(), []string{"aluno", "alumno", "estudiante"})},
		{Name: "first", Aliases: heading.FirstName.List()},
		{Name: "last", Aliases: heading.LastName.List()},
		{Name: "email", Repeats: true, Aliases: []string{
			"emails", "email address", "email addresses", "mail", "Author's Emails", "correo",
		}},
		{Name: "github", Aliases: []string{
			"github username", "github login", "github user", "github handle",
			"Author's Git Host ID", "Author's GitHub ID",
		}},
		{Name: "alias", Aliases: []string{"aliases", "git name", "Author's Git Author Name"}},
		{Name: "id", Aliases: heading.ID.List()},
		{Name: "team", Aliases: heading.Team.List()},
		{Name: "username", Aliases: heading.Username.List()},
		{Name: "github id"},
		{Name: "account", Aliases: []string{"SIS Login ID", "login id"}},
		{Name: "role", Aliases: heading.Role.List()},
	}
}

// columns says where in a row one person's details are.
type columns struct {
	file *table.Table
	// headings is empty at the places of other people's columns.
	headings []string
	// places holds the columns under our name for them, and guessed those whose heading is not a known one.
	places  map[string][]int
	guessed map[int]bool
}

// findPeople returns the columns of each person in a row: one, except on a form that a team fills in once.
func findPeople(file *table.Table) []*columns {
	byNumber := splitByMember(file.Header)
	shared := findColumns(file, byNumber[0], len(byNumber) == 1)
	var people []*columns
	for _, number := range slices.Sorted(maps.Keys(byNumber))[1:] {
		member := findColumns(file, byNumber[number], true)
		member.places["team"] = shared.places["team"]
		if member.namesPeople() {
			people = append(people, member)
		}
	}
	// Beside numbered members, an address alone is that of the one who sent the form.
	if shared.hasName() || shared.namesPeople() && len(people) == 0 {
		people = slices.Insert(people, 0, shared)
	}
	return people
}

var memberNumber = text.LazyRegexp(` (\pL+) ?(\d\d?) `)

// splitByMember gives the headings of each numbered member without the number, and all others under 0.
func splitByMember(header []string) map[int][]string {
	byNumber := map[int][]string{0: slices.Clone(header)}
	hasMembers := false
	for i, written := range header {
		words := string(heading.New(written))
		match := memberNumber().FindStringSubmatch(words)
		if match == nil {
			continue
		}
		number, _ := strconv.Atoi(match[2])
		isMember := heading.New(match[1]).Has(heading.Member)
		hasMembers = hasMembers || isMember && number > 1
		if byNumber[number] == nil {
			byNumber[number] = make([]string, len(header))
		}
		rest := strings.Replace(words, match[0], " "+match[1]+" ", 1)
		if isMember {
			rest = strings.Replace(strings.Replace(words, match[0], " ", 1), " team ", " ", 1)
		}
		byNumber[0][i] = ""
		byNumber[number][i] = strings.TrimSpace(rest)
		if byNumber[number][i] == "" {
			byNumber[number][i] = "member"
		}
	}
	if !hasMembers {
		return map[int][]string{0: header}
	}
	return byNumber
}

// findColumns goes by known headings, then by the words of a heading together with what is under it, and
// last by that alone. hasPerson says that a name is to be expected among the headings.
func findColumns(file *table.Table, headings []string, hasPerson bool) *columns {
	c := &columns{file: file, headings: headings, places: map[string][]int{}, guessed: map[int]bool{}}
	for name, i := range table.Match(headings, knownColumns()) {
		c.places[name] = []int{i}
	}
	c.settleAccounts()
	c.guess("email", c.isOwnEmail)
	c.guess("github", isAccountColumn)
	c.guessOne("team", func(h heading.Heading, values table.Sample) bool {
		isShared := values.Distinct() < len(values) || h.Has(heading.Name)
		return h.AsksForTeam() && isShared && values.Mostly(isLabel) || values.Mostly(heading.IsNumberedTeam)
	})
	c.guessOne("id", func(h heading.Heading, values table.Sample) bool { return h.Has(heading.ID) && isOwn(h, values) })
	if !c.hasName() {
		c.guessNameByHeading()
	}
	if hasPerson && !c.hasName() && (c.namesPeople() || slices.Contains(headings, "member")) {
		c.guessNameByValues()
	}
	return c
}

func (c *columns) has(name string) bool {
	return len(c.places[name]) > 0
}

func (c *columns) hasName() bool {
	return c.has("name") || c.has("first") || c.has("last")
}

func (c *columns) namesPeople() bool {
	return c.hasName() || slices.ContainsFunc([]string{"email", "github", "username", "account"}, c.has)
}

// uses returns our name for each column that is read, by its place.
func (c *columns) uses() map[int]string {
	uses := map[int]string{}
	for name, places := range c.places {
		for _, i := range places {
			uses[i] = name
		}
	}
	return uses
}

type columnTest func(heading.Heading, table.Sample) bool

// free returns the places of the columns that are not read yet, and that pass a test.
func (c *columns) free(fits columnTest) (places []int) {
	uses := c.uses()
	for i, written := range c.headings {
		if uses[i] != "" || written == "" && c.file.Header[i] != "" {
			continue
		}
		if values := c.file.Sample(i); len(values) > 0 && fits(heading.New(written), values) {
			places = append(places, i)
		}
	}
	return places
}

func (c *columns) take(name string, i int) {
	c.places[name] = append(c.places[name], i)
	c.guessed[i] = true
}

// guess takes each column that fits, in turn.
func (c *columns) guess(name string, fits columnTest) {
	for _, i := range c.free(fits) {
		if fits(heading.New(c.headings[i]), c.file.Sample(i)) {
			c.take(name, i)
		}
	}
}

func (c *columns) guessOne(name string, fits columnTest) {
	if c.has(name) {
		return
	}
	if places := c.free(fits); len(places) > 0 {
		c.take(name, places[0])
	}
}

// settleAccounts tells what "GitHub ID" and "username" mean in this file.
func (c *columns) settleAccounts() {
	if c.has("github id") {
		values := c.file.Sample(c.places["github id"][0])
		if len(values) > 0 && !values.Mostly(isNumber) {
			c.take("github", c.places["github id"][0])
			delete(c.places, "github id")
		}
	}
	if !c.has("github") && c.isClassroom50() {
		c.places["github"] = c.places["username"]
		delete(c.places, "username")
	}
}

// isClassroom50 recognises the one roster whose username is a GitHub account.
// In Blackboard, Canvas, Moodle and the like, it is the campus login.
func (c *columns) isClassroom50() bool {
	if c.has("github id") {
		return c.has("username")
	}
	// A campus list has names and addresses too, so with those it takes the section as well.
	own := []string{"username", "first_name", "last_name", "email", "section", "role", ""}
	header := c.file.Header
	foreign := slices.ContainsFunc(header, func(written string) bool { return !slices.Contains(own, written) })
	isInOrder := len(header) >= 5 && slices.Equal(header[:5], own[:5])
	return !foreign && slices.Index(header, "username") == 0 && (isInOrder || !c.has("email"))
}

// isOwn reports whether a column may be about the row's own person: it names nobody else, and seldom repeats.
func isOwn(h heading.Heading, values table.Sample) bool {
	return !h.Has(heading.Others) && !h.Has(heading.Things) && values.Distinct()*3 >= len(values)*2
}

// secondAddress is what a further column of addresses must say, since it could be anybody's.
const secondAddress heading.Terms = `your, own, git, github, gitlab, commit, commits, personal, private, home, other,
	alternate, alternative, secondary, second, 2, email2, school, university, campus, student, institutional, pessoal,
	institucional, personnel, privat`

func (c *columns) isOwnEmail(h heading.Heading, values table.Sample) bool {
	if !values.Mostly(isEmail) || !isOwn(h, values) {
		return false
	}
	return !c.has("email") || h.Has(secondAddress) || h == heading.New(c.headings[c.places["email"][0]])
}

var (
	emailPattern   = text.LazyRegexp(`^[^\s@:]+@[^\s@:]+\.[^\s:]+($|[;, ])`)
	loginPattern   = text.LazyRegexp(`^@?[A-Za-z0-9][\w.-]{0,38}$`)
	profilePattern = text.LazyRegexp(`(?i)^(https?://)?(www\.)?git(hub|lab)\.com/[\w.-]+/?(\?.*)?$`)
	answers        = wordlist.New("yes no y n true false sim nao si oui non ja nein maybe")
)

func isEmail(value string) bool { return emailPattern().MatchString(value) }

func isNumber(value string) bool { return strings.Trim(value, "0123456789.") == "" }

// isLabel reports whether a value is short enough for a team's name, and is no answer to a question.
func isLabel(value string) bool {
	return len(value) <= 80 && !strings.ContainsAny(value, "@/\n") && !answers.Has(identity.Fold(value))
}

func isAccountColumn(h heading.Heading, values table.Sample) bool {
	isAccount := func(value string) bool {
		isLogin := loginPattern().MatchString(value) && !isNumber(value) && !answers.Has(identity.Fold(value))
		return isLogin || profilePattern().MatchString(value)
	}
	namesForge := strings.Contains(string(h), "github") || strings.Contains(string(h), "gitlab") || h.Has("git, gh")
	isAboutSkill := h.Has("experience, familiar, familiarity, level, skill, skills, comfortable, how")
	if h.Has(heading.Others) || isAboutSkill || values.Distinct()*3 < len(values)*2 {
		return false
	}
	return values.Mostly(profilePattern().MatchString) ||
		namesForge && values.Mostly(isAccount) && (!h.Has(heading.Things) || h.Has("your") && h.Has(heading.Username))
}

// isName reports whether a value is written as a name, or as a part of one.
func isName(value string) bool {
	isForeign := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsMark(r) && !unicode.IsSpace(r) && !strings.ContainsRune(".,'’-", r)
	}
	return len(strings.Fields(value)) <= 7 && !strings.ContainsFunc(value, isForeign) && isLabel(value) &&
		!unicode.IsLower([]rune(value)[0])
}

func (c *columns) guessNameByHeading() {
	const notPersonal = heading.Others + "," + heading.Things + "," + heading.Username + ", user, github, gitlab"
	asks := func(terms, unless heading.Terms) columnTest {
		return func(h heading.Heading, values table.Sample) bool {
			return h.Has(terms) && !h.Has(unless) && !h.Has(notPersonal) && !values.Mostly(isEmail) && !values.Mostly(isNumber)
		}
	}
	c.guessOne("first", asks(heading.FirstName, "last,"+heading.LastName))
	c.guessOne("last", asks(heading.LastName, "first,"+heading.FirstName))
	if !c.hasName() {
		c.guessOne("name", asks(heading.Name, "nick"))
	}
}

// guessNameByValues reads a file in a language whose headings are not known.
func (c *columns) guessNameByValues() {
	places := c.free(func(h heading.Heading, values table.Sample) bool {
		return values.Mostly(isName) && isOwn(h, values)
	})
	if len(places) == 0 {
		return
	}
	first := places[0]
	isWhole := c.file.Sample(first).Mostly(func(name string) bool { return strings.Contains(name, " ") })
	if isWhole || !slices.Contains(places, first+1) {
		c.take("name", first)
	} else {
		last := first + 1
		if c.mailboxesStartingAs(last) > c.mailboxesStartingAs(first) {
			first, last = last, first
		}
		c.take("first", first)
		c.take("last", last)
	}
	teams := c.free(func(_ heading.Heading, values table.Sample) bool {
		const largestTeam = 10
		distinct := values.Distinct()
		return distinct > 1 && distinct < len(values) && len(values) <= distinct*largestTeam && values.Mostly(isLabel) &&
			!values.Mostly(isNumber)
	})
	if len(teams) == 1 && !c.has("team") && len(table.Match(c.headings, knownColumns())) == 0 {
		c.take("team", teams[0])
	}
}

// mailboxesStartingAs counts the rows whose address starts with the initial of a column, as first names' do.
func (c *columns) mailboxesStartingAs(i int) (count int) {
	for _, row := range c.file.Rows {
		name := identity.Fold(row.Value(i))
		if name != "" && strings.HasPrefix(identity.Fold(record{c, row}.cell("email")), name[:1]) {
			count++
		}
	}
	return count
}
