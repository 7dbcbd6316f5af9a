package identity

import "slices"

// Merge is the user's instruction that some identities are one person.
type Merge struct {
	Signatures []Signature
	// Name is what the person is called if no row of the roster names them.
	Name string
	// Row is the index of a roster row that they belong to as well, or NoRow.
	Row int
}

// apply joins the persons whom a merge names. It does nothing if they are on different rows of the roster.
func (m Merge) apply(humans []*Identity, roster *rosterIndex) {
	var members []*Identity
	row := m.Row
	for _, id := range humans {
		if !slices.Contains(m.Signatures, id.Signature) {
			continue
		}
		if id.person.Row != NoRow {
			if row != NoRow && row != id.person.Row {
				return
			}
			row = id.person.Row
		}
		members = append(members, id)
	}
	if len(members) == 0 {
		return
	}
	var into *Person
	if row == NoRow {
		first := slices.IndexFunc(members, func(id *Identity) bool { return id.Signature == m.Signatures[0] })
		into = members[max(0, first)].person
		into.Name = m.Name
	} else {
		into = roster.person(row)
	}
	for _, id := range members {
		if id.person != into {
			id.moveTo(into, "merged by the instructor")
		}
	}
}
