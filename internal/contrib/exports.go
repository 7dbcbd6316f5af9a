package contrib

import (
	"bytes"
	"fmt"
	"io"
)

// Tables returns the CSV files of --output-dir by name.
func Tables(r *Report) (map[string][]byte, error) {
	files := map[string][]byte{}
	for name, write := range map[string]func(io.Writer, *Report) error{
		"functionality.csv": writeFunctionality, "contribution.csv": writeContribution, "people.csv": writePeople,
	} {
		var out bytes.Buffer
		if err := write(&out, r); err != nil {
			return nil, fmt.Errorf("writing %s: %w", name, err)
		}
		files[name] = out.Bytes()
	}
	return files, nil
}

// Explain words the Reason of an Excluded file or of work that is NotCounted.
func Explain(reason string) string {
	return capitalized(explain(reason))
}
