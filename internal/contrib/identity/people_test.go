package identity

import (
	"slices"
	"strings"
	"testing"
)

func TestPeople(t *testing.T) {
	for name, c := range map[string]struct {
		authors, mailmap string
		roster           []RosterRow
		// want has one word a person: the places of their identities among authors.
		want, reason string
	}{
		"email": {
			authors: "Ana Lima|a@x.test, al|A@X.test",
			want:    "01",
			reason:  "same email as Ana Lima <a@x.test>",
		},
		"full name": {
			authors: "José Lima|a@x.test, LIMA Jose|b@x.test, JoseLima|c@x.test",
			want:    "012",
			reason:  "same name as",
		},
		"words in another order": {authors: "João Pedro|a@x.test, Pedro João|b@x.test", want: "0 1"},
		"the same on a roster": {
			authors: "João Pedro|a@x.test, Pedro João|b@x.test, Joao Pedro|c@x.test",
			want:    "02 1",
			roster:  []RosterRow{{Name: "Pedro, João"}},
		},
		"renamed account": {
			authors: "a|7+old@users.noreply.github.com, b|7+new@users.noreply.github.com",
			want:    "01",
			reason:  "same GitHub account",
		},
		"account as a name": {
			authors: "Ana Lima|7+alima9@users.noreply.github.com, alima9|a@x.test",
			want:    "01",
			reason:  "same GitHub account",
		},
		"account that shortens both names": {
			authors: "Cleopatra Okafor|7+cleoka@users.noreply.github.com, cleoka|c@x.test",
			want:    "01",
			reason:  "same GitHub account",
		},
		"student number": {
			authors: "Ana C Lima|s2012345@cs.uni.test, nita|s2012345@uni.test, bo|s2012345@other.test",
			want:    "01 2",
			reason:  "same student number",
		},
		"mailmap": {
			authors: "Ana|a@x.test, Zed|z@x.test",
			mailmap: "Ana <a@x.test> <z@x.test>",
			want:    "01",
			reason:  ".mailmap joins it to",
		},
		"mailmap by name": {
			authors: "Ana|a@x.test, A|root@localhost, B|root@localhost",
			mailmap: "Ana <a@x.test> A <root@localhost>",
			want:    "01 2",
		},
		"placeholder email": {
			authors: "Ana Lima|root@localhost, Bo Chen|root@localhost, Cy|you@example.com, Di|you@example.com, Ed|, Fi|",
			want:    "0 1 2 3 4 5",
		},
		"placeholder name": {
			authors: "Your Name|a@x.test, Your Name|b@x.test, root|c@x.test, root|d@x.test",
			want:    "0 1 2 3",
		},
		"shared first name": {
			authors: "Ana|a@x.test, Ana|b@x.test, Ana Lima|c@x.test, ana|1+ana@users.noreply.github.com",
			want:    "0 1 2 3",
		},
		"a human called so": {
			authors: "Claude Monet|c@x.test, Claude|noreply@anthropic.com, Jan Bot|jan@x.test, ci[bot]|ci@x.test",
			want:    "0 1ai 2 3bot",
		},
		"namesakes on roster": {
			authors: "Ana Lima|a@x.test, Ana Lima|b@x.test, Ana Lima|c@x.test",
			want:    "0 1 2",
			roster: []RosterRow{
				{Name: "Ana Lima", Emails: []string{"a@x.test"}},
				{Name: "Ana Lima", Emails: []string{"b@x.test"}},
			},
		},
		"roster, then email": {
			authors: "Ana Lima|a@x.test, al|a@x.test, q|5+alq@users.noreply.github.com",
			want:    "012",
			reason:  "the roster has",
			roster:  []RosterRow{{Name: "Ana Lima", Logins: []string{"ALQ"}}},
		},
		"account number on the roster": {
			authors: "Bo Chen|b@x.test, q|77+new@users.noreply.github.com, r|78+other@users.noreply.github.com",
			want:    "01 2",
			reason:  "account's number",
			roster:  []RosterRow{{Name: "Bo Chen", Logins: []string{"old"}, AccountNumbers: []string{"77"}}},
		},
		"short account as a name": {authors: "kiw4|a@x.test, kiw4|1+kiw4@users.noreply.github.com", want: "01"},
		"account unlike its owner's name": {
			authors: "Cleo Okafor|1+owlet@users.noreply.github.com, owlet|c@x.test, " +
				"Alexa Diaz|2+alexi@users.noreply.github.com, alexi|d@x.test",
			want: "01 2 3",
		},
		"a lab's accounts": {authors: "student01|a@x.test, student01|b@x.test", want: "0 1"},
		"one login on a school's machines": {
			authors: "Ana Lima|alima@example.edu, alima|alima@lab3.cs.example.edu, x|3+AlimaExample@users.noreply.github.com, " +
				"y|alima@other.edu",
			want:   "012 3",
			reason: "same campus login",
		},
		"one login, two names": {authors: "Ana Lima|al@staff.example.edu, Al Chen|al@example.edu", want: "0 1"},
		"middle name and handle": {
			authors: "Ana Clara Lima|alima@example.edu, Ana Lima|1+alima9@users.noreply.github.com, Ana Lima Diaz|a@x.test",
			want:    "01 2",
		},
		"middle name alone": {authors: "Ana Clara Lima|a@x.test, Ana Lima|b@x.test", want: "0 1"},
		"middle name and two campus logins": {
			authors: "Ana Clara Lima|alima@example.edu, Ana Lima|alima2@example.edu",
			want:    "0 1",
		},
		"a handle that spells a name": {
			authors: "Cleo Okafor|c@x.test, co|okafor.cleo99@y.test, Marisa Gomes|m@x.test, mg|marisago@y.test, " +
				"cokafor|k@x.test",
			want:   "01 23 4",
			reason: "spells the name Cleo Okafor",
		},
		"a handle that spells two names": {
			authors: "Marisa Gomes|m@x.test, marisago|g@y.test",
			want:    "0 1",
			roster:  []RosterRow{{Name: "Marisa Gomes"}, {Name: "Marisa Gould"}},
		},
		"a spelled name with an account of its own": {
			authors: "Cleo Okafor|1+owl@users.noreply.github.com, cleookafor2|2+cleookafor2@users.noreply.github.com",
			want:    "0 1",
		},
		"a school's default name": {
			authors: "Tech Student|ab1@uni.test, Tech Student|cokafor7@uni.test, cokafor7|c@x.test, Bo Chen|b@x.test",
			want:    "0 12 3",
			reason:  "several people commit under this name",
		},
		"one name on three logins": {
			authors: "Room Four|ab1@uni.test, Room Four|cd2@uni.test, Room Four|ef3@uni.test",
			want:    "0 1 2",
		},
		"one name on two people's addresses": {
			authors: "Room Four|a@x.test, Ana Lima|a@x.test, Room Four|b@y.test, Bo Chen|b@y.test",
			want:    "01 23",
		},
		"one name at common mailboxes": {
			authors: "Ana Lima|me@a.test, Ana Lima|mail@b.test, Bo Chen|me@c.test, Cleo Okafor|mail@d.test",
			want:    "01 2 3",
		},
		"a guest who mostly uses the host's address": {
			authors: "Ana Lima|q@x.test, Bo Chen|q@x.test, Bo Chen|r@x.test",
			want:    "0 12",
		},
		"one name at three places": {authors: "Ana Lima|q@x.test, Ana Lima|r@y.test, Ana Lima|s@z.test", want: "012"},
		"a name with a teammate's address": {
			authors: "Ana Lima|lima@x.test, Bo Chen|chen@x.test, Bo Chen|lima@x.test",
			want:    "0 12",
			reason:  "pairs the name of Bo Chen with the address of Ana Lima",
		},
		"the same, with the address on the roster": {
			authors: "Ana Lima|lima@x.test, Bo Chen|chen@x.test, Bo Chen|lima@x.test",
			want:    "02 1",
			roster:  []RosterRow{{Name: "Ana Lima", Emails: []string{"lima@x.test"}}},
		},
		"the same, joined by the roster": {
			authors: "Ana Lima|lima@x.test, Bo Chen|chen@x.test, Bo Chen|lima@x.test",
			want:    "012",
			roster:  []RosterRow{{Name: "Ana Lima", Emails: []string{"lima@x.test", "chen@x.test"}}},
		},
		"the same, joined by the mailmap": {
			authors: "Ana Lima|lima@x.test, Bo Chen|chen@x.test, Bo Chen|lima@x.test",
			mailmap: "Ana Lima <lima@x.test> <chen@x.test>",
			want:    "012",
		},
		"one's account as a name at one's address": {
			authors: "Ana Lima|lima@x.test, owl99|lima@x.test, owl99|1+owl99@users.noreply.github.com",
			want:    "012",
		},
		"two forms of a first name": {
			authors: "Nick Hayes|nick@x.test, Nicholas Hayes|nick@x.test, Nicholas Hayes|hayes@y.test",
			want:    "012",
		},
		"one handle in several places": {
			authors: "Cleo Okafor|kestrelk@x.test, co|kestrelk@y.test, k|1+kestrelk04@users.noreply.github.com",
			want:    "012",
			reason:  "same handle",
		},
		"a first name as a mailbox": {
			authors: "Alexandra Diaz|alexandra@x.test, sasha|alexandra@y.test, a|webmaster@x.test, b|webmaster@y.test",
			want:    "0 1 2 3",
		},
		"one mailbox, two names": {authors: "Cleo Okafor|kestrelk@x.test, Bo Chen|kestrelk@y.test", want: "0 1"},
		"a name spread over a signature": {
			authors: "Cleo Okafor|k@x.test, Cleo|Okafor, Okafor|cleoo@y.test, Okafor|bo@y.test",
			want:    "012 3",
		},
		"runners": {
			authors: "Quarto GHA Workflow Runner|q@x.test, Jenkins|jenkins@ci.test, t|project_12_bot_ab@x.test, " +
				"Jenkins|mo@x.test, Ci Wang|ci@x.test, Travis Cisneros|t@x.test",
			want: "0bot 1bot 2bot 3 4 5",
		},
		"roster's placeholder": {
			authors: "Ana|root@localhost, Bo|root@localhost, Ana Lima|a@x.test",
			want:    "02 1",
			roster:  []RosterRow{{Name: "Ana Lima", Emails: []string{"root@localhost"}}},
		},
	} {
		authors := Authors{Commits: map[Signature]int{}, Mailmaps: [][]byte{[]byte(c.mailmap)}}
		var signatures []Signature
		for author := range strings.SplitSeq(c.authors, ", ") {
			name, email, _ := strings.Cut(author, "|")
			signatures = append(signatures, Signature{name, email})
			authors.Commits[Signature{name, email}]++
		}
		var got []string
		reasons := ""
		for _, person := range People(authors, NewRoster(c.roster)) {
			var places []byte
			for _, id := range person.Identities {
				places = append(places, '0'+byte(slices.Index(signatures, id.Signature)))
				reasons += id.Reason
			}
			slices.Sort(places)
			got = append(got, string(places)+person.Machine)
		}
		slices.Sort(got)
		if strings.Join(got, " ") != c.want || !strings.Contains(reasons, c.reason) {
			t.Errorf("%s: got %v because %q", name, got, reasons)
		}
	}
}

