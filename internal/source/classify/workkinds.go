package classify

import "strings"

// WorkKind names work that is not written as lines. It is a noun in the singular, and appears in reports.
type WorkKind string

// The kinds that come about as a side effect of other work, and that of files which are not known.
const (
	ImportRecord WorkKind = "import record"
	Backup       WorkKind = "backup"
	ProjectFile  WorkKind = "project file"
	OtherFile    WorkKind = "other file"
)

// IsByProduct reports whether such files say nothing of anybody's effort.
func (k WorkKind) IsByProduct() bool { return oneOf(k, ImportRecord, Backup, ProjectFile) }

// IsDesign reports whether such files are a part of the product that people build in an editor, and hardly download.
func (k WorkKind) IsDesign() bool { return oneOf(k, "scene", "board", "schematic", "dashboard") }

func withExtensions(list string) patterns { return patterns{extensions: strings.Fields(list)} }

// workKinds is tried in order.
var workKinds = []struct {
	kind  WorkKind
	files patterns
}{
	{Backup, patterns{
		extensions:     strings.Fields("bak orig tmp temp old save swo rej autosave blend1 asv lck"),
		nameSuffixes:   []string{"~", "-bak"},
		namePrefixes:   []string{"_autosave-", "~", "._"},
		folderSuffixes: []string{"-backups"},
	}},
	{ImportRecord, withExtensions("meta import uid")},
	{"scene", withExtensions("unity tscn scn umap tmx tmj ldtk rbxl rbxlx scene world")},
	{"game asset", withExtensions("prefab asset anim controller mat tres uasset inputactions shadergraph vfx yy tsx")},
	{"board", withExtensions("kicad_pcb brd pcbdoc fzz")},
	{"schematic", withExtensions("kicad_sch sch schdoc bdf circ dig qsys bd slx mdl")},
	{"circuit part", withExtensions("kicad_mod kicad_sym lbr schlib pcblib")},
	{"fabrication file", withExtensions("gbr gbrjob gtl gbl gts gbs gto gbo gtp gbp gm1 gko drl gcode")},
	{"3D model", withExtensions("fbx glb gltf blend stl obj dae step stp f3d sldprt sldasm ipt iam 3mf fcstd dxf")},
	{"screen design", withExtensions("storyboard xib ui form fig sketch xd mlapp glade")},
	{"diagram", withExtensions("drawio excalidraw vsdx mdj uxf bpmn mwb dia")},
	{"document", withExtensions("pdf doc docx odt rtf ppt pptx odp pages")},
	{"dashboard", withExtensions("pbix twb twbx")},
	{"sound", withExtensions("mp3 wav ogg flac aac m4a mid aif aiff")},
	{"video", withExtensions("mp4 m4v mov avi mkv webm")},
	{"font", withExtensions("ttf otf woff woff2 eot fnt")},
	{"picture", patterns{
		extensions: append(strings.Fields("ase aseprite kra tga exr hdr"), mediaFiles.extensions...),
		folders:    []string{"drawable"},
	}},
	{ProjectFile, patterns{
		extensions: strings.Fields(`sln vcxproj filters user resx settings godot uproject asmdef ioc kicad_pro kicad_prl
			xpr qpf qsf qws uvprojx uvoptx rproj code-workspace entitlements prefs log rpt summary d map lst list su
			hex elf`),
		namePrefixes: []string{".", "sdkconfig"},
		nameSuffixes: []string{"-cache", "-lib-table", "-cache.lib", "-rescue.lib", "-rescue.dcm", "zone.identifier"},
	}},
	{"data file", patterns{extensions: dataFormats.extensions, folders: dataFolders.folders}},
}

// WorkKindOf says what a file is that earns no credit by its lines.
func WorkKindOf(path string) WorkKind {
	p := splitPath(path)
	if toolKeptFiles.match(p) && !mediaFiles.match(p) {
		return ProjectFile
	}
	for i := range workKinds {
		if workKinds[i].files.match(p) {
			return workKinds[i].kind
		}
	}
	if oneOf(p.ext, "json", "xml", "sql", "txt") {
		return "data file"
	}
	if oneOf(p.ext, "", "img", "iso") { // mostly what a build made
		return ProjectFile
	}
	return OtherFile
}
