package given

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// sourceExtensions gives, by the extension of a tool's output, those of the files that it is made from.
var sourceExtensions = map[string][]string{
	".html": {".Rmd", ".rmd", ".qmd", ".ipynb", ".Rnw", ".adoc"},
	".md":   {".Rmd", ".rmd", ".qmd", ".ipynb"},
	".tex":  {".Rmd", ".rmd", ".qmd", ".ipynb", ".Rnw"},
	".css":  {".scss", ".sass", ".less", ".styl"},
	".js":   {".ts", ".tsx", ".coffee", ".elm"},
	".c":    {".pyx", ".y", ".l"},
}

// SourcesOf returns the paths at which the source of a file would be, if it were a tool's output.
func SourcesOf(file string) []string {
	extension := path.Ext(file)
	stem := strings.TrimSuffix(strings.TrimSuffix(file, extension), ".nb")
	var sources []string
	for _, source := range sourceExtensions[extension] {
		sources = append(sources, stem+source)
		if dir := path.Dir(stem); extension == ".css" && path.Base(dir) == "css" {
			sources = append(sources, path.Join(path.Dir(dir), source[1:], path.Base(stem)+source))
		}
	}
	return sources
}

// workspace is a tool that is known by a marker file, and what it writes in that file's folder.
type workspace struct {
	// marker is a glob of the file's name, after any folders that it stands in.
	marker string
	// owns is a glob from the marker's folder.
	owns string
	// atTop is true if the marker counts at the top of a repository too, where people's own pages are.
	atTop bool
}

const siteFiles = "**/*{-list,.{html,js,css,json,txt,tex,xml,svg,png,gif,map,md5,zip,woff,woff2,ttf}}"

// rmarkdownLibraries goes by file, since people keep scripts of their own in the same folder.
const rmarkdownLibraries = "{header-attrs{,-[0-9]*}/header-attrs.js,kePrint{,-[0-9]*}/kePrint.js," +
	"lightable{,-[0-9]*}/lightable.css,countdown{,-[0-9]*}/countdown.{js,css}}"

var workspaces = []workspace{
	// Engines
	{"ProjectSettings/ProjectVersion.txt", "{Library,Temp,Logs,obj,Build,Builds,Packages/*.json,*.csproj}{,/**}", true},
	{"*.uproject", "{Intermediate,Saved,Binaries,Build,Plugins/*/Intermediate,Plugins/*/Binaries}/**", true},
	{"TemplateData/{style.css,UnityProgress.js}", "{index.html,TemplateData/**,Build/**}", true},
	{"*.pck", "{index*.js,index*.html,*.worklet.js,*.worker.js}", true},
	// Firmware and hardware
	{"CMakeCache.txt", "**", false},
	{".cproject", "{Debug,Release}/**", true},
	{"*.{uvprojx,ewp,atsln,cproj}", "{Objects,Listings,RTE,DebugConfig,Debug,Release}/**", true},
	{"*.xpr", "{*.cache,*.gen,*.runs,*.sim,*.hw,*.srcs/*/ip,*.srcs/*/bd}/**", true},
	{"*.xci", "{sim,synth,hdl,simulation,misc,doc}/**", false},
	{"*.qpf", "{db,output_files,greybox_tmp,simulation/modelsim,simulation/questa}/**", true},
	{"synthesis/*.qip", "{synthesis/**,simulation/**,testbench/**,*_{bb,inst}.*,*.html,*.xml}", false},
	{"*.sopcinfo", "*/*_{bb,inst}.{v,vhd}", true},
	{"*.gprj", "impl/**", true},
	{"*.{ldf,rdf}", "impl{,_}[0-9]/**", true},
	{"*.xise", "{_xmsgs/**,_ngo/**,xst/**,isim/**,netgen/**,ipcore_dir/**,*_{summary,envsettings}.html}", true},
	{"create-this-app", "{create-this-app,Makefile,readme.txt,obj/**}", true},
	{"settings.bsp", "**", false},
	{"filelist.hsopt", "rmapats.{c,h,m}", false}, // VCS, whose csrc may hold people's own C too
	// Documentation and reports
	{"header-attrs{,-[0-9]*}/header-attrs.js", rmarkdownLibraries, false},
	{"{element-list,package-list,allclasses-*.html,doxygen.css,doxygen.sty}", siteFiles, false},
	{"doxygen.sty", "{Makefile,make.bat,*.sty}", false},
	{"*.sln", "{UpgradeLog*.{htm,XML},_UpgradeReport_Files/**}", true},
	{"{searchindex.js,.buildinfo,pkgdown.yml,coverage_html*.js,jacoco-sessions.html}", siteFiles, false},
	{"{site_libs/*/*,search/search_index.json,static-assets/script.js,assets/navigation.js}", siteFiles, false},
	{"{scripts/linenumber.js,libs/gitbook-*/css/style.css}", siteFiles, false},
	// Built applications
	{"{asset-manifest.json,flutter_service_worker.js,3rdpartylicenses.txt}", siteFiles, false},
	{"assets/index[-.]????????.js", "assets/*[-.]????????.{js,css}", true},
	{"nbproject/project.xml", "lib/nblibraries.properties", true},
	{"renv.lock", "renv/**", true},
}

