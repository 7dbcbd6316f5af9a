package schema

import (
	"cmp"
	"errors"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
)

// side is the schemas at one revision.
type side struct {
	// tree is nil where a definition is read on its own.
	tree   change.Tree
	types  []string
	budget *budget
	// err is the first failure to read the repository.
	err error

	nodes   map[string]*node
	partIDs map[partKey]int
	tags    map[*shape]map[string]string
	targets map[reference]target
	// fields indexes the maps that pointers pass through, and anchors the names within a schema.
	fields, anchors map[*byte]map[string]asset.Value
	// The rest are filled when first needed.
	covered map[string]bool
	ids     map[string][]string
	assets  map[string]*asset.Asset
}

func newSide(tree change.Tree, types []string, b *budget) *side {
	return &side{
		tree: tree, types: types, budget: b,
		nodes:   map[string]*node{},
		partIDs: map[partKey]int{},
		tags:    map[*shape]map[string]string{},
		targets: map[reference]target{},
		fields:  map[*byte]map[string]asset.Value{},
		anchors: map[*byte]map[string]asset.Value{},
	}
}

type reference struct {
	file string
	root *byte
	ref  string
}

// target is what a reference leads to. If that does not exist, one of the reasons says why.
type target struct {
	part
	// broken is set for a reference to nothing, and notRead for one that may be right.
	broken, notRead string
}

// resolve follows a $ref. It reads nothing but the tree.
func (s *side) resolve(from part, ref string) target {
	key := reference{from.file, from.root.Address(), ref}
	found, known := s.targets[key]
	if !known {
		found = s.findTarget(from, ref)
		s.targets[key] = found
	}
	return found
}

func (s *side) findTarget(from part, ref string) target {
	address, fragment, _ := strings.Cut(ref, "#")
	if unescaped, err := url.PathUnescape(fragment); err == nil {
		fragment = unescaped
	}
	// What the schema itself holds comes first.
	local := from.root
	if address != "" {
		local = s.anchor(from.root, address)
	}
	if v := s.descend(local, fragment); v.Exists() {
		return target{part: part{Value: v, file: from.file, root: from.root}}
	}
	if s.tree == nil {
		return target{notRead: "it is outside the definition"}
	}
	file := from.file
	if address != "" {
		var failure target
		if file, failure = s.findFile(from.file, address); file == "" {
			return failure
		}
	}
	root, err := s.root(file)
	if err != nil {
		return target{part: part{file: file}, broken: file + " does not parse: " + err.Error()}
	}
	if v := s.descend(root, fragment); v.Exists() {
		return target{part: part{Value: v, file: file, root: root}}
	}
	return target{part: part{file: file}, broken: file + " has nothing at #" + fragment}
}

// root parses a file. A failure of git itself is kept in s.err.
func (s *side) root(file string) (asset.Value, error) {
	document, err := s.tree.Document(file)
	if err == nil {
		s.budget.allow(document.Root())
		return document.Root(), nil
	}
	if _, isSyntax := errors.AsType[*asset.SyntaxError](err); !isSyntax && !errors.Is(err, fs.ErrNotExist) {
		s.err = cmp.Or(s.err, err)
	}
	return asset.Value{}, err
}

// findFile returns the file that an address names, by its path or its $id, or else why there is none.
func (s *side) findFile(from, address string) (string, target) {
	local := strings.TrimPrefix(strings.TrimPrefix(address, "file://"), "file:")
	if unescaped, err := url.PathUnescape(local); err == nil {
		local = unescaped
	}
	isRelative := !strings.Contains(local, ":") && !strings.HasPrefix(local, "/")
	beside := path.Join(path.Dir(from), local)
	isLink := false
	for _, file := range []string{beside, beside + ".json", beside + ".yaml"} {
		if !isRelative {
			break
		}
		_, err := s.root(file)
		if !errors.Is(err, fs.ErrNotExist) {
			return file, target{}
		}
		isLink = isLink || errors.Is(err, change.ErrLink)
	}
	root, _ := s.root(from)
	absolute := resolveURL(ID(root), address)
	for _, id := range []string{absolute, address} {
		if files := s.filesByID()[id]; files != nil {
			return nearest(from, files), target{}
		}
	}
	// Some tools take paths from the top of the repository, or of the folder of schemas.
	for dir := path.Dir(from); !strings.Contains(local, ":") && !strings.HasPrefix(local, "."); dir = path.Dir(dir) {
		if _, err := s.root(path.Join(dir, local)); err == nil {
			return path.Join(dir, local), target{}
		}
		if dir == "." {
			break
		}
	}
	switch {
	case isLink:
		return "", target{notRead: "it leads through a symbolic link or a submodule"}
	case isRelative && fs.ValidPath(beside):
		return "", target{broken: "there is no file " + beside + ", and no schema with that $id"}
	case strings.Contains(address, "://") && !strings.HasPrefix(address, "file:") && s.hasIDBeside(address):
		return "", target{broken: "no schema has that $id"}
	}
	return "", target{notRead: "it is outside the repository"}
}

