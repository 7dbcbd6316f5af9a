package narrate

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/text"
	"example.com/recount/internal/text/names"
)

// verifier checks a model's answer on one person against their evidence.
type verifier struct {
	*narrator
	// number is that of the person's pseudonym.
	number int
	person *contrib.Person
	items  []contrib.WorkItem
	own    personTerms
	// evidence is the text that the model was given.
	evidence string
}

// checkedClaims is the outcome of checking a model's claims on one person.
type checkedClaims struct {
	kept []contrib.Claim
	// onCode holds the sentences of the kept claims that are about code, which the summary may repeat.
	onCode []string
	// covered says, for each of verifier.items, whether a kept claim cites it.
	covered []bool
	dropped int
	// anyFalse says that some claim was contradicted, and not merely unsupported.
	anyFalse bool
}

// apply keeps what is true of an answer, and adds what it left out.
func (v *verifier) apply(answer personAnswer) {
	claims := checkedClaims{covered: make([]bool, len(v.items))}
	for _, claim := range answer.Claims {
		v.checkClaim(claim, &claims)
	}
	var uncovered []contrib.WorkItem
	for i, item := range v.items {
		if !claims.covered[i] {
			uncovered = append(uncovered, item)
		}
	}
	factual := contrib.FactualClaims(uncovered, max(3, contrib.MaxFeatureClaims-len(claims.kept)))
	v.person.Claims = slices.Concat(claims.kept, factual)
	slices.SortStableFunc(v.person.Claims, compareClaims)

	// A summary cites nothing, so it is believed only as far as the claims beside it held.
	summary, outcome := v.checkStatement(answer.Summary, v.items, 1500, (*evidenceIndex).judge, claims.onCode...)
	switch {
	case outcome != supported, claims.anyFalse && summary != "":
		claims.dropped++
	case summary != "" && len(claims.kept) > 0:
		v.person.Summary = markMinor(summary, contrib.Total(v.items))
	}
	v.drop(claims.dropped)
}

// compareClaims puts the largest first, and last the one that gathers the remaining work.
func compareClaims(a, b contrib.Claim) int {
	switch {
	case a.Feature == "" && b.Feature != "":
		return 1
	case a.Feature != "" && b.Feature == "":
		return -1
	}
	return cmp.Compare(b.Lines, a.Lines)
}

func (v *verifier) checkClaim(claim claimAnswer, claims *checkedClaims) {
	cited, ok := v.citedItems(claim)
	if !ok {
		claims.dropped++
		claims.anyFalse = true
		return
	}
	// Saying the same thing twice would count the same lines twice.
	cited = slices.DeleteFunc(cited, func(i int) bool { return claims.covered[i] })
	if len(cited) == 0 {
		return
	}
	var items []contrib.WorkItem
	for _, i := range cited {
		items = append(items, v.items[i])
	}
	sentence, outcome := v.checkStatement(claim.Text, items, 400, (*evidenceIndex).judgeClaim)
	if outcome != supported {
		claims.dropped++
		claims.anyFalse = claims.anyFalse || outcome == contradicted
		return
	}
	if sentence == "" {
		return
	}
	work := contrib.Total(items)
	feature := contrib.ByFeature(items)[0][0].Feature
	claims.kept = append(claims.kept, contrib.NewClaim(qualified(sentence, work), feature, contrib.SourceModel, items))
	if work.Written() > 0 {
		claims.onCode = append(claims.onCode, sentence)
	}
	for _, i := range cited {
		claims.covered[i] = true
	}
}

