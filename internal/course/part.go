package course

import (
	"context"
	"errors"

	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/contrib/handout"
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/llm"
)

// Run in pieces, for the server, whose teams may be counted on different machines.

// Part is what the course's report needs from one team, besides that team's report.
type Part struct {
	// Failure says why nothing of the team could be read.
	Failure string `json:"failure"`
	// Unfetched is true if a repository is missing, or was read from an earlier copy.
	Unfetched   bool                 `json:"unfetched"`
	Holdings    handout.Holdings     `json:"holdings"`
	Corrections []correction.Outcome `json:"corrections"`
	Usage       *llm.Usage           `json:"usage"`
}

// Task asks for the report on one of a run's teams.
type Task struct {
	Team Team
	// Fetch is false if the team's clones are known to be current.
	Fetch bool
	// Handouts is from handout.Find, or a guess at what that will give.
	Handouts filefilter.Handouts
	// Word has the model, if any, reword the facts.
	Word bool
	// Slots bounds how many teams are counted at once. None is held while waiting for a host or a model.
	Slots chan struct{}
}

// RunTeam reports on one team. The report is nil if the Part has a Failure. The only error is that of ctx.
func RunTeam(ctx context.Context, options Options, task Task) (*TeamReport, Part, error) {
	options.Unchanged = map[string]bool{task.Team.Name: !task.Fetch}
	if !task.Word && options.Input.Model != nil {
		// Without a model, a report would note that these texts were not used.
		in := &options.Input
		in.Model, in.Project, in.Sprint, in.Template, in.Language = nil, "", "", "", ""
	}
	run := newPartRunner(options)
	run.analysisSlots = task.Slots
	ctx, run.clones = options.Clones.use(ctx)
	defer run.clones.release()
	var team TeamReport
	in, holdings, err := run.readHealing(ctx, task.Team, &team)
	unfetched := !team.Complete
	if err == nil {
		in.Handouts = task.Handouts
		if !task.Word {
			task.Slots <- struct{}{}
			defer func() { <-task.Slots }()
		}
		err = run.countHealing(ctx, task.Team, in, &team)
	}
	part := Part{Unfetched: unfetched, Holdings: holdings, Usage: in.Model.Usage()}
	for _, outcomes := range run.corrections {
		part.Corrections = append(part.Corrections, outcomes...)
	}
	if err != nil {
		part.Failure = err.Error()
		return nil, part, ctx.Err()
	}
	return &team, part, ctx.Err()
}

// Assemble makes the course's report. teams and parts are parallel to options.Teams, and Brief teams will do.
func Assemble(options Options, teams []TeamReport, parts []Part) *Report {
	options.Input.Model = options.Input.Model.NewRun()
	run := newPartRunner(options)
	failures := make([]error, len(parts))
	for i, part := range parts {
		if part.Failure != "" {
			failures[i] = errors.New(part.Failure)
		}
		for _, outcome := range part.Corrections {
			// A correction may have been undone since another machine counted the team.
			if outcome.Index < len(run.corrections) {
				run.noteCorrections([]correction.Outcome{outcome})
			}
		}
	}
	result := newReport(options, teams, failures)
	run.noteUnapplied(result)
	for _, part := range parts {
		if total, used := result.Model, part.Usage; total != nil && used != nil {
			total.Calls += used.Calls
			total.CachedCalls += used.CachedCalls
			total.InputTokens += used.InputTokens
			total.OutputTokens += used.OutputTokens
		}
	}
	return result
}

func newPartRunner(options Options) *runner {
	return &runner{
		Options:     options,
		fetchSlots:  make(chan struct{}, parallelFetches),
		corrections: make([][]correction.Outcome, len(options.Input.Corrections)),
	}
}
