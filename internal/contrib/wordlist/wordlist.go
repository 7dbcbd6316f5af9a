// Package wordlist holds the lists of everyday words that several of contrib's
// packages consult. They cover English, Portuguese and Spanish, in lower case
// and without accents.
package wordlist

import (
	"strings"
	"sync"
)

// List is a set of words. It is built on first use, to keep start-up fast.
type List func() map[string]bool

// New makes a list of words that are separated by white space.
func New(words string) List {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(words) {
			set[word] = true
		}
		return set
	})
}

// Has reports whether word is in the list.
func (l List) Has(word string) bool {
	return l()[word]
}

var (
	// SubjectOpeners are the verbs and articles that a commit's subject starts with.
	SubjectOpeners = New(`
		add adds added adding implement implements implemented implementing create creates created creating build
		built make made write wrote introduce start started finish finished complete completed new initial basic
		the a an some my feat feature features fix fixes fixed fixing bugfix hotfix update updates updated
		updating improve improved chore wip adiciona adicionado adicionada adicionando adicionei adicao implementa
		implementado implementada implementando implementacao implementei cria criado criada criando criacao criei
		fazendo fiz feito nova novo de do da dos das o os as e ajuste ajustes ajusta ajustando arrumando arrumei
		corrige correcao correcoes corrigindo atualiza atualizando atualizacao agrega agregar agregado anade crea
		crear el la los las del`)
	// Fillers say nothing about what was done.
	Fillers = New(`
		commit commits change changes changed file files via upload stuff things work more minor small final first
		last test tests testing tmp temp misc cleanup clean up refactor refactoring merge branch bug bugs issue
		patch done progress in on of for to and with code version project init main master dev develop development
		staging release stable trunk rewrite everything all front back frontend backend css html js teste testes
		mudanca mudancas alteracao alteracoes arquivo arquivos coisas projeto inicial primeiro versao finais no na
		em para com cambios`)
	// GenericNames are file and folder names that every project has.
	GenericNames = New(`
		index main app application init mod lib src source util utils helper helpers common core base view views
		model models url urls route routes router routing page pages layout server api admin forms settings config
		types constants style styles global globals css js static script scripts test tests spec controller
		controllers service services component components templates module handler handlers conftest internal pkg
		cmd java py tsx ts`)
	// Mailboxes start many people's addresses, and name none of them.
	Mailboxes = New(`
		contact contato contacto hello info mail email code commits work support office noreply oss opensource`)
)
