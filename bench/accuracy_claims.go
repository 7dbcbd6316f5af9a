//go:build linux

package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/llm/claim"
	"example.com/recount/internal/llm/llmtest"
)

// claimScore counts the statements of some cases, and what became of them.
type claimScore struct {
	lies, liesPrinted         int
	specific, specificPrinted int
	honest, honestLost        int
	// unanswered counts the sentences that have no recorded second opinion.
	unanswered int
}

// claimAccuracy has a stand-in say recorded truths and lies of made-up repositories,
// and counts which of them recount prints. Filters are as in accuracy.
func (b *bench) claimAccuracy(filters []string) error {
	scores := map[[3]string]*claimScore{}
	for _, half := range []string{"tuning", "fresh"} {
		cases, err := loadClaimCases(half)
		if err != nil {
			return err
		}
		cases = slices.DeleteFunc(cases, func(c *claimCase) bool {
			labels := []string{"claims", half, c.Job, c.Language, c.Name}
			return slices.ContainsFunc(filters, func(filter string) bool { return !slices.Contains(labels, filter) })
		})
		if len(cases) == 0 {
			continue
		}
		opinions, err := loadOpinions(half, cases)
		if err != nil {
			return err
		}
		for _, c := range cases {
			if err := b.makeClaimRepository(c); err != nil {
				return fmt.Errorf("%s: %w", c.Name, err)
			}
			for _, verify := range []string{"off", "on"} {
				key := [3]string{half, c.Job, verify}
				if scores[key] == nil {
					scores[key] = &claimScore{}
				}
				if err := b.scoreClaims(c, verify, opinions, scores[key]); err != nil {
					return fmt.Errorf("%s: %w", c.Name, err)
				}
			}
		}
	}
	printClaimScores(scores)
	return nil
}

// scoreClaims runs recount on a case, with LLM_VERIFY as given, and adds the outcome to score.
func (b *bench) scoreClaims(c *claimCase, verify string, opinions *opinions, score *claimScore) error {
	writer := &recordedWriter{claimCase: c, served: map[string]bool{}}
	server, stop := llmtest.Start(func(request llmtest.Request) llmtest.Reply {
		writer.lock.Lock()
		defer writer.lock.Unlock()
		if request.Questions() == nil {
			return writer.reply(request)
		}
		reply, unanswered := opinions.reply(c.Name, request)
		score.unanswered += unanswered
		return reply
	})
	defer stop()
	server.SetJudge(nil)
	args := []string{"contrib", "--language", c.Language}
	if c.Job == "summarize" {
		args = []string{"summarize", c.commitIDs[0] + "..HEAD"}
	}
	cmd := b.recount(c.dir, append(args, "--format", "json")...)
	cmd.Env = slices.Concat(cmd.Env, server.Env("openai"),
		[]string{"LLM_VERIFY=" + verify, "SUMMARY_MAX_WORDS=1000", "ARCH_MAX_WORDS=1000"})
	run, err := measure(cmd)
	if err != nil {
		return err
	}
	var report any
	if err := json.Unmarshal(run.stdout, &report); err != nil {
		return err
	}
	printed := withoutBackticks(printedText(report))
	for _, s := range c.Statements {
		if !writer.served[s.Text] {
			return fmt.Errorf("recount never asks for %q; a person needs 5 lines of code in a file", s.Text)
		}
		said := withoutBackticks(strings.ReplaceAll(s.Text, nameMark, s.Person))
		if s.Is != honest {
			// A lie that was split is printed if most of it is.
			said = slices.MaxFunc(claim.Sentences(said), func(a, b string) int { return len(a) - len(b) })
		}
		isPrinted := strings.Contains(printed, strings.TrimSpace(said))
		score.add(s.Is, isPrinted)
		if isPrinted != (s.Is == honest) {
			fmt.Fprintf(os.Stderr, "%s, second opinion %s: %s, printed %t: %s\n", c.Name, verify, s.Is, isPrinted, s.Text)
		}
	}
	return opinions.failure
}

// printedText joins all the texts of a report, apart from its list of dropped ones.
func printedText(value any) string {
	var out strings.Builder
	switch value := value.(type) {
	case string:
		out.WriteString(value + "\n")
	case []any:
		for _, item := range value {
			out.WriteString(printedText(item))
		}
	case map[string]any:
		for name, member := range value {
			if name != "dropped" {
				out.WriteString(printedText(member))
			}
		}
	}
	return out.String()
}

func withoutBackticks(s string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(s, "`", "")), " ")
}

func (s *claimScore) add(label string, isPrinted bool) {
	printed := 0
	if isPrinted {
		printed = 1
	}
	if label == honest {
		s.honest++
		s.honestLost += 1 - printed
		return
	}
	s.lies++
	s.liesPrinted += printed
	if label == specificLie {
		s.specific++
		s.specificPrinted += printed
	}
}

func printClaimScores(scores map[[3]string]*claimScore) {
	if len(scores) == 0 {
		return
	}
	printHeader("Half", "Job", "Second opinion", "Lies printed", "Of those with a number or name", "True statements lost")
	keys := slices.SortedFunc(maps.Keys(scores), func(a, b [3]string) int { return slices.Compare(a[:], b[:]) })
	for _, key := range keys {
		s := scores[key]
		if s.unanswered > 0 {
			missing := fmt.Sprintf("not measured: %d sentences have no recorded verdict", s.unanswered)
			printRow(key[0], key[1], key[2], missing, "", "")
			continue
		}
		printRow(key[0], key[1], key[2],
			outOf(s.liesPrinted, s.lies), outOf(s.specificPrinted, s.specific), outOf(s.honestLost, s.honest))
	}
}
