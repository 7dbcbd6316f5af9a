package mention

import "strings"

// The words are English, Spanish, Portuguese, French and German.
var (
	byWords   = wordSet(`by por pelo pela par von`)
	withWords = wordSet(`with using via con com usando avec mit`)
	fromWords = wordSet(`from of de del do da von`)

	authorVerbs = wordSet(`written authored coauthored developed coded programmed escrito escrita desarrollado
		desarrollada desenvolvido desenvolvida programado écrit développé geschrieben entwickelt programmiert`)
	workVerbs = wordSet(`made done created built implemented contributed generated fixed debugged refactored hecho
		realizado creado generado feito feita criado gerado implementado fait réalisé créé généré erstellt generiert`)
	pairWords    = wordSet(`pair paired pairing programming together worked collaborated collaboration junto zusammen`)
	authorLabels = wordSet(`author authors autor autores auteur credit credits`)
	helpNouns    = wordSet(`help assistance aid support suggestion suggestions ayuda ajuda auxílio aide hilfe`)
	codeNouns    = wordSet(`code boilerplate snippet solution tests template comments docstrings copied adapted taken
		código`)

	// products are models and coding assistants. aiWords are also what games and chat programs are about.
	products = wordSet(`chatgpt gpt gpt3 gpt4 gpt4o gpt5 copilot claude gemini deepseek codex codeium windsurf
		perplexity grok tabnine`)
	aiWords   = wordSet(`ai llm genai ia ki`)
	helpVerbs = wordSet(`assisted assistance helped help wrote suggested`)
	askVerbs  = wordSet(`used asked thanks`)
	// fillers may stand before the name of an AI, and productParts after one that the project itself calls.
	fillers      = wordSet(`a an the la l github chat google openai generative`)
	productParts = wordSet(`api sdk key endpoint service response responses integration player players opponent`)
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
