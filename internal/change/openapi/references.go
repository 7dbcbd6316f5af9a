package openapi

import (
	"errors"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/source/asset"
)

// located is a value, and the file that it is written in.
type located struct {
	asset.Value
	file string
}

func (v located) place() place { return place{v.file, v.Line()} }

// ref returns the value's $ref, or "". A property that is named $ref is no reference.
func (v located) ref() string {
	if ref := v.Get("$ref"); ref.Kind() == asset.String {
		return ref.Text()
	}
	return ""
}

// address identifies a value by its file and JSON pointer.
type address struct {
	file, pointer string
}

// reference is a $ref that could not be followed.
type reference struct {
	place
	text, reason string
	// missing is true if it names a part of the repository that does not exist.
	missing        bool
	isInBrokenFile bool
	isSchema       bool
	// operation and schema are where it was met. Either may be nil.
	operation *operation
	schema    *schema
}

// ReadFunc parses a file of the repository. Its error is fs.ErrNotExist or an *asset.SyntaxError,
// unless git fails.
type ReadFunc func(file string) (*asset.Document, error)

// resolver follows references through the files of one revision, and nowhere else.
type resolver struct {
	document ReadFunc
	// main is the description's main file.
	main string
	// read holds each file that was asked for, with its error if it has one.
	read map[string]error
	// values and expanded save a walk through a large map for each reference into it.
	values   map[address]located
	expanded map[address]bool
	// failure is an error of git's, which is no fault of the description.
	failure error
}

// follow returns what a value's $ref names, or else why it cannot.
func (r *resolver) follow(v located) (located, address, *reference) {
	failed := &reference{place: place{v.file, v.Get("$ref").Line()}, text: v.ref()}
	file, pointer, _ := strings.Cut(v.ref(), "#")
	target := address{v.file, unescape(pointer)}
	if file != "" {
		target.file = path.Join(path.Dir(v.file), strings.ReplaceAll(unescape(file), `\`, "/"))
	}
	switch {
	case strings.Contains(file, ":") || strings.HasPrefix(file, "//"):
		failed.reason = "it is a URL"
	case strings.HasPrefix(file, "/") || !fs.ValidPath(target.file):
		failed.reason = "it is outside the repository"
	case pointer != "" && !strings.HasPrefix(target.pointer, "/"):
		failed.reason = "it is an anchor, not a JSON pointer"
	}
	if failed.reason != "" {
		return located{}, target, failed
	}
	value := r.valueAt(target)
	if !value.Exists() && file == "" {
		// Tools that concatenate files let each refer to the components of the main one.
		target.file = r.main
		value = r.valueAt(target)
	}
	if value.Exists() {
		return value, target, nil
	}
	if err := r.read[target.file]; err != nil && !errors.Is(err, fs.ErrNotExist) {
		failed.reason = "its file does not parse"
		failed.isInBrokenFile = true
	} else {
		failed.reason = "it does not exist"
		failed.missing = true
	}
	return located{}, target, failed
}

// chain returns a value, then what it refers to, and so on to a value that is no reference.
func (r *resolver) chain(v located) ([]located, *reference) {
	links := []located{v}
	seen := map[address]bool{}
	for v.ref() != "" {
		next, target, failed := r.follow(v)
		if failed != nil {
			return links, failed
		}
		if seen[target] {
			return links, &reference{place: links[0].place(), text: links[0].ref(), reason: "it only leads back to itself"}
		}
		seen[target] = true
		v = next
		links = append(links, v)
	}
	return links, nil
}

func (r *resolver) valueAt(at address) located {
	if value, known := r.values[at]; known {
		return value
	}
	if at.pointer == "" {
		r.values[at] = located{r.readRoot(at.file), at.file}
		return r.values[at]
	}
	parent := address{at.file, at.pointer[:strings.LastIndexByte(at.pointer, '/')]}
	if !r.expanded[parent] {
		r.expanded[parent] = true
		r.expand(parent)
	}
	return r.values[at]
}

// expand remembers the children of a value. A pointer may pass through a reference, as
// #/components/schemas/Pet does where the map of schemas is a file of its own.
func (r *resolver) expand(parent address) {
	links, _ := r.chain(r.valueAt(parent))
	for _, link := range slices.Backward(links) {
		for key, field := range link.Fields() {
			r.values[parent.child(key)] = located{field, link.file}
		}
		for i, item := range link.Items() {
			r.values[parent.child(strconv.Itoa(i))] = located{item, link.file}
		}
	}
}

func (a address) child(key string) address {
	key = strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")
	return address{a.file, a.pointer + "/" + key}
}

func (r *resolver) readRoot(file string) asset.Value {
	document, err := r.document(file)
	r.read[file] = err
	if err == nil {
		return document.Root()
	}
	if _, isSyntax := errors.AsType[*asset.SyntaxError](err); !isSyntax && !errors.Is(err, fs.ErrNotExist) {
		r.failure = err
	}
	return asset.Value{}
}

// unescape decodes a part of a URI. Real descriptions also hold a bare %.
func unescape(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}
