package mention

import "example.com/recount/internal/contrib/wordlist"

// The words are English, Spanish, Portuguese, French and German.
var (
	byWords   = wordlist.New(`by por pelo pela par von`)
	withWords = wordlist.New(`with using via con com usando avec mit`)
	fromWords = wordlist.New(`from of de del do da von`)

	authorVerbs = wordlist.New(`written authored coauthored developed coded programmed escrito escrita desarrollado
		desarrollada desenvolvido desenvolvida programado écrit développé geschrieben entwickelt programmiert`)
	workVerbs = wordlist.New(`made done created built implemented contributed generated fixed debugged refactored hecho
		realizado creado generado feito feita criado gerado implementado fait réalisé créé généré erstellt generiert`)
	pairWords = wordlist.New(`pair paired pairing programming together worked collaborated collaboration
		junto zusammen`)
	authorLabels = wordlist.New(`author authors autor autores auteur credit credits`)
	helpNouns    = wordlist.New(`help assistance aid support suggestion suggestions ayuda ajuda auxílio aide hilfe`)
	codeNouns    = wordlist.New(`code boilerplate snippet solution tests template comments docstrings copied adapted taken
		código`)

	// products are models and coding assistants. aiWords are also what games and chat programs are about.
	products = wordlist.New(`chatgpt gpt gpt3 gpt4 gpt4o gpt5 copilot claude gemini deepseek codex codeium windsurf
		perplexity grok tabnine`)
	aiWords   = wordlist.New(`ai llm genai ia ki`)
	helpVerbs = wordlist.New(`assisted assistance helped help wrote suggested`)
	askVerbs  = wordlist.New(`used asked thanks`)
	// fillers may stand before the name of an AI, and productParts after one that the project itself calls.
	fillers      = wordlist.New(`a an the la l github chat google openai generative`)
	productParts = wordlist.New(`api sdk key endpoint service response responses integration player players opponent`)
)