// judgeSites finds the scripts, styles and pictures that came with a rendered front page, and that nobody edited.
func judgeSites(arrival Arrival) {
	sites := map[string]bool{}
	for _, file := range arrival.Files {
		if file.Marks&Rendered != 0 {
			sites[path.Dir(file.Path)] = true
		}
	}
	for _, file := range arrival.Files {
		for dir := range foldersOf(file.Path) {
			if sites[dir] && !file.isWorkedOn() && doublestar.MatchUnvalidated(siteFiles, file.Path) {
				file.Verdict = Generated
			}
		}
	}
}

// ToolOwned reports, for each of the paths that a repository ever had, whether it is in a folder that a tool fills.
// Empty paths are passed over.
func ToolOwned(paths []string) []bool {
	owners := map[string][]string{}
	toolsByExtension := map[string][]workspace{}
	for _, file := range paths {
		if file == "" {
			continue
		}
		extension := path.Ext(file)
		if _, known := toolsByExtension[extension]; !known {
			toolsByExtension[extension] = toolsMarkedBy(extension)
		}
		for _, tool := range toolsByExtension[extension] {
			dir, found := tool.folderOf(file)
			if found && !slices.Contains(owners[dir], tool.owns) {
				owners[dir] = append(owners[dir], tool.owns)
			}
		}
		// A rendered report or a saved page keeps its scripts and figures in a folder of its name.
		if slices.Contains([]string{".html", ".Rmd", ".rmd", ".qmd", ".ipynb"}, extension) {
			dir := strings.TrimSuffix(file, extension) + "_files"
			owners[dir] = append(owners[dir], siteFiles)
		}
	}
	owned := make([]bool, len(paths))
	for i, file := range paths {
		owns := func(dir, below string) bool {
			matches := func(glob string) bool { return doublestar.MatchUnvalidated(glob, below) }
			return slices.ContainsFunc(owners[dir], matches)
		}
		owned[i] = owns("", file)
		for dir := range foldersOf(file) {
			owned[i] = owned[i] || owns(dir, file[len(dir)+1:])
		}
	}
	return owned
}

// toolsMarkedBy returns those whose marker may have an extension, which spares most files every glob.
// A marker spells its extensions out, unless it ends in a star.
func toolsMarkedBy(extension string) []workspace {
	return slices.DeleteFunc(slices.Clone(workspaces), func(tool workspace) bool {
		alternatives := strings.ReplaceAll(tool.marker, "}", ",") + ","
		return !strings.Contains(alternatives, "*,") && !strings.Contains(tool.marker, strings.TrimPrefix(extension, "."))
	})
}

// folderOf returns the folder that a file marks as the tool's, if it does. The repository's own is "".
func (w workspace) folderOf(file string) (dir string, found bool) {
	const maxMarkerDepth = 4
	start := len(file)
	for range min(maxMarkerDepth, strings.Count(w.marker, "/")+1) {
		start = strings.LastIndexByte(file[:start], '/')
		if doublestar.MatchUnvalidated(w.marker, file[start+1:]) {
			return file[:max(start, 0)], start > 0 || w.atTop
		}
		if start < 0 {
			break
		}
	}
	return "", false
}