// citedItems returns the indexes of the items that a claim rests on. It fails
// if the claim cites nothing, or any file or commit that is not the person's.
func (v *verifier) citedItems(claim claimAnswer) (cited []int, ok bool) {
	var commits []string
	for _, commit := range claim.Commits {
		id, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(commit)), " ")
		isTheirs := slices.ContainsFunc(v.items, func(item contrib.WorkItem) bool { return hasCommit(item, id) })
		if len(id) < 7 || !isTheirs {
			return nil, false
		}
		commits = append(commits, id)
	}
	for _, name := range claim.Files {
		var inFile, inCommits []int
		for i, item := range v.items {
			if v.maskedPath(item.File) != strings.Trim(name, " `") {
				continue
			}
			inFile = append(inFile, i)
			if slices.ContainsFunc(commits, func(id string) bool { return hasCommit(item, id) }) {
				inCommits = append(inCommits, i)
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

func hasCommit(item contrib.WorkItem, prefix string) bool {
	return slices.ContainsFunc(item.Commits, func(c contrib.CommitRef) bool { return strings.HasPrefix(c.ID, prefix) })
}

// checkStatement returns a statement about some of the person's work, cut to
// limit and with their name restored. It returns "" for one that brings in
// somebody else or their work, or goes beyond items and the accepted sentences.
func (v *verifier) checkStatement(
	statement string, items []contrib.WorkItem, limit int,
	judge func(*evidenceIndex, string) verdict, accepted ...string,
) (string, verdict) {
	statement = text.Shorten(text.OneLine(statement), limit)
	guessed := v.guessesName(statement)
	for _, item := range v.items {
		statement = v.restorePaths(statement, item.File)
	}
	if guessed || pseudonym.MentionsOthers(statement, v.number) ||
		v.teamTerms.namesOthersWork(statement, v.own, v.evidence) {
		return "", contradicted
	}
	if !isSentence(statement) {
		return "", supported
	}
	index := newEvidenceIndex(contrib.Total(items)).in(v.in.Language)
	v.indexWork(index, v.person, items)
	index.add(index.messageWords, accepted...)
	// What was asked for is no evidence, but a template may want it named.
	if v.in.Template != "" && index.size() != contrib.Minor {
		index.add(index.messageWords, v.in.Template, v.in.Project, v.in.Sprint)
	}
	if outcome := judge(index, pseudonym.Pattern().ReplaceAllString(statement, "")); outcome != supported {
		return "", outcome
	}
	// Teammates read these texts, so the id that tells namesakes apart stays out.
	name := strings.TrimSuffix(v.person.Name, " ("+v.person.ID+")")
	return pseudonym.Pattern().ReplaceAllLiteralString(statement, name), supported
}

// indexWork adds what a person's items show to index. Where they hold no code,
// what their commits say counts only as a topic: a README may describe anything.
// What a whole file does is no evidence for minor work on it.
func (n *narrator) indexWork(index *evidenceIndex, person *contrib.Person, items []contrib.WorkItem) {
	rows := contributionsByFile(person)
	for _, item := range items {
		index.addFile(item.File.Path, item.Lines)
		commits := item.Commits[:min(len(item.Commits), commitsPerFile)]
		if item.Lines.Written() == 0 {
			for _, commit := range commits {
				index.addDocumented(commit.Subject)
			}
			continue
		}
		for _, commit := range commits {
			index.add(index.messageWords, commit.Subject)
		}
		row := rows[item.File]
		index.add(index.messageWords, item.Feature, row.Description)
		for _, function := range row.Functions {
			index.add(index.codeWords, function.Name)
		}
		if index.size() == contrib.Minor {
			continue
		}
		if i, ok := n.fileIndex[item.File]; ok {
			index.add(index.messageWords, n.Team.Files[i].Functionality)
		}
		n.lock.Lock()
		index.add(index.codeWords, n.confirmedWords[item.File]...)
		n.lock.Unlock()
	}
}

// guessesName reports whether a model's text has the name of somebody in the
// team, which it was never given.
func (n *narrator) guessesName(statement string) bool {
	for start, end := range names.WordSpans(statement) {
		word := statement[start:end]
		first := []rune(word)[0]
		mayBeName := unicode.IsUpper(first) || names.IsUnspaced(first)
		if mayBeName && !neutralWords.Has(identity.Fold(word)) && n.masker.Mask(word) != word {
			return true
		}
	}
	return false
}

// qualified adds what a reader must know and a model may have left out.
func qualified(sentence string, work contrib.LineCounts) string {
	if !strings.ContainsAny(sentence[len(sentence)-1:], ".!?") && !strings.HasSuffix(sentence, "。") {
		sentence += "."
	}
	lower := strings.ToLower(sentence)
	sentence = markMinor(sentence, work)
	saysUnmerged := strings.Contains(lower, "unmerged") || strings.Contains(lower, "not merged")
	if work.Unmerged > work.Written()/2 && !saysUnmerged {
		sentence += " Mostly unmerged."
	}
	if work.Replaced > work.Written()/2 && !strings.Contains(lower, "replaced") {
		sentence += " Mostly replaced by teammates."
	}
	return sentence
}

func markMinor(statement string, work contrib.LineCounts) string {
	if contrib.SizeOf(work) == contrib.Minor && !strings.Contains(strings.ToLower(statement), "minor") {
		return "Minor: " + statement
	}
	return statement
}

func isSentence(s string) bool {
	return len(s) >= 10 && (strings.Contains(s, " ") || len(s) > len([]rune(s)))
}
