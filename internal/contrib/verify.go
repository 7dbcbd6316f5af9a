package contrib

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/text"
)

// verifier holds a model's answer on one person against their evidence.
type verifier struct {
	*narrator
	// number is that of the person's pseudonym.
	number   int
	person   *Person
	items    []item
	own      vocabulary
	evidence string
}

// apply keeps what is true of an answer, and adds what it left out.
func (v *verifier) apply(answer personAnswer) {
	var claims []Claim
	var accepted []string
	covered := make([]bool, len(v.items))
	dropped, lied := 0, false
	for _, claimed := range answer.Claims {
		cited, ok := v.citedItems(claimed)
		if !ok {
			dropped, lied = dropped+1, true
			continue
		}
		// Saying the same thing twice would count the same lines twice.
		if cited = slices.DeleteFunc(cited, func(i int) bool { return covered[i] }); len(cited) == 0 {
			continue
		}
		items := make([]item, len(cited))
		for n, i := range cited {
			items[n] = v.items[i]
		}
		sentence, found := v.checked(claimed.Text, items, 400, (*grounds).judgeClaim)
		if found != supported {
			dropped, lied = dropped+1, lied || found == untrue
		} else if sentence != "" {
			claims = append(claims, newClaim(qualified(sentence, sumOf(items)), byFeature(items)[0][0].Feature, fromModel, items))
			if sumOf(items).written() > 0 {
				accepted = append(accepted, sentence)
			}
			for _, i := range cited {
				covered[i] = true
			}
		}
	}

	var left []item
	for i, it := range v.items {
		if !covered[i] {
			left = append(left, it)
		}
	}
	v.person.Claims = append(claims, plainClaims(left, max(3, mostFeatures-len(claims)))...)
	slices.SortStableFunc(v.person.Claims, func(a, b Claim) int {
		return cmp.Or(cmp.Compare(min(len(b.Feature), 1), min(len(a.Feature), 1)), cmp.Compare(b.Lines, a.Lines))
	})

	// A summary cites nothing, so it is believed only as far as the claims beside it held.
	summary, found := v.checked(answer.Summary, v.items, 1500, (*grounds).judge, accepted...)
	switch {
	case found != supported, lied && summary != "":
		dropped++
	case summary != "" && len(claims) > 0:
		v.person.Summary = sized(summary, sumOf(v.items))
	}
	v.drop(dropped)
}

// citedItems returns the places of the items that a claim rests on. It fails
// if the claim cites nothing, or any file or commit that is not the person's.
func (v *verifier) citedItems(claimed claimAnswer) (cited []int, ok bool) {
	var commits []string
	for _, commit := range claimed.Commits {
		id, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(commit)), " ")
		if commits = append(commits, id); len(id) < 7 || !slices.ContainsFunc(v.items, func(it item) bool { return it.cites(id) }) {
			return nil, false
		}
	}
	for _, name := range claimed.Files {
		var inFile, inCommits []int
		for i, it := range v.items {
			if v.shown(it.File) == strings.Trim(name, " `") {
				if inFile = append(inFile, i); slices.ContainsFunc(commits, it.cites) {
					inCommits = append(inCommits, i)
				}
			}
		}
		if len(inFile) == 0 {
			return nil, false
		}
		// In a file that serves several features, the commits tell which is meant.
		if len(inCommits) == 0 {
			inCommits = inFile[:1]
		}
		cited = append(cited, inCommits...)
	}
	slices.Sort(cited)
	return slices.Compact(cited), len(cited) > 0
}

func (it item) cites(commit string) bool {
	return slices.ContainsFunc(it.Commits, func(c citation) bool { return strings.HasPrefix(c.ID, commit) })
}

// checked returns a statement about some of the person's work with their name
// restored, unless it brings in somebody else or their work, or goes beyond its own.
// It may repeat what was accepted before.
func (v *verifier) checked(statement string, items []item, limit int, judge func(*grounds, string) finding, accepted ...string) (string, finding) {
	statement = text.Shorten(text.OneLine(statement), limit)
	guessed := v.guessesName(statement)
	for _, it := range v.items {
		statement = v.restorePaths(statement, it.File)
	}
	if guessed || namesOthers(statement, v.number) || v.terms.foreignIn(statement, v.own, v.evidence) {
		return "", untrue
	}
	if !isSentence(statement) {
		return "", supported
	}
	g := newGrounds(sumOf(items)).in(v.in.Language)
	v.ground(g, v.person, items)
	g.add(g.hearsay, accepted...)
	// What was asked for is no evidence, but a template may want it named.
	if v.in.Template != "" && sizeOf(g.work) != Minor {
		g.add(g.hearsay, v.in.Template, v.in.Project, v.in.Sprint)
	}
	if found := judge(g, pseudonymPattern().ReplaceAllString(statement, "")); found != supported {
		return "", found
	}
	// Teammates read these texts, so the id that tells namesakes apart stays out.
	name := strings.TrimSuffix(v.person.Name, " ("+v.person.ID+")")
	return pseudonymPattern().ReplaceAllLiteralString(statement, name), supported
}

