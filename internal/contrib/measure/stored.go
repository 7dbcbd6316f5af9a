package measure

import (
	"io"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/history/codec"
	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/git"
)

const cacheKind = "measures"

// loadMetrics returns those of the last run, or none.
func loadMetrics(store *cache.Store, repo *git.Repo) map[string]Metrics {
	metrics := map[string]Metrics{}
	stored, _ := store.GetVersion(cacheKind, cache.Key(repo.GitDir), graph.BuildKey())
	if !codec.Decode(stored, func(c *codec.Codec) { codeMetrics(c, metrics) }) {
		return nil
	}
	return metrics
}

func saveMetrics(store *cache.Store, repo *git.Repo, metrics map[string]Metrics) {
	store.WriteVersion(cacheKind, cache.Key(repo.GitDir), graph.BuildKey(), func(w io.Writer) error {
		return codec.Write(w, func(c *codec.Codec) { codeMetrics(c, metrics) })
	})
}

func codeMetrics(c *codec.Codec, metrics map[string]Metrics) {
	codec.Map(c, metrics, func(path *string, m *Metrics) {
		for _, s := range []*string{path, &m.Blob, &m.Kind, &m.Problem} {
			c.String(s)
		}
		for _, n := range []*int{&m.Bytes, &m.Lines, &m.Complexity, &m.HTMLTags} {
			codec.Number(c, n)
		}
		for i := range codec.List(c, &m.Functions) {
			function := &m.Functions[i]
			c.String(&function.Name)
			codec.Number(c, &function.First)
			codec.Number(c, &function.Last)
			codec.Number(c, &function.Complexity)
		}
		for i := range codec.List(c, &m.Parts) {
			part := &m.Parts[i]
			codec.Number(c, &part.Kind)
			c.String(&part.Name)
			codec.Number(c, &part.First)
			codec.Number(c, &part.Last)
		}
	})
}
