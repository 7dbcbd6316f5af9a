package narrate

import (
	"regexp"
	"strings"
	"sync"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/wordlist"
)

// The words that a model's statements are checked with, in English, Portuguese
// and Spanish, folded.

//nolint:misspell // not all of them are English
var (
	// neutralWords may be said of any work, and claim nothing about it.
	neutralWords = wordlist.New(`
		a an the this that these those their his her its it they them he she is are was were be been being has
		have had did does do also mainly mostly primarily largely chiefly partly then later still yet first next
		finally some several few various other further more additional both each such so well together along plus
		which where when who whose how what can could will now there here below above one person team work works
		worked working went go goes effort time part parts piece focus focused centered centred contribution
		contributions contributed add adds added adding addition additions build builds built building create
		creates created creating make makes made making write writes wrote written implement implements
		implemented implementing implementation develop developed developing development set sets up setup put
		introduced update updates updated updating edit edits edited change changes changed adjusted adjustments
		tweaked tweaks extended expanded improved refined fix fixes fixed handle handles handled handling support
		supports supported supporting provide provides provided let lets letting allow allows allowing enable
		enables enabled enabling use uses used cover covers covered covering deliver delivered related basic
		simple small smaller minor brief short moderate main largest larger new initial existing remaining remains
		remain file files line lines commit commits credited project user users area areas all most much many same
		own single early earlier original previous after before only limited longer applied applying removed moved
		switched upgraded bumped connected show shows showing shown displaying tweak started finished drafted
		touched o os as um uma uns umas seu sua seus suas que foi foram tambem principalmente sobretudo alguns
		algumas outros outras mais equipe trabalho trabalhou adicionou criou fez escreveu implementou desenvolveu
		construiu atualizou ajustou alterou corrigiu contribuiu concentrou permite permitindo pequeno pequena
		pequenos pequenas ajustes alteracoes arquivo arquivos linha linhas projeto usuario usuarios todo toda
		depois antes ainda alem parte trecho maior menor onde se ha incluiu novo nova el la los las un una unos
		unas su sus fue tambien equipo trabajo anadio agrego creo hizo escribio implemento desarrollo construyo
		actualizo pequenos cambios archivo archivos linea lineas proyecto despues luego aun ademas mayor donde
		nuevo nueva`)
	// softwareWords may be said of any code, and name no feature.
	softwareWords = wordlist.New(`
		code logic feature features functionality function functions product app application system module modules
		flow step steps page pages screen screens view views form forms layout component components section
		sections helper helpers option options version versions configuration settings dependency dependencies
		library bug bugs error errors management managing route routes field fields button buttons template
		templates web site website interface codigo funcionalidade funcionalidades pagina paginas tela telas
		formulario componente componentes versao configuracao dependencia dependencias erro erros funcionalidad
		pantalla pantallas configuracion`)
	// listedLanguages are the names of those that these lists cover.
	listedLanguages = wordlist.New("english ingles en portuguese portugues pt spanish espanol castellano es")
	// prepositions tie a thing to the work without saying that it was built.
	prepositions = wordlist.New(`
		of to for from with in into on at by as about through via against across within using between around de do
		da dos das para com em no na nos nas por pelo pela ao del con en al sobre`)
	// conjunctions start another clause.
	conjunctions = wordlist.New(`
		and but while although though whereas because since including or e mas enquanto embora porque incluindo y
		pero mientras aunque incluyendo`)
	// proseWords may be said of documentation and comments.
	proseWords = wordlist.New(`
		documentation docs document documented documenting readme comment comments commented note notes
		instructions description described mentioned explained explaining guide text wording section documentacao
		documentou comentarios instrucoes documentacion documento instrucciones`)
	unmergedWords = wordlist.New(`
		unmerged merged not branch branches default mesclado mesclada mescladas nao fusionado fusionada rama`)
	replacedWords = wordlist.New(`
		replaced almost teammate teammates substituido substituida substituidas colegas reemplazado reemplazada
		companeros`)

	// magnitudeWords need substantial work.
	magnitudeWords = wordlist.New(`
		major significant significantly substantial substantially extensive extensively comprehensive
		comprehensively huge massive vast numerous overhauled overhaul rewrote rewritten rebuilt redesigned
		significativo significativa substancial extenso extensa abrangente enorme reescreveu reescribio`)
	// judgingWords praise, blame, grade or compare. They pass only as words of the
	// code itself, since a team may well build a gradebook.
	judgingWords = wordlist.New(`
		impressive outstanding excellent exceptional brilliant superb remarkable exemplary talented skilled
		diligent strongest weakest architected spearheaded singlehandedly handedly poor poorly sloppy careless
		neglected inadequate disappointing unacceptable suspicious suspiciously dishonest fraud fraudulent cheat
		cheated cheating plagiarism plagiarised plagiarized copied stole stolen faked fabricated freeloader
		freeloaded slacked slacker chatgpt copilot misconduct penalised penalized grade graded grades teammate
		teammates excelente liderou lidero plagio plagiou copiou preguicoso perezoso calificacion colegas
		companeros`)
	// evaluativeWords do the same when they are said of people's work, and are harmless when said of a file.
	evaluativeWords = wordlist.New(`
		robust crucial essential critical vital entire entirely whole sophisticated thorough best worst led leader
		carried alone solely lazy lazily barely hardly nothing never failed insufficient suspect penalty marks
		score scored rating rated merits earned earns should recommend recommended apparently probably likely
		seems percent percentage half third thirds quarter quarters majority twice than others everyone everybody
		nobody hundred hundreds thousand thousands dozen dozens robusto robusta essencial esencial fundamental
		sozinho sozinha inteiro inteira copio nada nunca nota metade mitad maioria mayoria porcento ninguem nadie
		deveria deberia`)
	// quantities are units of work. A figure before one must be one that was measured.
	quantities = wordlist.New(`
		line lines loc commit commits file files function functions feature features hour hours day days week
		weeks point points linha linhas linea lineas arquivos archivos horas dias pontos puntos`)
)

