package asset

import (
	"path"
	"slices"
	"strings"

	"github.com/theory/jsonpath/spec"

	"example.com/recount/internal/text"
	"example.com/recount/internal/text/names"
)

// Shape is what the assets of one source look like, learnt from some of them.
type Shape struct {
	source  *Source
	samples int
	// keys counts the samples that have each key.
	keys map[string]int
	// scalars is true if some sample is a plain value.
	scalars bool
}

// NewShape starts a shape with no samples.
func NewShape(source *Source) *Shape {
	return &Shape{source: source, keys: map[string]int{}}
}

// Learn takes the assets of a document as samples.
func (s *Shape) Learn(document *Document) {
	for _, root := range document.Roots {
		for _, match := range s.source.Select.Select(root) {
			s.samples++
			s.scalars = s.scalars || match.Value.IsScalar()
			for key := range match.Value.Fields() {
				s.keys[key]++
			}
		}
	}
}

// Selected returns the assets that the source would find in a file that it does not
// cover, if most of them resemble the samples. A select such as $.* matches any file,
// so it needs a closer resemblance, unless the file's name suggests a catalog.
func (s *Shape) Selected(path string, document *Document, suggestiveName bool) []Asset {
	isAlike := s.sharesMostKeys
	if suggestiveName || s.source.Select.lastKeySegment() >= 0 {
		isAlike = s.sharesAKey
	}
	var matches []*Match
	for _, root := range document.Roots {
		matches = append(matches, s.source.Select.Select(root)...)
	}
	found := s.assets(path, matches, isAlike)
	if 2*len(found) < len(matches) {
		return nil
	}
	return found
}

// UnderMisspeltKeys returns the assets that the source would find if some keys
// were spelt as in its select. What one of the readers selects is left out.
func (s *Source) UnderMisspeltKeys(path string, document *Document, readers []*Source, shape func() *Shape) []Asset {
	var matches []*Match
	for _, root := range document.Roots {
		matches = append(matches, s.Select.selectMisspelt(root)...)
	}
	if len(matches) == 0 {
		return nil
	}
	taken := selected(document, readers...)
	matches = slices.DeleteFunc(matches, func(m *Match) bool { return taken[m.Value.Address()] != nil })
	return shape().assets(path, matches, shape().sharesAKey)
}

// Misplaced returns the values that closely resemble the source's assets, wherever
// they are in the document: under another key, or under none.
func (s *Shape) Misplaced(path string, document *Document) []Asset {
	// A filter leaves out such values on purpose, and so does a file that has the right key too.
	if strings.Contains(s.source.Select.String(), "?") || s.source.Select.findsTopKey(document.Root()) {
		return nil
	}
	required := s.distinctiveKeys()
	var found []Asset
	var walk func(m *Match, inTopList bool)
	walk = func(m *Match, inTopList bool) {
		lacksKey := slices.ContainsFunc(required, func(key string) bool { return !m.Value.Get(key).Exists() })
		var assets []Asset
		switch {
		case s.isUnderOwnKey(m) && m.Value.Kind() == Map:
			assets = s.assets(path, []*Match{m}, s.sharesAKey)
		case inTopList || len(required) > 0 && !lacksKey:
			assets = s.assets(path, []*Match{m}, s.sharesMostKeys)
		}
		if len(assets) > 0 && !describesCatalog(path, m) {
			found = append(found, assets...)
			return
		}
		children := m.children()
		for i := range children {
			walk(&children[i], m.container == nil && m.Value.Kind() == List)
		}
	}
	for _, root := range document.Roots {
		walk(&Match{Value: root}, false)
	}
	return found
}

// distinctiveKeys returns the keys that most samples have. It returns nil if they are
// all generic, such as name and id, and so do not identify this source's assets.
func (s *Shape) distinctiveKeys() []string {
	common := []string{"name", "id", "key", "title", "description", "type", "version"}
	var usual []string
	distinctive := false
	for key, count := range s.keys {
		if 2*count > s.samples {
			usual = append(usual, key)
			distinctive = distinctive || !slices.Contains(common, key)
		}
	}
	if !distinctive || len(usual) < 2 {
		return nil
	}
	return usual
}

func (s *Shape) assets(path string, matches []*Match, isAlike func(Value) bool) []Asset {
	var found []Asset
	for _, match := range matches {
		if !isAlike(match.Value) {
			continue
		}
		if a, missing := s.source.asset(path, match); missing == "" {
			found = append(found, a)
		}
	}
	return found
}

func (s *Shape) sharedKeys(v Value) int {
	shared := 0
	for key := range v.Fields() {
		if s.keys[key] > 0 {
			shared++
		}
	}
	return shared
}

