-- The teams that a run works on, each in a job of its own. team_id may outlive its team.
CREATE TABLE team_jobs (
    course_id TEXT NOT NULL,
    number    INTEGER NOT NULL,
    team_id   TEXT NOT NULL,
    PRIMARY KEY (course_id, number, team_id),
    FOREIGN KEY (course_id, number) REFERENCES runs ON DELETE CASCADE
);
