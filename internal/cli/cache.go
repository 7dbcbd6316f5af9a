package cli

import (
	"cmp"
	"fmt"
	"io"
	"sync"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/report"
	"example.com/recount/internal/settings"
	"example.com/recount/internal/text"
)

func init() { register(newCacheCommand) }

type cacheReport struct {
	report.Header
	Folder     string      `json:"folder"`
	Bytes      int64       `json:"bytes"`
	LimitBytes int64       `json:"limit_bytes"`
	Results    cache.Usage `json:"results"`
	Clones     cache.Usage `json:"clones"`
	Answers    cache.Usage `json:"answers"`
}

func newCacheCommand(a *app) *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "cache",
		Short: "Show or clear the cache",
		Long: `Show where the cache is and what it holds.

RECOUNT_CACHE_DIR moves it. It is kept within RECOUNT_CACHE_SIZE: what was used
longest ago goes first, and a model's answers go last.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.showCache(format) },
	}
	addFormatFlag(cmd, &format, "text", "json")

	var keepAnswers bool
	clearCommand := &cobra.Command{
		Use:   "clear",
		Short: "Delete all that recount has cached, apart from clones that are in use",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return a.clearCache(keepAnswers) },
	}
	clearCommand.Flags().BoolVar(&keepAnswers, "keep-answers", false, "keep a model's answers, which were paid for")
	cmd.AddCommand(clearCommand)
	return cmd
}

func (a *app) showCache(format string) error {
	dir, dirErr := a.cacheDir()
	limit, limitErr := a.settings().CacheSize()
	if err := cmp.Or(dirErr, limitErr); err != nil {
		return err
	}
	contents := cache.Open(dir).Measure()
	shown := cacheReport{
		Header: report.NewHeader("cache"), Folder: dir, Bytes: contents.Bytes(), LimitBytes: limit,
		Results: contents[cache.Results], Clones: contents[cache.Clones], Answers: contents[cache.Answers],
	}
	return a.writeReport(func(w io.Writer) error {
		if format == "json" {
			return report.JSON(w, shown)
		}
		fmt.Fprintf(w, "%s: %s of at most %s\n", text.Printable(dir), byteSize(shown.Bytes), byteSize(limit))
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
		for _, class := range []cache.Class{cache.Results, cache.Clones, cache.Answers} {
			usage := contents[class]
			fmt.Fprintf(table, "%s\t%s\t  %s\n", byteSize(usage.Bytes), text.Number(usage.Count), class)
		}
		return table.Flush()
	})
}

func (a *app) clearCache(keepAnswers bool) error {
	dir, err := a.cacheDir()
	if err != nil {
		return err
	}
	classes := []cache.Class{cache.Results, cache.Clones}
	if !keepAnswers {
		classes = append(classes, cache.Answers)
	}
	if a.dryRun {
		return fmt.Errorf("--dry-run is for model requests; `recount cache` shows what %s holds", dir)
	}
	deleted, inUse, err := cache.Open(dir).Delete(classes...)
	fmt.Fprintf(a.stdout, "Deleted %s from %s\n", byteSize(deleted.Bytes()), text.Printable(dir))
	if inUse > 0 {
		a.notef("Kept %s that another run is using", text.Count(inUse, "clone"))
	}
	if err != nil {
		return fmt.Errorf("not all of the cache could be deleted: %w", err)
	}
	return nil
}

// keepTrimmed trims the cache once a minute, for a server or a long run, and once more at stop.
// It warns if the cache is too small, or cannot be written.
func (a *app) keepTrimmed(store *cache.Store) (stop func()) {
	limit, err := a.settings().CacheSize()
	if err != nil {
		a.warnf("the cache is not trimmed: %v", err)
		return func() {}
	}
	warnOfSize := sync.OnceFunc(func() {
		a.warnf("the cache is too small for one day's work, so some will be done again; raise %s from %s",
			settings.CacheSizeVariable, byteSize(limit))
	})
	warnOfFailure := sync.OnceFunc(func() {
		a.warnf("the cache could not be written, so some work will be done again (%v); "+
			"free some space, or set RECOUNT_CACHE_DIR to a folder that can be written", store.WriteFailure())
	})
	trim := func() {
		if tooSmall := store.Trim(limit); tooSmall {
			warnOfSize()
		}
		if store.WriteFailure() != nil {
			warnOfFailure()
		}
	}
	done := make(chan struct{})
	var trimming sync.WaitGroup
	trimming.Go(func() {
		ticks := time.Tick(time.Minute)
		for {
			select {
			case <-ticks:
				trim()
			case <-done:
				trim()
				return
			}
		}
	})
	return func() {
		close(done)
		trimming.Wait()
	}
}

func byteSize(bytes int64) string {
	return humanize.Bytes(uint64(bytes))
}