func (s *Shape) sharesAKey(v Value) bool {
	if v.IsScalar() {
		return s.scalars
	}
	return len(s.keys) == 0 || v.Kind() == Map && v.Len() == 0 || s.sharedKeys(v) > 0
}

func (s *Shape) sharesMostKeys(v Value) bool {
	return 2*s.sharedKeys(v) > v.Len()
}

// findsTopKey reports whether the query starts with a key that root has.
func (s *Selector) findsTopKey(root Value) bool {
	return len(s.segments) > 0 && slices.ContainsFunc(s.segments[0].Selectors(), func(selector spec.Selector) bool {
		key, isKey := selector.(spec.Name)
		return isKey && root.Get(string(key)).Exists()
	})
}

// lastKeySegment is the index of the last segment that names a key, or -1.
func (s *Selector) lastKeySegment() int {
	for i, segment := range slices.Backward(s.segments) {
		for _, selector := range segment.Selectors() {
			if _, isKey := selector.(spec.Name); isKey {
				return i
			}
		}
	}
	return -1
}

// lastKey is the last key that the query names, or "".
func (s *Selector) lastKey() string {
	if last := s.lastKeySegment(); last >= 0 {
		for _, selector := range s.segments[last].Selectors() {
			if key, isKey := selector.(spec.Name); isKey {
				return string(key)
			}
		}
	}
	return ""
}

// KeyAppearsIn reports whether a text that does not parse has the query's last key.
// hasKey is false for a query that names none.
func (s *Selector) KeyAppearsIn(content string) (appears, hasKey bool) {
	key := strings.ToLower(s.lastKey())
	if key == "" {
		return false, false
	}
	for line := range strings.Lines(strings.ToLower(content)) {
		if strings.HasPrefix(strings.TrimSpace(line), key+":") || strings.Contains(line, `"`+key+`":`) {
			return true, true
		}
	}
	return false, true
}

// selectMisspelt is Select with keys matched loosely. It returns nothing if
// that makes no difference, which it can tell without visiting the assets.
func (s *Selector) selectMisspelt(root Value) []*Match {
	last := s.lastKeySegment()
	// In a descendant query, a similar key is more likely intended than misspelt.
	if last < 0 || slices.ContainsFunc(s.segments[:last+1], (*spec.Segment).IsDescendant) {
		return nil
	}
	misspelt := false
	isKey := func(written, wanted string) bool {
		if written != wanted && isMisspelling(written, wanted) {
			misspelt = true
			return true
		}
		return written == wanted
	}
	s.walk(root, s.segments[:last+1], isKey)
	if !misspelt {
		return nil
	}
	return s.walk(root, s.segments, isKey)
}

// isMisspelling allows for case, separators, a plural and a typo.
func isMisspelling(written, wanted string) bool {
	if len(written) > 2*len(wanted) {
		return false
	}
	written = strings.ToLower(strings.Join(names.Words(written), ""))
	wanted = strings.ToLower(strings.Join(names.Words(wanted), ""))
	if names.Singular(written) == names.Singular(wanted) {
		return true
	}
	return len(wanted) > 3 && IsTypo(written, wanted)
}

// IsTypo reports whether two words differ by at most one letter, by two swapped
// letters or, if they are long, by two letters.
func IsTypo(written, wanted string) bool {
	distance := text.Distance(written, wanted)
	if distance != 2 {
		return distance < 2
	}
	writtenLetters := slices.Sorted(slices.Values([]byte(written)))
	wantedLetters := slices.Sorted(slices.Values([]byte(wanted)))
	sameLetters := slices.Equal(writtenLetters, wantedLetters)
	return sameLetters || len(wanted) >= 8
}

// isUnderOwnKey reports whether a value, or the list that holds it, stands under a key
// that ends like the select's, as event and checkout_events do for events.
func (s *Shape) isUnderOwnKey(m *Match) bool {
	if m.container != nil && m.container.Value.Kind() == List {
		m = m.container
	}
	wanted := lastWord(s.source.Select.lastKey())
	return wanted != "" && lastWord(m.Key) == wanted
}

// describesCatalog reports whether a map that stands alone is about the catalog as a
// whole, which has a name and owners as its assets do.
func describesCatalog(file string, m *Match) bool {
	label := m.Key
	if m.container == nil {
		label = strings.TrimSuffix(path.Base(file), path.Ext(file))
	} else if m.container.Value.Kind() == List {
		return false
	}
	labels := []string{
		"meta", "metadata", "info", "about", "index", "config", "setting", "default", "manifest", "plan", "project",
		"package", "catalog", "team", "owner",
	}
	return slices.Contains(labels, lastWord(label))
}

func lastWord(name string) string {
	words := names.Words(name)
	if len(words) == 0 {
		return ""
	}
	return names.Singular(words[len(words)-1])
}
