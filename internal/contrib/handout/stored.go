package handout

import (
	"github.com/go-json-experiment/json"

	"example.com/recount/internal/contrib/history/graph"
)

// storedHoldings is how Holdings pass between the server's workers.
type storedHoldings struct {
	Heads string          `json:"heads"`
	Files []graph.NewFile `json:"files"`
}

// MarshalJSON implements json.Marshaler.
func (h Holdings) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedHoldings{Heads: h.heads, Files: h.files})
}

// UnmarshalJSON implements json.Unmarshaler.
func (h *Holdings) UnmarshalJSON(data []byte) error {
	var stored storedHoldings
	err := json.Unmarshal(data, &stored)
	h.heads, h.files = stored.Heads, stored.Files
	return err
}
