package history

import "slices"

// Merge is the user's word that some identities are one person.
type Merge struct {
	Signatures []Signature
	// Name is what the person is called if no row of the roster names them.
	Name string
	// Known is the place of a roster row that they belong to as well, or -1.
	Known int
}

// apply joins the persons whom a merge names, whatever the roster calls them.
// It does nothing if they are on different rows. byRow holds each row's person.
func (m Merge) apply(humans []*Identity, roster []Known, byRow map[int]*Person) {
	var members []*Identity
	row := m.Known
	for _, id := range humans {
		if !slices.Contains(m.Signatures, id.Signature) {
			continue
		}
		if known := id.person.Known; known >= 0 && row >= 0 && known != row {
			return
		}
		members, row = append(members, id), max(row, id.person.Known)
	}
	if len(members) == 0 {
		return
	}
	into := members[0].person
	if i := slices.IndexFunc(members, func(id *Identity) bool { return id.Signature == m.Signatures[0] }); i >= 0 {
		into = members[i].person
	}
	if row < 0 {
		into.Name = m.Name
	} else if into = byRow[row]; into == nil {
		into = &Person{Name: roster[row].Name, Known: row}
		byRow[row] = into
	}
	for _, id := range members {
		if id.person != into {
			id.moveTo(into, "merged by the instructor")
		}
	}
}
