package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/course/server"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
)

func init() { register(newServeCommand) }

type serveOptions struct {
	listen  string
	folders []string
	config  server.Config
}

func newServeCommand(a *app) *cobra.Command {
	var o serveOptions
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Keep a course's contribution reports current, and let students answer",
		Long: `serve runs a web server with the pages of contrib, forms to set up courses, and a
JSON API. It refreshes reports on a schedule and on a push webhook, and gives each
team a link at which its students can answer their summaries.

The instructor's token is printed at the first start. Set RECOUNT_TOKEN to choose
it yourself. Repositories are fetched with the git credentials of whoever runs it.`,
		Example: `  recount serve
  recount serve --url https://recount.example.edu --allow-host git.example.edu`,
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("data") {
				o.config.Database = databaseURL(o.config.Database)
			}
			return a.serve(o)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.listen, "listen", "127.0.0.1:8040", "listen at `HOST:PORT`")
	flags.StringVar(&o.config.DataDir, "data", "recount-data", "keep the database in `DIR`")
	flags.StringVar(&o.config.Database, "database", "", databaseHelp)
	flags.StringVar(&o.config.URL, "url", "", "the `URL` at which others reach the server, for links")
	o.addPolicyFlags(cmd)
	flags.DurationVar(&o.config.PushDelay, "push-delay", time.Minute,
		"after a push, wait this long for more before a run")
	flags.BoolVar(&o.config.NewToken, "new-token", false, "replace the instructor's token, and sign everyone out")
	_ = cmd.MarkFlagDirname("data")
	cmd.MarkFlagsMutuallyExclusive("data", "database")
	cmd.AddCommand(newCopyCommand(a), newWorkerCommand(a))
	return cmd
}

func (o *serveOptions) addPolicyFlags(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&o.config.Policy.Hosts, "allow-host", []string{"github.com", "gitlab.com"},
		"fetch only from these `HOSTS`")
	cmd.Flags().StringArrayVar(&o.folders, "allow-folder", nil, "also read repositories under `DIR`")
	_ = cmd.MarkFlagDirname("allow-folder")
}

func (a *app) serve(o serveOptions) error {
	config, err := a.serverConfig(o)
	if err != nil {
		return err
	}
	if err := git.RefuseCommittedLinks(a.ctx, config.DataDir); err != nil {
		return fmt.Errorf("--data: %w", err)
	}
	var cleanup func()
	if config.ClonesDir, cleanup, err = a.clonesDir(); err != nil {
		return err
	}
	defer cleanup()
	// Listen first: a new token is shown only once, and would be lost if the port were in use.
	listener, err := net.Listen("tcp", o.listen)
	if err != nil {
		return fmt.Errorf("--listen %s: %w; give a free port, such as 127.0.0.1:8041", o.listen, errors.Unwrap(err))
	}
	defer listener.Close()
	s, err := server.Open(a.ctx, config)
	if err != nil {
		return err
	}
	defer s.Close()

	fmt.Fprintf(a.stdout, "Listening on http://%s, with data in %s\n", listener.Addr(), s.Location())
	if token := s.NewToken(); token != "" {
		fmt.Fprintf(a.stdout, "Instructor's token: %s\nKeep it: it is not shown again. --new-token replaces it.\n", token)
	}
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() && !strings.HasPrefix(config.URL, "https:") {
		a.warnf("tokens and links cross the network in the clear; put an https proxy in front, and name it with --url")
	}
	return s.Serve(a.ctx, listener)
}

func (a *app) serverConfig(o serveOptions) (server.Config, error) {
	config := o.config
	config.Token = a.setting("RECOUNT_TOKEN")
	switch {
	case a.dryRun:
		return config, errors.New("serve has no --dry-run; " +
			"preview a course's requests with: recount contrib --teams FILE --dry-run")
	case config.Token != "" && config.NewToken:
		return config, errors.New("RECOUNT_TOKEN is set, so change that instead of using --new-token")
	case config.Token != "" && len(config.Token) < server.MinTokenLength:
		return config, fmt.Errorf("RECOUNT_TOKEN must have at least %d characters; unset it to have one made",
			server.MinTokenLength)
	case config.PushDelay < 0:
		return config, errors.New("--push-delay cannot be negative")
	}
	config.URL = strings.TrimSuffix(config.URL, "/")
	if config.URL != "" {
		parsed, err := url.Parse(config.URL)
		if err != nil || parsed.Host == "" || config.URL != "https://"+parsed.Host && config.URL != "http://"+parsed.Host {
			return config, fmt.Errorf("--url %s: give a scheme and a host with no path, such as https://recount.example.edu",
				config.URL)
		}
	}
	for _, host := range config.Policy.Hosts {
		if host == "" || strings.ContainsAny(host, "/@* ") {
			return config, fmt.Errorf("--allow-host %q: give a host's name alone, such as git.example.edu, or HOST:PORT", host)
		}
	}
	for _, folder := range o.folders {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return config, fmt.Errorf("--allow-folder %s: there is no such folder", folder)
		}
		config.Policy.Folders = append(config.Policy.Folders, realPath(folder))
	}
	model, err := a.model()
	config.NewModel = func(store *cache.Store) *llm.Client {
		if model == nil {
			return nil
		}
		return llm.New(model.Settings(), store)
	}
	config.Cache = a.cache()
	config.Now = time.Now
	config.Log = slog.New(slog.NewTextHandler(a.stderr, nil))
	return config, err
}
