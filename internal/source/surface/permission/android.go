package permission

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/source/surface"
)

var androidComponents = []string{"activity", "activity-alias", "service", "receiver", "provider"}

// androidFlags are the attributes that grant something when they are true, by element.
var androidFlags = []struct {
	element, attribute string
	kind               Kind
}{
	{"application", "usesCleartextTraffic", Cleartext},
	{"application", "debuggable", Debuggable},
	{"base-config", "cleartextTrafficPermitted", Cleartext},
	{"domain-config", "cleartextTrafficPermitted", Cleartext},
}

func isAndroidManifest(file string) bool {
	name := path.Base(file)
	return name == "AndroidManifest.xml" || strings.HasPrefix(name, "network_security") && path.Ext(name) == ".xml"
}

// element is an XML element. Its attributes are keyed without their namespace.
type element struct {
	name       string
	line       int
	attributes map[string]string
	// hasFilter is true if an intent-filter stands directly within it.
	hasFilter bool
	// domains are the hosts that a domain-config is for.
	domains []string
}

func readElements(content []byte) ([]*element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	// The content is UTF-8 already, whatever its header says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var all []*element
	open := []*element{{}}
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return all, nil
		}
		if err != nil {
			return nil, err
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			e := &element{name: token.Name.Local, line: line, attributes: map[string]string{}}
			for _, attribute := range token.Attr {
				e.attributes[attribute.Name.Local] = attribute.Value
			}
			parent.hasFilter = parent.hasFilter || e.name == "intent-filter"
			all = append(all, e)
			open = append(open, e)
		case xml.CharData:
			if parent.name == "domain" {
				config := open[len(open)-2]
				config.domains = append(config.domains, string(bytes.TrimSpace(token)))
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		}
	}
}

func readAndroidManifest(file *surface.File) ([]Permission, error) {
	elements, err := readElements(file.Content)
	var found []Permission
	for _, e := range elements {
		// tools:node="remove" takes away what a library asks for.
		if strings.HasPrefix(e.attributes["node"], "remove") {
			continue
		}
		switch {
		case strings.HasPrefix(e.name, "uses-permission"):
			found = append(found, requestedRight(e))
		case slices.Contains(androidComponents, e.name):
			found = append(found, exportedComponent(e)...)
		default:
			found = append(found, flagsOf(e)...)
		}
	}
	return found, err
}

func requestedRight(e *element) Permission {
	name := strings.TrimPrefix(e.attributes["name"], "android.permission.")
	p := grant(AndroidPermission, e.line, "", name, "requested", name)
	const everyVersion = 1000
	p.rank = everyVersion
	if limit := e.attributes["maxSdkVersion"]; limit != "" {
		p.Value = "requested up to SDK " + limit
		p.Phrase += " up to SDK " + limit
		p.rank = cmp.Or(number(limit), everyVersion)
	}
	return p
}

func exportedComponent(e *element) []Permission {
	// Before Android 12, a component with a filter is exported unless it says otherwise.
	exported := e.attributes["exported"]
	if exported == "false" || exported == "" && !e.hasFilter {
		return nil
	}
	// The class may be written with or without its package.
	name := e.attributes["name"]
	name = name[strings.LastIndex(name, ".")+1:]
	what := e.name + "." + name
	if guard := e.attributes["permission"]; guard != "" {
		p := grant(ExportedComponent, e.line, name, what, "exported with "+guard, " that hold `"+guard+"`")
		return []Permission{p}
	}
	p := grant(ExportedComponent, e.line, name, what, "exported", "")
	p.rank = 2
	return []Permission{p}
}

func flagsOf(e *element) []Permission {
	var found []Permission
	for _, flag := range androidFlags {
		value := e.attributes[flag.attribute]
		// A placeholder of the build may be true.
		if flag.element != e.name || value == "" || value == "false" {
			continue
		}
		if len(e.domains) == 0 {
			found = append(found, grant(flag.kind, e.line, "", flag.attribute, value, ""))
		}
		for _, domain := range e.domains {
			found = append(found, grant(flag.kind, e.line, "", flag.attribute+"."+domain, value, " to `"+domain+"`"))
		}
	}
	return found
}

// number is 0 for a text that is none.
func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
