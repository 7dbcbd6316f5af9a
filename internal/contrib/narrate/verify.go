package narrate

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/llm/claim"
	"example.com/recount/internal/text"
)

// The longest texts, in characters.
const (
	maxClaimLength   = 600
	maxSummaryLength = 1500
)

// verifier checks a model's answer on one person against their evidence.
type verifier struct {
	*narrator
	person   *contrib.Person
	items    []contrib.WorkItem
	subject  subject
	evidence *claim.Evidence
}

// apply keeps what is true of an answer, and adds what it left out.
func (v *verifier) apply(answer personAnswer) error {
	statements := []claim.Statement{v.statement(answer.Summary, nil)}
	var citations [][]int
	for _, said := range answer.Claims {
		cited, ok := v.citedItems(said)
		if !ok {
			v.drop(claim.NewDropped(v.restore(said.Text), "it does not cite the person's own files and commits"))
			continue
		}
		citations = append(citations, cited)
		statements = append(statements, v.statement(said.Text, said.Files))
	}
	results, err := v.check(statements...)
	if err != nil {
		return err
	}
	for _, result := range results {
		for _, dropped := range result.Dropped {
			v.drop(claim.NewDropped(v.restore(dropped.Text), dropped.Reason))
		}
	}
	if summary := results[0].Text; isSentence(summary) {
		v.person.Summary = markMinor(text.Shorten(v.restore(summary), maxSummaryLength), contrib.Total(v.items)) +
			contrib.AlsoWorkedOn(v.person)
	}
	v.person.Claims = v.claims(results[1:], citations)
	return nil
}

func (v *verifier) statement(said string, files []string) claim.Statement {
	// The evidence has a pseudonym only in its English spelling.
	said = pseudonym.Pattern().ReplaceAllString(said, "Person$1")
	return claim.Statement{
		Text:      said,
		About:     text.ListSome(files, 3),
		Evidence:  v.evidence,
		Objection: v.objection(v.subject),
	}
}

// restore puts the person's name and paths back.
func (v *verifier) restore(statement string) string {
	// Teammates read these texts, so the id that tells namesakes apart stays out.
	name := strings.TrimSuffix(v.person.Name, " ("+v.person.ID+")")
	statement = v.restorePaths(statement, v.subject.files...)
	return pseudonym.Pattern().ReplaceAllStringFunc(statement, func(found string) string {
		if pseudonym.MentionsOthers(found, v.subject.number) {
			return found
		}
		return name
	})
}

// claims returns the model's claims that passed, and factual ones for the work that those do not cite.
func (v *verifier) claims(results []claim.Result, citations [][]int) []contrib.Claim {
	var claims []contrib.Claim
	covered := make([]bool, len(v.items))
	for i, result := range results {
		if !isSentence(result.Text) {
			continue
		}
		var items []contrib.WorkItem
		for _, cited := range citations[i] {
			// Saying the same thing twice would count the same lines twice.
			if !covered[cited] {
				items = append(items, v.items[cited])
			}
			covered[cited] = true
		}
		if items != nil {
			sentence := qualified(text.Shorten(v.restore(result.Text), maxClaimLength), contrib.Total(items))
			feature := contrib.ByFeature(items)[0][0].Feature
			claims = append(claims, contrib.NewClaim(sentence, feature, contrib.SourceModel, items))
		}
	}
	var uncovered []contrib.WorkItem
	for i, item := range v.items {
		if !covered[i] {
			uncovered = append(uncovered, item)
		}
	}
	claims = append(claims, contrib.FactualClaims(uncovered, max(3, contrib.MaxFeatureClaims-len(claims)))...)
	slices.SortStableFunc(claims, compareClaims)
	return claims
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

// citedItems returns the indexes of the items that a claim rests on. It fails
// if the claim cites nothing, or any file or commit that is not the person's.
func (v *verifier) citedItems(said claimAnswer) (cited []int, ok bool) {
	var commits []string
	for _, commit := range said.Commits {
		id, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(commit)), " ")
		isTheirs := slices.ContainsFunc(v.items, func(item contrib.WorkItem) bool { return hasCommit(item, id) })
		if len(id) < 7 || !isTheirs {
			return nil, false
		}
		commits = append(commits, id)
	}
	for _, name := range said.Files {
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

// qualified adds what a reader must know and a model may have left out.
func qualified(sentence string, work contrib.LineCounts) string {
	if last, _ := utf8.DecodeLastRuneInString(sentence); !unicode.Is(unicode.Sentence_Terminal, last) {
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
