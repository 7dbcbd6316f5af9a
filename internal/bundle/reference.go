package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/asset"
)

// ReferenceTokens is the most that a model is given of the reference lists.
const ReferenceTokens = 2000

// omittedKey holds, in the model's reference, how many entries each list lacks.
// No list can have this name.
const omittedKey = "$omitted"

// Reference is the Asset Reference: every list by name.
type Reference struct {
	Whole []byte
	// ForModel has no private list and no secret, and fits ReferenceTokens.
	ForModel []byte
	// Lists says what became of each list.
	Lists []ListSize
}

// ListSize is the number of a list's entries in each reference.
type ListSize struct {
	Name     string `json:"name"`
	Entries  int    `json:"entries"`
	ForModel int    `json:"for_model"`
	Private  bool   `json:"private"`
	// Withheld marks a private list whose file is kept out of git, and so out of
	// both references.
	Withheld bool `json:"withheld,omitempty"`
}

// Reference builds the Asset Reference. It fails rather than leave out the
// assets of a file that does not parse.
func (s *Snapshot) Reference() (*Reference, error) {
	names := slices.Sorted(slices.Values(s.reader.config.ListNames()))
	reference := &Reference{}
	var whole, public []asset.Field
	for _, name := range names {
		list, _ := s.reader.config.List(name)
		if list.Private && list.File != "" {
			if file, err := s.reader.listFile(s.treeish, list); err != nil {
				return nil, err
			} else if file.ID == "" {
				reference.Lists = append(reference.Lists, ListSize{Name: name, Private: true, Withheld: true})
				continue
			}
		}
		entries, err := s.List(name)
		if err != nil {
			return nil, err
		}
		whole = append(whole, asset.Field{Key: name, Value: entries})
		if !list.Private {
			public = append(public, asset.Field{Key: name, Value: secret.MaskAsset(list.File, "", entries)})
		}
		reference.Lists = append(reference.Lists, ListSize{Name: name, Entries: entries.Len(), Private: list.Private})
	}
	var failures []error
	for _, problem := range s.Unreadable() {
		failures = append(failures, fmt.Errorf("%s:%d: %s", problem.Path, problem.Line, problem.Message))
	}
	if len(failures) > 0 {
		return nil, errors.Join(failures...)
	}
	capped := capLists(public)
	for i, size := range reference.Lists {
		reference.Lists[i].ForModel = asset.NewMap(capped...).Get(size.Name).Len()
	}
	reference.Whole, reference.ForModel = writeLists(whole, true), writeLists(capped, false)
	return reference, nil
}

// capLists keeps short lists whole, and gives the long ones equal shares of the
// room that is left.
func capLists(lists []asset.Field) []asset.Field {
	room := ReferenceTokens*llm.BytesPerToken - len(omittedKey) - 24
	sizes := make([]int, len(lists))
	for i, list := range lists {
		sizes[i] = len(list.Value.Canonical())
		room -= 2*len(list.Key) + 24
	}
	shares := FairShares(sizes, room)
	var capped, omitted []asset.Field
	for i, list := range lists {
		var kept []asset.Value
		for _, entry := range list.Value.Items() {
			if shares[i] -= len(entry.Canonical()) + 1; shares[i] < 0 {
				break
			}
			kept = append(kept, entry)
		}
		capped = append(capped, asset.Field{Key: list.Key, Value: asset.NewList(kept...)})
		if cut := list.Value.Len() - len(kept); cut > 0 {
			omitted = append(omitted, asset.Field{Key: list.Key, Value: asset.NewInt(cut)})
		}
	}
	if len(omitted) > 0 {
		capped = append(capped, asset.Field{Key: omittedKey, Value: asset.NewMap(omitted...)})
	}
	return capped
}

// FairShares divides room so that each gets what it needs, or else an equal
// part of what the less needy leave.
func FairShares(needs []int, room int) []int {
	order := make([]int, len(needs))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return needs[a] - needs[b] })
	shares := make([]int, len(needs))
	for done, i := range order {
		shares[i] = min(needs[i], max(room, 0)/(len(needs)-done))
		room -= shares[i]
	}
	return shares
}

// writeLists writes a JSON object. One entry a line makes for small diffs and
// few merge conflicts; one list a line saves tokens.
func writeLists(lists []asset.Field, entryPerLine bool) []byte {
	var out bytes.Buffer
	out.WriteString("{")
	for i, list := range lists {
		if i > 0 {
			out.WriteString(",")
		}
		fmt.Fprintf(&out, "\n  %q: ", list.Key)
		if !entryPerLine || list.Value.Len() == 0 {
			out.WriteString(list.Value.Canonical())
			continue
		}
		separator := "["
		for _, entry := range list.Value.Items() {
			out.WriteString(separator + "\n    " + entry.Canonical())
			separator = ","
		}
		out.WriteString("\n  ]")
	}
	out.WriteString("\n}\n")
	return out.Bytes()
}