// ground adds what a person's items show. Where they hold no code, what their
// commits say counts only as a topic: a README may describe anything. What a
// whole file does is no ground for minor work on it.
func (n *narrator) ground(g *grounds, person *Person, items []item) {
	rows := map[Path]*Contribution{}
	for i, c := range person.Files {
		rows[Path{c.Repo, c.Path}] = &person.Files[i]
	}
	for _, it := range items {
		g.addFile(it.File.Path, it.Amounts)
		for _, cited := range it.Commits[:min(len(it.Commits), commitsPerFile)] {
			if it.Amounts.written() == 0 {
				g.addDocumented(cited.Subject)
			} else {
				g.add(g.hearsay, cited.Subject)
			}
		}
		if it.Amounts.written() == 0 {
			continue
		}
		g.add(g.hearsay, it.Feature)
		if c := rows[it.File]; c != nil {
			g.add(g.facts, c.functionNames(true)...)
			g.add(g.facts, c.functionNames(false)...)
			g.add(g.hearsay, c.Description)
		}
		if sizeOf(g.work) == Minor {
			continue
		}
		if place, ok := n.places[it.File]; ok {
			g.add(g.hearsay, n.Team.Files[place].Functionality)
		}
		n.lock.Lock()
		g.add(g.facts, n.borneOut[it.File]...)
		n.lock.Unlock()
	}
}

// guessesName reports whether a model's text has the name of somebody in the
// team, which it was never given.
func (n *narrator) guessesName(statement string) bool {
	for start, end := range wordsIn(statement) {
		word := statement[start:end]
		if first := []rune(word)[0]; (unicode.IsUpper(first) || isUnspaced(first)) && !plainWords()[history.Fold(word)] && n.people.mask(word) != word {
			return true
		}
	}
	return false
}

// qualified adds what a reader must know and a model may have left out.
func qualified(sentence string, work amounts) string {
	if !strings.ContainsAny(sentence[len(sentence)-1:], ".!?") && !strings.HasSuffix(sentence, "。") {
		sentence += "."
	}
	lower := strings.ToLower(sentence)
	sentence = sized(sentence, work)
	if work.Unmerged > work.written()/2 && !strings.Contains(lower, "unmerged") && !strings.Contains(lower, "not merged") {
		sentence += " Mostly unmerged."
	}
	if work.Replaced > work.written()/2 && !strings.Contains(lower, "replaced") {
		sentence += " Mostly replaced by teammates."
	}
	return sentence
}

func sized(statement string, work amounts) string {
	if sizeOf(work) == Minor && !strings.Contains(strings.ToLower(statement), "minor") {
		return "Minor: " + statement
	}
	return statement
}

func isSentence(s string) bool {
	return len(s) >= 10 && (strings.Contains(s, " ") || len(s) > len([]rune(s)))
}

// terms holds the names of a team's work, to notice one in the wrong person's report.
type terms struct {
	// names holds files and compound function names, in lower case.
	names map[string]bool
	// features holds the words of each feature's name, with a space on either side.
	features []string
}

// vocabulary is the words of one person's own files, functions and features.
type vocabulary struct {
	names map[string]bool
	words string
}

func spaced(s string) string {
	return " " + strings.Join(history.Words(strings.Join(splitWords(s), " ")), " ") + " "
}

func namesIn(c Contribution) []string {
	names := []string{c.Path, c.Repo + "/" + c.Path, path.Base(c.Path)}
	for _, f := range c.Functions {
		names = append(names, f.Name, f.Name[strings.LastIndexByte(f.Name, '.')+1:])
	}
	// A plain word, such as "save" or "Makefile", proves nothing.
	names = slices.DeleteFunc(names, func(name string) bool { return len(splitWords(name)) < 2 })
	for i := range names {
		names[i] = strings.ToLower(names[i])
	}
	return names
}

func newTerms(team *Team) *terms {
	t := &terms{names: map[string]bool{}}
	for _, person := range team.People {
		for _, c := range person.Files {
			for _, name := range namesIn(c) {
				t.names[name] = true
			}
		}
	}
	for _, feature := range team.Features {
		if feature.Size != Minor && feature.Name != featureDocs && feature.Name != featureSetup {
			t.features = append(t.features, spaced(feature.Name))
		}
	}
	return t
}

func newVocabulary(person *Person, items []item) vocabulary {
	own := vocabulary{names: map[string]bool{}}
	var words strings.Builder
	for _, c := range person.Files {
		if c.amounts().weight() > 0 {
			for _, name := range namesIn(c) {
				own.names[name] = true
				words.WriteString(spaced(name))
			}
		}
	}
	for _, it := range items {
		words.WriteString(spaced(it.Feature))
	}
	own.words = words.String()
	return own
}

// foreignIn reports whether a statement names a file, function or feature in
// which the person has no part. A feature of one word is let pass if the model
// was given that word, since "login" is also just a word.
func (t *terms) foreignIn(statement string, own vocabulary, given string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(statement)) {
		if word = strings.Trim(word, "`'\"()[],;:.*"); t.names[word] && !own.names[word] {
			return true
		}
	}
	words := spaced(statement)
	return slices.ContainsFunc(t.features, func(feature string) bool {
		return strings.Contains(words, feature) && !strings.Contains(own.words, feature) &&
			(strings.Count(feature, " ") > 2 || !strings.Contains(spaced(given), feature))
	})
}
