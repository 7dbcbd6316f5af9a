package controllers

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/surface/route/controllers/classes"
	"example.com/recount/internal/source/syntax"
)

var springSecurityWords = []string{"authorizeHttpRequests", "authorizeRequests", "authorizeExchange"}

// springChain is a security filter chain. Only the first chain that matches a request
// applies, and of its rules only the first that matches.
type springChain struct {
	order int
	// patterns is empty for a chain that takes every request.
	patterns []string
	rules    []springRule
}

type springRule struct {
	// method is empty for a rule about all methods.
	method   string
	patterns []string
	// guards is empty for permitAll.
	guards []string
}

func (p springProject) chains(file *classes.File) []springChain {
	var chains []springChain
	for _, class := range file.Classes {
		for _, method := range class.Methods {
			chain := p.chain(method.Node.Parent(), class)
			if len(chain.rules) == 0 {
				continue
			}
			for _, declaration := range []classes.Declaration{class.Declaration, method.Declaration} {
				annotation, _ := declaration.Annotation("Order")
				if order, err := strconv.Atoi(annotation.Argument(0, "value").Text()); err == nil {
					chain.order = order
				}
			}
			chains = append(chains, chain)
		}
	}
	return chains
}

func (p springProject) chain(method syntax.Node, class *classes.Class) springChain {
	chain := springChain{order: math.MaxInt}
	var matcher *springRule
	inRules := false
	for _, call := range classes.Calls(method) {
		switch call.Name {
		case "authorizeHttpRequests", "authorizeRequests", "authorizeExchange":
			inRules = true
		case "securityMatcher", "antMatcher", "requestMatchers", "antMatchers", "mvcMatchers", "pathMatchers":
			rule := p.matcher(call.Positional(), class)
			switch {
			case call.Name == "securityMatcher" || call.Name == "antMatcher" && !inRules:
				chain.patterns = append(chain.patterns, rule.patterns...)
			case call.Name != "antMatcher":
				matcher = &rule
			}
		case "anyRequest", "anyExchange":
			matcher = &springRule{patterns: []string{"/**"}}
		case "permitAll", "anonymous", "authenticated", "fullyAuthenticated", "rememberMe", "denyAll", "access",
			"hasRole", "hasAnyRole", "hasAuthority", "hasAnyAuthority", "hasIpAddress":
			if matcher != nil {
				matcher.guards = springGuards(call.Text())
				chain.rules = append(chain.rules, *matcher)
			}
			matcher = nil
		case "authorize":
			// In Kotlin's form, the last argument is the guard.
			if arguments := call.Positional(); len(arguments) > 1 {
				rule := p.matcher(arguments[:len(arguments)-1], class)
				rule.guards = springGuards(arguments[len(arguments)-1].Text())
				chain.rules = append(chain.rules, rule)
			}
		}
	}
	return chain
}

func springGuards(text string) []string {
	if text == "permitAll" || text == "anonymous" {
		return nil
	}
	return []string{text}
}

// matcher reads a method and patterns. A pattern that cannot be worked out matches nothing.
func (p springProject) matcher(arguments []syntax.Node, class *classes.Class) springRule {
	var rule springRule
	for _, argument := range arguments {
		name := strings.TrimPrefix(argument.Text(), "HttpMethod.")
		switch {
		case route.UpperCaseMethod().FindString(name) == name:
			rule.method = name
		case name == "anyRequest" || name == "anyExchange":
			rule.patterns = append(rule.patterns, "/**")
		default:
			rule.patterns = append(rule.patterns, p.Strings(class, argument)...)
		}
	}
	rule.patterns = route.OrOne(rule.patterns, "/**")
	return rule
}

// guards returns what the security configuration asks of a request.
func (a *springApplication) guards(method, path string) []string {
	path = strings.Trim(path, "/")
	matches := func(pattern string) bool {
		glob := templateParameter().ReplaceAllString(strings.Trim(pattern, "/"), "*")
		return pattern != route.UnknownPrefix && doublestar.MatchUnvalidated(glob, path)
	}
	for _, chain := range a.chains {
		if len(chain.patterns) > 0 && !slices.ContainsFunc(chain.patterns, matches) {
			continue
		}
		for _, rule := range chain.rules {
			if (rule.method == "" || rule.method == method) && slices.ContainsFunc(rule.patterns, matches) {
				return rule.guards
			}
		}
		return nil
	}
	return nil
}
