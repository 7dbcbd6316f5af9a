package analysis

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/contrib/history/mention"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/wordlist"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// attribution is one person saying, in commits to one repository, that another had a hand in them.
type attribution struct {
	source *source
	author *member
	// named is empty for an AI.
	named string
}

// attributed is the commits of one attribution, and the words of the first.
type attributed struct {
	commits []*commit
	quote   string
}

// noteMentions points out messages that name another author or declare help
// from an AI. Anybody can write anything there, so the credit stays as it is.
func (t *tally) noteMentions() {
	var order []attribution
	found := map[attribution]*attributed{}
	names := indexNames(t.members)
	for _, c := range t.commits {
		author := c.author()
		if c.repeat || c.IsMerge() || author.botKind != "" {
			continue
		}
		t.eachNamed(c, names, func(named, quote string) {
			key := attribution{c.source, author, named}
			if found[key] == nil {
				found[key] = &attributed{quote: quote}
				order = append(order, key)
			}
			found[key].commits = slices.Compact(append(found[key].commits, c))
		})
	}
	for _, key := range order {
		t.Omit(key.source.Name+": messages of "+key.author.Name, found[key].describe(key.named))
	}
}

// eachNamed visits those whom a message names and who have no part in the commit's credit.
func (t *tally) eachNamed(c *commit, names membersByWord, visit func(named, quote string)) {
	for _, said := range c.Mentions {
		teammates := names.leading(said.Who)
		for _, m := range teammates {
			if m != c.author() && !slices.Contains(c.writers, m) {
				visit(m.Name, said.Quote)
			}
		}
		switch {
		case said.Kind == mention.AI:
			visit("", said.Quote)
		case said.Kind == mention.Author && len(teammates) == 0 && leadingName(said.Who) != "":
			visit(leadingName(said.Who), said.Quote)
		}
	}
	for _, who := range c.CoAuthors {
		if t.bySignature[who].botKind == identity.AI {
			visit("", "Co-authored-by: "+who.Name)
		}
	}
}

func (a *attributed) describe(named string) string {
	var ids []string
	lines := 0
	for _, c := range a.commits {
		ids = append(ids, git.Short(c.ID))
		lines += c.surviving
	}
	where := fmt.Sprintf("in %s with %s (%s), as in “%s”", text.Count(len(ids), "commit"),
		text.Count(lines, "credited line"), text.ListSome(ids, maxListed), a.quote)
	if named == "" {
		return "help from an AI is declared " + where + "; the credit is unchanged"
	}
	return named + " is named as an author " + where + "; the credit is unchanged, and --corrections can move it"
}

// membersByWord gives, for a word of a name, a login or an address, the people who have it.
type membersByWord struct {
	holders map[string][]*member
	// needsCapital holds, in a crowd, the words that are only parts of names: somebody is called "Simply" or "Will".
	needsCapital map[string]bool
}

func indexNames(members []*member) membersByWord {
	const minLength = 2
	index := membersByWord{map[string][]*member{}, map[string]bool{}}
	for _, m := range members {
		if m.botKind != "" {
			continue
		}
		keys := identity.Words(m.Name)
		for _, id := range m.identities {
			login, _ := identity.Login(id.Email)
			words := identity.Words(id.Name)
			keys = append(append(keys, words...), identity.Fold(id.Email), identity.Fold(login))
			for _, word := range words {
				if len(words) > 1 && len(members) > maxTeamSize {
					index.needsCapital[word] = true
				}
			}
		}
		for _, key := range keys {
			// In "copied from master" and "suggestions from code review", nobody is meant.
			if len(key) >= minLength && !wordlist.Fillers.Has(key) && !wordlist.Mailboxes.Has(key) {
				index.holders[key] = slices.Compact(append(index.holders[key], m))
			}
		}
	}
	return index
}

// leading returns the people whom some words start with, as in "Ana and Bo Chen in the lab".
// A word that several of them have names nobody.
func (index membersByWord) leading(words string) (named []*member) {
	for word := range strings.FieldsSeq(words) {
		holders := index.holders[identity.Fold(word)]
		// An and My are names, but "an" and "my" are not.
		if (len(word) <= 2 || index.needsCapital[word]) && word == strings.ToLower(word) {
			holders = nil
		}
		if len(holders) == 0 && !slices.Contains([]string{"and", "y", "e", "et", "und"}, word) {
			break
		}
		if len(holders) == 1 && !slices.Contains(named, holders[0]) {
			named = append(named, holders[0])
		}
	}
	return named
}

// leadingName returns the address or the capitalised words that some words start with, or "".
func leadingName(words string) string {
	const maxWords = 3
	var name []string
	for word := range strings.FieldsSeq(words) {
		if len(name) == 0 && strings.Contains(word, "@") {
			return word
		}
		if len(name) == maxWords || strings.IndexFunc(word, unicode.IsUpper) != 0 {
			break
		}
		name = append(name, word)
	}
	return strings.Join(name, " ")
}
