package surfaces

import (
	"slices"
	"testing"

	"example.com/recount/internal/source/surface"
)

// describePermissions marks what is added with +, removed with -, modified with ~, and what
// widens with a final !.
func describePermissions(changes Changes) []string {
	var lines []string
	for _, c := range changes.Permissions {
		line := "~" + c.Latest().What
		if c.Before == nil {
			line = "+" + c.After.What
		} else if c.After == nil {
			line = "-" + c.Before.What
		}
		if c.Latest().Widens {
			line += "!"
		}
		lines = append(lines, line)
	}
	for range changes.Gaps[PermissionType] {
		lines = append(lines, "gap")
	}
	return slices.Sorted(slices.Values(lines))
}

func TestPermissions(t *testing.T) {
	const (
		manifest = "app/src/main/AndroidManifest.xml"
		workflow = ".github/workflows/test.yml"
		job      = "jobs:\n  build:\n    runs-on: linux\n"
	)
	cases := []struct {
		name, path, text string
		want             []string
	}{
		{"an app asks for more", manifest, `<manifest>«|<uses-permission android:name="android.permission.CAMERA"/>»
<uses-permission android:name="WRITE" «android:maxSdkVersion="28"|»/>
<application android:debuggable="«false|true»" «|android:usesCleartextTraffic="true"»>
<activity android:name=".Keeper" android:exported="«false|true»"/>
<service android:name=".Sync" android:exported="true" «android:permission="BIND"|»/>
<receiver android:name=".Boot">«|<intent-filter/>»</receiver></application></manifest>`, []string{
			"+CAMERA!", "~WRITE!", "+debuggable!", "+usesCleartextTraffic!", "+activity.Keeper!", "~service.Sync!",
			"+receiver.Boot!",
		}},
		{"an app asks for less", manifest, `<manifest><uses-permission android:name="A" «|tools:node="remove"»/>
<uses-permission android:name="B" «|android:maxSdkVersion="28"»/>
<activity android:name="«com.app|».Main" «|android:exported="true"»><intent-filter/></activity></manifest>`,
			[]string{"-A", "~B"}},
		{"a broken manifest", manifest, "<manifest>«</manifest>|»", []string{"gap"}},
		{"an open trigger and write-all", workflow,
			"on:\n  «pull_request:|pull_request_target:\npermissions: write-all»\n" + job,
			[]string{"-on.pull_request", "+on.pull_request_target!", "~permissions!"}},
		{"a harmless trigger", workflow, "on: «push|[push, schedule]»\n" + job, []string{"+on.schedule"}},
		{"permissions are first set", workflow, "on: push\n«|permissions:\n  contents: read\n»" + job,
			[]string{"-permissions", "+permissions.contents"}},
		{"permissions are dropped", workflow, "on: push\n«permissions: {}\n|»" + job, []string{"+permissions!"}},
		{"a scope moves to a job", workflow,
			"on: push\npermissions: «{issues: write}|{}»\n" + job + "«|    permissions: {issues: write}\n»",
			[]string{"-permissions.issues", "+jobs.build.permissions.issues"}},
		{"a job gives up its narrower block", workflow,
			"on: push\npermissions: {issues: write}\n" + job + "«    permissions: {}\n|»",
			[]string{"~permissions.issues!"}},
		{"a job is renamed", workflow, "on: push\njobs:\n  «a|b»:\n    permissions: {issues: write}\n",
			[]string{"-jobs.a.permissions.issues", "+jobs.b.permissions.issues"}},
		{"a new workflow", workflow, "«|on: push\n" + job + "»", []string{"+on.push", "+permissions"}},
		{"compose", "compose.yml", `services:
  web:
    image: web
    environment: {user: root}
«|    privileged: true
    network_mode: host
    user: "0:0"
    cap_add: [CAP_NET_ADMIN]
    volumes: ["/var/run/docker.sock:/var/run/docker.sock:ro", "./data:/data"]
»`, []string{"+web.privileged!", "+web.network_mode!", "+web.user!", "+web.cap_add.NET_ADMIN!", "+web.docker.sock!"}},
		{"Kubernetes, as a template", "chart/templates/pod.yaml", `kind: Pod
metadata:
  name: web
  {{- include "labels" . }}
spec:
  hostPID: «false|true»
  containers:
  - name: app
    image: {{ .Values.image }}
    securityContext:
      runAsUser: «1000|0»
      capabilities: {add: [«NET_RAW|SYS_ADMIN»], drop: [ALL]}
`, []string{
			"+Pod/web.hostPID!", "+Pod/web/app.runAsUser!", "+Pod/web/app.capabilities.add.SYS_ADMIN!",
			"-Pod/web/app.capabilities.add.NET_RAW",
		}},
		{"an image loses its user", "Dockerfile", "FROM a AS base\n«USER app\n|»FROM base\n", []string{"+USER!"}},
		{"root only while building", "Dockerfile", "FROM a\n«|USER root\nRUN x\n»USER app\n", nil},
		{"a new image", "Dockerfile", "«|FROM a\n»", []string{"+USER"}},
		{"an image becomes root", "Dockerfile", "FROM a\n«|USER root\n»", []string{"~USER!"}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			before, after := markedEdit(surface.Files{c.path: c.text})
			got := describePermissions(compareTrees(t, PermissionType, before, after, false))
			if want := slices.Sorted(slices.Values(c.want)); !slices.Equal(got, want) {
				t.Errorf("got  %q\nwant %q", got, want)
			}
		})
	}
}

func TestPermissionsFromHunksAreAGap(t *testing.T) {
	before, after := markedEdit(surface.Files{
		"compose.yml": "    privileged: «false|true»\n",
		"other.yml":   "size: «1|2»\n",
	})
	got := describePermissions(compareTrees(t, PermissionType, before, after, true))
	if !slices.Equal(got, []string{"gap"}) {
		t.Errorf("got %q, want one gap", got)
	}
}

// FuzzPermissions checks that no file makes a reader panic, and that a comment widens nothing.
func FuzzPermissions(f *testing.F) {
	paths := []string{"Dockerfile", "compose.yml", ".github/workflows/a.yml", "AndroidManifest.xml"}
	seeds := []string{"FROM a\nUSER 0", "services: {a: {user: root}}", "on: issues", "<a><domain>b</domain></a>"}
	for i, seed := range seeds {
		f.Add(uint8(i), seed)
	}
	f.Fuzz(func(t *testing.T, choice uint8, text string) {
		path := paths[int(choice)%len(paths)]
		before, after := surface.Files{path: text + "\n"}, surface.Files{path: text + "\n#\n"}
		changes := compareTrees(t, PermissionType, before, after, false)
		for _, change := range changes.Permissions {
			if change.Latest().Widens {
				t.Errorf("%s widens", change.Latest().What)
			}
		}
	})
}
