package contrib

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/secret"
)

func wordSet(words string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(words) {
			set[word] = true
		}
		return set
	})
}

var (
	// openers are the verbs and articles that a subject starts with, in English, Portuguese and Spanish.
	openers = wordSet(`add adds added adding implement implements implemented implementing create creates created creating
		build built make made write wrote introduce start started finish finished complete completed new initial basic the a an some my
		feat feature features fix fixes fixed fixing bugfix hotfix update updates updated updating improve improved chore wip
		adiciona adicionado adicionada adicionando adicionei adicao implementa implementado implementada implementando implementacao
		implementei cria criado criada criando criacao criei fazendo fiz feito nova novo de do da dos das o os as e
		ajuste ajustes ajusta ajustando arrumando arrumei corrige correcao correcoes corrigindo atualiza atualizando atualizacao
		agrega agregar agregado anade crea crear el la los las del`)
	// fillers say nothing about what was done.
	fillers = wordSet(`commit commits change changes changed file files via upload stuff things work more minor small final first last
		test tests testing tmp temp misc cleanup clean up refactor refactoring merge branch bug bugs issue patch done progress in on of for
		to and with code version project init main master dev develop development staging release stable trunk rewrite everything all
		front back frontend backend css html js teste testes mudanca mudancas alteracao alteracoes arquivo arquivos coisas
		projeto inicial primeiro versao finais no na em para com cambios`)
	// commonNames are file and folder names that every project has.
	commonNames = wordSet(`index main app application init mod lib src source util utils helper helpers common core base view views
		model models url urls route routes router routing page pages layout server api admin forms settings config types constants
		style styles global globals css js static script scripts test tests spec controller controllers service services component
		components templates module handler handlers conftest internal pkg cmd java py tsx ts`)
	// mailboxNames start many people's addresses, and name none of them.
	mailboxNames = wordSet("contact contato contacto hello info mail email code commits work support office noreply oss opensource")
	particles    = wordSet("de da do das dos del der den van von bin ibn the and of com")
)

// splitWords cuts a name at punctuation and where lower case turns to upper.
func splitWords(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func tellingWords(name string) []string {
	return slices.DeleteFunc(splitWords(name), func(word string) bool { return len(word) < 2 || commonNames()[word] })
}

func stemOf(file string) string {
	name := path.Base(file)
	return strings.TrimSuffix(name, path.Ext(name))
}

func isCommonName(file string) bool {
	return len(tellingWords(stemOf(file))) == 0
}

// topicOf returns what a file is about by its name: "login" for login.css,
// test_login.py and login/index.tsx.
func topicOf(file string) string {
	for name := path.Join(path.Dir(file), stemOf(file)); name != "." && name != "/"; name = path.Dir(name) {
		if words := tellingWords(path.Base(name)); len(words) > 0 {
			return strings.Join(words, " ")
		}
	}
	if folder := path.Base(path.Dir(file)); folder != "." && slices.Contains([]string{"index", "__init__", "mod", "page"}, stemOf(file)) {
		return strings.ToLower(folder)
	}
	return cmp.Or(strings.Join(splitWords(stemOf(file)), " "), path.Base(file))
}

// labeller turns subjects and branch names into names of features. One that
// mentions a person is never used: it may name a feature, but not its author.
type labeller struct {
	people   *pseudonyms
	branches map[string]string
}

func newLabeller(members []*member, roster *Roster) *labeller {
	var names [][]string
	for _, m := range members {
		if m.machine == "" {
			names = append(names, m.spellings())
		}
	}
	return &labeller{people: newPseudonyms(names, roster), branches: map[string]string{}}
}

// These are apart because a pattern that is not anchored is tried at every byte.
var (
	subjectPrefix = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:\w+(?:\([^)]*\))?!?:|[\[(][^\])]*[\])]:?|[A-Z]+-\d+:?)\s*`)
	})
	issueNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`#\d+\)?`) })
)

func (l *labeller) fromSubject(subject string) string {
	if strings.HasPrefix(subject, "Merge ") || strings.HasPrefix(subject, "Revert ") || isMasked(subject) {
		return ""
	}
	subject = strings.Trim(subject, "`\"' ")
	if strings.ContainsAny(subject, ":[(") || ticketPrefix(subject) {
		subject = subject[len(subjectPrefix().FindString(subject)):]
	}
	pieces := issueNumber().Split(subject, -1)
	for i, piece := range pieces[:max(len(pieces)-1, 0)] {
		pieces[i] = strings.TrimRight(strings.TrimSuffix(piece, "("), " ")
	}
	subject = strings.Join(pieces, "")
	for _, end := range []string{", ", "; ", ". ", " - ", " ("} {
		subject, _, _ = strings.Cut(subject, end)
	}
	return l.label(strings.Fields(strings.TrimRight(subject, ".!:")))
}

// isMasked reports whether a subject or a branch's name held a secret.
func isMasked(s string) bool {
	return strings.Contains(s, secret.Placeholder) || strings.Contains(s, "***")
}

func ticketPrefix(subject string) bool {
	project, _, found := strings.Cut(subject, "-")
	return found && project == strings.ToUpper(project)
}

func (l *labeller) fromBranch(branch string) string {
	label, known := l.branches[branch]
	if !known && !isMasked(branch) {
		label = l.label(slices.DeleteFunc(splitWords(path.Base(branch)), func(word string) bool { return strings.Trim(word, "0123456789x") == "" }))
		l.branches[branch] = label
	}
	return label
}

func (l *labeller) label(words []string) string {
	const mostWords = 8
	for len(words) > 0 && (openers()[history.Fold(words[0])] || !strings.ContainsFunc(words[0], unicode.IsLetter)) {
		words = words[1:]
	}
	telling := slices.ContainsFunc(words, func(word string) bool {
		word = strings.TrimRight(history.Fold(word), "0123456789")
		return !openers()[word] && !fillers()[word] && utf8.RuneCountInString(word) > 2 && strings.ContainsFunc(word, unicode.IsLetter)
	})
	// Words about git or about files say how the work was handled, not what it is.
	telling = telling && !slices.ContainsFunc(words, func(word string) bool {
		word = strings.TrimRight(strings.ToLower(word), "0123456789")
		return strings.Contains(word, ".") || slices.Contains([]string{"merge", "pull", "rebase", "revert", "conflict", "conflicts", "conflito", "conflitos"}, word)
	})
	label := strings.Join(words, " ")
	if !telling || len(words) > mostWords || len(label) > 80 || l.people.mask(label) != label {
		return ""
	}
	// "Password recovery" and "password recovery" are one feature; "API keys" keeps its capitals.
	if first, size := utf8.DecodeRuneInString(label); !strings.ContainsFunc(words[0][size:], unicode.IsUpper) {
		label = string(unicode.ToLower(first)) + label[size:]
	}
	return label
}
