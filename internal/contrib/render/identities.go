package render

import (
	"fmt"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/text"
)

// identityNote is one item of the section on identities.
type identityNote struct {
	text    string
	details []document.Inline
}

func (w teamWriter) writeIdentities() {
	notes := identityNotes(w.team)
	if len(notes) > 0 {
		w.heading(2, "Identities")
	}
	for i, note := range notes {
		if w.brief && i == briefPeople {
			w.item(text.Number(len(notes)-i) + " more are in --format markdown and json.")
			break
		}
		w.item(note.text, note.details...)
	}
}

func identityNotes(team *contrib.Team) []identityNote {
	var notes []identityNote
	for _, u := range team.Unmatched {
		notes = append(notes, unmatchedNote(u))
	}
	for _, p := range team.People {
		if p.Standing == contrib.StarterAuthor {
			notes = append(notes, identityNote{text: p.Name + " wrote only starter code."})
		}
		renamed := len(p.Identities) == 1 && p.Identities[0].Name != p.Name && p.Identities[0].Reason != ""
		if len(p.Identities) > 1 || renamed {
			notes = append(notes, spellingsNote(&p))
		}
	}
	for _, bot := range team.Bots {
		kind := "a bot"
		if bot.Kind == identity.AI {
			kind = "an AI agent"
		}
		notes = append(notes, identityNote{text: fmt.Sprintf("%s is %s and takes no share: %s, %d co-authored.",
			bot.Name, kind, text.Count(bot.Commits, "commit"), bot.CoAuthoredCommits)})
	}
	return notes
}

func unmatchedNote(u contrib.Unmatched) identityNote {
	who := fmt.Sprintf("%s <%s>", u.Name, strings.Join(u.Emails, ", "))
	status := fmt.Sprintf(", with %s, is on no roster.", text.Count(u.Commits, "commit"))
	if u.Commits == 0 {
		status = " is seen only in merges or as a co-author, is on no roster and takes no share."
	}
	advice := " To list them, add this line to the roster:"
	if u.LikelyMatch != "" {
		advice = " This may be " + u.LikelyMatch + "; if so, add this line to the roster:"
	}
	return identityNote{text: who + status + advice, details: []document.Inline{document.Code(u.RosterLine)}}
}

func spellingsNote(p *contrib.Person) identityNote {
	note := identityNote{text: p.Name + " appears as:"}
	for _, id := range p.Identities {
		line := fmt.Sprintf("%s <%s>", id.Name, id.Email)
		if id.Reason != "" {
			line += ": " + id.Reason
		}
		note.details = append(note.details, document.Code(line))
	}
	return note
}