func TestCoAuthors(t *testing.T) {
	const both = "Ana Lima <a@x.test> | Bo Chen <b@x.test>"
	for value, want := range map[string]string{
		"Ana Lima <a@x.test>, Bo Chen <b@x.test>":                 both,
		"Ana Lima <a@x.test> Bo Chen <b@x.test>":                  both,
		"Ana Lima <a@x.test> and Bo Chen <b@x.test>":              both,
		"Ana Lima <a@x.test> e Bo Chen <b@x.test>":                both,
		"Ana Lima a@x.test; Bo Chen (b@x.test)":                   both,
		"Ana Lima <a@x.test> Co-authored-by: Bo Chen <b@x.test>":  both,
		`Ana Lima <a@x.test>\nCo-authored-by: Bo Chen <b@x.test>`: both,
		"Ana Lima & Bo Chen <a@x.test, b@x.test>":                 both,
		"Ana Lima, Bo Chen <b@x.test>":                            "Ana Lima <> | Bo Chen <b@x.test>",
		"Ana Lima <a@x.test>, Bo Chen":                            "Ana Lima <a@x.test> | Bo Chen <>",
		"Ana Lima e Bo Chen":                                      "Ana Lima <> | Bo Chen <>",
		"@alima9 @bochen7":                                        "alima9 <> | bochen7 <>",
		"a@x.test, b@x.test":                                      " <a@x.test> |  <b@x.test>",
		`"Lima, Ana" <a@x.test> (thanks for the help)`:            "Lima, Ana <a@x.test>",
		"Ana Costa e Silva <a@x.test":                             "Ana Costa e Silva <a@x.test>",
		"ci[bot] <1+ci[bot]@x.test>":                              "ci[bot] <1+ci[bot]@x.test>",
		"ana@laptop <a@x.test>":                                   "ana@laptop <a@x.test>",
		"Claude 4 (1M context) <c@x.test>":                        "Claude 4 (1M context) <c@x.test>",
	} {
		var got []string
		for _, who := range CoAuthors("Subject\n\nCo-authored-by: " + value + "\n") {
			got = append(got, who.Name+" <"+who.Email+">")
		}
		if strings.Join(got, " | ") != want {
			t.Errorf("%s: got %q", value, got)
		}
	}
}

func FuzzMessagesAndMailmaps(f *testing.F) {
	f.Add("Subject\n\nCo-authored-by: A <a@x>\nB <b@x> C <c@x> # note")
	f.Fuzz(func(t *testing.T, content string) {
		authors := Authors{Commits: map[Signature]int{{}: 1}, Mailmaps: [][]byte{[]byte(content)}}
		for _, who := range CoAuthors(content) {
			authors.Commits[who] = 0
		}
		for _, person := range People(authors, Roster{}) {
			if person.Name == "" || strings.Contains(person.Name, "\n") {
				t.Errorf("name %q", person.Name)
			}
		}
	})
}
