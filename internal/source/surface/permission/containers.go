package permission

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/surface"
)

// containerRight is a key by which compose, Kubernetes or a chart's values grant a right.
type containerRight struct {
	// key may have its parent's key before it.
	key  string
	kind Kind
	// values grant the right. If there are none, any value does.
	values []string
	// subject goes into the kind's phrase. "=" stands for the key and value, and "*" for the value.
	subject string
}

var (
	isTrue  = []string{"true", "yes", "on"}
	isRoot  = []string{"0", "root"}
	sockets = []string{"docker.sock", "containerd.sock", "podman.sock", "crio.sock"}
)

var containerRights = []containerRight{
	{"privileged", Privileged, isTrue, "="},
	{"allowPrivilegeEscalation", Privileged, isTrue, "="},
	{"security_opt", Privileged, []string{"unconfined", "disable"}, "="},
	{"seccompProfile.type", Privileged, []string{"Unconfined"}, "="},
	{"hostNetwork", HostNamespace, isTrue, "network"},
	{"hostPID", HostNamespace, isTrue, "process"},
	{"hostIPC", HostNamespace, isTrue, "IPC"},
	{"network_mode", HostNamespace, []string{"host"}, "network"},
	{"pid", HostNamespace, []string{"host"}, "process"},
	{"ipc", HostNamespace, []string{"host"}, "IPC"},
	{"uts", HostNamespace, []string{"host"}, "UTS"},
	{"cgroup", HostNamespace, []string{"host"}, "cgroup"},
	{"userns_mode", HostNamespace, []string{"host"}, "user"},
	{"cap_add", Capability, nil, "*"},
	{"capabilities.add", Capability, nil, "*"},
	{"user", Root, isRoot, ""},
	{"runAsUser", Root, isRoot, ""},
	{"runAsNonRoot", Root, []string{"false"}, " if its image does"},
	{"volumes", DockerSocket, sockets, "*"},
	{"source", DockerSocket, sockets, "*"},
	{"hostPath.path", DockerSocket, sockets, "*"},
}

func isYAML(file string) bool {
	return path.Ext(file) == ".yml" || path.Ext(file) == ".yaml"
}

// mentionsRights is a quick test, which any text that grants a container a right passes.
func mentionsRights(content []byte) bool {
	return slices.ContainsFunc(containerRights, func(right containerRight) bool {
		key := right.key[strings.LastIndex(right.key, ".")+1:]
		hasValue := len(right.values) == 0 || (&surface.File{Content: content}).Contains(right.values...)
		return hasValue && (bytes.Contains(content, []byte(key+":")) || bytes.Contains(content, []byte(key+`":`)))
	})
}

func readContainers(file *surface.File) ([]Permission, error) {
	isAboutContainers := file.Contains("services", "ontainers", "ecurityContext", "hostNetwork", "privileged")
	if !isAboutContainers || !mentionsRights(file.Content) {
		return nil, nil
	}
	document, err := asset.Parse(withoutTemplates(file.Content), asset.YAML)
	if err != nil {
		return nil, err
	}
	var r containerReader
	for _, root := range document.Roots {
		kind, name := root.Get("kind").Text(), root.Lookup("metadata.name").Text()
		switch {
		case root.Get("services").Kind() == asset.Map && kind == "":
			for service, definition := range root.Get("services").Fields() {
				r.readService(service, definition)
			}
		case kind != "" && kind != "CustomResourceDefinition":
			r.walk(strings.TrimSuffix(kind+"/"+name, "/"), "", root)
		case strings.HasPrefix(path.Base(file.Path), "values"):
			r.isChartValues = true
			r.walk("", "", root)
		}
	}
	return r.found, nil
}

// withoutTemplates makes YAML of a Helm template, with its lines in place. What a template
// fills in is read from the chart's values.
func withoutTemplates(content []byte) []byte {
	var plain []byte
	for line := range bytes.Lines(content) {
		start, end := bytes.Index(line, []byte("{{")), bytes.LastIndex(line, []byte("}}"))
		switch {
		case start < 0 || end < start:
			plain = append(plain, line...)
		case len(bytes.TrimSpace(line[:start])) == 0:
			plain = append(plain, '\n')
		default:
			plain = append(plain, line[:start]...)
			plain = append(plain, "TEMPLATE"...)
			plain = append(plain, line[end+2:]...)
		}
	}
	return plain
}

type containerReader struct {
	isChartValues bool
	found         []Permission
}

// readService reads a compose service, whose rights are its own keys and its volumes' sources.
func (r *containerReader) readService(name string, service asset.Value) {
	for key, value := range service.Fields() {
		r.check(name, "", key, value)
	}
	for _, volume := range service.Get("volumes").Items() {
		r.check(name, "", "source", volume.Get("source"))
	}
}

// walk reads a Kubernetes object, wherever in it the pod stands, or a chart's values.
func (r *containerReader) walk(holder, parent string, value asset.Value) {
	for _, item := range value.Items() {
		inner := holder
		if strings.HasSuffix(parent, "ontainers") {
			inner += "/" + item.Get("name").Text()
		}
		r.walk(inner, parent, item)
	}
	for key, field := range value.Fields() {
		// Outside compose, "user" is an account of some other sort.
		if key != "user" {
			r.check(holder, parent, key, field)
		}
		inner := holder
		if r.isChartValues && key != "capabilities" && !strings.HasSuffix(key, "ecurityContext") {
			inner = strings.TrimPrefix(holder+"."+key, ".")
		}
		r.walk(inner, key, field)
	}
}

func (r *containerReader) check(holder, parent, key string, value asset.Value) {
	for _, right := range containerRights {
		if right.key != key && right.key != parent+"."+key {
			continue
		}
		for _, written := range value.Strings() {
			if granted := right.match(written); granted != "" {
				r.found = append(r.found, right.grantTo(holder, granted, value.Line()))
			}
		}
	}
}

// match returns the part of a value that grants the right, or "".
func (right containerRight) match(value string) string {
	first, _, _ := strings.Cut(value, ":")
	var isMatch bool
	switch {
	case right.kind == Capability:
		return strings.TrimPrefix(strings.ToUpper(value), "CAP_")
	case right.kind == DockerSocket:
		// The host's path may be a placeholder with a colon in it.
		index := slices.IndexFunc(right.values, func(socket string) bool { return strings.Contains(value, socket) })
		if index < 0 {
			return ""
		}
		return right.values[index]
	case right.key == "security_opt":
		isMatch = slices.ContainsFunc(right.values, func(end string) bool { return strings.HasSuffix(value, end) })
	default:
		value = first
		isMatch = slices.Contains(right.values, value)
	}
	if !isMatch {
		return ""
	}
	return value
}

func (right containerRight) grantTo(holder, value string, line int) Permission {
	what, subject := right.key, right.subject
	switch subject {
	case "=":
		subject = right.key + ": " + value
	case "*":
		subject = value
	}
	switch {
	case right.kind == DockerSocket:
		what = value
	case right.kind == Capability, right.key == "security_opt":
		what += "." + value
	case right.kind == Root && right.key != "runAsNonRoot":
		value = "root"
	}
	return grant(right.kind, line, holder, strings.TrimPrefix(holder+"."+what, "."), value, subject)
}
