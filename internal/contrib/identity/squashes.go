package identity

// Squash is a pull request that one person wrote. A forge commits its squash in the name of whoever opened it.
type Squash struct {
	Writer, Opener Signature
	// NamesWriter is true if the squash has the writer as a co-author. The forge adds that
	// for a teammate, but also for an address that the opener never added to their account.
	NamesWriter bool
}

// joinBySquashes joins a writer to the one person who opens their requests. People do open a teammate's
// branch, so the writer must open none, and nothing may say that they and the opener are two.
func joinBySquashes(humans []*Identity, squashes []Squash) {
	bySignature := make(map[Signature]*Identity, len(humans))
	for _, id := range humans {
		bySignature[id.Signature] = id
	}
	type requests struct {
		opener *Identity
		// weight counts a request twice if the forge took the writer for the opener.
		weight int
		varied bool
	}
	byWriter := map[*Person]*requests{}
	opens := map[*Person]bool{}
	for _, squash := range squashes {
		writer, opener := bySignature[squash.Writer], bySignature[squash.Opener]
		if writer == nil || opener == nil {
			continue
		}
		opens[opener.person] = true
		if byWriter[writer.person] == nil {
			byWriter[writer.person] = &requests{opener: opener}
		}
		found := byWriter[writer.person]
		found.varied = found.varied || found.opener.person != opener.person
		found.weight++
		if !squash.NamesWriter {
			found.weight++
		}
	}
	var writers []*Identity
	var openers []*Person
	for _, id := range humans {
		if found := byWriter[id.person]; found != nil && !opens[id.person] && id == id.person.Identities[0] {
			writers, openers = append(writers, id), append(openers, found.opener.person)
		}
	}
	// Somebody who opens the requests of several others is the team's integrator.
	served := map[*Person]int{}
	for _, opener := range openers {
		served[opener]++
	}
	for i, writer := range writers {
		found := byWriter[writer.person]
		if found.weight >= 2 && !found.varied && served[openers[i]] == 1 && !writer.person.isApartFrom(openers[i]) {
			joinGroup([]*Identity{found.opener, writer}, "its pull requests were squashed under")
		}
	}
}
