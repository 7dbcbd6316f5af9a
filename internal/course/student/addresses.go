package student

// HideAddresses removes people's addresses in git, and the commands that hold them, for pages that teammates share.
func (t *Team) HideAddresses() {
	for _, people := range [][]Person{t.Members, t.Others} {
		for _, person := range people {
			for i := range person.Identities {
				person.Identities[i].Email = ""
			}
			if person.Ledger != nil {
				person.Ledger.Commands = nil
			}
		}
	}
	for _, sprint := range t.Sprints {
		sprint.Report.HideAddresses()
	}
}
