package surfaces

import (
	"sync"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/permission"
)

func init() {
	readers[PermissionType] = func() reader { return &permissionReader{} }
}

// permissionReader compares each file with itself, since no right depends on another file.
type permissionReader struct {
	lock    sync.Mutex
	changes []Change[permission.Permission]
	gaps    []surface.Gap
}

func (r *permissionReader) readFile(file ChangedFile) {
	path := file.Diff.Path
	// A workflow runs whatever it is called, so test.yml counts.
	if !permission.Covers(path) || file.Kind == classify.Test && !permission.IsWorkflow(path) {
		return
	}
	var old, current []permission.Permission
	var problem string
	if file.Unavailable == nil {
		var err error
		old, current, err = permission.Compare(file.Before, file.After)
		if err != nil {
			problem = "its permissions were not read, because it does not parse: " + err.Error()
		}
	} else if permission.MayChange(file.Diff) {
		problem = "its permissions were not read, because the file is " + file.Unavailable.Error()
	}
	changes := pair(old, current)
	r.lock.Lock()
	defer r.lock.Unlock()
	r.changes = append(r.changes, changes...)
	if problem != "" {
		r.gaps = append(r.gaps, surface.Gap{Place: surface.Place{File: path}, Reason: problem})
	}
}

func (r *permissionReader) finish(_, _ *surface.Revision, changes *Changes) []surface.Gap {
	changes.Permissions = sortChanges(r.changes)
	return r.gaps
}
