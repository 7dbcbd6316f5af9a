package git

import (
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Source is a repository to fetch from, and the credentials that it may be sent.
type Source struct {
	Remote
	// UsersCredentials lets git use its credential helpers and extra headers. These may
	// answer for any host, so it is only for an address that the user has configured.
	UsersCredentials bool
	// Token, if set, is sent as the password. Redirects are then not followed.
	Token string
}

// OpenTemporary makes an empty bare repository, which Close removes. sampleID is any
// id of the objects that it is to hold, and tells their hash function.
func OpenTemporary(ctx context.Context, sampleID string) (*Repo, error) {
	dir, err := os.MkdirTemp("", "recount-")
	if err != nil {
		return nil, err
	}
	repo := &Repo{
		Root: dir, GitDir: dir, Bare: true, sha256: len(sampleID) == 64,
		objectsDir: filepath.Join(dir, "objects"), indexFile: filepath.Join(dir, "index"),
		ctx: ctx, batches: newBatches(), scratchDir: dir, explicit: true,
	}
	repo.packs = repo.newPackStore()
	if err := repo.initBare(dir); err != nil {
		repo.Close()
		return nil, err
	}
	return repo, nil
}

func (r *Repo) initBare(dir string) error {
	format := "sha1"
	if r.sha256 {
		format = "sha256"
	}
	_, err := output(command(r.ctx, dir, "init", "--quiet", "--bare", "--template=", "--object-format="+format, "."))
	return err
}

// IsComplete reports whether the clone is neither shallow nor partial. Only then can a
// fetch rely on it for the objects that lie behind its branches.
func (r *Repo) IsComplete() bool {
	return !r.Shallow && !r.isPartial()
}

func (r *Repo) isPartial() bool {
	packs, _ := os.ReadDir(filepath.Join(r.objectsDir, "pack"))
	return slices.ContainsFunc(packs, func(pack os.DirEntry) bool { return filepath.Ext(pack.Name()) == ".promisor" })
}

// Fetch brings refs or commits from source, with their history, and returns their ids.
// The objects last until Close. The fetch runs in a repository of its own around the
// scratch objects, so this one gains no object, ref or FETCH_HEAD.
func (r *Repo) Fetch(source Source, wanted ...string) ([]string, error) {
	scratch, err := r.makeScratch()
	if err != nil {
		return nil, err
	}
	if err := r.initBare(scratch); err != nil {
		return nil, err
	}
	fetch := []string{
		"--git-dir=" + scratch, "fetch", "--progress", "--no-tags", "--no-recurse-submodules", "--", source.URL,
	}
	resolve := []string{"--git-dir=" + scratch, "rev-parse"}
	for i, name := range wanted {
		ref := "refs/fetched/" + strconv.Itoa(i)
		fetch = append(fetch, "+"+name+":"+ref)
		resolve = append(resolve, ref)
	}
	remote := source.Remote
	remote.NoRedirects = remote.NoRedirects || source.Token != ""
	// A hook's environment may name another folder for objects.
	remote.env = append(source.environment(), "GIT_OBJECT_DIRECTORY="+filepath.Join(scratch, "objects"))
	// Root is where an origin that is a relative path starts.
	if _, err := remote.run(r.ctx, r.Root, fetch...); err != nil {
		return nil, err
	}
	r.batches.stop()
	out, err := output(command(r.ctx, scratch, resolve...))
	return strings.Fields(string(out)), err
}

// environment holds the settings for credentials, since arguments are seen by other users.
func (s Source) environment() []string {
	if s.UsersCredentials {
		return nil
	}
	// A header that is set for the very address overrides those that are set more widely.
	header := "http." + s.URL + ".extraHeader"
	settings := [][2]string{{"credential.helper", ""}, {header, ""}}
	if s.Token != "" {
		// GitHub and GitLab take a token with any user name.
		login := base64.StdEncoding.EncodeToString([]byte("x-access-token:" + s.Token))
		settings = append(settings, [2]string{header, "Authorization: Basic " + login})
	}
	return append(configEnvironment(settings), "GIT_ASKPASS=")
}

// configEnvironment passes settings to git. Those that the caller passes in the same
// way, such as safe.directory, stay.
func configEnvironment(settings [][2]string) []string {
	first, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	env := []string{fmt.Sprintf("GIT_CONFIG_COUNT=%d", first+len(settings))}
	for i, setting := range settings {
		env = append(env,
			fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", first+i, setting[0]),
			fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", first+i, setting[1]))
	}
	return env
}
