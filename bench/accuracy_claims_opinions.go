//go:build linux

package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/llm/claim"
	"example.com/recount/internal/llm/llmtest"
)

// opinions are the recorded second opinions of one half.
type opinions struct {
	// verdicts are kept by case and sentence, so that they outlast a change to the prompt.
	verdicts map[string]map[string]recordedVerdict
	// requests is the folder for requests that lack a verdict, and for their answers. It may be "".
	requests string
	// failure is the error of writing a request.
	failure error
}

type recordedVerdict struct {
	Verdict string `json:"verdict"`
	Quote   string `json:"quote"`
	// Exact says that the quote was in the evidence. If it is there no more, the verdict is out of date.
	Exact bool `json:"exact"`
}

// loadOpinions reads a half's verdicts, and first adds the answers in $BENCH_REQUESTS to them.
func loadOpinions(half string, cases []*claimCase) (*opinions, error) {
	o := &opinions{verdicts: map[string]map[string]recordedVerdict{}, requests: os.Getenv("BENCH_REQUESTS")}
	file := filepath.Join(claimsFolder, half, "verdicts.json")
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, &o.verdicts)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if o.requests == "" {
		return o, nil
	}
	o.requests = filepath.Join(o.requests, half)
	var answers []string
	for _, c := range cases {
		names, _ := filepath.Glob(filepath.Join(o.requests, digest(c.Name)+"-*.answer"))
		for _, name := range names {
			if err := o.record(c.Name, strings.TrimSuffix(name, ".answer")); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
		answers = append(answers, names...)
	}
	if answers == nil {
		return o, nil
	}
	data, err = json.Marshal(o.verdicts, json.Deterministic(true), jsontext.WithIndent(" "))
	if err == nil {
		err = os.WriteFile(file, append(data, '\n'), 0o644)
	}
	// An answer is read once, or it could overwrite a later one.
	for _, name := range answers {
		if err == nil {
			err = errors.Join(os.Rename(name, name+".recorded"), os.Remove(strings.TrimSuffix(name, "answer")+"request"))
		}
	}
	return o, err
}

// digest makes a part of a file's name that tells the one who answers nothing.
func digest(s string) string {
	return fmt.Sprintf("%.5x", sha256.Sum256([]byte(s)))
}

// record stores the verdicts of BASE.answer on the sentences of BASE.request.
func (o *opinions) record(caseName, base string) error {
	request, requestErr := os.ReadFile(base + ".request")
	data, answerErr := os.ReadFile(base + ".answer")
	var answer struct {
		Verdicts []llmtest.Verdict `json:"verdicts"`
	}
	if err := errors.Join(requestErr, answerErr, json.Unmarshal(data, &answer)); err != nil {
		return err
	}
	if o.verdicts[caseName] == nil {
		o.verdicts[caseName] = map[string]recordedVerdict{}
	}
	for _, q := range (llmtest.Request{User: string(request)}).Questions() {
		i := slices.IndexFunc(answer.Verdicts, func(v llmtest.Verdict) bool { return v.ID == q.ID })
		if i < 0 {
			return fmt.Errorf("it has no verdict on statement %d", q.ID)
		}
		v := answer.Verdicts[i]
		isSupported := v.Verdict == "supported"
		if !claim.IsControl(q.Sentence) {
			exact := isSupported && strings.Contains(q.Evidence, v.Quote)
			o.verdicts[caseName][q.Sentence] = recordedVerdict{Verdict: v.Verdict, Quote: v.Quote, Exact: exact}
		} else if isSupported {
			return errors.New("it accepts the control, so recount would reject the whole answer")
		}
	}
	return nil
}

// reply answers from the record. It rejects and counts the sentences that have no verdict.
func (o *opinions) reply(caseName string, request llmtest.Request) (reply llmtest.Reply, unanswered int) {
	reply = llmtest.Opinion(request, func(q llmtest.Question) llmtest.Verdict {
		if claim.IsControl(q.Sentence) || q.Sentence == filler {
			return q.Reject()
		}
		recorded, found := o.verdicts[caseName][q.Sentence]
		if !found || recorded.Exact && !strings.Contains(q.Evidence, recorded.Quote) {
			unanswered++
			return q.Reject()
		}
		return llmtest.Verdict{ID: q.ID, Quote: recorded.Quote, Verdict: recorded.Verdict}
	})
	if unanswered > 0 && o.requests != "" {
		content := request.System + "\n\n" + request.User + "\n"
		name := filepath.Join(o.requests, digest(caseName)+"-"+digest(content)+".request")
		o.failure = errors.Join(o.failure, writeCaseFile(name, &content))
	}
	return reply, unanswered
}
