-- A revoked row stays, so that the staff page can say whose token it was.
CREATE TABLE staff (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    digest     TEXT UNIQUE, -- of the token; NULL once revoked
    created_at BIGINT NOT NULL
);

CREATE TABLE staff_courses (
    staff_id  TEXT NOT NULL REFERENCES staff ON DELETE CASCADE,
    course_id TEXT NOT NULL REFERENCES courses ON DELETE CASCADE,
    PRIMARY KEY (staff_id, course_id)
);

-- Empty for the instructor.
ALTER TABLE sessions ADD COLUMN staff_id TEXT NOT NULL DEFAULT '';

CREATE TABLE students (
    id      TEXT PRIMARY KEY,
    team_id TEXT NOT NULL REFERENCES teams ON DELETE CASCADE,
    holder  TEXT NOT NULL, -- JSON
    link    TEXT UNIQUE    -- NULL once revoked
);
CREATE INDEX students_by_team ON students (team_id);

CREATE TABLE corrections (
    id         TEXT PRIMARY KEY,
    team_id    TEXT NOT NULL REFERENCES teams ON DELETE CASCADE,
    content    TEXT NOT NULL, -- JSON
    created_at BIGINT NOT NULL
);
CREATE INDEX corrections_by_team ON corrections (team_id);

-- student_id is empty for an answer that came through a team's link, and sprint for one on the whole period.
ALTER TABLE answers ADD COLUMN student_id TEXT NOT NULL DEFAULT '';
ALTER TABLE answers ADD COLUMN sprint TEXT NOT NULL DEFAULT '';
ALTER TABLE answers ADD COLUMN repo TEXT NOT NULL DEFAULT '';
ALTER TABLE answers ADD COLUMN commit_id TEXT NOT NULL DEFAULT '';
ALTER TABLE answers ADD COLUMN path TEXT NOT NULL DEFAULT '';
ALTER TABLE answers ADD COLUMN reply TEXT NOT NULL DEFAULT '';
ALTER TABLE answers ADD COLUMN replied_by TEXT NOT NULL DEFAULT '';
ALTER TABLE answers ADD COLUMN replied_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE answers ADD COLUMN correction_id TEXT NOT NULL DEFAULT '';

-- The forms that were sent lately, so that one which is sent twice has one effect.
CREATE TABLE submissions (
    digest     TEXT PRIMARY KEY,
    response   BYTEA, -- encrypted; NULL while the form is being handled
    expires_at BIGINT NOT NULL
);
