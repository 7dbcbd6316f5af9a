package coursetest

import (
	"bytes"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"

	"example.com/recount/internal/git/gittest"
)

// SSHHost serves repositories on loopback over ssh, with git upload-pack, to the holder of one key.
type SSHHost struct {
	// Host is HOST:PORT.
	Host string
	// Admits is whether the key is accepted.
	Admits atomic.Bool

	// folders holds each repository's by its path.
	folders sync.Map
}

// NewSSHHost starts a host, and sets the environment so that git's ssh
// knows it and has the key, and has none of the user's settings.
func NewSSHHost(t testing.TB) *SSHHost {
	t.Helper()
	if _, err := exec.LookPath("ssh"); err != nil {
		t.Skip("install ssh")
	}
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	// The host and the user have the same key, which does for a test.
	_, private, err := ed25519.GenerateKey(nil)
	check(err)
	signer, err := ssh.NewSignerFromKey(private)
	check(err)
	block, err := ssh.MarshalPrivateKey(private, "")
	check(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	t.Cleanup(func() { listener.Close() })
	host := &SSHHost{Host: listener.Addr().String()}

	key, known := filepath.Join(t.TempDir(), "key"), filepath.Join(t.TempDir(), "known_hosts")
	check(os.WriteFile(key, pem.EncodeToMemory(block), 0o600))
	check(os.WriteFile(known, []byte(knownhosts.Line([]string{host.Host}, signer.PublicKey())+"\n"), 0o600))
	t.Setenv("GIT_SSH_COMMAND",
		fmt.Sprintf("ssh -F none -i %q -o IdentitiesOnly=yes -o IdentityAgent=none -o UserKnownHostsFile=%q", key, known))

	config := &ssh.ServerConfig{PublicKeyCallback: func(_ ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
		if !host.Admits.Load() || !bytes.Equal(key.Marshal(), signer.PublicKey().Marshal()) {
			return nil, errors.New("unknown key")
		}
		return &ssh.Permissions{}, nil
	}}
	config.AddHostKey(signer)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go host.serve(conn, config)
		}
	}()
	return host
}

// Add serves repo at a path such as course/shop, and returns its URL.
func (h *SSHHost) Add(path string, repo *gittest.Repo) string {
	h.folders.Store("/"+path, repo.Dir)
	return "ssh://git@" + h.Host + "/" + path
}

func (h *SSHHost) serve(conn net.Conn, config *ssh.ServerConfig) {
	defer conn.Close()
	_, channels, requests, err := ssh.NewServerConn(conn, config)
	if err != nil {
		return
	}
	go ssh.DiscardRequests(requests)
	for opened := range channels {
		channel, requests, err := opened.Accept()
		if err != nil {
			return
		}
		for request := range requests {
			_ = request.Reply(request.Type == "exec", nil)
			if request.Type == "exec" {
				status := struct{ Code uint32 }{1}
				if h.uploadPack(channel, request.Payload) == nil {
					status.Code = 0
				}
				_, _ = channel.SendRequest("exit-status", false, ssh.Marshal(status))
				channel.Close()
			}
		}
	}
}

func (h *SSHHost) uploadPack(channel ssh.Channel, payload []byte) error {
	var request struct{ Command string }
	if err := ssh.Unmarshal(payload, &request); err != nil {
		return err
	}
	folder, found := h.folders.Load(strings.Trim(strings.TrimPrefix(request.Command, "git-upload-pack "), "'"))
	if !found {
		return errors.New("no such repository")
	}
	cmd := exec.Command("git", "upload-pack", folder.(string))
	cmd.Stdout, cmd.Stderr = channel, channel.Stderr()
	// With the channel as Stdin, Run would wait for the client to close it.
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	go func() {
		_, _ = io.Copy(stdin, channel)
		stdin.Close()
	}()
	return cmd.Run()
}
