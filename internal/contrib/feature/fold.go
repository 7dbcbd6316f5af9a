package feature

const (
	// fewFeatures is as many as a reader takes in. Beyond it, small ones are folded away.
	fewFeatures = 12
	// minorProseLines is to prose what minorLines is to code.
	minorProseLines = 40
)

// foldSmall counts each small group with its file, its folder or the rest of its kind, unless it is
// much of what its writer did. It returns groups, and any that it made.
func (g *Grouping) foldSmall(groups []*group, writers map[*group]string) []*group {
	lines := map[*group]float64{}
	for _, c := range groups {
		lines[c.root()] += c.lines
	}
	if len(lines) <= fewFeatures {
		return groups
	}
	byWriter := map[string]float64{}
	for _, change := range g.changes {
		byWriter[change.Writer] += change.Lines
	}
	small := map[*group]bool{}
	for c, sum := range lines {
		limit := float64(minorLines)
		if g.changes[c.changes[0]].Prose {
			limit = minorProseLines
		}
		isMuchOfOwn := writers[c] != "" && 4*sum >= byWriter[writers[c]]
		small[c] = sum < limit && !isMuchOfOwn
	}
	// Whatever others are folded into must stay.
	rest := map[bool]*group{}
	for _, prose := range []bool{false, true} {
		t := leftoverTopic(Other)
		if prose {
			t = leftoverTopic(Documentation)
		}
		if g.groups[t.key] == nil {
			g.groups[t.key] = &group{topic: t}
			groups = append(groups, g.groups[t.key])
		}
		rest[prose], small[g.groups[t.key]] = g.groups[t.key], false
	}
	small[g.groups[fixedTopic(Setup).key]] = false
	for _, c := range groups {
		if !small[c] {
			continue
		}
		change := g.changes[c.changes[0]]
		c.parent = rest[change.Prose]
		for _, t := range g.surroundings(change) {
			if other := g.groups[t.key]; other != nil && !small[other] && other.parent == nil {
				c.parent = other
				break
			}
		}
	}
	return groups
}

// surroundings returns the topics around a change, the nearest first.
func (g *Grouping) surroundings(change Change) []topic {
	file := change.File.Path
	if change.Prose {
		return []topic{g.ofDocument(file)}
	}
	folder, _ := g.ofFolder(file)
	topics := []topic{g.files[change.File].own, folder}
	// A small module is no part of the main program, just because nothing else is known of it.
	if kind := plainName(file); kind != mainProgram || g.files[change.File].own.key == "" {
		topics = append(topics, leftoverTopic(kind))
	}
	return topics
}