func resolveURL(base, address string) string {
	from, baseErr := url.Parse(base)
	to, err := url.Parse(address)
	if baseErr != nil || err != nil || to.IsAbs() {
		return address
	}
	resolved := from.ResolveReference(to).String()
	if !from.IsAbs() && !strings.HasPrefix(base, "/") {
		return strings.TrimPrefix(resolved, "/")
	}
	return resolved
}

// nearest picks, of several files with one $id, that which shares most of its path with from.
func nearest(from string, files []string) string {
	shared := func(file string) int {
		n := 0
		for n < min(len(file), len(from)) && file[n] == from[n] {
			n++
		}
		return n
	}
	return slices.MaxFunc(files, func(a, b string) int { return shared(a) - shared(b) })
}

// ID is the address that a schema gives itself, or "".
func ID(root asset.Value) string {
	if self := root.Get("self"); self.Get("vendor").Exists() {
		return "iglu:" + path.Join(self.Get("vendor").Text(), self.Get("name").Text(),
			self.Get("format").Text(), self.Get("version").Text())
	}
	return strings.TrimSuffix(firstOf(root, "$id", "id").Text(), "#")
}

// filesByID indexes the files of the assets, and all others that may have an $id.
func (s *side) filesByID() map[string][]string {
	if s.ids != nil {
		return s.ids
	}
	s.ids = map[string][]string{}
	files, err := s.tree.Search([]string{"$id", "json-schema.org"}, []string{"**/*.{json,yaml,yml,schema}"})
	s.err = cmp.Or(s.err, err)
	for _, assetType := range s.types {
		covered, err := s.tree.Files(assetType)
		s.err = cmp.Or(s.err, err)
		files = append(files, covered...)
	}
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		root, _ := s.root(file)
		if id := ID(root); id != "" {
			s.ids[id] = append(s.ids[id], file)
		}
	}
	return s.ids
}

// hasIDBeside reports whether an address is in the same folder as one of the repository's own.
func (s *side) hasIDBeside(address string) bool {
	s.budget.spend(len(s.ids))
	for id := range s.filesByID() {
		if path.Dir(id) == path.Dir(address) && !isMetaSchema(id) {
			return true
		}
	}
	return false
}

// descend follows a fragment, which is a JSON Pointer or an anchor.
func (s *side) descend(root asset.Value, fragment string) asset.Value {
	if fragment == "" || fragment == "/" {
		return root
	}
	if !strings.HasPrefix(fragment, "/") {
		return s.anchor(root, "#"+fragment)
	}
	v := root
	for step := range strings.SplitSeq(fragment[1:], "/") {
		if s.fields[v.Address()] == nil {
			fields := make(map[string]asset.Value, v.Len())
			for key, field := range v.Fields() {
				fields[key] = field
			}
			for i, item := range v.Items() {
				fields[strconv.Itoa(i)] = item
			}
			s.fields[v.Address()] = fields
		}
		v = s.fields[v.Address()][strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")]
	}
	return v
}

// anchor finds the schema within root that has this $id, or this $anchor after a #.
func (s *side) anchor(root asset.Value, name string) asset.Value {
	if s.anchors[root.Address()] == nil {
		anchors := map[string]asset.Value{}
		visitMaps(root, func(v asset.Value) {
			if id := firstOf(v, "$id", "id").Text(); id != "" && looksLikeSchema(v) {
				anchors[id] = v
			}
			if anchor := firstOf(v, "$anchor", "$dynamicAnchor"); anchor.Exists() {
				anchors["#"+anchor.Text()] = v
			}
		})
		s.anchors[root.Address()] = anchors
	}
	return s.anchors[root.Address()][name]
}

// visitMaps visits every map in a value.
func visitMaps(v asset.Value, visit func(asset.Value)) {
	if v.Kind() == asset.Map {
		visit(v)
	}
	for _, field := range v.Fields() {
		visitMaps(field, visit)
	}
	for _, item := range v.Items() {
		visitMaps(item, visit)
	}
}

// assetNamed returns the asset that another inherits from, or nil.
func (s *side) assetNamed(name string) *asset.Asset {
	if s.assets == nil && s.tree != nil {
		s.assets = map[string]*asset.Asset{}
		for _, assetType := range s.types {
			assets, err := s.tree.Assets(assetType)
			s.err = cmp.Or(s.err, err)
			for _, a := range assets {
				for _, known := range []string{a.Name, a.Definition.Get("name").Text()} {
					s.assets[known] = cmp.Or(s.assets[known], a)
				}
			}
		}
	}
	return s.assets[name]
}
