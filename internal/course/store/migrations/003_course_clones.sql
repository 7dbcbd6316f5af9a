-- Every clone that a course has used, so that they can be deleted with it.
CREATE TABLE course_clones (
    course_id TEXT NOT NULL REFERENCES courses ON DELETE CASCADE,
    name      TEXT NOT NULL, -- the clone's folder
    PRIMARY KEY (course_id, name)
);

-- Courses that were run before this migration. Their clones are not listed
-- above, and their cached results are mixed with everybody else's.
CREATE TABLE untracked_courses (
    course_id TEXT PRIMARY KEY REFERENCES courses ON DELETE CASCADE
);
INSERT INTO untracked_courses SELECT DISTINCT course_id FROM runs;
