package openapi

import (
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
)

var methods = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace", "query"}

// Description is one API, joined from its files and put in the form of OpenAPI 3. Only what can
// break a client is kept: no prose and no examples.
type Description struct {
	file    string
	root    asset.Value
	version string
	// basePath is what the servers put before every path.
	basePath        string
	paths           []pathItem
	operations      []*operation
	schemas         map[string]*schema
	schemaOrder     []*schema
	securitySchemes *node
	unread          []*reference
	// files holds each file that it refers to, with its error if it has one.
	files map[string]error

	// lock guards the assets of its parts, which each type fills in.
	lock sync.Mutex
}

// part is something that findings can be about.
type part struct {
	// written is its definition as the file has it.
	written located
	node    *node
	// assets holds its asset for each type that selects it.
	assets map[string]*asset.Asset
}

type pathItem struct {
	route   string
	written located
}

type operation struct {
	part
	method, route string
	isWebhook     bool
}

func (o *operation) name() string { return o.method + " " + o.route }

// joiner builds a description.
type joiner struct {
	resolver
	*Description
	isSwagger bool
	// top holds the fields of the main file.
	top object
	// schemaAt holds the schemas by their address, and pending those that are yet to be read.
	schemaAt map[address]*schema
	pending  []*schema
	// shared holds the parameters, bodies and responses that operations refer to.
	shared map[sharedKey]*node
	// operation and schema are being read. Either may be nil.
	operation *operation
	schema    *schema
}

type sharedKey struct {
	kind, file, ref string
}

// describe joins the description whose main file this is, once for each revision.
func describe(tree change.Tree, file string) (*Description, error) {
	joined, err := tree.Once("openapi "+file, func() (any, error) { return Join(tree.Document, file) })
	d, _ := joined.(*Description)
	return d, err
}

// Join reads the description whose main file this is, with all that it refers to.
func Join(read ReadFunc, file string) (*Description, error) {
	document, err := read(file)
	if err != nil {
		return nil, err
	}
	d := &Description{file: file, root: document.Root(), schemas: map[string]*schema{}, files: map[string]error{}}
	j := &joiner{
		resolver: resolver{
			document: read, main: file, read: d.files,
			values: map[address]located{}, expanded: map[address]bool{},
		},
		Description: d,
		isSwagger:   isSwagger(d.root),
		schemaAt:    map[address]*schema{},
		shared:      map[sharedKey]*node{},
	}
	d.version = "3.0.3"
	if version := d.root.Get("openapi").Text(); strings.HasPrefix(version, "3.") && !strings.HasPrefix(version, "3.0") {
		d.version = "3.1.0"
	}
	j.top = j.object(located{d.root, file})
	d.basePath = j.readBasePath()
	j.nameSchemas()
	j.readSecuritySchemes()
	j.readPaths(j.top.get("paths"), false)
	j.readPaths(j.top.get("webhooks"), true)
	j.readPendingSchemas()
	return d, j.failure
}

// object is a map whose $ref has been followed. Real descriptions have one in any place, also
// where the standard allows none.
type object struct {
	// located is the end of the chain of references.
	located
	fields []field
	unread *reference
}

type field struct {
	key   string
	value located
}

// object follows a value's references. Fields beside a $ref win over those of its target.
func (j *joiner) object(v located) object {
	links, failed := j.chain(v)
	o := object{located: links[len(links)-1], unread: failed}
	if failed != nil {
		j.noteUnread(failed)
	}
	for i, link := range links {
		for key, value := range link.Fields() {
			isOverridden := func(earlier located) bool { return earlier.Get(key).Exists() }
			if (key != "$ref" || value.Kind() != asset.String) && !slices.ContainsFunc(links[:i], isOverridden) {
				o.fields = append(o.fields, field{key, located{value, link.file}})
			}
		}
	}
	return o
}

// get returns a field, which may be absent.
func (o object) get(key string) located {
	for _, f := range o.fields {
		if f.key == key {
			return f.value
		}
	}
	return located{}
}

// node returns an empty map in the object's place.
func (o object) node() *node {
	return &node{place: o.place(), unread: o.unread}
}

// items returns the items of a list, which may be given by reference.
func (j *joiner) items(v located) []located {
	list := j.object(v).located
	var items []located
	for _, item := range list.Items() {
		items = append(items, located{item, list.file})
	}
	return items
}

// mapOf reads each field of a map. It returns nil for anything else.
func (j *joiner) mapOf(v located, read func(located) *node) *node {
	o := j.object(v)
	if o.Kind() != asset.Map {
		return nil
	}
	n := o.node()
	for _, f := range o.fields {
		n.add(f.key, read(f.value))
	}
	return n
}

// once reads what a reference names only the first time, so that a change to it is known for
// the same in every operation.
func (j *joiner) once(kind string, v located, read func(object) *node) *node {
	if v.ref() == "" || v.Len() > 1 {
		return read(j.object(v))
	}
	_, target, failed := j.follow(v)
	if failed != nil {
		return read(j.object(v))
	}
	key := sharedKey{kind, target.file, target.pointer}
	if j.shared[key] == nil {
		j.shared[key] = read(j.object(v))
	}
	return j.shared[key]
}

func (j *joiner) noteUnread(failed *reference) {
	failed.operation = j.operation
	failed.schema = j.schema
	j.unread = append(j.unread, failed)
}

func (j *joiner) readBasePath() string {
	base := j.top.get("basePath").Text()
	if server := j.top.get("servers").Index(0).Get("url").Text(); server != "" {
		base = server
		if _, address, hasHost := strings.Cut(server, "//"); hasHost {
			_, base, _ = strings.Cut(address, "/")
		}
	}
	return strings.Trim(base, "/")
}

func (j *joiner) readPaths(paths located, areWebhooks bool) {
	for _, entry := range j.object(paths).fields {
		if strings.HasPrefix(entry.key, "x-") {
			continue
		}
		j.operation = nil
		item := j.object(entry.value)
		written := item.located
		for _, f := range item.fields {
			if !slices.Contains(methods, f.key) {
				continue
			}
			j.operation = &operation{method: f.key, route: entry.key, isWebhook: areWebhooks}
			o := j.object(f.value)
			j.operation.written = o.located
			j.operation.node = j.readOperation(o, item)
			j.operations = append(j.operations, j.operation)
			if f.value.ref() != "" || f.value.file != written.file {
				written.Value = written.With(f.key, o.At(written.LineOf(f.key)))
			}
		}
		if !areWebhooks {
			j.paths = append(j.paths, pathItem{entry.key, written})
		}
	}
	j.operation = nil
}
