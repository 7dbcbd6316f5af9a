-- How far each team has come in its course's latest run, and what the next run can use again.
CREATE TABLE team_work (
    course_id TEXT NOT NULL REFERENCES courses ON DELETE CASCADE,
    team_id   TEXT NOT NULL, -- may outlive its team
    number    INTEGER NOT NULL,
    stage     TEXT NOT NULL,
    content   TEXT NOT NULL, -- JSON
    PRIMARY KEY (course_id, team_id)
);

-- A run that was under way has no rows there, and begins again.
UPDATE runs SET teams_done = 0, teams_total = 0 WHERE state = 'running';

-- The run has its report, and the model's wording is still to come.
ALTER TABLE runs ADD COLUMN wording BOOLEAN NOT NULL DEFAULT FALSE;

-- The team has not yet been compared with the others, so code that all were handed may be credited.
ALTER TABLE run_teams ADD COLUMN provisional BOOLEAN NOT NULL DEFAULT FALSE;

-- Digests of the ids of deleted courses and the names of their clones, for other machines to delete theirs.
CREATE TABLE deletions (
    digest    TEXT PRIMARY KEY,
    is_course BOOLEAN NOT NULL
);
