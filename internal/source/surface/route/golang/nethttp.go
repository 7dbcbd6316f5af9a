package golang

import (
	"strings"

	"example.com/recount/internal/source/surface/route"
)

var netHTTP = &golangLibrary{
	name: "net/http", importPath: "net/http", makers: []string{"NewServeMux"}, types: []string{"ServeMux"},
	method: netHTTPMethod,
}

func init() { golangLibraries = append(golangLibraries, netHTTP) }

func netHTTPMethod(t *golangTracer, r *golangRouter, call golangCall) golangValue {
	if call.name != "Handle" && call.name != "HandleFunc" {
		return golangValue{}
	}
	if inner := call.value(1); inner.router != nil {
		r.mountWhole(inner)
		return golangValue{}
	}
	method, path := netHTTPPattern(t.text(call, 0))
	r.add(call, method, path, nil)
	return golangValue{}
}

// netHTTPPattern reads "[METHOD ][HOST]/PATH".
func netHTTPPattern(pattern string) (method, path string) {
	path = pattern
	if words := strings.Fields(pattern); len(words) == 2 {
		method, path = words[0], words[1]
	}
	if slash := strings.Index(path, "/"); slash > 0 && !strings.Contains(path[:slash], route.UnknownPrefix) {
		path = path[slash:]
	}
	return method, golangBracePath(path)
}

func (t *golangTracer) defaultServeMux() *golangRouter {
	slot := golangSlot{owner: golangName{"import net/http", "DefaultServeMux"}}
	if t.shared[slot].router == nil {
		t.shared[slot] = t.declared(golangName{"import net/http", "ServeMux"})
	}
	return t.shared[slot].router
}
