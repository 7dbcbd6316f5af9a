package identity

import (
	"slices"
	"strings"

	"example.com/recount/internal/text"

	"example.com/recount/internal/contrib/wordlist"
)

// The kinds of Person that are not human.
const (
	Bot = "bot"
	AI  = "ai"
)

var (
	agentEmails = wordlist.New(`noreply@anthropic.com claude@anthropic.com noreply@openai.com codex@openai.com
		copilot@github.com cursoragent@cursor.com noreply@aider.chat aider@aider.chat openhands@all-hands.dev
		amp@ampcode.com agent@warp.dev noreply@opencode.ai junie@jetbrains.com`)
	agentNames = wordlist.New(`copilot githubcopilot chatgpt claudecode cursoragent geminicli`)
	// agentApps are accounts that stand for an agent only when they are marked [bot].
	agentApps = wordlist.New(`claude copilot-swe-agent cursor devin-ai-integration google-labs-jules gemini-code-assist
		gpt-engineer-app lovable-dev v0 chatgpt-codex-connector coderabbitai`)

	botEmails = wordlist.New(`action@github.com actions@github.com github-actions@github.com support@dependabot.com`)
	botNames  = wordlist.New(`dependabot githubactions githubaction githubclassroom renovatebot imgbotapp
		gitlabci travisci`)

	// A runner's name has one of runnerWords, and else only toolWords.
	runnerWords = wordlist.New(`ci cicd runner workflow workflows pipeline pipelines actions action gha jenkins circleci
		autograder automation automated buildbot teamcity appveyor buildkite netlify vercel documenter`)
	toolWords = wordlist.New(`github gh gitlab bitbucket azure devops circle drone quarto cd build builder builds deploy
		deployment publish publisher release pages docs auto bot user service server agent from by the pre commit jl`)
	// tokenMailbox is that of a GitLab project's or group's access token.
	tokenMailbox = text.LazyRegexp(`^(project|group)_?\d+_bot`)
)

// machineKind returns Bot, AI or "". It goes by accounts, never by a first name alone.
func machineKind(who Signature) string {
	name := strings.ToLower(who.Name)
	email := strings.ToLower(who.Email)
	switch {
	case isAgent(name, email):
		return AI
	case isBot(name, email):
		return Bot
	}
	return ""
}

func isAgent(name, email string) bool {
	login, _ := Login(email)
	account := strings.TrimSuffix(login, "[bot]")
	switch {
	case agentEmails.Has(email), agentNames.Has(compact(name)), account == "copilot":
		return true
	case strings.HasPrefix(name, "claude") && strings.HasPrefix(email, "noreply@"):
		return true
	}
	return agentApps.Has(account) && hasBotMark(name, email)
}

func isBot(name, email string) bool {
	login, _ := Login(email)
	switch {
	case hasBotMark(name, email), botEmails.Has(email), botNames.Has(compact(name)), isRunner(name, email):
		return true
	case strings.HasSuffix(name, "-bot"), strings.HasSuffix(login, "-bot"), strings.HasPrefix(email, "bot@"):
		return true
	}
	// Bot is also a surname. Such a person's address tends to hold their first name.
	local, _, _ := strings.Cut(email, "@")
	return strings.HasSuffix(name, " bot") && strings.HasSuffix(local, "bot") && !strings.Contains(email, Words(name)[0])
}

// isRunner recognises a CI job by how it calls itself. One word, such as Jenkins, may be
// a surname, so it takes two, or one in both the name and the mailbox.
func isRunner(name, email string) bool {
	mailbox, _ := splitEmail(email)
	inName, inMailbox := runnerWordsIn(name), runnerWordsIn(mailbox)
	return inName > 1 || inName > 0 && inMailbox > 0 && campusLogin(email) == "" ||
		inMailbox > 1 && writtenName(name) == nil || tokenMailbox().MatchString(mailbox)
}

// runnerWordsIn counts the words of a runner's name. It is 0 for any other name.
func runnerWordsIn(name string) int {
	words := Words(name)
	isForeign := func(word string) bool { return !runnerWords.Has(word) && !toolWords.Has(word) }
	isRunners := func(word string) bool { return runnerWords.Has(word) }
	if slices.ContainsFunc(words, isForeign) || !slices.ContainsFunc(words, isRunners) {
		return 0
	}
	return len(words)
}

func hasBotMark(name, email string) bool {
	return strings.Contains(name, "[bot]") || strings.Contains(email, "[bot]")
}
