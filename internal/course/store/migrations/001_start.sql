-- Times are milliseconds since 1970. A released migration is never edited.

CREATE TABLE secrets (
    name   TEXT PRIMARY KEY,
    digest TEXT NOT NULL
);

CREATE TABLE sessions (
    digest     TEXT PRIMARY KEY,
    expires_at BIGINT NOT NULL
);

CREATE TABLE courses (
    id             TEXT PRIMARY KEY,
    settings       TEXT NOT NULL, -- JSON
    webhook_secret TEXT NOT NULL,
    created_at     BIGINT NOT NULL
);

CREATE TABLE rosters (
    course_id TEXT PRIMARY KEY REFERENCES courses ON DELETE CASCADE,
    name      TEXT NOT NULL,
    content   BYTEA NOT NULL -- the file as it was uploaded
);

CREATE TABLE teams (
    id        TEXT PRIMARY KEY,
    course_id TEXT NOT NULL REFERENCES courses ON DELETE CASCADE,
    settings  TEXT NOT NULL, -- JSON
    link      TEXT UNIQUE    -- NULL once revoked
);
CREATE INDEX teams_by_course ON teams (course_id);

CREATE TABLE merges (
    id         TEXT PRIMARY KEY,
    team_id    TEXT NOT NULL REFERENCES teams ON DELETE CASCADE,
    content    TEXT NOT NULL, -- JSON
    created_at BIGINT NOT NULL
);
CREATE INDEX merges_by_team ON merges (team_id);

CREATE TABLE runs (
    course_id     TEXT NOT NULL REFERENCES courses ON DELETE CASCADE,
    number        INTEGER NOT NULL,
    cause         TEXT NOT NULL,
    state         TEXT NOT NULL,
    job_id        BIGINT NOT NULL,
    requested_at  BIGINT NOT NULL,
    ended_at      BIGINT NOT NULL DEFAULT 0,
    teams_done    INTEGER NOT NULL DEFAULT 0,
    teams_total   INTEGER NOT NULL DEFAULT 0,
    teams_changed INTEGER NOT NULL DEFAULT 0,
    complete      BOOLEAN NOT NULL DEFAULT FALSE,
    error         TEXT NOT NULL DEFAULT '',
    report        BYTEA, -- gzipped JSON, without its teams
    PRIMARY KEY (course_id, number)
);
CREATE UNIQUE INDEX one_queued_run ON runs (course_id) WHERE state = 'queued';

-- The teams that a run is for, where it is not for the whole course.
CREATE TABLE run_requests (
    course_id TEXT NOT NULL,
    number    INTEGER NOT NULL,
    team_id   TEXT NOT NULL,
    PRIMARY KEY (course_id, number, team_id),
    FOREIGN KEY (course_id, number) REFERENCES runs ON DELETE CASCADE
);

-- Runs share a team's report for as long as it does not change.
CREATE TABLE team_reports (
    course_id TEXT NOT NULL REFERENCES courses ON DELETE CASCADE,
    digest    TEXT NOT NULL,
    brief     BYTEA NOT NULL, -- gzipped JSON
    whole     BYTEA NOT NULL,
    PRIMARY KEY (course_id, digest)
);

-- team_id here and in answers may outlive its team.
CREATE TABLE run_teams (
    course_id TEXT NOT NULL,
    number    INTEGER NOT NULL,
    team_id   TEXT NOT NULL,
    place     INTEGER NOT NULL,
    digest    TEXT NOT NULL,
    PRIMARY KEY (course_id, number, team_id),
    FOREIGN KEY (course_id, number) REFERENCES runs ON DELETE CASCADE
);
CREATE INDEX run_teams_by_team ON run_teams (team_id, number);

CREATE TABLE answers (
    course_id  TEXT NOT NULL REFERENCES courses ON DELETE CASCADE,
    team_id    TEXT NOT NULL,
    number     INTEGER NOT NULL, -- counts up within the team
    team       TEXT NOT NULL,
    run        INTEGER NOT NULL,
    person     TEXT NOT NULL,
    summary    TEXT NOT NULL,
    wording    TEXT NOT NULL, -- digest of the summary and its claims
    verdict    TEXT NOT NULL,
    note       TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (team_id, number)
);
CREATE INDEX answers_by_course ON answers (course_id);
