package reflist

import (
	"bytes"
	"fmt"
	"slices"

	"example.com/recount/internal/config"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/asset"
)

// ModelTokens is the most that a model is given of the reference lists.
const ModelTokens = 2000

// omittedKey holds, in the model's reference, how many entries each list lacks.
// No list can have this name.
const omittedKey = "$omitted"

// Reference is the Asset Reference: every list by name.
type Reference struct {
	Whole []byte
	// ForModel has no private list and no secret, and fits ModelTokens.
	ForModel []byte
	// Lists says what became of each list.
	Lists []Size
}

// Size is the number of a list's entries in each reference.
type Size struct {
	Name     string `json:"name"`
	Entries  int    `json:"entries"`
	ForModel int    `json:"for_model"`
	Private  bool   `json:"private"`
	// Withheld marks a private list whose file is kept out of git, and so out of
	// both references.
	Withheld bool `json:"withheld,omitempty"`
}

// truncateLists keeps short lists whole, and gives the long ones equal shares of the
// room that is left.
func truncateLists(lists []asset.Field) []asset.Field {
	// overhead is ample for the punctuation around a key, and for a count.
	const overhead = 24
	room := ModelTokens*llm.BytesPerToken - len(omittedKey) - overhead
	sizes := make([]int, len(lists))
	for i, list := range lists {
		sizes[i] = len(list.Value.Canonical())
		room -= 2*len(list.Key) + overhead // its key may also appear under omittedKey
	}
	shares := FairShares(sizes, room)
	var capped, omitted []asset.Field
	for i, list := range lists {
		var kept []asset.Value
		for _, entry := range list.Value.Items() {
			shares[i] -= len(entry.Canonical()) + 1
			if shares[i] < 0 {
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

// FairShares divides room among needs. Small needs are met in full, and the large ones get
// equal shares of the rest.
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

// Contents is a list with its entries.
type Contents struct {
	List    config.List
	Entries asset.Value
	// Withheld marks a private list whose file is kept out of git. It has no entries.
	Withheld bool
}

// NewReference builds the Asset Reference from lists that are sorted by name.
func NewReference(lists []Contents) *Reference {
	reference := &Reference{}
	var whole, public []asset.Field
	for _, contents := range lists {
		list := contents.List
		size := Size{Name: list.Name, Private: list.Private, Withheld: contents.Withheld}
		if !contents.Withheld {
			size.Entries = contents.Entries.Len()
			whole = append(whole, asset.Field{Key: list.Name, Value: contents.Entries})
		}
		if !list.Private {
			masked := secret.MaskAsset(list.File, "", contents.Entries)
			public = append(public, asset.Field{Key: list.Name, Value: masked})
		}
		reference.Lists = append(reference.Lists, size)
	}
	capped := truncateLists(public)
	for i, size := range reference.Lists {
		reference.Lists[i].ForModel = asset.NewMap(capped...).Get(size.Name).Len()
	}
	reference.Whole = writeLists(whole, true)
	reference.ForModel = writeLists(capped, false)
	return reference
}
