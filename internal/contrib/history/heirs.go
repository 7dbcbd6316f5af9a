package history

// inherit hands the credit for reformatted lines on to their heirs.
func (l *ledger) inherit(file *change, before, after []lineID, fresh lineRange) {
	for _, pair := range file.heirs {
		// At a merge, a line that is not fresh is another parent's, and has its own writer.
		if id := after[pair.after]; id >= fresh.first {
			l.passOn(before[pair.before], id)
		} else if len(file.sources) == 1 {
			l.join(before[pair.before], id)
		}
	}
}

// passOn lets a fresh line stand for an old one, beside any that it stands for already.
func (l *ledger) passOn(old, id lineID) {
	if l.origins[id] == id {
		l.origins[id] = l.origins[old]
	}
	l.join(old, id)
}

// join makes an old line's credit last as long as another line does.
func (l *ledger) join(old, id lineID) {
	if l.origins[old] != l.origins[id] {
		l.lines[l.origins[old]].joinedTo, l.lines[l.origins[id]].host = l.origins[id], true
	}
	l.claim(l.origins[old])
}

// followGuesses gives the lines of an ignored revision their earlier owners.
// The credit goes along only if the commit's own author disowned it.
func (l *ledger) followGuesses(file *change, before, after []lineID, fresh lineRange, disowned bool) {
	for _, pair := range file.guesses {
		old, id := before[pair.before], after[pair.after]
		if id < fresh.first {
			continue
		}
		own := &l.lines[id]
		if own.owner == own.commit {
			own.owner = l.lines[old].owner
		}
		if disowned && (own.fate == Surviving || own.fate == Reformatted) {
			l.passOn(old, id)
		}
	}
}
