package setting

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/surface"
)

// IsTerraform reports whether the path is Terraform code, other than an example.
func IsTerraform(file string) bool {
	return strings.HasSuffix(file, ".tf") && !IsExample(file)
}

// IsExample reports whether the path is in a folder of examples, on which nobody depends.
func IsExample(file string) bool {
	return containsAny("/"+file, []string{"/examples/", "/example/", "/docs/"})
}

// Terraform returns a file's variables, outputs and versions, and as constants the plain
// values that it gives to resources and locals.
func Terraform(file *surface.File) ([]Setting, error) {
	if nestsTooDeeply(file.Content) {
		return nil, errTooDeep
	}
	parsed, problems := hclsyntax.ParseConfig(file.Content, file.Path, hcl.InitialPos)
	body, isBody := parsed.Body.(*hclsyntax.Body)
	if problems.HasErrors() || !isBody {
		return nil, describeProblem(problems)
	}
	r := terraformReader{file: file}
	for _, block := range body.Blocks {
		r.readBlock(block)
	}
	return r.settings, nil
}

func describeProblem(problems hcl.Diagnostics) error {
	if len(problems) == 0 || problems[0].Subject == nil {
		return problems
	}
	return fmt.Errorf("line %d: %s", problems[0].Subject.Start.Line, strings.ToLower(problems[0].Summary))
}

// nestsTooDeeply guards the library's parser, which recurses without a limit at each bracket and
// at each operator of a chain.
func nestsTooDeeply(content []byte) bool {
	const maxOperators = 20_000
	tokens, _ := hclsyntax.LexConfig(content, "", hcl.InitialPos)
	depth, operators := 0, 0
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOParen, hclsyntax.TokenOBrack, hclsyntax.TokenOBrace, hclsyntax.TokenTemplateInterp:
			depth++
		case hclsyntax.TokenCParen, hclsyntax.TokenCBrack, hclsyntax.TokenCBrace, hclsyntax.TokenTemplateSeqEnd:
			depth = max(depth-1, 0)
		case hclsyntax.TokenTemplateControl:
			depth++
			operators++
		case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenQuestion, hclsyntax.TokenStar:
			operators++
		}
		if depth > asset.MaxDepth || operators > maxOperators {
			return true
		}
	}
	return false
}

type terraformReader struct {
	file     *surface.File
	settings []Setting
}

func (r *terraformReader) readBlock(block *hclsyntax.Block) {
	name := strings.Join(block.Labels, ".")
	attributes := block.Body.Attributes
	description := r.valueOf(attributes["description"])
	switch block.Type {
	case "variable":
		s := Setting{Kind: TerraformVariable, Label: name, Description: description, Required: true}
		s.Secret = r.valueOf(attributes["sensitive"]) == "true"
		if value := attributes["default"]; value != nil {
			s.Default, s.Items, s.Required = r.text(value.Expr), r.items(value.Expr), false
		}
		r.add(block.TypeRange, s)
		// An object's type mostly changes by gaining an optional attribute, which alters nothing.
		if declared := r.valueOf(attributes["type"]); declared != "" && !strings.Contains(declared, "object") {
			r.add(block.TypeRange, Setting{Kind: Constant, Label: "var." + name + ".type", Default: declared})
		}
	case "output":
		r.add(block.TypeRange, Setting{Kind: TerraformOutput, Label: "output." + name, Description: description})
	case "terraform":
		r.readRequirements(block.Body)
	case "module":
		source := r.valueOf(attributes["source"])
		if !strings.HasPrefix(source, ".") {
			version := strings.TrimSpace(source + " " + r.valueOf(attributes["version"]))
			r.add(block.TypeRange, Setting{Kind: TerraformVersion, Label: "module." + name, Default: version})
		}
		delete(attributes, "source")
		delete(attributes, "version")
		r.readConstants("module."+name, block.Body)
	case "locals":
		r.readConstants("local", block.Body)
	case "resource":
		r.readConstants(name, block.Body)
	case "provider", "data":
		r.readConstants(block.Type+"."+name, block.Body)
	}
}

func (r *terraformReader) readRequirements(body *hclsyntax.Body) {
	if version := body.Attributes["required_version"]; version != nil {
		r.add(version.SrcRange, Setting{Kind: TerraformVersion, Label: version.Name, Default: r.valueOf(version)})
	}
	for _, block := range body.Blocks {
		if block.Type != "required_providers" {
			continue
		}
		for name, provider := range block.Body.Attributes {
			version := r.providerVersion(provider.Expr)
			r.add(provider.SrcRange, Setting{Kind: TerraformVersion, Label: "provider." + name, Default: version})
		}
	}
}

// providerVersion reads { version = "..." }, or the older form with the version alone.
func (r *terraformReader) providerVersion(requirement hclsyntax.Expression) string {
	object, isObject := requirement.(*hclsyntax.ObjectConsExpr)
	if !isObject {
		return r.text(requirement)
	}
	for _, item := range object.Items {
		if r.text(item.KeyExpr) == "version" {
			return r.text(item.ValueExpr)
		}
	}
	return ""
}

func (r *terraformReader) readConstants(prefix string, body *hclsyntax.Body) {
	for name, attribute := range body.Attributes {
		if len(attribute.Expr.Variables()) == 0 && name != "description" {
			s := Setting{Kind: Constant, Label: prefix + "." + name, Default: r.valueOf(attribute)}
			s.Items = r.items(attribute.Expr)
			r.add(attribute.SrcRange, s)
		}
	}
	for _, block := range body.Blocks {
		r.readConstants(prefix+"."+block.Type, block.Body)
	}
}

func (r *terraformReader) add(at hcl.Range, s Setting) {
	s.Place = surface.Place{File: r.file.Path, Line: at.Start.Line}
	s.Scope = path.Dir(r.file.Path)
	r.settings = append(r.settings, s)
}

func (r *terraformReader) valueOf(attribute *hclsyntax.Attribute) string {
	if attribute == nil {
		return ""
	}
	return r.text(attribute.Expr)
}

// text writes an expression on one line, in a form that does not depend on its layout.
func (r *terraformReader) text(expression hclsyntax.Expression) string {
	switch expression := expression.(type) {
	case *hclsyntax.TupleConsExpr:
		return "[" + strings.Join(r.items(expression), ", ") + "]"
	case *hclsyntax.ObjectConsExpr:
		var fields []string
		for _, item := range expression.Items {
			fields = append(fields, r.text(item.KeyExpr)+" = "+r.text(item.ValueExpr))
		}
		slices.Sort(fields)
		return "{" + strings.Join(fields, ", ") + "}"
	}
	return cmp.Or(unquote(oneLine(string(expression.Range().SliceBytes(r.file.Content)))), `""`)
}

func (r *terraformReader) items(expression hclsyntax.Expression) []string {
	tuple, isList := expression.(*hclsyntax.TupleConsExpr)
	if !isList {
		return nil
	}
	items := []string{}
	for _, item := range tuple.Exprs {
		items = append(items, r.text(item))
	}
	return items
}