// styleWords are what any style sheet shows.
//
//nolint:misspell // both spellings
const styleWords = "style appearance look visual design theme colour color responsive " +
	"estilo aparencia tema apariencia diseno"

// forbiddenPattern matches what no code can be evidence for.
var forbiddenPattern = sync.OnceValue(func() *regexp.Regexp {
	phrases := []string{
		// A grade.
		`deserves?|merece[mn]?|full marks|(top|best|highest|failing|passing) (grade|mark)|grade of`,
		`(grade|nota|score|mark):? +([a-f]|\d+)\b|\d+ *(/|out of) *(5|10|20|100)\b`,
		// An accusation.
		`free.?rid|stack ?overflow|ai.(generated|written)|(by|with|using) (an )?ai\b|took credit`,
		// A share of the team's work.
		`per cent|por cento|por ciento|(most|all|much|bulk|rest) of the (code|project|team|app)`,
		`the (only|top|main|primary|sole) (contributor|author|developer)|did (most|all|little|not|no)\b|didn.t`,
		// A remark on other people.
		`(one|two|some|several|other|single|few|every) (team )?(member|contributor|developer)`,
		`(one|single) (student|person) (did|wrote|made|built)`,
	}
	const link = `://|www\.`
	return regexp.MustCompile(`(?i)\b(` + strings.Join(phrases, "|") + `)|` + link)
})

// area is a part of a product.
type area struct {
	// sure holds the kinds of file that belong to it, and possible those that may.
	sure, possible []string
}

const areaTests = "tests"

// areaWords holds the areas by the words for them.
var areaWords = sync.OnceValue(func() map[string]area {
	server := []string{contrib.RoleBackend, contrib.RoleData, contrib.RoleSecurity}
	code := append([]string{contrib.RoleFrontend, areaTests}, server...)
	areas := map[string]area{}
	for words, named := range map[string]area{
		"backend server servidor":       {sure: server},
		"api endpoint endpoints":        {server, code},
		"frontend ui":                   {sure: []string{contrib.RoleFrontend}},
		"database sql migrations banco": {[]string{contrib.RoleData}, server},
		"security authentication seguranca autenticacao seguridad":  {[]string{contrib.RoleSecurity}, code},
		"deployment infrastructure devops ci docker infraestrutura": {[]string{contrib.RoleDevOps}, server},
		"tests testing testes pruebas":                              {[]string{areaTests}, code},
		"architecture arquitetura arquitectura codebase":            {},
	} {
		for word := range strings.FieldsSeq(words) {
			areas[word] = named
		}
	}
	return areas
})
