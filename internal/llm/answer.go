package llm

import (
	"slices"
	"strings"
)

// withoutReasoning cuts off the reasoning that some servers leave in an answer.
// A chat template may have written the opening tag itself.
func withoutReasoning(answer string) string {
	before, after, found := strings.Cut(answer, "</think>")
	opened := strings.HasPrefix(strings.TrimSpace(before), "<think>")
	closesOnOwnLine := before == "" || strings.HasSuffix(before, "\n")
	if found && (opened || closesOnOwnLine) {
		return after
	}
	return answer
}

// isRefusal recognises a refusal that comes as an ordinary answer. Local
// models have no other way to refuse.
func isRefusal(answer string) bool {
	const longest = 400
	answer = strings.ToLower(strings.ReplaceAll(strings.TrimSpace(answer), "’", "'"))
	for _, apology := range []string{"i'm sorry", "i am sorry", "sorry", "i apologize"} {
		answer = strings.TrimPrefix(answer, apology)
	}
	answer = strings.TrimPrefix(strings.TrimLeft(answer, ",. "), "but ")
	openings := []string{"i can't ", "i cannot ", "i won't ", "i'm unable ", "i am unable ", "i'm not able "}
	opensAnswer := func(opening string) bool { return strings.HasPrefix(answer, opening) }
	return len(answer) < longest && slices.ContainsFunc(openings, opensAnswer)
}
