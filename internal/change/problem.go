package change

// ProblemKind is a way in which a catalog file is broken. It serves as the id
// of a rule.
type ProblemKind string

// The kinds of problem.
const (
	ParseError    ProblemKind = "parse-error"
	DuplicateKey  ProblemKind = "duplicate-key"
	DuplicateName ProblemKind = "duplicate-name"
	UnnamedAsset  ProblemKind = "unnamed-asset"
	HiddenAssets  ProblemKind = "hidden-assets"
)

// Problem is something that keeps a catalog from being read as its author meant.
type Problem struct {
	Kind ProblemKind `json:"kind"`
	// Type and Name are the asset's, or else "file" and the path.
	Type    string `json:"type"`
	Name    string `json:"name"`
	Scope   string `json:"scope,omitempty"`
	Field   string `json:"field,omitempty"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	// Existing is true when the base had it too.
	Existing bool `json:"existing"`
}
